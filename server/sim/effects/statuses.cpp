#include "sim/effects/effects.hpp"

// A status keeps its time exactly, and a pulse or an end falls on the tick nearest to it. So the number of pulses is
// the same at every tick rate.

namespace riposte::sim {
namespace {

constexpr ExactTime one_tick = Decimal::scale;
constexpr ExactTime half_tick = one_tick / 2;

PendingEffect effect_of(const TickContext& ctx, const Unit& unit, const Status& status) {
  PendingEffect pending = effect_from(ctx, unit, unit.id, status.effect, status.basis);
  if (!status.is_passive) pending.source = status.source;
  return pending;
}

void pulse(const TickContext& ctx, const Unit& unit, Status& status) {
  const Action action = ctx.definitions.effects[status.effect].action;
  PendingEffect pending = effect_of(ctx, unit, status);
  pending.is_pulse = true;
  if (const Unit* source = ctx.world.find(status.source.unit)) pending.origin = source->position;
  const std::int64_t due = amount_of(ctx, pending, unit).raw * status.stacks + status.owed.raw;
  if (action == Action::damage || action == Action::heal) status.owed = {due % Decimal::scale};
  pending.amount = std::clamp(Decimal{due}, Decimal::whole(-most_points), Decimal::whole(most_points));
  post(ctx, pending);
}

/// One that has run out is left with a negative time.
void age(const TickContext& ctx, const Unit& unit, Status& status) {
  const ExactTime period = ctx.definitions.effects[status.effect].period;
  const bool is_timed = status.left > 0;
  if (is_timed) status.left -= one_tick;
  if (period > 0) {
    status.pulse_in -= one_tick;
    for (; status.pulse_in < half_tick && (!is_timed || status.pulse_in <= status.left); status.pulse_in += period)
      pulse(ctx, unit, status);
  }
  if (is_timed && status.left < half_tick) status.left = -1;
}

}  // namespace

bool add_status(const TickContext& ctx, Unit& unit, const PendingEffect& pending) {
  const Effect& effect = ctx.definitions.effects[pending.effect];
  auto status = std::ranges::find_if(unit.statuses, [&](const Status& held) {
    return held.effect == pending.effect && !held.is_passive &&
           (effect.stack_by == StackBy::target || held.source.unit == pending.source.unit);
  });
  if (status == unit.statuses.end()) {
    if (static_cast<std::size_t>(std::ranges::count(unit.statuses, false, &Status::is_passive)) >= max_statuses) {
      ctx.emit({.kind = EventKind::overflow, .unit = unit.id, .subject = number(Pool::effects), .amount = 1});
      return false;
    }
    status = unit.statuses.insert(std::ranges::upper_bound(unit.statuses, pending.effect, {}, &Status::effect),
                                  {.effect = pending.effect, .pulse_in = effect.period});
  } else if (effect.refresh == Refresh::reset) {
    status->pulse_in = effect.period;
  }
  status->source = pending.source;
  status->basis = pending.basis;
  status->stacks = std::min(status->stacks + 1, effect.max_stacks);
  status->left = effect.duration;
  if (effect.action == Action::shield) {
    const std::int64_t points = pending.amount.whole_part();
    const std::int64_t filled = std::min({status->shield + points, points * effect.max_stacks, most_points});
    status->shield = std::max(status->shield, static_cast<std::int32_t>(filled));
  }
  ctx.emit({.kind = EventKind::effect,
            .unit = pending.source.unit,
            .other = unit.id,
            .subject = number(pending.effect),
            .amount = status->stacks});
  refresh_stats(ctx, unit);
  return true;
}

void age_statuses(const TickContext& ctx) {
  for (Unit& unit : ctx.units_at(ctx.scratch.work.bearers)) {
    for (Status& status : unit.statuses) age(ctx, unit, status);
  }
}

void expire_statuses(const TickContext& ctx) {
  for (Unit& unit : ctx.units_at(ctx.scratch.work.bearers)) {
    end_statuses(ctx, unit, EffectEndReason::expired, [](const Status& status) { return status.left < 0; });
  }
}

/// The shield that would end soonest is used first.
std::int64_t absorb(const TickContext& ctx, Unit& unit, std::int64_t damage) {
  if (damage == 0 || shield_of(unit) == 0) return damage;
  while (damage > 0) {
    Status& status = *std::ranges::min_element(unit.statuses, {}, [](const Status& s) {
      return std::tuple{s.shield == 0, s.left == 0, s.left};
    });
    if (status.shield == 0) break;
    const std::int64_t taken = std::min<std::int64_t>(damage, status.shield);
    status.shield -= static_cast<std::int32_t>(taken);
    damage -= taken;
    ctx.emit({.kind = EventKind::absorb,
              .unit = status.source.unit,
              .other = unit.id,
              .subject = number(status.effect),
              .amount = taken});
  }
  end_statuses(ctx, unit, EffectEndReason::spent, [&](const Status& status) {
    return status.shield == 0 && ctx.definitions.effects[status.effect].action == Action::shield;
  });
  return damage;
}

void report_status_end(const TickContext& ctx, const Unit& unit, const Status& status, EffectEndReason how) {
  ctx.emit({.kind = EventKind::effect_end,
            .unit = status.source.unit,
            .other = unit.id,
            .subject = number(status.effect),
            .from = number(how)});
  if (how > EffectEndReason::spent) return;
  PendingEffect pending = effect_of(ctx, unit, status);
  pending.target = status.source.unit;
  post_triggers(ctx, ctx.definitions.effects[status.effect].triggers, TriggerEvent::end, unit.id, pending);
}

}  // namespace riposte::sim
