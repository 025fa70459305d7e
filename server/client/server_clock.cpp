#include "client/server_clock.hpp"

#include <cmath>

#include "wire/packed/input_clock.hpp"
#include "wire/packed/snapshot.hpp"

namespace riposte::client {
namespace {

/// How much of each new reading is believed: about the last second of snapshots counts.
constexpr double smoothing = 0.05;
/// A reading further off than this is a stall or a pause, and is followed at once.
constexpr double jump_seconds = 0.5;

}  // namespace

void ServerClock::observe(const wire::SnapshotHeader& snapshot, Time now) {
  const auto tick = static_cast<double>(number(snapshot.tick));
  const double reading = tick - local_ticks(now);
  const double error = reading - offset_.value_or(reading);
  if (std::exchange(is_stopped_, snapshot.waiting) || std::abs(error) > jump_seconds * tick_rate_) {
    offset_ = reading;
  } else {
    offset_ = reading - error * (1 - smoothing);
    jitter_ += (std::abs(error) - jitter_) * smoothing;
  }
  stopped_at_ = tick;
  const std::optional<double> seconds = wire::round_trip_of(snapshot, seconds_of(now));
  if (!seconds) return;
  const Seconds trip(*seconds);
  const Seconds before = round_trip_.value_or(trip);
  round_trip_ = before + (trip - before) * (2 * smoothing);
}

double ServerClock::server_tick(Time now) const {
  return is_stopped_ ? stopped_at_ : local_ticks(now) + offset_.value_or(0) + round_trip().count() / 2 * tick_rate_;
}

double ServerClock::draw_tick(Time now) const {
  return is_stopped_ ? stopped_at_
                     : std::max(0.0, local_ticks(now) + offset_.value_or(0) - 2 * interval_ * std::max(1.0, pace_) -
                                         2 * jitter_);
}

}  // namespace riposte::client
