#include "match/sight/roaming.hpp"

#include <algorithm>

#include "sim/abilities/cooldowns.hpp"

namespace riposte::match {
namespace {

/// Lines that are tried from further apart than this would say little of what lies between them.
constexpr Fixed longest_reach = Fixed::whole(12);

}  // namespace

Roaming::Roaming(const sim::Definitions& definitions)
    : definitions_(definitions), by_initial_state_(definitions.states.size()) {
  for (const sim::State& state : definitions.states) {
    Extremes& most = by_initial_state_[number(state.initial)];
    const Fixed dash = std::min(length(flat(state.root_motion)), longest_reach);
    most = {std::max(most.move, state.move), std::max(most.dash, dash),
            std::max(most.dash_speed, dash * definitions.tick_rate / state.ticks), std::max(most.jump, state.jump)};
  }
  for (const sim::Skill& skill : definitions.skills) {
    Fixed& furthest = blinks_.emplace_back();
    for (const sim::EffectTrigger& trigger : skill.effects) {
      const sim::Effect& effect = definitions.effects[trigger.effect];
      const Fixed metres = effect.amount.varies() ? longest_reach : abs(Fixed::from(effect.amount.value));
      if (effect.action == sim::Action::blink) furthest = std::max(furthest, metres);
    }
  }
}

Roamer Roaming::of(const sim::Unit& unit, Fixed seconds) const {
  const sim::UnitType& type = definitions_.unit_types[unit.type];
  Roamer roamer{unit.position, type.radius, type.height, millimetres(1)};
  if (!unit.alive()) return roamer;
  const Extremes& most = by_initial_state_[number(definitions_.states[unit.machine.state].initial)];
  const Fixed run = Fixed::from(unit.attributes().move_speed) * most.move * seconds;
  Fixed reach = std::max({run, std::min(most.dash, most.dash_speed * seconds), length(unit.knockback)});
  for (const sim::SlottedSkill& slotted : unit.derived.skills) {
    const Fixed blink = blinks_[number(slotted.skill)];
    if (blink > reach &&
        Fixed::whole(sim::ready_in(unit, definitions_, slotted.skill)) <= seconds * definitions_.tick_rate)
      reach = blink;
  }
  // A part that leans out shows before the body does.
  roamer.reach = std::clamp(reach + type.overhang, roamer.reach, longest_reach);
  // Stairs are as steep as 45 degrees.
  roamer.rise = std::min(std::max(run * 7 / 10, std::max(most.jump, unit.velocity_y) * seconds), longest_reach);
  return roamer;
}

}  // namespace riposte::match
