#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/load.hpp"
#include "bench/measure.hpp"

namespace riposte::bench {
namespace {

using namespace std::chrono_literals;
using net::Clock;

constexpr std::size_t step = 30;
constexpr std::size_t most_matches = 1000;
constexpr std::chrono::seconds capacity_time{5};
constexpr auto period = Clock::duration(1s) / 60;

/// How late, in milliseconds and sorted, a thread on the server's core wakes that does nothing but sleep to each tick.
std::vector<double> bare_timer() {
  const OnCore servers(0);
  std::vector<double> lateness;
  const Clock::time_point start = Clock::now();
  for (Clock::time_point due = start + period; due < start + capacity_time; due += period) {
    std::this_thread::sleep_until(due);
    lateness.push_back(std::chrono::duration<double, std::milli>(Clock::now() - due).count());
  }
  std::ranges::sort(lateness);
  return lateness;
}

/// Adds a row for the load as it is, and says why no more can be tried, if that is so.
std::string measure(Load& load, Table& table) {
  load.play(3s);
  const double ticks = load.metric("tick_seconds_count");
  const double overruns = load.metric("tick_overruns_total");
  const double cpu = cpu_seconds_used(load.server());
  std::vector<double> lateness;
  std::jthread timer([&] { lateness = bare_timer(); });
  const Load::Counts counts = load.play(capacity_time);
  const double busy = (cpu_seconds_used(load.server()) - cpu) / capacity_time.count();
  const double on_time =
      1 - (load.metric("tick_overruns_total") - overruns) / (load.metric("tick_seconds_count") - ticks);
  timer.join();

  const double inputs = counts.inputs / static_cast<double>(load.matches() * seats_per_match) / capacity_time.count();
  table.push_back({std::to_string(load.matches()), fmt::format("{:.0f}%", busy * 100),
                   fmt::format("{:.2f}%", on_time * 100),
                   fmt::format("{:.2f}, {:.2f}", lateness[lateness.size() * 99 / 100], lateness.back()),
                   fmt::format("{:.1f}", inputs), ""});
  if (on_time < 0.99) return "too many ticks are late";
  return inputs < 57 ? "the bots cannot keep up" : "";
}

}  // namespace

Table capacity() {
  std::optional<OnCore> core(0);
  Load load(match::Transport::datagram);
  core.emplace(1);
  Table table{{"matches", "core busy", "ticks on time", "bare timer late, ms: 99%, worst", "inputs a second", ""}};
  for (std::string end; end.empty() && load.matches() < most_matches;) {
    bool has_room = true;
    for (std::size_t i = 0; i < step && has_room; ++i) {
      has_room = load.add_match();
      load.play(37ms);
    }
    end = measure(load, table);
    if (end.empty() && !has_room) end = "the server takes no more";
    table.back().back() = end;
  }
  return table;
}

}  // namespace riposte::bench
