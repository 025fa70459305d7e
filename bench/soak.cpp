#include <csignal>
#include <deque>
#include <thread>

#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/measure.hpp"
#include "lab/bot.hpp"
#include "net/limits.hpp"
#include "support/dice.hpp"
#include "support/host/admin.hpp"
#include "support/host/process.hpp"
#include "support/host/raw_socket.hpp"

namespace riposte::bench {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using report::Json;

constexpr int minutes = 20;
/// By then its caches are full.
constexpr int warm_minutes = 5;
constexpr double allowed_growth = 1.1;
constexpr std::size_t matches_at_once = 8;

/// Twice a second a match begins and another ends, and so does a visit to the practice match. Each does so in any of
/// the ways that it can.
class Soak {
 public:
  void play_for(Clock::duration time) {
    const Clock::time_point end = Clock::now() + time;
    for (int frame = 0; Clock::now() < end; ++frame) {
      if (frame % 30 == 0) turn_over();
      for (Party& party : parties_) {
        for (Player& player : party.players) play(player);
      }
      std::this_thread::sleep_for(16ms);
    }
  }

  /// Ends all, and waits for the server to have let go.
  void rest() {
    while (!parties_.empty()) end_oldest();
    require(test::eventually([&] { return metric("matches") == 0 && metric("clients") == 0; }), "it does not empty");
    require(metric(R"(matches_finished_total{cause="failed"})") == 0, "a match failed");
    call("POST /v1/matches/practice/end");
    std::this_thread::sleep_for(net::handshake_time + 1s);
  }

  double resident() const { return resident_mib(server_.id()); }
  std::ptrdiff_t descriptors() const {
    return std::distance(std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", server_.id())), {});
  }
  void stop() {
    server_.signal(SIGTERM);
    require(server_.wait().exit == 0, "the server does not exit with 0");
  }

  int matches = 0;
  int welcomed = 0;

 private:
  struct Player {
    client::Client client;
    lab::Bot bot;
    bool is_counted = false;
  };
  struct Party {
    std::string match;
    std::vector<Player> players;
  };

  test::Answer call(const std::string& route, const std::string& body = "") const {
    return test::request(admin_port_, route, body, fmt::format("Authorization: Bearer {}\r\n", test::admin_key));
  }
  double metric(const std::string& name) const { return test::metric(admin_port_, "riposte_" + name); }

  void play(Player& player) {
    client::Session& session = player.client.session();
    while (player.client.poll()) session.take_events();
    if (session.status() != client::Status::playing) return;
    welcomed += std::exchange(player.is_counted, true) ? 0 : 1;
    player.client.send(player.bot.think(session));
  }

  void join(Party& party, const std::string& token) {
    party.players.push_back({*client::Client::connect(url_, {.token = token, .udp = dice_.one_in(2)}),
                             lab::Bot(dice_.between<std::uint64_t>(0, 1000))});
  }

  void turn_over() {
    if (parties_.size() == matches_at_once) end_oldest();
    constexpr std::array heroes{"knight", "lancer", "mage", "archer", "gunner"};
    Json wanted{{"arena", "courtyard"},
                {"mode", "skirmish"},
                {"wait_seconds", 1},
                {"max_seconds", dice_.between(2, 8)},
                {"tick_rate", dice_.one_in(4) ? 30 : 60},
                {"bots", {{{"unit", "raider"}, {"team", 3}, {"count", dice_.between(1, 4)}}}}};
    for (int seat = 1; seat <= 3; ++seat)
      wanted["seats"].push_back({{"player", seat}, {"unit", heroes.at(dice_.index(heroes.size()))}, {"team", seat}});
    const test::Answer answer = call("POST /v1/matches", wanted.dump());
    require(answer.status < 300, answer.body);
    const Json match = answer.json();
    Party& party = parties_.emplace_back(Party{match.at("id")});
    for (const Json& seat : match.at("seats")) join(party, seat.at("token"));
    // A second connection to a seat, a spectator, one that is refused, or a guest.
    const std::array<std::string, 4> others{match.at("seats").at(0).at("token"), match.at("spectator_token"), "forged"};
    join(party, others.at(dice_.index(others.size())));
    test::RawSocket(test::port_of(url_)).send("GET / HT");
    if (++matches % 60 == 0) call("POST /v1/pack/reload");
  }

  void end_oldest() {
    Party& party = parties_.front();
    const std::string route = "POST /v1/matches/" + party.match;
    // The rest just vanish.
    for (Player& player : party.players) {
      if (!dice_.one_in(2)) continue;
      player.client.leave();
      player.client.poll();
    }
    if (dice_.one_in(4)) call(route + "/kick", R"({"seat": 2})");
    if (const test::Answer save = dice_.one_in(4) ? call(route + "/save", R"({"end": true})") : test::Answer{};
        save.status == 200) {
      require(call(fmt::format("POST /v1/saves?id={}-again", party.match), save.body).status < 300,
              "a save is refused");
      call(route + "-again/end");
    }
    call(route + "/end");
    parties_.pop_front();
  }

  test::Process server_{
      {"serve", "--port", "0", "--admin-port", "0", "--admin-key", test::admin_key, "--keep-mib", "16"}};
  std::uint16_t admin_port_ = test::port_of(server_.await_word("http://"));
  std::string url_ = server_.await_word("ws://");
  test::Dice dice_{1};
  std::deque<Party> parties_;
};

}  // namespace

Table soak() {
  Soak run;
  Table table{{"minute", "matches", "clients", "resident MiB", "descriptors"}};
  const auto note = [&](const std::string& when) {
    table.push_back({when, std::to_string(run.matches), std::to_string(run.welcomed),
                     fmt::format("{:.1f}", run.resident()), std::to_string(run.descriptors())});
  };
  note("at rest");
  const std::ptrdiff_t descriptors = run.descriptors();
  double warm = 0;
  for (int minute = 1; minute <= minutes; ++minute) {
    run.play_for(1min);
    note(std::to_string(minute));
    if (minute == warm_minutes) warm = run.resident();
  }
  const double growth = run.resident() / warm;
  run.rest();
  note("at rest");
  table.push_back(
      {"growth", "", "", at_most(growth, allowed_growth), fmt::format("{} more", run.descriptors() - descriptors)});
  run.stop();
  return table;
}

}  // namespace riposte::bench
