#include <algorithm>
#include <tuple>

#include "sim/stances.hpp"

namespace riposte::sim {
namespace {

/// The one place where a sweep learns how a victim moved.
Target target_of(const Turn& turn, const Unit& victim) {
  const Path& path = turn.footing_of(victim).path;
  const Upright body = turn.capsule_of(victim);
  return {path.from, path.to, body.radius, body.height};
}

std::span<const Touch> touched_by(const World& world, const Unit& attacker, std::int32_t strike) {
  const auto found = std::ranges::equal_range(world.touches, std::pair{attacker.id, strike}, {}, [](const Touch& t) {
    return std::pair{t.attacker, t.strike};
  });
  return {found.begin(), found.end()};
}

bool is_target(const Turn& turn, const Unit& attacker, const Unit& victim) {
  const bool friendly_fire = turn.world.friendly_fire || turn.mode.friendly_fire;
  return victim.id != attacker.id && (victim.team != attacker.team || friendly_fire) &&
         open_stance(turn, victim, WindowKind::invulnerable) == nullptr;
}

/// Adds to the candidates. Unless the strike `has_room`, only victims that it may touch again are tried.
void sweep_hitbox(const Turn& turn, const Unit& attacker, const Hitbox& hitbox, std::span<const Touch> touched,
                  bool has_room) {
  Scratch& scratch = turn.scratch;
  const Track& track = turn.definitions.tracks[hitbox.track];
  const Path& path = turn.footing_of(attacker).path;
  bool begun = false;
  turn.for_each_body_near(attacker.position, track.reach + hitbox.radius + path.ground_covered(),
                          [&](const Unit& victim) {
                            const auto touch = std::ranges::lower_bound(touched, victim.id, {}, &Touch::victim);
                            const bool is_repeat = touch != touched.end() && touch->victim == victim.id;
                            if (!(is_repeat ? touch->is_ready : has_room) || !is_target(turn, attacker, victim)) return;
                            if (!begun) {
                              const Clock clock{attacker.machine.before, speed_of(turn, attacker),
                                                attacker.machine.time, turn.state_of(attacker).ticks};
                              scratch.swing.begin(hitbox, track, clock, path, turn.capsule_of(attacker), turn.arena);
                              begun = true;
                            }
                            if (const auto impact = scratch.swing.first_contact(target_of(turn, victim))) {
                              scratch.candidates.push_back({static_cast<std::uint32_t>(turn.world.place_of(attacker)),
                                                            static_cast<std::uint32_t>(turn.world.place_of(victim)),
                                                            &hitbox, *impact, is_repeat});
                            }
                          });
}

/// Keeps each victim's first contact, for as many new victims as there is `room`. Returns how many of those the pool
/// could not hold.
std::int64_t keep_first(const Turn& turn, const Unit& attacker, std::size_t room) {
  std::vector<Contact>& found = turn.scratch.candidates;
  std::ranges::sort(found, {}, [](const Contact& c) { return std::tuple{c.victim, c.impact.moment, c.hitbox}; });
  found.erase(std::ranges::unique(found, {}, &Contact::victim).begin(), found.end());
  std::ranges::sort(found, {}, [&](const Contact& c) {
    return std::tuple{c.impact.moment, length_squared(turn.world.units[c.victim].position - attacker.position),
                      c.victim};
  });
  std::int64_t lost = 0;
  for (const Contact& contact : found) {
    if (!contact.is_repeat && room == 0) continue;
    if (!contact.is_repeat) --room;
    if (contact.is_repeat || turn.world.touches.size() + turn.scratch.contacts.size() < max_touches) {
      turn.scratch.contacts.push_back(contact);
    } else {
      ++lost;
    }
  }
  return lost;
}

/// `hitboxes` are those of one strike.
std::int64_t sweep_strike(const Turn& turn, const Unit& attacker, const Skill& skill,
                          std::span<const Hitbox> hitboxes) {
  const Span span = last_span(attacker.machine, turn.state_of(attacker));
  const auto is_open = [&](const Hitbox& hitbox) { return hitbox.window.open_on(span); };
  if (std::ranges::none_of(hitboxes, is_open)) return 0;

  const std::span<const Touch> touched = touched_by(turn.world, attacker, hitboxes.front().strike);
  const std::size_t most = skill.hit_max ? static_cast<std::size_t>(*skill.hit_max) : max_units;
  const std::size_t room = most - std::min(most, touched.size());
  if (room == 0 && std::ranges::none_of(touched, &Touch::is_ready)) return 0;

  turn.scratch.candidates.clear();
  for (const Hitbox& hitbox : hitboxes) {
    if (is_open(hitbox)) sweep_hitbox(turn, attacker, hitbox, touched, room > 0);
  }
  return keep_first(turn, attacker, room);
}

void age_touches(const Turn& turn) {
  World& world = turn.world;
  std::erase_if(world.touches, [&](const Touch& touch) {
    const Unit* attacker = world.find(touch.attacker);
    return attacker == nullptr || attacker->machine.entries != touch.entry;
  });
  for (Touch& touch : world.touches) {
    if (touch.again_in > 0 && !turn.is_frozen(*world.find(touch.attacker))) touch.is_ready = --touch.again_in == 0;
  }
}

}  // namespace

void sweep(const Turn& turn) {
  age_touches(turn);
  turn.scratch.contacts.clear();
  if (!turn.is_live()) return;
  std::int64_t lost = 0;
  for (const Unit& attacker : turn.world.units) {
    const State& state = turn.state_of(attacker);
    if (state.hitboxes.empty() || !attacker.alive() || turn.is_frozen(attacker)) continue;
    const SlottedSkill* skill = skill_in(turn.type_of(attacker), state.slot);
    if (skill == nullptr) continue;
    for (auto first = state.hitboxes.begin(); first != state.hitboxes.end();) {
      const auto last = std::ranges::upper_bound(first, state.hitboxes.end(), first->strike, {}, &Hitbox::strike);
      lost += sweep_strike(turn, attacker, turn.definitions.skills[skill->skill], {first, last});
      first = last;
    }
  }
  if (lost > 0) turn.emit({.kind = EventKind::overflow, .subject = number(Pool::touches), .amount = lost});
}

}  // namespace riposte::sim
