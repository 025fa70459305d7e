#include "replay/format/block_file.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

#include "core/ensure.hpp"
#include "core/version.hpp"
#include "io/files.hpp"
#include "replay/limits.hpp"

namespace riposte::replay {
namespace {

/// The last byte stops a terminal or an editor from taking the file for text.
constexpr std::array<std::uint8_t, 8> signature{'R', 'I', 'P', 'O', 'S', 'T', 'E', 0};

// A frame: kind, packed size, unpacked size, the packed bytes, and a checksum of all those.
constexpr std::size_t packed_size_at = 1;
constexpr std::size_t unpacked_size_at = 5;
constexpr std::size_t head_bytes = 9;
constexpr std::size_t checksum_bytes = 8;

Bytes frame(const Block& block, Compressor& compressor) {
  Bytes packed;
  compressor.append_compressed(block.bytes, packed);
  Bytes framed{number(block.kind)};
  put_little_endian(framed, static_cast<std::uint32_t>(packed.size()));
  put_little_endian(framed, static_cast<std::uint32_t>(block.bytes.size()));
  framed.insert(framed.end(), packed.begin(), packed.end());
  put_little_endian<std::uint64_t>(framed, XXH3_64bits(framed.data(), framed.size()));
  return framed;
}

Bytes file_start() {
  Bytes start(signature.begin(), signature.end());
  put_little_endian(start, format_version);
  return start;
}

/// Whether replacing `path` would lose something other than a recording.
bool holds_something_else(const std::filesystem::path& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent) || std::filesystem::is_empty(path, absent)) return false;
  std::array<std::uint8_t, signature.size()> start{};
  const std::unique_ptr<std::FILE, Deleter> file(std::fopen(path.c_str(), "rbe"));
  return !file || std::fread(start.data(), 1, start.size(), file.get()) != start.size() || start != signature;
}

/// A writer holds this lock, which goes when it closes the file or dies. It is on a byte that no file reaches, because
/// some file systems keep readers from what is locked.
struct flock writer_lock() {
  struct flock lock {};
  lock.l_type = F_WRLCK;
  lock.l_whence = SEEK_SET;
  lock.l_start = off_t{1} << 62;
  lock.l_len = 1;
  return lock;
}

bool has_writer_lock(std::FILE* file) {
  struct flock lock = writer_lock();
  return fcntl(fileno(file), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

Error cannot_write(const std::filesystem::path& path) {
  const std::string cause = io::last_system_error();
  return {fmt::format("{}: cannot be written: {}", path.string(), cause)};
}

}  // namespace

// Each write is unbuffered and checked, so closing has nothing left to report.
void Deleter::operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
void Deleter::operator()(ZSTD_CCtx_s* context) const { ZSTD_freeCCtx(context); }
void Deleter::operator()(ZSTD_DCtx_s* context) const { ZSTD_freeDCtx(context); }

Compressor::Compressor() : context_(ZSTD_createCCtx()) { ensure(context_ != nullptr, "there is memory for zstd"); }

void Compressor::append_compressed(ByteView bytes, Bytes& out) {
  const std::size_t start = out.size();
  out.resize(start + ZSTD_compressBound(bytes.size()));
  const std::size_t size = ZSTD_compressCCtx(context_.get(), &out[start], out.size() - start, bytes.data(),
                                             bytes.size(), ZSTD_CLEVEL_DEFAULT);
  ensure(ZSTD_isError(size) == 0, "zstd's bound holds");
  out.resize(start + size);
}

Bytes to_file(std::span<const Block> blocks, Compressor& compressor) {
  Bytes file = file_start();
  for (const Block& block : blocks) std::ranges::copy(frame(block, compressor), std::back_inserter(file));
  return file;
}

Bytes closing_bytes(const Index& index, std::uint64_t offset, Compressor& compressor) {
  Bytes bytes = frame(to_block(index), compressor);
  put_little_endian(bytes, offset);
  return bytes;
}

bool is_closed(const std::filesystem::path& path) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  const std::unique_ptr<std::FILE, Deleter> file(std::fopen(path.c_str(), "rbe"));
  std::array<std::uint8_t, head_bytes> bytes{};
  const auto read = [&](std::uint64_t offset, std::size_t count) {
    return offset < size &&
           pread(fileno(file.get()), bytes.data(), count, static_cast<off_t>(offset)) == static_cast<ssize_t>(count);
  };
  constexpr std::size_t trailer_bytes = sizeof(std::uint64_t);
  if (error || !file || !read(size - trailer_bytes, trailer_bytes)) return false;
  const auto index = little_endian_at<std::uint64_t>(bytes, 0);
  return read(index, head_bytes) && bytes[0] == number(BlockKind::index) &&
         index + head_bytes + little_endian_at<std::uint32_t>(bytes, packed_size_at) + checksum_bytes + trailer_bytes ==
             size;
}

