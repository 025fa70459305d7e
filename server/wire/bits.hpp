#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "core/bytes.hpp"

// Bits fill each byte from its lowest. Numbers are Exp-Golomb codes: one of order k takes k + 1 bits up to 2^k - 1,
// and two more for each doubling.

namespace riposte::wire {

/// The most bits after a code's leading one. Every value fits a double exactly, for clients that have only those.
inline constexpr int max_code_bits = 48;

/// A number's code is this many bits of the number, after one more than `width - order` that tell how many they are.
constexpr int code_width(std::uint64_t value, int order) {
  return std::max(order, 63 - std::countl_zero((value + (std::uint64_t{1} << order)) | 1));
}

/// The bits that `BitWriter::number` takes.
constexpr std::size_t number_bits(std::uint64_t value, int order) {
  return static_cast<std::size_t>(2 * code_width(value, order) - order) + 1;
}

/// The code of a number that is small enough for it to fit one write.
struct ShortCode {
  std::uint64_t bits = 0;
  int count = 0;
};

constexpr ShortCode short_code(std::uint64_t value, int order) {
  const std::uint64_t code = value + (std::uint64_t{1} << order);
  const int width = code_width(value, order);
  return {((code - (std::uint64_t{1} << width)) << 1 | 1) << (width - order), 2 * width - order + 1};
}

/// Some bits that start at a byte's lowest. A whole word can be read from any of their bytes.
struct BitSpan {
  const std::uint8_t* bytes = nullptr;
  std::size_t count = 0;
};

static_assert(std::endian::native == std::endian::little);

class BitWriter {
 public:
  static constexpr int most_bits = 56;

  /// Returns `set`, so that a flag can guard what follows it.
  bool flag(bool set) {
    bits(set ? 1 : 0, 1);
    return set;
  }
  void number(std::uint64_t value, int order) {
    if (const ShortCode whole = short_code(value, order); whole.count <= most_bits)
      return bits(whole.bits, whole.count);
    const std::uint64_t code = value + (std::uint64_t{1} << order);
    const int width = code_width(value, order);
    bits(std::uint64_t{1} << (width - order), width - order + 1);
    bits(code - (std::uint64_t{1} << width), width);
  }
  void signed_number(std::int64_t value, int order) { number(zigzag(value), order); }
  void text(std::string_view text) {
    number(text.size(), 3);
    for (const char letter : text) bits(static_cast<std::uint8_t>(letter), 8);
  }

  /// `value` must fit in `count` bits, which are at most `most_bits`.
  void bits(std::uint64_t value, int count) {
    if (whole_ + 2 * sizeof(pending_) > bytes_.size()) grow();
    // In locals, since a store of bytes could otherwise be taken to change any member.
    const std::uint64_t word = pending_ | value << pending_count_;
    const auto total = static_cast<unsigned>(pending_count_ + count);
    std::uint8_t* end = &bytes_[whole_];
    whole_ += total / 8;
    pending_ = word >> (total & ~7U);
    pending_count_ = static_cast<int>(total % 8);
    for (std::size_t i = 0; i < sizeof(word); ++i) end[i] = static_cast<std::uint8_t>(word >> (8 * i));
  }
  /// They must be those of another writer.
  void append(BitSpan span) {
    for (std::size_t done = 0; done < span.count; done += most_bits) {
      const auto count = static_cast<int>(std::min<std::size_t>(most_bits, span.count - done));
      std::uint64_t word = 0;
      std::memcpy(&word, span.bytes + done / 8, sizeof(word));
      bits(word & ((std::uint64_t{1} << count) - 1), count);
    }
  }
  /// Pads to a whole byte, and returns how many there are.
  std::size_t align() {
    bits(0, -pending_count_ & 7);
    return whole_;
  }

  std::size_t bit_count() const { return whole_ * 8 + static_cast<std::size_t>(pending_count_); }
  /// Until the next write.
  ByteView bytes() const { return ByteView(bytes_).first((bit_count() + 7) / 8); }
  BitSpan span() const { return {bytes_.data(), bit_count()}; }
  Bytes finish() const { return {bytes().begin(), bytes().end()}; }

  /// It keeps its memory.
  void clear() {
    whole_ = 0;
    pending_ = 0;
    pending_count_ = 0;
  }

 private:
  [[gnu::noinline]] void grow() { bytes_.resize(std::max<std::size_t>(256, 2 * bytes_.size())); }

  Bytes bytes_;  ///< Longer than what has been written, which is all in it.
  std::size_t whole_ = 0;
  std::uint64_t pending_ = 0;  ///< The bits of the byte that is not whole yet.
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
    const std::uint64_t next = peek();
    const int zeros = std::countr_zero(next);
    const int width = order + zeros;
    if (width > max_code_bits || at_ + static_cast<std::size_t>(zeros + 1 + width) > bytes_.size() * 8) fail();
    if (failed_) return 0;
    at_ += static_cast<std::size_t>(zeros + 1);
    const std::uint64_t top = std::uint64_t{1} << width;
    const std::uint64_t code = top | ((zeros + width < 57 ? next >> (zeros + 1) : peek()) & (top - 1));
    at_ += static_cast<std::size_t>(width);
    return code - (std::uint64_t{1} << order);
  }
  std::int64_t signed_number(int order) { return unzigzag(number(order)); }
  /// It fails on one that `Value` cannot hold, or that is over `most`.
  template <class Value>
  Value number_as(int order, std::uint64_t most = static_cast<std::uint64_t>(std::numeric_limits<Value>::max())) {
    const std::uint64_t value = number(order);
    if (value > most) fail();
    return failed_ ? Value{} : static_cast<Value>(value);
  }
  /// Likewise for a value that was worked out from what it has read.
  template <class Value>
  Value narrowed(std::int64_t value) {
    if (!std::in_range<Value>(value)) fail();
    return static_cast<Value>(value);
  }
  std::string text(std::size_t most) {
    std::string text(number_as<std::size_t>(3, most), ' ');
    for (char& letter : text) letter = static_cast<char>(bits(8));
    return text;
  }
  /// At most 56.
  std::uint64_t bits(int count) {
    if (at_ + static_cast<std::size_t>(count) > bytes_.size() * 8) fail();
    if (failed_) return 0;
    const std::uint64_t value = peek() & ((std::uint64_t{1} << count) - 1);
    at_ += static_cast<std::size_t>(count);
    return value;
  }

  /// The whole bytes that are still to be read.
  ByteView rest() const { return bytes_.subspan((at_ + 7) / 8); }

  void fail() { failed_ = true; }
  bool failed() const { return failed_; }
  bool at_last_byte() const { return (at_ + 7) / 8 == bytes_.size(); }

 private:
  /// At least the next 57 bits, with zeros past the end.
  std::uint64_t peek() const {
    const ByteView rest = bytes_.subspan(at_ / 8);
    std::uint64_t word = 0;
    if (rest.size() >= sizeof(word)) {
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
