#include "sim/machine.hpp"

namespace riposte::sim {

void finish(const Turn& turn) {
  for (Unit& unit : turn.world.units) {
    const State& state = turn.state_of(unit);
    if (unit.machine.time < state.end || unit.machine.stopped || turn.is_frozen(unit)) continue;
    if (state.ending == Ending::loop) restart(unit.machine);
    if (state.ending == Ending::next) enter(turn, unit, state.next);
  }
}

}  // namespace riposte::sim
