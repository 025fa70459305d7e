#pragma once

#include "sim/defs/definitions.hpp"

namespace riposte::sim {

/// For a formula that has come from outside: whether it ends, stays within its own code, and indexes nothing that is
/// not there. A compiled one always does.
bool is_safe_to_run(const Formula& formula, const Definitions& definitions);

}  // namespace riposte::sim
