#pragma once

#include "host/options.hpp"
#include "match/rooms/replay_room.hpp"
#include "net/http/listener.hpp"

namespace riposte::host {

/// Gives a replay room a port and a clock, on the thread that calls `run`.
class ReplayServer {
 public:
  explicit ReplayServer(replay::LoadedReplay loaded, PackFiles files = {})
      : room_(std::move(loaded)), files_(std::move(files)) {}

  Result<> open(const std::string& address, std::uint16_t port);
  const net::Listener& listener() const { return *listener_; }

  /// Until SIGINT or SIGTERM.
  void run();

 private:
  void tick(net::Clock::time_point due);
  void deliver();

  net::Loop loop_;
  match::ReplayRoom room_;
  PackFiles files_;
  match::Output output_;
  std::unique_ptr<net::Listener> listener_;
  std::map<match::ClientId, std::shared_ptr<net::Connection>> connections_;
  std::uint64_t last_client_ = 0;
  net::Timer timer_{loop_};
};

}  // namespace riposte::host
