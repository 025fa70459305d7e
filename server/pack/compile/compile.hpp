#pragma once

#include "pack/pack.hpp"
#include "sim/defs/definitions.hpp"

namespace riposte::pack {

/// Turns ids into dense indices and seconds into ticks. A unit type or a state has the index of its row in the
/// pack's sheet. `tick_rate` must be within the simulation's limits.
sim::Definitions compile(const Pack& pack, int tick_rate);

}  // namespace riposte::pack
