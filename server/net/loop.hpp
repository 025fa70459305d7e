#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace riposte::net {

using Clock = std::chrono::steady_clock;

/// An event loop, for one thread. Only `post`, `stop` and `finish` may be called from others.
class Loop {
 public:
  Loop();
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop();

  /// Until `stop`, or after `finish` until nothing is left to do.
  void run();
  /// As `run`, but for no longer than `limit`. It runs even if `stop` was called before.
  void run_for(Clock::duration limit);
  /// Does what is ready, without waiting.
  void poll();
  /// Does one thing that is ready, and says whether there was one.
  bool poll_one();
  /// Waits until something has been done, or until `deadline`.
  void wait(Clock::time_point deadline);

  void post(std::function<void()> work);
  void stop();
  void finish();

  /// Calls `on_signal` on this loop at the next SIGINT or SIGTERM. From then on, neither ends the process.
  void catch_signals(std::function<void(int)> on_signal);

  boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

class Timer {
 public:
  explicit Timer(Loop& loop);
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  /// Replaces any earlier deadline.
  void at(Clock::time_point deadline, std::function<void()> work);
  /// Likewise, with the last work that it was given. This allocates nothing.
  void again_at(Clock::time_point deadline);
  /// Work that was already due may still run.
  void cancel();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace riposte::net
