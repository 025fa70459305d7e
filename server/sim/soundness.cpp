#include "sim/soundness.hpp"

#include <string>

#include "sim/fields.hpp"

namespace riposte::sim {
namespace {

template <class T>
bool in_range(T value, T least, T most) {
  return least <= value && value <= most;
}

bool is_wrapped(Angle angle) { return angle >= Angle{} && angle < full_turn; }

bool is_within(const Vec3& v, Fixed reach) {
  return in_range(v.x, -reach, reach) && in_range(v.y, -reach, reach) && in_range(v.z, -reach, reach);
}

bool is_sound(const Input& input) {
  return in_range(input.move_x, -max_move_input, max_move_input) &&
         in_range(input.move_z, -max_move_input, max_move_input) && is_wrapped(input.aim_yaw) &&
         in_range(input.aim_pitch, -quarter_turn, quarter_turn);
}

bool is_count(std::int32_t value) { return in_range(value, 0, 2'000'000'000); }

/// Every 32-bit signed field but the move input is a count, which is never negative and has room to rise.
template <class Record>
bool has_sound_counts(const Record& record) {
  bool sound = true;
  visit_fields(record, [&]<class Value>(const Field& field, const Value& value) {
    if constexpr (std::is_same_v<Value, std::int32_t>) {
      sound = sound && (is_count(value) || field.name.starts_with("input.move"));
    } else if constexpr (Array<Value>) {
      sound = sound && std::ranges::all_of(value, is_count);
    }
  });
  return sound;
}

bool is_sound(const Mind& mind, const Arena& arena, const Definitions& definitions) {
  if (!definitions.ais.has(mind.ai) || !definitions.ais.has(mind.first_ai) || mind.mood > Mood::returning ||
      mind.plan > Plan::rule)
    return false;
  if (mind.plan == Plan::rule && mind.rule >= definitions.ais[mind.ai].rules.size()) return false;
  if (mind.route > arena.routes.size() || (mind.route > 0 && mind.stop >= arena.routes[mind.route - 1].stops.size())) {
    return false;
  }
  return is_within(mind.post, world_reach) && is_within(mind.detour, world_reach);
}

bool has_sound_movement(const Unit& unit) {
  return in_range(unit.rise, -max_fall_speed, max_fall_speed) && is_within(unit.steer, one + millimetres(1)) &&
         is_within(unit.stride, world_reach * 3) && is_within(unit.shove, world_reach) &&
         is_within(unit.ledge, world_reach) && unit.ease_left <= unit.ease_length;
}

/// The part of `unit` that is out of range, if any.
const char* unsound_part(const Unit& unit, const Arena& arena, const Definitions& definitions) {
  if (!definitions.unit_types.has(unit.type)) return "type";
  const UnitType& type = definitions.unit_types[unit.type];
  if (!definitions.states.has(unit.machine.state)) return "state";
  if (!has_sound_counts(unit)) return "timers";
  if (unit.hp > type.attributes.hp) return "hp";
  if (!in_range<StateTime>(unit.machine.before, 0, unit.machine.time)) return "time";
  if (unit.machine.time > end_of_pass(unit.machine, definitions.states[unit.machine.state])) return "time";
  if (!is_in_world(unit.position, arena) || !is_in_world(unit.home, arena)) return "position";
  if (!in_range(unit.stoop, zero, type.height) || !arena.fits(unit.position, body_of(unit, type))) return "body";
  if (!std::ranges::all_of(std::array{unit.yaw, unit.home_yaw, unit.bearing, unit.history.flick}, is_wrapped))
    return "yaw";
  if (!has_sound_movement(unit)) return "movement";
  if (!is_sound(unit.input)) return "input";
  if (!is_sound(unit.mind, arena, definitions)) return "AI";
  constexpr std::int64_t most_damage = std::int64_t{1} << 62;
  if (!in_range<std::int64_t>(unit.figures.damage_dealt, 0, most_damage) ||
      !in_range<std::int64_t>(unit.figures.damage_taken, 0, most_damage)) {
    return "figures";
  }
  return nullptr;
}

Error unit_error(UnitId id, const std::string& fault) {
  return Error{"unit " + std::to_string(number(id)) + " " + fault};
}

}  // namespace

bool is_in_world(const Vec3& position, const Arena& arena) {
  return is_within(position, world_reach) && position.y >= arena.bottom();
}

Result<> check_soundness(const World& world, const Definitions& definitions) {
  if (!definitions.arenas.has(world.arena) || !definitions.modes.has(world.mode) || !has_sound_counts(world) ||
      world.wave > std::ssize(definitions.modes[world.mode].waves)) {
    return Error{"the arena, the mode or the wave is out of range"};
  }
  UnitId previous = UnitId::none;
  for (const Unit& unit : world.units) {
    if (unit.id <= previous || unit.id > world.last_id) return unit_error(unit.id, "is out of order");
    previous = unit.id;
    if (const char* part = unsound_part(unit, definitions.arenas[world.arena], definitions)) {
      return unit_error(unit.id, std::string("has its ") + part + " out of range");
    }
  }
  if (!std::ranges::is_sorted(world.touches, {}, &Touch::key) ||
      !std::ranges::all_of(world.touches, has_sound_counts<Touch>) ||
      !std::ranges::is_sorted(world.scores, {}, &Score::team) ||
      !std::ranges::all_of(world.scores, has_sound_counts<Score>)) {
    return Error{"the strikes' victims or the scores are out of order or out of range"};
  }
  return Done{};
}

Result<> check_commands(const Commands& commands, const World& world, const Definitions& definitions) {
  const Arena& arena = definitions.arenas[world.arena];
  UnitId last = world.last_id;
  for (const Spawn& spawn : commands.spawns) {
    if (spawn.id <= last) return unit_error(spawn.id, "spawns with an id that is already used");
    last = spawn.id;
    if (!definitions.unit_types.has(spawn.type) || !is_within(spawn.position, world_reach) || !is_wrapped(spawn.yaw) ||
        !definitions.ais.has(spawn.ai) || spawn.respawn_delay < 0 || spawn.route > arena.routes.size()) {
      return unit_error(spawn.id, "spawns with a value out of range");
    }
  }
  for (const UnitInput& command : commands.inputs) {
    if (!is_sound(command.input)) return unit_error(command.unit, "has an input out of range");
  }
  return Done{};
}

}  // namespace riposte::sim
