#include "lab/balance/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace riposte::lab {
namespace {

/// Standard deviations that hold 95% of a normal distribution.
constexpr double z = 1.959964;

}  // namespace

Interval rate_interval(std::int64_t successes, std::int64_t trials) {
  return share_interval(static_cast<double>(successes) / static_cast<double>(trials), static_cast<double>(trials));
}

Interval share_interval(double rate, double trials) {
  const double centre = (rate * trials + z * z / 2) / (trials + z * z);
  const double half = z * std::sqrt(rate * (1 - rate) * trials + z * z / 4) / (trials + z * z);
  return {std::max(0.0, centre - half), std::min(1.0, centre + half)};
}

Interval change_interval(std::int64_t gained, std::int64_t lost, std::int64_t trials) {
  const auto n = static_cast<double>(trials + 2);
  const auto net = static_cast<double>(gained - lost);
  const double half = z * std::sqrt(static_cast<double>(gained + lost + 1) - net * net / n) / n;
  return {std::max(-1.0, net / n - half), std::min(1.0, net / n + half)};
}

// Adding 0 turns a negative zero into a plain one.
double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

report::Json Times::to_json(int tick_rate) const {
  std::int64_t count = 0;
  double sum = 0;
  for (const auto& [ticks, times] : counts_) {
    count += times;
    sum += static_cast<double>(ticks) * static_cast<double>(times);
  }
  const auto percentile = [&](std::int64_t percent) {
    std::int64_t within = 0;
    const auto found = std::ranges::find_if(
        counts_, [&](const auto& entry) { return (within += entry.second) * 100 >= count * percent; });
    return found == counts_.end() ? report::Json()
                                  : report::Json(rounded(static_cast<double>(found->first) / tick_rate));
  };
  return {{"count", count},
          {"mean", count == 0 ? report::Json() : report::Json(rounded(sum / static_cast<double>(count) / tick_rate))},
          {"p10", percentile(10)},
          {"median", percentile(50)},
          {"p90", percentile(90)}};
}

}  // namespace riposte::lab
