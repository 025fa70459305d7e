#include "replicate/input_queue.hpp"

#include <algorithm>

#include "replicate/limits.hpp"
#include "wire/limits.hpp"

namespace riposte::replicate {

static_assert(wire::full_move == Decimal::scale);

sim::Input input_of(const wire::InputFrame& frame, Tick now, Ticks most_rewind) {
  const auto angle = [](std::int64_t steps) { return Angle{steps * full_turn.raw} / wire::input_aim_steps; };
  const std::int64_t behind = frame.view_tick == Tick{} ? 0 : now - frame.view_tick;
  sim::Cursor cursor{.has_point = frame.cursor.has_point, .unit = frame.cursor.unit};
  constexpr std::int32_t reach = sim::world_reach_metres * 1000;
  for (std::size_t axis = 0; axis < 3 && cursor.has_point; ++axis)
    cursor.point.at(axis) = std::clamp(frame.cursor.point.at(axis), -reach, reach);
  return {frame.move_x,
          frame.move_z,
          frame.held,
          frame.pressed,
          angle(frame.aim_yaw),
          std::clamp(angle(frame.aim_pitch), -quarter_turn, quarter_turn),
          static_cast<Ticks>(std::clamp<std::int64_t>(behind, 0, most_rewind)),
          cursor};
}

InputQueue::InputQueue(int tick_rate, const sim::Input& current) : tick_rate_(tick_rate), last_(current) {}

InputQueue::InputQueue(int tick_rate, const sim::Input& current, const wire::TickFrame& applied, Tick now)
    : tick_rate_(tick_rate),
      waiting_(applied.frame.held),
      received_(applied.tick),
      applied_(applied.tick),
      silence_(static_cast<Ticks>(std::clamp<std::int64_t>(now - applied.tick, 0, tick_rate))),
      let_go_(applied.frame.held & ~current.held),
      last_(current) {}

bool InputQueue::push(const wire::TickFrame& entry) {
  if (entry.tick <= received_) return false;
  received_ = entry.tick;
  waiting_.push(entry);
  waiting_.cut_to(wire::max_waiting_frames);
  return true;
}

std::optional<sim::Input> InputQueue::next(Tick now, Ticks most_rewind) {
  last_.pressed = 0;
  sim::Input input = last_;
  waiting_.thin_through(now);
  if (waiting_.size() > 0 && waiting_[0].tick <= now) {
    const wire::TickFrame entry = waiting_.pop();
    applied_ = entry.tick;
    silence_ = 0;
    input = input_of(entry.frame, now, most_rewind);
    let_go_ &= input.held & ~input.pressed;
    input.held &= ~let_go_;
  } else if (++silence_ >= sim::to_ticks(max_silence_seconds, tick_rate_) || applied_ == Tick{}) {
    let_go_ |= last_.held;
    input = {.aim_yaw = last_.aim_yaw, .aim_pitch = last_.aim_pitch};
  }
  if (applied_ != Tick{} && applied_ != now) ++misses_;
  if (input == last_) return std::nullopt;
  return last_ = input;
}

}  // namespace riposte::replicate
