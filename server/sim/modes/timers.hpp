#pragma once

#include "sim/state/tick_context.hpp"

// A mode's timers. They keep their time exactly, so one that repeats goes off as often at every tick rate.
namespace riposte::sim {

/// Those that have a `delay`, as play starts.
void start_timers(const TickContext& ctx);

/// It starts afresh if it is running.
void start_timer(World& world, TimerIndex timer, ExactTime time);

void stop_timer(World& world, TimerIndex timer);

/// Once for each tick of play: notes those that go off.
void run_timers(const TickContext& ctx);

}  // namespace riposte::sim
