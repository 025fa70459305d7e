#pragma once

#include "sim/defs/definitions.hpp"

namespace riposte::sim {

/// Gathers modifiers, and then applies them all at once: (base + sums) x products, unless one replaces the value.
class StatSums {
 public:
  void add(const Modifier& modifier, std::int32_t times);
  /// By a percentage. Only the strongest counts.
  void slow_by(Decimal slow) { slow_ = std::max(slow_, slow); }

  /// Each result is cut to the range of its column.
  Attributes applied_to(Attributes attributes, int tick_rate) const;

 private:
  /// Products are kept to twelve places, so that three factors are exact.
  static constexpr std::int64_t product_scale = 1'000'000'000'000;

  struct Sum {
    bool is_touched = false;
    Wide added = 0;
    std::int64_t product = product_scale;
    std::optional<Decimal> replacement;
  };

  Decimal value_of(Stat stat, Decimal base, Decimal least, std::int64_t most) const;

  std::array<Sum, stat_count> sums_;
  Decimal slow_;
};

}  // namespace riposte::sim
