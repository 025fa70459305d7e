#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/bullet.hpp"
#include "pack/compile/compile.hpp"
#include "sim/step.hpp"
#include "support/dice.hpp"
#include "support/sim/reals.hpp"
#include "support/sim/scenes.hpp"

namespace riposte::bench {
namespace {

using test::real;

constexpr std::uint64_t trials = 3000;
/// A swing that the reference finds this deep in the body is a true hit.
constexpr double true_hit = -0.005;

struct Outcome {
  double least_gap = 1;
  bool rays_hit = false;
  bool riposte_hit = false;
};

/// The crowd's swing, `speed` times as fast. A ray has no thickness, so neither has the blade.
sim::Definitions definitions_for(int tick_rate, int speed) {
  sim::Definitions definitions = pack::compile(test::crowd_pack(), tick_rate);
  definitions.unit_types.front().attributes.skill_speed = Decimal::whole(speed);
  std::ranges::find(definitions.states, "swing", &sim::State::id)->hitboxes.front().radius = zero;
  return definitions;
}

double least_gap(const sim::World& before, const sim::World& after, const sim::Definitions& definitions, double time,
                 double time_per_tick) {
  const sim::UnitType& type = definitions.unit_types.front();
  test::reference::Swing swing{.time_before = time,
                               .time_per_tick = time_per_tick,
                               .attacker_from = real(before.units[0].position),
                               .attacker_to = real(after.units[0].position),
                               .yaw_from = real(before.units[0].yaw),
                               .yaw_to = real(after.units[0].yaw),
                               .victim_from = real(before.units[1].position),
                               .victim_to = real(after.units[1].position),
                               .victim_radius = real(type.radius),
                               .victim_height = real(type.height)};
  for (const sim::TrackKey& key : definitions.tracks.front().keys)
    swing.keys.push_back({real(key.time), real(key.base), real(key.tip)});
  return test::reference::least_distance(swing);
}

/// One who stands still swings once. Another starts up to 2.6 m ahead or to a side, and runs in any direction.
Outcome swing_once(const sim::Definitions& definitions, int ticks, std::uint64_t seed) {
  test::Dice dice(seed);
  const Vec3 start = forward(Angle::from(dice.decimal(-90, 90))) * Fixed::from(dice.decimal(0.9, 2.6));
  const Vec3 way = forward({dice.between(0, full_turn.raw)}) * Fixed::from({Decimal::scale * Decimal::scale});
  sim::World world;
  sim::Stepper stepper;
  stepper.start(world, definitions, {.spawns = {{.id = UnitId{1}, .team = 1}, {.id = UnitId{2}, .position = start}}});
  Bullet bullet(poses_of(world, world, definitions).feet, definitions.unit_types.front(), Broadphase::tree,
                Collisions::blades);
  sim::Commands commands{.inputs = {{UnitId{1}, {.pressed = 1}},
                                    {UnitId{2},
                                     {static_cast<std::int32_t>(way.x.raw / Fixed::unit),
                                      static_cast<std::int32_t>(way.z.raw / Fixed::unit)}}}};
  Outcome outcome;
  for (int tick = 0; tick < ticks; ++tick, commands.clear()) {
    const sim::World before = world;
    const auto events = stepper.step(world, definitions, commands);
    outcome.riposte_hit |= std::ranges::count(events, EventKind::hit, &Event::kind) > 0;
    outcome.rays_hit |= bullet.tick(poses_of(before, world, definitions)) > 0;
    outcome.least_gap = std::min(outcome.least_gap,
                                 least_gap(before, world, definitions, static_cast<double>(tick) / ticks, 1.0 / ticks));
  }
  return outcome;
}

report::TextRow count_misses(int tick_rate, int speed) {
  const sim::Definitions definitions = definitions_for(tick_rate, speed);
  const int ticks = std::ranges::find(definitions.states, "swing", &sim::State::id)->ticks / speed;
  int hits = 0;
  int rays_missed = 0;
  int riposte_missed = 0;
  for (std::uint64_t seed = 1; seed <= trials; ++seed) {
    const Outcome outcome = swing_once(definitions, ticks, seed);
    if (outcome.least_gap > true_hit) continue;
    ++hits;
    rays_missed += outcome.rays_hit ? 0 : 1;
    riposte_missed += outcome.riposte_hit ? 0 : 1;
  }
  const double seconds = static_cast<double>(ticks) / tick_rate;
  return {std::to_string(tick_rate),
          fmt::format("{:.3f} s", seconds),
          fmt::format("{:.0f} m/s", 2 * std::numbers::pi / seconds),
          std::to_string(hits),
          fmt::format("{} ({:.1f}%)", rays_missed, 100.0 * rays_missed / hits),
          std::to_string(riposte_missed)};
}

}  // namespace

Table misses() {
  Table table{{"tick rate", "swing", "tip", "true hits", "ten rays miss", "Riposte misses"}};
  for (const int tick_rate : {60, 30}) {
    for (const int speed : {1, 2, 4, 6}) table.push_back(count_misses(tick_rate, speed));
  }
  return table;
}

}  // namespace riposte::bench
