#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/load.hpp"
#include "bench/measure.hpp"
#include "host/runtime/load.hpp"

namespace riposte::bench {
namespace {

constexpr std::chrono::seconds admitted_time{5};

/// For each match: the load that the server reports, and the whole server's CPU time.
std::pair<double, double> loads_of(const Lineup& lineup, std::size_t count, match::Transport transport) {
  std::optional<OnCore> core(0);
  Load load(transport, lineup);
  core.emplace(1);
  load.fill(count);
  const double before = cpu_seconds_used(load.server());
  const Load::Counts counts = load.play(admitted_time);
  const double used = (cpu_seconds_used(load.server()) - before) / admitted_time.count();
  require(counts.snapshots > 19.0 * static_cast<double>(count * lineup.players) * admitted_time.count(),
          "the bots were sent too few snapshots");
  return {load.metric("load") / static_cast<double>(count), used / static_cast<double>(count)};
}

}  // namespace

Table admission() {
  Table table{{"players", "units", "matches", "planned", "on UDP: counted", "taken", "on WebSocket: counted", "taken",
               "UDP's times dearer"}};
  const auto percent = [](double load) { return fmt::format("{:.2f}%", 100 * load); };
  for (const auto& [lineup, count] :
       {std::pair<Lineup, std::size_t>{{2}, 60}, {{10}, 20}, {{4, 50}, 10}, {{100}, 1}, {{60, 300}, 1}}) {
    const auto udp = loads_of(lineup, count, match::Transport::datagram);
    const auto stream = loads_of(lineup, count, match::Transport::stream);
    table.push_back({std::to_string(lineup.players), std::to_string(lineup.units), std::to_string(count),
                     percent(host::estimated_load(lineup.units, lineup.players, 60, 3)), percent(udp.first),
                     percent(udp.second), percent(stream.first), percent(stream.second),
                     at_most(udp.second / stream.second, 1.5)});
  }
  return table;
}

}  // namespace riposte::bench
