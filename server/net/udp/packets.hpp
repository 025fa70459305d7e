#pragma once

#include <array>
#include <bitset>
#include <optional>

#include "net/mailbox.hpp"

// The sealed UDP packets that docs/reference/protocol.md specifies.

namespace riposte::net {

using Key = std::array<std::uint8_t, 32>;

/// An id and a number in the clear, a kind, and the seal.
inline constexpr std::size_t packet_overhead_bytes = 8 + 8 + 1 + 16;

enum class PacketKind : std::uint8_t { message = 1, ping = 2, pong = 3, challenge = 4, response = 5 };

/// From the system's secure source.
void fill_randomly(std::span<std::uint8_t> bytes);

/// Of the connection that a packet claims to belong to.
std::optional<std::uint64_t> id_of(Octets packet);

/// One end's sealing and opening of a connection's packets.
class Sealer {
 public:
  enum class End : std::uint8_t { client, server };

  struct Opened {
    PacketKind kind{};
    Octets body;  ///< It lasts until this thread next opens a packet.
    bool is_newest = false;
  };

  Sealer(std::uint64_t id, const Key& key, End end);

  /// `body` must leave room within `max_packet_bytes`. It uses the memory of `packet` again.
  Message seal(PacketKind kind, Octets body, Message packet = {});

  /// Nothing if the other end did not seal it, or it has been opened before, or it is too old to tell.
  std::optional<Opened> open(Octets packet);

 private:
  static constexpr std::size_t window = 256;

  std::uint64_t id_;
  Key key_;
  End end_;
  std::uint64_t sealed_ = 0;
  std::uint64_t newest_ = 0;
  std::bitset<window> opened_{1};  ///< By how far before the newest. No packet has the number 0.
};

}  // namespace riposte::net
