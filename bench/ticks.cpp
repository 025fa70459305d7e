#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/floor.hpp"
#include "bench/measure.hpp"
#include "pack/formula/compile_formula.hpp"
#include "sim/formulas/evaluate.hpp"
#include "sim/state/world_hash.hpp"
#include "sim/step.hpp"
#include "support/sim/scenes.hpp"

namespace riposte::bench {
namespace {

using test::Scene;

constexpr int rounds = 5;
/// Ticks at the start of each round that are not timed, in which every contender fills its working memory.
constexpr std::size_t untimed = 10;

/// Runs `tick(i)` for each of the scene's ticks, and gives the nanoseconds for each unit and tick.
double cost_of(const Scene& scene, const std::function<std::int64_t(std::size_t)>& tick) {
  for (std::size_t i = 0; i < untimed; ++i) tick(i);
  std::int64_t found = 0;
  const double seconds = cpu_seconds_of([&] {
    for (std::size_t i = untimed; i < scene.ticks.size(); ++i) found += tick(i);
  });
  require(found > 0, "nothing was hit");
  return seconds * 1e9 / static_cast<double>((scene.ticks.size() - untimed) * scene.world.units.size());
}

/// A scene, played from its start.
class Performance {
 public:
  explicit Performance(const Scene& scene) : scene_(scene), world_(scene.world) {}

  /// The number of hits.
  std::int64_t tick(std::size_t i) {
    const auto events = stepper_.step(world_, scene_.content->definitions, scene_.ticks[i]);
    hash_ = sim::hash(world_);
    return std::ranges::count(events, EventKind::hit, &Event::kind);
  }
  const sim::World& world() const { return world_; }

