#pragma once

#include "sim/state/tick_context.hpp"

// A player's change of hero or loadout.
namespace riposte::sim {

/// It is refused, or else taken at once in a countdown, or else kept for the next time that the mode allows.
void choose_loadout(const TickContext& ctx, const Choice& choice);

/// For a unit that is about to come to life: takes up its choice, if it has one that it may still have.
void take_loadout(const TickContext& ctx, Unit& unit);

}  // namespace riposte::sim
