#include "net/udp.hpp"

#include <mutex>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "net/endpoints.hpp"
#include "net/inbox.hpp"

namespace riposte::net {

/// Which of this host's addresses a packet came to, as the system's control message. A packet that is sent with it
/// leaves from that address, as a client's firewall or NAT expects.
struct LocalAddress {
  alignas(cmsghdr) std::array<std::uint8_t, CMSG_SPACE(sizeof(in6_pktinfo))> message{};
  std::size_t size = 0;
};

namespace {

namespace asio = boost::asio;
using asio::ip::udp;
using boost::system::error_code;

/// Packets read in one call. The loop's other sockets then have their turn.
constexpr std::size_t packets_per_read = 64;
/// What the system is asked to hold for the port: over a thousand packets.
constexpr int socket_buffer_bytes = 4 << 20;

/// One byte more than a packet may have, to tell one that is too long.
using Buffer = std::array<std::uint8_t, max_packet_bytes + 1>;

/// Leaves out the interface that the packet came in by, since the route back may be another.
LocalAddress local_address_of(const msghdr& received) {
  LocalAddress local{.size = received.msg_controllen};
  std::memcpy(local.message.data(), received.msg_control, local.size);
  const bool is_v6 = local.size == CMSG_SPACE(sizeof(in6_pktinfo));
  const std::size_t interface_at = is_v6 ? offsetof(in6_pktinfo, ipi6_ifindex) : offsetof(in_pktinfo, ipi_ifindex);
  std::memset(&local.message.at(CMSG_LEN(interface_at)), 0, sizeof(int));
  return local;
}

/// Straight to the system, which unlike an Asio socket may be called from any thread. A failure is a lost packet.
void send_packet(udp::socket& socket, Message packet, const Address& to, LocalAddress from) {
  auto endpoint = endpoint_of<udp>(to);
  iovec part{packet.data(), packet.size()};
  const msghdr head{endpoint.data(), static_cast<socklen_t>(endpoint.size()), &part, 1, from.message.data(), from.size};
  ::sendmsg(socket.native_handle(), &head, MSG_DONTWAIT);
}

}  // namespace

class UdpPort::Hub : public std::enable_shared_from_this<Hub> {
 public:
  Hub(asio::io_context& context, const udp::endpoint& endpoint, std::function<void()> on_drop)
      : socket(context, endpoint), on_drop_(std::move(on_drop)) {
    socket.non_blocking(true);
    error_code ignored;
    socket.set_option(udp::socket::receive_buffer_size(socket_buffer_bytes), ignored);
    socket.set_option(udp::socket::send_buffer_size(socket_buffer_bytes), ignored);
    const int on = 1;
    const bool is_v6 = endpoint.address().is_v6();
    ::setsockopt(socket.native_handle(), is_v6 ? IPPROTO_IPV6 : IPPROTO_IP, is_v6 ? IPV6_RECVPKTINFO : IP_PKTINFO, &on,
                 sizeof(on));
  }

  void listen() {
    if (is_closed_) return;
    socket.async_wait(udp::socket::wait_read, [self = shared_from_this()](const error_code&) { self->read(); });
  }

  /// The socket stays open, since channels may still send.
  void close() {
    is_closed_ = true;
    error_code ignored;
    socket.cancel(ignored);
  }

  udp::socket socket;
  std::mutex mutex;
  boost::unordered_flat_map<std::uint64_t, std::weak_ptr<Channel>> channels;

 private:
  void read();
  std::shared_ptr<Channel> channel_for(Octets packet);

  std::function<void()> on_drop_;
  std::array<Buffer, packets_per_read> buffers_{};
  std::array<sockaddr_in6, packets_per_read> senders_{};  ///< Room for either kind.
  std::array<LocalAddress, packets_per_read> receivers_{};
  Address from_;
  bool is_closed_ = false;
};

class UdpPort::Channel final : public UdpChannel {
 public:
  Channel(std::shared_ptr<Hub> hub, std::uint64_t id, const Key& key)
      : hub_(std::move(hub)), id_(id), key_(key), path_(id, key) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() override {
    const std::scoped_lock lock(hub_->mutex);
    hub_->channels.erase(id_);
  }

  std::uint64_t id() const override { return id_; }
  const Key& key() const override { return key_; }

