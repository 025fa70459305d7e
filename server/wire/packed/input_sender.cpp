#include "wire/packed/input_sender.hpp"

#include <cmath>

#include "wire/limits.hpp"

namespace riposte::wire {
namespace {

/// After a longer pause of the game's, the frames that it missed are not made up.
constexpr double most_overdue_seconds = 0.1;

}  // namespace

void InputSender::observe(const SnapshotHeader& header, double now) {
  clock_.observe(header, now);
  snapshot_ = header.tick;
  is_waiting_ = header.waiting;
  unacknowledged_.drop_through(header.frame_ack);
  last_made_ = std::max(last_made_, header.frame_ack);
}

double InputSender::latest_tick() const {
  return std::min<double>(number(snapshot_) + 1.0 * max_lead_seconds * tick_rate_, std::numeric_limits<Ticks>::max());
}

double InputSender::tick_at(double now) {
  if (!clock_.is_running()) return 0;
  const double tick = clock_.tick_at(now);
  return tick >= 1 ? std::min(tick, latest_tick()) : 1;
}

void InputSender::tap(std::uint32_t buttons) {
  for (std::uint32_t& frame : taps_) buttons &= std::exchange(frame, frame | buttons);
  if (buttons != 0 && taps_.size() < max_input_frames) taps_.push_back(buttons);
}

std::span<const TickFrame> InputSender::update(const InputFrame& controls, double now) {
  made_.clear();
  // A button that was tapped as it went down is pressed only once.
  std::uint32_t newly_held = controls.held & ~std::exchange(held_, controls.held);
  for (const std::uint32_t waiting : taps_) newly_held &= ~waiting;
  tap(controls.pressed | newly_held);
  if (is_waiting_) taps_.clear();
  if (!clock_.is_running()) return {};

  const double clock = tick_at(now);
  const auto due = static_cast<std::int64_t>(std::ceil(clock));
  const auto oldest = due - static_cast<std::int64_t>(std::ceil(most_overdue_seconds * tick_rate_));
  const bool has_paused = number(last_made_) + 1 < oldest || clock >= latest_tick();
  const std::int64_t first =
      last_made_ == Tick{} ? due : std::max<std::int64_t>(number(last_made_) + std::int64_t{1}, oldest);
  for (std::int64_t tick = first; tick <= due; ++tick) {
    last_made_ = Tick{static_cast<std::uint32_t>(tick)};
    InputFrame& frame = made_.emplace_back(TickFrame{last_made_, controls}).frame;
    frame.pressed = taps_.empty() ? 0 : taps_.front();
    if (!taps_.empty()) taps_.pop_front();
    if (frame.view_tick == Tick{}) frame.view_tick = last_made_ + -1;
    unacknowledged_.push(made_.back());
    if (!has_paused) clock_.note_frame(last_made_);
  }
  unacknowledged_.cut_to(max_input_frames);
  return made_;
}

Bytes InputSender::message(Inputs inputs, double now, bool by_stream) {
  inputs.sent_at = stamp_of(now);
  std::ranges::copy_if(unacknowledged_.frames(), std::back_inserter(inputs.frames),
                       [&](const TickFrame& entry) { return !by_stream || entry.tick > last_streamed_; });
  PackedInputs packed = pack_inputs(inputs);
  if (by_stream && packed.frames > 0) last_streamed_ = inputs.frames[packed.frames - 1].tick;
  return std::move(packed.message);
}

}  // namespace riposte::wire
