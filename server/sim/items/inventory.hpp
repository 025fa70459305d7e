#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// How many of an item the unit would take.
std::int32_t room_for(const TickContext& ctx, const Unit& unit, ItemIndex index);

/// The unit takes what it has room for, and puts it on if that place is free. Returns how many it took.
std::int32_t give(const TickContext& ctx, Unit& unit, const Pickup& offered);

/// From the weapon in hand, which must have them.
void spend_rounds(const TickContext& ctx, Unit& unit, std::int32_t rounds);

/// Why `act` would come to nothing now, if it would.
Reason refusal_of(const TickContext& ctx, const Unit& unit, const Act& act);

/// Carries out this tick's acts on items.
void run_item_actions(const TickContext& ctx);

}  // namespace riposte::sim
