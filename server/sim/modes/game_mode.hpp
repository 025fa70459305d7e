#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Ends the match if its mode has a result, or calls the next wave if the last is dead.
void check_for_result(const TickContext& ctx, bool time_is_up);

/// Clears away the last wave's dead, and spawns the next.
void spawn_wave(const TickContext& ctx);

}  // namespace riposte::sim
