#include "sim/abilities/cooldowns.hpp"

#include "sim/formulas/conditions.hpp"
#include "sim/fsm/carry.hpp"

namespace riposte::sim {
namespace {

Cooldown cooldown_of(const Unit& unit, std::uint32_t key) {
  const auto found = std::ranges::find(unit.cooldowns, key, &Cooldown::key);
  return found == unit.cooldowns.end() ? Cooldown{} : *found;
}

/// Starts the wait for the next charge. One whose wait the carry uses up is back at once.
void start_wait(Cooldown& cooldown) {
  for (cooldown.left = 0; cooldown.spent > 0; --cooldown.spent) {
    const Fixed late = cooldown.carry + cooldown.rounding;
    const Ticks made_up = std::min(cooldown.length, static_cast<Ticks>(late.raw / Fixed::unit));
    cooldown.carry = cut_to_carry(late - Fixed::whole(made_up));
    cooldown.left = cooldown.length - made_up;
    if (cooldown.left > 0) return;
  }
}

/// `wanted` has its key and its length. With no charge left to spend, as when `on_end` begins a skill, the wait for one
/// starts again.
void spend_charge(Unit& unit, const Cooldown& wanted, std::int32_t charges, Fixed late) {
  if (wanted.length == 0) return;
  auto cooldown = std::ranges::lower_bound(unit.cooldowns, wanted.key, {}, &Cooldown::key);
  if (cooldown == unit.cooldowns.end() || cooldown->key != wanted.key)
    cooldown = unit.cooldowns.insert(cooldown, wanted);
  cooldown->length = wanted.length;
  cooldown->rounding = wanted.rounding;
  const bool has_charge = cooldown->spent < charges;
  if (has_charge && ++cooldown->spent > 1) return;
  if (!has_charge) cooldown->carry = zero;
  start_wait(*cooldown);
  cooldown->carry = cut_to_carry(cooldown->carry + late);
}

/// Time that is taken off goes on to the wait for the next charge. A skill that is ready has to wait for its last one.
void change_wait(Unit& unit, std::uint32_t key, std::int32_t charges, Ticks by) {
  auto cooldown = std::ranges::lower_bound(unit.cooldowns, key, {}, &Cooldown::key);
  const bool is_known = cooldown != unit.cooldowns.end() && cooldown->key == key;
  if (!is_known || cooldown->spent == 0) {
    if (by <= 0) return;
    if (!is_known) cooldown = unit.cooldowns.insert(cooldown, {.key = key});
    *cooldown = {key, charges, by, std::max(1, charges > 1 ? 0 : by)};
    return;
  }
  std::int64_t left = std::min(std::int64_t{cooldown->left} + by, most_points);
  for (; left <= 0 && --cooldown->spent > 0;) left += cooldown->length;
  cooldown->left = static_cast<Ticks>(std::max<std::int64_t>(0, left));
  cooldown->carry = zero;
}

/// The use in progress that the cooldown is of, or null.
const Use* use_behind(const Unit& unit, const Definitions& definitions, const Cooldown& cooldown) {
  for (const Machine& machine : machines_of(unit)) {
    const SkillIndex skill = machine.use.skill;
    if (number(skill) == cooldown.key || definitions.skills[skill].group == cooldown.key) return &machine.use;
  }
  return nullptr;
}

}  // namespace

Ticks ready_in(const Unit& unit, const Definitions& definitions, SkillIndex skill) {
  const Ticks own = charges_left(unit, definitions, skill) > 0 ? 0 : cooldown_of(unit, number(skill)).left;
  return std::max(own, cooldown_of(unit, definitions.skills[skill].group).left);
}

std::int32_t charges_left(const Unit& unit, const Definitions& definitions, SkillIndex skill) {
  return std::max(0, definitions.skills[skill].charges - cooldown_of(unit, number(skill)).spent);
}

void start_cooldowns(const TickContext& ctx, Unit& unit, const Use& use, Fixed late) {
  const Skill& skill = ctx.definitions.skills[use.skill];
  const Rank& rank = skill.at(use.level);
  const auto wait_of = [&](std::uint32_t key, Ticks length, Fixed rounding, FormulaIndex formula) -> Cooldown {
    if (formula == FormulaIndex::none) return {.key = key, .length = length, .rounding = rounding};
    const Decimal seconds = number_of(ctx, formula, situation_of(unit, nullptr, use.skill, use.level));
    return {.key = key, .length = ctx.ticks(seconds), .rounding = rounding_of(seconds, ctx.definitions.tick_rate)};
  };
  before_change(ctx, unit);
  Cooldown wanted = wait_of(number(use.skill), rank.cooldown, rank.cooldown_rounding, rank.cooldown_formula);
  spend_charge(unit, wanted, skill.charges, late);
  if (skill.group == 0) return;
  if (skill.group_cooldown)
    wanted = wait_of(skill.group, *skill.group_cooldown, skill.group_cooldown_rounding, skill.group_cooldown_formula);
  wanted.key = skill.group;
  spend_charge(unit, wanted, 1, late);
}

void change_cooldowns(Unit& unit, const Definitions& definitions, SkillIndex skill, Decimal seconds) {
  const Decimal size = std::min(Decimal{std::abs(seconds.raw)}, Decimal::whole(86'400));
  const Ticks by = to_ticks(size, definitions.tick_rate) * (seconds.raw < 0 ? -1 : 1);
  const auto change = [&](SkillIndex each) { change_wait(unit, number(each), definitions.skills[each].charges, by); };
  if (skill != SkillIndex::none) change(skill);
  // A skill may be in two slots, and still changes only once.
  const std::vector<SlottedSkill>& slotted = unit.derived.skills;
  for (auto each = slotted.begin(); skill == SkillIndex::none && each != slotted.end(); ++each) {
    if (std::ranges::find(slotted, each->skill, &SlottedSkill::skill) == each) change(each->skill);
  }
  // A group is only ever brought forward: the skill's own wait holds it back.
  for (std::size_t i = 0; by < 0 && i < unit.cooldowns.size(); ++i) {
    const std::uint32_t key = unit.cooldowns[i].key;
    if (key >= definitions.skills.size() && (skill == SkillIndex::none || key == definitions.skills[skill].group))
      change_wait(unit, key, 1, by);
  }
}

void run_cooldowns(Unit& unit) {
  for (Cooldown& cooldown : unit.cooldowns) {
    if (cooldown.spent == 0 || --cooldown.left > 0) continue;
    --cooldown.spent;
    start_wait(cooldown);
  }
}

/// A use that is yet to be paid for needs the carry. One that outlasts its cooldown by a tick may do so only by
/// rounding, so that tick is carried too.
void forget_idle_cooldowns(Unit& unit, const Definitions& definitions) {
  for (Cooldown& cooldown : unit.cooldowns) {
    if (cooldown.spent > 0) continue;
    const Use* use = use_behind(unit, definitions, cooldown);
    if (use != nullptr && use->unpaid) continue;
    if (use == nullptr || cooldown.carry >= one) cooldown.length = 0;
    cooldown.carry += one;
  }
  std::erase_if(unit.cooldowns, [](const Cooldown& cooldown) { return cooldown.length == 0; });
}

}  // namespace riposte::sim
