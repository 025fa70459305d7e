#include "wire/packed/input_clock.hpp"

#include <cmath>

#include "wire/limits.hpp"

namespace riposte::wire {
namespace {

/// About three seconds of snapshots. The worst in each 25 is left out, so that one stall does not cost a lasting lead.
constexpr std::size_t most_readings = 60;
constexpr std::size_t readings_per_outlier = 25;
/// So many readings in a row, all this far off, mean that the route has changed.
constexpr std::size_t few_readings = 4;
constexpr double far_seconds = 0.1;
/// The lead that is allowed is what the round trip and the time between snapshots need, and this to spare.
constexpr double spare_lead_seconds = 0.5;
constexpr double least_lead_seconds = 1;
constexpr double lost_seconds = 0.2;
/// The shares by which the clock may run fast and slow. Late inputs do more harm than early ones.
constexpr double most_gain = 0.1;
constexpr double most_loss = 0.03;

}  // namespace

std::uint16_t stamp_of(double now) { return static_cast<std::uint16_t>(std::llround(std::fmod(now * 1000, 65'536))); }

std::optional<double> round_trip_of(const SnapshotHeader& header, double now) {
  // While the match stands still, the server does not count how long it holds an echo.
  if (!header.echo || header.waiting) return std::nullopt;
  return std::max<int>(0, static_cast<std::int16_t>(stamp_of(now) - *header.echo)) / 1000.0;
}

void InputClock::observe(const SnapshotHeader& header, double now) {
  const bool was_running = std::exchange(is_running_, !header.waiting);
  const double round_trip = round_trip_of(header, now).value_or(0);
  const double gap = was_running ? static_cast<double>(header.tick - snapshot_) / tick_rate_ : 0;
  const double lead =
      std::clamp<double>(spare_lead_seconds + round_trip + std::min(gap, 1.0), least_lead_seconds, max_lead_seconds);
  snapshot_ = header.tick;
  latest_tick_ =
      std::min<double>(number(header.tick) + std::floor(lead * tick_rate_), std::numeric_limits<Ticks>::max());
  if (!was_running || is_lost(header.tick, now)) {
    too_far_since_.reset();
    frames_.clear();
    readings_.clear();
    target_ = offset_ = number(header.tick) + 1 + ((was_running ? 0 : round_trip) - now) * tick_rate_;
    steered_at_ = now;
  }
  if (header.slack) {
    const auto frame = std::ranges::find(frames_, header.slack->frame, &std::pair<Tick, double>::first);
    if (frame != frames_.end()) take_reading(frame->second - header.slack->ticks);
  }
  while (!frames_.empty() && frames_.front().first <= header.frame_ack) frames_.pop_front();
}

/// A server that has stalled lets the time go. No frame is made so far ahead, so no reading would bring the clock back.
/// Snapshots that were only held up on the way look the same, but they all come at once.
bool InputClock::is_lost(Tick snapshot, double now) {
  const double clock = now * tick_rate_ + offset_;
  too_far_since_ = clock > latest_tick_ ? std::optional(too_far_since_.value_or(now)) : std::nullopt;
  return now - too_far_since_.value_or(now) >= lost_seconds || clock < number(snapshot) - far_seconds * tick_rate_;
}

void InputClock::take_reading(double reading) {
  readings_.push_back(reading);
  if (readings_.size() > most_readings) readings_.pop_front();
  bool has_changed = false;
  if (readings_.size() >= few_readings) {
    const auto latest = readings_.end() - few_readings;
    const auto [least, most] = std::minmax_element(latest, readings_.end());
    has_changed = *least > offset_ + far_seconds * tick_rate_ || *most < target_ - far_seconds * tick_rate_;
    if (has_changed) readings_.erase(readings_.begin(), latest);
  }
  std::vector<double> sorted(readings_.begin(), readings_.end());
  std::ranges::sort(sorted, std::ranges::greater{});
  target_ = sorted[sorted.size() / readings_per_outlier];
  const bool is_far = std::abs(target_ - offset_) > far_seconds * tick_rate_;
  if ((has_changed && is_far) || (readings_.size() < few_readings && target_ > offset_)) offset_ = target_;
}

double InputClock::tick_at(double now) {
  const double passed = std::max(0.0, now - steered_at_) * tick_rate_;
  steered_at_ = std::max(steered_at_, now);
  offset_ += std::clamp(target_ - offset_, -most_loss * passed, most_gain * passed);
  return now * tick_rate_ + offset_;
}

void InputClock::note_frame(Tick tick) {
  frames_.emplace_back(tick, offset_);
  if (frames_.size() > max_waiting_frames) frames_.pop_front();
}

}  // namespace riposte::wire
