#include "sim/machine.hpp"

namespace riposte::sim {

void advance(const Turn& turn) {
  for (Unit& unit : turn.world.units) {
    Machine& machine = unit.machine;
    if (machine.stopped || turn.is_frozen(unit)) continue;
    const State& state = turn.state_of(unit);
    machine.before = machine.time;
    machine.time = std::min(state.end, machine.time + speed_in(turn.type_of(unit), state));
    if (machine.before == state.end) continue;  // It stays at 1, whose cues have fired.

    const Span span = last_span(machine, state);
    for (const Cue& cue : state.cues) {
      if (span.contains(cue.time)) turn.emit({.kind = EventKind::cue, .unit = unit.id, .subject = number(cue.name)});
    }
  }
}

}  // namespace riposte::sim
