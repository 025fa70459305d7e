#pragma once

#include "replay/format/block_file.hpp"
#include "replay/format/views.hpp"

namespace riposte::replay {

/// Ticks that a recording lacks.
struct Gap {
  Tick from{};
  std::int64_t ticks = 0;
  std::string cause;
};

/// How a recording's ticks come to an end.
enum class FileState : std::uint8_t {
  closed,
  running,    ///< It is still being written.
  suspended,  ///< Its server said that it would stop there.
  cut_off,    ///< Nothing accounts for its having no ending.
  damaged,
};

/// Reads a recording tick by tick, holding one block at a time. It gives every tick up to the last good block.
class Reader {
 public:
  /// It looks for a level that is only named where a server keeps it. Errors leave naming the file to the caller.
  static Result<Reader> open(const std::filesystem::path& path);
  /// `bytes` must outlive it.
  static Result<Reader> open(std::span<std::uint8_t> bytes);

  const Header& header() const { return header_; }
  std::uint64_t file_size() const { return blocks_.size(); }

  /// Before any tick is read: has it start from the last keyframe that is not after `tick`, which then counts as
  /// following a gap. With an index, this takes the same time however long the recording is.
  void seek(Tick tick);

  /// The next tick, which lasts until the next call; or null when there are no more.
  const TickRecord* next();

  std::uint32_t format() const { return blocks_.format(); }

  // As of the last tick given.
  std::optional<Tick> last_tick() const { return last_tick_; }
  const wire::Names& names() const { return names_; }
  const wire::VisibleWorld& view() const { return views_.view(); }
  const Index& keyframes() const { return keyframes_; }
  const std::vector<Gap>& gaps() const { return gaps_; }
  bool follows_gap() const { return follows_gap_ && given_ == 1; }
  /// A resumed match goes on under the rules of the release that resumed it.
  std::uint32_t rules_version() const { return rules_version_; }
  bool is_at_block_end() const { return given_ == ticks_.size(); }
  /// Where that tick's block ends.
  std::uint64_t offset() const { return blocks_.offset(); }

  // Once there are no more ticks.
  FileState state() const;
  /// Those that came after the last tick, and where their last block ends.
  const std::vector<Note>& loose_notes() const { return loose_notes_; }
  std::uint64_t loose_notes_end() const { return loose_notes_end_; }
  /// Continues a sentence about the file, unless it is closed.
  std::string state_in_words() const;
  const std::optional<Ending>& ending() const { return ending_; }
  /// What is wrong with the file, and its last good tick.
  const std::optional<Error>& damage() const { return damage_; }

 private:
  Reader(BlockReader blocks, Header header) : blocks_(std::move(blocks)), header_(std::move(header)) {}

  static Result<Reader> from(Result<BlockReader> blocks);
  Result<> read_block();
  Result<> read_ticks(const Block& block, std::uint64_t offset);
  Result<> read_notes(const Block& block, std::uint64_t offset);
  Result<> read_ending(const Block& block);
  Result<> take_in(const TickRecord& record);
  bool is_suspension(const TickRecord& record) const;

  BlockReader blocks_;
  Header header_;
  std::vector<TickRecord> ticks_;
  std::size_t given_ = 0;  ///< Of `ticks_`.
  std::optional<Tick> last_tick_;
  std::vector<Note> loose_notes_;
  std::size_t loose_bytes_ = 0;
  std::uint64_t loose_notes_end_ = 0;
  wire::Names names_;
  ViewDecoder views_;
  Index keyframes_;
  std::vector<Gap> gaps_;
  std::optional<std::string> gap_cause_;  ///< Between a gap's block and the next.
  bool follows_gap_ = false;
  bool has_sought_ = false;
  bool is_suspended_ = false;
  std::uint32_t rules_version_ = header_.rules_version;
  std::optional<Ending> ending_;
  std::optional<Error> damage_;
};

}  // namespace riposte::replay
