#include "sim/abilities/skill_use.hpp"

#include <utility>

#include "sim/abilities/targeting.hpp"
#include "sim/effects/effects.hpp"
#include "sim/formulas/conditions.hpp"
#include "sim/items/inventory.hpp"
#include "sim/state/countdown.hpp"

namespace riposte::sim {
namespace {

/// Its place among the type's resources, or their number.
std::size_t place_of(const UnitType& type, ResourceIndex resource) {
  return static_cast<std::size_t>(std::ranges::find(type.resource_defs, resource, &ResourceDef::resource) -
                                  type.resource_defs.begin());
}

Decimal price_of(const TickContext& ctx, const Unit& unit, const Cost& cost, SkillIndex skill, std::int32_t level) {
  const Decimal amount = number_of(ctx, cost.amount, [&] { return situation_of(unit, nullptr, skill, level); });
  return {divide_rounded(Wide{amount.raw} * ctx.definitions.skills[skill].at(level).cost_scale.raw, Decimal::scale)};
}

/// Whether it can pay for a release, and `with_use`, for the use too.
Reason refusal_to_pay(const TickContext& ctx, const Unit& unit, SkillIndex index, std::int32_t level, bool with_use) {
  const Skill& skill = ctx.definitions.skills[index];
  if (with_use && ready_in(unit, ctx.definitions, index) > 0) return Reason::cooldown;
  for (const Cost& cost : skill.costs) {
    Decimal due;
    for (const Cost& each : skill.costs) {
      if (each.resource == cost.resource && (with_use || each.per == CostTiming::release))
        due.raw += price_of(ctx, unit, each, index, level).raw;
    }
    if (resource_of(unit, ctx.definitions, cost.resource).first < due) return Reason::cost;
  }
  return skill.ammo > 0 && rounds_of(unit, ctx.definitions, unit.derived.weapon) < skill.ammo ? Reason::ammo
                                                                                              : Reason::none;
}

void pay(const TickContext& ctx, Unit& unit, const Use& use, CostTiming per) {
  const std::vector<Cost>& costs = ctx.definitions.skills[use.skill].costs;
  if (costs.empty()) return;
  before_change(ctx, unit);
  for (const Cost& cost : costs) {
    if (cost.per == per)
      change_resource(ctx, unit, cost.resource, {-price_of(ctx, unit, cost, use.skill, use.level).raw});
  }
}

/// Pays for the use and starts its cooldown, unless that has been done. It comes `late` ticks after its exact time.
void commit(const TickContext& ctx, Unit& unit, Use& use, Fixed late = zero) {
  if (!std::exchange(use.unpaid, false)) return;
  pay(ctx, unit, use, CostTiming::use);
  start_cooldowns(ctx, unit, use, late);
}

/// For something that was due at `time` in the machine's state, and is done on this tick.
void commit_at(const TickContext& ctx, Unit& unit, Machine& machine, StateTime time) {
  if (!machine.use.unpaid) return;
  commit(ctx, unit, machine.use,
         carry_at(machine, ctx.state_of(machine), usual_speed_of(ctx, unit, machine), machine.before, time));
}

void pay_for_release(const TickContext& ctx, Unit& unit, const Use& use) {
  pay(ctx, unit, use, CostTiming::release);
  const std::int32_t ammo = ctx.definitions.skills[use.skill].ammo;
  if (ammo > 0 && rounds_of(unit, ctx.definitions, unit.derived.weapon) >= ammo) spend_rounds(ctx, unit, ammo);
}

/// A skill that charges nothing for a use is charged for one release instead, if it has had none.
void pay_for_beginning(const TickContext& ctx, Unit& unit, Use& use) {
  const Skill& skill = ctx.definitions.skills[use.skill];
  commit(ctx, unit, use);
  const Rank& rank = skill.at(use.level);
  const bool is_free = rank.cooldown == 0 && rank.cooldown_formula == FormulaIndex::none &&
                       std::ranges::count(skill.costs, CostTiming::use, &Cost::per) == 0;
  if (is_free && use.unreleased && (use.weapon == ItemIndex::none || use.weapon == unit.derived.weapon))
    pay_for_release(ctx, unit, use);
}

void pay_and_cast(const TickContext& ctx, Unit& unit, Use& use, const Cursor& cursor) {
  commit(ctx, unit, use);
  pay_for_release(ctx, unit, use);
  ctx.scratch.casts.push_back({ctx.place_of(unit), source_of(unit, ctx.definitions, use), cursor});
}

/// False if it cannot pay, which cuts the use off.
bool can_go_on(const TickContext& ctx, const Unit& unit, Machine& machine) {
  Use& use = machine.use;
  if (use.skill == SkillIndex::none || is_interrupted(ctx, unit, machine)) return false;
  const Reason refusal = refusal_to_pay(ctx, unit, use.skill, use.level, use.unpaid);
  use.exhausted = refusal != Reason::none;
  if (use.exhausted) tell_refusal(ctx, unit, machine, machine.state, refusal);
  return !use.exhausted;
}

Use use_of(const TickContext& ctx, const Unit& unit, const State& state) {
  const SlottedSkill* slotted = skill_in(unit, state.slot);
  if (slotted == nullptr) return {};
  const Skill& skill = ctx.definitions.skills[slotted->skill];
  return {.skill = slotted->skill,
          .level = slotted->level,
          .weapon = skill.ammo > 0 || skill.weapon != ItemIndex::none ? unit.derived.weapon : ItemIndex::none};
}

/// A state's own tags are for the other layers, and do not count against its skill.
UnitTags tags_against(const TickContext& ctx, const Unit& unit, const Machine& machine) {
  return ctx.tags_of(unit).without(ctx.state_of(machine));
}

Reason refusal_by_control(const Skill& skill, TagMask tags) {
  if ((tags & stun_tag) != 0) return Reason::stunned;
  return (tags & silence_tag) != 0 && !skill.ignores_silence ? Reason::silenced : Reason::none;
}

}  // namespace

std::pair<Decimal, Decimal> resource_of(const Unit& unit, const Definitions& definitions, ResourceIndex resource) {
  const UnitType& type = definitions.unit_types[unit.type];
  const std::size_t place = place_of(type, resource);
  if (place == type.resource_defs.size()) return {};
  return {{unit.resources[place].amount / definitions.tick_rate}, type.resource_defs[place].max};
}

Decimal change_resource(const TickContext& ctx, Unit& unit, ResourceIndex resource, Decimal by) {
  const UnitType& type = ctx.type_of(unit);
  const std::size_t place = place_of(type, resource);
  if (place == type.resource_defs.size()) return {};
  const std::int64_t rate = ctx.definitions.tick_rate;
  ResourcePool& pool = unit.resources[place];
  const std::int64_t before = pool.amount;
  pool.amount = std::clamp<std::int64_t>(before + by.raw * rate, 0, type.resource_defs[place].max.raw * rate);
  if (by.raw < 0) pool.wait = type.resource_defs[place].delay;
  return {(pool.amount - before) / rate};
}

void recover(const TickContext& ctx, Unit& unit) {
  if (unit.time.skips) return;
  run_cooldowns(unit);
  if (!unit.alive() || !ctx.is_live) return;
  for (std::size_t i = 0; i < unit.resources.size(); ++i) {
    const ResourceDef& resource_def = ctx.type_of(unit).resource_defs[i];
    ResourcePool& pool = unit.resources[i];
    // The last tick of a delay gives what is due for the part of it that is left over.
    const bool waits = pool.wait > 0;
    if (waits && !runs_out(pool.wait)) continue;
    const Decimal regen = number_of(ctx, resource_def.regen, [&] { return situation_of(unit); });
    const std::int64_t gain = waits ? (Fixed{regen.raw} * resource_def.delay_rounding).raw : regen.raw;
    pool.amount = std::clamp<std::int64_t>(pool.amount + gain, 0, resource_def.max.raw * ctx.definitions.tick_rate);
  }
}

Reason refusal_to_begin(const TickContext& ctx, const Unit& unit, SkillIndex index, std::int32_t level) {
  const Skill& skill = ctx.definitions.skills[index];
  const UnitTags tags = ctx.tags_of(unit);
  if (const Reason refusal = refusal_by_control(skill, tags.mask()); refusal != Reason::none) return refusal;
  if (skill.weapon != ItemIndex::none && skill.weapon != unit.derived.weapon) return Reason::weapon;
  if (!stands_so(unit, skill.standing)) return Reason::standing;
  if (tags.has_any(skill.tags.forbidden)) return Reason::forbidden_tag;
  if (!tags.has_all(skill.tags.required)) return Reason::missing_tag;
  if (const Reason refusal = refusal_to_pay(ctx, unit, index, level, true); refusal != Reason::none) return refusal;
  if (const Reason lack = skill.needs_target ? lack_of_target(ctx, unit, skill) : Reason::none; lack != Reason::none)
    return lack;
  const bool is_met = skill.when == FormulaIndex::none || skill_condition_holds(ctx, unit, index, level);
  return is_met ? Reason::none : Reason::condition;
}

void begin_use(const TickContext& ctx, Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  Use& use = machine.use = use_of(ctx, unit, state);
  if (use.skill == SkillIndex::none) return;
  use.unpaid = true;
  use.unreleased = state.casts;
  if (ctx.definitions.skills[use.skill].uses_cursor()) unit.cursor = unit.input.cursor;
  if (ctx.definitions.skills[use.skill].commit == Commit::begin) commit(ctx, unit, use);
}

void renew_use(const TickContext& ctx, const Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  if (!state.slot) return;
  Use& use = machine.use;
  const Use fresh = use_of(ctx, unit, state);
  if (machine.state == state.initial && (use.exhausted || use.skill != fresh.skill || use.weapon != fresh.weapon))
    use = fresh;
  const TagTest& test = ctx.definitions.skills[use.skill].tags;
  const bool has_tags =
      ctx.tags_of(unit).has_all(test.required) && !tags_against(ctx, unit, machine).has_any(test.forbidden);
  if (use.skill != SkillIndex::none && (use.skill != fresh.skill || !has_tags)) use.exhausted = true;
}

void commit_for_blade(const TickContext& ctx, Unit& unit, Machine& machine, StateTime time) {
  if (can_go_on(ctx, unit, machine)) commit_at(ctx, unit, machine, time);
}

void post_beginning(const TickContext& ctx, Unit& unit, const Use& use) {
  const Skill& skill = ctx.definitions.skills[use.skill];
  if (!skill.has_effect_on(TriggerEvent::begin)) return;
  const Aim aim = aim_of(ctx, unit, skill, unit.input.cursor);
  const Source source = source_of(unit, ctx.definitions, use);
  post_triggers(ctx, skill.effects, TriggerEvent::begin, unit.id,
                {.target = aim.target, .source = source, .origin = unit.position, .aim = aim, .hit = hit_by(source)});
}

void release(const TickContext& ctx, Unit& unit, Machine& machine, StateTime time) {
  Use& use = machine.use;
  if (!can_go_on(ctx, unit, machine)) return;
  // A first release goes where its player clicked, and later ones follow the cursor.
  const bool was_clicked = std::exchange(use.unreleased, false) && ctx.definitions.skills[use.skill].uses_cursor();
  const Cursor& cursor = was_clicked ? unit.cursor : unit.input.cursor;
  commit_at(ctx, unit, machine, time);
  pay_and_cast(ctx, unit, use, cursor);
  for (const SkillIndex linked : ctx.definitions.skills[use.skill].linked) {
    Use along{.skill = linked, .level = use.level, .unpaid = true};
    if (refusal_to_begin(ctx, unit, linked, use.level) != Reason::none) continue;
    post_beginning(ctx, unit, along);
    pay_and_cast(ctx, unit, along, cursor);
  }
}

bool is_interrupted(const TickContext& ctx, const Unit& unit, const Machine& machine) {
  const Use& use = machine.use;
  if (use.skill == SkillIndex::none)
    return !ctx.state_of(machine).acts.empty() && (tags_against(ctx, unit, machine).mask() & stun_tag) != 0;
  return use.exhausted || (use.weapon != ItemIndex::none && use.weapon != unit.derived.weapon) ||
         refusal_by_control(ctx.definitions.skills[use.skill], tags_against(ctx, unit, machine).mask()) != Reason::none;
}

void end_use(const TickContext& ctx, Unit& unit, Machine& machine) {
  if (ctx.definitions.skills[machine.use.skill].has_effect_on(TriggerEvent::begin))
    pay_for_beginning(ctx, unit, machine.use);
  if (machine.use.unreleased) {
    ctx.emit(
        {.kind = EventKind::interrupt, .unit = unit.id, .subject = number(machine.use.skill), .layer = machine.layer});
  }
  machine.use = {};
}

void tell_refusal(const TickContext& ctx, const Unit& unit, const Machine& machine, StateIndex state, Reason refusal) {
  if (unit.ai.profile != AiIndex::none) return;
  ctx.emit({.kind = EventKind::refusal,
            .unit = unit.id,
            .subject = number(state),
            .from = number(refusal),
            .layer = machine.layer});
}

}  // namespace riposte::sim
