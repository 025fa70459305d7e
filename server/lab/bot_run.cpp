#include "lab/bot_run.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/client.hpp"
#include "lab/bot.hpp"
#include "net/loop.hpp"
#include "sim/limits.hpp"

namespace riposte::lab {
namespace {

using net::Clock;

/// How long the bots wait, together, for the server's goodbyes.
constexpr std::chrono::seconds farewell_time{2};

struct Player {
  client::Client client;
  Bot bot;
  bool has_used_udp = false;
};

void count_snapshot(Player& player, BotFigures& figures) {
  ++figures.snapshots;
  const std::vector<Event> events = player.client.session().take_events();
  figures.hits_seen += static_cast<std::uint64_t>(std::ranges::count(events, EventKind::hit, &Event::kind));
}

void play(std::vector<Player>& players, Clock::time_point end, BotFigures& figures) {
  bool interrupted = false;
  net::Loop signals;
  signals.catch_signals([&](int) { interrupted = true; });
  const auto is_over = [](const Player& player) { return player.client.session().is_over(); };

  int tick_rate = sim::default_tick_rate;
  for (Clock::time_point due = Clock::now(); due < end && !interrupted && !std::ranges::all_of(players, is_over);) {
    for (Player& player : players) {
      while (player.client.poll()) count_snapshot(player, figures);
      if (player.client.session().status() != client::Status::playing) continue;
      player.has_used_udp = player.has_used_udp || player.client.is_on_udp();
      tick_rate = player.client.session().welcome().tick_rate;
      player.client.send(player.bot.think(player.client.session()));
    }
    due = std::max(due + Clock::duration(std::chrono::seconds(1)) / tick_rate, Clock::now());
    signals.poll();
    while (!interrupted && Clock::now() < due) signals.wait(due);
  }
}

void leave(std::vector<Player>& players, BotFigures& figures) {
  for (Player& player : players) player.client.leave();
  const Clock::time_point deadline = Clock::now() + farewell_time;
  for (Player& player : players) {
    while (Clock::now() < deadline && player.client.wait(deadline)) count_snapshot(player, figures);
    client::Session& session = player.client.session();
    session.fail("the server did not answer in time");
    figures.bytes_received += player.client.bytes_received();
    if (session.welcome().tick_rate > 0) ++figures.joined;
    figures.reconnections += static_cast<std::uint64_t>(player.client.reconnections());
    if (player.has_used_udp) ++figures.on_udp;
    if (session.status() != client::Status::ended && !session.is_suspended()) {
      ++figures.errors;
      ++figures.error_reasons[session.reason()];
    }
  }
}

}  // namespace

Result<BotFigures> run_bots(const BotOptions& options) {
  if (!options.tokens.empty() && std::ssize(options.tokens) != options.count)
    return Error{fmt::format("each bot needs a token of its own, but there are {} bots and {} tokens", options.count,
                             options.tokens.size())};
  std::vector<Player> players;
  for (int i = 1; i <= options.count; ++i) {
    const wire::Join join{.name = fmt::format("bot {}", i),
                          .unit = options.unit,
                          .match = options.match,
                          .token = options.tokens.empty() ? "" : options.tokens[players.size()],
                          .udp = options.udp,
                          .predict = false};
    auto client = client::Client::connect(options.url, join, {.trusted = options.trusted});
    if (!client) return client.error();
    players.push_back({*std::move(client), Bot(players.size())});
  }
  BotFigures figures;
  play(players,
       Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(options.seconds)),
       figures);
  leave(players, figures);
  return figures;
}

}  // namespace riposte::lab
