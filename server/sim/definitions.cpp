#include "sim/definitions.hpp"

#include <algorithm>

namespace riposte::sim {

std::optional<UnitTypeIndex> Definitions::find_unit_type(std::string_view id) const {
  const auto found = std::ranges::lower_bound(unit_types, id, {}, &UnitType::id);
  if (found == unit_types.end() || found->id != id) return std::nullopt;
  return static_cast<UnitTypeIndex>(found - unit_types.begin());
}

std::vector<std::string_view> Definitions::unit_type_ids() const {
  std::vector<std::string_view> ids;
  ids.reserve(unit_types.size());
  for (const UnitType& type : unit_types) ids.emplace_back(type.id);
  return ids;
}

std::optional<Buttons> Definitions::find_button(std::string_view name) const {
  const auto found = std::ranges::find(buttons, name);
  if (found == buttons.end()) return std::nullopt;
  return Buttons{1} << (found - buttons.begin());
}

const SlottedSkill* skill_for(const UnitType& type, const State& state) {
  if (!state.slot) return nullptr;
  const auto found = std::ranges::find(type.skills, *state.slot, &SlottedSkill::slot);
  return found == type.skills.end() ? nullptr : &*found;
}

const State* attack_by(const Transition& row, const UnitType& type, const Definitions& definitions) {
  if (row.trigger.kind != TriggerKind::press || !row.target) return nullptr;
  const State& target = definitions.states[*row.target];
  return !target.hitboxes.empty() && skill_for(type, target) != nullptr ? &target : nullptr;
}

}  // namespace riposte::sim
