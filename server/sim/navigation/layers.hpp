#pragma once

#include <vector>

#include "sim/collision/collision_world.hpp"

// The two questions that building a navigation mesh asks of an arena.

namespace riposte::sim {

/// Finds the heights at which a body can stand on a spot. It keeps only working memory.
class LayerFinder {
 public:
  /// The highest first. They last until the next call. A body stands where it fits, with its middle over the ground.
  const std::vector<Fixed>& layers_at(const CollisionWorld& world, const Vec3& spot, const Body& body);

 private:
  /// Something above or below the spot.
  struct Span {
    Fixed bottom;
    Fixed top;
    bool is_steep = false;
  };

  std::vector<Span> spans_;
  std::vector<Fixed> layers_;
};

/// What stands on a square of an arena, at all heights.
struct SquareContents {
  bool has_ground = false;  ///< Something that is not too steep.
  bool has_edge = false;    ///< A wall, a steep slope, or the end of a surface.
  bool has_slope = false;
  bool has_mover = false;
  bool is_terrain = true;  ///< There is only a level there, with no wall and no end.
  Fixed lowest = world_reach;
  Fixed highest = -world_reach;  ///< With `lowest`, of a level, if there is no edge.
};

SquareContents contents_of(const Arena& arena, const Vec3& centre, Fixed half_side);

}  // namespace riposte::sim
