#include "replay/export.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "pack/load/levels.hpp"
#include "replay/reader.hpp"

namespace riposte::replay {

Error lack_of_level(const Header& header) {
  return {
      fmt::format("its level is kept in its server's data folder, as {}; leave the recording in `replays` there, "
                  "or take it out with `riposte replay export` or the API",
                  printable(pack::level_path({}, header.level_name).string()))};
}

Result<Export> export_recording(const std::filesystem::path& path) {
  std::error_code error;
  const Export as_it_is{.to = std::filesystem::file_size(path, error)};
  if (error) return Error{"cannot be opened: " + error.message()};
  Result<BlockReader> blocks = BlockReader::open(path);
  const Result<Block> first = blocks ? blocks->next() : blocks.error();
  const std::optional<Header> stored = first ? decode_header(first->bytes) : std::nullopt;
  if (!stored || stored->level_name.empty() || !stored->level.empty()) return as_it_is;
  const Result<Reader> reader = Reader::open(path);
  if (!reader) return reader.error();
  if (pack::level_name(reader->header().level) != stored->level_name) return lack_of_level(*stored);

  Compressor compressor;
  Export whole{to_file(std::array{to_block(reader->header())}, compressor), blocks->offset(), blocks->size()};
  if (!is_closed(path)) return whole;
  // The header has grown, so the index must say that each keyframe is further on.
  blocks->seek_index();
  const std::uint64_t index_offset = blocks->offset();
  const Result<Block> block = blocks->next();
  std::optional<Index> index = block ? decode_index(block->bytes) : std::nullopt;
  if (!index) return whole;
  const std::uint64_t growth = whole.head.size() - whole.from;
  for (KeyframePlace& place : *index) place.offset += growth;
  whole.to = index_offset;
  whole.tail = closing_bytes(*index, index_offset + growth, compressor);
  return whole;
}

}  // namespace riposte::replay
