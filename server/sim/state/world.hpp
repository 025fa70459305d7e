#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <tuple>
#include <vector>

#include "core/rolls.hpp"
#include "sim/state/entities.hpp"
#include "sim/state/unit.hpp"

// The world is plain data. Each member here has a line in fields.hpp, which gives it its place in hashes and keyframes.

namespace riposte::sim {

/// A victim that a strike in progress has already touched.
struct HitRecord {
  UnitId attacker{};
  std::int32_t strike = 0;
  UnitId victim{};
  std::uint32_t entry = 0;  ///< The attacker's `Machine::entries` at the time. The record lapses with that entry.
  Ticks again_in = 0;       ///< The attacker's unfrozen ticks until a hitbox with an interval may touch again.
  bool is_ready = false;    ///< That time has come.
  Fixed again_at;           ///< The moment at which it does, in its tick.
  std::uint8_t layer = 0;

  /// No two hit records share it.
  std::tuple<UnitId, std::uint8_t, std::int32_t, UnitId> key() const { return {attacker, layer, strike, victim}; }
};

/// A team that has had a unit in a match with a mode.
struct Score {
  std::uint16_t team = 0;
  std::int32_t points = 0;
  std::int32_t side = 0;  ///< One more than the team whose spawn points it takes, or 0 for its own.
};

struct RunningTimer {
  TimerIndex timer{};
  ExactTime left = 0;
};

/// An effect's slowing of the whole match.
struct SlowMotion {
  Fixed lag;  ///< As in a TimeLag.
  Ticks left = 0;
  UnitId spared{};
};

struct World {
  std::uint64_t seed = 0;
  Tick tick{};
  bool friendly_fire = false;
  bool shared_hit_stop = false;  ///< Every hit-stop freezes the whole match.
  ArenaIndex arena{};
  ModeIndex mode{};
  std::int32_t wave = 0;  ///< From 1.
  Ticks wave_in = 0;
  bool is_over = false;
  std::int32_t winner = 0;  ///< One more than the winning team, or 0 for a draw.
  UnitId last_id{};
  EntityId last_entity{};
  Ticks freeze = 0;  ///< Of a hit-stop for the whole match, which stops projectiles too. It is as in a unit.
  Ticks ease_left = 0;
  bool keeps_pose_history = false;  ///< If not, no hit is rewound.
  Fixed sight;                      ///< How far a player is shown other units, or 0 for no limit.
  std::int32_t rounds_played = 0;
  Tick round_began{};  ///< With its countdown.
  Ticks round_in = 0;  ///< Above 0, the round is over, and the next begins in this many ticks.
  SlowMotion slow_motion;
  bool has_slowed_character = false;     ///< One has brought a `time_scale` of its own, which its pack may not expect.
  TimeLag time;                          ///< Of projectiles.
  std::vector<Unit> units;               ///< By id, which is spawn order.
  std::vector<HitRecord> hit_records;    ///< By key.
  std::vector<Score> scores;             ///< By team.
  std::vector<Projectile> projectiles;   ///< By id.
  std::vector<Pickup> pickups;           ///< By id.
  std::vector<Unit> retired;             ///< In the order that they left. Only their match stats still change.
  std::vector<VariableValue> variables;  ///< Of the match and of its teams, by key.
  std::vector<RunningTimer> timers;      ///< By timer.

  const Unit* find(UnitId id) const {
    // Until a unit leaves, ids are places.
    const std::size_t place = number(id) - std::size_t{1};
    if (place < units.size() && units[place].id == id) return &units[place];
    if (id == UnitId::none) return nullptr;
    const auto found = std::ranges::lower_bound(units, id, {}, &Unit::id);
    return found != units.end() && found->id == id ? &*found : nullptr;
  }
  Unit* find(UnitId id) {
    const Unit* found = static_cast<const World&>(*this).find(id);
    return found == nullptr ? nullptr : &units[place_of(*found)];
  }
  const Unit* find_even_retired(UnitId id) const {
    if (const Unit* present = find(id)) return present;
    const auto found = std::ranges::find(retired, id, &Unit::id);
    return found == retired.end() ? nullptr : &*found;
  }
  /// Whose match stats get what `id` does: its master's if it is a summons. Null if that unit has left no record.
  Unit* find_credited(UnitId id) {
    if (const Unit* doer = find(id); doer != nullptr && doer->master != UnitId::none) id = doer->master;
    if (Unit* present = find(id)) return present;
    const auto found = std::ranges::find(retired, id, &Unit::id);
    return found == retired.end() ? nullptr : &*found;
  }
  std::size_t place_of(const Unit& unit) const { return static_cast<std::size_t>(&unit - units.data()); }

  /// Ticks since the round's countdown ended. It is negative before that.
  std::int64_t ticks_played(const Mode& rules) const { return tick - round_began - rules.countdown; }

  bool may_slow_time(const Definitions& definitions) const { return definitions.slows_time || has_slowed_character; }

  /// The most ticks by which a hit can be rewound.
  Ticks most_rewind(const Definitions& definitions) const { return keeps_pose_history ? definitions.max_rewind : 0; }

  bool has_entity_ids() const { return number(last_entity) < std::numeric_limits<std::uint32_t>::max(); }
  EntityId next_entity() { return last_entity = EntityId{number(last_entity) + 1}; }

  /// A unit's place in a draw that is made afresh each tick. It breaks ties with no favour to spawn order.
  std::uint64_t tie_break(UnitId unit) const {
    return mix(mix(seed ^ number(tick) * golden_step) + number(unit) * golden_step);
  }

  RollStream rolls(Unit& unit, RollKind kind) const {
    return {seed, unit.id, number(kind), unit.rolls_drawn.at(number(kind))};
  }
};

}  // namespace riposte::sim
