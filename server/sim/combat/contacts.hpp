#pragma once

#include <span>

#include "sim/state/tick_context.hpp"

// The parts of the Resolve phase, in the order that it uses them.

namespace riposte::sim {

/// Settles a contact's defence and damage, and reports it. It changes nothing that another contact is judged by.
void decide_hit_result(const TickContext& ctx, Contact& contact);

/// `contact_refs` are all of one unit's. It marks the contacts that broke its guard.
void wear_guard(const TickContext& ctx, std::span<const ContactRef> contact_refs);

/// Likewise: the parts that were touched lose hp, and may break.
void wear_parts(const TickContext& ctx, std::span<const ContactRef> contact_refs);

/// Likewise: the unit takes its damage, and dies or reacts.
void apply_reactions(const TickContext& ctx, std::span<const ContactRef> contact_refs);

/// Takes all of `Scratch::damage_shares` at once, and empties that. Its shields take what they can, and its hp the
/// rest. The attackers are credited with the hp that it loses, in proportion to their damage.
void take_damage(const TickContext& ctx, Unit& unit);

/// The best row for `trigger` that one of the unit's machines could take, or null.
const Transition* find_reaction(const TickContext& ctx, const Unit& unit, const Machine& machine, Trigger trigger);

/// Takes that row, if there is one.
bool react(const TickContext& ctx, Unit& unit, Machine& machine, Trigger trigger);

/// For the units that have landed or bounced on this tick: their reactions, and the damage of the fall.
void resolve_landings(const TickContext& ctx);

/// For a unit whose hp has just reached 0.
void die(const TickContext& ctx, Unit& unit, const Source& killer, const Hit& blow, bool from_front);

/// Once all who die together have: each sets off its triggers and its killer's, and only then do their effects end.
void process_deaths(const TickContext& ctx);

}  // namespace riposte::sim
