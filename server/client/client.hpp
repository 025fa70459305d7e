#pragma once

#include <chrono>
#include <memory>
#include <string_view>

#include "client/session.hpp"

namespace riposte::client {

/// A session over a WebSocket. It has no thread of its own: everything happens inside these calls.
///
///     auto client = Client::connect("ws://127.0.0.1:7777", {.name = "Ada"});
///     // Once a tick:
///     while (client->poll()) draw(client->session().world(), client->session().take_events());
///     client->send({.move_z = wire::full_move});
class Client {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// Returns at once; the session's status tells how it goes. Only a malformed URL is an error here.
  static Result<Client> connect(std::string_view url, const wire::Join& join);

  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  ~Client();

  /// Takes in messages until one gives a newer world, and says whether one did. It never waits.
  bool poll();
  /// Likewise, but waits for a newer world until `deadline`, or until the session is over.
  bool wait(Time deadline);

  /// Sends this tick's controls. It does nothing unless the session is playing.
  void send(const wire::InputFrame& frame);

  /// Gives up the seat. Keep polling, and the session ends with the server's goodbye.
  void leave();

  Session& session() { return session_; }
  const Session& session() const { return session_; }
  std::uint64_t bytes_received() const { return bytes_received_; }

 private:
  struct Link;
  explicit Client(std::unique_ptr<Link> link);

  std::unique_ptr<Link> link_;
  Session session_;
  std::uint64_t bytes_received_ = 0;
};

}  // namespace riposte::client
