#include <algorithm>
#include <tuple>

#include "sim/combat/contacts.hpp"
#include "sim/combat/stances.hpp"

// What a tick's contacts come to for one unit. Every sum and choice here is the same in any order of contacts.

namespace riposte::sim {
namespace {

/// Knockback from several sides adds in direction, but is no greater than the greatest.
class Shove {
 public:
  void add(const Vec3& away, Fixed distance, Ticks ticks) {
    if (distance == zero) return;
    sum_ += away * distance;
    greatest_ = std::max(greatest_, distance);
    ticks_ = std::max(ticks_, ticks);
  }
  void apply_to(Unit& unit) const {
    if (ticks_ == 0) return;
    unit.shove = limited(sum_, greatest_ + contact_slack);
    unit.shove_left = ticks_;
  }

 private:
  Vec3 sum_;
  Fixed greatest_;
  Ticks ticks_ = 0;
};

struct Toll {
  std::int64_t damage = 0;  ///< Cut to its hp and shields.
  /// The greatest damage of any contact, and whether that came from the front. Then the same of hits alone.
  std::pair<std::int64_t, bool> worst{-1, false};
  std::pair<std::int64_t, bool> worst_hit{-1, false};
  std::int64_t poise_damage = 0;
  Fixed launch;
  bool knocked_down = false;
  Vec3 to_face;  ///< Toward the attackers whose hits turn it.
  Shove knockback;
  Shove guard_knockback;
  bool guarded = false;
  bool parried = false;
  bool guard_broke = false;
  bool was_parried = false;
  bool recoils = false;
  bool recoils_from_front = false;

