#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/navigation/nav_mesh.hpp"

namespace riposte::sim {

class CollisionWorld;

/// Which links a unit can take, beside drops.
struct Agility {
  Fixed mantle_height;
  Fixed jump_speed;  ///< In metres a second, as is the next.
  Fixed run_speed;
  Fixed gravity;  ///< In metres a second, each second.

  bool can_cross(const NavEdge& link) const;
};

/// A place at which a path turns, or takes a link.
struct Corner {
  GridPoint at{};  ///< Only the start of a link has a height.
  Crossing crossing{};
  GridPoint landing{};
};

struct NavPath {
  /// They end with the goal, or with the nearest place to that which was found. With none, there is no mesh near.
  std::span<const Corner> corners;
  bool reaches_goal = false;
  std::int64_t work = 0;  ///< The polygons that the search looked at.
};

/// Searches navigation meshes by A*, and pulls the path tight. It keeps only working memory.
class Pathfinder {
 public:
  /// It looks at no more than `max_search_polygons`. The corners last until the next call.
  NavPath find(const NavMesh& mesh, const CollisionWorld& world, const Agility& agility, const Vec3& from,
               const Vec3& goal);

 private:
  /// What a search knows of a polygon.
  struct Node {
    std::uint32_t search = 0;  ///< If it is not this one, the rest is stale.
    std::uint32_t parent = 0;
    const NavEdge* edge = nullptr;  ///< From its parent.
    std::int32_t x = 0;             ///< Where the way enters it.
    std::int32_t z = 0;
    std::int32_t cost = 0;
    bool is_closed = false;
  };

  class Search;

  std::uint32_t searches_ = 0;
  std::vector<Node> nodes_;
  std::vector<std::uint64_t> open_;  ///< A heap of estimates, each with its polygon in the low half.
  std::vector<const NavEdge*> corridor_;
  std::vector<Corner> corners_;
};

}  // namespace riposte::sim
