#pragma once

#include <compare>
#include <cstdint>

#include "core/decimal.hpp"

namespace riposte {

/// Holds the exact product of two 64-bit numbers.
__extension__ using Wide = __int128;

// Every rounding here is to nearest with halves away from zero, so negating an input negates the result.
// That keeps a mirrored fight mirrored, bit for bit.

constexpr std::int64_t shift_rounded(Wide value, int bits) {
  return static_cast<std::int64_t>((value + (Wide{1} << (bits - 1)) - (value < 0 ? 1 : 0)) >> bits);
}

/// `divisor` must be positive.
template <class Integer>
constexpr std::int64_t divide_rounded(Integer value, std::int64_t divisor) {
  return static_cast<std::int64_t>((value < 0 ? value - divisor / 2 : value + divisor / 2) / divisor);
}

/// A number with 32 whole and 32 fractional bits. As metres it resolves 0.23 nm anywhere in the world, so the
/// rounding of a slow step at 240 Hz stays far below a millimetre in ten metres.
struct Fixed {
  static constexpr int fraction_bits = 32;
  static constexpr std::int64_t unit = std::int64_t{1} << fraction_bits;

  std::int64_t raw = 0;

  static constexpr Fixed whole(std::int64_t value) { return {value * unit}; }
  /// `denominator` must be positive.
  static constexpr Fixed ratio(std::int64_t numerator, std::int64_t denominator) {
    return {divide_rounded(Wide{numerator} * unit, denominator)};
  }
  static constexpr Fixed from(Decimal value) { return ratio(value.raw, Decimal::scale); }
  constexpr Decimal to_decimal() const { return {shift_rounded(Wide{raw} * Decimal::scale, fraction_bits)}; }

  friend constexpr auto operator<=>(Fixed, Fixed) = default;
  friend constexpr Fixed operator-(Fixed a) { return {-a.raw}; }
  friend constexpr Fixed operator+(Fixed a, Fixed b) { return {a.raw + b.raw}; }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return {a.raw - b.raw}; }
  friend constexpr Fixed operator*(Fixed a, Fixed b) { return {shift_rounded(Wide{a.raw} * b.raw, fraction_bits)}; }
  friend constexpr Fixed operator*(Fixed a, std::int64_t n) { return {a.raw * n}; }
  /// `b` must not be zero.
  friend constexpr Fixed operator/(Fixed a, Fixed b) { return b.raw < 0 ? ratio(-a.raw, -b.raw) : ratio(a.raw, b.raw); }
  /// `n` must be positive.
  friend constexpr Fixed operator/(Fixed a, std::int64_t n) { return {divide_rounded(a.raw, n)}; }
  constexpr Fixed& operator+=(Fixed b) { return *this = *this + b; }
  constexpr Fixed& operator-=(Fixed b) { return *this = *this - b; }
};

inline constexpr Fixed zero{};
inline constexpr Fixed one = Fixed::whole(1);

constexpr Fixed millimetres(std::int64_t count) { return Fixed::ratio(count, 1000); }
constexpr Fixed abs(Fixed value) { return value.raw < 0 ? -value : value; }
constexpr Fixed lerp(Fixed from, Fixed to, Fixed share) { return from + (to - from) * share; }

/// The exact product, with 64 fractional bits.
constexpr Wide product(Fixed a, Fixed b) { return Wide{a.raw} * b.raw; }

/// The square root of a sum of products, to at least 31 significant bits.
Fixed root(Wide square);

/// `part` / `whole` cut to the range 0 to 1, to within 2^-29. It is 0 when `whole` is 0.
Fixed share_of(Wide part, Wide whole);

}  // namespace riposte
