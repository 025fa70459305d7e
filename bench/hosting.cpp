#include <thread>

#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/colyseus.hpp"
#include "bench/load.hpp"

namespace riposte::bench {
namespace {

using namespace std::chrono_literals;
using match::Transport;

constexpr std::size_t matches = 20;
constexpr std::size_t further_matches = 40;
constexpr double clients = matches * seats_per_match;
constexpr int hosting_rounds = 3;
/// Time for fights to begin, and for Node to compile what is hot.
constexpr std::chrono::seconds warm_up{6};
constexpr std::chrono::seconds measured{6};

struct Cost {
  double cpu = 0;  ///< Milliseconds a second, for each client.
  double kernel_cpu = 0;
  double mib = 0;
};

Cost cost_of(pid_t server, const std::function<void()>& wait) {
  const double cpu = cpu_seconds_used(server);
  const double kernel = kernel_seconds_used(server);
  wait();
  constexpr double scale = 1000.0 / measured.count() / clients;
  return {(cpu_seconds_used(server) - cpu) * scale, (kernel_seconds_used(server) - kernel) * scale,
          resident_mib(server)};
}

void require_full_rate(double inputs, double snapshots, std::chrono::seconds time) {
  const double each = 1 / clients / static_cast<double>(time.count());
  require(
      inputs * each > 57 && snapshots * each > 19,
      fmt::format("each client had only {:.1f} inputs and {:.1f} snapshots a second", inputs * each, snapshots * each));
}

Cost colyseus_cost() {
  std::optional<OnCore> core(0);
  const test::Process server = run_colyseus("server");
  core.emplace(1);
  const std::string port = server.await_word("ws://").substr(std::string_view("ws://127.0.0.1:").size());
  const std::chrono::seconds time = warm_up + measured + 1s;
  test::Process players = run_colyseus(
      "clients", {port, std::to_string(matches), std::to_string(seats_per_match), std::to_string(time.count())});
  players.await_word("playing");
  std::this_thread::sleep_for(warm_up);
  const Cost cost = cost_of(server.id(), [] { std::this_thread::sleep_for(measured); });
  const report::Json figures = figures_from(players);
  require_full_rate(figures.at("inputs"), figures.at("snapshots"), time);
  return cost;
}

void fill(Load& load, std::size_t count) {
  while (load.matches() < count) {
    require(load.add_match(), "the server is full");
    // Matches do not all begin at one moment.
    load.play(37ms);
  }
  load.play(warm_up);
}

Cost riposte_cost(Transport transport) {
  std::optional<OnCore> core(0);
  Load load(transport);
  core.emplace(1);
  fill(load, matches);
  Load::Counts counts;
  const Cost cost = cost_of(load.server(), [&] { counts = load.play(measured); });
  require_full_rate(counts.inputs, counts.snapshots, measured);
  require(counts.hits > clients, "the bots hardly fought");
  return cost;
}

double kib_for_a_further_match() {
  Load load(Transport::datagram);
  fill(load, matches);
  const double before = resident_mib(load.server());
  fill(load, matches + further_matches);
  return (resident_mib(load.server()) - before) * 1024 / further_matches;
}

}  // namespace

Table hosting() {
  std::array<std::vector<Cost>, 3> readings;
  for (int round = 0; round < hosting_rounds; ++round) {
    readings[0].push_back(colyseus_cost());
    readings[1].push_back(riposte_cost(Transport::datagram));
    readings[2].push_back(riposte_cost(Transport::stream));
  }
  for (std::vector<Cost>& costs : readings) std::ranges::sort(costs, {}, &Cost::cpu);
  const Cost& peer = readings[0][hosting_rounds / 2];

  Table table{{"server", "ms a second for a client", "range", "in the kernel", "times cheaper", "MiB", "share",
               "KiB for a further match"}};
  const auto add = [&](const char* name, const std::vector<Cost>& costs, double target) {
    const Cost& cost = costs[hosting_rounds / 2];
    table.push_back({name, fmt::format("{:.2f}", cost.cpu),
                     fmt::format("{:.2f} to {:.2f}", costs.front().cpu, costs.back().cpu),
                     fmt::format("{:.2f}", cost.kernel_cpu), target > 0 ? at_least(peer.cpu / cost.cpu, target) : "",
                     fmt::format("{:.1f}", cost.mib), target > 0 ? at_most(cost.mib / peer.mib, 0.25) : "", ""});
  };
  add("Colyseus", readings[0], 0);
  add("Riposte, UDP", readings[1], 5);
  table.back().back() = at_most(kib_for_a_further_match(), 512);
  add("Riposte, WebSocket", readings[2], 3);
  return table;
}

}  // namespace riposte::bench
