#pragma once

#include "sim/state/tick_context.hpp"

// From a unit's inputs to the triggers that they make hold.

namespace riposte::sim {

/// Sets the unit's `move_input` and `bearing`, which follow from its input alone.
void steer_by(const Arena& arena, Unit& unit, const Input& input);

/// Takes in a tick's input: it buffers presses, releases, taps and sequences, and works the lock-on.
void take_input(const TickContext& ctx, Unit& unit, const Input& input);

/// No trigger of any other kind holds. It is a quick way past most of a state's rows.
TriggerKinds kinds_that_may_hold(const TickContext& ctx, const Unit& unit);

/// Whether the trigger of an input row holds.
bool holds(const TickContext& ctx, const Transition& row, const Unit& unit);

/// For a trigger that holds: whether it will not on the next tick, unless the player does something more.
bool is_about_to_lapse(const Transition& row, const Unit& unit);

/// The button by which a player sets off `trigger`, or 0. Of a sequence, it is the last step.
Buttons button_of(const TickContext& ctx, const Trigger& trigger);

/// A buffered trigger can be used once. A sequence uses up the press that ends it too, and a tap its release.
void use_up(const TickContext& ctx, const Trigger& trigger, Unit& unit);

/// Once for each unfrozen tick, after its transition.
void age_buffers(const TickContext& ctx, Unit& unit);

}  // namespace riposte::sim
