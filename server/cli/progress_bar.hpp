#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace riposte::cli {

/// One line of standard error, if that is a terminal. It is wiped when this goes. Any thread may use it.
class ProgressBar {
 public:
  /// A `total` of 0 is not known, so it shows a count in place of a bar.
  ProgressBar(std::string label, std::uint64_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance(std::uint64_t amount);

 private:
  std::string label_;
  std::uint64_t total_;
  bool is_shown_;
  std::mutex mutex_;
  std::uint64_t done_ = 0;
  std::chrono::steady_clock::time_point next_drawing_;
};

/// `asked`, or for 0, one for each core that this process may use.
int threads_for(int asked);

}  // namespace riposte::cli
