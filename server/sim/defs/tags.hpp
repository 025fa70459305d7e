#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace riposte::sim {

/// A bit for each tag: first those that every pack has, and then its own by name.
using Tags = std::uint64_t;

inline constexpr std::array<std::string_view, 4> built_in_tags{"stun", "root", "silence", "empty"};
inline constexpr Tags stun_tag = 1;
inline constexpr Tags root_tag = 2;
inline constexpr Tags silence_tag = 4;
/// The weapon in hand has no round to fire.
inline constexpr Tags empty_tag = 8;

struct TagTest {
  Tags required = 0;   ///< All of them.
  Tags forbidden = 0;  ///< Any of them.

  constexpr bool passes(Tags tags) const { return (tags & required) == required && (tags & forbidden) == 0; }
};

}  // namespace riposte::sim
