#include "wire/packed/kinds.hpp"

#include "core/ids.hpp"
#include "wire/limits.hpp"

namespace riposte::wire {

std::vector<Bytes> in_parts(Bytes message) {
  std::vector<Bytes> parts;
  if (message.size() <= max_part_bytes) {
    parts.push_back(std::move(message));
    return parts;
  }
  for (ByteView rest = message; !rest.empty();) {
    const ByteView part = rest.first(std::min(rest.size(), max_part_bytes - 1));
    rest = rest.subspan(part.size());
    parts.push_back({number(rest.empty() ? PackedKind::last_part : PackedKind::part)});
    parts.back().insert(parts.back().end(), part.begin(), part.end());
  }
  return parts;
}

Result<std::optional<ByteView>> PartJoiner::take(ByteView message) {
  whole_ = {};
  const std::optional<PackedKind> kind = packed_kind(message);
  if (kind != PackedKind::part && kind != PackedKind::last_part) return std::optional(message);
  if (joined_.size() + message.size() > max_server_message_bytes) return Error{"a message in parts is too long"};
  joined_.insert(joined_.end(), message.begin() + 1, message.end());
  if (kind == PackedKind::part) return std::optional<ByteView>();
  whole_ = std::exchange(joined_, {});
  return std::optional(ByteView(whole_));
}

}  // namespace riposte::wire
