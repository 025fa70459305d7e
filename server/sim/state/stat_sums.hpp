#pragma once

#include "sim/defs/definitions.hpp"

namespace riposte::sim {

/// The modifiers of one attribute or stat, to be applied all at once: (base + sums) x products, unless one replaces it.
class StatSum {
 public:
  void add(Operation operation, Decimal value, std::int32_t times);
  Decimal applied_to(Decimal base, Decimal least, Decimal most) const;

 private:
  /// Products are kept to twelve places, so that three factors are exact.
  static constexpr std::int64_t product_scale = 1'000'000'000'000;

  bool is_touched_ = false;
  std::int64_t product_ = product_scale;
  Wide added_ = 0;
  std::optional<Decimal> replacement_;
};

/// Likewise for all of the attributes. It passes over modifiers of the pack's own stats.
class StatSums {
 public:
  void add(const Modifier& modifier, std::int32_t times) {
    if (modifier.own_stat == StatIndex::none)
      sums_.at(number(modifier.stat)).add(modifier.operation, modifier.value, times);
  }

  /// By a percentage. Only the strongest counts.
  void slow_by(Decimal slow) { slow_ = std::clamp(slow, slow_, Decimal::whole(100)); }

  /// Each result is cut to the range of its column.
  Attributes applied_to(Attributes attributes, int tick_rate) const;

 private:
  std::array<StatSum, stat_count> sums_;
  Decimal slow_;
};

/// An attribute's value.
Decimal value_of(const Attributes& attributes, Stat stat);

}  // namespace riposte::sim
