#include "report/spawn_reader.hpp"

#include <fmt/core.h>

#include "pack/compile/look_up.hpp"
#include "report/limits.hpp"
#include "sim/collision/collision_world.hpp"
#include "wire/limits.hpp"

namespace riposte::report {
namespace {

constexpr std::int64_t most_degrees = 1'000'000;
constexpr std::int64_t most_respawn_seconds = 86'400;

}  // namespace

bool read_setting(const JsonValue& root, const sim::Definitions& definitions, sim::World& world) {
  world.friendly_fire = root["friendly_fire"].boolean().value_or(false);
  world.shared_hit_stop = root["shared_hit_stop"].boolean().value_or(false);
  world.arena = find_id(root["arena"], definitions.arenas, "an arena of the pack");
  world.mode = find_id(root["mode"], definitions.modes, "a mode of the pack");
  if (root["arena"] && world.arena == sim::ArenaIndex::open_floor) return false;
  if (const Result<> fits = pack::check_fit(definitions, world.mode, world.arena); !fits)
    root["mode"].report(fits.error().message);
  return true;
}

std::span<const std::string_view> spawn_keys() {
  static constexpr auto keys =
      std::to_array<std::string_view>({"name", "unit", "team", "position", "yaw", "respawn", "level", "attributes",
                                       "skills", "items", "hp", "resources"});
  return keys;
}

sim::Spawn read_spawn(const JsonValue& unit, const sim::Definitions& definitions) {
  sim::Spawn spawn;
  spawn.name = unit["name"].line(wire::max_name_bytes).value_or("");
  spawn.type = find_id(unit["unit"].required(), definitions.unit_types, "a unit of the pack");
  spawn.team = static_cast<std::uint16_t>(
      unit["team"].required().whole(0, std::numeric_limits<std::uint16_t>::max()).value_or(0));
  spawn.ai = find_id(unit["ai"], definitions.ais, "an AI of the pack");
  spawn.level = static_cast<std::int32_t>(unit["level"].whole(1, sim::max_level).value_or(1));
  spawn.respawn_delay =
      sim::to_ticks(unit["respawn"].decimal(0, most_respawn_seconds).value_or(Decimal{}), definitions.tick_rate);
  spawn.player = unit["player"].line(max_player_bytes).value_or("");
  spawn.cosmetic = unit["cosmetic"].verbatim();
  if (spawn.cosmetic.size() > max_cosmetic_bytes)
    unit["cosmetic"].report(
        fmt::format("must have at most {} bytes, not {}", max_cosmetic_bytes, spawn.cosmetic.size()));
  // With no type to judge it by, its character would only add to the noise.
  if (definitions.unit_types.has(spawn.type) && definitions.unit_types[spawn.type].id == unit["unit"].verbatim())
    read_character(unit, definitions, spawn);
  return spawn;
}

void read_place(const JsonValue& unit, const sim::Arena& arena, sim::Spawn& spawn) {
  spawn.roams = !unit["position"] && !arena.spawn_points.empty();
  if (spawn.roams && unit["yaw"]) unit["yaw"].report("needs a position: a spawn point has a yaw of its own");
  if (const auto yaw = unit["yaw"].decimal(-most_degrees, most_degrees)) spawn.yaw = wrapped(Angle::from(*yaw));
  if (const auto route = unit["route"].text()) {
    const auto found = std::ranges::find(arena.routes, *route, &sim::Route::id);
    if (found == arena.routes.end()) unit["route"].report_unknown("a route of the arena", sim::ids_of(arena.routes));
    if (spawn.ai == sim::AiIndex::none && !unit["ai"]) unit["route"].report("needs an ai to walk it");
    spawn.route = static_cast<std::uint32_t>(found - arena.routes.begin() + 1);
  }
  if (const auto at = unit["position"].decimals(3, sim::world_reach_metres); !at.empty()) {
    spawn.position = {Fixed::from(at[0]), Fixed::from(at[1]), Fixed::from(at[2])};
    if (const char* fault = sim::CollisionWorld(arena).fault_in_place(spawn.position))
      unit["position"].report(fmt::format("is {}", fault));
  }
}

}  // namespace riposte::report
