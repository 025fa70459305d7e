#include "replay/controls.hpp"

#include <algorithm>
#include <bit>

namespace riposte::replay {
namespace {

wire::Role role_of(const sim::State& target) {
  const auto has = [&](sim::WindowKind kind) {
    return std::ranges::count(target.windows, kind, &sim::StateWindow::kind) > 0;
  };
  if (has(sim::WindowKind::guard) || has(sim::WindowKind::parry)) return wire::Role::guard;
  if (target.reach == zero && has(sim::WindowKind::invulnerable)) return wire::Role::dodge;
  if (target.slot) return wire::Role::attack;
  return target.jump > zero ? wire::Role::jump : wire::Role::other;
}

/// The first that is said of a button stands.
void add(wire::Moveset& moveset, sim::Buttons buttons, wire::Role role = {}, std::uint32_t slot = 0) {
  for (; buttons != 0; buttons &= buttons - 1) {
    const auto button = static_cast<std::uint8_t>(std::countr_zero(buttons));
    if (std::ranges::count(moveset.controls, button, &wire::Control::button) == 0)
      moveset.controls.push_back({button, role, slot});
  }
}

void add_willed(wire::Moveset& moveset, const sim::State& state, const sim::Definitions& definitions) {
  for (const sim::Transition& row : state.inputs) {
    if (!row.target || !sim::names_button(row.trigger.kind) || !sim::is_willed(row.trigger.kind)) continue;
    const sim::State& target = definitions.states[row.target.value_or(sim::StateIndex{})];
    const std::uint32_t slot = target.slot.has_value() ? number(target.slot.value_or(sim::SlotIndex{})) + 1U : 0U;
    add(moveset, sim::Buttons{1} << row.trigger.subject, role_of(target), slot);
    wire::Control& control = *std::ranges::find(moveset.controls, row.trigger.subject, &wire::Control::button);
    if (slot != 0 && slot != control.slot && std::ranges::count(control.other_slots, slot) == 0)
      control.other_slots.push_back(slot);
  }
}

void add_others(wire::Moveset& moveset, const sim::Transition& row, const sim::Definitions& definitions) {
  add(moveset, row.conditions.holding);
  if (sim::names_button(row.trigger.kind)) add(moveset, sim::Buttons{1} << row.trigger.subject);
  if (row.trigger.kind != sim::TriggerKind::sequence) return;
  for (const std::uint8_t step : definitions.sequences[row.trigger.subject].steps) {
    if (step < number(sim::Flick::forward)) add(moveset, sim::Buttons{1} << step);
  }
}

}  // namespace

wire::Moveset controls_of(const pack::Row& moveset, const sim::Definitions& definitions) {
  wire::Moveset described{std::string(moveset.text("id"))};
  const auto states = std::ranges::equal_range(definitions.states, described.id, {}, &sim::State::moveset);
  add_willed(described, definitions.states[states.front().initial], definitions);
  for (const sim::State& state : states) add_willed(described, state, definitions);
  for (const sim::State& state : states) {
    for (const sim::Transition& row : state.inputs) add_others(described, row, definitions);
  }
  add(described, definitions.find_button(moveset.text("lock_button")).value_or(0), wire::Role::lock);
  for (const char* column : {"next_button", "previous_button"})
    add(described, definitions.find_button(moveset.text(column)).value_or(0));
  return described;
}

}  // namespace riposte::replay
