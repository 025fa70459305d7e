#pragma once

#include <cstdint>
#include <string_view>

namespace riposte::pack {

/// A bit for each kind of name that has a meaning only in some formulas.
using Meanings = std::uint32_t;

namespace with {
inline constexpr Meanings match = 1;  ///< Variables, the time and the scores.
inline constexpr Meanings source = 2;
inline constexpr Meanings target = 4;
inline constexpr Meanings other = 8;
inline constexpr Meanings each = 16;
inline constexpr Meanings skill = 32;
inline constexpr Meanings crit = 64;
inline constexpr Meanings damage = 128;
inline constexpr Meanings taken = 256;
inline constexpr Meanings amount = 512;
inline constexpr Meanings team = 1024;
inline constexpr Meanings counts = 2048;  ///< The functions that go through all units.
inline constexpr Meanings threat = 4096;
inline constexpr Meanings fall = 8192;

inline constexpr Meanings one_unit = match | source;
inline constexpr Meanings two_units = one_unit | target;
inline constexpr Meanings hit = skill | crit | damage | taken;
inline constexpr Meanings everything = 4095;
}  // namespace with

/// Where a formula stands.
struct Place {
  Meanings meanings = 0;
  std::string_view mode;  ///< If it is only ever worked out in one.
};

}  // namespace riposte::pack
