#pragma once

#include "core/result.hpp"
#include "sim/state/world.hpp"

// What the simulation takes for granted. Whatever comes from a file passes through here first.

namespace riposte::sim {

/// Holds after every step. A world that passes can be stepped with no overflow and no index out of range.
Result<> validate(const World& world, const Definitions& definitions);

/// Whether `commands` can be applied to `world`.
Result<> validate_commands(const Commands& commands, const World& world, const Definitions& definitions);

}  // namespace riposte::sim
