#pragma once

#include "core/angle.hpp"
#include "core/fixed.hpp"

namespace riposte {

/// x is right, y is up and z is forward.
struct Vec3 {
  Fixed x;
  Fixed y;
  Fixed z;

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
  friend constexpr Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  [[gnu::always_inline]] friend constexpr Vec3 operator*(const Vec3& a, Fixed scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
  }
  friend constexpr Vec3 operator/(const Vec3& a, Fixed scale) { return {a.x / scale, a.y / scale, a.z / scale}; }
  constexpr Vec3& operator+=(const Vec3& b) { return *this = *this + b; }
};

/// The part of `v` in the ground plane.
constexpr Vec3 flat(const Vec3& v) { return {v.x, zero, v.z}; }
constexpr Vec3 lerp(const Vec3& from, const Vec3& to, Fixed share) { return from + (to - from) * share; }

/// Exact, with 64 fractional bits: its sign can be trusted.
constexpr Wide exact_dot(const Vec3& a, const Vec3& b) {
  return product(a.x, b.x) + product(a.y, b.y) + product(a.z, b.z);
}
constexpr Fixed dot(const Vec3& a, const Vec3& b) { return {shift_rounded(exact_dot(a, b), Fixed::fraction_bits)}; }
constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Wide length_squared(const Vec3& v) { return exact_dot(v, v); }
inline Fixed length(const Vec3& v) { return root(length_squared(v)); }

/// Whether `v` is at most `reach` long, without taking a root.
constexpr bool within(const Vec3& v, Fixed reach) { return length_squared(v) <= product(reach, reach); }

/// `v` at length 1, or zero if `v` is zero.
inline Vec3 normalized(const Vec3& v) {
  const Fixed size = length(v);
  return size == zero ? Vec3{} : v / size;
}

/// `v`, shortened if it is longer than `reach`.
inline Vec3 limited(const Vec3& v, Fixed reach) { return within(v, reach) ? v : normalized(v) * reach; }

/// From a unit's own space to the world's axes. Yaw 0 faces +z, and yaw 90 faces +x.
constexpr Vec3 rotated(const Vec3& v, const Rotation& yaw) {
  return {v.x * yaw.cos + v.z * yaw.sin, v.y, v.z * yaw.cos - v.x * yaw.sin};
}
constexpr Vec3 unrotated(const Vec3& v, const Rotation& yaw) { return rotated(v, {-yaw.sin, yaw.cos}); }

inline Vec3 forward(Angle yaw) {
  const Rotation turn = rotation(yaw);
  return {turn.sin, zero, turn.cos};
}

/// The yaw that faces along `v`.
inline Angle heading(const Vec3& v) { return angle_of(v.x, v.z); }

/// The pitch that looks along `v`. Up is positive.
inline Angle pitch_of(const Vec3& v) { return turn_between({}, angle_of(v.y, length(flat(v)))); }

inline Vec3 direction_of(Angle yaw, Angle pitch) {
  const Rotation tilt = rotation(pitch);
  return forward(yaw) * tilt.cos + Vec3{.y = tilt.sin};
}

}  // namespace riposte
