#pragma once

#include <string>

#include "net/loop.hpp"
#include "net/udp/packets.hpp"

// The two ends of a connection's UDP path, with no I/O: how an address proves itself, and when a path counts as
// working.

namespace riposte::net {

/// Where a packet comes from or goes to, as the system's own bytes for it.
using Address = std::string;

/// What came of a packet.
struct Received {
  bool is_genuine = false;
  std::optional<Octets> message;  ///< It lasts until this thread next takes a packet.
  Message reply;                  ///< A packet to send back to where this came from, if it is not empty.
};

/// A server sends nothing to an address until a fresh, sealed packet has come from it. It then sends only challenges,
/// none longer than what it answers, until one is echoed from there. So not even a client can turn it on a third party.
class ServerPath {
 public:
  ServerPath(std::uint64_t id, const Key& key);

  // Each uses the memory of `spare` for the packet that it gives.
  Received take(Octets packet, const Address& from, Message spare = {});
  Message seal(Octets message, Message spare = {}) {
    return sealer_.seal(PacketKind::message, message, std::move(spare));
  }

  /// Empty until one has proved itself.
  const Address& address() const { return address_; }

 private:
  Message challenge_for(const Address& address) const;

  Sealer sealer_;
  Address address_;
  std::array<std::uint8_t, 16> challenge_key_{};  ///< Drawn anew with each proof, so that no answer works twice.
};

class ClientPath {
 public:
  ClientPath(std::uint64_t id, const Key& key) : sealer_(id, key, Sealer::End::client) {}

  Received take(Octets packet, Clock::time_point now);
  Message seal(Octets message) { return sealer_.seal(PacketKind::message, message); }

  /// A packet to send if the path has been quiet, or else nothing.
  Message ping_if_due(Clock::time_point now);
  /// Whether it has lately worked both ways.
  bool is_up(Clock::time_point now) const;

 private:
  Sealer sealer_;
  std::optional<Clock::time_point> last_pong_;
  Clock::time_point next_ping_;
  int unanswered_ = 0;
};

}  // namespace riposte::net