  bool was_hit() const { return worst_hit.first >= 0; }
};

/// Adds up to `most`, with no overflow.
std::int64_t add_up_to(std::int64_t most, std::int64_t sum, std::int64_t more) {
  return std::min(most, sum + std::min(most, more));
}

void add_as_attacker(Toll& toll, const Unit& unit, const Unit& victim, const Contact& contact) {
  if (contact.defence == Defence::none || contact.broke_guard) return;
  toll.was_parried = toll.was_parried || contact.defence == Defence::parried;
  toll.recoils = true;
  toll.recoils_from_front = toll.recoils_from_front || is_in_front(unit, victim.position);
}

void add_as_victim(Toll& toll, const Unit& unit, const Contact& contact) {
  const Blow& dealt = *contact.blow;
  const Vec3 offset = flat(unit.position - contact.origin);
  const Vec3 away = offset == Vec3{} ? contact.thrust : normalized(offset);
  const std::pair blow{contact.damage, is_in_front(unit, contact.origin)};
  toll.damage = add_up_to(unit.hp + shield_of(unit), toll.damage, contact.damage);
  toll.worst = std::max(toll.worst, blow);
  if (contact.defence == Defence::none) {
    toll.worst_hit = std::max(toll.worst_hit, blow);
    toll.poise_damage =
        add_up_to(unit.attributes().poise.points, toll.poise_damage, dealt.poise_damage.value_or(contact.damage));
    toll.launch = std::max(toll.launch, dealt.launch);
    toll.knocked_down = toll.knocked_down || dealt.knockdown;
    if (dealt.turns_victim) toll.to_face += -away;
    toll.knockback.add(away, dealt.knockback, dealt.knockback_ticks);
  } else if (contact.defence == Defence::guarded) {
    toll.guarded = true;
    toll.guard_broke = toll.guard_broke || contact.broke_guard;
    toll.guard_knockback.add(away, dealt.guard_knockback, dealt.knockback_ticks);
  } else {
    toll.parried = true;
  }
}

/// The attacker who dealt the greatest damage, and among equals the one that the victim's roll picks.
Source chief_attacker(const Turn& turn, Unit& victim, std::span<const Involvement> involvements,
                      std::int64_t greatest) {
  Source chief;
  UnitId last_rival = UnitId::none;
  std::int64_t rivals = 0;
  for (const Involvement& involvement : involvements) {
    const Contact& contact = turn.scratch.contacts[involvement.contact];
    if (contact.victim != involvement.place || contact.damage != greatest) continue;
    if (contact.source.unit == last_rival) continue;  // An attacker's contacts in a row have one chance.
    last_rival = contact.source.unit;
    ++rivals;
    if (rivals == 1 || turn.world.rolls(victim, RollKind::kill).below(rivals) == 0) chief = contact.source;
  }
  return chief;
}

/// Whether `damage` uses up what is left. If it does, the whole is there again for the next time.
bool wears_out(Wear& wear, const Endurance& endurance, std::int64_t damage) {
  const std::int64_t worn = add_up_to(endurance.points, wear.points, damage);
  const bool is_out = worn == endurance.points;
  wear = is_out ? Wear{} : Wear{static_cast<std::int32_t>(worn), endurance.recovery};
  return is_out;
}

/// A unit that is turned to its attacker reacts as if hit from the front.
bool is_turned(const Toll& toll) { return !within(toll.to_face, millimetres(1)); }

void stagger(Unit& unit, const Toll& toll) {
  if (is_turned(toll)) unit.yaw = heading(toll.to_face);
  toll.knockback.apply_to(unit);
}

/// Only the base layer's reaction moves the unit.
bool react_to_hit(const Turn& turn, Unit& unit, Machine& machine, const Toll& toll, bool was_airborne) {
  using enum TriggerKind;
  const auto takes = [&](TriggerKind kind) { return react(turn, unit, machine, kind); };
  const bool front = toll.worst_hit.second || is_turned(toll);
  const bool is_launched = toll.launch > zero && takes(front ? launch_front : launch_back);
  const bool reacts = is_launched || (was_airborne && takes(air_hit)) ||
                      (toll.knocked_down && takes(front ? knockdown_front : knockdown_back)) ||
                      takes(front ? hit_front : hit_back);
  if (!reacts || machine.layer > 0) return reacts;
  if (is_launched) {
    unit.rise = toll.launch;
    unit.airborne = true;
  }
  stagger(unit, toll);
  return true;
}

void react_to_defence(const Turn& turn, Unit& unit, Machine& machine, const Toll& toll) {
  using enum TriggerKind;
  const std::array<std::pair<bool, TriggerKind>, 5> others{
      {{toll.guard_broke, guard_break},
       {toll.was_parried, parried},
       {toll.recoils, toll.recoils_from_front ? recoil_front : recoil_back},
       {toll.parried, parry_success},
       {toll.guarded || toll.parried, guard_success}}};
  for (const auto& [happened, trigger] : others) {
    if (happened && react(turn, unit, machine, trigger)) return;
  }
}

void react_alive(const Turn& turn, Unit& unit, const Toll& toll) {
  toll.guard_knockback.apply_to(unit);
  const bool flinches = toll.was_hit() && wears_out(unit.poise, unit.attributes().poise, toll.poise_damage);
  const bool was_airborne = unit.airborne;
  for (Machine& machine : machines_of(unit)) {
    if (!flinches || !react_to_hit(turn, unit, machine, toll, was_airborne))
      react_to_defence(turn, unit, machine, toll);
  }
}

/// The AI answers its attacker, and where a unit can fall to its death, the attacker may get the kill.
void bear_grudge(const Turn& turn, Unit& unit, std::span<const Involvement> involvements, const Toll& toll) {
  if (toll.worst.first < 0 || (unit.mind.ai == AiIndex::none && !turn.arena.is_deadly())) return;
  const UnitId attacker = chief_attacker(turn, unit, involvements, toll.worst.first).unit;
  if (unit.mind.ai != AiIndex::none) unit.mind.provoker = attacker;
  credit_fall(turn, unit, attacker);
}

}  // namespace

void wear_guard(const Turn& turn, std::span<const Involvement> involvements) {
  Unit& unit = turn.world.units[involvements.front().place];
  const Endurance& guard = unit.attributes().guard;
  if (guard.points == 0) return;
  const auto for_each_guarded = [&](auto visit) {
    for (const Involvement& involvement : involvements) {
      Contact& contact = turn.scratch.contacts[involvement.contact];
      if (contact.victim == involvement.place && contact.defence == Defence::guarded) visit(contact);
    }
  };
  std::int64_t damage = 0;
  for_each_guarded(
      [&](const Contact& c) { damage = add_up_to(guard.points, damage, c.blow->guard_damage.value_or(c.force)); });
  if (damage == 0 || !wears_out(unit.guard, guard, damage)) return;
  for_each_guarded([](Contact& contact) { contact.broke_guard = true; });
  turn.emit({.kind = EventKind::guard_break, .unit = unit.id});
}

void settle(const Turn& turn, std::span<const Involvement> involvements) {
  Unit& unit = turn.world.units[involvements.front().place];
  Toll toll;
  for (const Involvement& involvement : involvements) {
    const Contact& contact = turn.scratch.contacts[involvement.contact];
    if (contact.victim == involvement.place) {
      add_as_victim(toll, unit, contact);
    } else {
      add_as_attacker(toll, unit, turn.world.units[contact.victim], contact);
    }
  }
  take_damage(turn, unit, toll.damage);
  if (unit.alive()) {
    bear_grudge(turn, unit, involvements, toll);
    react_alive(turn, unit, toll);
  } else {
    die(turn, unit, chief_attacker(turn, unit, involvements, toll.worst.first), toll.worst.second || is_turned(toll));
    if (!unit.machine.stopped) stagger(unit, toll);
  }
}

}  // namespace riposte::sim
