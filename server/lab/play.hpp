#pragma once

#include <functional>

#include "lab/scenario.hpp"
#include "replay/records.hpp"

namespace riposte::lab {

struct PlayOptions {
  /// Where to record it, if anywhere.
  std::filesystem::path recording;
  replay::Labels labels;
  /// Sees the world after each tick, from tick 0, with that tick's events.
  std::function<void(const sim::World&, std::span<const Event>)> on_tick;
};

/// Plays a scenario as fast as it can, and gives the final world. Only writing the recording can fail.
Result<sim::World> play(const Scenario& scenario, const PlayOptions& options);

wire::Names names_in(const Scenario& scenario);

}  // namespace riposte::lab