BlockWriter::BlockWriter(std::filesystem::path path, std::FILE* file) : path_(std::move(path)), file_(file) {
  // The lock only informs readers, so a file system that has none must not stop the recording.
  struct flock lock = writer_lock();
  fcntl(fileno(file), F_OFD_SETLK, &lock);
}

Result<BlockWriter> BlockWriter::create(const std::filesystem::path& path, Existing existing) {
  if (holds_something_else(path)) return Error{path.string() + ": is not a recording, so it is not replaced"};
  std::FILE* file = std::fopen(path.c_str(), existing == Existing::replace ? "wbe" : "wbxe");
  if (file == nullptr) return cannot_write(path);
  BlockWriter writer(path, file);
  // Each block is one write. With no buffer, nothing of a failed one is left to be written on closing.
  if (std::setvbuf(file, nullptr, _IONBF, 0) != 0) return cannot_write(path);
  if (auto written = writer.write(file_start()); !written) {
    std::error_code ignored;
    if (existing == Existing::refuse) std::filesystem::remove(path, ignored);  // So that it can be tried again.
    return written.error();
  }
  return writer;
}

Result<BlockWriter> BlockWriter::reopen(const std::filesystem::path& path, std::uint64_t size, Index index) {
  std::FILE* file = std::fopen(path.c_str(), "r+be");
  if (file == nullptr) return cannot_write(path);
  BlockWriter writer(path, file);
  writer.size_ = size;
  writer.index_ = std::move(index);
  if (std::setvbuf(file, nullptr, _IONBF, 0) != 0 || !writer.cut_back()) return cannot_write(path);
  return writer;
}

bool BlockWriter::cut_back() {
  const auto size = static_cast<off_t>(size_);
  is_torn_ = ftruncate(fileno(file_.get()), size) != 0 || fseeko(file_.get(), size, SEEK_SET) != 0;
  return !is_torn_;
}

Result<> BlockWriter::write(ByteView bytes) {
  if (is_torn_ && !cut_back()) return cannot_write(path_);
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    Error failure = cannot_write(path_);
    if (!cut_back()) failure.message += "; it may end in part of a block";
    return failure;
  }
  size_ += bytes.size();
  return Done{};
}

Result<> BlockWriter::append(const Block& block, Compressor& compressor) {
  if (block.bytes.size() > max_block_bytes) {
    return Error{fmt::format("{}: a block is over the limit of {} bytes", path_.string(), max_block_bytes)};
  }
  const std::uint64_t start = size_;
  Bytes framed = frame(block, compressor);
  if (block.kind == BlockKind::ending)
    std::ranges::copy(closing_bytes(index_, start + framed.size(), compressor), std::back_inserter(framed));
  if (auto written = write(framed); !written) return written;
  if (block.keyframe) index_.push_back({*block.keyframe, start});
  if (block.kind != BlockKind::ending) return Done{};
  Result<> synced = sync();
  if (!synced) {
    size_ = start;
    cut_back();
  }
  return synced;
}

Result<> BlockWriter::sync() {
  if (fsync(fileno(file_.get())) != 0 && errno != EINVAL) return cannot_write(path_);  // A pipe cannot be synced.
  return Done{};
}

BlockReader::BlockReader(std::FILE* file, std::uint64_t size) : file_(file), context_(ZSTD_createDCtx()), size_(size) {
  ensure(context_ != nullptr, "there is memory for zstd");
}

