#pragma once

#include <map>

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Each turn by this angle lands in the widest gap that earlier ones left.
inline constexpr Angle golden_angle{137'507'764};

/// Counts each team's units for a run of spawns between which no unit leaves, looking at each unit only once.
class TeamSizes {
 public:
  std::size_t of(std::span<const Unit> units, std::uint16_t team);

 private:
  std::map<std::uint16_t, std::size_t> sizes_;
  std::size_t counted_ = 0;
};

/// Null if the world is full, which it reports. It may move every unit in memory.
Unit* spawn_unit(const TickContext& ctx, const Spawn& spawn, TeamSizes& team_sizes);

/// For a unit that comes alone, or that does not roam.
inline Unit* spawn_unit(const TickContext& ctx, const Spawn& spawn) {
  TeamSizes team_sizes;
  return spawn_unit(ctx, spawn, team_sizes);
}

/// For a unit that the mode brings. It is given the next id and reported, and does not respawn.
Unit* bring_unit(const TickContext& ctx, Spawn spawn, TeamSizes& team_sizes);

/// Where it will come to life: at `position`, or beside it if its body does not fit there.
void set_home(const TickContext& ctx, Unit& unit, const Vec3& position, Angle yaw);

/// Gives each unit that roams the spawn point that it would take if all arrived now.
void share_spawn_points(const TickContext& ctx);

/// It comes to life afresh at its home, whether or not it was dead.
void respawn(const TickContext& ctx, Unit& unit);

/// Counts down the dead units' waits, and brings to life those whose wait is over.
void respawn_due_units(const TickContext& ctx);

}  // namespace riposte::sim
