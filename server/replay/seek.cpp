#include "replay/reader.hpp"

namespace riposte::replay {
namespace {

std::optional<Index> read_index(BlockReader& blocks) {
  blocks.seek_index();
  const auto block = blocks.next();
  return block && block->kind == BlockKind::index ? decode_index(block->bytes) : std::nullopt;
}

/// Null if the block is not good.
std::unique_ptr<TickRecord> first_tick_at(BlockReader& blocks, std::uint64_t offset) {
  blocks.seek(offset);
  const auto block = blocks.next();
  auto ticks = block ? decode_ticks(block->bytes) : std::nullopt;
  return ticks ? std::make_unique<TickRecord>(std::move(ticks->front())) : nullptr;
}

/// With no index, it steps from head to head, and then unpacks only a few blocks. 0 if there is no such keyframe.
std::uint64_t find_keyframe(BlockReader& blocks, Tick tick) {
  std::vector<std::uint64_t> offsets;
  for (bool is_whole = true; is_whole;) {
    const std::uint64_t offset = blocks.offset();
    const std::optional<BlockKind> kind = blocks.skip();
    is_whole = kind.has_value();
    if (kind == BlockKind::ticks) offsets.push_back(offset);
  }
  auto after = std::ranges::partition_point(offsets, [&](std::uint64_t offset) {
    const auto first = first_tick_at(blocks, offset);
    return first && first->tick <= tick;
  });
  while (after != offsets.begin()) {
    const auto first = first_tick_at(blocks, *--after);
    if (first && first->keyframe) return *after;
  }
  return 0;
}

}  // namespace

void Reader::seek(Tick tick) {
  const std::uint64_t start = blocks_.offset();
  std::uint64_t offset = 0;
  if (std::optional<Index> index = read_index(blocks_)) {
    keyframes_ = *std::move(index);
    std::erase_if(keyframes_, [&](const KeyframePlace& place) { return place.tick > tick; });
    if (!keyframes_.empty()) {
      offset = keyframes_.back().offset;
      keyframes_.pop_back();
    }
  } else {
    blocks_.seek(start);
    offset = find_keyframe(blocks_, tick);
  }
  has_sought_ = offset != 0;
  blocks_.seek(has_sought_ ? offset : start);
}

}  // namespace riposte::replay
