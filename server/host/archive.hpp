#pragma once

#include <atomic>
#include <filesystem>
#include <map>

#include "host/retention.hpp"
#include "host/worker.hpp"
#include "match/output.hpp"
#include "replay/block_file.hpp"

namespace riposte::host {

/// Bytes of blocks that may wait for the disk: many minutes of a full practice match.
inline constexpr std::size_t max_archive_backlog_bytes = std::size_t{64} << 20;

/// Writes recordings on a thread of its own, so that no tick waits for a disk. If the disk fails or falls too far
/// behind, that recording ends at its last good block, the log says so, and play goes on.
class Archive {
 public:
  explicit Archive(std::filesystem::path folder) : folder_(std::move(folder)) {}
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive() { finish(); }

  // From any thread.
  void submit(match::Recorded recorded);
  /// Closes a match's file after the blocks already submitted, with no ending.
  void cut_short(const std::string& match, const char* cause);

  /// Prunes the folder now, and then every minute.
  void keep_to(const Retention& retention);

  /// Returns once all that was submitted is written.
  void finish();

 private:
  void keep_pruning(const Retention& retention);
  void write(const match::Recorded& recorded);
  void abandon(const std::string& match, const std::string& cause);

  std::filesystem::path folder_;
  std::atomic<std::size_t> backlog_bytes_ = 0;
  replay::Compressor compressor_;
  std::map<std::string, replay::BlockWriter> files_;
  bool is_finishing_ = false;
  Worker worker_;
  net::Timer pruning_{worker_.loop()};
};

}  // namespace riposte::host
