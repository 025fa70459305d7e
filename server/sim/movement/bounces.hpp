#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// For a unit that has just been moved toward `wanted`, through the air or by a knockback. If it has rebounds left, it
/// bounces off the ground or a wall that has stopped it. It adds to `Scratch::landings`. `fall_speed` is what it would
/// have had at `wanted`, if it was in the air.
void note_impact(const TickContext& ctx, Unit& unit, const Vec3& wanted, std::optional<Fixed> fall_speed);

}  // namespace riposte::sim
