#include "bench/load.hpp"

#include <cmath>

#include <fmt/core.h>

#include "bench/measure.hpp"
#include "support/host/http.hpp"
#include "support/host/served_fight.hpp"

namespace riposte::bench {
namespace {

using net::Clock;
using report::Json;

constexpr const char* admin_key = "an admin key for a server that only the benchmarks use";

Json request_for(const Lineup& lineup) {
  constexpr std::array heroes{"knight", "lancer", "mage", "archer", "gunner"};
  const bool is_in_courtyard = lineup.units == seats_per_match;
  const double half_side = 2 * std::sqrt(lineup.units);
  test::Dice dice(1);
  const auto somewhere = [&] { return dice.between<double>(-1000, 1000) * std::round(half_side) / 1000; };
  Json request{{"seats", Json::array()}, {"bots", Json::array()}};
  if (is_in_courtyard) request["arena"] = "courtyard";
  for (std::size_t i = 0; i < lineup.units; ++i) {
    Json unit{{"unit", heroes.at(i / 2 % heroes.size())}, {"team", i % 2 + 1}, {"respawn", 3}};
    if (i < lineup.players) unit["player"] = fmt::format("p{}", i);
    if (!is_in_courtyard) unit["position"] = {somewhere(), 0, somewhere()};
    request[i < lineup.players ? "seats" : "bots"].push_back(unit);
  }
  return request;
}

std::vector<std::string> serve_arguments(int workers) {
  std::vector<std::string> arguments{"serve", "--port",        "0",           "--admin-port",
                                     "0",     "--no-practice", "--admin-key", admin_key};
  if (workers > 0) arguments.insert(arguments.end(), {"--workers", std::to_string(workers)});
  return arguments;
}

}  // namespace

Load::Load(match::Transport transport, Lineup lineup, int workers)
    : transport_(transport),
      lineup_(lineup),
      server_(serve_arguments(workers)),
      admin_port_(test::port_of(server_.await_word("http://"))),
      url_(net::parse_url(server_.await_word("ws://"), "ws").value_or(net::Url{})) {}

void Load::fill(std::size_t count) {
  while (matches() < count) {
    require(add_match(), "the server is full");
    // Matches do not all begin at one moment.
    play(std::chrono::milliseconds(37));
  }
  play(warm_up);
}

bool Load::add_match() {
  const test::Answer answer = test::request(admin_port_, "POST /v1/matches", request_for(lineup_).dump(),
                                            fmt::format("Authorization: Bearer {}\r\n", admin_key));
  if (answer.status == 503) return false;
  require(answer.status == 201, answer.body);
  const Json match = answer.json();
  for (const Json& seat : match.at("seats")) {
    const Player& player =
        players_.emplace_back(net::dial(loop_, url_, wire::max_server_message_bytes, nullptr), players_.size());
    player.connection->send(
        wire::encode(wire::Join{.token = seat.at("token"), .udp = transport_ == match::Transport::datagram}));
  }
  return true;
}

void Load::take_turn(Player& player, Counts& counts) {
  const Clock::time_point now = Clock::now();
  client::Session& session = player.session;
  while (const auto message = player.connection->receive())
    counts.snapshots += player.selector.take_message(*message, now) ? 1 : 0;
  if (session.status() != client::Status::playing) return;
  if (session.is_predicting()) session.stop_predicting();
  if (!player.udp && !session.welcome().udp.key.empty())
    player.udp = net::UdpSocket::open(loop_, player.connection->peer());
  while (const auto packet = player.udp ? player.udp->receive() : std::nullopt)
    counts.snapshots += player.selector.take_packet(*packet, now) ? 1 : 0;
  counts.hits += static_cast<double>(std::ranges::count(session.take_events(), EventKind::hit, &Event::kind));

  player.selector.send(
      lineup_.units > seats_per_match ? test::restless(player.bot, session) : player.bot.think(session), now);
  player.selector.keep_up(now);
  ++counts.inputs;
  const client::Outbox post = player.selector.take_outbox();
  for (const Bytes& message : post.stream) player.connection->send(message);
  for (const Bytes& packet : post.packets) player.udp->send(packet);
}

Load::Counts Load::play(std::chrono::milliseconds time) {
  Counts counts;
  const Clock::time_point end = Clock::now() + time;
  std::size_t phase = 0;
  for (Clock::time_point due = Clock::now(); Clock::now() < end; phase = (phase + 1) % phases) {
    for (std::size_t i = phase; i < players_.size(); i += phases) take_turn(players_[i], counts);
    loop_.poll();
    for (due += phase_time; Clock::now() < due;) loop_.wait(due);
  }
  for (Player& player : players_) {
    require(!player.session.is_over() && !player.connection->stopped(), "a bot is out: " + player.session.reason());
    require(time < std::chrono::seconds(1) ||
                player.selector.is_on_udp(Clock::now()) == (transport_ == match::Transport::datagram),
            "a bot is not on UDP");
  }
  return counts;
}

double Load::metric(const std::string& name) const { return test::metric(admin_port_, "riposte_" + name); }

}  // namespace riposte::bench
