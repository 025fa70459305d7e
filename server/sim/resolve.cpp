#include <algorithm>
#include <tuple>

#include "core/ensure.hpp"
#include "sim/damage.hpp"
#include "sim/stances.hpp"

// Contacts apply together. All are judged before any unit dies or changes state, so no one gains from spawn order.

namespace riposte::sim {
namespace {

void judge(const Turn& turn, Contact& contact) {
  Unit& attacker = turn.world.units[contact.attacker];
  const Unit& victim = turn.world.units[contact.victim];
  Event event{.kind = EventKind::guard, .unit = attacker.id, .other = victim.id};
  event.subject = number(attacker.machine.state);
  contact.guarded = guards(turn, victim, attacker);
  if (!contact.guarded) {
    const UnitType& type = turn.type_of(attacker);
    const SlottedSkill* skill = skill_for(type, turn.state_of(attacker));
    ensure(skill != nullptr, "only a unit with the skill sweeps");
    event.kind = EventKind::hit;
    event.crit = turn.world.rolls(attacker, RollKind::crit).chance(type.attributes.crit_rate);
    event.amount = contact.damage =
        std::max(turn.definitions.min_damage,
                 damage_of(type.attributes, turn.type_of(victim).attributes, turn.definitions.skills[skill->skill],
                           contact.hitbox->damage_scale, event.crit));
  }
  turn.emit(event);
  turn.world.touches.push_back({attacker.id, contact.hitbox->strike, victim.id, attacker.machine.entries});
}

/// What this tick's contacts add up to for one unit.
struct Toll {
  std::int64_t damage = 0;         ///< Cut to its hp.
  std::int64_t greatest_hit = -1;  ///< Below 0 if it took none.
  bool hit_from_front = false;
  Fixed launch;
  bool recoils = false;
  bool recoils_from_front = false;
  bool guarded = false;
  Ticks freeze = 0;
};

Toll add_up(const Turn& turn, const Unit& unit, std::span<const Involvement> involvements) {
  Toll toll;
  for (const Involvement& involvement : involvements) {
    const Contact& contact = turn.scratch.contacts[involvement.contact];
    toll.freeze = std::max(toll.freeze, contact.hitbox->hit_stop);
    if (contact.attacker == involvement.place) {
      if (!contact.guarded) continue;
      toll.recoils = true;
      toll.recoils_from_front = toll.recoils_from_front || is_in_front(unit, turn.world.units[contact.victim]);
    } else if (contact.guarded) {
      toll.guarded = true;
    } else {
      toll.damage = std::min<std::int64_t>(unit.hp, toll.damage + contact.damage);
      toll.launch = std::max(toll.launch, contact.hitbox->launch);
      std::tie(toll.greatest_hit, toll.hit_from_front) =
          std::max(std::pair{toll.greatest_hit, toll.hit_from_front},
                   std::pair{contact.damage, is_in_front(unit, turn.world.units[contact.attacker])});
    }
  }
  return toll;
}

/// The attacker who dealt the greatest hit, and among equals the one that the victim's roll picks.
UnitId killer_of(const Turn& turn, Unit& victim, std::span<const Involvement> involvements, std::int64_t greatest) {
  UnitId killer = UnitId::none;
  UnitId last_rival = UnitId::none;
  std::int64_t rivals = 0;
  for (const Involvement& involvement : involvements) {
    const Contact& contact = turn.scratch.contacts[involvement.contact];
    const UnitId attacker = turn.world.units[contact.attacker].id;
    if (contact.victim != involvement.place || contact.guarded || contact.damage != greatest) continue;
    if (attacker == last_rival) continue;  // Contacts come by attacker, and each has one chance.
    last_rival = attacker;
    if (++rivals == 1 || turn.world.rolls(victim, RollKind::kill).below(rivals) == 0) killer = attacker;
  }
  return killer;
}

/// Takes the unit's best row for `kind`, if it has one.
bool react(const Turn& turn, Unit& unit, TriggerKind kind) {
  const State& state = turn.state_of(unit);
  for (const Transition& row : state.reactions) {
    if (row.trigger.kind == kind && row.target &&
        can_take(turn, unit, row, state.reactions, last_span(unit.machine, state))) {
      enter(turn, unit, *row.target);
      return true;
    }
  }
  return false;
}

void react_alive(const Turn& turn, Unit& unit, const Toll& toll) {
  using enum TriggerKind;
  if (toll.launch > zero && react(turn, unit, toll.hit_from_front ? launch_front : launch_back)) {
    unit.rise = toll.launch;
    unit.airborne = true;
    return;
  }
  if (toll.greatest_hit >= 0 && react(turn, unit, toll.hit_from_front ? hit_front : hit_back)) return;
  if (toll.recoils && react(turn, unit, toll.recoils_from_front ? recoil_front : recoil_back)) return;
  if (toll.guarded) react(turn, unit, guard_success);
}

void settle(const Turn& turn, std::span<const Involvement> involvements) {
  Unit& unit = turn.world.units[involvements.front().place];
  const Toll toll = add_up(turn, unit, involvements);
  unit.hp -= static_cast<std::int32_t>(toll.damage);
  unit.freeze = std::max(unit.freeze, toll.freeze);
  if (unit.alive()) return react_alive(turn, unit, toll);

  turn.emit(
      {.kind = EventKind::death, .unit = unit.id, .other = killer_of(turn, unit, involvements, toll.greatest_hit)});
  unit.respawn_in = unit.respawn_delay;
  if (!react(turn, unit, toll.hit_from_front ? TriggerKind::death_front : TriggerKind::death_back)) {
    unit.machine.stopped = true;
  }
}

}  // namespace

void resolve(const Turn& turn) {
  std::vector<Contact>& contacts = turn.scratch.contacts;
  if (contacts.empty()) return;
  std::vector<Involvement>& involvements = turn.scratch.involvements;
  involvements.clear();
  for (std::uint32_t i = 0; i < contacts.size(); ++i) {
    judge(turn, contacts[i]);
    involvements.push_back({contacts[i].attacker, i});
    involvements.push_back({contacts[i].victim, i});
  }
  std::ranges::sort(turn.world.touches);
  std::ranges::sort(involvements);
  for (auto first = involvements.begin(); first != involvements.end();) {
    const auto last = std::ranges::upper_bound(first, involvements.end(), first->place, {}, &Involvement::place);
    settle(turn, {first, last});
    first = last;
  }
}

}  // namespace riposte::sim
