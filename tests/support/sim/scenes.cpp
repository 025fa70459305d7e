#include "support/sim/scenes.hpp"

#include <cmath>
#include <functional>
#include <numbers>

#include <fmt/core.h>
#include <fmt/format.h>

#include "import/folder.hpp"
#include "sim/step.hpp"
#include "support/dice.hpp"
#include "support/paths.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

constexpr int tick_rate = 60;
constexpr int ticks_per_heading = 30;
constexpr int ticks_per_swing = 120;
constexpr sim::Buttons attack = 1;
constexpr std::array heroes{"knight", "lancer", "mage", "archer", "gunner"};

/// Adds a unit's input for the coming tick, if it has one.
using Drive = std::function<void(const sim::World&, const sim::Unit&, sim::Commands&)>;

/// Of a square that has 16 m2 for each unit.
Fixed half_side(int units) { return root(product(Fixed::whole(units), Fixed::whole(4))); }

sim::Commands scatter(int units, Fixed half_side, sim::UnitTypeIndex type, Dice& dice) {
  const auto somewhere = [&] { return Fixed{dice.between(-half_side.raw, half_side.raw)}; };
  sim::Commands commands;
  for (int i = 1; i <= units; ++i) {
    commands.spawns.push_back({.id = static_cast<UnitId>(i),
                               .type = type,
                               .team = static_cast<std::uint16_t>(i),
                               .position = {somewhere(), zero, somewhere()},
                               .yaw = Angle::degrees(dice.between(0, 359))});
  }
  return commands;
}

sim::Input running(const Vec3& direction) {
  return {static_cast<std::int32_t>(direction.x.to_decimal().raw),
          static_cast<std::int32_t>(direction.z.to_decimal().raw)};
}

bool is_due(const sim::World& world, const sim::Unit& unit, std::uint32_t every) {
  return (number(world.tick) + number(unit.id) * 7) % every == 0;
}

/// One that has strayed from the square turns for its middle.
sim::Input wander(const sim::Unit& unit, Fixed half_side, Dice& dice) {
  const bool has_strayed = std::max(abs(unit.position.x), abs(unit.position.z)) > half_side;
  return running(has_strayed ? normalized(-unit.position) : forward({dice.between(0, full_turn.raw)}));
}

Scene rehearse(std::shared_ptr<const replay::Content> content, const sim::Commands& spawns, int warm_up, int ticks,
               const Drive& drive) {
  Scene scene{std::move(content)};
  sim::World world{.seed = 1};
  sim::Stepper stepper;
  stepper.start(world, scene.content->definitions, spawns);
  for (int tick = -warm_up; tick < ticks; ++tick) {
    if (tick == 0) scene.world = world;
    sim::Commands commands;
    for (const sim::Unit& unit : world.units) drive(world, unit, commands);
    stepper.step(world, scene.content->definitions, commands);
    if (tick >= 0) scene.ticks.push_back(std::move(commands));
  }
  return scene;
}

}  // namespace

pack::Pack crowd_pack() { return checked(import::read_folder(source_path("tests/packs/crowd"))); }

namespace {

Scene crowd_of(pack::Pack pack, int units, int ticks) {
  Dice dice(1);
  const Fixed bounds = half_side(units);
  return rehearse(replay::make_content(std::move(pack), tick_rate), scatter(units, bounds, {}, dice), ticks_per_swing,
                  ticks, [&](const sim::World& world, const sim::Unit& unit, sim::Commands& commands) {
                    if (!is_due(world, unit, ticks_per_heading)) return;
                    commands.inputs.push_back({unit.id, wander(unit, bounds, dice)});
                    if (is_due(world, unit, ticks_per_swing)) commands.inputs.back().input.pressed = attack;
                  });
}

}  // namespace

Scene crowd(int units, int ticks) { return crowd_of(crowd_pack(), units, ticks); }

Scene crowd_with_parts(int units, int ticks) {
  // Head and trunk, and then on each side an upper arm, a forearm, a thigh and a shin.
  struct Limb {
    double x, base_y, tip_y, radius, sway;
  };
  std::vector<Limb> limbs{{0, 1.6, 1.68, 0.12, 0.03}, {0, 0.95, 1.35, 0.2, 0.03}};
  for (const double side : {-1, 1}) {
    limbs.insert(limbs.end(), {{0.27 * side, 1.42, 1.15, 0.06, 0.15 * side},
                               {0.3 * side, 1.15, 0.88, 0.05, 0.3 * side},
                               {0.11 * side, 0.9, 0.5, 0.09, -0.2 * side},
                               {0.11 * side, 0.5, 0.08, 0.07, -0.4 * side}});
  }
  Tables tables(import::read_folder(source_path("tests/packs/crowd")));
  for (std::size_t i = 0; i < limbs.size(); ++i) {
    const Limb& limb = limbs[i];
    tables.add("hurtboxes", fmt::format("unit=runner, part=p{0}, track=t{0}, radius={1}", i, limb.radius));
    constexpr int keys = 8;
    for (int key = 0; key <= keys; ++key) {
      const double ahead = limb.sway * std::sin(2 * std::numbers::pi * key / keys);
      tables.add("track_keys", fmt::format("track=t{0}, time={1}, base_x={2:.3f}, tip_x={2:.3f}, base_y={3}, "
                                           "tip_y={4}, base_z={5:.3f}, tip_z={6:.3f}",
                                           i, 1.0 * key / keys, limb.x, limb.base_y, limb.tip_y, ahead / 2, ahead));
    }
  }
  return crowd_of(tables.pack(), units, ticks);
}

