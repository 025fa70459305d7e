#include <thread>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "bench/benchmarks.hpp"
#include "bench/delaying_proxy.hpp"
#include "bench/measure.hpp"
#include "support/host/admin.hpp"
#include "support/latency/correction_trials.hpp"
#include "support/latency/fake_network.hpp"
#include "support/latency/timing_trials.hpp"

namespace riposte::bench {
namespace {

constexpr std::array round_trips{0, 80, 150};
constexpr double fake_seconds = 180;
constexpr double real_seconds = 45;

/// One of each, for one network and round trip. Some have copies, which fit more readings into the same real time.
struct Trials {
  Trials(std::uint64_t copies, std::uint64_t brawls) {
    for (std::uint64_t seed = 1; seed <= brawls; ++seed) all.push_back(&brawl.emplace_back(seed));
    for (std::uint64_t seed = 1; seed <= copies; ++seed) {
      all.push_back(&slow.emplace_back(test::slow_attack_speed, seed));
      all.push_back(&fast.emplace_back(test::usual_attack_speed, seed));
      all.push_back(&cancel.emplace_back(seed));
      all.push_back(&blade.emplace_back(seed));
    }
    for (const char* hero : test::built_in_heroes) all.push_back(&lone.emplace_back(hero, 1));
  }

  test::PressTrial press;
  test::FireTrial fire;
  test::ComboTrial combo;
  std::deque<test::BrawlTrial> brawl;
  std::deque<test::ParryTrial> slow;
  std::deque<test::ParryTrial> fast;
  std::deque<test::CancelTrial> cancel;
  std::deque<test::BladeTrial> blade;
  std::deque<test::LoneTrial> lone;
  std::vector<test::Trial*> all{&press, &fire, &combo};
};

template <class Trial>
std::string share_in(const std::deque<Trial>& trials, test::Readings Trial::*readings) {
  test::Readings all;
  for (const Trial& trial : trials) all.add(trial.*readings);
  return fmt::format("{:.1f}% of {}", 100 * all.mean(), all.size());
}

std::string spread_of(const test::Readings& readings) {
  if (readings.quantile(0) == readings.quantile(1)) return fmt::format("{}", readings.quantile(0));
  return fmt::format("{:.2f} ({} to {})", readings.mean(), readings.quantile(0), readings.quantile(1));
}

std::vector<std::pair<std::string, std::string>> results_of(const Trials& t) {
  std::size_t corrections = 0;
  for (const test::LoneTrial& trial : t.lone) corrections += trial.corrections.size();
  test::Readings foreseeable;
  test::Readings moves;
  test::Readings others;
  for (const test::BrawlTrial& trial : t.brawl) {
    foreseeable.add(trial.own_moves(true));
    moves.add(trial.own_moves(false));
    others.add(trial.others_errors);
  }
  return {{"press to picture, mean ms", fmt::format("{:.0f}", 1000 * t.press.seconds.mean())},
          {"  most frames", fmt::format("{}", t.press.frames.quantile(1))},
          {"parries of a 0.35 s wind-up", share_in(t.slow, &test::ParryTrial::parried)},
          {"parries of the first cut", share_in(t.fast, &test::ParryTrial::parried)},
          {"3-tick cancels", share_in(t.cancel, &test::CancelTrial::cancelled)},
          {"ticks between shots", spread_of(t.fire.shot_ticks)},
          {"ticks between bursts", spread_of(t.fire.burst_ticks)},
          {"a combo's damage", spread_of(t.combo.damage)},
          {"seen blades that hit", share_in(t.blade, &test::BladeTrial::confirmed)},
          {"a lone player's corrections", std::to_string(corrections)},
          {"ten players: moved under 0.1 m", fmt::format("{:.2f}%", 100 * foreseeable.share_below(0.1))},
          {"  snapshots left out", fmt::format("{:.1f}%", 100 - 100.0 * static_cast<double>(foreseeable.size()) /
                                                                    static_cast<double>(moves.size()))},
          {"  with none left out", fmt::format("{:.2f}%", 100 * moves.share_below(0.1))},
          {"  others' error, median and 99% m",
           fmt::format("{:.2f}, {:.2f}", others.quantile(0.5), others.quantile(0.99))}};
}

void run_on_fake_network(Trials& trials, int round_trip, bool udp) {
  std::uint64_t seed = 0;
  for (test::Trial* trial : trials.all)
    test::FakeTrial(*trial, test::rough_weather(round_trip, udp), udp, ++seed).run(fake_seconds);
}

struct Player {
  test::Trial* trial = nullptr;
  std::size_t seat = 0;
  client::Client client;
};

std::vector<Player> seat_players(const test::Served& served, const Trials& trials, std::uint16_t port, bool udp) {
  std::vector<Player> players;
  for (test::Trial* trial : trials.all) {
    report::Json request{{"seats", report::Json::array()}};
    if (!trial->arena().empty()) request["arena"] = trial->arena();
    for (const std::string& seat : trial->seats())
      request["seats"].push_back(
          report::Json::parse(fmt::format(R"({{"player": "p{}", {}}})", request["seats"].size(), seat)));
    const report::Json match = served.create(request.dump());
    for (std::size_t seat = 0; seat < trial->seats().size(); ++seat) {
      auto client = client::Client::connect(fmt::format("ws://127.0.0.1:{}", port),
                                            {.token = match.at("seats").at(seat).at("token"), .udp = udp});
      require(client);
      players.push_back({trial, seat, *std::move(client)});
    }
    for (const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
         std::chrono::steady_clock::now() < end;) {
      for (Player& player : players) player.client.poll();
    }
  }
  return players;
}

void run_on_real_sockets(Trials& trials, int round_trip, bool udp) {
  spdlog::set_level(spdlog::level::warn);
  test::Served served;
  served.start(test::trial_pack());
  const DelayingProxy proxy(served.server->port(), test::rough_weather(round_trip, udp));
  std::vector<Player> players = seat_players(served, trials, proxy.port(), udp);
  // A display's clock is never quite the server's.
  constexpr auto frame_time = std::chrono::microseconds(16'683);
  const net::Clock::time_point start = net::Clock::now() + std::chrono::seconds(1);
  for (net::Clock::time_point due = net::Clock::now(); due < start + client::Seconds(real_seconds);
       due = std::max(due + frame_time, net::Clock::now())) {
    std::this_thread::sleep_until(due);
    for (Player& player : players) {
      client::Session& session = player.client.session();
      while (player.client.poll()) continue;
      require(!session.is_over(), session.reason());
      const client::Picture picture = player.client.picture();
      player.client.send(test::play_frame(*player.trial, player.seat, session, picture, session.take_events(), start,
                                          net::Clock::now()));
    }
  }
  for (const Player& player : players) require(player.client.is_on_udp() == udp, "a client is on the wrong transport");
}

void add_rows(Table& table, bool is_real, bool udp) {
  table.push_back(
      {fmt::format("{}, {}", is_real ? "REAL SOCKETS" : "FAKE NETWORK", udp ? "UDP" : "WEBSOCKET"), "", "", ""});
  const std::size_t first = table.size();
  for (const int round_trip : round_trips) {
    Trials trials(is_real ? 4 : 2, is_real ? 2 : 5);
    (is_real ? run_on_real_sockets : run_on_fake_network)(trials, round_trip, udp);
    std::size_t row = first;
    for (const auto& [name, result] : results_of(trials)) {
      if (row == table.size()) table.push_back({name});
      table[row++].push_back(result);
    }
  }
}

}  // namespace

Table latency() {
  Table table{{"", "0 ms", "80 ms", "150 ms"}};
  for (const bool is_real : {false, true}) {
    for (const bool udp : {true, false}) add_rows(table, is_real, udp);
  }
  return table;
}

}  // namespace riposte::bench
