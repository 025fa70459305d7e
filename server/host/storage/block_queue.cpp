#include "host/storage/block_queue.hpp"

namespace riposte::host {
namespace {

/// What a slow disk has made it hold beyond this is given back.
constexpr std::size_t most_kept_bytes = std::size_t{1} << 20;

}  // namespace

void BlockQueue::put_ticks(const std::string& match, ByteView block) {
  const std::scoped_lock lock(mutex_);
  waiting_.jobs.push_back({{}, match.size(), block.size()});
  waiting_.bytes.insert(waiting_.bytes.end(), match.begin(), match.end());
  waiting_.bytes.insert(waiting_.bytes.end(), block.begin(), block.end());
}

void BlockQueue::put(std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  waiting_.jobs.push_back({std::move(work)});
}

void BlockQueue::run(const std::function<void(match::Recorded)>& take) {
  std::unique_lock lock(mutex_);
  std::swap(waiting_, running_);
  lock.unlock();
  ByteView rest = running_.bytes;
  for (Job& job : running_.jobs) {
    if (job.work) {
      std::exchange(job.work, {})();
      continue;
    }
    const ByteView match = rest.first(job.match_bytes);
    const ByteView block = rest.subspan(job.match_bytes, job.block_bytes);
    rest = rest.subspan(match.size() + block.size());
    take({{match.begin(), match.end()}, {replay::BlockKind::ticks, {block.begin(), block.end()}}});
  }
  running_.jobs.clear();
  running_.bytes.clear();
  if (running_.bytes.capacity() > most_kept_bytes) running_ = {};
}

}  // namespace riposte::host
