#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Puts out the arena's pickups, on tick 0 and for each later round.
void lay_pickups(const TickContext& ctx);

/// Where something that it drops comes to lie.
inline Vec3 ground_at(const TickContext& ctx, const Unit& unit) {
  return {unit.position.x, ctx.collision.ground_under(unit.position, ctx.body_of(unit)), unit.position.z};
}

/// Leaves `stack` at `at`, for good if `lies_for` is 0. Null if the match has no room, which it reports.
Pickup* drop(const TickContext& ctx, const ItemStack& stack, const Vec3& at, Ticks lies_for);

/// The nearest pickup within `range` that the unit may take, and that is of `item` unless that is none.
const Pickup* nearest_pickup(const TickContext& ctx, const Unit& unit, ItemIndex item, Fixed range);

/// The nearest that it could take by reaching for it, or if there is none, one that it may not.
const Pickup* pickup_at_hand(const TickContext& ctx, const Unit& unit, ItemIndex item);

/// Each pickup goes to one of those who touch it or reach for it, by `World::tie_break`.
void share_pickups(const TickContext& ctx);

}  // namespace riposte::sim
