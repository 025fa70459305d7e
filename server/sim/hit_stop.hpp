#pragma once

#include <algorithm>

#include "sim/phases.hpp"

namespace riposte::sim {

/// Of several on one tick, the longest freeze and the shortest easing stand, in whatever order they come.
inline void combine(HitStop& earned, const HitStop& more) {
  if (more.length == 0) return;
  earned = {std::max(earned.length, more.length), earned.length == 0 ? more.ease : std::min(earned.ease, more.ease)};
}

/// Notes a hit-stop for `unit`, or for everyone if it or the match says so. It starts on the next tick.
inline void earn_hit_stop(const Turn& turn, const Unit& unit, const HitStop& stop) {
  combine(stop.whole_match || turn.world.shared_hit_stop ? turn.scratch.shared_stop : turn.footing_of(unit).stop, stop);
}

/// Freezes overlap; they do not add. A unit that is already slowing or stopped does not ease in again.
inline void start_hit_stops(const Turn& turn) {
  if (const HitStop& shared = turn.scratch.shared_stop; shared.length > 0) {
    if (turn.world.freeze == 0) turn.world.ease_left = shared.ease;
    turn.world.freeze = std::max(turn.world.freeze, turn.world.ease_left + shared.length);
  }
  for (Unit& unit : turn.world.units) {
    const Footing& footing = turn.footing_of(unit);
    HitStop stop = footing.stop;
    combine(stop, turn.scratch.shared_stop);
    if (stop.length == 0) continue;
    if (footing.pace == one) unit.ease_left = unit.ease_length = stop.ease;
    unit.freeze = std::max(unit.freeze, unit.ease_left + stop.length);
  }
}

}  // namespace riposte::sim
