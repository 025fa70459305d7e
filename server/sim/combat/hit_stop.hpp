#pragma once

#include <algorithm>

#include "sim/fsm/machine.hpp"

namespace riposte::sim {

/// Of several on one tick, the longest freeze and the shortest easing stand, in whatever order they come.
inline void combine(HitStop& earned, const HitStop& more) {
  if (more.length == 0) return;
  const Ticks ease = earned.length == 0 ? more.ease : std::min(earned.ease, more.ease);
  if (std::pair{more.length, -more.rounding} > std::pair{earned.length, -earned.rounding}) earned = more;
  earned.ease = ease;
}

/// Notes a hit-stop for `unit`, or for everyone if it or the match says so. It starts on the next tick.
inline void earn_hit_stop(const TickContext& ctx, const Unit& unit, const HitStop& stop) {
  if (stop.whole_match || ctx.world.shared_hit_stop) return combine(ctx.scratch.shared_stop, stop);
  HitStop& earned = ctx.scratch_of(unit).stop;
  if (earned.length == 0 && stop.length > 0) ctx.scratch.work.stopping.push_back(ctx.place_of(unit));
  combine(earned, stop);
}

/// Freezes overlap; they do not add. A unit that is already slowing or stopped does not ease in again.
/// What rounding adds to a freeze, the states that follow make up for.
inline void start_hit_stops(const TickContext& ctx) {
  const HitStop& shared = ctx.scratch.shared_stop;
  const auto start = [&](Unit& unit) {
    const UnitScratch& unit_scratch = ctx.scratch_of(unit);
    HitStop stop = unit_scratch.stop;
    combine(stop, shared);
    if (!unit_scratch.is_in_hit_stop) {
      unit.ease_left = unit.ease_length = stop.ease;
      for (Machine& machine : machines_of(unit)) machine.carry = cut_to_carry(machine.carry + stop.rounding);
    }
    unit.freeze = std::max(unit.freeze, unit.ease_left + stop.length);
  };
  if (shared.length == 0) {
    std::ranges::for_each(ctx.units_at(ctx.scratch.work.stopping), start);
    return;
  }
  if (ctx.world.freeze == 0) ctx.world.ease_left = shared.ease;
  ctx.world.freeze = std::max(ctx.world.freeze, ctx.world.ease_left + shared.length);
  std::ranges::for_each(ctx.world.units, start);
}

}  // namespace riposte::sim
