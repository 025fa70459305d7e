#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// See `Stepper::refused_buttons`.
Buttons refused_buttons(const TickContext& ctx, const Unit& unit);

}  // namespace riposte::sim
