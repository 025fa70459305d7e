#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/load.hpp"
#include "bench/measure.hpp"

// A server can take more until its busiest thread is full, so that thread's share says how well it scales. Measuring it
// under one load needs no more cores than the load itself does.

namespace riposte::bench {
namespace {

constexpr std::size_t scaled_matches = 40;
constexpr std::chrono::seconds scaled_time{5};

double busiest_thread(match::Transport transport, int workers) {
  Load load(transport, {}, workers);
  load.fill(scaled_matches);
  std::map<pid_t, double> before = thread_seconds_used(load.server());
  load.play(scaled_time);
  double most = 0;
  for (const auto& [thread, seconds] : thread_seconds_used(load.server()))
    most = std::max(most, seconds - before[thread]);
  return most / scaled_time.count();
}

}  // namespace

Table workers() {
  Table table{{"transport", "one worker", "two workers", "times the room"}};
  for (const match::Transport transport : {match::Transport::datagram, match::Transport::stream}) {
    const std::vector<double> shares =
        medians_of(3, {[&] { return busiest_thread(transport, 1); }, [&] { return busiest_thread(transport, 2); }});
    table.push_back({transport == match::Transport::datagram ? "UDP" : "WebSocket",
                     fmt::format("{:.1f}%", 100 * shares[0]), fmt::format("{:.1f}%", 100 * shares[1]),
                     at_least(shares[0] / shares[1], 1.8)});
  }
  return table;
}

}  // namespace riposte::bench
