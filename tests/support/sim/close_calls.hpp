#pragma once

#include <cstdint>

#include <gtest/gtest.h>

#include "sim/step.hpp"
#include "support/sim/reference_sweep.hpp"

namespace riposte::test {

/// The world a tick later, and whether anything was hit in that tick.
inline std::pair<sim::World, bool> step_once(sim::World world, const sim::Definitions& definitions,
                                             const sim::Commands& commands) {
  sim::Stepper stepper;
  const bool hit = std::ranges::count(stepper.step(world, definitions, commands), EventKind::hit, &Event::kind) > 0;
  return {std::move(world), hit};
}

/// Holds `count` trials to the promise of 5 mm. `make_trial(seed)` gives one, whose `aim()` is its least gap by the
/// reference, and whose `hits()` is the simulation's answer. Over `least_close` of the hits, and as many of the misses,
/// must be close calls, or the trials would show little.
template <class MakeTrial>
void judge_close_calls(std::uint64_t first_seed, std::uint64_t count, int least_close, const MakeTrial& make_trial) {
  constexpr double band = 0.005;
  int close_hits = 0;
  int close_misses = 0;
  for (std::uint64_t seed = first_seed; seed < first_seed + count; ++seed) {
    auto trial = make_trial(seed);
    const double gap = trial.aim();
    // The true gap may be less than the sampled one. Both bounds are drawn in by that much, against us.
    if (gap <= -band + reference::sampling_error) {
      ASSERT_TRUE(trial.hits()) << "seed " << seed << " misses at a gap of " << gap;
      close_hits += gap > -3 * band ? 1 : 0;
    } else if (gap >= 2 * reference::sampling_error) {
      ASSERT_FALSE(trial.hits()) << "seed " << seed << " hits at a gap of " << gap;
      close_misses += gap < 3 * band ? 1 : 0;
    }
  }
  EXPECT_GT(close_hits, least_close);
  EXPECT_GT(close_misses, least_close);
}

}  // namespace riposte::test
