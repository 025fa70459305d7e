#pragma once

#include <algorithm>
#include <cstdint>

namespace riposte::match {

/// A token bucket that holds two seconds' worth.
class RateLimit {
 public:
  /// Whether one more may pass at `now`, which is in tick periods.
  bool take(std::int64_t now, int tick_rate, int per_second) {
    const std::int64_t time = now * per_second;
    const std::int64_t paid_until = std::max(paid_until_, time) + tick_rate;
    if (paid_until > time + std::int64_t{2} * per_second * tick_rate) return false;
    paid_until_ = paid_until;
    return true;
  }

 private:
  std::int64_t paid_until_ = 0;  ///< In tick periods, times the rate.
};

}  // namespace riposte::match
