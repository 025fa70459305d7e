#include "host/storage/recording_store.hpp"

#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "host/limits.hpp"

namespace riposte::host {
namespace {

/// The longest that a block waits for the store's thread to come for it.
constexpr std::chrono::milliseconds collect_interval{25};

}  // namespace

bool RecordingStore::is_failing() const {
  return has_failures_ || syncer_.is_failing() || backlog_bytes_ > max_archive_backlog_bytes;
}

template <class Change>
void RecordingStore::change(const std::string& match, Change change_writer) {
  const auto found = writers_.find(match);
  if (found == writers_.end()) return;
  RecordingWriter& writer = found->second;
  const int gaps = writer.gaps();
  change_writer(writer);
  if (writer.gaps() > gaps) {
    metrics_.gaps.Increment();
    spdlog::error("the recording of match {} has a gap, and will go on from a keyframe", match);
  }
  if (!writer.is_failing()) write(match);
}

void RecordingStore::then(std::function<void()> work) {
  queue_.put(std::move(work));
  thread_.loop().post([this] { run_queue(); });
}

void RecordingStore::wait_until_written(net::Clock::time_point deadline) {
  thread_.ask([this] { run_queue(); }).wait_until(deadline);
}

/// Plain blocks of ticks wake no one. While any recording is open, it comes for them at intervals.
void RecordingStore::run_queue() {
  queue_.run([this](match::Recorded recorded) { add(std::move(recorded)); });
  if (writers_.empty() || is_finishing_ || std::exchange(is_collecting_, true)) return;
  collecting_.at(net::Clock::now() + collect_interval, [this] {
    is_collecting_ = false;
    run_queue();
  });
}

void RecordingStore::submit(match::Recorded&& recorded) {
  const replay::Block& block = recorded.block;
  const bool can_be_lost = block.kind == replay::BlockKind::ticks || block.kind == replay::BlockKind::notes;
  if (can_be_lost && backlog_bytes_ > max_archive_backlog_bytes) {
    return then([this, match = recorded.match] {
      change(match, [](RecordingWriter& writer) { writer.lose("the disk could not keep up"); });
    });
  }
  backlog_bytes_ += block.bytes.size();
  if (block.kind == replay::BlockKind::ticks && !block.keyframe) return queue_.put_ticks(recorded.match, block.bytes);
  then([this, taken = std::move(recorded)]() mutable { add(std::move(taken)); });
}

void RecordingStore::add(match::Recorded recorded) {
  const std::size_t size = recorded.block.bytes.size();
  if (recorded.block.kind == replay::BlockKind::header) {
    writers_.try_emplace(recorded.match, path_of(recorded.match));
    note_size(recorded.match, 0);
    spdlog::info("recording to {}", printable(path_of(recorded.match).string()));
  }
  change(recorded.match, [&](RecordingWriter& writer) {
    if (recorded.block.keyframe && writer.is_failing() && held_bytes() > max_archive_backlog_bytes)
      writer.lose("the disk failed");
    writer.add(std::move(recorded.block));
  });
  backlog_bytes_ -= size;
}

void RecordingStore::reopen(const replay::Recovered& recovered) {
  then([this, match = recovered.checkpoint.hosting.match, size = recovered.good_bytes, index = recovered.keyframes] {
    writers_.try_emplace(match, path_of(match), size, index);
    spared_.erase(match);
    write(match);
  });
}

void RecordingStore::leave_open(const std::string& match) {
  then([this, match] { change(match, [](RecordingWriter& writer) { writer.leave_open(); }); });
}

void RecordingStore::discard(const std::string& match, const std::filesystem::path& kept) {
  then([this, match, kept] {
    writers_.erase(match);
    failing_.erase(match);
    spared_.erase(match);
    std::error_code error;
    if (!kept.empty() && std::filesystem::exists(path_of(match), error)) {
      std::filesystem::create_directories(kept.parent_path(), error);
      std::filesystem::rename(path_of(match), kept, error);
    } else {
      std::filesystem::remove(path_of(match), error);
    }
    if (error) spdlog::error("the recording of match {} cannot be taken away: {}", match, error.message());
    note_size(match, std::nullopt);
  });
}

void RecordingStore::note_size(const std::string& match, std::optional<std::uint64_t> size) {
  const std::scoped_lock lock(sizes_mutex_);
  if (size) {
    sizes_[match] = *size;
  } else {
    sizes_.erase(match);
  }
}

std::uint64_t RecordingStore::size_of(const std::string& match) const {
  // The lock keeps a writer from beginning on the file meanwhile.
  const std::scoped_lock lock(sizes_mutex_);
  if (const auto found = sizes_.find(match); found != sizes_.end()) return found->second;
  std::error_code absent;
  const std::uint64_t size = std::filesystem::file_size(path_of(match), absent);
  return absent ? 0 : size;
}

bool RecordingStore::is_open(const std::string& match) const {
  const std::scoped_lock lock(sizes_mutex_);
  return sizes_.contains(match);
}

void RecordingStore::write(const std::string& match) {
  RecordingWriter& writer = writers_.at(match);
  const Result<> written = writer.write(compressor_);
  note_size(match, writer.is_done() ? std::nullopt : std::optional(writer.size()));
  if (!written) {
    metrics_.disk_errors.Increment();
    if (failing_.insert(match).second)
      spdlog::error("match {} is not being recorded, but plays on: {}", match, printable(written.error().message));
    if (!has_failures_.exchange(true) && !is_finishing_)
      retrying_.at(net::Clock::now() + std::chrono::seconds(1), [this] { try_again(); });
    return;
  }
  if (failing_.erase(match) > 0) spdlog::info("match {} is being recorded again", match);
  // The folder has a new file's name, and costs little to sync while it is unchanged.
  syncer_.sync_soon({writer.path(), folder_});
  if (!writer.is_done()) return;
  spdlog::info("closed the recording {}", printable(writer.path().string()));
  writers_.erase(match);
}

void RecordingStore::try_again() {
  for (const std::string& match : std::set(failing_)) write(match);
  has_failures_ = !failing_.empty();
  if (has_failures_ && !is_finishing_)
    retrying_.at(net::Clock::now() + std::chrono::seconds(1), [this] { try_again(); });
}

std::size_t RecordingStore::held_bytes() const {
  std::size_t total = 0;
  for (const std::string& match : failing_) total += writers_.at(match).held_bytes();
  return total;
}

bool RecordingStore::has_stored(const std::string& match, net::Clock::time_point deadline) {
  std::future<bool> answer = thread_.ask([this, match] {
    run_queue();
    return !failing_.contains(match);
  });
  return answer.wait_until(deadline) == std::future_status::ready && answer.get() && sync(match);
}

void RecordingStore::set_retention(const Retention& retention) {
  then([this, retention] { keep_pruning(retention); });
}

void RecordingStore::keep_pruning(const Retention& retention) {
  if (is_finishing_) return;
  std::set<std::string> open = spared_;
  for (const auto& entry : writers_) open.insert(entry.first);
  prune(folder_, retention, open, std::filesystem::file_time_type::clock::now());
  pruning_.at(net::Clock::now() + std::chrono::minutes(1), [this, retention] { keep_pruning(retention); });
}

void RecordingStore::finish() {
  then([this] {
    is_finishing_ = true;
    collecting_.cancel();
    pruning_.cancel();
    retrying_.cancel();
    try_again();
    for (const std::string& match : failing_) spdlog::error("the end of the recording of match {} is lost", match);
    // Each file was synced as it was closed, but its name may be new.
    if (!syncer_.sync_now({folder_})) has_failures_ = true;
  });
  thread_.finish();
}

}  // namespace riposte::host
