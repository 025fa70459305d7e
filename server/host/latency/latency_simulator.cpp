#include "host/latency/latency_simulator.hpp"

#include <utility>

#include "core/hash.hpp"

namespace riposte::host {

/// One client's real connection and channel, and all that is on its way to and from them.
class LatencySimulator::Link {
 public:
  using Kind = DelayLine::Kind;

  Link(const LatencySimulator& owner, std::shared_ptr<net::Connection> real_connection,
       std::shared_ptr<net::UdpChannel> real_udp)
      : connection(std::move(real_connection)),
        udp(std::move(real_udp)),
        clock(owner.clock_),
        stream_in(owner.conditions_, Kind::stream, owner.seed_),
        stream_out(owner.conditions_, Kind::stream, owner.seed_ + 1),
        datagrams_in(owner.conditions_, Kind::datagram, owner.seed_ + 2),
        datagrams_out(owner.conditions_, Kind::datagram, owner.seed_ + 3) {}

  void take_in(DelayLine::Time now) {
    // It is read first, since the messages that wait once it is set are the last.
    const std::optional<net::Stop> stopped = connection->stopped();
    const bool is_drained = fill(stream_in, *connection, now);
    if (udp) {
      udp->poll(now);
      fill(datagrams_in, *udp, now);
    }
    if (stopped && (is_drained || stopped->misbehaved)) stop = stopped;
  }

  /// Whether nothing is left to send.
  bool send_out(DelayLine::Time now) {
    while (std::optional<net::Message> message = datagrams_out.take(now)) {
      if (!udp->send(*message)) connection->send(*message);
    }
    while (std::optional<net::Message> message = stream_out.take(now)) connection->send(*message);
    if (stream_out.is_empty() && std::exchange(is_closing, false)) connection->close();
    return stream_out.is_empty() && datagrams_out.is_empty();
  }

  /// It takes the lock.
  bool take_due(DelayLine& line, net::Message& message) {
    const std::scoped_lock lock(mutex);
    std::optional<net::Message> due = line.take(clock());
    if (!due) return false;
    message = *std::move(due);
    return true;
  }

  const std::shared_ptr<net::Connection> connection;
  const std::shared_ptr<net::UdpChannel> udp;
  const ReadClock clock;
  std::mutex mutex;  ///< For all that follows.
  DelayLine stream_in;
  DelayLine stream_out;
  DelayLine datagrams_in;
  DelayLine datagrams_out;
  std::optional<net::Stop> stop;
  bool is_closing = false;

 private:
  /// Whether it took all. A flood is left where the real limits on it apply.
  static bool fill(DelayLine& line, auto& source, DelayLine::Time now) {
    while (!line.is_full()) {
      net::Message message;
      if (!source.receive_into(message)) return true;
      line.put(std::move(message), now);
    }
    return false;
  }
};

class LatencySimulator::DelayedConnection final : public net::Connection {
 public:
  explicit DelayedConnection(std::shared_ptr<Link> link) : link_(std::move(link)) {}

  void send(net::Octets message) override {
    const std::scoped_lock lock(link_->mutex);
    link_->stream_out.put({message.begin(), message.end()}, link_->clock());
  }
  /// A pack's content is not delayed, since a level would then fill the mailbox all at once.
  void send_shared(const net::SharedMessages& messages) override {
    const std::scoped_lock lock(link_->mutex);
    while (std::optional<net::Message> earlier = link_->stream_out.take(DelayLine::Time::max()))
      link_->connection->send(*earlier);
    link_->connection->send_shared(messages);
  }
  bool receive_into(net::Message& message) override { return link_->take_due(link_->stream_in, message); }
  std::optional<net::Stop> stopped() const override {
    const std::scoped_lock lock(link_->mutex);
    const std::optional<net::Stop>& stop = link_->stop;
    return stop && (stop->misbehaved || link_->stream_in.is_empty()) ? stop : std::nullopt;
  }
  void close() override {
    const std::scoped_lock lock(link_->mutex);
    link_->is_closing = true;
  }
  std::string peer() const override { return link_->connection->peer(); }

 private:
  std::shared_ptr<Link> link_;
};

class LatencySimulator::DelayedChannel final : public net::UdpChannel {
 public:
  explicit DelayedChannel(std::shared_ptr<Link> link) : link_(std::move(link)) {}

  std::uint64_t id() const override { return link_->udp->id(); }
  const net::Key& key() const override { return link_->udp->key(); }
  /// If the client has no proven address when the message is due, it goes by the stream then.
  bool send(net::Octets message) override {
    const std::scoped_lock lock(link_->mutex);
    link_->datagrams_out.put({message.begin(), message.end()}, link_->clock());
    return true;
  }
  bool receive_into(net::Message& message) override { return link_->take_due(link_->datagrams_in, message); }

 private:
  std::shared_ptr<Link> link_;
};

void LatencySimulator::interpose(std::shared_ptr<net::Connection>& connection, std::shared_ptr<net::UdpChannel>& udp) {
  seed_ = mix(seed_ + golden_step);
  const auto link = links_.emplace_back(std::make_shared<Link>(*this, connection, udp));
  connection = std::make_shared<DelayedConnection>(link);
  if (udp) udp = std::make_shared<DelayedChannel>(link);
}

void LatencySimulator::pump() {
  std::erase_if(links_, [now = clock_()](const std::shared_ptr<Link>& link) {
    const std::scoped_lock lock(link->mutex);
    link->take_in(now);
    return link->send_out(now) && link.use_count() == 1;
  });
}

void LatencySimulator::flush() {
  for (const std::shared_ptr<Link>& link : links_) {
    const std::scoped_lock lock(link->mutex);
    link->send_out(DelayLine::Time::max());
  }
}

}  // namespace riposte::host
