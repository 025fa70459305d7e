#include "sim/abilities/skill_use.hpp"
#include "sim/fsm/machine.hpp"
#include "sim/phases/phases.hpp"

namespace riposte::sim {
namespace {

void finish_pass(const TickContext& ctx, Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  if (machine.time < end_of_pass(machine, state) || machine.stopped) return;
  if (machine.repeats < state.repeat.times) {
    ++machine.repeats;
    ++machine.entries;
    machine.before = machine.time = state.repeat.from;
  } else if (state.ending == Ending::loop) {
    restart(machine);
    renew_use(ctx, unit, machine);
    machine.looped = std::ranges::any_of(state.cues, &Cue::first_pass);
  } else if (state.ending == Ending::next) {
    enter(ctx, unit, machine, state.next);
  }
}

}  // namespace

void finish(const TickContext& ctx) {
  for (Unit& unit : ctx.units_at(ctx.scratch.work.finishers)) {
    for (Machine& machine : machines_of(unit)) finish_pass(ctx, unit, machine);
  }
}

}  // namespace riposte::sim
