#include "sim/modes/waves.hpp"

#include "sim/modes/spawning.hpp"

namespace riposte::sim {
namespace {

/// Where a wave stands when its arena has no spawn points: on a ring round the origin.
constexpr Fixed wave_ring_radius = Fixed::whole(10);

}  // namespace

void spawn_wave(const TickContext& ctx) {
  World& world = ctx.world;
  std::erase_if(world.units, [](const Unit& unit) { return unit.from_wave && !unit.alive(); });
  ctx.emit({.kind = EventKind::wave, .amount = ++world.wave});
  ctx.scratch.rules.has_headcount_changed = true;
  Angle round = golden_angle;
  TeamSizes team_sizes;
  for (const Squad& squad : ctx.mode.waves.at(static_cast<std::size_t>(world.wave - 1))) {
    for (std::int32_t i = 0; i < squad.count; ++i, round = round + golden_angle) {
      const Vec3 outward = normalized(ctx.arena.on_plane(forward(round)));
      const Spawn spawn{.type = squad.type,
                        .team = ctx.mode.wave_team,
                        .position = outward * wave_ring_radius,
                        .yaw = heading(-outward),
                        .ai = squad.ai,
                        .roams = true};
      if (Unit* unit = bring_unit(ctx, spawn, team_sizes)) unit->from_wave = true;
    }
  }
}

}  // namespace riposte::sim
