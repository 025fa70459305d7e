#pragma once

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
struct Upright {
  Vec3 feet;
  Fixed radius;
  Fixed height;
};

/// The points at which two capsules' axes come closest.
struct Closest {
  Vec3 on_capsule;
  Vec3 on_upright;
};

Closest closest_points(const Capsule& capsule, const Upright& upright);

/// The distance between the two surfaces. It is negative by the depth of an overlap.
Fixed gap(const Capsule& capsule, const Upright& upright);

}  // namespace riposte
