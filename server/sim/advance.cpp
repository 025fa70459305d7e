#include "sim/hit_stop.hpp"
#include "sim/machine.hpp"

namespace riposte::sim {

void advance(const Turn& turn) {
  for (Unit& unit : turn.world.units) {
    Machine& machine = unit.machine;
    if (machine.stopped || turn.is_frozen(unit)) continue;
    const State& state = turn.state_of(unit);
    machine.before = machine.time;
    machine.time = next_time(turn, unit);
    if (machine.before == state.end) continue;  // It stays at 1, whose cues have fired.

    const Span span = last_span(machine, state);
    for (const Cue& cue : state.cues) {
      if (span.contains(cue.time)) fire(turn, unit, cue);
    }
    for (const TimedStop& timed : state.stops) {
      if (span.contains(timed.time)) earn_hit_stop(turn, unit, timed.stop);
    }
  }
}

}  // namespace riposte::sim
