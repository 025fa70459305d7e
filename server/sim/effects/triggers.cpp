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

}  // namespace

void post(const TickContext& ctx, PendingEffect pending) {
  if (pending.effect == EffectIndex::none || pending.target == UnitId::none) return;
  if (!pending.is_pulse && !roll_chance(ctx, pending, ctx.definitions.effects[pending.effect].chance)) return;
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
    if (trigger.to == Recipient::self) linked.target = self;
    if (roll_chance(ctx, linked, trigger.chance)) post(ctx, linked);
  }
}

void fire_triggers(const TickContext& ctx, const Unit& bearer, TriggerEvent on, UnitId other, std::int64_t damage,
                   bool is_retaliation) {
  if (bearer.statuses.empty()) return;
  PendingEffect pending = effect_from(ctx, bearer, other, EffectIndex::none, as_basis(damage));
  pending.source.is_retaliation = is_retaliation;
  for (const Status& status : bearer.statuses)
    post_triggers(ctx, ctx.definitions.effects[status.effect].triggers, on, bearer.id, pending);
}

void retaliate(const TickContext& ctx, const Unit& bearer, TriggerEvent on, const Source& blow, std::int64_t damage) {
  if (!blow.is_retaliation) fire_triggers(ctx, bearer, on, blow.unit, damage, true);
}

void fire_attacker_triggers(const TickContext& ctx, TriggerEvent on, const PendingEffect& pending) {
  const Source& source = pending.source;
  post_triggers(ctx, ctx.definitions.skills[source.skill].effects, on, source.unit, pending);
  if (const Unit* attacker = ctx.world.find(source.unit))
    fire_triggers(ctx, *attacker, on, pending.target, pending.basis, source.is_retaliation);
}

}  // namespace riposte::sim
