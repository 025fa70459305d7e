#pragma once

#include <cstdint>
#include <optional>

#include "core/vec3.hpp"
#include "sim/defs/indices.hpp"

namespace riposte::sim {

/// An overlap of less than this is rounding, and counts as touching.
inline constexpr Fixed skin = Fixed::ratio(1, 10'000);

/// What a solid or a triangle stops: each is a bit. Blades and blasts count as shots.
enum class Blocked : std::uint8_t { bodies, shots, sight };
using Blocks = std::uint8_t;
inline constexpr Blocks blocks_bodies = 1;
inline constexpr Blocks blocks_shots = 2;
inline constexpr Blocks blocks_sight = 4;
inline constexpr Blocks blocks_all = 7;

enum class SolidShape : std::uint8_t { box, ramp, pillar };

/// Where a segment goes into something.
struct RayHit {
  Fixed share;  ///< Of its length.
  Vec3 normal;
  Fixed standoff;  ///< For a ball, from its centre there to what it touches.
};

/// A piece of an arena. It has upright sides and a level underside.
struct Solid {
  SolidShape shape{};
  Vec3 base;  ///< The middle of its underside.
  Rotation facing;
  Fixed half_width;  ///< A pillar's radius.
  Fixed half_depth;
  Fixed height;  ///< A ramp rises to it from nothing, toward its own +z.
  Blocks blocks = blocks_all;
  VariableIndex variable{};  ///< Of the match. From 0 to 1, it moves the solid by `travel`, or with none takes it away.
  Decimal first_value;       ///< That variable's first value.
  Vec3 travel;

  /// How far it reaches from `base` along the world's x and z.
  Vec3 extent() const;

  /// Seen from above, whether a disc overlaps it by more than rounding could.
  bool meets_disc(const Vec3& centre, Fixed radius) const;

  /// The shortest move along the ground that takes a disc that meets it clear.
  Vec3 way_out(const Vec3& centre, Fixed radius) const;

  /// Its highest point under a disc that meets it.
  Fixed top_under(const Vec3& centre, Fixed radius) const;

  /// Whether the segment passes through it. One that only skims its surface does not.
  bool stops(const Vec3& from, const Vec3& to) const;

  /// Here one that skims it does meet it, so that nothing slips along the seam between two solids.
  std::optional<RayHit> entry(const Vec3& from, const Vec3& to) const;

  /// From its nearest point to `point`; zero inside it.
  Vec3 offset_to(const Vec3& point) const;
};

/// Where a ball that goes from one place to the other runs into a solid or a triangle. One that starts touching it can
/// move away.
///
/// The shape is convex, so it lies wholly behind the plane through its nearest point, and the ball can go as far as
/// that plane. A flat face takes one such step, and an edge a few.
template <class Convex>
std::optional<RayHit> cast_ball(const Convex& shape, const Vec3& from, const Vec3& to, Fixed radius) {
  constexpr int most_steps = 32;
  const Vec3 way = to - from;
  RayHit hit;
  for (int step = 0; step < most_steps; ++step) {
    const Vec3 offset = shape.offset_to(from + way * hit.share);
    hit.standoff = length(offset);
    const Fixed gap = hit.standoff - radius;
    hit.normal = offset == Vec3{} ? normalized(-way) : normalized(offset);
    const Fixed closing = -dot(way, hit.normal);
    if (closing <= skin / 100 || gap > closing * (one - hit.share)) return std::nullopt;
    if (gap <= skin) break;
    hit.share += share_of(gap.raw, closing.raw);
  }
  return hit;
}

}  // namespace riposte::sim
