#pragma once

#include "sim/state/tick_context.hpp"

// The parts of the Move phase. The first two see every unit where it stood when the tick began.

namespace riposte::sim {

/// Turns the unit as its state and its windows say, and returns its own step over the ground.
Vec3 locomotion(const TickContext& ctx, Unit& unit);

/// Metres a second at which it, or what it rides, goes over the ground by its own steering.
Fixed ground_speed(const TickContext& ctx, const Unit& unit);

/// What motions, a mantle and knockback move it by on this tick. It notes in its scratch if they hold off gravity.
/// Motions may turn it too.
Vec3 root_motion(const TickContext& ctx, Unit& unit);

/// Lists the units that have run into others as `pushed`, and sets the `way` in their scratch to what parts them.
void plan_pushes(const TickContext& ctx);

}  // namespace riposte::sim