  bool send(Octets message) override {
    const std::scoped_lock lock(mutex_);
    if (path_.address().empty()) return false;
    send_packet(hub_->socket, path_.seal(message), path_.address(), local_);
    return true;
  }

  std::optional<Message> receive() override { return inbox_.take(); }

  /// False if it was dropped.
  bool take(Octets packet, const Address& from, const LocalAddress& to) {
    const std::scoped_lock lock(mutex_);
    if (inbox_.is_full()) return false;
    Received received = path_.take(packet, from);
    if (received.is_genuine && from == path_.address()) local_ = to;
    if (!received.reply.empty()) send_packet(hub_->socket, std::move(received.reply), from, to);
    if (received.message) inbox_.put(*received.message);
    return received.is_genuine;
  }

 private:
  Inbox inbox_{max_waiting_packets};
  std::shared_ptr<Hub> hub_;
  std::uint64_t id_;
  Key key_;
  std::mutex mutex_;
  ServerPath path_;
  LocalAddress local_;  ///< Where the proven address last sent to.
};

std::shared_ptr<UdpPort::Channel> UdpPort::Hub::channel_for(Octets packet) {
  const std::optional<std::uint64_t> id = id_of(packet);
  const std::scoped_lock lock(mutex);
  const auto found = id ? channels.find(*id) : channels.end();
  std::shared_ptr<Channel> channel = found == channels.end() ? nullptr : found->second.lock();
  for (std::size_t at = 0; channel && at < sizeof(Channel); at += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(channel.get()) + at);
  return channel;
}

void UdpPort::Hub::read() {
  if (is_closed_) return;
  std::array<iovec, packets_per_read> parts{};
  std::array<mmsghdr, packets_per_read> heads{};
  for (std::size_t i = 0; i < packets_per_read; ++i) {
    parts.at(i) = {buffers_.at(i).data(), sizeof(Buffer)};
    heads.at(i).msg_hdr = {&senders_.at(i),
                           sizeof(sockaddr_in6),
                           &parts.at(i),
                           1,
                           receivers_.at(i).message.data(),
                           receivers_.at(i).message.size()};
  }
  const int count = ::recvmmsg(socket.native_handle(), heads.data(), packets_per_read, MSG_DONTWAIT, nullptr);
  // All the channels are found before any is used, so that their cache misses overlap.
  std::array<std::shared_ptr<Channel>, packets_per_read> owners;
  const auto packet = [&](std::size_t i) { return Octets(buffers_.at(i).data(), heads.at(i).msg_len); };
  for (std::size_t i = 0; std::cmp_less(i, count); ++i) owners.at(i) = channel_for(packet(i));
  for (std::size_t i = 0; std::cmp_less(i, count); ++i) {
    from_.assign(reinterpret_cast<const char*>(&senders_.at(i)), heads.at(i).msg_hdr.msg_namelen);
    if (!owners.at(i) || !owners.at(i)->take(packet(i), from_, local_address_of(heads.at(i).msg_hdr))) on_drop_();
  }
  // A wait arms the socket afresh, so it also ends for packets that are left from this turn.
  listen();
}

UdpPort::~UdpPort() { hub_->close(); }

std::variant<std::unique_ptr<UdpPort>, std::string> UdpPort::open(Loop& loop, const std::string& address,
                                                                  std::uint16_t port, std::function<void()> on_drop) {
  try {
    auto hub = std::make_shared<Hub>(loop.context(), udp::endpoint(ip_of(address), port), std::move(on_drop));
    hub->listen();
    return std::unique_ptr<UdpPort>(new UdpPort(std::move(hub)));
  } catch (const boost::system::system_error& failure) {
    return failure.code().message();
  }
}

std::shared_ptr<UdpChannel> UdpPort::add_channel() {
  Key key{};
  fill_randomly(key);
  std::uint64_t id = 0;
  const std::scoped_lock lock(hub_->mutex);
  while (id == 0 || hub_->channels.contains(id)) fill_randomly({reinterpret_cast<std::uint8_t*>(&id), sizeof(id)});
  auto channel = std::make_shared<Channel>(hub_, id, key);
  hub_->channels.emplace(id, channel);
  return channel;
}

}  // namespace riposte::net
