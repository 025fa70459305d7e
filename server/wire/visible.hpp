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
/// What a tick adds to a machine's time at speed 1.
inline constexpr int time_per_tick = 10'000;

struct VisibleMachine {
  bool running = false;
  std::uint32_t state = 0;   ///< An index into the description's states.
  std::uint8_t entries = 0;  ///< Rises, and wraps, with each entry to a state: restart the animation when it changes.
  std::int64_t time = 0;     ///< The state ends at its ticks x `time_per_tick`.
  std::int32_t speed = 0;    ///< What the next tick will add to `time`: 0 in hit-stop.

  friend bool operator==(const VisibleMachine&, const VisibleMachine&) = default;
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

  friend bool operator==(const VisibleUnit&, const VisibleUnit&) = default;
};

enum class Phase : std::uint8_t { no_mode, countdown, playing, over };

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

  friend bool operator==(const UnitFigures&, const UnitFigures&) = default;
};

inline constexpr std::int64_t most_damage_shown = std::int64_t{1} << 47;

/// How a match with a mode stands.
struct Scoreboard {
  Phase phase{};
  Tick ends{};  ///< The last tick of the countdown, or of the time limit; 0 if there is none.
  std::int32_t wave = 0;
  std::optional<std::uint16_t> winner;  ///< Once it is over, none means a draw.
  std::vector<TeamScore> scores;
  std::vector<UnitFigures> figures;  ///< Only once it is over.

  friend bool operator==(const Scoreboard&, const Scoreboard&) = default;
};

struct VisibleWorld {
  Tick tick{};
  std::vector<VisibleUnit> units;  ///< By id.
  Scoreboard scoreboard;

  const VisibleUnit* find(UnitId id) const {
    const auto found = std::ranges::lower_bound(units, id, {}, &VisibleUnit::id);
    return found != units.end() && found->id == id ? &*found : nullptr;
  }
  friend bool operator==(const VisibleWorld&, const VisibleWorld&) = default;
};

using Names = std::map<UnitId, std::string>;

}  // namespace riposte::wire
