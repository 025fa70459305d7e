#pragma once

#include "host/latency/latency_simulator.hpp"
#include "host/runtime/server_context.hpp"

namespace riposte::host {

/// Reads each new connection's Join, checks its token, and hands it to its match, once that has been resumed. It runs
/// on the game port's loop.
class JoinHandler {
 public:
  /// `latency` is null unless a network is simulated.
  JoinHandler(const ServerContext& context, LatencySimulator* latency) : context_(context), latency_(latency) {}

  /// `udp` is null if the server has none.
  void admit(std::shared_ptr<net::Connection> connection, net::UdpPort* udp);

 private:
  /// Gives the id of the match that it asks for.
  Result<std::string, wire::Refusal> vet(net::Connection& connection, match::JoinRequest& request) const;

  const ServerContext& context_;
  LatencySimulator* latency_;
  std::uint64_t clients_seen_ = 0;
};

}  // namespace riposte::host
