#pragma once

#include "sim/state/tick_context.hpp"

// Doors and lifts: the solids that a variable moves or switches.

namespace riposte::sim {

/// Once a tick: each variable that follows another goes toward it. One whose solids would crush a unit waits.
void follow_variables(const TickContext& ctx);

/// How much higher a lift that the unit stands on is going to take it.
Fixed rise_to_come(const TickContext& ctx, const Unit& unit);

/// For a variable of the match that has just been set, from `before`: its solids carry or displace the units at them.
void displace_units(const TickContext& ctx, VariableIndex variable, Decimal before);

}  // namespace riposte::sim
