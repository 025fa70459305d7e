#pragma once

#include <array>
#include <variant>

#include <netinet/in.h>

#include "net/udp/paths.hpp"

// Linux's UDP sockets, as a server needs them. Asio would wake its loop for every packet, so it has no part in these.

namespace riposte::net {

/// Which of this host's addresses a packet came to, as the system's control message. A packet that is sent with it
/// leaves from that address, as a client's firewall or NAT expects.
struct LocalAddress {
  alignas(cmsghdr) std::array<std::uint8_t, CMSG_SPACE(sizeof(in6_pktinfo))> message{};
  std::size_t size = 0;
};

/// The two ends of a packet's way.
struct Route {
  sockaddr_in6 remote{};  ///< It has room for either kind.
  socklen_t remote_size = 0;
  LocalAddress local;
};

/// The packets of one call to the system.
class PacketBatch {
 public:
  static constexpr std::size_t most = 64;

  PacketBatch();
  PacketBatch(const PacketBatch&) = delete;
  PacketBatch& operator=(const PacketBatch&) = delete;
  ~PacketBatch() = default;

  std::size_t size() const { return size_; }
  Octets packet(std::size_t place) const { return {buffers_.at(place).data(), heads_.at(place).msg_len}; }
  const Route& route(std::size_t place) const { return routes_.at(place); }

 private:
  friend class GroupSocket;

  std::size_t size_ = 0;
  std::array<mmsghdr, most> heads_{};
  std::array<iovec, most> parts_{};
  std::array<Route, most> routes_{};
  /// One byte more than a packet may have, to tell one that is too long.
  std::array<std::array<std::uint8_t, max_packet_bytes + 1>, most> buffers_{};
};

/// One of the sockets that share a port. Any thread may use it, and no call waits.
class GroupSocket {
 public:
  /// Up to `count` sockets, or why the port cannot be had. If the system can, it gives each packet to the socket whose
  /// place is the packet's first byte, modulo their number.
  static std::variant<std::vector<std::unique_ptr<GroupSocket>>, std::string> open(const std::string& address,
                                                                                   std::uint16_t port,
                                                                                   std::size_t count);
  explicit GroupSocket(int descriptor) : descriptor_(descriptor) {}
  GroupSocket(const GroupSocket&) = delete;
  GroupSocket& operator=(const GroupSocket&) = delete;
  ~GroupSocket();

  /// About how many small packets the system holds for it.
  std::size_t room() const;
  void receive(PacketBatch& batch) const;
  /// A failure is a lost packet.
  void send(Message& packet, Route route) const;

 private:
  int descriptor_;
};

}  // namespace riposte::net
