#include "replay/format/buffer_pool.hpp"

#include <bit>

namespace riposte::replay {
namespace {

/// Room for any datagram, so that most buffers serve for most uses.
constexpr std::size_t smallest_buffer = 2048;
constexpr std::size_t largest_kept_buffer = std::size_t{64} << 10;
/// Two for each client of the fullest match.
constexpr std::size_t most_kept_buffers = 640;

std::vector<Bytes>& kept_buffers() {
  thread_local std::vector<Bytes> buffers;
  return buffers;
}

}  // namespace

Bytes pooled_copy(ByteView bytes) {
  Bytes buffer;
  if (bytes.empty() || bytes.size() > largest_kept_buffer) return {bytes.begin(), bytes.end()};
  if (std::vector<Bytes>& kept = kept_buffers(); !kept.empty()) {
    buffer = std::move(kept.back());
    kept.pop_back();
    buffer.clear();
  }
  buffer.reserve(std::bit_ceil(std::max(bytes.size(), smallest_buffer)));
  buffer.assign(bytes.begin(), bytes.end());
  return buffer;
}

void recycle(Bytes&& buffer) {
  std::vector<Bytes>& kept = kept_buffers();
  if (buffer.capacity() >= smallest_buffer && buffer.capacity() <= largest_kept_buffer &&
      kept.size() < most_kept_buffers)
    kept.push_back(std::move(buffer));
}

}  // namespace riposte::replay
