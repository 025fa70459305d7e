#include <algorithm>
#include <bit>
#include <utility>

#include "sim/abilities/skill_use.hpp"
#include "sim/ai/controller.hpp"
#include "sim/formulas/evaluate.hpp"
#include "sim/fsm/machine.hpp"
#include "sim/items/inventory.hpp"
#include "sim/items/pickups.hpp"

namespace riposte::sim {

/// The row that putting one of `buttons` down would take on this tick, or null.
const Transition* AiController::row_for(Buttons buttons) const {
  if (buttons == 0) return nullptr;
  using enum TriggerKind;
  constexpr TriggerKinds kinds = bit_of(press) | bit_of(tap) | bit_of(release) | bit_of(charge) | bit_of(hold);
  for (const Machine& machine : machines_of(std::as_const(unit_))) {
    const auto would_take = [&](const Transition& row) {
      return (buttons >> row.trigger.subject & 1) != 0 && can_take(ctx_, unit_, machine, row);
    };
    if (const Transition* row = ctx_.state_of(machine).find_input(kinds, would_take)) return row;
  }
  return nullptr;
}

bool AiController::applies(const AiRule& rule) const {
  constexpr Wide whole = Decimal::whole(100).raw;
  const Wide most_hp = unit_.attributes().hp;
  if (unit_.hp * whole < rule.min_hp.raw * most_hp || unit_.hp * whole > rule.max_hp.raw * most_hp) return false;
  const Fixed gap = std::max(zero, distance_ - ctx_.type_of(unit_).radius);
  if (gap < rule.min_distance || gap > rule.max_distance) return false;
  const auto is_wanted = [&](const Machine& m) { return std::ranges::binary_search(rule.target_states, m.state); };
  if (!rule.target_states.empty() && !is_wanted(target_->machine) && std::ranges::none_of(target_->layers, is_wanted))
    return false;
  if (!ctx_.tags_of(unit_).passes(rule.tags) || !ctx_.tags_of(*target_).has_all(rule.target_tags)) return false;
  if (rule.when != FormulaIndex::none && !condition_holds(ctx_, rule.when, situation_of(unit_, target_))) return false;
  const std::pair<Decimal, Decimal> stock = resource_of(unit_, ctx_.definitions, rule.resource);
  if (stock.first.raw * whole > Wide{rule.max_resource.raw} * stock.second.raw) return false;
  if (rule.action == AiAction::fetch && nearest_pickup(ctx_, unit_, rule.item, profile_.sight) == nullptr) return false;
  const SlottedSkill* slotted = skill_in(unit_, rule.ready);
  return !rule.ready ||
         (slotted != nullptr && refusal_to_begin(ctx_, unit_, slotted->skill, slotted->level) == Reason::none);
}

/// Only when the button would do something, and nothing deadly. An attack also needs its target in sight, a clear shot,
/// and a turn.
bool AiController::can_press(Buttons button) {
  const Transition* row = ctx_.is_frozen(unit_) ? nullptr : row_for(button);
  if (row == nullptr || !row->target) return false;
  const State& state = ctx_.definitions.states[*row->target];
  if (!is_safe(state, unit_.yaw)) return false;
  const SlottedSkill* slotted = skill_in(unit_, state.slot);
  const Skill& skill = ctx_.definitions.skills[slotted == nullptr ? SkillIndex::none : slotted->skill];
  return sim::reach_of(state, skill) == zero || (ai_.unseen == 0 && is_allowed(AiPermission::attack) &&
                                                 (state.reach > zero || may_shoot(skill)) && has_attack_token());
}

/// Of those that have a bit in `untried` and apply: the one with the highest priority, and then the highest score.
std::optional<std::uint32_t> AiController::best_rule(std::uint32_t untried) const {
  std::optional<std::uint32_t> best;
  Decimal best_score;
  for (; untried != 0; untried &= untried - 1) {
    const auto i = static_cast<std::uint32_t>(std::countr_zero(untried));
    const AiRule& rule = profile_.rules[i];
    if (best && rule.priority < profile_.rules[*best].priority) break;
    if ((!rule.score.varies() && rule.score.value <= best_score) || !applies(rule)) continue;
    const Decimal score = number_of(ctx_, rule.score, [&] { return situation_of(unit_, target_); });
    if (score > best_score) std::tie(best, best_score) = std::pair{i, score};
  }
  return best;
}

bool AiController::pick_rule() {
  if (profile_.rules.empty()) return false;
  std::uint32_t untried = ~0U >> (32 - profile_.rules.size()) & ~ai_.rules_spent & ~ai_.rule_waits.running();
  while (const std::optional<std::uint32_t> best = best_rule(untried)) {
    const std::uint32_t i = *best;
    const AiRule& rule = profile_.rules[i];
    untried &= ~(1U << i);
    if (rule.button != 0 && rule.action != AiAction::fetch && !can_press(rule.button)) continue;
    // A chance is taken once a look, not once a tick, so that it means the same at any tick rate.
    const bool is_taken = chance(number_of(ctx_, rule.chance, [&] { return situation_of(unit_, target_); }));
    ai_.rule_waits.set(i, is_taken ? rule.cooldown : ctx_.ticks(look_seconds));
    if (!is_taken) continue;
    if (rule.once) ai_.rules_spent |= 1U << i;
    ai_.rule = i;
    set_plan(Plan::rule, rule.duration);
    follow_rule(rule, true);
    return true;
  }
  return false;
}

void AiController::follow_rule(const AiRule& rule, bool is_new) {
  if (rule.button != 0 || attack_ != nullptr) use_turn();
  switch (rule.action) {
    case AiAction::press: input_.pressed |= is_new ? rule.button : 0; break;
    case AiAction::hold: input_.held |= rule.button; break;
    case AiAction::approach: head_for(target_->position, one); break;
    case AiAction::retreat: walk(-toward_, one); break;
    case AiAction::circle:
      walk(rotated(toward_, rotation(ai_.rule % 2 == 0 ? quarter_turn : -quarter_turn)), one);
      break;
    case AiAction::wait: break;
    case AiAction::fetch: fetch(rule); break;
  }
  if (ai_.plan_left <= 1 && rule.become != AiIndex::none) end_rule();
}

/// It makes for the nearest pickup that it has room for, and there presses the rule's button, if it has one.
void AiController::fetch(const AiRule& rule) {
  const Pickup* pickup = nearest_pickup(ctx_, unit_, rule.item, profile_.sight);
  if (pickup == nullptr) {
    ai_.plan_left = std::min(ai_.plan_left, 1);
  } else if (rule.button != 0 && pickup_at_hand(ctx_, unit_, rule.item) == pickup) {
    if (can_press(rule.button)) input_.pressed |= rule.button;
  } else {
    head_for(pickup->position, one);
  }
}

/// However a rule ends, its change of profile is made.
void AiController::end_rule() {
  const AiIndex become = profile_.rules[ai_.rule].become;
  set_plan(Plan::none, 0);
  if (become == AiIndex::none) return;
  ai_.profile = become;
  ai_.rules_spent = 0;
  ai_.rule_waits.clear();
}

}  // namespace riposte::sim
