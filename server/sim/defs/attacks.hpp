#pragma once

#include "sim/state/derived_stats.hpp"

// What counts as an attack, for the AI and for the description that clients get.

namespace riposte::sim {

/// How far from where a unit starts it `state` can harm an enemy, with `skill` in its slot. It is 0 if it is no attack.
inline Fixed reach_of(const State& state, const Skill& skill) {
  return std::max(state.reach, state.casts ? skill.reach : zero);
}

/// If a tap or a hold of a button takes `row`, and `unit` can hit from there: how far from its axis an enemy's body may
/// be when it starts. That is the skill's `range`, or else safely inside its reach.
inline std::optional<Fixed> attack_range(const Transition& row, const Unit& unit, const Definitions& definitions) {
  const TriggerKind kind = row.trigger.kind;
  if (!row.target || (kind != TriggerKind::press && kind != TriggerKind::tap && kind != TriggerKind::hold))
    return std::nullopt;
  const State& target = definitions.states[*row.target];
  const SlottedSkill* slotted = skill_in(unit, target.slot);
  const Skill& skill = definitions.skills[slotted == nullptr ? SkillIndex::none : slotted->skill];
  if (slotted == nullptr || reach_of(target, skill) == zero) return std::nullopt;
  // Inside the reach by this share, a step back does not save the enemy.
  constexpr Fixed closeness = Fixed::ratio(7, 10);
  return skill.range.value_or(reach_of(target, skill) * closeness);
}

/// Calls `visit(row, range)` for each attack that starts from the first state of one of the unit's movesets.
template <class Visit>
void for_each_opening(const Unit& unit, const Definitions& definitions, Visit visit) {
  for (const std::optional<StateIndex>& initial : unit.derived.movesets) {
    if (!initial) continue;
    for (const Transition& row : definitions.states[*initial].inputs) {
      if (const auto range = attack_range(row, unit, definitions)) visit(row, *range);
    }
  }
}

}  // namespace riposte::sim
