#include <algorithm>
#include <tuple>

#include "sim/contacts.hpp"
#include "sim/stances.hpp"

// What a tick's contacts come to for one unit. Every sum and choice here is the same in any order of contacts.

namespace riposte::sim {
namespace {

/// How long after striking a unit an attacker is credited with its fall.
constexpr Decimal credit_seconds = Decimal::whole(5);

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
  std::int64_t damage = 0;  ///< Cut to its hp.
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
  toll.recoils_from_front = toll.recoils_from_front || is_in_front(unit, victim);
}

void add_as_victim(Toll& toll, const Turn& turn, const Unit& unit, const Unit& attacker, const Contact& contact) {
  const Hitbox& hitbox = *contact.hitbox;
  const Vec3 offset = flat(unit.position - attacker.position);
  const Vec3 away = offset == Vec3{} ? forward(attacker.yaw) : normalized(offset);
  const std::pair blow{contact.damage, is_in_front(unit, attacker)};
  toll.damage = add_up_to(unit.hp, toll.damage, contact.damage);
  toll.worst = std::max(toll.worst, blow);
  if (contact.defence == Defence::none) {
    toll.worst_hit = std::max(toll.worst_hit, blow);
    toll.poise_damage = add_up_to(turn.type_of(unit).attributes.poise.points, toll.poise_damage,
                                  hitbox.poise_damage.value_or(contact.damage));
    toll.launch = std::max(toll.launch, hitbox.launch);
    toll.knocked_down = toll.knocked_down || hitbox.knockdown;
    if (hitbox.turns_victim) toll.to_face += -away;
    toll.knockback.add(away, hitbox.knockback, hitbox.knockback_ticks);
  } else if (contact.defence == Defence::guarded) {
    toll.guarded = true;
    toll.guard_broke = toll.guard_broke || contact.broke_guard;
    toll.guard_knockback.add(away, hitbox.guard_knockback, hitbox.knockback_ticks);
  } else {
    toll.parried = true;
  }
}

/// The attacker who dealt the greatest damage, and among equals the one that the victim's roll picks.
UnitId chief_attacker(const Turn& turn, Unit& victim, std::span<const Involvement> involvements,
                      std::int64_t greatest) {
  UnitId chief = UnitId::none;
  UnitId last_rival = UnitId::none;
  std::int64_t rivals = 0;
  for (const Involvement& involvement : involvements) {
    const Contact& contact = turn.scratch.contacts[involvement.contact];
    const UnitId attacker = turn.world.units[contact.attacker].id;
    if (contact.victim != involvement.place || contact.damage != greatest) continue;
    if (attacker == last_rival) continue;  // Contacts come by attacker, and each has one chance.
    last_rival = attacker;
    if (++rivals == 1 || turn.world.rolls(victim, RollKind::kill).below(rivals) == 0) chief = attacker;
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

/// A unit that is turned to its attacker reacts as if hit from the front.
bool is_turned(const Toll& toll) { return !within(toll.to_face, millimetres(1)); }

void stagger(Unit& unit, const Toll& toll) {
  if (is_turned(toll)) unit.yaw = heading(toll.to_face);
  toll.knockback.apply_to(unit);
}

bool react_to_hit(const Turn& turn, Unit& unit, const Toll& toll) {
  using enum TriggerKind;
  const bool front = toll.worst_hit.second || is_turned(toll);
  if (toll.launch > zero && react(turn, unit, front ? launch_front : launch_back)) {
    unit.rise = toll.launch;
    unit.airborne = true;
    return true;
  }
  return (unit.airborne && react(turn, unit, air_hit)) ||
         (toll.knocked_down && react(turn, unit, front ? knockdown_front : knockdown_back)) ||
         react(turn, unit, front ? hit_front : hit_back);
}

void react_alive(const Turn& turn, Unit& unit, const Toll& toll) {
  using enum TriggerKind;
  toll.guard_knockback.apply_to(unit);
  if (toll.was_hit() && wears_out(unit.poise, turn.type_of(unit).attributes.poise, toll.poise_damage) &&
      react_to_hit(turn, unit, toll)) {
    return stagger(unit, toll);
  }
  const std::array<std::pair<bool, TriggerKind>, 5> others{
      {{toll.guard_broke, guard_break},
       {toll.was_parried, parried},
       {toll.recoils, toll.recoils_from_front ? recoil_front : recoil_back},
       {toll.parried, parry_success},
       {toll.guarded || toll.parried, guard_success}}};
  for (const auto& [happened, trigger] : others) {
    if (happened && react(turn, unit, trigger)) return;
  }
}

/// The AI answers its attacker, and where a unit can fall to its death, the attacker may get the kill.
void bear_grudge(const Turn& turn, Unit& unit, std::span<const Involvement> involvements, const Toll& toll) {
  const bool can_fall = turn.arena.is_deadly();
  if (toll.worst.first < 0 || (unit.mind.ai == AiIndex::none && !can_fall)) return;
  const UnitId attacker = chief_attacker(turn, unit, involvements, toll.worst.first);
  if (unit.mind.ai != AiIndex::none) unit.mind.provoker = attacker;
  if (can_fall) {
    unit.struck_by = attacker;
    unit.credit_left = turn.ticks(credit_seconds);
  }
}

}  // namespace

void wear_guard(const Turn& turn, std::span<const Involvement> involvements) {
  Unit& unit = turn.world.units[involvements.front().place];
  const Endurance& guard = turn.type_of(unit).attributes.guard;
  if (guard.points == 0) return;
  const auto for_each_guarded = [&](auto visit) {
    for (const Involvement& involvement : involvements) {
      Contact& contact = turn.scratch.contacts[involvement.contact];
      if (contact.victim == involvement.place && contact.defence == Defence::guarded) visit(contact);
    }
  };
  std::int64_t damage = 0;
  for_each_guarded(
      [&](const Contact& c) { damage = add_up_to(guard.points, damage, c.hitbox->guard_damage.value_or(c.force)); });
  if (damage == 0 || !wears_out(unit.guard, guard, damage)) return;
  for_each_guarded([](Contact& contact) { contact.broke_guard = true; });
  turn.emit({.kind = EventKind::guard_break, .unit = unit.id});
}

void settle(const Turn& turn, std::span<const Involvement> involvements) {
  Unit& unit = turn.world.units[involvements.front().place];
  Toll toll;
  for (const Involvement& involvement : involvements) {
    const Contact& contact = turn.scratch.contacts[involvement.contact];
    if (contact.attacker == involvement.place) {
      add_as_attacker(toll, unit, turn.world.units[contact.victim], contact);
    } else {
      add_as_victim(toll, turn, unit, turn.world.units[contact.attacker], contact);
    }
  }
  unit.hp -= static_cast<std::int32_t>(toll.damage);
  if (turn.has_mode()) unit.figures.damage_taken += toll.damage;
  if (unit.alive()) {
    bear_grudge(turn, unit, involvements, toll);
    react_alive(turn, unit, toll);
  } else {
    die(turn, unit, chief_attacker(turn, unit, involvements, toll.worst.first), toll.worst.second || is_turned(toll));
    if (!unit.machine.stopped) stagger(unit, toll);
  }
}

void die(const Turn& turn, Unit& unit, UnitId killer, bool from_front) {
  turn.emit({.kind = EventKind::death, .unit = unit.id, .other = killer});
  unit.respawn_in = unit.respawn_delay;
  if (!react(turn, unit, from_front ? TriggerKind::death_front : TriggerKind::death_back)) unit.machine.stopped = true;
}

}  // namespace riposte::sim
