#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sim/collision/box_tree.hpp"
#include "sim/collision/solid.hpp"

// What a level is made of. A triangle has two sides alike and no thickness, and means nothing to its neighbours. So
// gaps, slivers, doubled faces and winding need no repair.
//
// Places are rounded to 1/65,536 m here. On that grid, whether two things meet is decided exactly.

namespace riposte::sim {

struct Triangle {
  std::array<GridPoint, 3> corners{};
  Blocks blocks = 0;
  /// A bit for the edge from each corner to the next, if seen from above the surface ends there.
  std::uint8_t open_edges = 0;

  GridBox bounds() const {
    GridBox box;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      box.least[axis] = std::min({corners[0][axis], corners[1][axis], corners[2][axis]});
      box.most[axis] = std::max({corners[0][axis], corners[1][axis], corners[2][axis]});
    }
    return box;
  }

  /// Square to it, of no set length, and not pointing down.
  std::array<std::int64_t, 3> normal() const;

  /// Whether it rises by no more than `gradient` for each metre along the ground.
  bool is_within(Fixed gradient) const;

  /// From its nearest point to `point`.
  Vec3 offset_to(const Vec3& point) const;

  /// Where the segment goes through it, edges included, so that nothing slips between two that share one. A point that
  /// lies exactly in its plane is above it.
  std::optional<RayHit> entry(const Vec3& from, const Vec3& to) const;
};

/// An endless upright cylinder: all that is above and below a body.
class Column {
 public:
  Column(const Vec3& centre, Fixed radius);

  /// The highest and the lowest point of the triangle within it, if they overlap by more than rounding could.
  std::optional<Fixed> top_of(const Triangle& triangle) const { return furthest(triangle, 1); }
  std::optional<Fixed> bottom_of(const Triangle& triangle) const { return furthest(triangle, -1); }

  /// The shortest move along the ground that takes it clear of the part of the triangle between two heights. It is
  /// zero if there is no such part, or if the axis itself is on it.
  Vec3 way_out(const Triangle& triangle, Fixed low, Fixed high) const;

 private:
  std::optional<Fixed> furthest(const Triangle& triangle, std::int64_t up) const;

  std::int64_t x_;
  std::int64_t z_;
  std::int64_t reach_;
  Fixed radius_;
};

}  // namespace riposte::sim
