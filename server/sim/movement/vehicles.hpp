#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// For a unit with a turning radius: turns it, and gives its new stride. It goes only the way that it points.
/// `top_stride` is what it would make on foot, or 0 if it is not steered.
Vec3 drive(const TickContext& ctx, Unit& unit, Fixed top_stride);

/// For a unit that has just been put somewhere: if it is long, shifts it, or else turns it, until its ends are clear of
/// walls. False if they cannot be, and it is then as it was.
bool place_long_body(const TickContext& ctx, Unit& unit);

/// For a long body that has just moved: shifts it until its ends are clear of walls. If they cannot be, it goes back
/// to where it began the tick.
void fit_long_body(const TickContext& ctx, Unit& unit);

/// For two units of which either is long: what to add to the way from `other` to `unit`, so that it joins the points
/// of their axes that were nearest when the tick began. It only changes sign when the two swap.
Vec3 nearest_ends(const TickContext& ctx, const Unit& unit, const Unit& other);

}  // namespace riposte::sim
