#pragma once

#include <deque>

#include "client/transport_selector.hpp"
#include "lab/bot.hpp"
#include "match/output.hpp"
#include "net/connection.hpp"
#include "net/udp/udp.hpp"
#include "support/host/process.hpp"

namespace riposte::bench {

inline constexpr std::size_t seats_per_match = 10;
/// Time for fights to begin, and for Node to compile what is hot.
inline constexpr std::chrono::seconds warm_up{6};
/// Clients take their turns at so many moments of each tick.
inline constexpr std::size_t phases = 16;
inline constexpr auto phase_time = net::Clock::duration(std::chrono::seconds(1)) / (60 * phases);

/// Who is in a match. Ten players alone are in the courtyard, and any others are spread over an open floor, one for
/// each 16 m2.
struct Lineup {
  std::size_t players = seats_per_match;
  std::size_t units = players;  ///< Those past the players have an AI.
};

/// `riposte serve` on loopback, and bots that fight in its matches. The bots are the C++ client's sessions, all on this
/// thread. Each sends 60 inputs a second, and their moments are spread over the tick. They cost the server what
/// predicting clients do, but run no predictor, since one core could not run a thousand.
class Load {
 public:
  struct Counts {
    double inputs = 0;
    double snapshots = 0;
    double hits = 0;
  };

  /// With no number of `workers`, it has one for each core that it may use.
  explicit Load(match::Transport transport, Lineup lineup = {}, int workers = 0);

  /// Of the built-in heroes in turn, in two teams. False if the server is full.
  bool add_match();
  /// Adds matches until it has `count`, and plays until their fights have begun.
  void fill(std::size_t count);
  /// It throws if a bot has lost its seat. After a second or more, each must be on its transport too.
  Counts play(std::chrono::milliseconds time);

  std::size_t matches() const { return players_.size() / lineup_.players; }
  pid_t server() const { return server_.id(); }
  double metric(const std::string& name) const;

 private:
  struct Player {
    Player(std::shared_ptr<net::Connection> dialled, std::uint64_t seed) : connection(std::move(dialled)), bot(seed) {}

    std::shared_ptr<net::Connection> connection;
    lab::Bot bot;
    client::Session session;
    client::TransportSelector selector{session};
    std::unique_ptr<net::UdpSocket> udp;
  };

  void take_turn(Player& player, Counts& counts);

  match::Transport transport_;
  Lineup lineup_;
  test::Process server_;
  std::uint16_t admin_port_;
  net::Url url_;
  net::Loop loop_;
  std::deque<Player> players_;
};

}  // namespace riposte::bench
