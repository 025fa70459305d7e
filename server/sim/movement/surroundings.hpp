#pragma once

#include "sim/collision/collision_world.hpp"

// What a body makes of the place that a stride has taken it to: what is ground to it, and what is a wall.

namespace riposte::sim {

struct Surroundings {
  Vec3 way_out;  ///< Of the wall that it is deepest in, or zero.
  Fixed ground;
  bool is_clear = true;  ///< Of walls, with its feet where they are or on that ground, whichever is higher.
};

/// The way out of the wall that a body at `at` is deepest in, or zero if it is in none.
Vec3 way_out_of_walls(const CollisionWorld& world, const Vec3& at, const Body& body);

/// Pushes `at` out of walls, as far as a few pushes can, and tells what is round it there. A wall is whatever it cannot
/// climb with a stride of that length. With a step and a stride of 0, that is all that is above its feet.
Surroundings push_clear(const CollisionWorld& world, Vec3& at, const Body& body, Fixed stride);

}  // namespace riposte::sim
