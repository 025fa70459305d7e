#include "sim/effects/effects.hpp"

namespace riposte::sim {
namespace {

/// The source rolls, or the target if the source has left the match. A certainty takes no roll.
bool roll_chance(const TickContext& ctx, const PendingEffect& pending, Decimal chance) {
  if (chance == Decimal::whole(100)) return true;
  if (ctx.is_predicted()) return false;
  Unit* roller = ctx.world.find(pending.source.unit);
  if (roller == nullptr) roller = ctx.world.find(pending.target);
  return roller != nullptr && ctx.world.rolls(*roller, RollKind::effect).chance(chance);
}

/// Whether more could yet come of that cast: its swing goes on, or a projectile or an effect of it is on its way.
bool is_under_way(const TickContext& ctx, UnitId caster, std::uint32_t cast) {
  const auto is_of_it = [&](const Source& source) { return source.unit == caster && source.cast == cast; };
  const auto is_its_hit = [&](const PendingEffect& each) { return each.hit.caster == caster && each.hit.cast == cast; };
  if (const Unit* unit = ctx.world.find(caster)) {
    for (const Machine& machine : machines_of(*unit)) {
      if (cast_of_swing(machine) == cast) return true;
    }
  }
  return std::ranges::any_of(ctx.world.projectiles, is_of_it, &Projectile::source) ||
         std::ranges::any_of(ctx.scratch.round, is_its_hit);
}

bool is_record_of(const TriggerRecord& record, const EffectTrigger& trigger) {
  return record.of_skill == trigger.of_skill && record.of_effect == trigger.of_effect && record.on == trigger.on &&
         record.effect == trigger.effect;
}

bool is_held_back(const TickContext& ctx, const Unit& holder, const EffectTrigger& trigger, const Hit& hit) {
  return std::ranges::any_of(holder.trigger_records, [&](const TriggerRecord& record) {
    return is_record_of(record, trigger) &&
           (ctx.world.tick < record.ready ||
            (record.cast != 0 && record.cast == hit.cast && record.caster == hit.caster));
  });
}

/// With no room left, it forgets the oldest.
void remember_firing(const TickContext& ctx, Unit& holder, const EffectTrigger& trigger, const Situation& situation) {
  std::vector<TriggerRecord>& records = holder.trigger_records;
  std::erase_if(records, [&](const TriggerRecord& record) {
    return record.ready <= ctx.world.tick && (record.cast == 0 || !is_under_way(ctx, record.caster, record.cast));
  });
  if (records.size() >= max_trigger_records) {
    records.erase(records.begin());
    ctx.count_overflow(Pool::chains);
  }
  const Decimal cooldown = number_of(ctx, trigger.cooldown, [&] { return situation; });
  TriggerRecord& record = records.emplace_back(TriggerRecord{trigger.of_skill, trigger.of_effect, trigger.on,
                                                             trigger.effect, ctx.world.tick + ctx.ticks(cooldown)});
  if (!trigger.once_per_cast) return;
  record.caster = situation.hit.caster;
  record.cast = situation.hit.cast;
}

bool effect_passes(const TickContext& ctx, const PendingEffect& pending) {
  const Effect& effect = ctx.definitions.effects[pending.effect];
  if (effect.when == FormulaIndex::none && !effect.chance.varies()) return true;
  const Situation situation = situation_of(ctx.world, pending);
  return condition_holds(ctx, effect.when, situation) &&
         (!effect.chance.varies() || roll_chance(ctx, pending, number_of(ctx, effect.chance.formula, situation)));
}

}  // namespace

void post(const TickContext& ctx, PendingEffect pending) {
  if (pending.effect == EffectIndex::none || pending.target == UnitId::none) return;
  const Amount& chance = ctx.definitions.effects[pending.effect].chance;
  if (!pending.is_pulse && !chance.varies() && !roll_chance(ctx, pending, chance.value)) return;
  std::vector<PendingEffect>& posted = ctx.scratch.posted;
  if (posted.size() == max_round_effects) return ctx.count_overflow(Pool::chains);
  pending.order = static_cast<std::uint32_t>(posted.size());
  posted.push_back(pending);
}

void post_triggers(const TickContext& ctx, std::span<const EffectTrigger> triggers, TriggerEvent on, UnitId self,
                   const PendingEffect& pending) {
  for (const EffectTrigger& trigger : triggers) {
    if (trigger.on != on) continue;
    PendingEffect linked = pending;
    linked.effect = trigger.effect;
    linked.other = on == TriggerEvent::apply || on == TriggerEvent::end ? self : pending.target;
    linked.trigger = trigger.is_conditional() ? &trigger : nullptr;
    linked.holder = self;
    if (trigger.to == Recipient::self) linked.target = self;
    if (trigger.is_conditional() || roll_chance(ctx, linked, trigger.chance.value)) post(ctx, linked);
  }
}

/// A trigger whose effect is not applied, by its `when` or its chance, does not use up its cooldown.
bool passes_conditions(const TickContext& ctx, const PendingEffect& pending) {
  if (pending.trigger == nullptr) return pending.is_pulse || effect_passes(ctx, pending);
  const EffectTrigger& trigger = *pending.trigger;
  Unit* holder = trigger.is_remembered() ? ctx.world.find(pending.holder) : nullptr;
  // With its holder gone, nothing could keep it from firing again.
  if (trigger.is_remembered() && (holder == nullptr || is_held_back(ctx, *holder, trigger, pending.hit))) return false;
  const Situation situation = situation_of(ctx.world, pending.source, pending.other, pending.hit);
  if (!condition_holds(ctx, trigger.when, situation)) return false;
  const bool fires = roll_chance(ctx, pending, number_of(ctx, trigger.chance, [&] { return situation; })) &&
                     effect_passes(ctx, pending);
  if (holder != nullptr && fires) remember_firing(ctx, *holder, trigger, situation);
  return fires;
}

void fire_triggers(const TickContext& ctx, const Unit& bearer, TriggerEvent on, UnitId other, const Hit& hit,
                   bool is_retaliation) {
  if (bearer.statuses.empty()) return;
  PendingEffect pending = effect_from(ctx, bearer, other);
  pending.hit = hit;
  pending.source.is_retaliation = is_retaliation;
  for (const Status& status : bearer.statuses)
    post_triggers(ctx, ctx.definitions.effects[status.effect].triggers, on, bearer.id, pending);
}

void retaliate(const TickContext& ctx, const Unit& bearer, TriggerEvent on, const Source& blow, const Hit& hit) {
  if (!blow.is_retaliation) fire_triggers(ctx, bearer, on, blow.unit, hit, true);
}

void fire_attacker_triggers(const TickContext& ctx, TriggerEvent on, const PendingEffect& pending) {
  const Source& source = pending.source;
  post_triggers(ctx, ctx.definitions.skills[source.skill].effects, on, source.unit, pending);
  if (const Unit* attacker = ctx.world.find(source.unit))
    fire_triggers(ctx, *attacker, on, pending.target, pending.hit, source.is_retaliation);
}

}  // namespace riposte::sim
