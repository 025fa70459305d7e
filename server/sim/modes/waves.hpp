#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Clears away the dead of earlier waves, and spawns the next.
void spawn_wave(const TickContext& ctx);

}  // namespace riposte::sim
