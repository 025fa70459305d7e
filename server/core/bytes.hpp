#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace riposte {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// Interleaves signs (0, -1, 1, -2, ...) so that small magnitudes make small codes.
constexpr std::uint64_t zigzag(std::int64_t value) {
  return (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
}
constexpr std::int64_t unzigzag(std::uint64_t code) {
  return static_cast<std::int64_t>((code >> 1) ^ (0 - (code & 1)));
}

/// Appends LEB128: seven bits a byte, lowest first.
inline void put_varint(Bytes& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<std::uint8_t>(value | 0x80));
  out.push_back(static_cast<std::uint8_t>(value));
}

/// Takes one LEB128 number off the front of `in`, or nothing if it is cut short or too long.
inline std::optional<std::uint64_t> take_varint(ByteView& in) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64 && !in.empty(); shift += 7) {
    const std::uint64_t byte = in.front();
    in = in.subspan(1);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

template <class Word>
void put_little_endian(Bytes& out, Word value) {
  for (std::size_t i = 0; i < sizeof(Word); ++i) out.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
}

/// `in` must hold a whole word at `offset`, at any alignment.
template <class Word>
Word little_endian_at(ByteView in, std::size_t offset) {
  Word value = 0;
  for (std::size_t i = 0; i < sizeof(Word); ++i) value |= static_cast<Word>(Word{in[offset + i]} << (8 * i));
  return value;
}

}  // namespace riposte
