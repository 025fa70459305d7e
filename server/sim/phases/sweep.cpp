#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/collision/pose_history.hpp"
#include "sim/collision/swing_bounds.hpp"
#include "sim/combat/open_windows.hpp"
#include "sim/phases/phases.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

/// One layer of a unit, swinging.
struct SwingingLayer {
  const Unit& unit;
  const Machine& machine;
  std::span<const HitRecord> hit_records;  ///< The unit's.
};

std::span<const HitRecord> touched_by(const SwingingLayer& striker, std::int32_t strike) {
  return std::ranges::equal_range(striker.hit_records, std::pair{striker.machine.layer, strike}, {},
                                  [](const HitRecord& t) {
                                    return std::pair{t.layer, t.strike};
                                  });
}

/// Adds to the candidates. Unless the strike `has_room`, only victims that it may touch again are tried.
void sweep_hitbox(const TickContext& ctx, const SwingingLayer& striker, const Hitbox& hitbox,
                  std::span<const HitRecord> touched, bool has_room) {
  Scratch& scratch = ctx.scratch;
  const Unit& attacker = striker.unit;
  const Machine& machine = striker.machine;
  const Track& track = ctx.definitions.tracks[hitbox.track];
  const Path& path = ctx.scratch_of(attacker).path;
  const Ticks rewind = rewind_of(ctx, attacker, ctx.definitions.skills[machine.use.skill], false);
  const auto clock = [&] {
    return Clock{machine.before, speed_of(ctx, attacker, machine), machine.time, ctx.state_of(machine).ticks};
  };
  std::optional<SwingBounds> bounds;
  bool begun = false;
  const auto try_victim = [&](const Unit& victim) {
    if (&victim == &attacker) return;
    if (!bounds) bounds.emplace(hitbox, track, clock(), path);
    const Target target = target_of(ctx, victim, rewind);
    if (!bounds->may_touch(target) && !scratch.brute_force) return;
    const auto record = std::ranges::lower_bound(touched, victim.id, {}, &HitRecord::victim);
    const bool is_repeat = record != touched.end() && record->victim == victim.id;
    if (!(is_repeat ? record->is_ready : has_room) || !is_target(ctx, {attacker.id, attacker.team}, victim)) return;
    if (!std::exchange(begun, true))
      scratch.swing.begin(hitbox, track, clock(), path, ctx.capsule_of(attacker), ctx.arena);
    if (const auto impact = scratch.swing.first_contact(target)) {
      scratch.candidates.push_back({.victim = ctx.place_of(victim),
                                    .properties = &hitbox.properties,
                                    .impact = *impact,
                                    .source = source_of(attacker, ctx.definitions, machine.use),
                                    .origin = attacker.position,
                                    .thrust = forward(attacker.yaw),
                                    .hitbox = &hitbox,
                                    .attacker = ctx.place_of(attacker),
                                    .machine = &machine,
                                    .is_repeat = is_repeat});
    }
  };
  for_each_body_near(ctx, attacker.position, track.reach + hitbox.radius + path.ground_covered(), rewind, try_victim);
}

/// Keeps each victim's first contact, for as many new victims as there is `room`.
void keep_first(const TickContext& ctx, const Unit& attacker, std::size_t room) {
  std::vector<Contact>& found = ctx.scratch.candidates;
  std::ranges::sort(found, {}, [](const Contact& c) { return std::tuple{c.victim, c.impact.moment, c.hitbox}; });
  found.erase(std::ranges::unique(found, {}, &Contact::victim).begin(), found.end());
  std::ranges::sort(found, {}, [&](const Contact& c) {
    return std::tuple{c.impact.moment, length_squared(ctx.world.units[c.victim].position - attacker.position),
                      c.victim};
  });
  for (const Contact& contact : found) {
    if (!contact.is_repeat && room == 0) continue;
    if (!contact.is_repeat) --room;
    if (contact.is_repeat || ctx.world.hit_records.size() + ctx.scratch.contacts.size() < max_touches) {
      ctx.scratch.contacts.push_back(contact);
    } else {
      ctx.count_overflow(Pool::touches);
    }
  }
}

/// `hitboxes` are those of one strike.
void sweep_strike(const TickContext& ctx, const SwingingLayer& striker, std::span<const Hitbox> hitboxes) {
  const Machine& machine = striker.machine;
  const Span span = last_span(machine, ctx.state_of(machine));
  const auto is_open = [&](const Hitbox& hitbox) { return hitbox.window.open_on(span); };
  if (std::ranges::none_of(hitboxes, is_open)) return;

  const Skill& skill = ctx.definitions.skills[machine.use.skill];
  const std::span<const HitRecord> touched = touched_by(striker, hitboxes.front().strike);
  const std::size_t most = skill.hit_max ? static_cast<std::size_t>(*skill.hit_max) : max_units;
  const std::size_t room = most - std::min(most, touched.size());
  if (room == 0 && std::ranges::none_of(touched, &HitRecord::is_ready)) return;

  ctx.scratch.candidates.clear();
  for (const Hitbox& hitbox : hitboxes) {
    if (is_open(hitbox)) sweep_hitbox(ctx, striker, hitbox, touched, room > 0);
  }
  if (!ctx.scratch.candidates.empty()) keep_first(ctx, striker.unit, room);
}

void sweep_blades(const TickContext& ctx, const SwingingLayer& striker) {
  const std::vector<Hitbox>& hitboxes = ctx.state_of(striker.machine).hitboxes;
  for (auto first = hitboxes.begin(); first != hitboxes.end();) {
    const auto last = std::ranges::upper_bound(first, hitboxes.end(), first->strike, {}, &Hitbox::strike);
    sweep_strike(ctx, striker, {first, last});
    first = last;
  }
}

void age_hit_records(const TickContext& ctx) {
  World& world = ctx.world;
  std::erase_if(world.hit_records, [&](const HitRecord& record) {
    const Unit* attacker = world.find(record.attacker);
    const Machine* machine = attacker == nullptr ? nullptr : machine_in(*attacker, record.layer);
    return machine == nullptr || machine->entries != record.entry;
  });
  for (HitRecord& record : world.hit_records) {
    if (record.again_in > 0 && !ctx.is_frozen(*world.find(record.attacker))) record.is_ready = --record.again_in == 0;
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

void sweep(const TickContext& ctx) {
  age_hit_records(ctx);
  ctx.scratch.contacts.clear();
  const bool are_projectiles_held = wait_out_hit_stop(ctx.world);
  if (!ctx.is_live) return ctx.world.projectiles.clear();
  // Hit records are in the order of their attackers, so one pass finds those of each attacker.
  const std::vector<HitRecord>& hit_records = ctx.world.hit_records;
  auto last = hit_records.begin();
  for (const Unit& attacker : ctx.units_at(ctx.scratch.work.strikers)) {
    if (!attacker.alive()) continue;
    const auto first =
        std::find_if(last, hit_records.end(), [&](const HitRecord& t) { return t.attacker >= attacker.id; });
    last = std::find_if(first, hit_records.end(), [&](const HitRecord& t) { return t.attacker > attacker.id; });
    for (const Machine& machine : machines_of(attacker)) {
      if (machine.use.skill != SkillIndex::none && !machine.use.unpaid && !machine.use.exhausted)
        sweep_blades(ctx, {attacker, machine, {first, last}});
    }
  }
  cast_all(ctx);
  if (!are_projectiles_held) move_projectiles(ctx);
}

}  // namespace riposte::sim
