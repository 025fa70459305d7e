#include "sim/soundness.hpp"

#include <string>

namespace riposte::sim {
namespace {

template <class T>
bool in_range(T value, T least, T most) {
  return least <= value && value <= most;
}

bool is_wrapped(Angle angle) { return angle >= Angle{} && angle < full_turn; }

bool is_sound(const Input& input) {
  return in_range(input.move_x, -max_move_input, max_move_input) &&
         in_range(input.move_z, -max_move_input, max_move_input) && is_wrapped(input.aim_yaw) &&
         in_range(input.aim_pitch, -quarter_turn, quarter_turn);
}

/// The part of `unit` that is out of range, if any.
const char* unsound_part(const Unit& unit, const Definitions& definitions) {
  if (!definitions.unit_types.has(unit.type)) return "type";
  if (!definitions.states.has(unit.machine.state)) return "state";
  if (!in_range(unit.hp, 0, definitions.unit_types[unit.type].attributes.hp)) return "hp";
  if (!in_range<StateTime>(unit.machine.before, 0, unit.machine.time)) return "time";
  if (unit.machine.time > definitions.states[unit.machine.state].end) return "time";
  if (!is_in_world(unit.position) || !is_in_world(unit.home)) return "position";
  if (!is_wrapped(unit.yaw) || !is_wrapped(unit.home_yaw) || !is_wrapped(unit.bearing)) return "yaw";
  if (!in_range(unit.rise, -max_fall_speed, max_fall_speed)) return "vertical speed";
  const Fixed slack = one + millimetres(1);
  if (!is_sound(unit.input) || !in_range(unit.steer.x, -slack, slack) || !in_range(unit.steer.z, -slack, slack)) {
    return "input";
  }
  if (unit.mind.brain > Brain::simple) return "AI";
  if (std::min({unit.freeze, unit.mind.look_in, unit.mind.attack_in, unit.respawn_delay, unit.respawn_in}) < 0) {
    return "timer";
  }
  return nullptr;
}

Error unit_error(UnitId id, const std::string& fault) {
  return Error{"unit " + std::to_string(number(id)) + " " + fault};
}

}  // namespace

bool is_in_world(const Vec3& position) {
  return in_range(position.x, -world_reach, world_reach) && in_range(position.y, zero, world_reach) &&
         in_range(position.z, -world_reach, world_reach);
}

Result<> check_soundness(const World& world, const Definitions& definitions) {
  UnitId previous = UnitId::none;
  for (const Unit& unit : world.units) {
    if (unit.id <= previous || unit.id > world.last_id) return unit_error(unit.id, "is out of order");
    previous = unit.id;
    if (const char* part = unsound_part(unit, definitions)) {
      return unit_error(unit.id, std::string("has its ") + part + " out of range");
    }
  }
  if (!std::ranges::is_sorted(world.touches)) return Error{"the strikes' victims are out of order"};
  return Done{};
}

Result<> check_commands(const Commands& commands, const World& world, const Definitions& definitions) {
  UnitId last = world.last_id;
  for (const Spawn& spawn : commands.spawns) {
    if (spawn.id <= last) return unit_error(spawn.id, "spawns with an id that is already used");
    last = spawn.id;
    if (!definitions.unit_types.has(spawn.type) || !is_in_world(spawn.position) || !is_wrapped(spawn.yaw) ||
        spawn.brain > Brain::simple || spawn.respawn_delay < 0) {
      return unit_error(spawn.id, "spawns with a value out of range");
    }
  }
  for (const UnitInput& command : commands.inputs) {
    if (!is_sound(command.input)) return unit_error(command.unit, "has an input out of range");
  }
  return Done{};
}

}  // namespace riposte::sim
