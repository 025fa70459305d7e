#pragma once

#include "predict/picture.hpp"
#include "sim/state/unit.hpp"

namespace riposte::predict {

/// The rows by which a button leads out of the unit's present states, whatever else they ask for. It fills `windows`.
void list_cancel_windows(const sim::Unit& unit, const sim::Definitions& definitions,
                         std::vector<CancelWindow>& windows);

}  // namespace riposte::predict
