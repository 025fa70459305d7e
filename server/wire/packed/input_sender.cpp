#include "wire/packed/input_sender.hpp"

#include <cmath>
#include <ranges>

#include "wire/limits.hpp"

namespace riposte::wire {
namespace {

/// After a longer pause of the game's, the frames that it missed are not made up.
constexpr double most_overdue_seconds = 0.1;

/// A frame in which no button goes down or up is repeated for this long, and in three datagrams at the least. By then
/// it would come too late, and the server would pass over it.
constexpr double repeat_seconds = 0.05;

/// In ticks.
constexpr double longest_press_wait = 0.75;

}  // namespace

void InputSender::observe(const SnapshotHeader& header, double now) {
  clock_.observe(header, now);
  is_waiting_ = header.waiting;
  unacknowledged_.drop_through(header.frame_ack);
  last_made_ = std::max(last_made_, header.frame_ack);
}

double InputSender::tick_at(double now) {
  if (!clock_.is_running()) return 0;
  const double tick = clock_.tick_at(now);
  return tick >= 1 ? std::min(tick, clock_.latest_tick()) : 1;
}

void InputSender::tap(std::uint32_t buttons) {
  for (std::uint32_t& frame : taps_) buttons &= std::exchange(frame, frame | buttons);
  if (buttons != 0 && taps_.size() < max_input_frames) taps_.push_back(buttons);
}

void InputSender::note_buttons(const InputFrame& controls, double now) {
  const Edge edge{controls.held, controls.pressed | (controls.held & ~held_), held_ & ~controls.held, now};
  // A button that was tapped as it went down is pressed only once.
  std::uint32_t newly_held = controls.held & ~std::exchange(held_, controls.held);
  for (std::uint32_t& tap : std::views::reverse(taps_)) newly_held &= ~std::exchange(tap, tap & ~newly_held);
  if ((edge.pressed | edge.released) == 0) return;
  Edge* last = edges_.empty() ? nullptr : &edges_.back();
  const bool shares_frame =
      last != nullptr && (edge.pressed == 0 || (last->pressed == 0 && (edge.pressed & last->released) == 0) ||
                          edges_.size() == max_input_frames);
  if (shares_frame) {
    *last = {edge.held, last->pressed | edge.pressed, last->released | edge.released, last->since};
  } else {
    edges_.push_back(edge);
  }
}

void InputSender::make_frame(Tick tick, InputFrame frame) {
  frame.pressed = 0;
  if (!edges_.empty()) {
    frame.held = edges_.front().held;
    frame.pressed = edges_.front().pressed;
    edges_.pop_front();
  }
  if (!taps_.empty()) {
    // A tap of a button that this frame presses anyway waits for the next.
    frame.pressed |= std::exchange(taps_.front(), taps_.front() & frame.pressed);
    if (taps_.front() == 0) taps_.pop_front();
  }
  if (frame.view_tick == Tick{}) frame.view_tick = tick + -1;
  unacknowledged_.push(made_.emplace_back(TickFrame{last_made_ = tick, frame}));
}

std::span<const TickFrame> InputSender::update(const InputFrame& controls, double now) {
  made_.clear();
  note_buttons(controls, now);
  if (is_waiting_) {
    edges_.clear();
    taps_.clear();
  }
  if (!clock_.is_running()) return {};

  const double clock = tick_at(now);
  const auto due = static_cast<std::int64_t>(std::ceil(clock));
  const auto oldest = due - static_cast<std::int64_t>(std::ceil(most_overdue_seconds * tick_rate_));
  const std::int64_t next = number(last_made_) + std::int64_t{1};
  const bool has_paused = (last_made_ != Tick{} && next < oldest) || clock >= clock_.latest_tick();
  for (std::int64_t tick = last_made_ == Tick{} ? due : std::max(next, oldest); tick <= due; ++tick) {
    make_frame(Tick{static_cast<std::uint32_t>(tick)}, controls);
    if (!has_paused) clock_.note_frame(last_made_);
  }
  // While the clock runs a little slow, a press would now and then miss a picture. Its frame is made early instead.
  if (next == due + 1 && !has_paused && !edges_.empty() &&
      (now - edges_.front().since) * tick_rate_ > longest_press_wait)
    make_frame(last_made_ + 1, controls);
  unacknowledged_.cut_to(max_input_frames);
  return made_;
}

Bytes InputSender::message(Inputs inputs, double now, bool by_stream) {
  inputs.sent_at = stamp_of(now);
  const auto repeat_ticks = static_cast<std::uint32_t>(std::lround(repeat_seconds * tick_rate_));
  if (number(last_made_) > repeat_ticks)
    unacknowledged_.thin_through(std::min(last_in_datagrams_[0], Tick{number(last_made_) - repeat_ticks}) + 1);
  for (std::size_t place = 0; place < unacknowledged_.size(); ++place) {
    if (!by_stream || unacknowledged_[place].tick > last_streamed_) inputs.frames.push_back(unacknowledged_[place]);
  }
  PackedInputs packed = pack_inputs(inputs);
  if (by_stream && packed.frames > 0) last_streamed_ = inputs.frames[packed.frames - 1].tick;
  if (!by_stream && packed.frames > 0)
    last_in_datagrams_ = {last_in_datagrams_[1], last_in_datagrams_[2], inputs.frames[packed.frames - 1].tick};
  return std::move(packed.message);
}

}  // namespace riposte::wire
