#pragma once

#include <deque>

#include "wire/packed/snapshot.hpp"

namespace riposte::wire {

/// For `Inputs::sent_at`. Here and below, `now` is the client's steady clock, in seconds.
std::uint16_t stamp_of(double now);

/// Seconds from sending an input to this snapshot, if it says.
std::optional<double> round_trip_of(const SnapshotHeader& header, double now);

/// Runs ahead of the server's clock by just enough for input frames to arrive in time, as the server steers it.
/// docs/reference/protocol.md gives the method, which every SDK shares.
class InputClock {
 public:
  explicit InputClock(int tick_rate = 1) : tick_rate_(tick_rate) {}

  void observe(const SnapshotHeader& header, double now);
  /// False until the first snapshot, and while the match waits.
  bool is_running() const { return is_running_; }

  /// The frame for tick k is due once this has passed k - 1. Each call moves the clock a little toward its target.
  double tick_at(double now);

  /// No frame may be made for a later tick, until another snapshot has come.
  double latest_tick() const { return latest_tick_; }

  /// The frame for `tick` has been made, as soon as it was due. So its slack tells of the network.
  void note_frame(Tick tick);

 private:
  bool is_lost(Tick snapshot, double now);
  void take_reading(double reading);

  int tick_rate_;
  bool is_running_ = false;
  double offset_ = 0;  ///< From the client's own clock, in ticks.
  double target_ = 0;
  double steered_at_ = 0;
  Tick snapshot_{};
  double latest_tick_ = 0;
  std::optional<double> too_far_since_;
  std::deque<std::pair<Tick, double>> frames_;  ///< Those not yet acknowledged, with the offset of each.
  std::deque<double> readings_;                 ///< Offsets that would have been just enough.
};

}  // namespace riposte::wire
