#include "sim/collision/solid.hpp"

#include <algorithm>

namespace riposte::sim {
namespace {

Vec3 to_own_space(const Solid& solid, const Vec3& point) { return unrotated(point - solid.base, solid.facing); }

/// In its own space, from the nearest point of a box's or a ramp's outline to `point`; zero inside it.
Vec3 beyond_outline(const Solid& solid, const Vec3& point) {
  return {point.x - std::clamp(point.x, -solid.half_width, solid.half_width), zero,
          point.z - std::clamp(point.z, -solid.half_depth, solid.half_depth)};
}

/// The part of a segment that is left after cutting it by planes, as shares of its length.
struct Remainder {
  Fixed first = zero;
  Fixed last = one;
  Fixed margin = skin;  ///< How far inside its bounds `keep_between` cuts.
  Vec3 normal;          ///< Of the plane that cut its start, if one did.

  /// Keeps where a measure that changes evenly from one end to the other is positive.
  void keep_positive(Fixed at_start, Fixed at_end, const Vec3& outward) {
    if (at_start <= zero && at_end <= zero) {
      last = -one;
    } else if (at_start < zero) {
      start_at(share_of(-at_start.raw, (at_end - at_start).raw), outward);
    } else if (at_end < zero) {
      last = std::min(last, share_of(at_start.raw, (at_start - at_end).raw));
    }
  }
  void keep_between(Fixed at_start, Fixed at_end, Fixed least, Fixed most, const Vec3& axis) {
    keep_positive(at_start - least - margin, at_end - least - margin, -axis);
    keep_positive(most - margin - at_start, most - margin - at_end, axis);
  }
  void start_at(Fixed share, const Vec3& outward) {
    if (share < first) return;
    first = share;
    normal = outward;
  }
  bool is_empty() const { return first > last; }
};

Fixed ramp_height_at(const Solid& ramp, Fixed z) { return (z + ramp.half_depth) * ramp.height / (ramp.half_depth * 2); }

/// Cuts a segment in the solid's own space by all its flat faces: for a pillar, only its ends.
Remainder within_faces(const Solid& solid, const Vec3& start, const Vec3& end, Fixed margin) {
  Remainder inside{.margin = margin};
  inside.keep_between(start.y, end.y, zero, solid.height, {.y = one});
  if (inside.is_empty() || solid.shape == SolidShape::pillar) return inside;
  inside.keep_between(start.x, end.x, -solid.half_width, solid.half_width, {.x = one});
  inside.keep_between(start.z, end.z, -solid.half_depth, solid.half_depth, {.z = one});
  if (solid.shape == SolidShape::ramp) {
    inside.keep_positive(ramp_height_at(solid, start.z) - margin - start.y,
                         ramp_height_at(solid, end.z) - margin - end.y,
                         {.y = solid.half_depth * 2, .z = -solid.height});
  }
  return inside;
}

/// Cuts what is left by a pillar's side.
void keep_within_circle(Remainder& inside, const Vec3& start, const Vec3& along, Fixed radius) {
  const Fixed whole = length(along);
  const Vec3 direction = normalized(along);
  const Fixed nearest = -dot(start, direction);
  const Wide spare = product(radius, radius) - length_squared(start + direction * nearest);
  const Fixed half_chord = root(std::max<Wide>(0, spare));
  if (spare < 0 || nearest + half_chord < zero || nearest - half_chord > whole) {
    inside.last = -one;
  } else if (whole > zero) {
    const Fixed enters = nearest - half_chord;
    if (enters > zero) inside.start_at(share_of(enters.raw, whole.raw), start + direction * enters);
    inside.last = std::min(inside.last, share_of((nearest + half_chord).raw, whole.raw));
  }
}

/// In a ramp's own space.
Vec3 beyond_ramp(const Solid& ramp, const Vec3& point) {
  const Vec3 slope{.y = ramp.height, .z = ramp.half_depth * 2};
  const Vec3 from_toe{.y = point.y, .z = point.z + ramp.half_depth};
  const Vec3 sideways{.x = beyond_outline(ramp, point).x};
  if (product(from_toe.y, slope.z) <= product(from_toe.z, slope.y))
    return beyond_outline(ramp, point) + Vec3{.y = point.y - std::clamp(point.y, zero, ramp.height)};
  const Vec3 uphill = normalized(slope);
  return sideways + from_toe - uphill * std::clamp(dot(from_toe, uphill), zero, length(slope));
}

}  // namespace

Vec3 Solid::extent() const {
  if (shape == SolidShape::pillar) return {half_width, zero, half_width};
  return {abs(facing.cos) * half_width + abs(facing.sin) * half_depth, zero,
          abs(facing.sin) * half_width + abs(facing.cos) * half_depth};
}

bool Solid::meets_disc(const Vec3& centre, Fixed radius) const {
  const Fixed reach = std::max(zero, radius - skin);
  if (shape == SolidShape::pillar) return within(flat(centre - base), half_width + reach);
  return within(beyond_outline(*this, to_own_space(*this, centre)), reach);
}

Vec3 Solid::way_out(const Vec3& centre, Fixed radius) const {
  const Vec3 point = flat(to_own_space(*this, centre));
  const bool round = shape == SolidShape::pillar;
  const Vec3 outward = round ? point : beyond_outline(*this, point);
  if (const Fixed distance = length(outward); distance > skin) {
    return rotated(outward / distance * (radius + (round ? half_width : zero) - distance), facing);
  }
  // The centre itself is inside, so it leaves by the nearest side.
  const Fixed sideways = half_width + radius - abs(point.x);
  const Fixed lengthways = half_depth + radius - abs(point.z);
  if (round || sideways <= lengthways) return rotated({.x = point.x < zero ? -sideways : sideways}, facing);
  return rotated({.z = point.z < zero ? -lengthways : lengthways}, facing);
}

Fixed Solid::top_under(const Vec3& centre, Fixed radius) const {
  if (shape != SolidShape::ramp) return base.y + height;
  return base.y + std::clamp(ramp_height_at(*this, to_own_space(*this, centre).z + radius), zero, height);
}

bool Solid::stops(const Vec3& from, const Vec3& to) const {
  const Vec3 start = to_own_space(*this, from);
  const Vec3 end = to_own_space(*this, to);
  const Remainder inside = within_faces(*this, start, end, skin);
  if (inside.is_empty()) return false;
  if (shape != SolidShape::pillar) return true;
  const Vec3 along = flat(end - start);
  const Fixed nearest =
      std::clamp(share_of(-exact_dot(start, along), length_squared(along)), inside.first, inside.last);
  return within(flat(start) + along * nearest, half_width - skin);
}

std::optional<RayHit> Solid::entry(const Vec3& from, const Vec3& to) const {
  const Vec3 start = to_own_space(*this, from);
  const Vec3 end = to_own_space(*this, to);
  Remainder inside = within_faces(*this, start, end, -skin);
  if (shape == SolidShape::pillar) keep_within_circle(inside, flat(start), flat(end - start), half_width + skin);
  if (inside.is_empty()) return std::nullopt;
  // One that starts inside has come through no face.
  return RayHit{inside.first, normalized(inside.normal == Vec3{} ? from - to : rotated(inside.normal, facing))};
}

Vec3 Solid::offset_to(const Vec3& point) const {
  const Vec3 own = to_own_space(*this, point);
  if (shape == SolidShape::ramp) return rotated(beyond_ramp(*this, own), facing);
  const Vec3 aside =
      shape == SolidShape::pillar ? flat(own) - limited(flat(own), half_width) : beyond_outline(*this, own);
  return rotated(aside + Vec3{.y = own.y - std::clamp(own.y, zero, height)}, facing);
}

}  // namespace riposte::sim
