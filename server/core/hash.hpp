#pragma once

#include <cstdint>
#include <string>

namespace riposte {

/// A bijection in which every input bit affects every output bit: SplitMix64's finaliser. It keeps 0 at 0.
constexpr std::uint64_t mix(std::uint64_t word) {
  word = (word ^ (word >> 30)) * 0xBF58'476D'1CE4'E5B9;
  word = (word ^ (word >> 27)) * 0x94D0'49BB'1331'11EB;
  return word ^ (word >> 31);
}

/// 2^64 over the golden ratio: its multiples spread evenly.
inline constexpr std::uint64_t golden_step = 0x9E37'79B9'7F4A'7C15;

/// Hashes a record as a sum of key x value. The order of fields does not matter and a zero adds nothing, so a
/// new field or a new memory layout leaves old hashes as they were. Keys are odd: any one changed value shows.
class RecordHash {
 public:
  constexpr void add(std::uint32_t tag, std::int64_t value) {
    sum_ += (mix(tag * golden_step) | 1) * static_cast<std::uint64_t>(value);
  }
  /// `kind` tells records of different lists apart.
  constexpr std::uint64_t finish(std::uint32_t kind) const { return mix(sum_ + (kind + 1) * golden_step); }

 private:
  std::uint64_t sum_ = 0;
};

/// Sixteen lower-case hexadecimal digits.
inline std::string to_hex(std::uint64_t hash) {
  std::string text;
  for (int shift = 60; shift >= 0; shift -= 4) text += "0123456789abcdef"[(hash >> shift) & 15];
  return text;
}

}  // namespace riposte
