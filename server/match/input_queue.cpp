#include "match/input_queue.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "match/limits.hpp"

namespace riposte::match {
namespace {

static_assert(wire::full_move == Decimal::scale);

sim::Input to_input(const wire::InputFrame& frame) {
  const auto angle = [](std::int64_t steps) { return Angle{steps * full_turn.raw} / wire::input_aim_steps; };
  return {frame.move_x,  frame.move_z,         frame.held,
          frame.pressed, angle(frame.aim_yaw), std::clamp(angle(frame.aim_pitch), -quarter_turn, quarter_turn)};
}

}  // namespace

InputQueue::InputQueue(int tick_rate)
    : max_waiting_(static_cast<std::size_t>(std::max(2, sim::to_ticks(max_input_backlog_seconds, tick_rate)))),
      max_silence_(sim::to_ticks(max_silence_seconds, tick_rate)) {}

Result<> InputQueue::receive(const wire::Inputs& inputs) {
  if (inputs.frames.empty()) return Done{};
  if (inputs.first_frame == 0 || inputs.first_frame - 1 > received_) {
    return Error{fmt::format("input frames start at {}, but the next is {}", inputs.first_frame, received_ + 1)};
  }
  for (std::size_t i = received_ - (inputs.first_frame - 1); i < inputs.frames.size(); ++i) {
    wire::InputFrame frame = inputs.frames[i];
    frame.pressed |= frame.held & ~std::exchange(last_held_, frame.held);
    waiting_.push_back(frame);
    ++received_;
    if (waiting_.size() > max_waiting_) {
      waiting_[1] = wire::folded(waiting_[0], waiting_[1]);
      waiting_.pop_front();
    }
  }
  return Done{};
}

std::optional<sim::Input> InputQueue::next() {
  last_.pressed = 0;
  sim::Input input = last_;
  if (!waiting_.empty()) {
    input = to_input(waiting_.front());
    waiting_.pop_front();
    silence_ = 0;
  } else if (silence_ < max_silence_ && ++silence_ == max_silence_) {
    input = {.aim_yaw = last_.aim_yaw, .aim_pitch = last_.aim_pitch};
  }
  if (input == last_) return std::nullopt;
  return last_ = input;
}

}  // namespace riposte::match
