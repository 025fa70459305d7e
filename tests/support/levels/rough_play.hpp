#pragma once

#include "support/levels/mesh.hpp"
#include "support/tables.hpp"

namespace riposte::test {

/// What came of units of several sizes that run, jump, blink and are thrown about at random.
struct RoughPlay {
  std::int64_t moves = 0;
  std::int64_t near_misses = 0;  ///< Moves that ended within 5 cm of a wall.
  std::int64_t falls = 0;        ///< To the kill height.
  double furthest = 0;           ///< From the origin, along x or z.
  Lines faults;                  ///< Where the reference found a unit in the level, or through it.
};

/// The tick rate is one of the things that the seed picks. The reference has the level `truth`. Units start
/// within `start_reach` of the origin along each axis.
RoughPlay play_roughly(const sim::Level& level, const sim::Level& truth, std::uint64_t seed, std::int64_t moves,
                       Fixed start_reach = sim::world_reach);

}  // namespace riposte::test
