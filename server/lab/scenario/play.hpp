#pragma once

#include <functional>

#include "lab/scenario/scenario.hpp"
#include "replay/format/records.hpp"
#include "sim/formulas/explanation.hpp"

namespace riposte::lab {

struct Played {
  sim::World world;
  wire::Names names;
  std::span<const sim::Explanation> explanations;  ///< Only for `on_tick`, if the options ask for them.
};

struct PlayOptions {
  /// Where to record it, if anywhere. An earlier recording there is replaced only once the new one is whole.
  std::filesystem::path recording;
  replay::Labels labels;
  /// Sees the world after each tick, from the first, with that tick's events.
  std::function<void(const Played&, std::span<const Event>)> on_tick;
  /// Then says whether to stop there.
  std::function<bool(const sim::World&)> is_done;
  bool explains = false;
};

/// Plays a scenario as fast as it can, to its last tick or its result. Only writing the recording can fail.
Result<Played> play(const Scenario& scenario, const PlayOptions& options);

}  // namespace riposte::lab
