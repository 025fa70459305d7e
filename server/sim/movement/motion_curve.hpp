#pragma once

#include "sim/defs/definitions.hpp"

namespace riposte::sim {

inline Fixed value_at(const Curve& curve, Fixed time) {
  const auto next = std::ranges::upper_bound(curve, time, {}, &CurveKey::time);
  if (next == curve.end()) return one;
  const CurveKey& last = *(next - 1);
  return lerp(last.value, next->value, share_of((time - last.time).raw, (next->time - last.time).raw));
}

/// How far the motion has carried its unit at `share` of its window, unhindered.
inline Vec3 displacement_of(const Motion& motion, Fixed share, const Definitions& definitions) {
  return motion.offset * (motion.curve ? value_at(definitions.curves[*motion.curve], share) : share);
}

}  // namespace riposte::sim
