#pragma once

#include <functional>
#include <mutex>

#include "match/output.hpp"

namespace riposte::host {

/// Plain blocks of ticks, and other work, in one order on their way to another thread. A block is copied into memory
/// that is used again, so a tick allocates nothing to hand it over.
class BlockQueue {
 public:
  // Any thread may call these.
  void put_ticks(const std::string& match, ByteView block);
  void put(std::function<void()> work);

  /// On one thread only: does all that waits, with `take` for each block.
  void run(const std::function<void(match::Recorded)>& take);

 private:
  struct Job {
    std::function<void()> work;  ///< If empty, it is a block.
    std::size_t match_bytes = 0;
    std::size_t block_bytes = 0;
  };
  struct Batch {
    std::vector<Job> jobs;
    Bytes bytes;  ///< For each block, its match's id and then itself.
  };

  std::mutex mutex_;
  Batch waiting_;
  Batch running_;
};

}  // namespace riposte::host
