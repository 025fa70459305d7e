#pragma once

#include "support/sim/scenes.hpp"
#include "wire/visible.hpp"

namespace riposte::test {

struct SnapshotSizes {
  double bytes = 0;  ///< Of all that it is sent for one snapshot, on average.
  double whole = 0;  ///< The share of snapshots after which it had every unit and thing as they were.
  std::vector<wire::VisibleWorld> worlds;
};

/// What the player of the scene's first unit is sent 20 times a second, once it has acknowledged a snapshot. Its
/// acknowledgements are 100 ms old, and only UDP repeats events, or leaves units out for want of room.
SnapshotSizes snapshot_sizes(const Scene& scene, bool predicts, bool udp = false);

}  // namespace riposte::test
