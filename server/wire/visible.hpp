#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/ids.hpp"

// What a client can see, at the precision of a snapshot.

namespace riposte::wire {

inline constexpr int steps_per_metre = 256;
inline constexpr int yaw_steps = 1024;
inline constexpr int aim_steps = 4096;
inline constexpr int move_yaw_steps = 256;
inline constexpr int move_share_steps = 32;
/// To a metre a second.
inline constexpr int rise_steps = 64;
/// What a tick adds to a machine's time at speed 1.
inline constexpr int time_per_tick = 10'000;

struct VisibleMachine {
  bool running = false;
  std::uint32_t state = 0;   ///< An index into the description's states.
  std::uint8_t entries = 0;  ///< Rises, and wraps, with each entry to a state: restart the animation when it changes.
  std::int64_t time = 0;     ///< The state ends at its ticks x `time_per_tick`.
  std::int32_t speed = 0;    ///< What the next tick will add to `time`: 0 in hit-stop.
  std::uint32_t skill = 0;   ///< The number of the skill in progress, or 0.

  friend bool operator==(const VisibleMachine&, const VisibleMachine&) = default;
};

struct VisibleEffect {
  std::uint32_t effect = 0;  ///< Its number among the description's effects, from 1.
  std::int32_t stacks = 0;
  Tick ends{};  ///< Its last tick, or 0 if it has none.

  friend bool operator==(const VisibleEffect&, const VisibleEffect&) = default;
};

/// The tags that have a bit in `VisibleUnit::tags`.
inline constexpr std::uint32_t masked_tags = 64;

struct VisibleTag {
  std::uint32_t tag = 0;  ///< An index into the description's tags.

  friend bool operator==(const VisibleTag&, const VisibleTag&) = default;
};

struct VisibleVariable {
  std::uint32_t variable = 0;  ///< Its number among the description's variables, from 1.
  std::int64_t value = 0;      ///< In ten-thousandths.

  friend bool operator==(const VisibleVariable&, const VisibleVariable&) = default;
};

/// A part that has hp, and has lost some.
struct VisiblePart {
  std::uint32_t part = 0;   ///< Its number among the description's parts, from 1.
  std::int32_t damage = 0;  ///< It is broken once this is its hp.

  friend bool operator==(const VisiblePart&, const VisiblePart&) = default;
};

struct VisibleUnit {
  UnitId id{};
  std::uint32_t type = 0;  ///< An index into the description's unit types.
  std::uint16_t team = 0;
  std::uint16_t seat = 0;  ///< 0 if no client drives it.
  std::int32_t x = 0;      ///< In `steps_per_metre`.
  std::int32_t y = 0;
  std::int32_t z = 0;
  std::int32_t yaw = 0;      ///< In `yaw_steps` to a turn.
  std::int32_t aim_yaw = 0;  ///< In `aim_steps` to a turn.
  std::int32_t aim_pitch = 0;
  std::int32_t hp = 0;
  bool grounded = true;
  std::int32_t stoop = 0;                    ///< How much lower than its type's its body is, in `steps_per_metre`.
  std::uint32_t switches = 0;                ///< A bit for each of the description's switches that is on.
  UnitId lock{};                             ///< The enemy that it is locked onto.
  std::array<VisibleMachine, 3> machines{};  ///< The first is the unit's own moveset, and always runs.
  std::int32_t hp_bonus = 0;                 ///< What its level and modifiers add to its type's greatest hp.
  std::int32_t levels_gained = 0;
  std::uint32_t weapon = 0;  ///< The number of the item in its hand, or 0.
  UnitId master{};           ///< Who summoned it.
  std::int32_t shield = 0;
  std::vector<VisibleEffect> effects;
  std::uint64_t tags = 0;                  ///< A bit for each of the description's tags that it has.
  std::vector<VisibleTag> more_tags;       ///< Those that have no bit, in order.
  std::vector<VisibleVariable> variables;  ///< Those that all may see.
  std::int32_t time_scale = 10'000;        ///< How fast its time runs, in ten-thousandths.
  bool is_stealthy = false;                ///< Enemies that are sent it have seen through that.
  UnitId parent{};                         ///< Who carries it.
  std::uint32_t attachment = 0;            ///< How: a number among the description's attachments, or 0.
  std::vector<VisiblePart> part_damage;
  // With these, a predictor carries it on beyond the snapshot.
  std::int32_t move_yaw = 0;     ///< The way that it is steered, in `move_yaw_steps` to a turn.
  std::int32_t move_share = 0;   ///< How hard, out of `move_share_steps`.
  std::uint32_t held = 0;        ///< Its buttons that are down.
  std::int32_t rise = 0;         ///< Its upward speed, in `rise_steps`.
  Ticks freeze = 0;              ///< Of hit-stop, still to come.
  std::int32_t knockback_x = 0;  ///< Still to come, in `steps_per_metre`.
  std::int32_t knockback_z = 0;
  Ticks knockback_left = 0;
  std::int32_t move_speed = 0;  ///< In ten-thousandths, as are the next three.
  std::int32_t attack_speed = 10'000;
  std::int32_t skill_speed = 10'000;
  std::int32_t cast_speed = 10'000;
  Ticks align_left = 0;
  std::int32_t rebounds = 0;
  std::int32_t rebound = 0;        ///< In ten-thousandths.
  std::int32_t forward_speed = 0;  ///< Of a vehicle, in `rise_steps`.

