#pragma once

#include "sim/state/tick_context.hpp"

// A cooldown is whole ticks. While a skill is used again as soon as it is ready, the rounding is carried from one wait
// to the next, as it is from one pass through a state to the next.

namespace riposte::sim {

/// Ticks until `skill` can be begun, as far as its own cooldown and its group's go.
Ticks ready_in(const Unit& unit, const Definitions& definitions, SkillIndex skill);

std::int32_t charges_left(const Unit& unit, const Definitions& definitions, SkillIndex skill);

/// Spends a charge of the use's skill, and of its group. That comes `late` ticks after its exact time.
void start_cooldowns(const TickContext& ctx, Unit& unit, const Use& use, Fixed late);

/// Adds seconds to the wait for `skill`, and for its group; or with none, for every skill that the unit has.
void change_cooldowns(Unit& unit, const Definitions& definitions, SkillIndex skill, Decimal seconds);

/// Once a tick, frozen or not.
void run_cooldowns(Unit& unit);

/// Once the unit has had its chance to begin a skill: forgets the carry of those that it has let rest.
void forget_idle_cooldowns(Unit& unit, const Definitions& definitions);

}  // namespace riposte::sim
