#include "bench/bare_loop.hpp"

#include <deque>
#include <future>
#include <thread>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "bench/load.hpp"
#include "bench/measure.hpp"
#include "net/udp/udp_group.hpp"

namespace riposte::bench {
namespace {

using net::Clock;

/// On UDP, a client also sends a ping and is sent a pong once in so many ticks.
constexpr std::size_t ticks_a_ping = 30;
constexpr std::size_t ticks_a_snapshot = 3;
constexpr std::size_t ping_bytes = net::packet_overhead_bytes + 8;

struct Descriptor {
  explicit Descriptor(int opened) : number(opened) { require(opened >= 0, "the system gives no more sockets"); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number); }

  int number;
};

sockaddr_in address_of(const Descriptor& socket) {
  sockaddr_in address{};
  socklen_t size = sizeof(address);
  getsockname(socket.number, reinterpret_cast<sockaddr*>(&address), &size);
  return address;
}

class BareLoop {
 public:
  explicit BareLoop(const PacketLoad& load)
      : load_(load), is_udp_(load.transport == match::Transport::datagram), port_(open_socket()) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const auto* any = reinterpret_cast<const sockaddr*>(&address);
    require(bind(port_.number, any, sizeof(address)) == 0 && (is_udp_ || listen(port_.number, 1) == 0),
            "it has no port");
    address = address_of(port_);
    while (clients_.size() < load.clients) {
      const int client = clients_.emplace_back(open_socket()).number;
      require(connect(client, any, sizeof(address)) == 0, "a client cannot connect");
      addresses_.push_back(address_of(clients_.back()));
      if (!is_udp_) accepted_.emplace_back(accept(port_.number, nullptr, nullptr));
      epoll_event wanted{.events = EPOLLIN | EPOLLET};
      epoll_ctl(readable_.number, EPOLL_CTL_ADD, client, &wanted);
    }
  }

  /// Gives the bytes that it read.
  std::size_t serve(Clock::time_point end) {
    std::size_t bytes = 0;
    std::size_t tick = 0;
    for (Clock::time_point due = Clock::now(); due < end; due += phase_time * phases, ++tick) {
      std::this_thread::sleep_until(due);
      bytes += is_udp_ ? read_packets() : read_streams();
      for (std::size_t i = 0; i < clients_.size(); ++i) {
        if ((tick + i / seats_per_match) % ticks_a_snapshot == 0) send_to_client(i, load_.snapshot_bytes);
        if (is_udp_ && (tick + i) % ticks_a_ping == 0) send_to_client(i, net::packet_overhead_bytes);
      }
    }
    return bytes;
  }

  /// Like the bots, the clients wake when a packet comes, and read it on their next turn.
  void play(Clock::time_point end) const {
    Buffer buffer{};
    std::array<epoll_event, 128> events{};
    std::size_t turn = 0;
    for (Clock::time_point due = Clock::now(); due < end; ++turn) {
      for (std::size_t i = turn % phases; i < clients_.size(); i += phases) {
        const int client = clients_[i].number;
        while (recv(client, buffer.data(), buffer.size(), MSG_DONTWAIT) > 0) continue;
        send(client, buffer.data(), load_.input_bytes, MSG_DONTWAIT);
        if (is_udp_ && (turn / phases + i) % ticks_a_ping == 0) send(client, buffer.data(), ping_bytes, MSG_DONTWAIT);
      }
      for (due += phase_time; Clock::now() < due;) {
        const timespec rest{0, std::max<std::int64_t>(0, std::chrono::nanoseconds(due - Clock::now()).count())};
        epoll_pwait2(readable_.number, events.data(), events.size(), &rest, nullptr);
      }
    }
  }

 private:
  using Buffer = std::array<std::uint8_t, net::max_packet_bytes>;

  int open_socket() const {
    const int opened = socket(AF_INET, (is_udp_ ? SOCK_DGRAM : SOCK_STREAM) | SOCK_CLOEXEC, 0);
    const int value = is_udp_ ? 4 << 20 : 1;
    setsockopt(opened, is_udp_ ? SOL_SOCKET : IPPROTO_TCP, is_udp_ ? SO_RCVBUF : TCP_NODELAY, &value, sizeof(value));
    return opened;
  }

  std::size_t read_packets() {
    iovec part{buffer_.data(), buffer_.size()};
    std::array<mmsghdr, net::PacketBatch::most> heads{};
    heads.fill({{.msg_iov = &part, .msg_iovlen = 1}});
    std::size_t bytes = 0;
    for (int count = heads.size(); count == heads.size();) {
      count = recvmmsg(port_.number, heads.data(), heads.size(), MSG_DONTWAIT, nullptr);
      for (const mmsghdr& head : std::span(heads).first(static_cast<std::size_t>(std::max(0, count))))
        bytes += head.msg_len;
    }
    return bytes;
  }

  std::size_t read_streams() {
    std::size_t bytes = 0;
    for (const Descriptor& each : accepted_)
      bytes += static_cast<std::size_t>(
          std::max<ssize_t>(0, recv(each.number, buffer_.data(), buffer_.size(), MSG_DONTWAIT)));
    return bytes;
  }

  void send_to_client(std::size_t client, std::size_t bytes) const {
    if (!is_udp_) return void(send(accepted_[client].number, buffer_.data(), bytes, MSG_DONTWAIT));
    sendto(port_.number, buffer_.data(), bytes, MSG_DONTWAIT, reinterpret_cast<const sockaddr*>(&addresses_[client]),
           sizeof(sockaddr_in));
  }

  PacketLoad load_;
  bool is_udp_;
  Descriptor port_;
  Descriptor readable_{epoll_create1(EPOLL_CLOEXEC)};
  std::deque<Descriptor> clients_;
  std::deque<Descriptor> accepted_;
  std::vector<sockaddr_in> addresses_;
  Buffer buffer_{};
};

}  // namespace

double bare_loop_seconds(const PacketLoad& load, std::chrono::seconds time) {
  BareLoop loop(load);
  const Clock::time_point end = Clock::now() + time;
  std::size_t bytes = 0;
  std::future<double> seconds = std::async(std::launch::async, [&] {
    const OnCore servers(0);
    return cpu_seconds_of([&] { bytes = loop.serve(end); });
  });
  const OnCore clients(1);
  loop.play(end);
  const double used = seconds.get();
  require(bytes > 57 * static_cast<std::size_t>(time.count()) * load.clients * load.input_bytes, "inputs were lost");
  return used;
}

}  // namespace riposte::bench
