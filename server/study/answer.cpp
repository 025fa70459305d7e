#include "study/answer.hpp"

#include <set>

namespace riposte::study {
namespace {

/// A tick of margin on the client's clock, and one drawn frame.
constexpr std::int64_t client_ticks = 2;

/// Those that the owners of the state's moveset put in its slot, or if they put none, that anything does.
std::set<sim::SkillIndex> skills_for(const sim::Definitions& definitions, const sim::State& state,
                                     const sim::UnitType* attacker) {
  std::set<sim::SkillIndex> of_owners;
  std::set<sim::SkillIndex> of_others;
  const auto add = [&](const std::vector<sim::SlottedSkill>& skills, bool owns_moveset) {
    for (const sim::SlottedSkill& slotted : skills) {
      if (slotted.slot == state.slot) (owns_moveset ? of_owners : of_others).insert(slotted.skill);
    }
  };
  for (const sim::UnitType& type : definitions.unit_types) {
    if (attacker == nullptr || attacker == &type)
      add(type.skills, std::ranges::count(type.movesets, std::optional(state.initial)) > 0);
  }
  for (const sim::Item& item : definitions.items) add(item.skills, item.moveset == state.initial);
  for (const sim::Effect& effect : definitions.effects) add(effect.skills, false);
  return of_owners.empty() ? of_others : of_owners;
}

/// Ticks after the one on which it sets off, in a straight line. One that cannot get so far flies as far as it can.
Ticks flight_ticks(const sim::ProjectileType& type, Fixed distance, int tick_rate) {
  if (type.kind != sim::ProjectileKind::missile) return 0;
  const Ticks most = type.return_after > 0 ? std::min(type.return_after, type.lifetime) : type.lifetime;
  Fixed speed = type.speed;
  Ticks ticks = 0;
  for (Fixed left = distance - type.radius; ticks + 1 < most; ++ticks) {
    const Fixed before = speed;
    speed = std::clamp(speed + type.acceleration, zero, std::max(speed, type.max_speed));
    left -= (before + speed) / (2 * std::int64_t{tick_rate});
    if (left <= zero) break;
    // It lies where it is, as a mine does, for whoever is there.
    if (speed == zero) return ticks;
  }
  return ticks;
}

/// From the release of `skill` until it can touch an enemy.
std::optional<Ticks> ticks_to_touch(const sim::Definitions& definitions, const sim::Skill& skill, Fixed distance) {
  if (skill.reach == zero) return std::nullopt;
  if (skill.affects_enemy_directly()) return 0;
  std::optional<Ticks> least;
  for (const sim::Shot& shot : skill.shots) {
    const sim::ProjectileType& type = definitions.projectiles[shot.projectile];
    if (type.affects == sim::Side::allies) continue;
    const Fixed way = shot.origin == sim::ShotOrigin::point ? length(shot.offset) : distance;
    const Ticks ticks = type.delay + flight_ticks(type, way, definitions.tick_rate);
    least = std::min(least.value_or(ticks), ticks);
  }
  return least;
}

}  // namespace

std::optional<std::int64_t> first_touch(const sim::Definitions& definitions, const Timeline& timeline,
                                        const sim::UnitType* attacker, Fixed distance) {
  std::optional<std::int64_t> first;
  const auto note = [&](const Ranges& open, Ticks later) {
    if (!open.empty() && (!first || open.front().first + later < *first)) first = open.front().first + later;
  };
  for (const sim::State* state : timeline.states()) {
    for (const sim::Hitbox& hitbox : state->hitboxes) note(timeline.open_ticks(*state, hitbox.window.span), 0);
    for (const sim::Act& act : state->acts) {
      if (act.kind != sim::ActKind::release) continue;
      for (const sim::SkillIndex skill : skills_for(definitions, *state, attacker)) {
        if (const auto later = ticks_to_touch(definitions, definitions.skills[skill], distance))
          note(timeline.open_ticks(*state, {act.time_of(0), act.time_of(0)}), *later);
      }
    }
  }
  return first;
}

std::optional<std::int64_t> greatest_round_trip(std::int64_t touch_tick, const Defender& defender) {
  // The attack begins on tick 1, and at worst just misses a snapshot.
  const std::int64_t spare = (touch_tick - 1) - (defender.snapshot_interval - 1) - client_ticks;
  const std::int64_t milliseconds = spare * 1000 / defender.tick_rate - defender.reaction_ms;
  return milliseconds >= 0 ? std::optional(milliseconds) : std::nullopt;
}

}  // namespace riposte::study
