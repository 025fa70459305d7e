#pragma once

#include "sim/defs/definitions.hpp"

namespace riposte::sim {

inline Fixed value_at(const Curve& curve, Fixed time) {
  const auto next = std::ranges::upper_bound(curve, time, {}, &CurveKey::time);
  if (next == curve.end()) return one;
  const CurveKey& last = *(next - 1);
  return lerp(last.value, next->value, share_of((time - last.time).raw, (next->time - last.time).raw));
}

/// How much of a motion is done at `share` of its window.
inline Fixed progress_of(const Motion& motion, Fixed share, const Definitions& definitions) {
  return motion.curve ? value_at(definitions.curves[*motion.curve], share) : share;
}

/// How far the motion has carried its unit by then, unhindered.
inline Vec3 displacement_of(const Motion& motion, Fixed share, const Definitions& definitions) {
  return motion.offset * progress_of(motion, share, definitions);
}

/// How far a state's motions have turned its unit by `time`. One whose window is a point has done so after that point.
inline Angle turned_by(const State& state, StateTime time, const Definitions& definitions) {
  Angle turned;
  for (const Motion& motion : state.motions) {
    const Window& window = motion.window;
    if (motion.turn == Angle{} || (time <= window.opens() && time < state.end)) continue;
    const Fixed share = time >= window.closes ? one : share_of(time - window.opens(), window.closes - window.opens());
    turned = turned + motion.turn * progress_of(motion, share, definitions);
  }
  return turned;
}

}  // namespace riposte::sim
