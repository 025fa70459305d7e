#include "support/host/udp_pair.hpp"

#include <netinet/in.h>

#include "net/http/listener.hpp"

namespace riposte::test {

UdpPair open_udp_pair(net::Loop& loop, std::size_t workers, const std::function<void()>& on_drop) {
  UdpPair pair;
  while (!pair.port) {
    // A port that is free for TCP, and so very likely for UDP.
    pair.number = std::get<0>(net::Listener::open(loop, "127.0.0.1", 0, {}))->port();
    auto opened = net::UdpPort::open(loop, "127.0.0.1", pair.number, workers, on_drop);
    if (opened.index() == 0) pair.port = std::get<0>(std::move(opened));
  }
  const sockaddr_in address{AF_INET, htons(pair.number), {htonl(INADDR_LOOPBACK)}};
  pair.socket = net::UdpSocket::open(loop, {reinterpret_cast<const char*>(&address), sizeof(address)});
  return pair;
}

}  // namespace riposte::test
