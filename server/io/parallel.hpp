#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace riposte::io {

/// Calls `work(i)` once for each `i` below `count`, on up to `threads` threads, in no set order. If any call throws, so
/// does this, once the others are done.
template <class Work>
void in_parallel(std::size_t count, int threads, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::future<void>> helpers(std::min(count, static_cast<std::size_t>(threads)));
  for (std::future<void>& helper : helpers) helper = std::async(std::launch::async, take_turns);
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace riposte::io
