#include "bake/model/channel.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace riposte::bake {
namespace {

double dot(const Value& a, const Value& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Value mix(const Value& a, double of_a, const Value& b, double of_b) {
  Value mixed{};
  std::ranges::transform(a, b, mixed.begin(), [&](double x, double y) { return x * of_a + y * of_b; });
  return mixed;
}

Value unit(const Value& quaternion) { return mix(quaternion, 1 / std::sqrt(dot(quaternion, quaternion)), {}, 0); }

/// By the shorter way, at an even pace.
Value slerp(const Value& from, const Value& to, double share) {
  const double cosine = dot(from, to);
  const double side = cosine < 0 ? -1 : 1;
  const double angle = std::acos(std::min(1.0, std::abs(cosine)));
  if (angle < 1e-6) return mix(from, 1 - share, to, side * share);
  return mix(from, std::sin((1 - share) * angle), to, side * std::sin(share * angle));
}

Value between(const Channel& channel, std::size_t key, double seconds) {
  const std::vector<Value>& values = channel.values;
  const double span = channel.times[key + 1] - channel.times[key];
  const double s = (seconds - channel.times[key]) / span;
  if (channel.interpolation == Interpolation::cubic) {
    const double arrived = s * s * (3 - 2 * s);
    const Value ends = mix(values[3 * key + 1], 1 - arrived, values[3 * key + 4], arrived);
    return mix(ends, 1, mix(values[3 * key + 2], s * (s - 1) * (s - 1), values[3 * key + 3], s * s * (s - 1)), span);
  }
  if (channel.is_rotation) return slerp(unit(values[key]), unit(values[key + 1]), s);
  return mix(values[key], 1 - s, values[key + 1], s);
}

}  // namespace

Value Channel::at(double seconds) const {
  // Times are stored in single precision, so a step at 0.3 is a little after 0.3.
  const auto passed = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds * (1 + 2e-7)) - times.begin());
  const std::size_t key = std::max<std::size_t>(passed, 1) - 1;
  const bool holds = passed == 0 || passed == times.size() || interpolation == Interpolation::step;
  const Value value = holds ? values[interpolation == Interpolation::cubic ? 3 * key + 1 : key]
                            : between(*this, key, std::max(seconds, times[key]));
  return is_rotation ? unit(value) : value;
}

}  // namespace riposte::bake
