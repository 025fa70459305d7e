#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "core/bytes.hpp"

// Bits fill each byte from its lowest. Numbers are Exp-Golomb codes: one of order k takes k + 1 bits up to 2^k - 1,
// and two more for each doubling.

namespace riposte::wire {

/// The most bits after a code's leading one. Every value fits a double exactly, for clients that have only those.
inline constexpr int max_code_bits = 48;

class BitWriter {
 public:
  BitWriter() { bytes_.reserve(256); }

  /// Returns `set`, so that a flag can guard what follows it.
  bool flag(bool set) {
    bits(set ? 1 : 0, 1);
    return set;
  }
  void number(std::uint64_t value, int order) {
    const std::uint64_t code = value + (std::uint64_t{1} << order);
    const int width = std::max(order, 63 - std::countl_zero(code | 1));
    bits(std::uint64_t{1} << (width - order), width - order + 1);
    bits(code - (std::uint64_t{1} << width), width);
  }
  void signed_number(std::int64_t value, int order) { number(zigzag(value), order); }

  std::size_t bit_count() const { return bytes_.size() * 8 + static_cast<std::size_t>(pending_count_); }

  Bytes finish() && {
    if (pending_count_ > 0) bytes_.push_back(static_cast<std::uint8_t>(pending_));
    return std::move(bytes_);
  }

 private:
  void bits(std::uint64_t value, int count) {
    pending_ |= value << pending_count_;
    for (pending_count_ += count; pending_count_ >= 8; pending_count_ -= 8, pending_ >>= 8) {
      bytes_.push_back(static_cast<std::uint8_t>(pending_));
    }
  }

  Bytes bytes_;
  std::uint64_t pending_ = 0;
  int pending_count_ = 0;
};

/// After any fault it gives zeros, and `failed()` stays true: check once, at the end.
class BitReader {
 public:
  explicit BitReader(ByteView bytes) : bytes_(bytes) {}

  bool flag() {
    if (at_ >= bytes_.size() * 8) fail();
    if (failed_) return false;
    const bool set = (bytes_[at_ / 8] >> (at_ % 8) & 1) != 0;
    ++at_;
    return set;
  }
  std::uint64_t number(int order) {
    const int zeros = std::countr_zero(peek());
    const int width = order + zeros;
    if (width > max_code_bits || at_ + static_cast<std::size_t>(zeros + 1 + width) > bytes_.size() * 8) fail();
    if (failed_) return 0;
    at_ += static_cast<std::size_t>(zeros + 1);
    const std::uint64_t top = std::uint64_t{1} << width;
    const std::uint64_t code = top | (peek() & (top - 1));
    at_ += static_cast<std::size_t>(width);
    return code - (std::uint64_t{1} << order);
  }
  std::int64_t signed_number(int order) { return unzigzag(number(order)); }

  void fail() { failed_ = true; }
  bool failed() const { return failed_; }
  bool at_last_byte() const { return (at_ + 7) / 8 == bytes_.size(); }

 private:
  /// At least the next 57 bits, with zeros past the end.
  std::uint64_t peek() const {
    const ByteView rest = bytes_.subspan(at_ / 8);
    std::uint64_t word = 0;
    if (std::endian::native == std::endian::little && rest.size() >= sizeof(word)) {
      std::memcpy(&word, rest.data(), sizeof(word));
    } else {
      for (std::size_t i = 0; i < std::min(rest.size(), sizeof(word)); ++i) word |= std::uint64_t{rest[i]} << (8 * i);
    }
    return word >> (at_ % 8);
  }

  ByteView bytes_;
  std::size_t at_ = 0;
  bool failed_ = false;
};

}  // namespace riposte::wire
