#include "host/latency/delay_line.hpp"

#include "core/rolls.hpp"

namespace riposte::host {

void DelayLine::put(net::Message message, Time now) {
  using std::chrono::microseconds;
  RollStream rolls(seed_, UnitId::none, 0, drawn_);
  const bool is_lost = rolls.chance(conditions_.loss);
  if (is_lost && kind_ == Kind::datagram) return;

  const microseconds jitter = conditions_.jitter;
  const microseconds round_trip = conditions_.round_trip - jitter + microseconds(rolls.below(2 * jitter.count() + 1));
  Time arrival = now + std::max(round_trip / 2, microseconds(0));
  if (is_lost) arrival += conditions_.round_trip;
  if (kind_ == Kind::stream && !is_empty()) arrival = std::max(arrival, by_arrival_.rbegin()->first);
  bytes_ += message.size();
  by_arrival_.emplace(arrival, std::move(message));
}

std::optional<net::Message> DelayLine::take(Time now) {
  if (is_empty() || by_arrival_.begin()->first > now) return std::nullopt;
  net::Message message = std::move(by_arrival_.extract(by_arrival_.begin()).mapped());
  bytes_ -= message.size();
  return message;
}

}  // namespace riposte::host
