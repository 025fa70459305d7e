#pragma once

#include <thread>

#include "net/loop.hpp"

namespace riposte::host {

/// A thread that runs a loop.
class Worker {
 public:
  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { finish(); }

  net::Loop& loop() { return loop_; }

  /// Returns once the loop has nothing left to do.
  void finish() {
    if (!thread_.joinable()) return;
    loop_.finish();
    thread_.join();
  }

 private:
  net::Loop loop_;
  std::thread thread_{[this] { loop_.run(); }};
};

}  // namespace riposte::host
