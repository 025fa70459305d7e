#pragma once

#include <optional>

#include "core/bytes.hpp"
#include "core/result.hpp"

// The first byte of a packed message, and long messages in parts. docs/reference/packed.md gives every format here.

namespace riposte::wire {

enum class PackedKind : std::uint8_t { inputs = 1, snapshot = 1, events = 3, tables = 5, part = 7, last_part = 9 };

/// None for a FlatBuffer, whose first byte is even. It may be a kind that this release does not know.
inline std::optional<PackedKind> packed_kind(ByteView message) {
  if (message.empty() || message[0] % 2 == 0) return std::nullopt;
  return PackedKind{message[0]};
}

/// The message itself, or its parts if it is over `max_part_bytes`.
std::vector<Bytes> in_parts(Bytes message);

/// Puts the parts of a long message together again.
class PartJoiner {
 public:
  /// Gives a whole message, which lasts until the next call; or none if `message` is a part and more are to come.
  Result<std::optional<ByteView>> take(ByteView message);
  /// For when a connection breaks.
  void clear() { joined_.clear(); }

 private:
  Bytes joined_;
  Bytes whole_;
};

}  // namespace riposte::wire
