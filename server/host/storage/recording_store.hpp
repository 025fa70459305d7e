#pragma once

#include <atomic>
#include <map>

#include "host/metrics.hpp"
#include "host/runtime/loop_thread.hpp"
#include "host/storage/block_queue.hpp"
#include "host/storage/recording_writer.hpp"
#include "host/storage/retention.hpp"
#include "host/storage/syncer.hpp"
#include "match/output.hpp"

namespace riposte::host {

/// Writes recordings on a thread of its own, so that no tick waits for a disk. One that cannot be written is tried
/// again each second. Any thread may use it.
class RecordingStore {
 public:
  RecordingStore(std::filesystem::path folder, Metrics& metrics, SyncPaths sync = sync_paths)
      : folder_(std::move(folder)), metrics_(metrics), syncer_(metrics, std::move(sync)) {}
  RecordingStore(const RecordingStore&) = delete;
  RecordingStore& operator=(const RecordingStore&) = delete;
  ~RecordingStore() { finish(); }

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path path_of(const std::string& match) const { return folder_ / (match + ".rpl"); }
  bool is_failing() const;

  /// A header starts a recording. A plain block of ticks is copied, so that its memory is left to be used again.
  void submit(match::Recorded&& recorded);
  /// Takes up a recording from where `recovered` leaves it.
  void reopen(const replay::Recovered& recovered);
  /// Closes a match's file after the blocks already submitted, with no ending.
  void leave_open(const std::string& match);

  /// Likewise, and then takes the file away: to `kept`, or if that is empty, for good.
  void discard(const std::string& match, const std::filesystem::path& kept);

  /// Bytes of the whole blocks that its file has. 0 if there is none.
  std::uint64_t size_of(const std::string& match) const;
  /// Whether blocks may still be added to its file.
  bool is_open(const std::string& match) const;

  /// Calls `work`, on its thread, once all that was submitted has been written or has failed to be.
  void then(std::function<void()> work);
  /// Waits for that, but not past `deadline`.
  void wait_until_written(net::Clock::time_point deadline);

  /// Likewise, and says whether all that was submitted for `match` would now outlast a power cut.
  bool has_stored(const std::string& match, net::Clock::time_point deadline);
  /// Syncs what has been written for `match`, on the caller's thread.
  bool sync(const std::string& match) { return syncer_.sync_now({path_of(match), folder_}); }

  /// Keeps a recording that it is not writing from being pruned.
  void exempt_from_pruning(const std::string& match) {
    then([this, match] { spared_.insert(match); });
  }
  /// Prunes the folder now, and then every minute.
  void set_retention(const Retention& retention);

  /// Returns once all that was submitted is written, or has had its last try.
  void finish();
  /// After `finish`: whether the end of some recording never reached the disk.
  bool has_lost_any() const { return has_failures_; }

 private:
  /// Does nothing if the match has no writer.
  template <class Change>
  void change(const std::string& match, Change change_writer);
  void run_queue();
  void add(match::Recorded recorded);
  void write(const std::string& match);
  void note_size(const std::string& match, std::optional<std::uint64_t> size);
  void try_again();
  std::size_t held_bytes() const;
  void keep_pruning(const Retention& retention);

  std::filesystem::path folder_;
  Metrics& metrics_;
  Syncer syncer_;
  std::atomic<std::size_t> backlog_bytes_ = 0;
  std::atomic<bool> has_failures_ = false;
  replay::Compressor compressor_;
  std::map<std::string, RecordingWriter> writers_;
  std::set<std::string> failing_;
  std::set<std::string> spared_;
  mutable std::mutex sizes_mutex_;
  std::map<std::string, std::uint64_t> sizes_;  ///< Of those that have writers.
  bool is_finishing_ = false;
  BlockQueue queue_;
  bool is_collecting_ = false;
  LoopThread thread_;
  net::Timer collecting_{thread_.loop()};
  net::Timer pruning_{thread_.loop()};
  net::Timer retrying_{thread_.loop()};
};

}  // namespace riposte::host
