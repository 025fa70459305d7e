#include <algorithm>

#include "sim/machine.hpp"
#include "sim/thinker.hpp"

namespace riposte::sim {

/// The row that putting `button` down would take on this tick, or null.
const Transition* Thinker::row_for(Buttons button) const {
  const std::vector<Transition>& rows = turn_.state_of(unit_).inputs;
  const auto found = std::ranges::find_if(rows, [&](const Transition& row) {
    const TriggerKind kind = row.trigger.kind;
    return names_button(kind) && kind != TriggerKind::free && 1U << row.trigger.subject == button &&
           can_take(turn_, unit_, row, rows, next_span(turn_, unit_));
  });
  return found == rows.end() ? nullptr : &*found;
}

bool Thinker::applies(const AiRule& rule) const {
  const UnitType& type = turn_.type_of(unit_);
  const Wide hp = Wide{unit_.hp} * Decimal::whole(100).raw;
  if (hp < Wide{rule.min_hp.raw} * type.attributes.hp || hp > Wide{rule.max_hp.raw} * type.attributes.hp) return false;
  const Fixed gap = std::max(zero, distance_ - type.radius);
  if (gap < rule.min_distance || gap > rule.max_distance) return false;
  if (!rule.target_states.empty() && !std::ranges::binary_search(rule.target_states, target_->machine.state))
    return false;
  const SlottedSkill* skill = skill_in(type, rule.ready);
  return !rule.ready || (skill != nullptr && !unit_.cooldowns.is_running(skill->timer));
}

/// Only when the button would do something, and nothing deadly. An attack also needs its target in sight, and a turn.
bool Thinker::can_press(Buttons button) {
  const Transition* row = turn_.is_frozen(unit_) ? nullptr : row_for(button);
  if (row == nullptr || !row->target) return false;
  const State& state = turn_.definitions.states[*row->target];
  if (!is_safe(rotated(state.carry, rotation(unit_.yaw)))) return false;
  return state.reach == zero || (mind_.unseen == 0 && is_allowed(Licence::attack) && has_turn());
}

bool Thinker::pick_rule() {
  for (std::uint32_t i = 0; i < ai_.rules.size(); ++i) {
    const AiRule& rule = ai_.rules[i];
    if ((mind_.rules_spent >> i & 1) != 0 || mind_.rule_waits.is_running(i) || !applies(rule)) continue;
    if (rule.button != 0 && !can_press(rule.button)) continue;
    // A chance is taken once a look, not once a tick, so that it means the same at any tick rate.
    const bool is_taken = chance(rule.chance);
    mind_.rule_waits.set(i, is_taken ? rule.cooldown : turn_.ticks(look_seconds));
    if (!is_taken) continue;
    if (rule.once) mind_.rules_spent |= 1U << i;
    mind_.rule = i;
    set_plan(Plan::rule, rule.duration);
    follow_rule(rule, true);
    return true;
  }
  return false;
}

void Thinker::follow_rule(const AiRule& rule, bool is_new) {
  if (rule.button != 0 || turn_.state_of(unit_).reach > zero) use_turn();
  switch (rule.action) {
    case AiAction::press: input_.pressed |= is_new ? rule.button : 0; break;
    case AiAction::hold: input_.held |= rule.button; break;
    case AiAction::approach: head_for(target_->position, one); break;
    case AiAction::retreat: walk(-toward_, one); break;
    case AiAction::circle:
      walk(rotated(toward_, rotation(mind_.rule % 2 == 0 ? quarter_turn : -quarter_turn)), one);
      break;
    case AiAction::wait: break;
  }
  if (mind_.plan_left <= 1 && rule.become != AiIndex::none) end_rule();
}

/// However a rule ends, its change of profile is made.
void Thinker::end_rule() {
  const AiIndex become = ai_.rules[mind_.rule].become;
  set_plan(Plan::none, 0);
  if (become == AiIndex::none) return;
  mind_.ai = become;
  mind_.rules_spent = 0;
  mind_.rule_waits = {};
}

}  // namespace riposte::sim
