#include "core/angle.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace riposte {
namespace {

// The series below run on numbers with 60 fractional bits, and round once at the end.
constexpr int fine_bits = 60;
constexpr std::int64_t fine_one = std::int64_t{1} << fine_bits;
constexpr std::int64_t fine_pi = 0x3243'F6A8'885A'308D;
constexpr Angle eighth_turn = Angle::degrees(45);

constexpr std::int64_t times(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>((Wide{a} * b) >> fine_bits);
}

/// Radians in one step of an Angle, with 24 more fractional bits.
constexpr std::int64_t radians_per_step = divide_rounded(Wide{fine_pi} << 24, half_turn.raw);
/// Steps of an Angle in one radian, with 32 fractional bits.
constexpr std::int64_t steps_per_radian = divide_rounded(Wide{half_turn.raw} << (fine_bits + 32), fine_pi);

/// 1/n! - x^2/(n+2)! + x^4/(n+4)! ..., to six terms: the cosine for n = 0, and the sine over x for n = 1.
template <int n>
std::int64_t alternating_series(std::int64_t x_squared) {
  constexpr auto coefficients = [] {
    std::array<std::int64_t, 6> highest_first{};
    std::int64_t coefficient = fine_one;
    for (std::int64_t term = 0; term < 6; ++term) {
      highest_first.at(static_cast<std::size_t>(5 - term)) = coefficient;
      coefficient /= (n + 2 * term + 1) * (n + 2 * term + 2);
    }
    return highest_first;
  }();
  std::int64_t sum = 0;
  for (const std::int64_t coefficient : coefficients) sum = coefficient - times(sum, x_squared);
  return sum;
}

/// For 0 to 45 degrees.
Rotation small_rotation(Angle angle) {
  const std::int64_t x = shift_rounded(Wide{angle.raw} * radians_per_step, 24);
  const std::int64_t x_squared = times(x, x);
  constexpr int surplus = fine_bits - Fixed::fraction_bits;
  const Fixed sin{shift_rounded(times(x, alternating_series<1>(x_squared)), surplus)};
  if (angle == eighth_turn) return {sin, sin};
  return {sin, Fixed{shift_rounded(alternating_series<0>(x_squared), surplus)}};
}

/// For |t| of at most 1/16, where the first term left out is below 2^-39.
constexpr std::int64_t small_arctangent(std::int64_t t) {
  const std::int64_t t2 = times(t, t);
  return times(t, fine_one - times(t2, fine_one / 3 - times(t2, fine_one / 5 - times(t2, fine_one / 7))));
}

/// atan(k/16), built by adding atan((k+1)/16) - atan(k/16) = atan(16 / (256 + k(k+1))).
constexpr auto sixteenths = [] {
  std::array<std::int64_t, 17> table{};
  for (std::size_t k = 0; k < 16; ++k) {
    const auto denominator = static_cast<std::int64_t>(256 + k * (k + 1));
    table.at(k + 1) = table.at(k) + small_arctangent(divide_rounded(Wide{fine_one} * 16, denominator));
  }
  return table;
}();

/// For 0 <= `rise` <= `run`, with `run` above 0.
Angle small_angle_of(std::int64_t rise, std::int64_t run) {
  if (rise == run) return eighth_turn;
  const int dropped = std::max(0, 64 - std::countl_zero(static_cast<std::uint64_t>(run)) - 48);
  rise >>= dropped;
  run >>= dropped;
  const std::int64_t k = rise * 16 / run;
  const auto rest =
      static_cast<std::int64_t>(divide_down(UnsignedWide{static_cast<std::uint64_t>(rise * 16 - run * k)} << fine_bits,
                                            static_cast<std::uint64_t>(run * 16 + rise * k)));
  const std::int64_t angle = sixteenths.at(static_cast<std::size_t>(k)) + small_arctangent(rest);
  return {shift_rounded(Wide{angle} * steps_per_radian >> 32, fine_bits)};
}

}  // namespace

Fixed radians(Angle angle) {
  return {shift_rounded(Wide{angle.raw} * radians_per_step, fine_bits + 24 - Fixed::fraction_bits)};
}

Rotation rotation(Angle angle) {
  const auto steps = static_cast<std::uint32_t>(wrapped(angle).raw);
  const std::uint32_t quadrant = steps / static_cast<std::uint32_t>(quarter_turn.raw);
  const Angle within{steps - quadrant * quarter_turn.raw};
  const Rotation small = small_rotation({std::min(within.raw, (quarter_turn - within).raw)});
  // Chosen by index, since a branch here would be mispredicted half the time.
  const std::array parts{small.sin.raw, small.cos.raw};
  const std::uint32_t swapped = (quadrant ^ (within > eighth_turn ? 1U : 0U)) & 1;
  return {{with_sign(parts.at(swapped), -std::int64_t{quadrant >> 1})},
          {with_sign(parts.at(swapped ^ 1), -std::int64_t{(quadrant + 1) >> 1 & 1})}};
}

Angle angle_of(Fixed sin, Fixed cos) {
  const std::int64_t rise = abs(sin).raw;
  const std::int64_t run = abs(cos).raw;
  if (rise == 0 && run == 0) return {};
  const auto mirrored = [](Angle angle, Angle whole, std::int64_t sign) {
    return Angle{with_sign(angle.raw, sign) + (whole.raw & sign)};
  };
  const Angle acute =
      mirrored(small_angle_of(std::min(rise, run), std::max(rise, run)), quarter_turn, (run - rise) >> 63);
  return wrapped(mirrored(mirrored(acute, half_turn, cos.raw >> 63), full_turn, sin.raw >> 63));
}

}  // namespace riposte
