#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Gives every unit that has an AI its input for this tick: the same kind of input as a player gives.
void run_ai(const TickContext& ctx);

}  // namespace riposte::sim
