#pragma once

#include "sim/defs/definitions.hpp"

namespace riposte::pack {

/// The ways in which a hitbox can touch something, from where its unit begins the state. For the AI.
sim::Bearings bearings_of(const sim::Hitbox& hitbox, const sim::State& state, const sim::Definitions& definitions);

}  // namespace riposte::pack
