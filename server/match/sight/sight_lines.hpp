#pragma once

#include "sim/collision/collision_world.hpp"

// Whether a player could see something within the next moments. It tries lines between a few of the places where the
// camera could be by then, and a few of the places where that thing could be.

namespace riposte::match {

/// A unit or a projectile, with how far it could get.
struct Roamer {
  Vec3 feet;
  Fixed radius;
  Fixed height;
  Fixed reach;  ///< Along the ground.
  Fixed rise;
  Vec3 flight;  ///< In place of those two, for a projectile.
};

/// Where a unit's head is, and where that will be if the unit keeps on as it goes.
struct Course {
  Vec3 from;
  Vec3 to;
};

Course course_of(const sim::CollisionWorld& world, const Roamer& roamer, const Vec3& way);

/// Whether one's own eyes have the other in view at any of three moments. It is cheap enough to ask on most ticks,
/// and so finds a slit that the other runs across.
bool will_see(const sim::CollisionWorld& world, const Course& viewer, const Course& target, Fixed radius);

/// A camera is within `camera_distance` of its player's head, has a clear line to that, and has that in its picture.
bool could_see(const sim::CollisionWorld& world, const Roamer& viewer, Fixed camera_distance, const Roamer& target);

}  // namespace riposte::match