Scene stroll(int units, int ticks) {
  Dice dice(1);
  const Fixed bounds = half_side(units);
  const auto content = replay::make_content(builtin_pack(), tick_rate);
  const auto knight = sim::find_id(content->definitions.unit_types, "knight").value_or(sim::UnitTypeIndex{});
  return rehearse(content, scatter(units, bounds, knight, dice), ticks_per_swing, ticks,
                  [&](const sim::World& world, const sim::Unit& unit, sim::Commands& commands) {
                    if (world.place_of(unit) % 10 < 7 && is_due(world, unit, ticks_per_heading))
                      commands.inputs.push_back({unit.id, wander(unit, bounds, dice)});
                  });
}

Scene heap(int units, int ticks) {
  Dice dice(1);
  return rehearse(replay::make_content(crowd_pack(), tick_rate), scatter(units, millimetres(700), {}, dice), 0, ticks,
                  [](const sim::World&, const sim::Unit& unit, sim::Commands& commands) {
                    commands.inputs.push_back({unit.id, running(normalized(-unit.position))});
                    commands.inputs.back().input.pressed = attack;
                  });
}

Scene battle(int units, int ticks) {
  Dice dice(1);
  const auto content = replay::make_content(builtin_pack(), tick_rate);
  const sim::Definitions& definitions = content->definitions;
  sim::Commands commands = scatter(units, half_side(units), {}, dice);
  for (sim::Spawn& spawn : commands.spawns) {
    spawn.type = sim::find_id(definitions.unit_types, heroes.at(number(spawn.id) / 2 % heroes.size()))
                     .value_or(sim::UnitTypeIndex{});
    spawn.team %= 2;
    spawn.ai = definitions.unit_types[spawn.type].ai;
    spawn.respawn_delay = 3 * tick_rate;
  }
  Scene scene = rehearse(content, commands, 5 * tick_rate, 1, [](const auto&...) {});
  scene.ticks.resize(static_cast<std::size_t>(ticks));
  return scene;
}

namespace {

/// `more` is empty, or further members, each with a comma before it.
std::string hero_as_json(std::size_t place, bool is_player, const std::string& more = "") {
  constexpr std::array ais{"duellist", "skirmisher", "caster", "hunter", "marksman"};
  const std::size_t hero = place / 2 % heroes.size();
  const std::string driver =
      is_player ? fmt::format(R"("player": "p{}")", place) : fmt::format(R"("ai": "{}")", ais.at(hero));
  return fmt::format(R"({}{{"name": "hero {}", "unit": "{}", "team": {}, "respawn": 3, {}{}}})", place == 0 ? "" : ",",
                     place, heroes.at(hero), place % 2 + 1, driver, more);
}

lab::Scenario scenario_of_heroes(const std::string& json) {
  auto scenario = lab::parse_scenario(json, "heroes", builtin_pack());
  if (!scenario) throw std::runtime_error(scenario.error().message);
  return *std::move(scenario);
}

}  // namespace

lab::Scenario ten_heroes(int seconds, bool are_players) {
  std::string units;
  for (std::size_t i = 0; i < 10; ++i) units += hero_as_json(i, are_players);
  return scenario_of_heroes(
      fmt::format(R"({{"ticks": {}, "arena": "courtyard", "units": [{}]}})", seconds * tick_rate, units));
}

lab::Scenario battle_with_players(int units, int players) {
  Dice dice(1);
  std::string all;
  for (const sim::Spawn& spawn : scatter(units, half_side(units), {}, dice).spawns) {
    const std::size_t place = number(spawn.id) - 1;
    all += hero_as_json(place, std::cmp_less(place, players),
                        fmt::format(R"(, "position": [{}, 0, {}])", to_string(spawn.position.x.to_decimal()),
                                    to_string(spawn.position.z.to_decimal())));
  }
  return scenario_of_heroes(fmt::format(R"({{"ticks": 1, "units": [{}]}})", all));
}

}  // namespace riposte::test
