#pragma once

#include "core/prefetch.hpp"
#include "sim/commands.hpp"
#include "wire/packed/frame_queue.hpp"

namespace riposte::replicate {

/// A frame as the input of the tick `now`.
sim::Input input_of(const wire::InputFrame& frame, Tick now, Ticks most_rewind);

/// Turns a client's frames into one input a tick. The server runs it, and a predictor runs it the same way.
///
/// A frame is used on its own tick. One that comes late is used on the next tick that is free, if a button goes down or
/// up in it or nothing newer is due. So no press is lost, doubled or reordered.
class InputQueue {
 public:
  /// `current` is the input that the unit has now. It lets go of that, unless a frame comes first.
  explicit InputQueue(int tick_rate, const sim::Input& current = {});
  /// One that goes on from `applied`, the last frame that was used, as of `now`.
  InputQueue(int tick_rate, const sim::Input& current, const wire::TickFrame& applied, Tick now);

  /// False if it passes over the frame, because that is not after the last.
  bool push(const wire::TickFrame& entry);

  /// The input for the tick `now`, if it is not just the last one again.
  std::optional<sim::Input> next(Tick now, Ticks most_rewind);

  /// The ticks of the last frames that it has had and has used, or 0.
  Tick received() const { return received_; }
  Tick applied() const { return applied_; }
  /// Ticks, since its first frame, on which it did not use that tick's own.
  std::uint32_t misses() const { return misses_; }
  /// Ticks since it last had a frame to use.
  Ticks silence() const { return silence_; }
  /// Asks for the memory that a tick will need.
  void prefetch() const { riposte::prefetch(waiting_.memory()); }

 private:
  int tick_rate_;
  wire::FrameQueue waiting_;
  Tick received_{};
  Tick applied_{};
  std::uint32_t misses_ = 0;
  Ticks silence_ = 0;
  sim::Buttons let_go_ = 0;  ///< They stay up until pressed again, or the old press would count twice.
  sim::Input last_;
};

}  // namespace riposte::replicate
