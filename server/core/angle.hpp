#pragma once

#include <compare>
#include <cstdint>

#include "core/fixed.hpp"

namespace riposte {

/// An angle in millionths of a degree, so that content's decimal degrees are exact.
struct Angle {
  static constexpr std::int64_t per_degree = 1'000'000;

  std::int64_t raw = 0;

  static constexpr Angle degrees(std::int64_t value) { return {value * per_degree}; }
  static constexpr Angle from(Decimal value) { return {value.raw * (per_degree / Decimal::scale)}; }
  constexpr Decimal to_decimal() const { return {divide_rounded(raw, per_degree / Decimal::scale)}; }

  friend constexpr auto operator<=>(Angle, Angle) = default;
  friend constexpr Angle operator-(Angle a) { return {-a.raw}; }
  friend constexpr Angle operator+(Angle a, Angle b) { return {a.raw + b.raw}; }
  friend constexpr Angle operator-(Angle a, Angle b) { return {a.raw - b.raw}; }
  friend constexpr Angle operator*(Angle a, Fixed share) { return {(Fixed{a.raw} * share).raw}; }
  /// `n` must be positive.
  friend constexpr Angle operator/(Angle a, std::int64_t n) { return {divide_rounded(a.raw, n)}; }
};

inline constexpr Angle quarter_turn = Angle::degrees(90);
inline constexpr Angle half_turn = Angle::degrees(180);
inline constexpr Angle full_turn = Angle::degrees(360);

constexpr Angle abs(Angle angle) { return angle.raw < 0 ? -angle : angle; }

/// The same direction, from 0 up to but not including 360 degrees.
constexpr Angle wrapped(Angle angle) {
  if (angle.raw >= 0 && angle < full_turn) return angle;
  const std::int64_t rest = angle.raw % full_turn.raw;
  return {rest + (rest >> 63 & full_turn.raw)};
}

/// The shorter turn between two directions: above -180 degrees, and at most 180.
constexpr Angle turn_between(Angle from, Angle to) {
  const std::int64_t apart = (to - from).raw;
  const Angle turn = wrapped({apart + (apart >> 63 & full_turn.raw)});
  return {turn.raw - ((half_turn - turn).raw >> 63 & full_turn.raw)};
}

Fixed radians(Angle angle);

/// For no more than a few turns.
constexpr Angle from_radians(Fixed value) { return Angle{57'295'780} * value; }

/// A sine and a cosine.
struct Rotation {
  Fixed sin;
  Fixed cos = one;
};

/// Within 2^-31 of the true values, and exact at multiples of 90 degrees.
Rotation rotation(Angle angle);

/// The angle whose sine and cosine are in the ratio `sin` to `cos`, wrapped. It is within a millionth of a degree,
/// exact at multiples of 45 degrees, and 0 for two zeros.
Angle angle_of(Fixed sin, Fixed cos);

}  // namespace riposte
