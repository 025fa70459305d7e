#include "core/capsule.hpp"

#include <algorithm>

namespace riposte {

Closest closest_points(const Capsule& capsule, const UprightCapsule& upright) {
  const auto on_axis = [&](const Vec3& near) { return nearest_on_axis(upright, near); };
  const Vec3 along = capsule.tip - capsule.base;

  // Seen from above, the upright's axis is a point. If the nearest approach to it lies level with the axis, that is
  // the answer; otherwise the axis's nearer end takes its place.
  Vec3 point =
      capsule.base + along * share_of(exact_dot(upright.feet - capsule.base, flat(along)), length_squared(flat(along)));
  const Vec3 level = on_axis(point);
  if (level.y != point.y) {
    point = capsule.base + along * share_of(exact_dot(level - capsule.base, along), length_squared(along));
  }
  return {point, on_axis(point)};
}

std::optional<Fixed> first_touch(const Capsule& path, const UprightCapsule& upright) {
  const auto touches = [&](const Vec3& at) {
    return within(at - nearest_on_axis(upright, at), path.radius + upright.radius);
  };
  // Most paths keep well to one side.
  const Fixed apart = path.radius + upright.radius + millimetres(1);
  const auto passes_by = [&](Fixed from, Fixed to, Fixed axis) {
    return std::min(from, to) > axis + apart || std::max(from, to) < axis - apart;
  };
  if (passes_by(path.base.x, path.tip.x, upright.feet.x) || passes_by(path.base.z, path.tip.z, upright.feet.z))
    return std::nullopt;
  if (touches(path.base)) return zero;
  const Vec3 nearest = closest_points(path, upright).on_shape;
  if (!touches(nearest)) return std::nullopt;

  // The gap only narrows on the way to the nearest approach, so halving finds where it closes.
  const Vec3 along = path.tip - path.base;
  Fixed clear = zero;
  Fixed touching = share_of(exact_dot(nearest - path.base, along), length_squared(along));
  constexpr Fixed close_enough{1 << 8};
  while (touching - clear > close_enough) {
    const Fixed middle = (clear + touching) / 2;
    (touches(path.base + along * middle) ? touching : clear) = middle;
  }
  return touching;
}

}  // namespace riposte