 private:
  const Scene& scene_;
  sim::World world_;
  sim::Stepper stepper_;
  volatile std::uint64_t hash_ = 0;
};

double riposte_cost(const Scene& scene) {
  Performance performance(scene);
  return cost_of(scene, [&](std::size_t i) { return performance.tick(i); });
}

std::vector<Poses> poses_in(const Scene& scene) {
  std::vector<Poses> poses;
  Performance performance(scene);
  sim::World before;
  for (std::size_t i = 0; i < scene.ticks.size(); ++i) {
    before = performance.world();
    performance.tick(i);
    poses.push_back(poses_of(before, performance.world(), scene.content->definitions));
  }
  return poses;
}

report::TextRow beside_bullet(int units) {
  const Scene scene = test::crowd(units, std::max(70, 200'000 / units));
  const std::vector<Poses> poses = poses_in(scene);
  std::vector<std::vector<Floor::Spot>> spots(poses.size());
  std::ranges::transform(poses, spots.begin(), Floor::spots_of);

  const auto floor_cost = [&] {
    Floor floor;
    return cost_of(scene, [&](std::size_t i) { return floor.tick(spots[i]); });
  };
  const auto bullet_cost = [&](Broadphase broadphase, Collisions collisions) {
    return [&, broadphase, collisions] {
      Bullet bullet(poses.front().feet, scene.content->definitions.unit_types.front(), broadphase, collisions);
      return cost_of(scene, [&](std::size_t i) { return bullet.tick(poses[i]); });
    };
  };
  const std::vector<double> costs =
      medians_of(rounds, {[&] { return riposte_cost(scene); }, floor_cost,
                          bullet_cost(Broadphase::tree, Collisions::blades_and_bodies),
                          bullet_cost(Broadphase::sweep_and_prune, Collisions::blades_and_bodies),
                          bullet_cost(Broadphase::tree, Collisions::blades),
                          bullet_cost(Broadphase::sweep_and_prune, Collisions::blades)});
  return {std::to_string(units),
          fmt::format("{:.0f}", costs[0]),
          fmt::format("{:.0f}, {:.0f}", costs[2], costs[3]),
          at_least(std::min(costs[2], costs[3]) / costs[0], 5),
          fmt::format("{:.0f}, {:.0f}", costs[4], costs[5]),
          fmt::format("{:.2f}", std::min(costs[4], costs[5]) / costs[0]),
          fmt::format("{:.0f}", costs[1]),
          fmt::format("{:.1f}", costs[0] / costs[1])};
}

/// In nanoseconds, for one unit of the scene against another, to the result that a cell would have.
double formula_cost(const Scene& scene, std::string_view text) {
  const auto compiled =
      pack::compile_formula({text, {pack::with::two_units}}, pack::Vocabulary(scene.content->pack.sheets()));
  require(static_cast<bool>(compiled), compiled.error().message);
  sim::Definitions definitions = scene.content->definitions;
  const auto formula = static_cast<sim::FormulaIndex>(definitions.formulas.size());
  definitions.formulas.push_back(compiled->formula);
  sim::World world = scene.world;
  sim::Scratch scratch;
  const sim::TickContext ctx{world, definitions, scratch};
  constexpr int sweeps = 20'000;
  std::int64_t total = 0;
  const double seconds = cpu_seconds_of([&] {
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      for (std::size_t i = 1; i < world.units.size(); ++i)
        total += sim::number_of(ctx, formula, sim::situation_of(world.units[i - 1], &world.units[i])).raw;
    }
  });
  require(total != 0, "the formula came to nothing");
  return seconds * 1e9 / static_cast<double>(sweeps * (world.units.size() - 1));
}

}  // namespace

Table ticks() {
  Table table{{"units", "Riposte", "Bullet (tree, sweep)", "times cheaper", "its rays alone", "times cheaper", "floor",
               "times the floor"}};
  for (const int units : {100, 1000, 10'000}) table.push_back(beside_bullet(units));
  return table;
}

Table growth() {
  const Scene small = test::battle(1000, 190);
  const Scene large = test::battle(10'000, 190);
  const std::vector<double> costs =
      medians_of(rounds, {[&] { return riposte_cost(small); }, [&] { return riposte_cost(large); }});
  return {{"1,000 units", "10,000 units", "growth"},
          {fmt::format("{:.0f}", costs[0]), fmt::format("{:.0f}", costs[1]), at_most(costs[1] / costs[0], 1.25)}};
}

Table parts() {
  Table table{{"units", "one capsule", "ten parts", "times"}};
  for (const int units : {100, 1000}) {
    const Scene plain = test::crowd(units, 200'000 / units);
    const Scene jointed = test::crowd_with_parts(units, 200'000 / units);
    const std::vector<double> costs =
        medians_of(rounds, {[&] { return riposte_cost(plain); }, [&] { return riposte_cost(jointed); }});
    table.push_back({std::to_string(units), fmt::format("{:.0f}", costs[0]), fmt::format("{:.0f}", costs[1]),
                     at_most(costs[1] / costs[0], 2)});
  }
  return table;
}

Table formulas() {
  const Scene crowd = test::crowd(100, 2000);
  const Scene battle = test::battle(100, 600);
  const std::array<std::pair<const char*, const char*>, 2> texts{
      {{"a weighted sum",
        "40 + 0.6 * source.magic_atk + 0.3 * source.phy_atk + 2 * source.level + 0.02 * source.max_hp + 0.1 * source.hp"
        " + 0.25 * target.max_hp - 0.25 * target.hp - 0.5 * target.phy_def - 0.2 * target.magic_def"},
       {"a choice, a bound and a quotient",
        "if(target.hp < 0.3 * target.max_hp, 2, 1) * max(5, source.phy_atk + 4 * source.level) * 100 / (100 + "
        "target.phy_def)"}}};
  Table table{{"formula", "cost", "a crowd unit's tick", "share", "a hero's tick", "share"}};
  for (const auto& text : texts) {
    const std::vector<double> costs =
        medians_of(rounds, {[&] { return formula_cost(battle, text.second); }, [&] { return riposte_cost(crowd); },
                            [&] { return riposte_cost(battle); }});
    table.push_back({text.first, fmt::format("{:.1f}", costs[0]), fmt::format("{:.0f}", costs[1]),
                     at_most(costs[0] / costs[1], 0.1), fmt::format("{:.0f}", costs[2]),
                     at_most(costs[0] / costs[2], 0.1)});
  }
  return table;
}

Table heap() {
  Table table{{"units", "worst tick", "mean", "most hits in a tick"}};
  for (const int units : {250, 500, 1000}) {
    const Scene scene = test::heap(units, 48);
    Performance performance(scene);
    std::vector<double> times(scene.ticks.size());
    std::int64_t most_hits = 0;
    for (std::size_t i = 0; i < scene.ticks.size(); ++i)
      times[i] = 1000 * cpu_seconds_of([&] { most_hits = std::max(most_hits, performance.tick(i)); });
    table.push_back({std::to_string(units), fmt::format("{:.0f}", std::ranges::max(times)),
                     fmt::format("{:.0f}", std::reduce(times.begin(), times.end()) / static_cast<double>(times.size())),
                     std::to_string(most_hits)});
  }
  return table;
}

}  // namespace riposte::bench
