#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Those who were summoned on this tick arrive.
void admit_summoned(const Turn& turn);

/// A summons goes when its time is up, or with its master. What it has let loose becomes the master's.
void dismiss_summoned(const Turn& turn);

}  // namespace riposte::sim
