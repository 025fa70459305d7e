#include <algorithm>

#include "core/ensure.hpp"
#include "sim/contacts.hpp"
#include "sim/damage.hpp"
#include "sim/hit_stop.hpp"
#include "sim/stances.hpp"

namespace riposte::sim {
namespace {

template <class Integer>
std::array<Integer, 3> in_thousandths(const Vec3& v) {
  const auto part = [](Fixed value) {
    return static_cast<Integer>(shift_rounded(Wide{value.raw} * 1000, Fixed::fraction_bits));
  };
  return {part(v.x), part(v.y), part(v.z)};
}

void count_figures(const Contact& contact, Unit& attacker, Unit& victim) {
  ++(contact.defence == Defence::none ? attacker.figures.hits : victim.figures.guards);
  attacker.figures.damage_dealt += std::min<std::int64_t>(contact.damage, victim.hp);
}

}  // namespace

void judge(const Turn& turn, Contact& contact) {
  Unit& attacker = turn.world.units[contact.attacker];
  Unit& victim = turn.world.units[contact.victim];
  const Hitbox& hitbox = *contact.hitbox;
  const UnitType& type = turn.type_of(attacker);
  const SlottedSkill* skill = skill_in(type, turn.state_of(attacker).slot);
  ensure(skill != nullptr, "only a unit with the skill sweeps");
  const auto damage_times = [&](Decimal multiplier) {
    return damage_of(type.attributes, turn.type_of(victim).attributes, turn.definitions.skills[skill->skill],
                     hitbox.damage_scale, multiplier);
  };

  contact.defence = hitbox.unblockable ? Defence::none : defence_of(turn, victim, attacker);
  const bool lands = contact.defence == Defence::none;
  const bool crit = lands && turn.world.rolls(attacker, RollKind::crit).chance(type.attributes.crit_rate);
  contact.force =
      std::max(turn.definitions.min_damage, damage_times(crit ? type.attributes.crit_multiplier : Decimal::whole(1)));
  if (contact.defence != Defence::parried) contact.damage = lands ? contact.force : damage_times(hitbox.chip);

  constexpr std::array kinds{EventKind::hit, EventKind::guard, EventKind::parry};
  turn.emit({.kind = kinds.at(number(contact.defence)),
             .unit = attacker.id,
             .other = victim.id,
             .subject = number(attacker.machine.state),
             .amount = contact.damage,
             .crit = crit,
             .effect = hitbox.effect,
             .point = in_thousandths<std::int32_t>(contact.impact.point),
             .normal = in_thousandths<std::int16_t>(contact.impact.normal)});
  for (const Unit* unit : {&attacker, &victim}) earn_hit_stop(turn, *unit, lands ? hitbox.hit_stop : hitbox.guard_stop);
  if (turn.has_mode()) count_figures(contact, attacker, victim);
}

void remember_touches(const Turn& turn) {
  std::vector<Touch>& touches = turn.world.touches;
  const auto known = std::ssize(touches);
  for (const Contact& contact : turn.scratch.contacts) {
    const Unit& attacker = turn.world.units[contact.attacker];
    const Touch touch{attacker.id, contact.hitbox->strike, turn.world.units[contact.victim].id,
                      attacker.machine.entries, contact.hitbox->interval};
    if (contact.is_repeat) {
      *std::ranges::lower_bound(touches.begin(), touches.begin() + known, touch.key(), {}, &Touch::key) = touch;
    } else {
      touches.push_back(touch);
    }
  }
  std::ranges::sort(touches, {}, &Touch::key);
}

}  // namespace riposte::sim
