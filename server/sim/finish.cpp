#include "sim/machine.hpp"

namespace riposte::sim {

void finish(const Turn& turn) {
  for (Unit& unit : turn.world.units) {
    Machine& machine = unit.machine;
    const State& state = turn.state_of(unit);
    if (machine.time < end_of_pass(machine, state) || machine.stopped || turn.is_frozen(unit)) continue;
    if (machine.repeats < state.repeat.times) {
      ++machine.repeats;
      ++machine.entries;
      machine.before = machine.time = state.repeat.from;
    } else if (state.ending == Ending::loop) {
      restart(machine);
      machine.looped = std::ranges::any_of(state.cues, &Cue::first_pass);

    } else if (state.ending == Ending::next) {
      enter(turn, unit, state.next);
    }
  }
}

}  // namespace riposte::sim
