#include <algorithm>

#include "sim/combat/contacts.hpp"
#include "sim/combat/damage_formula.hpp"
#include "sim/combat/hit_stop.hpp"
#include "sim/combat/stances.hpp"
#include "sim/effects/effects.hpp"

namespace riposte::sim {
namespace {

void report(const Turn& turn, const Contact& contact, bool crit) {
  constexpr std::array kinds{EventKind::hit, EventKind::guard, EventKind::parry};
  const Machine* machine = contact.machine;
  turn.emit({.kind = kinds.at(number(contact.defence)),
             .unit = contact.source.unit,
             .other = turn.world.units[contact.victim].id,
             .subject = machine == nullptr ? 0 : number(machine->state),
             .amount = contact.damage,
             .crit = crit,
             .hit_effect = contact.blow->effect,
             .point = in_thousandths<std::int32_t>(contact.impact.point),
             .normal = in_thousandths<std::int16_t>(contact.impact.normal),
             .layer = machine == nullptr ? std::uint8_t{0} : machine->layer,
             .projectile = number(contact.projectile),
             .thing = contact.thing});
}

void post_effects(const Turn& turn, const Contact& contact, const Unit& victim, bool crit) {
  const Source& source = contact.source;
  if (contact.defence != Defence::none) return set_off(turn, victim, Occasion::guard, source.unit, contact.force);
  const Delivery delivery{.target = victim.id,
                          .effect = turn.definitions.projectiles[contact.projectile].applies,
                          .source = source,
                          .origin = contact.origin,
                          .aim = {.direction = contact.thrust},
                          .basis = as_basis(contact.damage)};
  post(turn, delivery);
  set_off_for_attacker(turn, Occasion::hit, delivery);
  if (crit) set_off_for_attacker(turn, Occasion::crit, delivery);
  set_off(turn, victim, Occasion::struck, source.unit, contact.damage);
}

}  // namespace

void judge(const Turn& turn, Contact& contact) {
  const Source& source = contact.source;
  Unit* attacker = turn.world.find(source.unit);
  Unit& victim = turn.world.units[contact.victim];
  const Blow& blow = *contact.blow;
  const auto damage_times = [&](Decimal multiplier) {
    return damage_of(source, victim.attributes(), turn.definitions.skills[source.skill].at(source.level),
                     scaled(scaled(blow.damage_scale, source.power), contact.falloff), multiplier);
  };

  contact.defence = defence_of(turn, victim, blow, contact.origin);
  const bool lands = contact.defence == Defence::none;
  const bool crit =
      lands && turn.world.rolls(attacker != nullptr ? *attacker : victim, RollKind::crit).chance(source.crit_rate);
  contact.force =
      std::max(turn.definitions.min_damage, damage_times(crit ? source.crit_multiplier : Decimal::whole(1)));
  if (contact.defence != Defence::parried) contact.damage = lands ? contact.force : damage_times(blow.chip);

  report(turn, contact, crit);
  const HitStop& stop = lands ? blow.hit_stop : blow.guard_stop;
  earn_hit_stop(turn, victim, stop);
  if (contact.hitbox != nullptr) earn_hit_stop(turn, turn.world.units[contact.attacker], stop);
  post_effects(turn, contact, victim, crit);
  count_damage_dealt(turn, source.unit, victim, contact.damage);
  if (!lands && turn.keeps_figures(victim)) ++victim.figures.guards;
  if (lands && attacker != nullptr && turn.keeps_figures(*attacker)) ++attacker->figures.hits;
}

void remember_touches(const Turn& turn) {
  std::vector<Touch>& touches = turn.world.touches;
  std::vector<Touch>& fresh = turn.scratch.new_touches;
  fresh.clear();
  for (const Contact& contact : turn.scratch.contacts) {
    if (contact.hitbox == nullptr) continue;
    const Touch touch{.attacker = contact.source.unit,
                      .strike = contact.hitbox->strike,
                      .victim = turn.world.units[contact.victim].id,
                      .entry = contact.machine->entries,
                      .again_in = contact.hitbox->interval,
                      .layer = contact.machine->layer};
    if (contact.is_repeat) {
      *std::ranges::lower_bound(touches, touch.key(), {}, &Touch::key) = touch;
    } else {
      fresh.push_back(touch);
    }
  }
  // Merged from the back, they need no other room.
  std::ranges::sort(fresh, {}, &Touch::key);
  auto known = std::ssize(touches);
  touches.resize(touches.size() + fresh.size());
  auto filled = touches.end();
  for (const Touch& touch : std::views::reverse(fresh)) {
    const auto later = std::ranges::upper_bound(touches.begin(), touches.begin() + known, touch.key(), {}, &Touch::key);
    filled = std::move_backward(later, touches.begin() + known, filled);
    *--filled = touch;
    known = later - touches.begin();
  }
}

}  // namespace riposte::sim
