#pragma once

#include <span>

#include "sim/phases.hpp"

// A unit's state machine: its clock, which rows apply, and what entering a state does.

namespace riposte::sim {

/// What this tick adds to an unfrozen unit's clock.
inline StateTime speed_of(const Turn& turn, const Unit& unit) {
  return paced(speed_in(turn.type_of(unit), turn.state_of(unit)), turn.footing_of(unit).pace);
}

/// Where this tick will leave the clock in its present state.
inline StateTime next_time(const Turn& turn, const Unit& unit) {
  return std::min(end_of_pass(unit.machine, turn.state_of(unit)), unit.machine.time + speed_of(turn, unit));
}

/// The span of the machine's last unfrozen tick, or the point at which it has just entered a state or a pass.
inline Span last_span(const Machine& machine, const State& state) {
  return Span::between(machine.before, machine.time, state.end);
}

/// The span that this tick will cover in the unit's present state.
inline Span next_span(const Turn& turn, const Unit& unit) {
  return Span::between(unit.machine.time, next_time(turn, unit), turn.state_of(unit).end);
}

/// Whether `unit` would take `row`, one of `rows`, if its trigger held on a tick that covers `span`.
bool can_take(const Turn& turn, const Unit& unit, const Transition& row, std::span<const Transition> rows,
              const Span& span);

/// The place on top of a ledge that the unit faces and could mantle onto.
std::optional<Vec3> ledge_ahead(const Turn& turn, const Unit& unit);

/// Fires a cue of the unit's state, unless it is only for a first pass and this is not one.
void fire(const Turn& turn, Unit& unit, const Cue& cue);

/// Puts a unit that has just come to life in its first state.
void enter_initial(const Turn& turn, Unit& unit);

/// Leaves the present state for `target`, and says so.
void enter(const Turn& turn, Unit& unit, StateIndex target);

/// Starts the present state again as a fresh entry, with no event and no new cooldown.
void restart(Machine& machine);

}  // namespace riposte::sim
