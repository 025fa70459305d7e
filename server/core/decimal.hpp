#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace riposte {

/// A content number: a decimal with four places, held exactly.
struct Decimal {
  static constexpr std::int64_t scale = 10'000;

  std::int64_t raw = 0;  ///< In ten-thousandths.

  static constexpr Decimal whole(std::int64_t value) { return {value * scale}; }
  constexpr bool is_whole() const { return raw % scale == 0; }
  constexpr std::int64_t whole_part() const { return raw / scale; }
  friend constexpr auto operator<=>(Decimal, Decimal) = default;
};

/// Reads `-1.25`, `.5` or `2E-3`. Further places round to nearest, halves away from zero.
/// Magnitudes of 10^14 and more saturate there, which is past every column's range.
std::optional<Decimal> parse_decimal(std::string_view text);

/// The shortest text that parses back to `value`.
std::string to_string(Decimal value);

}  // namespace riposte