  friend bool operator==(const VisibleUnit&, const VisibleUnit&) = default;
};

enum class ThingStage : std::uint8_t { waiting, flying, returning, stuck, pickup };

/// A projectile, an area or a pickup.
struct VisibleThing {
  EntityId id{};
  ThingStage stage{};
  std::uint32_t type = 0;  ///< Its number among the description's projectiles, or for a pickup its items.
  UnitId owner{};
  std::uint16_t team = 0;
  std::int32_t count = 0;                  ///< Of a pickup.
  std::array<std::int32_t, 3> position{};  ///< In `steps_per_metre`.
  std::array<std::int32_t, 3> velocity{};  ///< The same, in a second.
  std::uint32_t skill = 0;                 ///< The number of the skill that made a projectile, or 0.
  UnitId target{};                         ///< Whom it homes on, is stuck to or follows.
  Tick starts{};                           ///< When it set off, or will; or 0 once it is stuck.
  std::int32_t yaw = 0;                    ///< Of a cone or a box, in `yaw_steps` to a turn.

  friend bool operator==(const VisibleThing&, const VisibleThing&) = default;
};

enum class Phase : std::uint8_t { no_mode, countdown, playing, over, between_rounds };

struct TeamScore {
  std::uint16_t team = 0;
  std::int32_t points = 0;

  friend bool operator==(const TeamScore&, const TeamScore&) = default;
};

struct UnitFigures {
  UnitId unit{};
  std::int32_t kills = 0;
  std::int32_t deaths = 0;
  std::int32_t hits = 0;
  std::int32_t guards = 0;
  std::int64_t damage_dealt = 0;  ///< At most `most_damage_shown`.
  std::int64_t damage_taken = 0;
  std::int32_t assists = 0;

  friend bool operator==(const UnitFigures&, const UnitFigures&) = default;
};

inline constexpr std::int64_t most_damage_shown = std::int64_t{1} << 47;

struct BoardVariable {
  std::uint32_t variable = 0;  ///< As in a VisibleVariable.
  std::uint32_t owner = 0;     ///< Its team or its unit, by the variable's scope; or 0 for the match.
  std::int64_t value = 0;

  friend bool operator==(const BoardVariable&, const BoardVariable&) = default;
};

struct VisibleTimer {
  std::uint32_t timer = 0;  ///< Its number among the description's timers, from 1.
  Tick ends{};              ///< The tick on which it next goes off.

  friend bool operator==(const VisibleTimer&, const VisibleTimer&) = default;
};

/// How a match stands. With no mode, it has only variables.
struct Scoreboard {
  Phase phase{};
  Tick ends{};  ///< The last tick of the countdown, the time limit or the pause between rounds; 0 if there is none.
  std::int32_t wave = 0;
  std::optional<std::uint16_t> winner;  ///< Once it is over, none means a draw.
  std::vector<TeamScore> scores;
  std::vector<UnitFigures> figures;  ///< Only once it is over.
  std::int32_t rounds_played = 0;
  std::vector<BoardVariable> variables;  ///< Of the match and its teams. A recording's ending has the units' too.
  std::vector<VisibleTimer> timers;      ///< Those that are running.

  friend bool operator==(const Scoreboard&, const Scoreboard&) = default;
};

/// In a list by id, or null.
template <class Records>
auto* find_in(Records& records, decltype(Records::value_type::id) id) {
  const auto found = std::ranges::lower_bound(records, id, {}, &Records::value_type::id);
  return found != records.end() && found->id == id ? &*found : nullptr;
}

struct VisibleWorld {
  Tick tick{};
  std::vector<VisibleUnit> units;  ///< By id.
  Scoreboard scoreboard;
  std::vector<VisibleThing> things;  ///< By id.

  const VisibleUnit* find(UnitId id) const { return find_in(units, id); }
  friend bool operator==(const VisibleWorld&, const VisibleWorld&) = default;
};

using Names = std::map<UnitId, std::string>;

}  // namespace riposte::wire
