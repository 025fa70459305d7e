#pragma once

#include <string>

#include "net/mailbox.hpp"

// The frames of RFC 6455, at a server's end and with no I/O. Beast's own stream reads only when its loop says so, and
// cannot pass to a match's thread.

namespace riposte::net {

enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

/// Adds one whole frame to `out`.
void append_frame(Opcode opcode, Octets payload, Message& out);

/// Makes messages of what a client sends. Any bytes are safe.
class FrameReader {
 public:
  /// A whole binary message, or a control frame.
  struct Frame {
    Opcode opcode{};
    Octets payload;
  };

  explicit FrameReader(std::size_t max_message_bytes) : max_message_bytes_(max_message_bytes) {}

  void add(Octets bytes);
  /// Nothing if the next is not all there yet, or after a fault. The payload lasts until the next call of either.
  std::optional<Frame> next();
  /// What the client has done wrong, or empty.
  const std::string& fault() const { return fault_; }

 private:
  struct Header;

  std::optional<Header> next_header() const;
  std::string fault_in(const Header& header) const;

  Message bytes_;
  std::size_t first_ = 0;  ///< Of those that are still to be read.
  std::size_t max_message_bytes_;
  bool is_fragmented_ = false;  ///< A message has begun, and `fragments_` has it so far.
  Message fragments_;
  std::string fault_;
};

}  // namespace riposte::net
