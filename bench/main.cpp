#include <algorithm>
#include <array>
#include <span>

#include <fmt/core.h>
#include <sys/resource.h>

#include "bench/benchmarks.hpp"

namespace riposte::bench {
namespace {

struct Benchmark {
  std::string_view name;
  std::string_view title;
  Table (*run)();
  bool is_usual = true;  ///< If not, it runs only by name.
};

constexpr std::array benchmarks{
    Benchmark{"ticks", "A whole tick and its hash, in ns of CPU for each unit", ticks},
    Benchmark{"growth", "The built-in heroes and their AI, in ns of CPU for each unit and tick", growth},
    Benchmark{"heap", "Units in one heap, all swinging, in ms of CPU for a tick", heap},
    Benchmark{"formulas", "A formula of ten terms, in ns of CPU", formulas},
    Benchmark{"parts", "A crowd's tick with ten moving parts on every unit, in ns of CPU for a unit", parts},
    Benchmark{"misses", "True hits that are missed", misses},
    Benchmark{"moving", "A unit that runs about a level, in CPU time for a tick", moving},
    Benchmark{"paths", "A path across a level, in CPU time", paths},
    Benchmark{"sight", "Five players against five on a level, and what they are not sent", sight},
    Benchmark{"payload", "Bytes in a snapshot", payload},
    Benchmark{"fighting", "Bytes in a snapshot of the built-in heroes as they fight", fighting},
    Benchmark{"wander", "500 objects that wander, as in unity-netcode-benchmark, in kB a second to one client", wander},
    Benchmark{"upload", "What one of ten players sends, in kB a second", upload},
    Benchmark{"serving", "A served tick with no sockets and no cipher, in us of CPU", serving},
    Benchmark{"latency", "What a player feels, by network and round trip", latency},
    Benchmark{"prediction", "The predictor's CPU time at 150 ms, among ten players", prediction},
    Benchmark{"hosting", "A server with 20 matches of 10 clients", hosting},
    Benchmark{"workers", "The busiest thread of a server with 40 matches of 10 clients, as a share of a core", workers},
    Benchmark{"admission", "What matches are planned to take, and what they take, as shares of a core", admission},
    Benchmark{"capacity", "Matches of 10 clients on UDP, with the server held to one core", capacity},
    Benchmark{"verify", "replay verify of ten heroes in the courtyard, on one core", verify},
    Benchmark{"balance", "balance, in seconds by the clock", balance},
    Benchmark{"failover", "Three servers on one store, with 30 matches, through crashes and outages", failover, false},
    Benchmark{"soak", "A server's memory and descriptors, as matches come and go for 20 minutes", soak, false},
};

void run(const Benchmark& benchmark) {
  fmt::print("{}: {}\n", benchmark.name, benchmark.title);
  static_cast<void>(std::fflush(stdout));
  std::vector<std::string> lines;
  report::add_table(benchmark.run(), lines);
  for (const std::string& line : lines) fmt::print("{}{}\n", line.empty() ? "" : "  ", line);
}

int run(const std::vector<std::string_view>& names) {
  for (const std::string_view name : names) {
    if (std::ranges::count(benchmarks, name, &Benchmark::name) == 1) continue;
    fmt::print(stderr,
               "Usage: ./dev bench [NAME...]\n\nThere is no benchmark '{}'. With no name, all but the last two run:\n",
               name);
    for (const Benchmark& benchmark : benchmarks) fmt::print(stderr, "  {:<12}{}\n", benchmark.name, benchmark.title);
    return 2;
  }
  // Each bot has two sockets.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  int status = 0;
  for (const Benchmark& benchmark : benchmarks) {
    try {
      if (names.empty() ? benchmark.is_usual : std::ranges::count(names, benchmark.name) > 0) run(benchmark);
    } catch (const std::exception& fault) {
      fmt::print(stderr, "  It could not be measured: {}\n\n", fault.what());
      status = 1;
    }
  }
  return status;
}

}  // namespace
}  // namespace riposte::bench

int main(int argc, char** argv) { return riposte::bench::run({argv + 1, argv + argc}); }
