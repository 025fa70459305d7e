#include "sim/effects/effects.hpp"

// A status keeps its time exactly, and a pulse or an end falls on the tick nearest to it. So the number of pulses is
// the same at every tick rate.

namespace riposte::sim {
namespace {

constexpr ExactTime one_tick = Decimal::scale;
constexpr ExactTime half_tick = one_tick / 2;

Delivery delivery_of(const Turn& turn, const Unit& unit, const Status& status) {
  Delivery delivery = delivery_from(turn, unit, unit.id, status.effect, status.basis);
  if (!status.is_passive) delivery.source = status.source;
  return delivery;
}

void pulse(const Turn& turn, const Unit& unit, Status& status) {
  const Action action = turn.definitions.effects[status.effect].action;
  Delivery delivery = delivery_of(turn, unit, status);
  delivery.is_pulse = true;
  if (const Unit* source = turn.world.find(status.source.unit)) delivery.origin = source->position;
  const std::int64_t due = amount_of(turn, delivery, unit).raw * status.stacks + status.owed.raw;
  if (action == Action::damage || action == Action::heal) status.owed = {due % Decimal::scale};
  delivery.amount = std::clamp(Decimal{due}, Decimal::whole(-most_points), Decimal::whole(most_points));
  post(turn, delivery);
}

/// One that has run out is left with a negative time.
void age(const Turn& turn, const Unit& unit, Status& status) {
  const ExactTime period = turn.definitions.effects[status.effect].period;
  const bool is_timed = status.left > 0;
  if (is_timed) status.left -= one_tick;
  if (period > 0) {
    status.pulse_in -= one_tick;
    for (; status.pulse_in < half_tick && (!is_timed || status.pulse_in <= status.left); status.pulse_in += period)
      pulse(turn, unit, status);
  }
  if (is_timed && status.left < half_tick) status.left = -1;
}

}  // namespace

bool add_status(const Turn& turn, Unit& unit, const Delivery& delivery) {
  const Effect& effect = turn.definitions.effects[delivery.effect];
  auto status = std::ranges::find_if(unit.statuses, [&](const Status& held) {
    return held.effect == delivery.effect && !held.is_passive &&
           (effect.stack_by == StackBy::target || held.source.unit == delivery.source.unit);
  });
  if (status == unit.statuses.end()) {
    if (static_cast<std::size_t>(std::ranges::count(unit.statuses, false, &Status::is_passive)) >= max_statuses) {
      turn.emit({.kind = EventKind::overflow, .unit = unit.id, .subject = number(Pool::effects), .amount = 1});
      return false;
    }
    status = unit.statuses.insert(std::ranges::upper_bound(unit.statuses, delivery.effect, {}, &Status::effect),
                                  {.effect = delivery.effect, .pulse_in = effect.period});
  } else if (effect.refresh == Refresh::reset) {
    status->pulse_in = effect.period;
  }
  status->source = delivery.source;
  status->basis = delivery.basis;
  status->stacks = std::min(status->stacks + 1, effect.max_stacks);
  status->left = effect.duration;
  if (effect.action == Action::shield) {
    const std::int64_t points = delivery.amount.whole_part();
    const std::int64_t filled = std::min({status->shield + points, points * effect.max_stacks, most_points});
    status->shield = std::max(status->shield, static_cast<std::int32_t>(filled));
  }
  turn.emit({.kind = EventKind::effect,
             .unit = delivery.source.unit,
             .other = unit.id,
             .subject = number(delivery.effect),
             .amount = status->stacks});
  refit(turn, unit);
  return true;
}

void age_statuses(const Turn& turn) {
  for (Unit& unit : turn.units_at(turn.scratch.agenda.bearers)) {
    for (Status& status : unit.statuses) age(turn, unit, status);
  }
}

void expire_statuses(const Turn& turn) {
  for (Unit& unit : turn.units_at(turn.scratch.agenda.bearers)) {
    end_statuses(turn, unit, Parting::expired, [](const Status& status) { return status.left < 0; });
  }
}

/// The shield that would end soonest is used first.
std::int64_t absorb(const Turn& turn, Unit& unit, std::int64_t damage) {
  if (damage == 0 || shield_of(unit) == 0) return damage;
  while (damage > 0) {
    Status& status = *std::ranges::min_element(unit.statuses, {}, [](const Status& s) {
      return std::tuple{s.shield == 0, s.left == 0, s.left};
    });
    if (status.shield == 0) break;
    const std::int64_t taken = std::min<std::int64_t>(damage, status.shield);
    status.shield -= static_cast<std::int32_t>(taken);
    damage -= taken;
    turn.emit({.kind = EventKind::absorb,
               .unit = status.source.unit,
               .other = unit.id,
               .subject = number(status.effect),
               .amount = taken});
  }
  end_statuses(turn, unit, Parting::spent, [&](const Status& status) {
    return status.shield == 0 && turn.definitions.effects[status.effect].action == Action::shield;
  });
  return damage;
}

void part_with(const Turn& turn, const Unit& unit, const Status& status, Parting how) {
  turn.emit({.kind = EventKind::effect_end,
             .unit = status.source.unit,
             .other = unit.id,
             .subject = number(status.effect),
             .from = number(how)});
  if (how > Parting::spent) return;
  Delivery delivery = delivery_of(turn, unit, status);
  delivery.target = status.source.unit;
  post_links(turn, turn.definitions.effects[status.effect].triggers, Occasion::end, unit.id, delivery);
}

}  // namespace riposte::sim
