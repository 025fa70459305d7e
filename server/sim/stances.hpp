#pragma once

#include <algorithm>

#include "sim/machine.hpp"
#include "sim/senses.hpp"

// What a unit's open windows do for it, and which way it faces another.

namespace riposte::sim {

/// The first window of `kind` that is open and passes `test`, or null.
template <class Test>
const Stance* open_stance(const Turn& turn, const Unit& unit, WindowKind kind, Test test) {
  const State& state = turn.state_of(unit);
  const auto found = std::ranges::find_if(state.stances, [&](const Stance& stance) {
    return stance.kind == kind && stance.window.open_on(last_span(unit.machine, state)) && test(stance);
  });
  return found == state.stances.end() ? nullptr : &*found;
}

inline const Stance* open_stance(const Turn& turn, const Unit& unit, WindowKind kind) {
  return open_stance(turn, unit, kind, [](const Stance&) { return true; });
}

inline Defence defence_of(const Turn& turn, const Unit& victim, const Unit& attacker) {
  const auto covers = [&](const Stance& stance) { return is_within_arc(victim, attacker, stance.half_arc); };
  if (open_stance(turn, victim, WindowKind::parry, covers) != nullptr) return Defence::parried;
  return open_stance(turn, victim, WindowKind::guard, covers) != nullptr ? Defence::guarded : Defence::none;
}

inline bool is_in_front(const Unit& unit, const Unit& other) {
  return exact_dot(forward(unit.yaw), other.position - unit.position) > 0;
}

}  // namespace riposte::sim
