#pragma once

#include <span>

#include "sim/phases.hpp"

// A unit's state machine: its clock, which rows apply, and what entering a state does.

namespace riposte::sim {

/// The span of the machine's last unfrozen tick, or the point 0 in a state just entered.
inline Span last_span(const Machine& machine, const State& state) {
  return Span::between(machine.before, machine.time, state.end);
}

/// The span that the unit's next tick would cover in its present state.
inline Span next_span(const Turn& turn, const Unit& unit) {
  const State& state = turn.state_of(unit);
  const StateTime time = unit.machine.time;
  return Span::between(time, std::min(state.end, time + speed_in(turn.type_of(unit), state)), state.end);
}

/// Whether `unit` would take `row`, one of `rows`, if its trigger held on a tick that covers `span`.
bool can_take(const Turn& turn, const Unit& unit, const Transition& row, std::span<const Transition> rows,
              const Span& span);

/// Puts a unit that has just come to life in its first state.
void enter_initial(const Turn& turn, Unit& unit);

/// Leaves the present state for `target`, and says so.
void enter(const Turn& turn, Unit& unit, StateIndex target);

/// Starts the present state again as a fresh entry, with no event and no new cooldown.
void restart(Machine& machine);

}  // namespace riposte::sim
