#include "net/udp/udp.hpp"

#include <atomic>
#include <deque>
#include <mutex>

#include <boost/unordered/unordered_flat_map.hpp>

#include "net/inbox.hpp"
#include "net/udp/udp_group.hpp"

namespace riposte::net {
namespace {

using namespace std::chrono_literals;

/// The first byte of a channel's id is its socket's place.
constexpr std::size_t most_sockets = 256;

/// Matches that tick on one wake-up share one read, unless they take longer than this.
constexpr Clock::duration fresh_time = 1ms;

/// The loop's own reads are this far apart: further, the fewer packets come.
constexpr Clock::duration shortest_sweep = 1ms;
constexpr Clock::duration longest_sweep = 100ms;

/// A socket is flooded if one window brings it more packets than its clients would send, several times over. For a
/// while after that only the loop reads it, so that a flood takes nothing from a tick.
constexpr Clock::duration flood_window = 100ms;
constexpr std::size_t packets_for_strangers = 256;
constexpr std::size_t packets_for_a_client = 32;
constexpr Clock::duration flood_time = 1s;

/// The memory of the packet that this thread is sending.
Message& spare_packet() {
  thread_local Message spare;
  return spare;
}

}  // namespace

class UdpPort::Hub : public std::enable_shared_from_this<Hub> {
 public:
  /// A socket, and the channels whose packets are steered to it.
  struct Shard {
    explicit Shard(std::unique_ptr<GroupSocket> opened) : socket(std::move(opened)), room(socket->room()) {}

    std::unique_ptr<GroupSocket> socket;
    std::size_t room;
    std::atomic<Clock::time_point> read_at;
    std::atomic<Clock::time_point> flooded_until;
    std::atomic<std::size_t> packets = 0;  ///< Since the loop last looked.
    std::mutex reading;                    ///< It keeps a client's packets in order.
    Clock::time_point window_ends;         ///< This and the next are under `reading`.
    std::size_t window_packets = 0;
    std::mutex mutex;  ///< For the channels, and all that is in them.
    boost::unordered_flat_map<std::uint64_t, Channel*> channels;
  };

  Hub(Loop& loop, std::vector<std::unique_ptr<GroupSocket>> sockets, std::function<void()> on_drop)
      : loop_(&loop), on_drop_(std::move(on_drop)), sweeping_(std::in_place, loop) {
    for (std::unique_ptr<GroupSocket>& socket : sockets) shards_.emplace_back(std::move(socket));
  }

  std::size_t size() const { return shards_.size(); }
  Shard& shard_of(std::uint64_t id) { return shards_[(id & 0xFF) % shards_.size()]; }

  /// For a worker. It reads all that the socket has, unless that has just been done, or it is flooded.
  void poll(Shard& shard, Clock::time_point now);

  /// Has the loop read what no tick has, soon enough that no socket is more than a quarter full.
  void sweep_later(Clock::duration interval);

  /// The sockets stay open, since channels may still send.
  void close() {
    is_closed_ = true;
    sweeping_.reset();
  }

 private:
  static std::size_t prefetch_channels(Shard& shard, const PacketBatch& batch);
  void take(Shard& shard, const PacketBatch& batch);
  /// False if that was the last of the socket's packets.
  bool read_batch(Shard& shard, Clock::time_point now);

  Loop* loop_;
  std::deque<Shard> shards_;
  std::function<void()> on_drop_;
  std::atomic<bool> is_closed_ = false;
  std::optional<Timer> sweeping_;
};

class UdpPort::Channel final : public UdpChannel {
 public:
  Channel(std::shared_ptr<Hub> hub, std::uint64_t id, const Key& key)
      : heard_on_(&hub->shard_of(id)),
        shard_(hub->shard_of(id)),
        path_(id, key),
        hub_(std::move(hub)),
        id_(id),
        key_(key) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() override {
    const std::scoped_lock lock(shard_.mutex);
    shard_.channels.erase(id_);
  }

  std::uint64_t id() const override { return id_; }
  const Key& key() const override { return key_; }

  bool send(Octets message) override {
    std::unique_lock lock(shard_.mutex);
    if (route_.remote_size == 0) return false;
    Message& packet = spare_packet() = path_.seal(message, std::move(spare_packet()));
    const Route route = route_;
    lock.unlock();
    shard_.socket->send(packet, route);
    return true;
  }

  void poll(Clock::time_point now) override { hub_->poll(*heard_on_.load(std::memory_order_relaxed), now); }

  bool receive_into(Message& message) override {
    if (inbox_.is_empty()) return false;
    const std::scoped_lock lock(shard_.mutex);
    return inbox_.take(message);
  }

  // With its shard's lock held.

  void prefetch_buffers() const {
    inbox_.prefetch();
    __builtin_prefetch(path_.address().data());
  }

  /// False if the packet was dropped. It leaves the reply, if there is one, in `spare_packet`.
  bool take(Octets packet, const Route& route, Hub::Shard& heard_on) {
    if (inbox_.is_full()) return false;
    thread_local Address from;
    from.assign(reinterpret_cast<const char*>(&route.remote), route.remote_size);
    Received received = path_.take(packet, from, std::move(spare_packet()));
    spare_packet() = std::move(received.reply);
    if (!received.is_genuine) return false;
    heard_on_.store(&heard_on, std::memory_order_relaxed);
    if (from == path_.address()) route_ = route;
    if (received.message) inbox_.put(*received.message);
    return true;
  }

