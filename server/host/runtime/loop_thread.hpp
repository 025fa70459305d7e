#pragma once

#include <future>
#include <thread>

#include "net/loop.hpp"

namespace riposte::host {

/// A thread that runs a loop.
class LoopThread {
 public:
  LoopThread() = default;
  LoopThread(const LoopThread&) = delete;
  LoopThread& operator=(const LoopThread&) = delete;
  ~LoopThread() { stop(); }

  net::Loop& loop() { return loop_; }

  /// Has `work` done on its thread.
  template <class Work>
  auto ask(Work work) {
    auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
    auto answer = task->get_future();
    loop_.post([task] { (*task)(); });
    return answer;
  }

  /// Returns once the loop has nothing left to do.
  void finish() {
    if (!thread_.joinable()) return;
    loop_.finish();
    thread_.join();
  }

  /// Returns once what it is doing at this moment is done.
  void stop() {
    if (!thread_.joinable()) return;
    loop_.stop();
    thread_.join();
  }

 private:
  net::Loop loop_;
  std::thread thread_{[this] { loop_.run(); }};
};

}  // namespace riposte::host
