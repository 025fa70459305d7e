#include "sim/modes/timers.hpp"

#include "sim/state/variables.hpp"

namespace riposte::sim {

void start_timers(const TickContext& ctx) {
  for (std::uint32_t i = 1; i < ctx.definitions.timers.size(); ++i) {
    const TimerDef& timer = ctx.definitions.timers[TimerIndex{i}];
    if (timer.delay && is_in_match(timer.mode, ctx.world)) start_timer(ctx.world, TimerIndex{i}, *timer.delay);
  }
}

void start_timer(World& world, TimerIndex timer, ExactTime time) {
  stop_timer(world, timer);
  world.timers.insert(std::ranges::lower_bound(world.timers, timer, {}, &RunningTimer::timer), {timer, time});
}

void stop_timer(World& world, TimerIndex timer) {
  std::erase_if(world.timers, [&](const RunningTimer& running) { return running.timer == timer; });
}

void run_timers(const TickContext& ctx) {
  constexpr ExactTime half_tick = Decimal::scale / 2;
  for (RunningTimer& running : ctx.world.timers) {
    const ExactTime period = ctx.definitions.timers[running.timer].period;
    for (running.left -= Decimal::scale; running.left < half_tick; running.left += period) {
      ctx.note({Occasion::timer, number(running.timer)});
      if (period == 0) break;
    }
  }
  std::erase_if(ctx.world.timers, [](const RunningTimer& running) { return running.left < half_tick; });
}

}  // namespace riposte::sim
