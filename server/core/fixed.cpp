#include "core/fixed.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/ensure.hpp"

namespace riposte {
namespace {

int bit_width(Wide value) {
  const auto high = static_cast<std::uint64_t>(value >> 64);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<std::uint64_t>(value));
}

/// For each value of a number's top byte, a nine-bit bound from above on its root.
constexpr auto root_guesses = [] {
  std::array<std::uint16_t, 256> guesses{};
  std::uint32_t guess = 0;
  for (std::uint32_t top = 0; top < guesses.size(); ++top) {
    while (guess * guess < (top + 1) << 8) ++guess;
    guesses.at(top) = static_cast<std::uint16_t>(guess);
  }
  return guesses;
}();

/// The whole part of the root, by Newton's method from above. `value` must not be 0.
std::uint64_t whole_root(std::uint64_t value) {
  const int spare = std::countl_zero(value) & 62;
  const std::uint64_t scaled = value << spare;
  std::uint64_t estimate = std::uint64_t{root_guesses.at(scaled >> 56)} << 24;
  estimate = (estimate + scaled / estimate) / 2;
  estimate = (estimate + scaled / estimate) / 2;
  while (Wide{estimate} * estimate > scaled) --estimate;
  return estimate >> (spare / 2);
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
  return {static_cast<std::int64_t>(part >> dropped) * Fixed::unit / static_cast<std::int64_t>(whole >> dropped)};
}

}  // namespace riposte
