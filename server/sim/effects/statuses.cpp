#include "sim/combat/assists.hpp"
#include "sim/effects/effects.hpp"

// A status keeps its time exactly, and a pulse or an end falls on the tick nearest to it. So the number of pulses is
// the same at every tick rate.

namespace riposte::sim {
namespace {

constexpr ExactTime one_tick = Decimal::scale;
constexpr ExactTime half_tick = one_tick / 2;

/// For `stacks` of `status`, at the strength of `application`.
void pulse(const TickContext& ctx, const Unit& unit, Status& status, const Status& application, std::int32_t stacks) {
  const Action action = ctx.definitions.effects[status.effect].action;
  PendingEffect pending = effect_of(ctx, unit, application);
  pending.is_pulse = true;
  pending.is_placed = application.is_placed;
  const Unit* source = application.is_placed ? nullptr : ctx.world.find(application.source.unit);
  if (source != nullptr || action == Action::push)
    pending.origin = source != nullptr ? source->position : application.origin;
  Working* working = explain_effect(ctx, pending);
  const std::int64_t due = amount_of(ctx, pending, unit, working).raw * stacks + status.owed.raw;
  if (working != nullptr && (stacks > 1 || status.owed.raw != 0)) {
    working->push_back("with " + std::to_string(stacks) + (stacks == 1 ? " stack" : " stacks") + ", and " +
                       to_string(status.owed) + " left over from earlier pulses, that is " + to_string(Decimal{due}));
  }
  work_out_times(ctx, pending);
  if (action == Action::damage || action == Action::heal) status.owed = {due % Decimal::scale};
  pending.amount = std::clamp(Decimal{due}, Decimal::whole(-most_points), Decimal::whole(most_points));
  post(ctx, pending);
}

/// Each stack pulses at the strength of the strongest application that it has had, and whose own time is not over.
void pulse(const TickContext& ctx, const Unit& unit, Status& status) {
  const bool is_endless = ctx.definitions.effects[status.effect].endless;
  std::int32_t done = 0;
  for (const Status& earlier : unit.stronger_statuses) {
    if (!is_of(ctx, earlier, status) || earlier.stacks <= done || (!is_endless && earlier.left < status.pulse_in))
      continue;
    pulse(ctx, unit, status, earlier, earlier.stacks - done);
    done = earlier.stacks;
  }
  if (status.stacks > done) pulse(ctx, unit, status, status, status.stacks - done);
}

/// How far the formulas of its modifiers and of its slow are from changing nothing.
std::int64_t strength_of_modifiers(const TickContext& ctx, const Effect& effect, const PendingEffect& pending) {
  const Situation situation = situation_of(ctx.world, pending);
  std::int64_t strength = effect.slow.varies() ? number_of(ctx, effect.slow.formula, situation).raw : 0;
  for (const Modifier& modifier : effect.modifiers) {
    if (modifier.formula == FormulaIndex::none) continue;
    const std::int64_t value = number_of(ctx, modifier.formula, situation).raw;
    // Of several overrides, the least stands.
    strength += modifier.operation == Operation::override
                    ? -value
                    : std::abs(value - (modifier.operation == Operation::multiply ? Decimal::scale : 0));
  }
  return strength;
}

/// What its pulses, its modifiers and its end come to, at the numbers of `pending`.
std::int64_t strength_of(const TickContext& ctx, const Unit& unit, PendingEffect pending) {
  const Effect& effect = ctx.definitions.effects[pending.effect];
  std::int64_t strength = effect.period > 0 ? std::abs(amount_of(ctx, pending, unit).raw) : 0;
  if (effect.has_varying_modifiers) strength += strength_of_modifiers(ctx, effect, pending);
  for (const EffectTrigger& trigger : effect.triggers) {
    pending.effect = trigger.effect;
    if (trigger.on == TriggerEvent::end) strength += std::abs(amount_of(ctx, pending, unit).raw);
  }
  return strength;
}

/// Before `pending` renews `status`: keeps aside what is stronger than that. Returns whether any of it still pulses.
bool keep_stronger(const TickContext& ctx, Unit& unit, const Status& status, const PendingEffect& pending) {
  const std::int64_t strength = strength_of(ctx, unit, pending);
  const auto is_stronger = [&](const Status& application) {
    return strength_of(ctx, unit, effect_of(ctx, unit, application)) > strength;
  };
  std::vector<Status>& kept = unit.stronger_statuses;
  std::erase_if(kept, [&](const Status& earlier) { return is_of(ctx, earlier, status) && !is_stronger(earlier); });
  if (kept.size() < max_statuses && is_stronger(status))
    kept.emplace_back(status).left = std::max<ExactTime>(0, status.left);
  return &strongest_of(ctx, unit, status) != &status;
}

void renew(const TickContext& ctx, Unit& unit, Status& status, const PendingEffect& pending) {
  const Effect& effect = ctx.definitions.effects[status.effect];
  const bool resets = effect.refresh == Refresh::reset && effect.period > 0;
  // A pulse that is due within this tick may have been due before the renewal.
  if (resets && status.pulse_in < one_tick && (effect.endless || status.pulse_in <= status.left)) {
    pulse(ctx, unit, status);
    status.pulse_in += effect.period;
  }
  if (!keep_stronger(ctx, unit, status, pending) && resets) status.pulse_in = effect.period;
}

/// The renewal came at some moment of this tick, so a pulse that misses the end by less than a tick still comes.
ExactTime time_left(const Effect& effect, const Status& status, const PendingEffect& pending) {
  if (effect.endless) return 0;
  const ExactTime carry = pending.carry;
  const ExactTime left = std::max<ExactTime>(1, pending.duration + carry);
  if (effect.period == 0 || status.pulse_in == effect.period + carry) return left;
  const ExactTime misses_by = ((status.pulse_in - left) % effect.period + effect.period) % effect.period;
  return misses_by < one_tick ? std::min(left + misses_by, pending.duration + one_tick) : left;
}

/// Has `status` go on at the numbers of `pending`, for the time of that.
void take_over(const TickContext& ctx, Status& status, const PendingEffect& pending) {
  const Effect& effect = ctx.definitions.effects[status.effect];
  if (effect.action == Action::push && effect.period > 0) {
    status.origin = flat(pending.origin);
    status.is_placed = pending.is_placed;
  }
  status.source = pending.source;
  status.basis = pending.hit.damage;
  if (ctx.definitions.recalls_hits) {
    status.taken = pending.hit.taken;
    status.was_crit = pending.hit.crit;
    status.part = pending.hit.part;
  }
  status.left = time_left(effect, status, pending);
}

/// For an application that will be over before `status` is. It is kept aside if it is the stronger, behind any that are
/// stronger still.
void join_briefly(const TickContext& ctx, Unit& unit, const Status& status, const PendingEffect& pending) {
  const std::int64_t strength = strength_of(ctx, unit, pending);
  const auto is_weaker = [&](const Status& application) {
    return is_of(ctx, application, status) && strength_of(ctx, unit, effect_of(ctx, unit, application)) < strength;
  };
  std::vector<Status>& kept = unit.stronger_statuses;
  if (!is_weaker(status) || kept.size() >= max_statuses) return;
  take_over(ctx, *kept.insert(std::ranges::find_if(kept, is_weaker), status), pending);
}

/// One that has run out is left with a negative time: a tick less than the little that it had left.
void age(const TickContext& ctx, const Unit& unit, Status& status) {
  const ExactTime period = ctx.definitions.effects[status.effect].period;
  const bool is_timed = status.left > 0;
  if (is_timed) status.left -= one_tick;
  if (period > 0) {
    status.pulse_in -= one_tick;
    for (; status.pulse_in < half_tick && (!is_timed || status.pulse_in <= status.left); status.pulse_in += period)
      pulse(ctx, unit, status);
  }
  if (is_timed && status.left < half_tick) status.left -= one_tick;
}

}  // namespace

PendingEffect effect_of(const TickContext& ctx, const Unit& unit, const Status& status) {
  PendingEffect pending = effect_from(ctx, unit, unit.id, status.effect);
  if (!status.is_passive) pending.source = status.source;
  pending.hit = hit_by(pending.source, status.basis, status.was_crit);
  pending.hit.taken = status.taken;
  pending.hit.part = status.part;
  return pending;
}

const Status& strongest_of(const TickContext& ctx, const Unit& unit, const Status& status) {
  const bool is_endless = ctx.definitions.effects[status.effect].endless;
  const auto found = std::ranges::find_if(unit.stronger_statuses, [&](const Status& earlier) {
    return is_of(ctx, earlier, status) && (is_endless || earlier.left > 0);
  });
  return found == unit.stronger_statuses.end() ? status : *found;
}

bool add_status(const TickContext& ctx, Unit& unit, const PendingEffect& pending) {
  const Effect& effect = ctx.definitions.effects[pending.effect];
  const Status applied{.effect = pending.effect, .source = pending.source};
  auto status = std::ranges::find_if(unit.statuses, [&](const Status& held) { return is_of(ctx, applied, held); });
  const bool is_outlasted = status != unit.statuses.end() && effect.duration_formula != FormulaIndex::none &&
                            pending.duration + pending.carry < status->left;
  if (status == unit.statuses.end()) {
    if (static_cast<std::size_t>(std::ranges::count(unit.statuses, false, &Status::is_passive)) >= max_statuses) {
      ctx.emit({.kind = EventKind::overflow, .unit = unit.id, .subject = number(Pool::effects), .amount = 1});
      return false;
    }
    status = unit.statuses.insert(
        std::ranges::upper_bound(unit.statuses, pending.effect, {}, &Status::effect),
        {.effect = pending.effect, .pulse_in = effect.period > 0 ? effect.period + pending.carry : 0});
  } else if (!is_outlasted) {
    renew(ctx, unit, *status, pending);
  }
  status->stacks = std::min(status->stacks + 1, effect.max_stacks);
  if (is_outlasted) {
    join_briefly(ctx, unit, *status, pending);
  } else {
    take_over(ctx, *status, pending);
  }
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
  if (Unit* giver = ctx.world.find_credited(pending.source.unit); giver != nullptr && ctx.keeps_stats(*giver))
    remember_attacker(ctx, unit, *giver);
  return true;
}

void age_statuses(const TickContext& ctx) {
  const WorkLists::Places& bearers = ctx.scratch.work.bearers;
  for (std::size_t i = 0; i < bearers.size(); ++i) {
    Unit& unit = ctx.world.units[bearers[i]];
    const auto ask = [](const Unit& next) {
      prefetch_between(next, &Unit::time, &Unit::charging);
      prefetch(&next.stronger_statuses);
    };
    ask_ahead(ctx.world, std::span(bearers).subspan(i), ask, [](const Unit& next) { prefetch(next.statuses.data()); });
    const auto is_timed = [&](const Status& status) { return !ctx.definitions.effects[status.effect].endless; };
    const auto runs = [&](const Status& status) {
      return !unit.time.skips || ctx.definitions.effects[status.effect].slows_time;
    };
    for (Status& earlier : unit.stronger_statuses) earlier.left -= is_timed(earlier) && runs(earlier) ? one_tick : 0;
    for (Status& status : unit.statuses) {
      if (runs(status)) age(ctx, unit, status);
    }
    // One whose time is over is still wanted if the status does something at its end.
    std::erase_if(unit.stronger_statuses, [&](const Status& earlier) {
      const std::vector<EffectTrigger>& triggers = ctx.definitions.effects[earlier.effect].triggers;
      return is_timed(earlier) && earlier.left < half_tick &&
             std::ranges::count(triggers, TriggerEvent::end, &EffectTrigger::on) == 0;
    });
    for (Status& earlier : unit.stronger_statuses) earlier.left = earlier.left < half_tick ? 0 : earlier.left;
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
  const auto strongest =
      std::ranges::find_if(unit.stronger_statuses, [&](const Status& earlier) { return is_of(ctx, earlier, status); });
  PendingEffect pending = effect_of(ctx, unit, strongest == unit.stronger_statuses.end() ? status : *strongest);
  pending.target = pending.source.unit;
  if (status.left < 0) pending.carry = std::max(status.left + one_tick, -half_tick);
  post_triggers(ctx, ctx.definitions.effects[status.effect].triggers, TriggerEvent::end, unit.id, pending);
}

}  // namespace riposte::sim
