#pragma once

#include "predict/event_matcher.hpp"
#include "predict/painter.hpp"
#include "predict/start_world.hpp"
#include "replicate/input_queue.hpp"
#include "sim/step.hpp"

namespace riposte::predict {

/// Runs the simulation from the newest snapshot to the tick of the newest input frame, within one epoch.
class Predictor {
 public:
  /// The match's arena is the last of `definitions`. It keeps both references.
  Predictor(const sim::Definitions& definitions, EventMatcher& events)
      : definitions_(definitions), events_(events), inputs_(definitions.tick_rate), painter_(definitions) {}

  /// Starts again from the reader's newest snapshot. It has nothing to draw after an error, or if that snapshot has no
  /// unit for the player.
  Result<std::optional<Correction>> correct(const wire::SnapshotReader& snapshot);

  /// Their ticks must rise. `snapshot` is that of the last `correct`, here and below.
  void add_frames(std::span<const wire::TickFrame> frames, const wire::SnapshotReader& snapshot);

  bool has_unit() const { return own_ != UnitId::none; }

  /// False if it has nothing to draw.
  bool draw(double tick, const wire::SnapshotReader& snapshot, Picture& picture);

 private:
  Result<> restart(const wire::SnapshotReader& snapshot);
  double run_again_to(Tick tick);
  void run_to(Tick tick);
  void tell_events();

  const sim::Definitions& definitions_;
  EventMatcher& events_;
  std::deque<wire::TickFrame> frames_;  ///< From the last that the server is known to have used.
  UnitId own_{};                        ///< None while there is nothing to predict.
  std::uint32_t frames_late_ = 0;
  bool had_frame_ = false;  ///< The last snapshot's tick was run with its own.
  StartWorld start_;
  sim::World world_;
  sim::Stepper stepper_;
  sim::Commands commands_;
  replicate::InputQueue inputs_;
  Tick base_{};                     ///< The snapshot's.
  std::vector<sim::Unit> guesses_;  ///< The own unit after each tick since. Those past `world_` are only spare memory.
  sim::Unit guess_;
  std::vector<Event> untold_;
  EntityId last_entity_{first_predicted_id};
  Painter painter_;
  sim::Buttons refused_buttons_ = 0;
};

}  // namespace riposte::predict
