#include "sim/formulas/conditions.hpp"
#include "sim/fsm/machine.hpp"
#include "sim/phases/phases.hpp"

namespace riposte::sim {

void finish(const TickContext& ctx) {
  reveal_changes(ctx);
  for (Unit& unit : ctx.units_at(ctx.scratch.work.finishers)) {
    for (Machine& machine : machines_of(unit)) {
      if (machine.time >= end_of_pass(machine, ctx.state_of(machine)) && !machine.stopped)
        start_next_pass(ctx, unit, machine);
    }
  }
}

}  // namespace riposte::sim
