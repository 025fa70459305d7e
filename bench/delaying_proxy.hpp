#pragma once

#include <cstdint>
#include <memory>

#include "support/host/fake_match.hpp"

namespace riposte::bench {

/// Carries TCP and UDP between a port of its own and a server's, both on loopback, and delays each way by half of the
/// weather's round trip. It loses only UDP packets, and keeps TCP's order. It has its own thread.
class DelayingProxy {
 public:
  DelayingProxy(std::uint16_t server_port, test::Weather weather);
  DelayingProxy(const DelayingProxy&) = delete;
  DelayingProxy& operator=(const DelayingProxy&) = delete;
  ~DelayingProxy();

  std::uint16_t port() const;

 private:
  class Carrier;
  std::unique_ptr<Carrier> carrier_;
};

}  // namespace riposte::bench
