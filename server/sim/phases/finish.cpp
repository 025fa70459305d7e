#include "sim/abilities/skill_use.hpp"
#include "sim/fsm/machine.hpp"

namespace riposte::sim {
namespace {

void finish_pass(const Turn& turn, Unit& unit, Machine& machine) {
  const State& state = turn.state_of(machine);
  if (machine.time < end_of_pass(machine, state) || machine.stopped) return;
  if (machine.repeats < state.repeat.times) {
    ++machine.repeats;
    ++machine.entries;
    machine.before = machine.time = state.repeat.from;
  } else if (state.ending == Ending::loop) {
    restart(machine);
    renew_use(turn, unit, machine);
    machine.looped = std::ranges::any_of(state.cues, &Cue::first_pass);
  } else if (state.ending == Ending::next) {
    enter(turn, unit, machine, state.next);
  }
}

}  // namespace

void finish(const Turn& turn) {
  for (Unit& unit : turn.units_at(turn.scratch.agenda.finishers)) {
    for (Machine& machine : machines_of(unit)) finish_pass(turn, unit, machine);
  }
}

}  // namespace riposte::sim
