#pragma once

#include <map>

#include "host/latency/conditions.hpp"
#include "net/loop.hpp"
#include "net/mailbox.hpp"

namespace riposte::host {

/// One direction of one transport, over a simulated network.
class DelayLine {
 public:
  using Time = net::Clock::time_point;

  enum class Kind : std::uint8_t {
    stream,    ///< It keeps the order. A lost message comes a round trip later, and holds up those behind it.
    datagram,  ///< Messages may overtake each other, and a lost one never comes.
  };

  DelayLine(const NetworkConditions& conditions, Kind kind, std::uint64_t seed)
      : conditions_(conditions), kind_(kind), seed_(seed) {}

  void put(net::Message message, Time now);
  /// The first that has arrived by `now`.
  std::optional<net::Message> take(Time now);

  bool is_empty() const { return by_arrival_.empty(); }
  /// It holds as much as a mailbox may.
  bool is_full() const { return by_arrival_.size() >= net::max_mailbox_messages || bytes_ >= net::max_mailbox_bytes; }

 private:
  NetworkConditions conditions_;
  Kind kind_;
  std::uint64_t seed_;
  std::uint32_t drawn_ = 0;
  std::multimap<Time, net::Message> by_arrival_;
  std::size_t bytes_ = 0;
};

}  // namespace riposte::host
