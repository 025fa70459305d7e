#include "sim/fsm/refused_buttons.hpp"

#include "sim/fsm/machine.hpp"

namespace riposte::sim {
namespace {

Buttons button_that_takes(const Transition& row) {
  const bool is_pressed = row.target && names_button(row.trigger.kind) && is_willed(row.trigger.kind);
  return is_pressed ? Buttons{1} << row.trigger.subject : 0;
}

/// Those that only help another input to take the row.
Buttons buttons_that_assist(const Transition& row, const Definitions& definitions) {
  Buttons buttons = row.conditions.holding;
  if (row.trigger.kind != TriggerKind::sequence) return buttons;
  for (const std::uint8_t step : definitions.sequences[row.trigger.subject].steps) {
    if (step < max_buttons) buttons |= Buttons{1} << step;
  }
  return buttons;
}

/// Adds to `usable` those that would now take the machine out of its state.
void add_usable_buttons(const TickContext& ctx, const Unit& unit, const Machine& machine, Buttons& usable) {
  for (const Transition& row : ctx.state_of(machine).inputs) {
    const Buttons button = button_that_takes(row);
    if ((button & ~usable) != 0 && can_take(ctx, unit, machine, row)) usable |= button;
    usable |= buttons_that_assist(row, ctx.definitions);
  }
}

}  // namespace

Buttons refused_buttons(const TickContext& ctx, const Unit& unit) {
  if (!ctx.is_live || !unit.alive()) return ~Buttons{0};
  Buttons offered = 0;
  Buttons usable = 0;
  for (const Machine& machine : machines_of(unit)) {
    const State& present = ctx.state_of(machine);
    for (const State& state : std::ranges::equal_range(ctx.definitions.states, present.initial, {}, &State::initial)) {
      for (const Transition& row : state.inputs) offered |= button_that_takes(row);
    }
    add_usable_buttons(ctx, unit, {.state = present.initial, .layer = machine.layer}, usable);
    add_usable_buttons(ctx, unit, machine, usable);
  }
  return offered & ~usable;
}

}  // namespace riposte::sim
