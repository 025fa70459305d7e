#pragma once

#include <optional>

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

// A `cover` window holds a unit to the nearest wall.

struct CoverWall {
  Vec3 normal;  ///< Level, and out of the wall.
  Fixed gap;    ///< From the unit's body.
};

/// The nearest wall, if one is near enough to take cover at.
std::optional<CoverWall> find_cover(const TickContext& ctx, const Unit& unit);

/// What becomes of a step in cover: it goes along the wall as far as the wall's end, and closes the gap.
Vec3 step_in_cover(const TickContext& ctx, const Unit& unit, const CoverWall& wall, const Vec3& step);

/// Whether it is at a wall, and is steered along that toward an end which it has reached.
bool is_at_edge_of_cover(const TickContext& ctx, const Unit& unit);

}  // namespace riposte::sim
