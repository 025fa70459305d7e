#include "net/udp/udp_group.hpp"

#include <boost/asio/ip/udp.hpp>
#include <linux/filter.h>

#include "net/endpoints.hpp"

namespace riposte::net {
namespace {

/// What the system is asked to hold for each socket. It may allow as little as a twentieth of that.
constexpr int socket_buffer_bytes = 4 << 20;
/// What it counts for a small packet, with its own records.
constexpr std::size_t counted_packet_bytes = 1024;

bool set_option(int descriptor, int level, int name, int value) {
  return ::setsockopt(descriptor, level, name, &value, sizeof(value)) == 0;
}

/// If this fails, the system spreads the packets by their senders.
void steer_by_first_byte(int descriptor, std::size_t count) {
  std::array<sock_filter, 3> code{{{BPF_LD | BPF_B | BPF_ABS, 0, 0, 0},
                                   {BPF_ALU | BPF_MOD | BPF_K, 0, 0, static_cast<std::uint32_t>(count)},
                                   {BPF_RET | BPF_A, 0, 0, 0}}};
  const sock_fprog program{code.size(), code.data()};
  ::setsockopt(descriptor, SOL_SOCKET, SO_ATTACH_REUSEPORT_CBPF, &program, sizeof(program));
}

/// The route back may be by another interface than the packet came in by.
void forget_interface(LocalAddress& local) {
  const bool is_v6 = local.size == CMSG_SPACE(sizeof(in6_pktinfo));
  const std::size_t interface_at = is_v6 ? offsetof(in6_pktinfo, ipi6_ifindex) : offsetof(in_pktinfo, ipi_ifindex);
  std::memset(&local.message.at(CMSG_LEN(interface_at)), 0, sizeof(int));
}

}  // namespace

PacketBatch::PacketBatch() {
  for (std::size_t i = 0; i < most; ++i) {
    Route& route = routes_.at(i);
    parts_.at(i) = {buffers_.at(i).data(), buffers_.at(i).size()};
    heads_.at(i).msg_hdr = {
        &route.remote, sizeof(route.remote), &parts_.at(i), 1, route.local.message.data(), route.local.message.size()};
  }
}

std::variant<std::vector<std::unique_ptr<GroupSocket>>, std::string> GroupSocket::open(const std::string& address,
                                                                                       std::uint16_t port,
                                                                                       std::size_t count) {
  const boost::asio::ip::udp::endpoint endpoint(ip_of(address), port);
  const bool is_v6 = endpoint.address().is_v6();
  std::vector<std::unique_ptr<GroupSocket>> group;
  while (group.size() < count) {
    const int descriptor = ::socket(endpoint.protocol().family(), SOCK_DGRAM | SOCK_CLOEXEC, 0);
    auto socket = std::make_unique<GroupSocket>(descriptor);
    // The first is bound for itself alone, so that it never joins another server's sockets.
    if (descriptor >= 0 && !group.empty()) set_option(descriptor, SOL_SOCKET, SO_REUSEPORT, 1);
    if (descriptor < 0 || ::bind(descriptor, endpoint.data(), static_cast<socklen_t>(endpoint.size())) != 0) {
      if (group.empty()) return std::generic_category().message(errno);
      break;
    }
    if (group.empty() && count > 1) set_option(descriptor, SOL_SOCKET, SO_REUSEPORT, 1);
    set_option(descriptor, SOL_SOCKET, SO_RCVBUF, socket_buffer_bytes);
    set_option(descriptor, SOL_SOCKET, SO_SNDBUF, socket_buffer_bytes);
    set_option(descriptor, is_v6 ? IPPROTO_IPV6 : IPPROTO_IP, is_v6 ? IPV6_RECVPKTINFO : IP_PKTINFO, 1);
    group.push_back(std::move(socket));
  }
  if (group.size() > 1) steer_by_first_byte(group.front()->descriptor_, group.size());
  return group;
}

GroupSocket::~GroupSocket() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::size_t GroupSocket::room() const {
  int bytes = 0;
  socklen_t size = sizeof(bytes);
  ::getsockopt(descriptor_, SOL_SOCKET, SO_RCVBUF, &bytes, &size);
  return std::max(PacketBatch::most, static_cast<std::size_t>(bytes) / counted_packet_bytes);
}

void GroupSocket::receive(PacketBatch& batch) const {
  const int count = ::recvmmsg(descriptor_, batch.heads_.data(), PacketBatch::most, MSG_DONTWAIT, nullptr);
  batch.size_ = static_cast<std::size_t>(std::max(0, count));
  for (std::size_t i = 0; i < batch.size_; ++i) {
    msghdr& head = batch.heads_.at(i).msg_hdr;
    Route& route = batch.routes_.at(i);
    route.remote_size = std::exchange(head.msg_namelen, sizeof(route.remote));
    route.local.size = std::exchange(head.msg_controllen, route.local.message.size());
    forget_interface(route.local);
  }
}

void GroupSocket::send(Message& packet, Route route) const {
  iovec part{packet.data(), packet.size()};
  const msghdr head{&route.remote, route.remote_size, &part, 1, route.local.message.data(), route.local.size};
  ::sendmsg(descriptor_, &head, MSG_DONTWAIT);
}

}  // namespace riposte::net
