#pragma once

#include <algorithm>

#include "sim/machine.hpp"

// What a unit's open windows do for it, and which way it faces another.

namespace riposte::sim {

template <class Test>
bool any_open_stance(const Turn& turn, const Unit& unit, WindowKind kind, Test test) {
  const State& state = turn.state_of(unit);
  return std::ranges::any_of(state.stances, [&](const Stance& stance) {
    return stance.kind == kind && stance.window.open_on(last_span(unit.machine, state)) && test(stance);
  });
}

inline bool is_invulnerable(const Turn& turn, const Unit& unit) {
  return any_open_stance(turn, unit, WindowKind::invulnerable, [](const Stance&) { return true; });
}

/// An attacker on the very same spot is to neither side, so it is within any arc.
inline bool guards(const Turn& turn, const Unit& victim, const Unit& attacker) {
  return any_open_stance(turn, victim, WindowKind::guard, [&](const Stance& stance) {
    const Vec3 toward = flat(attacker.position - victim.position);
    return toward == Vec3{} || abs(turn_between(victim.yaw, heading(toward))) <= stance.half_arc;
  });
}

inline bool is_in_front(const Unit& unit, const Unit& other) {
  return exact_dot(forward(unit.yaw), other.position - unit.position) > 0;
}

}  // namespace riposte::sim
