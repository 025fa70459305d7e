#pragma once

#include <cstdint>

#include "core/fixed.hpp"
#include "core/hash.hpp"
#include "core/ids.hpp"

namespace riposte {

/// One unit's rolls of one kind. A roll is a function of the seed, the unit, the kind and how many came before
/// it, so no stream can shift another, and a counter is all that the world stores.
class RollStream {
 public:
  constexpr RollStream(std::uint64_t seed, UnitId unit, std::uint32_t kind, std::uint32_t& drawn)
      : key_(mix(mix(seed + golden_step) + ((std::uint64_t{kind} << 32 | number(unit)) + 1) * golden_step)),
        drawn_(&drawn) {}

  /// From 0 to `bound` - 1, evenly to within `bound` / 2^64. `bound` must be positive.
  constexpr std::int64_t below(std::int64_t bound) {
    const std::uint64_t word = mix(key_ ^ mix(++*drawn_ * golden_step));
    return static_cast<std::int64_t>((Wide{word} * bound) >> 64);
  }

  /// True `percentage` times in a hundred: never at 0, and always at 100.
  constexpr bool chance(Decimal percentage) { return below(Decimal::whole(100).raw) < percentage.raw; }

 private:
  std::uint64_t key_;
  std::uint32_t* drawn_;
};

}  // namespace riposte
