#include <thread>

#include <fmt/core.h>

#include "bench/bare_loop.hpp"
#include "bench/benchmarks.hpp"
#include "bench/colyseus.hpp"
#include "bench/load.hpp"

namespace riposte::bench {
namespace {

using namespace std::chrono_literals;
using match::Transport;

constexpr std::size_t matches = 20;
constexpr std::size_t further_matches = 40;
constexpr double hosted_clients = matches * seats_per_match;
constexpr int hosting_rounds = 3;
constexpr std::chrono::seconds measured{6};

struct Cost {
  double cpu = 0;  ///< Milliseconds a second, for each client.
  double kernel_cpu = 0;
  double mib = 0;
};

/// From seconds of CPU.
constexpr double to_ms_a_client = 1000.0 / measured.count() / hosted_clients;

Cost cost_of(pid_t server, const std::function<void()>& wait) {
  const double cpu = cpu_seconds_used(server);
  const double kernel = kernel_seconds_used(server);
  wait();
  return {(cpu_seconds_used(server) - cpu) * to_ms_a_client, (kernel_seconds_used(server) - kernel) * to_ms_a_client,
          resident_mib(server)};
}

void require_full_rate(double inputs, double snapshots, std::chrono::seconds time) {
  const double each = 1 / hosted_clients / static_cast<double>(time.count());
  require(
      inputs * each > 57 && snapshots * each > 19,
      fmt::format("each client had only {:.1f} inputs and {:.1f} snapshots a second", inputs * each, snapshots * each));
}

Cost colyseus_cost(const char* transport) {
  std::optional<OnCore> core(0);
  const test::Process server = run_colyseus("server", {transport});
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

/// Riposte's, and then that of a bare loop with packets of the sizes that Riposte's had.
std::pair<Cost, Cost> riposte_cost(Transport transport) {
  const bool is_udp = transport == Transport::datagram;
  PacketLoad packets{transport, matches * seats_per_match};
  Cost cost;
  {
    std::optional<OnCore> core(0);
    Load load(transport);
    core.emplace(1);
    load.fill(matches);
    const auto bytes = [&](const char* way) {
      return load.metric(fmt::format(R"({}_bytes_total{{transport="{}"}})", way, is_udp ? "udp" : "websocket"));
    };
    const double sent = bytes("sent");
    const double received = bytes("received");
    Load::Counts counts;
    cost = cost_of(load.server(), [&] { counts = load.play(measured); });
    require_full_rate(counts.inputs, counts.snapshots, measured);
    require(counts.hits > hosted_clients, "the bots hardly fought");
    packets.input_bytes = static_cast<std::size_t>((bytes("received") - received) / counts.inputs);
    packets.snapshot_bytes = static_cast<std::size_t>((bytes("sent") - sent) / counts.snapshots);
  }
  packets.input_bytes += is_udp ? net::packet_overhead_bytes : 6;
  packets.snapshot_bytes += is_udp ? net::packet_overhead_bytes : 4;
  return {cost, {bare_loop_seconds(packets, measured) * to_ms_a_client}};
}

double kib_for_a_further_match() {
  Load load(Transport::datagram);
  load.fill(matches);
  const double before = resident_mib(load.server());
  load.fill(matches + further_matches);
  return (resident_mib(load.server()) - before) * 1024 / further_matches;
}

/// One server's cost in each round.
struct Readings {
  std::vector<Cost> costs;

  const Cost& median() {
    std::ranges::sort(costs, {}, &Cost::cpu);
    return costs[costs.size() / 2];
  }
  report::TextRow row(const char* name) {
    const Cost& cost = median();
    const bool is_process = cost.mib > 0;
    return {name, fmt::format("{:.2f}", cost.cpu), fmt::format("{:.2f} to {:.2f}", costs.front().cpu, costs.back().cpu),
            is_process ? fmt::format("{:.2f}", cost.kernel_cpu) : "",
            is_process ? fmt::format("{:.1f}", cost.mib) : ""};
  }
};

}  // namespace

Table hosting() {
  // Its makers publish it on GitHub alone, so it is measured only where someone has installed it.
  const bool has_uws = std::filesystem::exists(test::source_path("bench/colyseus/node_modules/uWebSockets.js"));
  Readings ws;
  Readings uws;
  std::array<Readings, 2> riposte;  // By transport, as is the next.
  std::array<Readings, 2> bare;
  for (int round = 0; round < hosting_rounds; ++round) {
    ws.costs.push_back(colyseus_cost("ws"));
    if (has_uws) uws.costs.push_back(colyseus_cost("uws"));
    for (const Transport transport : {Transport::datagram, Transport::stream}) {
      const auto [own, least] = riposte_cost(transport);
      riposte.at(number(transport)).costs.push_back(own);
      bare.at(number(transport)).costs.push_back(least);
    }
  }

  Table table{{"server", "ms a second for a client", "range", "in the kernel", "MiB", "times cheaper than with ws",
               "than with uWS", "times the bare loop", "KiB for a further match"},
              ws.row("Colyseus, ws")};
  if (has_uws) table.push_back(uws.row("Colyseus, uWebSockets.js"));
  const auto add = [&](Transport transport, const char* name, double target) {
    Readings& own = riposte.at(number(transport));
    Readings& least = bare.at(number(transport));
    const double cpu = own.median().cpu;
    report::TextRow& row = table.emplace_back(own.row(name));
    row.insert(row.end(),
               {at_least(ws.median().cpu / cpu, target), has_uws ? at_least(uws.median().cpu / cpu, target) : "",
                at_most(cpu / least.median().cpu, 1.5)});
    if (transport == Transport::datagram) row.push_back(at_most(kib_for_a_further_match(), 512));
    table.push_back(least.row("  a bare loop"));
  };
  add(Transport::datagram, "Riposte, UDP", 3);
  add(Transport::stream, "Riposte, WebSocket", 2);
  for (report::TextRow& row : table) row.resize(table.front().size());
  return table;
}

}  // namespace riposte::bench
