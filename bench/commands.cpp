#include <chrono>

#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/measure.hpp"
#include "lab/bot.hpp"
#include "lab/scenario/play.hpp"
#include "support/host/fake_match.hpp"
#include "support/host/process.hpp"
#include "support/recordings.hpp"
#include "support/sim/scenes.hpp"

// The program itself, from its start to its exit.

namespace riposte::bench {
namespace {

constexpr int match_seconds = 600;

/// As a server records a match whose seats are all taken by bots.
void record_players(const std::filesystem::path& file) {
  lab::Scenario scenario = test::ten_heroes(match_seconds, true);
  scenario.world.keeps_pose_history = true;
  test::FakeMatch fake(scenario, {.snapshot_interval = 3}, {80, 10, 1});
  for (std::uint16_t seat = 1; seat <= 10; ++seat)
    fake.join(seat, true).controls = [bot = lab::Bot(seat)](test::FakeClient& self) mutable {
      return bot.think(self.session);
    };
  fake.run(match_seconds * 60);
  const replay::Block ending = fake.match().close(fake.output);
  fake.carry();
  fake.blocks.push_back(ending);
  test::write_blocks(file, fake.blocks);
}

test::Finished succeed(std::vector<std::string> arguments) {
  test::Finished finished = test::riposte(std::move(arguments));
  require(finished.exit == 0, finished.out + finished.err);
  return finished;
}

}  // namespace

Table verify() {
  const test::TempFolder folder;
  require(lab::play(test::ten_heroes(match_seconds, false), {.recording = folder / "AI.rpl"}));
  record_players(folder / "players.rpl");
  const OnCore one_core(0);
  Table table{{"played by", "seconds of play", "seconds of CPU", "times real time"}};
  for (const std::string name : {"AI", "players"}) {
    const auto run = [&] { return succeed({"replay", "verify", folder / (name + ".rpl")}).cpu_seconds; };
    const double cpu = medians_of(7, {run}).front();
    table.push_back(
        {name, std::to_string(match_seconds), fmt::format("{:.3f}", cpu), at_least(match_seconds / cpu, 2500)});
  }
  return table;
}

Table balance() {
  const auto on = [](const char* threads) {
    return [threads] {
      const auto start = std::chrono::steady_clock::now();
      succeed({"balance", "--count", "400", "--threads", threads});
      return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
  };
  const std::vector<double> times = medians_of(3, {on("1"), on("2")});
  return {{"one core", "two cores", "times faster"},
          {fmt::format("{:.2f}", times[0]), fmt::format("{:.2f}", times[1]), at_least(times[0] / times[1], 1.8)}};
}

}  // namespace riposte::bench
