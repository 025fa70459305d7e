#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "core/ids.hpp"
#include "core/prefetch.hpp"

namespace riposte::sim {

/// Thirty-two countdowns, of which few run at once. A tick costs nothing for those that do not, and the times are kept
/// apart so that they take no room in the cache.
class Timers {
 public:
  static constexpr std::uint32_t count = 32;

  /// A bit for each timer above 0.
  std::uint32_t running() const { return running_; }
  bool is_running(std::uint32_t timer) const { return (running_ >> timer & 1) != 0; }
  Ticks left(std::uint32_t timer) const { return is_running(timer) ? left_[timer] : 0; }

  void set(std::uint32_t timer, Ticks ticks) {
    ensure(timer < count, "there is such a timer");
    running_ &= ~(1U << timer);
    if (ticks <= 0) return;
    left_.resize(count);
    left_[timer] = ticks;
    running_ |= 1U << timer;
  }
  void clear() { running_ = 0; }
  void set_each(std::uint32_t mask, Ticks ticks) {
    for_each_bit(mask, [&](std::uint32_t timer) { set(timer, ticks); });
  }
  void count_down() {
    for_each_bit(running_, [&](std::uint32_t timer) {
      --left_[timer];
      if (left_[timer] == 0) running_ &= ~(1U << timer);
    });
  }

  void prefetch() const {
    if (running_ != 0) riposte::prefetch(&left_[static_cast<std::size_t>(std::countr_zero(running_))]);
  }

  template <class Visit>
  static void for_each_bit(std::uint32_t mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1) visit(static_cast<std::uint32_t>(std::countr_zero(mask)));
  }

 private:
  std::uint32_t running_ = 0;
  std::vector<Ticks> left_;  ///< Empty until one is set.
};

}  // namespace riposte::sim
