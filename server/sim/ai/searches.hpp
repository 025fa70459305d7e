#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// A unit's navigation mesh is the one for this.
inline NavAgent nav_agent_of(const UnitType& type, const Definitions& definitions) {
  return {body_of({}, type), definitions.highest_mantle};
}

/// The row by which a unit jumps from a stand, or null.
const Transition* jump_row_of(const TickContext& ctx, const Unit& unit);

/// For a question that is rare, and so needs no share of a tick's allowance.
bool has_path_to(const TickContext& ctx, const Unit& unit, const Vec3& goal);

/// Gives the unit's AI the next corner of its way. Returns the polygons that it looked at.
std::int64_t search_for_path(const TickContext& ctx, Unit& unit, const Vec3& from, const Vec3& goal);

}  // namespace riposte::sim
