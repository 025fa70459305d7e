#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/collision/pose_history.hpp"
#include "sim/collision/swing_bounds.hpp"
#include "sim/combat/stances.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

/// One layer of a unit, swinging.
struct Striker {
  const Unit& unit;
  const Machine& machine;
  std::span<const Touch> touches;  ///< The unit's.
};

std::span<const Touch> touched_by(const Striker& striker, std::int32_t strike) {
  return std::ranges::equal_range(striker.touches, std::pair{striker.machine.layer, strike}, {}, [](const Touch& t) {
    return std::pair{t.layer, t.strike};
  });
}

/// Adds to the candidates. Unless the strike `has_room`, only victims that it may touch again are tried.
void sweep_hitbox(const Turn& turn, const Striker& striker, const Hitbox& hitbox, std::span<const Touch> touched,
                  bool has_room) {
  Scratch& scratch = turn.scratch;
  const Unit& attacker = striker.unit;
  const Machine& machine = striker.machine;
  const Track& track = turn.definitions.tracks[hitbox.track];
  const Path& path = turn.footing_of(attacker).path;
  const Ticks rewind = rewind_of(turn, attacker, turn.definitions.skills[machine.use.skill], false);
  const auto clock = [&] {
    return Clock{machine.before, speed_of(turn, attacker, machine), machine.time, turn.state_of(machine).ticks};
  };
  std::optional<Shadow> shadow;
  bool begun = false;
  const auto try_victim = [&](const Unit& victim) {
    if (&victim == &attacker) return;
    if (!shadow) shadow.emplace(hitbox, track, clock(), path);
    const Target target = target_of(turn, victim, rewind);
    if (!shadow->may_touch(target)) return;
    const auto touch = std::ranges::lower_bound(touched, victim.id, {}, &Touch::victim);
    const bool is_repeat = touch != touched.end() && touch->victim == victim.id;
    if (!(is_repeat ? touch->is_ready : has_room) || !is_target(turn, {attacker.id, attacker.team}, victim)) return;
    if (!std::exchange(begun, true))
      scratch.swing.begin(hitbox, track, clock(), path, turn.capsule_of(attacker), turn.arena);
    if (const auto impact = scratch.swing.first_contact(target)) {
      scratch.candidates.push_back({.victim = turn.place_of(victim),
                                    .blow = &hitbox.blow,
                                    .impact = *impact,
                                    .source = source_of(attacker, turn.definitions, machine.use),
                                    .origin = attacker.position,
                                    .thrust = forward(attacker.yaw),
                                    .hitbox = &hitbox,
                                    .attacker = turn.place_of(attacker),
                                    .machine = &machine,
                                    .is_repeat = is_repeat});
    }
  };
  for_each_body_near(turn, attacker.position, track.reach + hitbox.radius + path.ground_covered(), rewind, try_victim);
}

/// Keeps each victim's first contact, for as many new victims as there is `room`.
void keep_first(const Turn& turn, const Unit& attacker, std::size_t room) {
  std::vector<Contact>& found = turn.scratch.candidates;
  std::ranges::sort(found, {}, [](const Contact& c) { return std::tuple{c.victim, c.impact.moment, c.hitbox}; });
  found.erase(std::ranges::unique(found, {}, &Contact::victim).begin(), found.end());
  std::ranges::sort(found, {}, [&](const Contact& c) {
    return std::tuple{c.impact.moment, length_squared(turn.world.units[c.victim].position - attacker.position),
                      c.victim};
  });
  for (const Contact& contact : found) {
    if (!contact.is_repeat && room == 0) continue;
    if (!contact.is_repeat) --room;
    if (contact.is_repeat || turn.world.touches.size() + turn.scratch.contacts.size() < max_touches) {
      turn.scratch.contacts.push_back(contact);
    } else {
      turn.lose(Pool::touches);
    }
  }
}

/// `hitboxes` are those of one strike.
void sweep_strike(const Turn& turn, const Striker& striker, std::span<const Hitbox> hitboxes) {
  const Machine& machine = striker.machine;
  const Span span = last_span(machine, turn.state_of(machine));
  const auto is_open = [&](const Hitbox& hitbox) { return hitbox.window.open_on(span); };
  if (std::ranges::none_of(hitboxes, is_open)) return;

  const Skill& skill = turn.definitions.skills[machine.use.skill];
  const std::span<const Touch> touched = touched_by(striker, hitboxes.front().strike);
  const std::size_t most = skill.hit_max ? static_cast<std::size_t>(*skill.hit_max) : max_units;
  const std::size_t room = most - std::min(most, touched.size());
  if (room == 0 && std::ranges::none_of(touched, &Touch::is_ready)) return;

  turn.scratch.candidates.clear();
  for (const Hitbox& hitbox : hitboxes) {
    if (is_open(hitbox)) sweep_hitbox(turn, striker, hitbox, touched, room > 0);
  }
  if (!turn.scratch.candidates.empty()) keep_first(turn, striker.unit, room);
}

void sweep_blades(const Turn& turn, const Striker& striker) {
  const std::vector<Hitbox>& hitboxes = turn.state_of(striker.machine).hitboxes;
  for (auto first = hitboxes.begin(); first != hitboxes.end();) {
    const auto last = std::ranges::upper_bound(first, hitboxes.end(), first->strike, {}, &Hitbox::strike);
    sweep_strike(turn, striker, {first, last});
    first = last;
  }
}

void age_touches(const Turn& turn) {
  World& world = turn.world;
  std::erase_if(world.touches, [&](const Touch& touch) {
    const Unit* attacker = world.find(touch.attacker);
    const Machine* machine = attacker == nullptr ? nullptr : machine_in(*attacker, touch.layer);
    return machine == nullptr || machine->entries != touch.entry;
  });
  for (Touch& touch : world.touches) {
    if (touch.again_in > 0 && !turn.is_frozen(*world.find(touch.attacker))) touch.is_ready = --touch.again_in == 0;
  }
}

/// Whether a hit-stop for the whole match holds projectiles still on this tick.
bool wait_out_hit_stop(World& world) {
  if (world.freeze == 0) return false;
  --world.freeze;
  if (world.ease_left == 0) return true;
  --world.ease_left;
  return false;
}

}  // namespace

void sweep(const Turn& turn) {
  age_touches(turn);
  turn.scratch.contacts.clear();
  const bool are_projectiles_held = wait_out_hit_stop(turn.world);
  if (!turn.is_live) return turn.world.projectiles.clear();
  // Touches are in the order of their attackers, so one pass finds each one's.
  const std::vector<Touch>& touches = turn.world.touches;
  auto last = touches.begin();
  for (const Unit& attacker : turn.units_at(turn.scratch.agenda.strikers)) {
    if (!attacker.alive()) continue;
    const auto first = std::find_if(last, touches.end(), [&](const Touch& t) { return t.attacker >= attacker.id; });
    last = std::find_if(first, touches.end(), [&](const Touch& t) { return t.attacker > attacker.id; });
    for (const Machine& machine : machines_of(attacker)) {
      if (machine.use.skill != SkillIndex::none && !machine.use.unpaid && !machine.use.exhausted)
        sweep_blades(turn, {attacker, machine, {first, last}});
    }
  }
  cast_all(turn);
  if (!are_projectiles_held) move_projectiles(turn);
}

}  // namespace riposte::sim
