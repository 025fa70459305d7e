#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/measure.hpp"
#include "sim/state/world_hash.hpp"
#include "support/allocations.hpp"
#include "support/host/served_fight.hpp"
#include "support/sim/scenes.hpp"

namespace riposte::bench {
namespace {

using match::Transport;
using test::ServedFight;

constexpr int serving_rounds = 5;
constexpr test::Weather far_away{.round_trip_ms = 150};

/// The first third of a fight is not measured: everyone is sent the whole world, and memory grows to what is needed.
std::size_t first_measured(const ServedFight& fight) { return fight.ticks() / 3; }

double microseconds_a_tick(const ServedFight& fight, double seconds) {
  return seconds * 1e6 / static_cast<double>(fight.ticks() - first_measured(fight));
}

double served_cost(const ServedFight& fight) {
  ServedFight::Run run(fight);
  for (std::size_t i = 0; i < first_measured(fight); ++i) run.tick();
  const double seconds = cpu_seconds_of([&] {
    for (std::size_t i = first_measured(fight); i < fight.ticks(); ++i) run.tick();
  });
  require(sim::hash(run.world()) == fight.records().back().hash, "the fight went otherwise");
  return microseconds_a_tick(fight, seconds);
}

/// The same ticks and their hashes, with no recording and no clients.
double bare_cost(const ServedFight& fight) {
  sim::World world = ServedFight::Run(fight).world();
  sim::Stepper stepper;
  const auto play = [&](std::span<const replay::TickRecord> records) {
    for (const replay::TickRecord& record : records) {
      stepper.step(world, fight.scenario().content->definitions, record.commands);
      require(sim::hash(world) == record.hash, "the fight went otherwise");
    }
  };
  const auto records = std::span(fight.records()).subspan(1);
  play(records.first(first_measured(fight)));
  return microseconds_a_tick(fight, cpu_seconds_of([&] { play(records.subspan(first_measured(fight))); }));
}

/// The share of ticks that allocate nothing, and how often the others do, leaving out keyframes.
std::string allocations_of(const ServedFight& fight) {
  ServedFight::Run run(fight);
  double ticks = 0;
  double clean = 0;
  double allocations = 0;
  for (std::size_t i = 0; i < fight.ticks(); ++i) {
    const std::int64_t before = test::allocations();
    run.tick();
    const std::int64_t made = test::allocations() - before;
    if (i < first_measured(fight) || fight.records()[i + 1].keyframe) continue;
    ++ticks;
    clean += made == 0 ? 1 : 0;
    allocations += static_cast<double>(made);
  }
  return fmt::format("{:.2f} ({:.1f}% have none)", allocations / ticks, 100 * clean / ticks);
}

void add_fight(Table& table, const std::string& name, const lab::Scenario& scenario, int seconds, bool is_crowd) {
  const ServedFight udp(scenario, Transport::datagram, far_away, seconds * 60);
  const ServedFight stream(scenario, Transport::stream, far_away, seconds * 60);
  const std::vector<double> costs = medians_of(
      serving_rounds,
      {[&] { return served_cost(udp); }, [&] { return served_cost(stream); }, [&] { return bare_cost(udp); }});
  const auto plain = [](double ratio) { return fmt::format("{:.2f}", ratio); };
  table.push_back({name, fmt::format("{:.0f}%", 100 * udp.moving()), fmt::format("{:.1f}", costs[0]),
                   fmt::format("{:.1f}", costs[1]),
                   is_crowd ? plain(costs[0] / costs[1]) : at_most(costs[0] / costs[1], 1.5),
                   fmt::format("{:.1f}", costs[2]),
                   is_crowd ? at_most(costs[0] / costs[2], 3) : plain(costs[0] / costs[2]), allocations_of(udp)});
}

}  // namespace

Table serving() {
  Table table{{"match", "players moving", "UDP", "WebSocket", "times dearer", "bare tick", "UDP takes this many",
               "allocations a tick on UDP"}};
  add_fight(table, "10 players", test::ten_heroes(1, true), 180, false);
  add_fight(table, "100 players", test::battle_with_players(100, 100), 45, false);
  add_fight(table, "64 players, 1,000 units", test::battle_with_players(1000, 64), 9, true);
  return table;
}

}  // namespace riposte::bench
