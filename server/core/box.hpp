#pragma once

#include "core/capsule.hpp"

namespace riposte {

/// A box at any attitude. Its three axes have length 1 and are at right angles.
struct Box {
  Vec3 centre;
  Vec3 right;
  Vec3 up;
  Vec3 ahead;
  Vec3 half_size;  ///< Along those axes, in that order.
};

/// The point of the box, and of the upright's axis, at which they come closest. They are one point if the axis passes
/// through the box.
Closest closest_points(const Box& box, const UprightCapsule& upright);

}  // namespace riposte
