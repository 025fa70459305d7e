#pragma once

#include <algorithm>
#include <optional>

#include "core/vec3.hpp"

namespace riposte {

/// All points within `radius` of the segment from `base` to `tip`.
struct Capsule {
  Vec3 base;
  Vec3 tip;
  Fixed radius;
};

/// A capsule that stands on `feet` and is `height` tall overall: a unit's body.
/// One that is less tall than wide is a sphere of `radius` whose top is at `height`.
struct UprightCapsule {
  Vec3 feet;
  Fixed radius;
  Fixed height;
};

constexpr Capsule to_capsule(const UprightCapsule& upright) {
  const Fixed top = upright.height - upright.radius;
  return {upright.feet + Vec3{.y = std::min(upright.radius, top)}, upright.feet + Vec3{.y = top}, upright.radius};
}

/// The points at which a shape and a body's axis come closest. For a capsule, the first is on its axis too.
struct Closest {
  Vec3 on_shape;
  Vec3 on_upright;
};

Closest closest_points(const Capsule& capsule, const UprightCapsule& upright);

/// The point of a capsule's axis that is nearest to `point`.
inline Vec3 nearest_on_axis(const Capsule& capsule, const Vec3& point) {
  const Vec3 along = capsule.tip - capsule.base;
  return capsule.base + along * share_of(exact_dot(point - capsule.base, along), length_squared(along));
}

/// The point of the upright's axis that is nearest to `point`.
constexpr Vec3 nearest_on_axis(const UprightCapsule& upright, const Vec3& point) {
  const Capsule axis = to_capsule(upright);
  return {upright.feet.x, std::clamp(point.y, axis.base.y, axis.tip.y), upright.feet.z};
}

/// Where a ball that travels the length of `path` first touches `upright`, as a share of the way.
std::optional<Fixed> first_touch(const Capsule& path, const UprightCapsule& upright);

}  // namespace riposte
