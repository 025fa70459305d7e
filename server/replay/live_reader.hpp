#pragma once

#include "replay/format/block_file.hpp"

namespace riposte::replay {

/// Follows a recording while its server writes it, a block at a time. It gives no views.
class LiveReader {
 public:
  /// What one block holds.
  struct Piece {
    std::vector<TickRecord> ticks;
    std::vector<Note> notes;  ///< Made while the match stood still.
    bool is_gap = false;
    bool is_ending = false;
  };

  /// Errors leave naming the file to the caller.
  static Result<LiveReader> open(const std::filesystem::path& path);

  const Header& header() const { return header_; }

  /// The next, if the file's first `size` bytes hold the whole of it.
  std::optional<Piece> next(std::uint64_t size);

 private:
  LiveReader(BlockReader blocks, Header header) : blocks_(std::move(blocks)), header_(std::move(header)) {}
  std::optional<Piece> decode(const Block& block) const;

  BlockReader blocks_;
  Header header_;
};

}  // namespace riposte::replay
