#include "core/fixed.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/ensure.hpp"

namespace riposte {
namespace {

/// `value` must be positive.
int bit_width(Wide value) {
  const auto high = static_cast<std::uint64_t>(value >> 64);
  const std::uint64_t top = high != 0 ? high : static_cast<std::uint64_t>(value);
  return (high != 0 ? 128 : 64) - std::countl_zero(top | 1);
}

/// The whole part of the root of each multiple of 2^56, up to 2^64.
constexpr auto roots = [] {
  std::array<std::uint64_t, 257> table{};
  for (std::size_t top = 0; top < table.size(); ++top) {
    for (std::uint64_t bit = std::uint64_t{1} << 32; bit > 0; bit /= 2) {
      const Wide tried = table.at(top) | bit;
      if (tried * tried <= Wide{top} << 56) table.at(top) |= bit;
    }
  }
  return table;
}();

/// The whole part of the root. `value` must not be 0.
std::uint64_t whole_root(std::uint64_t value) {
  const int spare = std::countl_zero(value | 1) & 62;
  const std::uint64_t scaled = value << spare;
  // Between two of the table's, a line is right to 17 bits. One of Newton's steps then leaves it at most 1 too high.
  const std::uint64_t low = roots.at(scaled >> 56);
  const std::uint64_t guess = low + ((roots.at((scaled >> 56) + 1) - low) * (scaled >> 32 & 0xFF'FFFF) >> 24);
  const std::uint64_t estimate = std::min<std::uint64_t>((guess + scaled / guess) / 2, 0xFFFF'FFFF);
  return (estimate - (estimate * estimate > scaled ? 1 : 0)) >> (spare / 2);
}

}  // namespace

Fixed root(Wide square) {
  ensure(square >= 0, "a square is never negative");
  if (square == 0) return zero;
  const int dropped = std::max(0, bit_width(square) - 63) / 2;
  return {static_cast<std::int64_t>(whole_root(static_cast<std::uint64_t>(square >> (2 * dropped))) << dropped)};
}

Fixed share_of(Wide part, Wide whole) {
  if (part <= 0 || whole <= 0) return zero;
  if (part >= whole) return one;
  // Cut to 31 bits, the quotient takes one machine division.
  const int dropped = std::max(0, bit_width(whole) - 31);
  return {static_cast<std::int64_t>((static_cast<std::uint64_t>(part >> dropped) << Fixed::fraction_bits) /
                                    static_cast<std::uint64_t>(whole >> dropped))};
}

}  // namespace riposte
