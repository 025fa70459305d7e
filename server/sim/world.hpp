#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/rolls.hpp"
#include "sim/commands.hpp"
#include "sim/timers.hpp"

// The world is plain data. Each member here has a line in fields.hpp, which gives it its place in hashes and keyframes.

namespace riposte::sim {

/// A place in a moveset.
struct Machine {
  StateIndex state{};
  StateTime before = 0;  ///< The time before its last unfrozen tick.
  StateTime time = 0;
  std::uint32_t entries = 0;  ///< Rises with each entry to a state, loops too.
  bool stopped = false;       ///< Its unit died with no death row.
};

/// What the AI remembers.
struct Mind {
  Brain brain{};
  UnitId target{};
  Ticks look_in = 0;
  Ticks attack_in = 0;
};

/// The numbers are permanent: they select each kind's stream.
enum class RollKind : std::uint8_t { crit = 0, kill = 1, ai = 2 };
inline constexpr std::size_t roll_kinds = 3;

struct Unit {
  UnitId id{};
  UnitTypeIndex type{};
  std::uint16_t team = 0;
  std::uint16_t seat = 0;
  std::int32_t hp = 0;
  Vec3 position;
  Angle yaw;
  Fixed rise;  ///< Metres a second, upward.
  bool airborne = false;
  Ticks freeze = 0;  ///< Ticks of hit-stop still to come.
  Machine machine;
  Input input;
  Vec3 steer;     ///< The move input, cut to length 1.
  Angle bearing;  ///< The yaw that faces along `steer`.
  Mind mind;
  std::array<std::uint32_t, roll_kinds> rolls_drawn{};
  Vec3 home;
  Angle home_yaw;
  Ticks respawn_delay = 0;
  Ticks respawn_in = 0;
  Timers presses;  ///< By button: the unfrozen ticks on which it can still be used.
  Timers releases;
  Timers cooldowns;

  bool alive() const { return hp > 0; }
};

/// A victim that a strike in progress has already touched.
struct Touch {
  UnitId attacker{};
  std::int32_t strike = 0;
  UnitId victim{};
  std::uint32_t entry = 0;  ///< The attacker's `Machine::entries` at the time. The touch lapses with that entry.

  friend constexpr auto operator<=>(const Touch&, const Touch&) = default;
};

struct World {
  std::uint64_t seed = 0;
  Tick tick{};
  bool friendly_fire = false;
  UnitId last_id{};
  std::vector<Unit> units;     ///< By id, which is spawn order.
  std::vector<Touch> touches;  ///< Sorted.

  const Unit* find(UnitId id) const {
    // Until a unit leaves, ids are places.
    const std::size_t place = number(id) - std::size_t{1};
    if (place < units.size() && units[place].id == id) return &units[place];
    const auto found = std::ranges::lower_bound(units, id, {}, &Unit::id);
    return found != units.end() && found->id == id ? &*found : nullptr;
  }
  Unit* find(UnitId id) {
    const Unit* found = static_cast<const World&>(*this).find(id);
    return found == nullptr ? nullptr : &units[place_of(*found)];
  }
  std::size_t place_of(const Unit& unit) const { return static_cast<std::size_t>(&unit - units.data()); }

  RollStream rolls(Unit& unit, RollKind kind) const {
    return {seed, unit.id, number(kind), unit.rolls_drawn.at(number(kind))};
  }
};

}  // namespace riposte::sim
