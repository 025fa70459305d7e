#include <algorithm>
#include <array>
#include <span>

#include <fmt/core.h>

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
    Benchmark{"latency", "What a player feels, by network and round trip", latency},
    Benchmark{"prediction", "The predictor's CPU time at 150 ms, among ten players", prediction},
    Benchmark{"hosting", "A server with 20 matches of 10 clients", hosting},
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
