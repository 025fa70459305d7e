#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// It must have that many. Nothing is reported, and its derived stats are left as they were.
void use_up(Unit& unit, ItemIndex item, std::int32_t count);

/// How many of an item the unit would take.
std::int32_t room_for(const TickContext& ctx, const Unit& unit, ItemIndex index);

/// The unit takes what it has room for, and puts it on if that place is free. Returns how many it took.
std::int32_t give(const TickContext& ctx, Unit& unit, const Pickup& offered);

/// Whether it has room for the item, and passes its `when`.
bool may_pick_up(const TickContext& ctx, const Unit& unit, ItemIndex item);

/// The unit must have that many. They have become `pickup`, or with none, are gone.
void lose(const TickContext& ctx, Unit& unit, ItemIndex item, std::int32_t count, EntityId pickup = {});

/// From the weapon in hand, which must have them.
void spend_rounds(const TickContext& ctx, Unit& unit, std::int32_t rounds);

/// Why `act` would come to nothing now, if it would.
Reason refusal_of(const TickContext& ctx, const Unit& unit, const Act& act);

/// Carries out this tick's acts on items.
void run_item_actions(const TickContext& ctx);

}  // namespace riposte::sim
