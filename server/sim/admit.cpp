#include "core/ensure.hpp"
#include "sim/machine.hpp"

namespace riposte::sim {
namespace {

void bring_to_life(const Turn& turn, Unit& unit) {
  unit.hp = turn.type_of(unit).attributes.hp;
  unit.position = unit.home;
  unit.yaw = unit.home_yaw;
  unit.rise = zero;
  unit.airborne = unit.home.y > zero;
  unit.freeze = 0;
  unit.mind = {.brain = unit.mind.brain};
  unit.presses = unit.releases = unit.cooldowns = {};
  enter_initial(turn, unit);
}

void spawn_all(const Turn& turn, std::span<const Spawn> spawns) {
  World& world = turn.world;
  std::int64_t refused = 0;
  for (const Spawn& spawn : spawns) {
    ensure(spawn.id > world.last_id, "ids rise in spawn order");
    world.last_id = spawn.id;
    if (world.units.size() == max_units) {
      ++refused;
      continue;
    }
    world.units.push_back({.id = spawn.id,
                           .type = spawn.type,
                           .team = spawn.team,
                           .seat = spawn.seat,
                           .mind = {.brain = spawn.brain},
                           .home = spawn.position,
                           .home_yaw = spawn.yaw,
                           .respawn_delay = spawn.respawn_delay});
    bring_to_life(turn, world.units.back());
  }
  if (refused > 0) turn.emit({.kind = EventKind::overflow, .subject = number(Pool::units), .amount = refused});
}

}  // namespace

void admit(const Turn& turn, const Commands& commands) {
  World& world = turn.world;
  for (const UnitId id : commands.despawns) {
    if (const Unit* unit = world.find(id)) world.units.erase(world.units.begin() + (unit - world.units.data()));
  }
  for (Unit& unit : world.units) {
    unit.cooldowns.count_down();
    if (unit.respawn_in > 0 && --unit.respawn_in == 0) {
      bring_to_life(turn, unit);
      turn.emit({.kind = EventKind::respawn, .unit = unit.id});
    }
  }
  spawn_all(turn, commands.spawns);
}

}  // namespace riposte::sim
