#include "host/storage/recording_writer.hpp"

#include <utility>

#include "host/storage/syncer.hpp"
#include "pack/load/levels.hpp"

namespace riposte::host {

using replay::Block;
using replay::BlockKind;
using replay::BlockWriter;

namespace {

/// Once it returns, the level would outlast a power cut.
Result<> store_level(const std::filesystem::path& data_folder, const sim::Level& level) {
  const std::filesystem::path file = pack::level_path(data_folder, pack::level_name(level.bytes()));
  if (std::error_code absent; std::filesystem::file_size(file, absent) == level.bytes().size()) return Done{};
  io::Drafts drafts;
  Result<> done = pack::draft_level(data_folder, level.bytes(), drafts);
  if (done) done = drafts.commit_without_copies();
  return done ? sync_paths({file, file.parent_path(), data_folder}) : done;
}

}  // namespace

void RecordingWriter::add(Block block) {
  if (block.keyframe) lacks_keyframe_ = false;
  is_last_in_ = is_last_in_ || block.kind == BlockKind::ending;
  if (!lacks_keyframe_) waiting_.push_back(std::move(block));
}

void RecordingWriter::lose(const std::string& cause) {
  if (std::exchange(lacks_keyframe_, true)) return;
  std::erase_if(waiting_,
                [](const Block& block) { return block.kind == BlockKind::ticks || block.kind == BlockKind::notes; });
  if (!waiting_.empty() && waiting_.back().kind == BlockKind::gap) return;
  waiting_.push_back(replay::gap_block(cause));
  ++gaps_;
}

std::size_t RecordingWriter::held_bytes() const {
  std::size_t total = 0;
  for (const Block& block : waiting_) total += block.bytes.size();
  return total;
}

Result<> RecordingWriter::write(replay::Compressor& compressor) {
  Result<> written = write_all(compressor);
  fault_ = written.error().message;
  return written;
}

Result<> RecordingWriter::write_all(replay::Compressor& compressor) {
  if (!waiting_.empty() && waiting_.front().level) {
    if (Result<> stored = store_level(path_.parent_path().parent_path(), *waiting_.front().level); !stored)
      return stored;
  }
  if (!file_) {
    auto opened = size_ == 0 ? BlockWriter::create(path_, BlockWriter::Existing::refuse)
                             : BlockWriter::reopen(path_, size_, index_);
    if (!opened) return opened.error();
    file_ = *std::move(opened);
  }
  BlockWriter& file = *file_;
  for (; !waiting_.empty(); waiting_.pop_front()) {
    if (auto appended = file.append(waiting_.front(), compressor); !appended) return appended;
  }
  return is_last_in_ ? file.sync() : Done{};
}

}  // namespace riposte::host
