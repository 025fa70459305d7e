#include "net/websocket/frames.hpp"

#include <array>

namespace riposte::net {
namespace {

constexpr std::uint8_t last_fragment_bit = 0x80;
constexpr std::uint8_t reserved_bits = 0x70;
constexpr std::uint8_t masked_bit = 0x80;
/// A length from here on says that the real one follows, in two bytes or in eight.
constexpr std::uint8_t two_byte_length = 126;
constexpr std::uint8_t eight_byte_length = 127;
constexpr std::size_t mask_bytes = 4;

}  // namespace

void append_frame(Opcode opcode, Octets payload, Message& out) {
  const std::uint64_t size = payload.size();
  out.push_back(last_fragment_bit | static_cast<std::uint8_t>(opcode));
  if (size < two_byte_length) {
    out.push_back(static_cast<std::uint8_t>(size));
  } else {
    const bool is_short = size <= 0xFFFF;
    out.push_back(is_short ? two_byte_length : eight_byte_length);
    for (int shift = is_short ? 8 : 56; shift >= 0; shift -= 8) out.push_back(static_cast<std::uint8_t>(size >> shift));
  }
  out.insert(out.end(), payload.begin(), payload.end());
}

struct FrameReader::Header {
  Opcode opcode{};
  bool is_last = false;
  bool has_reserved_bits = false;
  bool is_masked = false;
  std::size_t size = 0;  ///< Of itself, without the mask.
  std::uint64_t payload_size = 0;
};

void FrameReader::add(Octets bytes) {
  if (!fault_.empty()) return;
  bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(first_));
  first_ = 0;
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

std::optional<FrameReader::Header> FrameReader::next_header() const {
  const Octets rest = Octets(bytes_).subspan(first_);
  if (rest.size() < 2) return std::nullopt;
  Header header{.opcode = static_cast<Opcode>(rest[0] & 0x0F),
                .is_last = (rest[0] & last_fragment_bit) != 0,
                .has_reserved_bits = (rest[0] & reserved_bits) != 0,
                .is_masked = (rest[1] & masked_bit) != 0,
                .size = 2,
                .payload_size = rest[1] & 0x7FU};
  if (header.payload_size < two_byte_length) return header;
  header.size += header.payload_size == two_byte_length ? 2 : 8;
  if (rest.size() < header.size) return std::nullopt;
  header.payload_size = 0;
  for (const std::uint8_t byte : rest.first(header.size).subspan(2))
    header.payload_size = header.payload_size << 8 | byte;
  return header;
}

std::string FrameReader::fault_in(const Header& header) const {
  using enum Opcode;
  if (header.opcode == text) return "messages must be binary, not text";
  const bool is_control = header.opcode == close || header.opcode == ping || header.opcode == pong;
  const bool is_in_turn = is_control ? header.is_last && header.payload_size < two_byte_length
                                     : header.opcode == (is_fragmented_ ? continuation : binary);
  if (!is_in_turn || header.has_reserved_bits || !header.is_masked) return "a WebSocket frame is malformed";
  if (!is_control && header.payload_size > max_message_bytes_ - (is_fragmented_ ? fragments_.size() : 0))
    return "the message is over " + std::to_string(max_message_bytes_) + " bytes";
  return {};
}

std::optional<FrameReader::Frame> FrameReader::next() {
  while (fault_.empty()) {
    const std::optional<Header> header = next_header();
    if (!header) break;
    fault_ = fault_in(*header);
    const auto size = static_cast<std::size_t>(header->payload_size);
    if (!fault_.empty() || bytes_.size() - first_ < header->size + mask_bytes + size) break;

    const std::span<std::uint8_t> masked = std::span(bytes_).subspan(first_ + header->size, mask_bytes + size);
    const std::span<std::uint8_t> payload = masked.subspan(mask_bytes);
    for (std::size_t i = 0; i < size; ++i) payload[i] ^= masked[i % mask_bytes];
    first_ += header->size + masked.size();
    if (header->is_last && header->opcode != Opcode::continuation) return Frame{header->opcode, payload};

    if (!is_fragmented_) fragments_.clear();
    fragments_.insert(fragments_.end(), payload.begin(), payload.end());
    is_fragmented_ = !header->is_last;
    if (header->is_last) return Frame{Opcode::binary, fragments_};
  }
  return std::nullopt;
}

}  // namespace riposte::net
