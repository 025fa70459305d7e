#pragma once

#include <algorithm>

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Of several on one tick, the longest freeze and the shortest easing stand, in whatever order they come.
inline void combine(HitStop& earned, const HitStop& more) {
  if (more.length == 0) return;
  earned = {std::max(earned.length, more.length), earned.length == 0 ? more.ease : std::min(earned.ease, more.ease)};
}

/// Notes a hit-stop for `unit`, or for everyone if it or the match says so. It starts on the next tick.
inline void earn_hit_stop(const Turn& turn, const Unit& unit, const HitStop& stop) {
  if (stop.whole_match || turn.world.shared_hit_stop) return combine(turn.scratch.shared_stop, stop);
  HitStop& earned = turn.footing_of(unit).stop;
  if (earned.length == 0 && stop.length > 0) turn.scratch.agenda.stopping.push_back(turn.place_of(unit));
  combine(earned, stop);
}

/// Freezes overlap; they do not add. A unit that is already slowing or stopped does not ease in again.
inline void start_hit_stops(const Turn& turn) {
  const HitStop& shared = turn.scratch.shared_stop;
  const auto start = [&](Unit& unit) {
    const Footing& footing = turn.footing_of(unit);
    HitStop stop = footing.stop;
    combine(stop, shared);
    if (footing.pace == one) unit.ease_left = unit.ease_length = stop.ease;
    unit.freeze = std::max(unit.freeze, unit.ease_left + stop.length);
  };
  if (shared.length == 0) {
    std::ranges::for_each(turn.units_at(turn.scratch.agenda.stopping), start);
    return;
  }
  if (turn.world.freeze == 0) turn.world.ease_left = shared.ease;
  turn.world.freeze = std::max(turn.world.freeze, turn.world.ease_left + shared.length);
  std::ranges::for_each(turn.world.units, start);
}

}  // namespace riposte::sim
