#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Null if the world is full, which it reports. It may move every unit in memory.
Unit* spawn_unit(const TickContext& ctx, const Spawn& spawn);

/// Counts down the dead units' waits, and brings to life those whose wait is over.
void respawn_due_units(const TickContext& ctx);

}  // namespace riposte::sim
