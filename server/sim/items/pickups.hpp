#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Puts out the arena's pickups, on tick 0.
void lay_pickups(const TickContext& ctx);

/// Leaves `stack` on the ground. False if the match has no room, which it reports.
bool drop(const TickContext& ctx, const Unit& unit, const ItemStack& stack);

/// The nearest pickup within `range` that the unit has room for, and that is of `item` unless that is none.
const Pickup* nearest_pickup(const TickContext& ctx, const Unit& unit, ItemIndex item, Fixed range);

/// The nearest that it could take by reaching for it, or if there is none, one that it has no room for.
const Pickup* pickup_at_hand(const TickContext& ctx, const Unit& unit, ItemIndex item);

/// Each pickup goes to one of those who touch it or reach for it, by `World::tie_break`.
void share_pickups(const TickContext& ctx);

}  // namespace riposte::sim
