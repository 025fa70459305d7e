#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Those who were summoned on this tick arrive.
void spawn_summons(const TickContext& ctx);

/// A summons goes when its time is up, or with its master. What it has let loose becomes the master's.
void dismiss_summons(const TickContext& ctx);

}  // namespace riposte::sim
