#include "core/capsule.hpp"

#include <algorithm>

namespace riposte {

Closest closest_points(const Capsule& capsule, const Upright& upright) {
  const Capsule axis = to_capsule(upright);
  const auto on_axis = [&](const Vec3& near) {
    return Vec3{upright.feet.x, std::clamp(near.y, axis.base.y, axis.tip.y), upright.feet.z};
  };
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

Fixed gap(const Capsule& capsule, const Upright& upright) {
  const Closest closest = closest_points(capsule, upright);
  return length(closest.on_shape - closest.on_upright) - capsule.radius - upright.radius;
}

}  // namespace riposte
