#pragma once

#include "replay/checkpoint.hpp"

namespace riposte::replay {

/// A recorded match after one of its ticks.
struct ReplayPosition {
  /// Its content is null if the recording is under other rules, and so cannot be simulated.
  Checkpoint checkpoint;
  wire::VisibleWorld view;  ///< In that case, the last one recorded.
  std::int64_t ticks_read = 0;
};

/// From the keyframe before it. `reader` must not have given a tick yet, and is left having just given this one.
Result<ReplayPosition> go_to(Reader& reader, Tick tick);

}  // namespace riposte::replay
