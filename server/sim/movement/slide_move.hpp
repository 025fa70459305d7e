#pragma once

#include <algorithm>
#include <optional>

#include "sim/collision/collision_world.hpp"

// How a body gets about an arena. Each of these takes a place where it fits to another where it fits.

namespace riposte::sim {

/// Whether nothing but the floor is anywhere near the way from one place to the other.
inline bool is_in_the_open(const Arena& arena, const Vec3& from, const Vec3& to, const Body& body) {
  return !arena.level && !arena.solids.any_near(from, to, body.radius, [](const Solid&) { return true; });
}

/// The nearest place that is within the world, on the plane of play, and not below the bottom.
[[gnu::always_inline]] inline Vec3 in_bounds(const Arena& arena, const Vec3& at) {
  return arena.on_plane({std::clamp(at.x, -world_reach, world_reach), std::clamp(at.y, arena.bottom(), world_reach),
                         std::clamp(at.z, -world_reach, world_reach)});
}

/// Moves by the ground part of `way`: along walls, up steps and slopes, and down them too if it is `grounded`.
/// It goes in strides shorter than its radius, so it passes through nothing at any speed.
Vec3 slide_move(const CollisionWorld& world, Vec3 at, const Vec3& way, const Body& body, bool grounded);

/// How much of a rise by `height` it has room for.
inline Fixed room_to_rise(const CollisionWorld& world, const Vec3& at, const Body& body, Fixed height) {
  return std::clamp(world.headroom(at, body, body.height + height) - body.height, zero,
                    std::min(height, world_reach - at.y));
}

/// Goes down by `depth`, as far as the ground. It slides down what is too steep to stand on.
Vec3 drop_by(const CollisionWorld& world, Vec3 at, Fixed depth, const Body& body);

/// For a body that rests on steep ground: whether it would slide. It would not with a foot on better ground, or when
/// it is wedged.
bool is_slipping(const CollisionWorld& world, const Vec3& at, const Body& body);

/// The place on top of a ledge just ahead that is higher than a step, no higher than `reach`, and has room.
std::optional<Vec3> find_ledge(const CollisionWorld& world, const Vec3& at, const Vec3& ahead, const Body& body,
                               Fixed reach);

/// From anywhere at all: `at` if the body fits there, or else a place beside or on top of what is in the way.
Vec3 make_room(const CollisionWorld& world, Vec3 at, const Body& body);

}  // namespace riposte::sim
