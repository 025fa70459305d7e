#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

#include "client/interpolation.hpp"
#include "client/standing.hpp"

namespace riposte::client {

struct Options {
  /// How long it keeps trying to get back into its match.
  std::chrono::seconds patience{60};
  /// For `wss://`: a PEM file of the certificates to trust. Empty: the system's.
  std::string trusted;
  /// Asked before each try at getting back in, unless a server has said where to go. It gives the URL of the server
  /// that now has the match, or nothing if that is not known yet. It must not wait: ask your backend on another thread,
  /// and give its last answer.
  std::function<std::string(const std::string& match)> locate;
};

/// A session over a WebSocket, and over UDP if its Join asks for that. If the connection breaks, it joins again by
/// itself. It has no thread of its own: everything happens inside these calls.
///
///     auto client = Client::connect("ws://127.0.0.1:7777", {.token = token, .udp = true});
///     // Once a tick:
///     while (client->poll()) react(client->session().take_events());
///     draw(client->picture());
///     client->send({.move_z = wire::full_move});
class Client {
 public:
  using Time = client::Time;

  /// Returns at once; the session's status tells how it goes. Only a malformed URL, or certificates that cannot be
  /// read, are an error here.
  static Result<Client> connect(std::string_view url, const wire::Join& join, const Options& options = {});

  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  ~Client();

  /// Takes in messages until one gives a newer world, and says whether one did. It never waits.
  bool poll();
  /// Likewise, but waits for a newer world until `deadline`, or until the session is over.
  bool wait(Time deadline);

  /// Gives the present controls, and sends a frame of them for each tick that has begun. Call it for each picture, and
  /// at least once a tick. It does nothing unless the session is playing.
  void send(const wire::InputFrame& frame);

  /// What to draw now: the predicted world, or without prediction one a little behind the newest snapshot.
  Picture picture() const;
  /// The sounds and sparks to play with it, and what became of earlier ones.
  std::vector<PredictedEvent> take_predicted();

  /// Variables, timers, the round, tags, zones and loadouts.
  Standing standing() const { return Standing(session()); }
  /// Asks for one of `standing().loadouts()`, and a `loadout` event gives the answer. With an error, nothing is sent.
  Result<> choose(std::string_view loadout);

  /// Sends a custom message. `seat` is only for that target. With an error, nothing is sent.
  Result<> send_message(wire::MessageTarget target, std::string text, std::uint16_t seat = 0);

  /// For a server that plays a recording.
  void control(wire::Action action, std::uint32_t value = 0);

  /// Leaves the match. Keep polling, and the session ends with the server's goodbye.
  void leave();

  Session& session();
  const Session& session() const;
  bool is_on_udp() const;
  /// Of messages, without their framing.
  std::uint64_t bytes_received() const;
  /// How often it has got back in.
  int reconnections() const;

 private:
  class Link;
  explicit Client(std::unique_ptr<Link> link);

  std::unique_ptr<Link> link_;
};

}  // namespace riposte::client
