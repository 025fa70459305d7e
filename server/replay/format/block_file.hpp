#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "replay/format/records.hpp"

// A recording's file: a signature, then blocks that are each compressed and checksummed on their own.
// docs/reference/replays.md gives the bytes.

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace riposte::replay {

struct Deleter {
  void operator()(std::FILE* file) const;
  void operator()(ZSTD_CCtx_s* context) const;
  void operator()(ZSTD_DCtx_s* context) const;
};

/// A zstd context takes over 1 MiB, so one of these serves all the files of a thread.
class Compressor {
 public:
  Compressor();
  void append_compressed(ByteView bytes, Bytes& out);

 private:
  std::unique_ptr<ZSTD_CCtx_s, Deleter> context_;
};

/// A whole file of these blocks, none of which may be an ending.
Bytes to_file(std::span<const Block> blocks, Compressor& compressor);

/// What follows an ending, from byte `offset` on.
Bytes closing_bytes(const Index& index, std::uint64_t offset, Compressor& compressor);

/// Whether the file ends in an index, as only a closed recording does. It reads a few bytes, whatever the length.
bool is_closed(const std::filesystem::path& path);

class BlockWriter {
 public:
  enum class Existing : std::uint8_t { replace, refuse };

  /// Only a recording is ever replaced. Errors name the file.
  static Result<BlockWriter> create(const std::filesystem::path& path, Existing existing);

  /// Goes on with a recording from byte `size`, and cuts off what follows that. `index` has its keyframes so far.
  static Result<BlockWriter> reopen(const std::filesystem::path& path, std::uint64_t size, Index index);

  /// When it returns, the block is with the system, and outlives this process. An ending block is followed by the
  /// index, and the file is then synced. After an error the file is as it was, so the block can be tried again.
  Result<> append(const Block& block, Compressor& compressor);

  /// Returns once what has been written is on the disk itself.
  Result<> sync();

  std::uint64_t size() const { return size_; }

 private:
  BlockWriter(std::filesystem::path path, std::FILE* file);
  Result<> write(ByteView bytes);
  bool cut_back();

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Deleter> file_;
  std::uint64_t size_ = 0;
  Index index_;
  bool is_torn_ = false;  ///< There may be bytes past `size_`.
};

class BlockReader {
 public:
  /// Errors, here and below, leave naming the file to the caller.
  static Result<BlockReader> open(const std::filesystem::path& path);
  /// `bytes` must outlive it.
  static Result<BlockReader> open(std::span<std::uint8_t> bytes);

  std::uint32_t format() const { return format_; }
  /// Of the next block.
  std::uint64_t offset() const { return offset_; }
  std::uint64_t size() const { return size_; }
  bool at_end() const { return offset_ == size_; }

  /// Whether a BlockWriter, in any process, had the file open when this opened it.
  bool has_writer() const { return has_writer_; }

  Result<Block> next();

  void seek(std::uint64_t offset);
  /// For a file that is being written: from now on it is taken to have this many bytes.
  void grow_to(std::uint64_t size) {
    size_ = std::max(offset_, size);
    seek(offset_);
  }
  /// Passes over a block without reading it, and gives its kind; or nothing if there is no whole one.
  std::optional<BlockKind> skip();
  /// Moves to where the file's last bytes say that its index is. They may be anything.
  void seek_index();

  /// Whether all that is left is the trailer, and it points to `index_offset`.
  bool take_trailer(std::uint64_t index_offset);

 private:
  BlockReader(std::FILE* file, std::uint64_t size);
  static Result<BlockReader> start(std::FILE* file, std::uint64_t size);
  /// Appends `count` bytes, if the file has them.
  bool read(std::size_t count, Bytes& out);

  std::unique_ptr<std::FILE, Deleter> file_;
  std::unique_ptr<ZSTD_DCtx_s, Deleter> context_;
  std::uint64_t size_;
  std::uint64_t offset_ = 0;
  std::uint32_t format_ = 0;
  bool has_writer_ = false;
};

}  // namespace riposte::replay
