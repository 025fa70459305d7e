#include "replay/live_reader.hpp"

#include "replay/reader.hpp"

namespace riposte::replay {

Result<LiveReader> LiveReader::open(const std::filesystem::path& path) {
  const Result<Reader> reader = Reader::open(path);
  if (!reader) return reader.error();
  Result<BlockReader> blocks = BlockReader::open(path);
  if (!blocks) return blocks.error();
  blocks->skip();
  return LiveReader(*std::move(blocks), reader->header());
}

std::optional<LiveReader::Piece> LiveReader::next(std::uint64_t size) {
  const std::uint64_t start = blocks_.offset();
  if (size <= start) return std::nullopt;
  blocks_.grow_to(size);
  const Result<Block> block = blocks_.next();
  std::optional<Piece> piece = block ? decode(*block) : std::nullopt;
  if (!piece) blocks_.seek(start);
  return piece;
}

std::optional<LiveReader::Piece> LiveReader::decode(const Block& block) const {
  if (block.kind == BlockKind::gap) return Piece{.is_gap = true};
  if (block.kind == BlockKind::ending) return Piece{.is_ending = true};
  if (block.kind == BlockKind::notes) {
    auto notes = decode_notes(block.bytes);
    return notes ? std::optional(Piece{.notes = *std::move(notes)}) : std::nullopt;
  }
  auto ticks = block.kind == BlockKind::ticks ? decode_ticks(block.bytes) : std::nullopt;
  if (!ticks) return std::nullopt;
  for (TickRecord& record : *ticks) {
    if (!std::ranges::all_of(record.events, [&](const Event& event) { return header_.description.covers(event); }))
      return std::nullopt;
    record.view.reset();
  }
  return Piece{*std::move(ticks)};
}

}  // namespace riposte::replay