 private:
  /// Where the system does not steer packets, this is not its own shard.
  std::atomic<Hub::Shard*> heard_on_;
  Inbox inbox_{max_waiting_packets};
  Hub::Shard& shard_;
  ServerPath path_;
  Route route_;  ///< Of the last packet from the proven address.
  std::shared_ptr<Hub> hub_;
  std::uint64_t id_;
  Key key_;
};

/// Asks for all of a batch's channels before any is used, so that their cache misses overlap. It gives the number of
/// channels that the shard has.
std::size_t UdpPort::Hub::prefetch_channels(Shard& shard, const PacketBatch& batch) {
  const std::scoped_lock lock(shard.mutex);
  if (batch.size() > 1) {
    std::array<const Channel*, PacketBatch::most> owners{};
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const auto found = shard.channels.find(id_of(batch.packet(i)).value_or(0));
      owners.at(i) = found == shard.channels.end() ? nullptr : found->second;
      for (std::size_t at = 0; owners.at(i) != nullptr && at < sizeof(Channel); at += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(owners.at(i)) + at);
    }
    for (const Channel* owner : owners) {
      if (owner != nullptr) owner->prefetch_buffers();
    }
  }
  return shard.channels.size();
}

void UdpPort::Hub::take(Shard& shard, const PacketBatch& batch) {
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const std::uint64_t id = id_of(batch.packet(i)).value_or(0);
    Shard& home = shard_of(id);
    std::unique_lock lock(home.mutex);
    const auto found = home.channels.find(id);
    const bool is_taken = found != home.channels.end() && found->second->take(batch.packet(i), batch.route(i), shard);
    lock.unlock();
    if (!is_taken) {
      on_drop_();
    } else if (!spare_packet().empty()) {
      shard.socket->send(spare_packet(), batch.route(i));
    }
  }
}

bool UdpPort::Hub::read_batch(Shard& shard, Clock::time_point now) {
  if (is_closed_) return false;
  thread_local const auto batch = std::make_unique<PacketBatch>();
  const std::scoped_lock lock(shard.reading);
  shard.read_at.store(now, std::memory_order_relaxed);
  shard.socket->receive(*batch);
  const std::size_t channels = prefetch_channels(shard, *batch);
  take(shard, *batch);
  shard.packets += batch->size();
  if (now >= shard.window_ends) {
    shard.window_ends = now + flood_window;
    shard.window_packets = 0;
  }
  shard.window_packets += batch->size();
  if (shard.window_packets > packets_for_strangers + packets_for_a_client * channels)
    shard.flooded_until = now + flood_time;
  return batch->size() == PacketBatch::most;
}

void UdpPort::Hub::poll(Shard& shard, Clock::time_point now) {
  const auto is_flooded = [&] { return now < shard.flooded_until.load(); };
  if (now - shard.read_at.load(std::memory_order_relaxed) < fresh_time || is_flooded()) return;
  for (bool has_more = true; has_more && !is_flooded();) has_more = read_batch(shard, now);
  if (is_flooded()) loop_->post([self = shared_from_this()] { self->sweep_later(shortest_sweep); });
}

void UdpPort::Hub::sweep_later(Clock::duration interval) {
  if (!sweeping_) return;
  const Clock::time_point since = Clock::now();
  sweeping_->at(since + interval, [weak = weak_from_this(), since, interval] {
    const std::shared_ptr<Hub> self = weak.lock();
    if (!self) return;
    const Clock::time_point now = Clock::now();
    Clock::duration next = longest_sweep;
    for (Shard& shard : self->shards_) {
      bool has_more = now - shard.read_at.load() >= interval / 2;
      for (std::size_t count = 0; has_more && count < shard.room; count += PacketBatch::most)
        has_more = self->read_batch(shard, now);
      if (now < shard.flooded_until.load()) next = shortest_sweep;
      const std::size_t packets = shard.packets.exchange(0) + 1;
      next = std::min(next, (now - since) * static_cast<Clock::rep>(shard.room / 4) / static_cast<Clock::rep>(packets));
    }
    self->sweep_later(std::max(next, shortest_sweep));
  });
}

UdpPort::~UdpPort() { hub_->close(); }

std::variant<std::unique_ptr<UdpPort>, std::string> UdpPort::open(Loop& loop, const std::string& address,
                                                                  std::uint16_t port, std::size_t workers,
                                                                  std::function<void()> on_drop) {
  auto sockets = GroupSocket::open(address, port, std::min(workers, most_sockets));
  if (const auto* fault = std::get_if<std::string>(&sockets)) return *fault;
  auto hub = std::make_shared<Hub>(loop, std::get<0>(std::move(sockets)), std::move(on_drop));
  hub->sweep_later(longest_sweep);
  return std::unique_ptr<UdpPort>(new UdpPort(std::move(hub)));
}

std::shared_ptr<UdpChannel> UdpPort::add_channel(std::size_t worker) {
  Key key{};
  fill_randomly(key);
  const std::uint64_t place = worker % hub_->size();
  Hub::Shard& shard = hub_->shard_of(place);
  const std::scoped_lock lock(shard.mutex);
  std::uint64_t id = 0;
  while (id == 0 || shard.channels.contains(id)) {
    fill_randomly({reinterpret_cast<std::uint8_t*>(&id), sizeof(id)});
    id = id << 8 | place;
  }
  auto channel = std::make_shared<Channel>(hub_, id, key);
  shard.channels.emplace(id, channel.get());
  return channel;
}

}  // namespace riposte::net
