#include "sim/definitions.hpp"

namespace riposte::sim {

std::optional<Buttons> Definitions::find_button(std::string_view name) const {
  const auto found = std::ranges::find(buttons, name);
  if (found == buttons.end()) return std::nullopt;
  return Buttons{1} << (found - buttons.begin());
}

const SlottedSkill* skill_in(const UnitType& type, std::optional<SlotIndex> slot) {
  if (!slot) return nullptr;
  const auto found = std::ranges::find(type.skills, *slot, &SlottedSkill::slot);
  return found == type.skills.end() ? nullptr : &*found;
}

std::optional<Fixed> attack_range(const Transition& row, const UnitType& type, const Definitions& definitions) {
  if (!row.target || (row.trigger.kind != TriggerKind::press && row.trigger.kind != TriggerKind::tap))
    return std::nullopt;
  const State& target = definitions.states[*row.target];
  const SlottedSkill* skill = target.reach > zero ? skill_in(type, target.slot) : nullptr;
  if (skill == nullptr) return std::nullopt;
  // Inside the reach by this share, a step back does not save the enemy.
  constexpr Fixed closeness = Fixed::ratio(7, 10);
  return definitions.skills[skill->skill].range.value_or(target.reach * closeness);
}

}  // namespace riposte::sim
