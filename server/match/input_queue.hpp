#pragma once

#include "sim/commands.hpp"
#include "wire/frame_queue.hpp"

namespace riposte::match {

/// Turns a client's numbered, repeated input frames into one input a tick.
///
/// It is a buffer that finds its own depth. Frames that come late leave it deeper by as much, so the next late ones
/// leave no hole. Each second, it sheds whatever depth it has not needed.
class InputQueue {
 public:
  /// `current` is the input that the unit has now. It lets go of that, unless a frame comes first.
  explicit InputQueue(int tick_rate, const sim::Input& current = {});

  /// Frames that it has had before are passed over, and so are those that overtook others, since they will come again.
  /// Numbers that no client could be at yet are an error.
  Result<> receive(const wire::Inputs& inputs);

  /// The input for the tick `now`, if it is not just the last one again.
  std::optional<sim::Input> next(Tick now, Ticks most_rewind);

  std::uint32_t received() const { return waiting_.pushed(); }
  std::uint32_t applied() const { return applied_; }
  /// Ticks since it last had a frame to use.
  Ticks silence() const { return silence_; }

 private:
  void shed_spare_depth();

  int tick_rate_;
  wire::FrameQueue waiting_;
  std::uint32_t applied_ = 0;
  Ticks silence_ = 0;
  Ticks watched_ = 0;
  std::size_t least_spare_ = 0;  ///< Over those ticks: the fewest frames that waited beyond the one needed.
  sim::Buttons let_go_ = 0;      ///< They stay up until pressed again, or the old press would count twice.
  sim::Input last_;
};

}  // namespace riposte::match
