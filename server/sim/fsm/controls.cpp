#include "sim/fsm/controls.hpp"

#include <algorithm>

#include "sim/combat/senses.hpp"
#include "sim/fsm/machine.hpp"
#include "sim/movement/cover.hpp"

namespace riposte::sim {
namespace {

/// A move input that swings this far round from its last flick is a new one.
constexpr Angle flick_turn = Angle::degrees(60);

bool ends_with(const History& history, const Sequence& sequence) {
  for (std::size_t back = 0; back < sequence.steps.size(); ++back) {
    if (history.steps.at(back) != sequence.steps[sequence.steps.size() - 1 - back] + 1) return false;
    if (back > 0 && history.ages.at(back) - history.ages.at(back - 1) > sequence.within) return false;
  }
  return true;
}

void note_step(const TickContext& ctx, Unit& unit, std::uint32_t step) {
  History& history = unit.history;
  std::shift_right(history.steps.begin(), history.steps.end(), 1);
  std::shift_right(history.ages.begin(), history.ages.end(), 1);
  history.steps[0] = static_cast<std::int32_t>(step + 1);
  history.ages[0] = 0;
  for (std::uint32_t i = 0; i < ctx.definitions.sequences.size(); ++i) {
    if (ends_with(history, ctx.definitions.sequences[i])) unit.sequences.set(i, ctx.definitions.longest_buffer + 1);
  }
}

void note_steps(const TickContext& ctx, Unit& unit, bool was_moving, Buttons pressed) {
  if (ctx.definitions.sequences.empty()) return;
  if (unit.move_input != Vec3{} && (!was_moving || abs(turn_between(unit.history.flick, unit.bearing)) > flick_turn)) {
    unit.history.flick = unit.bearing;
    // Exactly on a diagonal, forward and back win, on either side alike.
    const Angle off = turn_between(unit.yaw, unit.bearing);
    Flick flick = off > Angle{} ? Flick::right : Flick::left;
    if (abs(off) <= Angle::degrees(45)) flick = Flick::forward;
    if (abs(off) >= Angle::degrees(135)) flick = Flick::back;
    note_step(ctx, unit, step_of(flick));
  }
  Timers::for_each_bit(pressed & ctx.definitions.sequence_buttons,
                       [&](std::uint32_t button) { note_step(ctx, unit, button); });
}

void buffer_buttons(const TickContext& ctx, Unit& unit, Buttons pressed, Buttons released, Buttons held) {
  const Ticks usable = ctx.definitions.longest_buffer + 1;
  unit.presses.set_each(pressed, usable);
  if (unit.ai.profile == AiIndex::none) unit.unanswered |= pressed;
  unit.releases.set_each(released, usable);
  unit.releases.set_each(pressed & held, 0);

  unit.charging.set_each(pressed & ctx.definitions.timed_buttons, ctx.definitions.hold_time);
  unit.taps.set_each(released & unit.charging.running(), usable);
  unit.taps.set_each(pressed & held, 0);
  unit.charging.set_each(released, 0);
}

bool has_buffered(const Unit& unit) {
  return (unit.presses.running() | unit.releases.running() | unit.taps.running() | unit.sequences.running()) != 0;
}

}  // namespace

void steer_by(const Arena& arena, Unit& unit, const Input& input) {
  const Vec3 move = arena.on_plane({Fixed::from({input.move_x}), zero, Fixed::from({input.move_z})});
  unit.move_input = limited(move, one);
  unit.bearing = heading(move);
}

/// The dead, and those who wait for a countdown, still keep track of their controls, so that what is held all along is
/// not a new press.
void take_input(const TickContext& ctx, Unit& unit, const Input& input) {
  const Buttons pressed = input.pressed | (input.held & ~unit.input.held);
  const Buttons released = (unit.input.held | pressed) & ~input.held;
  const bool was_moving = unit.move_input != Vec3{};
  if (input.move_x != unit.input.move_x || input.move_z != unit.input.move_z) steer_by(ctx.arena, unit, input);
  unit.input = input;
  if (!unit.alive() || !ctx.is_live) return;
  buffer_buttons(ctx, unit, pressed, released, input.held);
  note_steps(ctx, unit, was_moving, pressed);
  work_lock_on(ctx, unit, pressed);
}

TriggerKinds kinds_that_may_hold(const TickContext& ctx, const Unit& unit) {
  using enum TriggerKind;
  TriggerKinds kinds = bit_of(always) | bit_of(no_tag) | bit_of(free) | bit_of(unit.airborne ? fall : land);
  if (has_buffered(unit)) kinds |= bit_of(sequence) | bit_of(press) | bit_of(tap) | bit_of(release);
  if (unit.buttons_down() != 0) kinds |= bit_of(charge) | bit_of(hold);
  const bool steers = unit.move_input != Vec3{};
  const bool has_tags = ctx.tags_of(unit).mask() != 0;
  if (has_tags || ctx.definitions.tags.size() > masked_tags) kinds |= bit_of(tag);
  if (steers) kinds |= bit_of(move) | bit_of(ledge) | bit_of(edge);
  return steers && !has_tags && ctx.is_live ? kinds : kinds | bit_of(stop);
}

bool holds(const TickContext& ctx, const Transition& row, const Unit& unit) {
  const Trigger& trigger = row.trigger;
  const auto is_down = [&] { return (unit.buttons_down() >> trigger.subject & 1) != 0 && ctx.is_live; };
  const auto is_moving = [&] {
    return unit.move_input != Vec3{} && ctx.is_live && !ctx.has_any(unit, stun_tag | root_tag);
  };
  switch (trigger.kind) {
    case TriggerKind::always: return ctx.is_live;
    case TriggerKind::tag: return ctx.tags_of(unit).has(trigger.subject);
    case TriggerKind::no_tag: return !ctx.tags_of(unit).has(trigger.subject);
    case TriggerKind::sequence: return unit.sequences.left(trigger.subject) > row.stale;
    case TriggerKind::press: return unit.presses.left(trigger.subject) > row.stale;
    case TriggerKind::tap: return unit.taps.left(trigger.subject) > row.stale;
    case TriggerKind::release: return unit.releases.left(trigger.subject) > row.stale;
    case TriggerKind::charge:
      return is_down() && (unit.input.held >> trigger.subject & 1) != 0 && !unit.charging.is_running(trigger.subject);
    case TriggerKind::hold: return is_down();
    case TriggerKind::free: return !is_down() || ctx.has_any(unit, stun_tag);
    case TriggerKind::ledge:
      return is_moving() && abs(turn_between(unit.yaw, unit.bearing)) <= Angle::degrees(45) && ledge_ahead(ctx, unit);
    case TriggerKind::edge: return is_moving() && is_at_edge_of_cover(ctx, unit);
    case TriggerKind::land: return !unit.airborne;
    case TriggerKind::fall: return unit.airborne;
    case TriggerKind::move: return is_moving();
    case TriggerKind::stop: return !is_moving();
    default: return false;
  }
}

bool is_about_to_lapse(const Transition& row, const Unit& unit) {
  const Trigger& trigger = row.trigger;
  switch (trigger.kind) {
    case TriggerKind::sequence: return unit.sequences.left(trigger.subject) == row.stale + 1;
    case TriggerKind::press: return unit.presses.left(trigger.subject) == row.stale + 1;
    case TriggerKind::tap: return unit.taps.left(trigger.subject) == row.stale + 1;
    case TriggerKind::release: return unit.releases.left(trigger.subject) == row.stale + 1;
    case TriggerKind::hold: return (unit.input.held >> trigger.subject & 1) == 0;
    default: return false;
  }
}

Buttons button_of(const TickContext& ctx, const Trigger& trigger) {
  if (!is_willed(trigger.kind)) return 0;
  const std::uint16_t step =
      trigger.kind == TriggerKind::sequence ? ctx.definitions.sequences[trigger.subject].steps.back() : trigger.subject;
  return step < max_buttons ? 1U << step : 0;
}

void use_up(const TickContext& ctx, const Trigger& trigger, Unit& unit) {
  if (trigger.kind == TriggerKind::sequence) {
    unit.sequences.set(trigger.subject, 0);
    unit.history = {.flick = unit.history.flick};
    if (const std::uint8_t last = ctx.definitions.sequences[trigger.subject].steps.back(); last < max_buttons) {
      unit.presses.set(last, 0);
      unit.taps.set(last, 0);
    }
  }
  if (trigger.kind == TriggerKind::press || trigger.kind == TriggerKind::tap) unit.presses.set(trigger.subject, 0);
  if (trigger.kind == TriggerKind::release || trigger.kind == TriggerKind::tap) {
    unit.releases.set(trigger.subject, 0);
    unit.taps.set(trigger.subject, 0);
  }
}

void age_buffers(const TickContext& ctx, Unit& unit) {
  if (has_buffered(unit)) {
    for (Timers* buffer : {&unit.presses, &unit.releases, &unit.taps, &unit.sequences}) buffer->count_down();
  }
  if (unit.unanswered != 0) unit.unanswered &= unit.input.held | unit.presses.running() | unit.releases.running();
  History& history = unit.history;
  if (history.steps[0] == 0) return;
  for (std::size_t i = 0; i < history.steps.size() && history.steps.at(i) != 0; ++i) ++history.ages.at(i);
  const auto could_go_on = [&](const Sequence& sequence) { return history.ages[0] <= sequence.within; };
  if (std::ranges::none_of(ctx.definitions.sequences, could_go_on)) history = {.flick = history.flick};
}

}  // namespace riposte::sim
