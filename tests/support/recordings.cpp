#include "support/recordings.hpp"

#include <algorithm>

#include "core/ensure.hpp"
#include "replay/reader.hpp"

namespace riposte::test {

namespace fs = std::filesystem;

void write_blocks(const fs::path& file, const std::vector<replay::Block>& blocks) {
  replay::BlockWriter writer = *replay::BlockWriter::create(file, replay::BlockWriter::Existing::replace);
  replay::Compressor compressor;
  for (const replay::Block& block : blocks)
    ensure(static_cast<bool>(writer.append(block, compressor)), "a test can write");
}

std::vector<replay::Block> read_blocks(const fs::path& file) {
  replay::BlockReader reader = *replay::BlockReader::open(file);
  std::vector<replay::Block> blocks;
  while (!reader.at_end() && (blocks.empty() || blocks.back().kind != replay::BlockKind::ending)) {
    blocks.push_back(*reader.next());
    if (blocks.back().kind != replay::BlockKind::ticks) continue;
    // Encoding it again restores what the index needs to know.
    if (const auto ticks = replay::decode_ticks(blocks.back().bytes)) blocks.back() = replay::to_block(*ticks);
  }
  return blocks;
}

void change_ticks(std::vector<replay::Block>& blocks, const std::function<void(replay::TickRecord&)>& change) {
  for (replay::Block& block : blocks) {
    auto ticks = block.kind == replay::BlockKind::ticks ? replay::decode_ticks(block.bytes) : std::nullopt;
    if (!ticks) continue;
    for (replay::TickRecord& record : *ticks) change(record);
    block = replay::to_block(*ticks);
  }
}

void change_tick(const fs::path& file, int tick, const std::function<void(replay::TickRecord&)>& change) {
  std::vector<replay::Block> blocks = read_blocks(file);
  change_ticks(blocks, [&](replay::TickRecord& record) {
    if (record.tick == static_cast<Tick>(tick)) change(record);
  });
  write_blocks(file, blocks);
}

std::map<Tick, wire::VisibleWorld> recorded_views(const fs::path& file) {
  replay::Reader reader = *replay::Reader::open(file);
  std::map<Tick, wire::VisibleWorld> views;
  while (const replay::TickRecord* record = reader.next()) {
    if (record->view) views[record->tick] = reader.view();
  }
  return views;
}

std::vector<Event> recorded_events(const fs::path& file) {
  replay::Reader reader = *replay::Reader::open(file);
  std::vector<Event> events;
  while (const replay::TickRecord* record = reader.next())
    events.insert(events.end(), record->events.begin(), record->events.end());
  return events;
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files(fs::directory_iterator(folder), fs::directory_iterator{});
  std::ranges::sort(files);
  return files;
}

}  // namespace riposte::test
