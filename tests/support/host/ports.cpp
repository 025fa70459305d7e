#include "support/host/ports.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/ensure.hpp"

namespace riposte::test {

int bind_free_port(std::uint16_t& port) {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof(address);
  auto* any = reinterpret_cast<sockaddr*>(&address);
  ensure(listener >= 0 && bind(listener, any, size) == 0 && getsockname(listener, any, &size) == 0, "a port is free");
  port = ntohs(address.sin_port);
  return listener;
}

ReservedPort::ReservedPort() : socket_(bind_free_port(number_)) {
  // Linux lets two sockets share a port if both say this and only one listens, as servers do say.
  const int yes = 1;
  ensure(setsockopt(socket_, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes)) == 0, "a port can be shared");
}

ReservedPort::~ReservedPort() { close(socket_); }

}  // namespace riposte::test
