#pragma once

#include "host/runtime/server_context.hpp"

namespace riposte::host {

/// Reads each new connection's Join, checks its token, and hands it to its match. It runs on the game port's loop.
class Door {
 public:
  explicit Door(const Venue& venue) : venue_(venue) {}

  /// `udp` is null if the server has none.
  void admit(std::shared_ptr<net::Connection> connection, net::UdpPort* udp);

 private:
  Result<std::shared_ptr<Runner>, wire::Refusal> vet(net::Connection& connection, match::Arrival& arrival) const;

  const Venue& venue_;
  std::uint64_t clients_seen_ = 0;
};

}  // namespace riposte::host
