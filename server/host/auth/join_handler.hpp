#pragma once

#include "host/api/call_queue.hpp"
#include "host/latency/latency_simulator.hpp"
#include "host/runtime/server_context.hpp"

namespace riposte::host {

/// Reads each new connection's Join, checks its token, and hands it to its match, once that has been resumed; or says
/// which server has that. It runs on the game port's loop.
class JoinHandler {
 public:
  /// `latency` is null unless a network is simulated. Delayed views are opened on `calls`.
  JoinHandler(const ServerContext& context, LatencySimulator* latency, CallQueue& calls)
      : context_(context), latency_(latency), calls_(calls) {}

  /// `udp` is null if the server has none.
  void admit(std::shared_ptr<net::Connection> connection, net::UdpPort* udp);

 private:
  struct Joiner {
    match::JoinRequest request;
    ClientLink link;
    std::string match;
    std::string token_fault;  ///< If not empty, only the match's own key can still vouch for its token.
  };

  Result<Done, wire::Refusal> vet(Joiner& joiner) const;
  // These may run on any thread.
  void seat(Joiner joiner) const;
  void seat_delayed(const Joiner& joiner, int delay) const;
  void turn_away(const Joiner& joiner) const;
  void redirect(const Joiner& joiner) const;
  void dismiss(const Joiner& joiner, const wire::ServerMessage& last) const;

  const ServerContext& context_;
  LatencySimulator* latency_;
  CallQueue& calls_;
  std::uint64_t clients_seen_ = 0;
};

}  // namespace riposte::host
