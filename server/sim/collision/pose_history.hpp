#pragma once

#include "sim/collision/hurtboxes.hpp"
#include "sim/state/tick_context.hpp"

// Lag compensation: where bodies were, so that a hit can be tested against what its player saw.

namespace riposte::sim {

/// How far back `unit` strikes with `skill`.
Ticks rewind_of(const TickContext& ctx, const Unit& unit, const Skill& skill, bool is_hitscan);

/// The one place where a sweep learns how a victim moved: in this tick, or in the one `rewind` before it. A unit that
/// came to life since then is where it did so.
Target target_of(const TickContext& ctx, const Unit& victim, Ticks rewind);

/// Likewise, for a victim whose type has hurtboxes. `target` is what `target_of` gave.
PosedBody posed_body_of(const TickContext& ctx, const Unit& victim, Ticks rewind, const Target& target);

/// The furthest that any pose in a history is from where its unit now stands, or more.
Fixed pose_history_reach(const TickContext& ctx);

/// As `TickContext::for_each_body_near`, for hurtboxes too, and for the tick `rewind` before this.
template <class Visit>
void for_each_body_near(const TickContext& ctx, const Vec3& centre, Fixed reach, Ticks rewind, Visit visit) {
  ctx.grid();
  ctx.for_each_body_near(centre, reach + ctx.scratch.overhang + (rewind == 0 ? zero : pose_history_reach(ctx)), visit);
}

/// Likewise, for the bodies that have been within `reach` of the way from one place to another.
template <class Visit>
void for_each_body_along(const TickContext& ctx, const Vec3& from, const Vec3& to, Fixed reach, Ticks rewind,
                         Visit visit) {
  const Grid& grid = ctx.grid();
  const Vec3 half = flat(to - from) * Fixed::ratio(1, 2);
  reach += ctx.scratch.widest + ctx.scratch.overhang + (rewind == 0 ? zero : pose_history_reach(ctx));
  grid.for_each_along(from + half, half, reach, [&](std::size_t place) { visit(ctx.world.units[place]); });
}

}  // namespace riposte::sim
