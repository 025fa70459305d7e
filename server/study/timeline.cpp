#include "study/timeline.hpp"

namespace riposte::study {

void Timeline::append(const sim::State& state, sim::StateTime speed) {
  states_.push_back(&state);
  for (std::int32_t done = 0; done <= state.repeat.times; ++done) {
    const sim::StateTime from = done == 0 ? 0 : state.repeat.from;
    const sim::StateTime to = done == state.repeat.times ? state.end : state.repeat.to;
    passes_.push_back(
        {&state, sim::Span::between(from, to, state.end), speed, ticks() + 1, (to - from + speed - 1) / speed});
  }
}

std::int64_t Timeline::frozen_before(const Pass& pass, std::int64_t ticks) {
  std::int64_t frozen = 0;
  for (const sim::TimedStop& timed : pass.state->stops) {
    const std::int64_t run = std::min((timed.time - pass.span.first) / pass.speed, pass.ticks - 1);
    if (pass.span.contains(timed.time) && run < ticks && !timed.stop.whole_match) frozen += timed.stop.length;
  }
  return frozen;
}

Ranges Timeline::open_ticks(const sim::State& state, const sim::Span& window) const {
  Ranges open;
  for (const Pass& pass : passes_) {
    if (pass.state != &state || !pass.span.meets(window)) continue;
    const auto tick_of = [&](sim::StateTime time) {
      const sim::StateTime into = std::clamp(time, pass.span.first, pass.span.last) - pass.span.first;
      const std::int64_t run = std::min(into / pass.speed, pass.ticks - 1);
      return pass.first_tick + run + frozen_before(pass, run);
    };
    open.push_back({tick_of(window.first), tick_of(window.last)});
  }
  return joined(std::move(open));
}

}  // namespace riposte::study
