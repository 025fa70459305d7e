#pragma once

#include <functional>
#include <memory>

#include "net/udp/udp.hpp"

namespace riposte::test {

/// A server's UDP port on loopback, and a socket that sends to it.
struct UdpPair {
  std::uint16_t number = 0;
  std::unique_ptr<net::UdpPort> port;
  std::unique_ptr<net::UdpSocket> socket;
};

UdpPair open_udp_pair(net::Loop& loop, std::size_t workers, const std::function<void()>& on_drop);

}  // namespace riposte::test
