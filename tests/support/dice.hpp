#pragma once

#include <cstdint>

#include "core/rolls.hpp"

namespace riposte::test {

/// Seeded randomness that is the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  /// Both ends are included.
  template <class Integer = std::int64_t>
  Integer between(std::int64_t least, std::int64_t most) {
    return static_cast<Integer>(least + RollStream(seed_, UnitId::none, 0, drawn_).below(most - least + 1));
  }
  std::size_t index(std::size_t size) { return between<std::size_t>(0, static_cast<std::int64_t>(size) - 1); }
  bool one_in(int count) { return between(1, count) == 1; }
  Decimal decimal(double least, double most) {
    return {
        between(static_cast<std::int64_t>(least * Decimal::scale), static_cast<std::int64_t>(most * Decimal::scale))};
  }

 private:
  std::uint64_t seed_;
  std::uint32_t drawn_ = 0;
};

}  // namespace riposte::test
