#pragma once

#include <string_view>

#include "core/bytes.hpp"

namespace riposte::test {

/// Bytes from bits written in the order that they are sent.
inline Bytes from_bits(std::string_view text) {
  Bytes bytes;
  std::size_t count = 0;
  for (const char bit : text) {
    if (bit == ' ') continue;
    if (count % 8 == 0) bytes.push_back(0);
    if (bit == '1') bytes.back() = static_cast<std::uint8_t>(bytes.back() | 1U << count % 8);
    ++count;
  }
  return bytes;
}

}  // namespace riposte::test
