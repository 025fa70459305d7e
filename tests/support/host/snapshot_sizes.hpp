#pragma once

#include "support/sim/scenes.hpp"
#include "wire/visible.hpp"

namespace riposte::test {

struct SnapshotSizes {
  double bytes = 0;  ///< Of all that it is sent for one snapshot, on average.
  std::vector<wire::VisibleWorld> worlds;
};

/// What the player of the scene's first unit is sent 20 times a second, once it has acknowledged a snapshot. Its
/// acknowledgements are 100 ms old, and it is on a stream, so nothing is ever left out for want of room.
SnapshotSizes snapshot_sizes(const Scene& scene, bool predicts);

}  // namespace riposte::test
