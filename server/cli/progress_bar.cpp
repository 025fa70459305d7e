#include "cli/progress_bar.hpp"

#include <cmath>
#include <iostream>

#include <fmt/core.h>
#include <unistd.h>

#include "host/runtime/capacity.hpp"

namespace riposte::cli {

ProgressBar::ProgressBar(std::string label, std::uint64_t total)
    : label_(std::move(label)), total_(total), is_shown_(isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
  if (is_shown_) std::cerr << "\r\x1b[K";
}

void ProgressBar::advance(std::uint64_t amount) {
  if (!is_shown_) return;
  const std::scoped_lock lock(mutex_);
  done_ += amount;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + std::chrono::milliseconds(100);
  constexpr std::uint64_t width = 30;
  if (total_ == 0) {
    std::cerr << fmt::format("\r{} {}", label_, done_);
  } else {
    const std::uint64_t done = std::min(done_, total_);
    std::cerr << fmt::format("\r{} [{:<{}}] {:3}%", label_, std::string(done * width / total_, '#'), width,
                             done * 100 / total_);
  }
}

int threads_for(int asked) { return asked > 0 ? asked : static_cast<int>(std::ceil(host::cores_available())); }

}  // namespace riposte::cli
