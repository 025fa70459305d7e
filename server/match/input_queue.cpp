#include "match/input_queue.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "match/limits.hpp"

namespace riposte::match {
namespace {

static_assert(wire::full_move == Decimal::scale);

sim::Input to_input(const wire::InputFrame& frame, Tick now, Ticks most_rewind) {
  const auto angle = [](std::int64_t steps) { return Angle{steps * full_turn.raw} / wire::input_aim_steps; };
  const std::int64_t behind = frame.view_tick == Tick{} ? 0 : now - frame.view_tick;
  return {frame.move_x,
          frame.move_z,
          frame.held,
          frame.pressed,
          angle(frame.aim_yaw),
          std::clamp(angle(frame.aim_pitch), -quarter_turn, quarter_turn),
          static_cast<Ticks>(std::clamp<std::int64_t>(behind, 0, most_rewind))};
}

}  // namespace

InputQueue::InputQueue(int tick_rate, const sim::Input& current) : tick_rate_(tick_rate), last_(current) {}

Result<> InputQueue::receive(const wire::Inputs& inputs) {
  if (inputs.frames.empty()) return Done{};
  const std::int64_t had = std::int64_t{received()} + 1 - inputs.first_frame;
  if (inputs.first_frame == 0 || -had >= static_cast<std::int64_t>(wire::max_input_frames)) {
    return Error{fmt::format("input frames start at {}, but the next is {}", inputs.first_frame, received() + 1)};
  }
  if (had < 0) return Done{};
  for (auto i = static_cast<std::size_t>(had); i < inputs.frames.size(); ++i) waiting_.push(inputs.frames[i]);
  waiting_.thin_to(static_cast<std::size_t>(std::max(2, sim::to_ticks(max_input_backlog_seconds, tick_rate_))));
  return Done{};
}

std::optional<sim::Input> InputQueue::next(Tick now, Ticks most_rewind) {
  shed_spare_depth();
  last_.pressed = 0;
  sim::Input input = last_;
  if (waiting_.size() > 0) {
    const wire::FrameQueue::Entry entry = waiting_.pop();
    applied_ = entry.number;
    silence_ = 0;
    input = to_input(entry.frame, now, most_rewind);
    let_go_ &= input.held & ~input.pressed;
    input.held &= ~let_go_;
  } else if (++silence_ >= sim::to_ticks(max_silence_seconds, tick_rate_) || applied_ == 0) {
    let_go_ |= last_.held;
    input = {.aim_yaw = last_.aim_yaw, .aim_pitch = last_.aim_pitch};
  }
  if (input == last_) return std::nullopt;
  return last_ = input;
}

void InputQueue::shed_spare_depth() {
  const std::size_t spare = std::max<std::size_t>(1, waiting_.size()) - 1;
  least_spare_ = watched_ == 0 ? spare : std::min(least_spare_, spare);
  if (++watched_ < tick_rate_) return;
  watched_ = 0;
  waiting_.thin_to(waiting_.size() - least_spare_);
}

}  // namespace riposte::match
