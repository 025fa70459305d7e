#pragma once

#include <deque>

#include "replay/format/block_file.hpp"

namespace riposte::host {

/// One match's recording as it is written. While the disk fails it holds its blocks, so nothing is lost until its owner
/// has no more room for them.
class RecordingWriter {
 public:
  /// A new one. Its first block must be a header.
  explicit RecordingWriter(std::filesystem::path path) : path_(std::move(path)) {}
  /// One that goes on from byte `size`, with the keyframes before that.
  RecordingWriter(std::filesystem::path path, std::uint64_t size, replay::Index index)
      : path_(std::move(path)), size_(size), index_(std::move(index)) {}

  void add(replay::Block block);
  /// Drops the ticks that wait, marks a gap, and takes no more ticks until a keyframe.
  void lose(const std::string& cause);
  /// It is to be synced and closed as it is, for a later server to go on with.
  void leave_open() { is_last_in_ = true; }

  /// Writes what it holds. After an error, it can be tried again.
  Result<> write(replay::Compressor& compressor);

  const std::filesystem::path& path() const { return path_; }
  bool is_failing() const { return !fault_.empty(); }
  bool is_done() const { return is_last_in_ && waiting_.empty() && !is_failing(); }

  /// Bytes of the whole blocks in its file.
  std::uint64_t size() const { return file_ ? file_->size() : size_; }
  int gaps() const { return gaps_; }
  std::size_t held_bytes() const;

 private:
  Result<> write_all(replay::Compressor& compressor);

  std::filesystem::path path_;
  std::uint64_t size_ = 0;
  replay::Index index_;
  std::optional<replay::BlockWriter> file_;
  std::deque<replay::Block> waiting_;
  std::string fault_;
  bool lacks_keyframe_ = false;
  bool is_last_in_ = false;
  int gaps_ = 0;
};

}  // namespace riposte::host
