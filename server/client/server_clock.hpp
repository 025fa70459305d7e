#pragma once

#include <chrono>
#include <optional>

#include "core/ids.hpp"

namespace riposte::wire {
struct SnapshotHeader;
}

namespace riposte::client {

using Time = std::chrono::steady_clock::time_point;
using Seconds = std::chrono::duration<double>;

inline double seconds_of(Time now) { return Seconds(now.time_since_epoch()).count(); }

/// Keeps step with the server's ticks, from when snapshots arrive. All is 0 until the first has.
class ServerClock {
 public:
  ServerClock() = default;
  ServerClock(int tick_rate, Ticks snapshot_interval) : tick_rate_(tick_rate), interval_(snapshot_interval) {}

  void observe(const wire::SnapshotHeader& snapshot, Time now);
  /// It stands still until the next snapshot, and then runs at `pace` times the tick rate.
  void restart(double pace) {
    pace_ = pace;
    is_stopped_ = true;
  }

  /// From sending an input to seeing the first tick that could have used it.
  Seconds round_trip() const { return round_trip_.value_or(Seconds{}); }

  /// The tick that the server is at.
  double server_tick(Time now) const;
  /// The tick to draw, so that there is nearly always a later snapshot to interpolate toward, even if one is lost.
  double draw_tick(Time now) const;

 private:
  double local_ticks(Time now) const { return seconds_of(now) * tick_rate_ * pace_; }

  int tick_rate_ = 1;
  Ticks interval_ = 1;
  double pace_ = 1;
  std::optional<double> offset_;  ///< From `local_ticks` to the tick that would be arriving.
  double jitter_ = 0;             ///< In ticks.
  bool is_stopped_ = true;
  double stopped_at_ = 0;
  std::optional<Seconds> round_trip_;
};

}  // namespace riposte::client
