#pragma once

#include <map>

#include "client/transport_selector.hpp"
#include "match/rooms/hosted_room.hpp"
#include "support/dice.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {

/// What a network does to packets. A stream loses nothing, but waits a round trip more for each loss.
struct Weather {
  int round_trip_ms = 0;
  int jitter_ms = 0;  ///< Taken off each way's time, at most. It reorders packets.
  int loss_percent = 0;
  int duplicate_percent = 0;
  bool blocks_udp = false;
};

/// One connection: the real client logic at one end, and the real packet logic at the other.
struct FakeClient {
  match::ClientId id{};
  client::Session session;
  std::function<void(ByteView)> on_message;  ///< As it arrives.
  std::unique_ptr<client::TransportSelector> selector = std::make_unique<client::TransportSelector>(session);
  std::unique_ptr<net::ServerPath> path;
  net::Address address = "home";
  /// Called each tick while it plays, unless it is empty. Then it sends nothing but acknowledgements.
  std::function<wire::InputFrame(FakeClient&)> controls = [](FakeClient&) { return wire::InputFrame{}; };
  std::function<void(const wire::VisibleWorld&)> on_world;
  std::vector<Event> events;
  std::array<int, 2> messages{};  ///< Sent to it, by match::Transport.
  /// What it has sent, by match::Transport: messages on the stream, and sealed packets.
  std::array<std::size_t, 2> uploads{};
  std::array<std::size_t, 2> uploaded_bytes{};
  std::array<client::Time, 2> stream_clear{};
};

/// A real match and its clients, on a seeded fake network and a fake clock.
class FakeMatch {
 public:
  /// The scenario's units that have a `player` are its seats.
  FakeMatch(const lab::Scenario& scenario, replay::Hosting hosting, Weather first_weather = {}, std::uint64_t seed = 1);
  explicit FakeMatch(std::unique_ptr<match::Match> resumed);

  /// Seat 0 is to watch.
  FakeClient& join(std::uint16_t seat, bool udp = false, std::uint32_t last_epoch = 0,
                   std::function<void(ByteView)> on_message = {});
  void run(int ticks = 1);
  /// Carries what the room has put out.
  void carry();

  client::Time now() const { return now_; }
  match::Match& match() const { return *room->match(); }
  const sim::World& world() const { return match().world(); }
  const sim::Unit& unit(std::uint16_t seat) const { return *world().find(match().seats().at(seat).unit); }
  /// Every tick that has been recorded.
  std::vector<replay::TickRecord> records() const;

  std::unique_ptr<match::HostedRoom> room;
  Weather weather;
  match::Output output;
  std::vector<replay::Block> blocks;
  /// For timing the server, or stalling it.
  std::function<void(const std::function<void()>&)> around_tick = [](const std::function<void()>& tick) { tick(); };
  /// Sees each message that the room is given.
  std::function<void(match::ClientId, ByteView, match::Transport)> on_receive;
  std::optional<std::uint16_t> spectated_team;  ///< For spectators who join from now on.
  bool predicts = true;                         ///< For those who join from now on.

 private:
  void deliver_due();
  void send_post(FakeClient& client);
  void to_room(const FakeClient& client, ByteView message, match::Transport transport);
  void by_stream(FakeClient& client, bool upward, std::function<void()> arrive);
  void by_packet(std::size_t size, const std::function<void()>& arrive);
  void to_client(FakeClient& client, const Bytes& packet, const net::Address& to, const Bytes& message = {});
  static void note(FakeClient& client, bool is_newer);
  client::Time::duration flight();

  int tick_rate_;
  Dice dice_;
  client::Time now_{std::chrono::hours(1)};
  std::int64_t ticks_ = 0;
  std::map<match::ClientId, FakeClient> clients_;
  std::multimap<client::Time, std::function<void()>> in_flight_;
};

/// Takes all that has been put out, with each part of a long message on its own.
std::vector<match::OutMessage> take_messages(match::Output& output);

/// A scenario of JSON, on any pack.
lab::Scenario scenario_of(const std::string& json, pack::Pack pack);

}  // namespace riposte::test
