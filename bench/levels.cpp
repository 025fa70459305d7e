#include <cmath>

#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/bullet_characters.hpp"
#include "bench/detour.hpp"
#include "bench/measure.hpp"
#include "sim/collision/collision_world.hpp"
#include "support/levels/sight_trial.hpp"
#include "support/sim/reals.hpp"

namespace riposte::bench {
namespace {

using test::hero_body;
using test::real;

constexpr int level_rounds = 7;
constexpr std::size_t runners = 20;
constexpr int run_ticks = 1200;

/// Each tick's new headings, as move inputs.
std::vector<sim::Commands> running_orders(test::Dice& dice) {
  std::vector<sim::Commands> ticks(run_ticks);
  for (std::size_t tick = 0; tick < ticks.size(); tick += 60) {
    for (std::uint32_t id = 1; id <= runners; ++id) {
      const Vec3 way = forward(Angle::degrees(dice.between(0, 359)));
      ticks[tick].inputs.push_back(
          {UnitId{id},
           {static_cast<std::int32_t>(way.x.to_decimal().raw), static_cast<std::int32_t>(way.z.to_decimal().raw)}});
    }
  }
  return ticks;
}

double riposte_running(const replay::Content& content, std::span<const Vec3> starts,
                       std::span<const sim::Commands> ticks, double& metres) {
  sim::World world{.arena = sim::ArenaIndex{1}};
  sim::Commands first;
  for (const Vec3& at : starts)
    first.spawns.push_back(
        {.id = UnitId{static_cast<std::uint32_t>(first.spawns.size() + 1)}, .position = at, .respawn_delay = 1});
  sim::Stepper stepper;
  stepper.start(world, content.definitions, first);
  std::vector<Vec3> places(starts.begin(), starts.end());
  metres = 0;
  return cpu_seconds_of([&] {
    for (const sim::Commands& commands : ticks) {
      stepper.step(world, content.definitions, commands);
      for (std::size_t i = 0; i < places.size(); ++i) {
        const Vec3 way = world.units[i].position - std::exchange(places[i], world.units[i].position);
        metres += std::min(0.1, std::hypot(real(way.x), real(way.z)));
      }
    }
  });
}

double bullet_running(const sim::Level& level, std::span<const Vec3> starts, std::span<const sim::Commands> ticks,
                      double& metres) {
  constexpr float stride = 5.0F / 60 / Decimal::scale;
  BulletCharacters characters(level, hero_body, starts);
  metres = 0;
  return cpu_seconds_of([&] {
    for (const sim::Commands& commands : ticks) {
      for (const auto& [unit, input] : commands.inputs)
        characters.steer(number(unit) - 1, static_cast<float>(input.move_x) * stride,
                         static_cast<float>(input.move_z) * stride);
      metres += characters.tick();
    }
  });
}

double metres_of(const Vec3& from, const sim::NavPath& path) {
  double metres = 0;
  sim::GridPoint at = sim::to_grid(from);
  for (const sim::Corner& corner : path.corners) {
    metres += std::hypot(corner.at[0] - at[0], corner.at[2] - at[2]) / sim::grid_steps_per_metre;
    at = corner.at;
  }
  return metres;
}

}  // namespace

Table moving() {
  const sim::Arena arena = test::arena_on(test::chosen_level());
  test::Tables tables;
  tables.add("arenas", "id=level, kill_height=-5")
      .set_level("level", arena.level->bytes())
      .set("units", "", "step_height=0.49");
  const auto content = replay::make_content(tables.pack(), 60);
  test::Dice dice(1);
  const std::vector<Vec3> starts = test::connected_places(arena, runners, dice);
  const std::vector<sim::Commands> ticks = running_orders(dice);
  std::array<double, 2> metres{};
  const std::vector<double> seconds =
      medians_of(level_rounds, {[&] { return riposte_running(*content, starts, ticks, metres[0]); },
                                [&] { return bullet_running(*arena.level, starts, ticks, metres[1]); }});
  const auto row = [&](const char* name, std::size_t i, const std::string& ratio) {
    return report::TextRow{name, fmt::format("{:.2f}", seconds[i] * 1e6 / runners / run_ticks),
                           fmt::format("{:.1f}", metres.at(i) * 60 / runners / run_ticks), ratio};
  };
  return {{fmt::format("{} triangles", arena.level->triangles().size()), "microseconds", "mean m/s", "times Riposte's"},
          row("Riposte's whole tick", 0, ""),
          row("Bullet's character controller", 1, at_least(seconds[1] / seconds[0], 5))};
}

Table paths() {
  const sim::Arena arena = test::arena_on(test::chosen_level());
  const sim::CollisionWorld world(arena);
  std::unique_ptr<Detour> detour;
  const std::array building{cpu_seconds_of([&] { arena.nav_meshes.find(arena, {hero_body}); }),
                            cpu_seconds_of([&] { detour = std::make_unique<Detour>(*arena.level, hero_body); })};
  const sim::NavMesh& mesh = arena.nav_meshes.find(arena, {hero_body});

  test::Dice dice(1);
  const std::vector<Vec3> places = test::connected_places(arena, 4000, dice);
  std::vector<std::pair<Vec3, Vec3>> journeys;
  for (std::size_t i = 0; i < places.size(); i += 2) {
    if (detour->find(places[i], places[i + 1])) journeys.emplace_back(places[i], places[i + 1]);
  }
  require(journeys.size() * 4 > places.size(), "Detour finds under half of the paths");

  sim::Pathfinder pathfinder;
  std::array<double, 2> metres{};
  const auto timed = [&](double& sum, const auto& find) {
    sum = 0;
    return cpu_seconds_of([&] {
      for (const auto& [from, goal] : journeys) sum += find(from, goal);
    });
  };
  const auto own = [&](const Vec3& from, const Vec3& goal) {
    const sim::NavPath path = pathfinder.find(mesh, world, {}, from, goal);
    if (!path.reaches_goal) throw std::runtime_error("a path was not found");
    return metres_of(from, path);
  };
  const auto peer = [&](const Vec3& from, const Vec3& goal) { return detour->find(from, goal).value_or(0); };
  const std::vector<double> seconds =
      medians_of(level_rounds * 3, {[&] { return timed(metres[0], own); }, [&] { return timed(metres[1], peer); }});

  const auto count = static_cast<double>(journeys.size());
  const auto row = [&](const char* name, std::size_t i, std::size_t polygons, const std::string& ratio) {
    return report::TextRow{name,
                           std::to_string(polygons),
                           fmt::format("{:.0f}", building.at(i) * 1000),
                           fmt::format("{:.1f}", metres.at(i) / count),
                           fmt::format("{:.2f}", seconds[i] * 1e6 / count),
                           ratio};
  };
  return {{fmt::format("{} paths", journeys.size()), "polygons", "ms to build", "mean metres", "microseconds",
           "times Riposte's"},
          row("Riposte", 0, mesh.polygons.size(), ""),
          row("Detour", 1, static_cast<std::size_t>(detour->polygons()), at_least(seconds[1] / seconds[0], 1))};
}

Table sight() {
  constexpr int seconds = 120;
  test::Dice dice(1);
  Table table{{"level", "camera", "round trip", "unseen", "withheld", "microseconds a tick", "with sight off",
               "untested", "frames that lack one", "in view of eyes", "of a camera"}};
  for (const auto& [name, level] :
       {std::pair{"chosen", test::chosen_level()}, {"25 rooms", test::many_rooms(dice).level()}}) {
    for (const auto& [camera, round_trip] : {std::pair{6, 0}, {6, 80}, {6, 150}, {0, 80}}) {
      const test::Lines settings{fmt::format("key=camera_distance, value={}", camera)};
      const auto found = test::SightTrial(level, 1, settings).run(round_trip, seconds, camera == 0 ? 0 : 4);
      const auto unfiltered = test::SightTrial(level, 1, {"key=line_of_sight, value=0"}).run(round_trip, seconds, 0);
      require(unfiltered.withheld == 0, "an enemy was withheld with sight off");
      const auto cost = [&](double total) { return fmt::format("{:.0f}", total * 1e6 / 60 / seconds); };
      const auto share = [&](std::int64_t count) {
        return fmt::format("{:.1f}%", 100.0 * static_cast<double>(count) / static_cast<double>(found.updates));
      };
      table.push_back({name, fmt::format("{} m", camera), fmt::format("{} ms", round_trip), share(found.unseen),
                       share(found.withheld), cost(found.server_seconds), cost(unfiltered.server_seconds),
                       std::to_string(found.untested), std::to_string(found.absences),
                       std::to_string(found.seen_by_eyes.size()), std::to_string(found.seen_by_camera.size())});
    }
  }
  return table;
}

}  // namespace riposte::bench
