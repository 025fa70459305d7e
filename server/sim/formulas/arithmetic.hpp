#pragma once

#include <algorithm>

#include "sim/defs/formula.hpp"

// The arithmetic of formulas. Rounding is to nearest, with halves away from zero. A sum needs no cutting: a formula has
// too few steps for one to overflow.
namespace riposte::sim {

/// Half of a cell's last place. Numbers that differ by less are equal, so that 300 x (1 / 3) is 100 to a comparison.
inline constexpr Exact exact_slack = Decimal::scale / 2;

constexpr Exact size_of(Exact value) { return value < 0 ? -value : value; }
constexpr Exact saturated(Exact value) { return std::clamp(value, -most_exact, most_exact); }

constexpr Exact with_sign_of(UnsignedWide size, bool is_negative) {
  const auto cut = static_cast<Exact>(std::min(size, static_cast<UnsignedWide>(most_exact)));
  return is_negative ? -cut : cut;
}

constexpr Exact exact_product(Exact a, Exact b) {
  const auto x = static_cast<UnsignedWide>(size_of(a));
  const auto y = static_cast<UnsignedWide>(size_of(b));
  const bool is_negative = (a < 0) != (b < 0);
  if ((x | y) >> 63 != 0 && y != 0 && x > (UnsignedWide{1} << 126) / y) return is_negative ? -most_exact : most_exact;
  const UnsignedWide whole = x * y + exact_one / 2;
  // 10^8 is 2^8 x 390,625, so most products are divided within one word.
  if (whole >> 72 == 0) return with_sign_of(static_cast<std::uint64_t>(whole >> 8) / (exact_one >> 8), is_negative);
  return with_sign_of(whole / exact_one, is_negative);
}

/// `b` must not be 0.
constexpr Exact exact_quotient(Exact a, Exact b) {
  const auto by = static_cast<UnsignedWide>(size_of(b));
  const UnsignedWide whole = static_cast<UnsignedWide>(size_of(a)) * exact_one + by / 2;
  return with_sign_of(whole / by, (a < 0) != (b < 0));
}

/// It has the sign of `b`, as in a spreadsheet. That must not be 0.
constexpr Exact exact_mod(Exact a, Exact b) {
  const Exact rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/// One that would count as equal to `b` is 0, so that 300 x (1 / 3) leaves nothing over from 100.
constexpr Exact exact_remainder(Exact a, Exact b) {
  const Exact rest = exact_mod(a, b);
  return size_of(b - rest) < exact_slack ? 0 : rest;
}

constexpr Exact exact_floor(Exact value) {
  const Exact nudged = value + exact_slack - 1;
  return nudged - exact_mod(nudged, exact_one);
}

constexpr Exact exact_round(Exact value) {
  return value < 0 ? -exact_round(-value) : exact_floor(value + exact_one / 2);
}

constexpr Decimal to_decimal(Exact value) {
  // Dividing one word is much the quicker.
  const auto word = static_cast<std::int64_t>(value);
  return {word == value ? divide_rounded(word, Decimal::scale) : divide_rounded(saturated(value), Decimal::scale)};
}

constexpr Exact value_at(const LevelCurve& curve, Exact level) {
  const auto above =
      std::ranges::upper_bound(curve, level, {}, [](const LevelKey& key) { return to_exact(key.level); });
  if (above == curve.begin()) return curve.empty() ? 0 : to_exact(above->value);
  const LevelKey& below = *(above - 1);
  if (above == curve.end()) return to_exact(below.value);
  const Exact rise = (Exact{above->value.raw} - below.value.raw) * (level - to_exact(below.level));
  const std::int64_t run = above->level.raw - below.level.raw;
  return to_exact(below.value) + divide_rounded(rise, std::max<std::int64_t>(1, run));
}

}  // namespace riposte::sim
