#pragma once

#include <algorithm>

#include "sim/state/tick_context.hpp"

// What an AI holds against the enemies that have harmed it.

namespace riposte::sim {

/// Blank if it holds nothing against that one.
inline Threat threat_of(const Unit& unit, UnitId enemy) {
  const auto found = std::ranges::find(unit.threats, enemy, &Threat::unit);
  return found == unit.threats.end() ? Threat{} : *found;
}

/// With no room for another, it forgets the least.
void add_threat(const TickContext& ctx, Unit& unit, UnitId attacker, std::int64_t damage);

/// As so many ticks pass.
void fade_threats(const TickContext& ctx, Unit& unit, Ticks ticks);

}  // namespace riposte::sim
