#pragma once

#include <cstdint>

namespace riposte::test {

/// A socket that is bound to a free port on loopback, and does not listen yet.
int bind_free_port(std::uint16_t& port);

/// A free TCP port on loopback, for a program that must be told its port. While this lasts, a listener that asks for
/// the port by number gets it, and the system gives it to no other socket.
class ReservedPort {
 public:
  ReservedPort();
  ReservedPort(const ReservedPort&) = delete;
  ReservedPort& operator=(const ReservedPort&) = delete;
  ~ReservedPort();

  std::uint16_t number() const { return number_; }

 private:
  std::uint16_t number_ = 0;
  int socket_;
};

}  // namespace riposte::test
