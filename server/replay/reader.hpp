#pragma once

#include "replay/block_file.hpp"

namespace riposte::replay {

/// Reads a recording tick by tick, holding one block at a time. It gives every tick up to the last good block.
class Reader {
 public:
  /// Errors leave naming the file to the caller.
  static Result<Reader> open(const std::filesystem::path& path);

  const Header& header() const { return header_; }
  std::uint64_t file_size() const { return blocks_.size(); }

  /// The next tick, which lasts until the next call; or null when there are no more.
  const TickRecord* next();

  // As of the last tick given.
  std::optional<Tick> last_tick() const { return last_tick_; }
  const wire::Names& names() const { return names_; }
  const wire::VisibleWorld& view() const { return view_; }
  const Index& keyframes() const { return keyframes_; }

  // Once there are no more ticks. With neither, the match is still being played or its server was killed.
  const std::optional<Ending>& ending() const { return ending_; }
  /// What is wrong with the file, and its last good tick.
  const std::optional<Error>& damage() const { return damage_; }

 private:
  Reader(BlockReader blocks, Header header) : blocks_(std::move(blocks)), header_(std::move(header)) {}

  Result<> read_block();
  Result<> read_ending(const Block& block);
  Result<> take_in(const TickRecord& record);

  BlockReader blocks_;
  Header header_;
  std::vector<TickRecord> ticks_;
  std::size_t given_ = 0;  ///< Of `ticks_`.
  std::optional<Tick> last_tick_;
  wire::Names names_;
  wire::VisibleWorld view_;
  Index keyframes_;
  std::optional<Ending> ending_;
  std::optional<Error> damage_;
};

}  // namespace riposte::replay
