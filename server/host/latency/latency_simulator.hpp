#pragma once

#include "host/latency/delay_line.hpp"
#include "net/connection.hpp"
#include "net/udp/udp.hpp"

namespace riposte::host {

/// Puts a simulated network between matches and their clients. One thread calls it, and any may use what it gives.
class LatencySimulator {
 public:
  using ReadClock = std::function<DelayLine::Time()>;

  LatencySimulator(const NetworkConditions& conditions, std::uint64_t seed, ReadClock clock)
      : conditions_(conditions), seed_(seed), clock_(std::move(clock)) {}

  /// Replaces a client's connection, and its channel if it has one, with their far ends over the simulated network.
  void interpose(std::shared_ptr<net::Connection>& connection, std::shared_ptr<net::UdpChannel>& udp);

  /// Takes in what clients have sent, and sends them what is due. Delays are as exact as this is frequent.
  void pump();

  /// Sends all that is on its way to clients at once, for a server that is stopping.
  void flush();

 private:
  class Link;
  class DelayedConnection;
  class DelayedChannel;

  NetworkConditions conditions_;
  std::uint64_t seed_;
  ReadClock clock_;
  std::vector<std::shared_ptr<Link>> links_;
};

}  // namespace riposte::host
