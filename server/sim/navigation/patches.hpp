#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/collision/arena.hpp"
#include "sim/collision/body.hpp"

// The first stage of a navigation mesh. A quadtree divides the arena, finely at walls and edges and coarsely in the
// open.

namespace riposte::sim {

/// The sides of a square or a rectangle, in the order -x, +x, -z, +z.
inline constexpr std::size_t side_count = 4;
constexpr std::size_t axis_across(std::size_t side) { return side / 2 * 2; }
constexpr std::size_t axis_along(std::size_t side) { return 2 - axis_across(side); }
constexpr std::int32_t edge_at(const GridBox& box, std::size_t side) {
  return (side % 2 == 0 ? box.least : box.most)[axis_across(side)];
}

/// One floor of a square, on all of which a body can stand.
struct Patch {
  GridBox bounds;
  /// Where movers matter: 1 if it is there while their variables are 0, plus 2 if it is while they are 1. Otherwise 0.
  std::uint8_t mover_states = 0;
  bool is_alone = false;   ///< Its square has no other floor.
  bool is_sloped = false;  ///< Its bounds say little of its height at any one spot.

  std::int32_t side() const { return bounds.most[0] - bounds.least[0]; }
};

/// A patch that can be walked to from another, across one side of that.
struct PatchNeighbour {
  std::uint32_t patch = 0;
  std::uint8_t side = 0;
};

struct PatchGraph {
  std::int32_t cell = 0;  ///< The side of the smallest, in steps of the grid.
  std::vector<Patch> patches;
  std::vector<std::uint32_t> starts;  ///< Where each one's neighbours begin, and then their end.
  std::vector<PatchNeighbour> neighbours;

  std::span<const PatchNeighbour> neighbours_of(std::uint32_t patch) const {
    return std::span(neighbours).subspan(starts[patch], starts[patch + 1] - starts[patch]);
  }
};

PatchGraph sample_arena(const Arena& arena, const Body& body);

}  // namespace riposte::sim
