#pragma once

#include "sim/world.hpp"
#include "wire/visible.hpp"

namespace riposte::replay {

/// What any client may see of `world`.
wire::VisibleWorld view_of(const sim::World& world, const sim::Definitions& definitions);

/// Ticks from one snapshot, or one recorded view, to the next.
Ticks snapshot_interval(int tick_rate);

/// Brings `names` up to date with the units that `commands` remove and add.
void track_names(wire::Names& names, const sim::Commands& commands);

}  // namespace riposte::replay
