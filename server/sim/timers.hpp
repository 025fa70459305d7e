#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/ids.hpp"

namespace riposte::sim {

/// Thirty-two countdowns, of which few run at once. A tick costs nothing for those that do not.
class Timers {
 public:
  static constexpr std::uint32_t count = 32;

  /// A bit for each timer above 0.
  std::uint32_t running() const { return running_; }
  bool is_running(std::uint32_t timer) const { return (running_ >> timer & 1) != 0; }
  Ticks left(std::uint32_t timer) const { return left_.at(timer); }

  void set(std::uint32_t timer, Ticks ticks) {
    left_.at(timer) = ticks;
    running_ = ticks > 0 ? running_ | 1U << timer : running_ & ~(1U << timer);
  }
  void set_each(std::uint32_t mask, Ticks ticks) {
    for_each_bit(mask, [&](std::uint32_t timer) { set(timer, ticks); });
  }
  void count_down() {
    for_each_bit(running_, [&](std::uint32_t timer) { set(timer, left(timer) - 1); });
  }

  template <class Visit>
  static void for_each_bit(std::uint32_t mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1) visit(static_cast<std::uint32_t>(std::countr_zero(mask)));
  }

 private:
  std::uint32_t running_ = 0;
  std::array<Ticks, count> left_{};
};

}  // namespace riposte::sim
