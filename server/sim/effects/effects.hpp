#pragma once

#include "sim/fsm/machine.hpp"

// The one way by which effects reach units. Whatever causes one posts a delivery, and deliveries are applied together,
// in rounds: those that one round sets off make up the next.

namespace riposte::sim {

constexpr std::int32_t as_basis(std::int64_t damage) {
  return static_cast<std::int32_t>(std::min<std::int64_t>(damage, most_points));
}

/// One that comes from a unit itself rather than from a skill, and goes the way that it faces.
inline Delivery delivery_from(const Turn& turn, const Unit& unit, UnitId target, EffectIndex effect = {},
                              std::int32_t basis = 0) {
  return {.target = target,
          .effect = effect,
          .source = source_of(unit, turn.definitions),
          .origin = unit.position,
          .aim = {.direction = forward(unit.yaw)},
          .basis = basis};
}

// ---- triggers.cpp

/// It takes the effect's own chance. A delivery of no effect, or to no one, comes to nothing.
void post(const Turn& turn, Delivery delivery);

/// Posts those of `links` that are `on` this occasion, each to `self` or to the target of `delivery`.
void post_links(const Turn& turn, std::span<const Link> links, Occasion on, UnitId self, const Delivery& delivery);

/// Sets off the triggers of the lasting effects that `bearer` has.
void set_off(const Turn& turn, const Unit& bearer, Occasion on, UnitId other, std::int64_t damage);

/// Likewise for the source of `delivery`, and with those of its skill.
void set_off_for_attacker(const Turn& turn, Occasion on, const Delivery& delivery);

// ---- effects.cpp

/// What a delivery comes to for `target`, before stacks.
Decimal amount_of(const Turn& turn, const Delivery& delivery, const Unit& target);

/// Runs rounds until nothing is left, or `max_chain_rounds` have run. With `expires`, what has run out ends after the
/// first, which has its last pulse.
void apply_effects(const Turn& turn, bool expires);

// ---- statuses.cpp

/// Adds a lasting effect or a stack of it. False if the unit has no room, which it reports.
bool add_status(const Turn& turn, Unit& unit, const Delivery& delivery);

/// Posts the pulses that are due.
void age_statuses(const Turn& turn);

/// Ends those that have run out, and have not been applied again since.
void expire_statuses(const Turn& turn);

/// Returns the damage that the unit's shields do not take.
std::int64_t absorb(const Turn& turn, Unit& unit, std::int64_t damage);

/// Says that a status has ended, and if it ran its course, sets off its `end` triggers.
void part_with(const Turn& turn, const Unit& unit, const Status& status, Parting how);

/// Passives end only with the unit's death.
template <class Test>
void end_statuses(const Turn& turn, Unit& unit, Parting how, Test test) {
  const auto ends = [&](const Status& status) { return (!status.is_passive || !unit.alive()) && test(status); };
  for (const Status& status : unit.statuses) {
    if (ends(status) && !status.is_passive) part_with(turn, unit, status, how);
  }
  if (std::erase_if(unit.statuses, ends) > 0) refit(turn, unit);
}

}  // namespace riposte::sim
