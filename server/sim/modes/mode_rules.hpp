#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Notes the occasions that the tick's events have given since the last call.
void note_events(const TickContext& ctx);

/// Runs the mode's rules on all that has been noted. What they set off is noted for the next pass.
void run_rule_pass(const TickContext& ctx);

}  // namespace riposte::sim