Result<BlockReader> BlockReader::open(const std::filesystem::path& path) {
  std::error_code error;
  std::uint64_t size = std::filesystem::file_size(path, error);
  if (error) return Error{"cannot be opened: " + error.message()};
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  const bool has_writer = file != nullptr && has_writer_lock(file);
  // A writer may have ended the file, and gone, in the meantime.
  if (const std::uint64_t now = std::filesystem::file_size(path, error); !error) size = now;
  Result<BlockReader> reader = start(file, size);
  if (reader) reader->has_writer_ = has_writer;
  return reader;
}

Result<BlockReader> BlockReader::open(std::span<std::uint8_t> bytes) {
  if (bytes.empty()) return Error{"is not a Riposte recording"};
  return start(fmemopen(bytes.data(), bytes.size(), "rb"), bytes.size());
}

Result<BlockReader> BlockReader::start(std::FILE* file, std::uint64_t size) {
  if (file == nullptr) return Error{"cannot be opened: " + io::last_system_error()};
  BlockReader reader(file, size);

  Bytes head;
  if (!reader.read(signature.size() + sizeof(format_version), head) ||
      !std::ranges::equal(signature, ByteView(head).first(signature.size()))) {
    return Error{"is not a Riposte recording"};
  }
  reader.format_ = little_endian_at<std::uint32_t>(head, signature.size());
  if (const std::uint32_t version = reader.format_; version == 0 || version > format_version) {
    return Error{
        fmt::format("is damaged or from a newer release: it has recording format version {}, and Riposte {} "
                    "reads up to {}",
                    version, release_version, format_version)};
  }
  return reader;
}

bool BlockReader::read(std::size_t count, Bytes& out) {
  if (count > size_ - offset_) return false;
  const std::size_t start = out.size();
  out.resize(start + count);
  offset_ += count;
  return std::fread(&out[start], 1, count, file_.get()) == count;
}

Result<Block> BlockReader::next() {
  const auto fault = [at = offset_](std::string_view what) {
    return Error{fmt::format("the block at byte {} {}", at, what)};
  };
  Bytes framed;
  if (!read(head_bytes, framed)) return fault("is cut short");
  const std::size_t packed = little_endian_at<std::uint32_t>(framed, packed_size_at);
  const std::size_t unpacked = little_endian_at<std::uint32_t>(framed, unpacked_size_at);
  if (unpacked > max_block_bytes || packed > ZSTD_compressBound(unpacked)) return fault("has an impossible size");
  if (!read(packed + checksum_bytes, framed)) return fault("is cut short");
  if (little_endian_at<std::uint64_t>(framed, head_bytes + packed) != XXH3_64bits(framed.data(), head_bytes + packed)) {
    return fault("fails its checksum");
  }
  Block block{BlockKind{framed[0]}, Bytes(unpacked)};
  if (ZSTD_decompressDCtx(context_.get(), block.bytes.data(), unpacked, &framed[head_bytes], packed) != unpacked) {
    return fault("does not unpack");
  }
  return block;
}

void BlockReader::seek(std::uint64_t offset) {
  offset_ = std::min(offset, size_);
  if (fseeko(file_.get(), static_cast<off_t>(offset_), SEEK_SET) != 0) offset_ = size_;
}

std::optional<BlockKind> BlockReader::skip() {
  Bytes head;
  if (!read(head_bytes, head)) return std::nullopt;
  const std::uint64_t end = offset_ + little_endian_at<std::uint32_t>(head, packed_size_at) + checksum_bytes;
  seek(end);
  return offset_ == end ? std::optional(BlockKind{head[0]}) : std::nullopt;
}

void BlockReader::seek_index() {
  Bytes trailer;
  seek(size_ - sizeof(std::uint64_t));
  if (read(sizeof(std::uint64_t), trailer)) seek(little_endian_at<std::uint64_t>(trailer, 0));
}

bool BlockReader::take_trailer(std::uint64_t index_offset) {
  Bytes trailer;
  return read(sizeof(index_offset), trailer) && little_endian_at<std::uint64_t>(trailer, 0) == index_offset && at_end();
}

}  // namespace riposte::replay
