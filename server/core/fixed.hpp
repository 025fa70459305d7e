#pragma once

#include <compare>
#include <cstdint>
#include <type_traits>

#include "core/decimal.hpp"

namespace riposte {

/// Holds the exact product of two 64-bit numbers.
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

// Every rounding here is to nearest with halves away from zero, so negating an input negates the result.
// That keeps a mirrored fight mirrored, bit for bit.

// None of them branches on a sign, which no processor could predict.

/// `bits` is from 1 to 63.
constexpr std::int64_t shift_rounded(Wide value, int bits) {
  // The carry is worked out in one word, which compiles to half as much as adding in two.
  const std::uint64_t half = std::uint64_t{1} << (bits - 1);
  const std::uint64_t dropped = static_cast<std::uint64_t>(value) & (2 * half - 1);
  const auto sign = static_cast<std::uint64_t>(static_cast<std::int64_t>(value >> 64) >> 63);
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(value >> bits) + ((dropped + half + sign) >> bits));
}

/// `value`, negated if `sign` is -1. Otherwise that must be 0.
template <class Integer>
constexpr Integer with_sign(Integer value, std::int64_t sign) {
  return (value ^ static_cast<Integer>(sign)) - static_cast<Integer>(sign);
}

/// The low word of the whole quotient.
constexpr std::uint64_t divide_down(UnsignedWide value, std::uint64_t divisor) {
#ifdef __x86_64__
  // Compilers call a function for this, though one instruction does it whenever the quotient fits a word.
  if (auto high = static_cast<std::uint64_t>(value >> 64); !std::is_constant_evaluated() && high < divisor) {
    auto low = static_cast<std::uint64_t>(value);
    __asm__ volatile("divq %2" : "+a"(low), "+d"(high) : "r"(divisor) : "cc");
    return low;
  }
#endif
  return static_cast<std::uint64_t>(value / divisor);
}
constexpr std::uint64_t divide_down(std::uint64_t value, std::uint64_t divisor) { return value / divisor; }

/// `divisor` must be positive.
template <class Integer>
constexpr std::int64_t divide_rounded(Integer value, std::int64_t divisor) {
  using Size = std::conditional_t<(sizeof(Integer) > sizeof(std::int64_t)), UnsignedWide, std::uint64_t>;
  const auto sign = static_cast<std::int64_t>(Wide{value} >> 127);
  const auto by = static_cast<std::uint64_t>(divisor);
  const Size size = with_sign(static_cast<Size>(value), sign);
  return static_cast<std::int64_t>(with_sign(divide_down(size + by / 2, by), sign));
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
    const bool fits_a_word = numerator > -unit / 2 && numerator < unit / 2;
    return {fits_a_word ? divide_rounded(numerator * unit, denominator)
                        : divide_rounded(Wide{numerator} * unit, denominator)};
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
  friend constexpr Fixed operator/(Fixed a, Fixed b) {
    if (a.raw == 0) return a;
    return {divide_rounded(Wide{with_sign(a.raw, b.raw >> 63)} * unit, with_sign(b.raw, b.raw >> 63))};
  }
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
