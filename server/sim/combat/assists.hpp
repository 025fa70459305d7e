#pragma once

#include "sim/state/tick_context.hpp"

// An enemy that has lately damaged a unit, or given it a lasting effect, gets an assist if another kills it.
namespace riposte::sim {

/// `attacker` is the unit that is credited, and keeps match stats.
void remember_attacker(const TickContext& ctx, Unit& victim, const Unit& attacker);

/// Counts and reports them, and sets off their triggers.
void credit_assists(const TickContext& ctx, const Death& death);

}  // namespace riposte::sim
