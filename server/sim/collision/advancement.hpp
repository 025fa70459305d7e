#pragma once

#include <algorithm>
#include <optional>

#include "core/fixed.hpp"

namespace riposte::sim {

// Contact is found by conservative advancement. A gap cannot close faster than its two sides move, so from a gap g it
// is safe to skip ahead by as much motion as g + 4 mm: no overlap of 5 mm fits in between.

/// The deepest overlap that a skip may pass over. The rules allow 5 mm; the last millimetre is for rounding.
inline constexpr Fixed unseen_overlap = millimetres(4);

/// While a wall is in the way of a touch, the motion between one look and the next.
inline constexpr Fixed blocked_skip = millimetres(20);

/// Finds the first touch as progress goes from 0 to 1, over which the gap changes by no more than `travel`.
/// `sample(progress)` gives something that has a `gap`. `accept` makes the result from a sample that touches, or gives
/// nothing to look further.
template <class Sample, class Accept>
auto advance_to_touch(Fixed travel, const Sample& sample, const Accept& accept) -> decltype(accept(sample(zero))) {
  // Progress is sampled on this grid, so that contacts at the same moment tie exactly. Even a stretch that crosses the
  // world moves less than a millimetre in a step.
  static constexpr std::int64_t steps = std::int64_t{1} << 24;
  static constexpr std::int64_t one_step = Fixed::unit / steps;
  const auto at = [&](std::int64_t step) { return sample(Fixed{step * one_step}); };
  const auto first_touch = [&](std::int64_t clear, std::int64_t touching) {
    while (touching - clear > 1) {
      const std::int64_t middle = (clear + touching) / 2;
      (at(middle).gap <= zero ? touching : clear) = middle;
    }
    return at(touching);
  };

  std::optional<std::int64_t> clear;  // The step before, if it did not touch.
  for (std::int64_t step = 0;;) {
    const auto here = at(step);
    if (here.gap <= zero) {
      if (auto result = accept(clear ? first_touch(*clear, step) : here)) return result;
    }
    if (step == steps || travel == zero || here.gap > travel * (one - Fixed{step * one_step})) return std::nullopt;
    clear = here.gap > zero ? std::optional(step) : std::nullopt;
    const Fixed skip = clear ? here.gap + unseen_overlap : blocked_skip;
    step = std::min(steps, step + std::max<std::int64_t>(1, share_of(skip.raw, travel.raw).raw / one_step));
  }
}

}  // namespace riposte::sim
