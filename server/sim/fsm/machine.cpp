#include "sim/fsm/machine.hpp"

#include <algorithm>

#include "sim/abilities/skill_use.hpp"
#include "sim/effects/effects.hpp"
#include "sim/formulas/conditions.hpp"
#include "sim/fsm/controls.hpp"
#include "sim/items/inventory.hpp"
#include "sim/movement/cover.hpp"
#include "sim/movement/slide_move.hpp"

namespace riposte::sim {
namespace {

/// The way that it is steered, which must be some way. With no lock, that is relative to its facing.
Direction direction_held(const TickContext& ctx, const Unit& unit, RelativeTo relative_to) {
  const Unit* locked = relative_to == RelativeTo::lock ? ctx.world.find(unit.lock) : nullptr;
  const Vec3 offset = locked == nullptr ? Vec3{} : flat(locked->position - unit.position);
  const Angle off = turn_between(offset == Vec3{} ? unit.yaw : heading(offset), unit.bearing);
  return static_cast<Direction>((divide_rounded(off.raw * 8, full_turn.raw) + 8) % 8);
}

/// All but its `when`.
bool are_met(const TickContext& ctx, const Conditions& conditions, const Unit& unit) {
  if (conditions.step && *conditions.step != unit.combo) return false;
  if (!stands_so(unit, conditions.standing)) return false;
  if (!conditions.tags.empty() && !ctx.tags_of(unit).passes(conditions.tags)) return false;
  if ((unit.buttons_down() & conditions.holding) != conditions.holding) return false;
  if (conditions.directions != 0 &&
      (unit.move_input == Vec3{} ||
       (conditions.directions >> number(direction_held(ctx, unit, conditions.relative_to)) & 1) == 0))
    return false;
  if (conditions.min_move.raw == 0 && !conditions.below_move) return true;
  const Decimal move = length(unit.move_input).to_decimal();
  return move >= conditions.min_move && (!conditions.below_move || move < *conditions.below_move);
}

bool continues_skill(const TickContext& ctx, const Machine& machine, StateIndex target) {
  const State& from = ctx.state_of(machine);
  const State& to = ctx.definitions.states[target];
  return target != machine.state && to.slot == from.slot && to.initial == from.initial;
}

/// Whether it has a jump left, a wall to take cover at, and the room to stand, if `target` needs them.
bool is_able(const TickContext& ctx, const Unit& unit, const Machine& machine, const State& target) {
  if (target.jump > zero && unit.airborne && unit.air_jumps >= unit.attributes().air_jumps) return false;
  if (target.has_window(WindowKind::cover) && !find_cover(ctx, unit)) return false;
  if (machine.layer > 0 || target.height <= ctx.state_of(unit).height) return true;
  Body body = ctx.body_of(unit);
  body.height = ctx.type_of(unit).height * target.height;
  return ctx.collision.fits(unit.position, body);
}

/// Starts the present state again as a fresh entry, with no event and no new cooldown.
void restart(Machine& machine) {
  machine = {.state = machine.state, .entries = machine.entries + 1, .layer = machine.layer, .use = machine.use};
}

void carry_over(const TickContext& ctx, const Unit& unit, Machine& machine, Fixed carry) {
  machine.carry = carry;
  plan_pass(machine, ctx.state_of(machine), usual_speed_of(ctx, unit, machine));
}

/// A row continues a run of states if it is taken as soon as it may be: as its window opens, or straight after `on_end`
/// has led to its state. Otherwise its target starts from rest, with no carry.
Fixed carry_through(const TickContext& ctx, const Unit& unit, const Machine& machine, const Transition& row) {
  const StateTime opens = row.window.opens();
  const State& state = ctx.state_of(machine);
  if (opens == 0) return machine.time == 0 && !machine.looped && machine.repeats == 0 ? machine.carry : zero;
  if (machine.time == state.end || opens < start_of_pass(machine, state)) return zero;
  const auto carry_from = [&](StateTime time) {
    return carry_at(machine, state, usual_speed_of(ctx, unit, machine), time, opens);
  };
  return opens >= machine.time || carry_from(machine.before) <= -one ? carry_from(machine.time) : zero;
}

/// Only an attack, or a state that follows itself, is held back for the sake of a rate. A roll comes at once.
bool keeps_time(const TickContext& ctx, const Machine& machine, const Transition& row) {
  const StateIndex target = row.target.value_or(machine.state);
  return target == machine.state || ctx.definitions.states[target].slot.has_value();
}

/// What a state does to the unit that has just entered it.
void apply_state_entry(const TickContext& ctx, Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  restart(machine);
  if (state.combo != ComboEffect::keep) {
    const bool adds = state.combo == ComboEffect::add;
    unit.combo = adds ? std::min(unit.combo + 1, max_combo) : 0;
    unit.combo_left = adds ? ctx.definitions.combo_time : 0;
  }
  if (state.jump > zero) {
    if (unit.airborne) unit.air_jumps = std::min(unit.air_jumps + 1, unit.attributes().air_jumps);
    unit.velocity_y = state.jump;
    unit.airborne = true;
  }
  if (machine.layer > 0) return;
  const auto ledge = state.has_window(WindowKind::mantle) ? ledge_ahead(ctx, unit) : std::nullopt;
  unit.mantles = ledge.has_value();
  unit.ledge = ledge.value_or(Vec3{});
}

void start(const TickContext& ctx, Unit& unit, Machine& machine, StateIndex initial) {
  machine.state = initial;
  begin_use(ctx, unit, machine);
  apply_state_entry(ctx, unit, machine);
}

/// They are the unit's own, and belong to the skill in progress if there is one.
void post_state_effects(const TickContext& ctx, const Unit& unit, const Machine& machine, TriggerEvent on) {
  const State& state = ctx.state_of(machine);
  if (state.effects.empty()) return;
  PendingEffect pending = effect_from(ctx, unit, unit.id);
  pending.hit = {.skill = machine.use.skill, .level = machine.use.level};
  post_triggers(ctx, state.effects, on, unit.id, pending);
}

void leave(const TickContext& ctx, Unit& unit, const Machine& machine) {
  const State& left = ctx.state_of(machine);
  post_state_effects(ctx, unit, machine, TriggerEvent::leave);
  for (const Cue& cue : left.cues) {
    if (cue.always && cue.time >= machine.time && machine.time < left.end) fire(ctx, unit, machine, cue);
  }
}

void fit_layer(const TickContext& ctx, Unit& unit, std::uint8_t layer, std::optional<StateIndex> initial) {
  Machine* machine = machine_in(unit, layer);
  const auto place = std::ranges::lower_bound(unit.layers, layer, {}, &Machine::layer);
  if (!initial) {
    if (machine == nullptr) return;
    leave(ctx, unit, *machine);
    end_use(ctx, unit, *machine);
    unit.layers.erase(place);
  } else if (machine == nullptr) {
    start(ctx, unit, *unit.layers.insert(place, {.layer = layer}), *initial);
  } else if (ctx.state_of(*machine).initial != *initial) {
    enter(ctx, unit, *machine, *initial);
  }
}

void fit_layers(const TickContext& ctx, Unit& unit) {
  for (std::uint8_t layer = 0; layer < max_layers; ++layer)
    fit_layer(ctx, unit, layer, unit.derived.movesets.at(layer));
}

}  // namespace

bool is_open(const TickContext& ctx, const Unit& unit, const Machine& machine, const Transition& row) {
  const State& state = ctx.state_of(machine);
  const bool is_chosen = !is_reaction(row.trigger.kind);
  const Span span = is_chosen ? next_span(ctx, unit, machine) : last_span(machine, state);
  const auto applies = [&](const Transition& each) {
    if (!each.window.open_on(span) || !are_met(ctx, each.conditions, unit)) return false;
    const FormulaIndex when = each.conditions.when;
    return when == FormulaIndex::none ||
           (is_chosen ? input_condition_holds : reaction_condition_holds)(ctx, when, unit);
  };
  if (!row.target || !applies(row)) return false;
  if (row.scope == Scope::own) return true;
  if (is_chosen && row.target == machine.state) return false;
  return std::ranges::none_of(is_chosen ? state.inputs : state.reactions, [&](const Transition& other) {
    return other.trigger == row.trigger && other.scope < row.scope && applies(other);
  });
}

Reason refusal_of(const TickContext& ctx, const Unit& unit, const Machine& machine, const Transition& row) {
  const StateIndex target = row.target.value_or(machine.state);
  const State& state = ctx.definitions.states[target];
  if (is_willed(row.trigger.kind)) {
    if (ctx.has_any(unit, stun_tag)) return Reason::stunned;
    const bool only_moves = state.jump > zero || (!state.motions.empty() && state.reach == zero && !state.casts);
    if (only_moves && ctx.has_any(unit, root_tag)) return Reason::rooted;
  }
  if (state.slot && !continues_skill(ctx, machine, target)) {
    const SlottedSkill* slotted = skill_in(unit, state.slot);
    if (slotted == nullptr) return Reason::no_skill;
    if (const Reason refusal = refusal_to_begin(ctx, unit, slotted->skill, slotted->level); refusal != Reason::none)
      return refusal;
  }
  return state.acts.empty() ? Reason::none : refusal_of(ctx, unit, state.acts.front());
}

bool can_take(const TickContext& ctx, const Unit& unit, const Machine& machine, const Transition& row) {
  return is_open(ctx, unit, machine, row) && refusal_of(ctx, unit, machine, row) == Reason::none &&
         (is_reaction(row.trigger.kind) ||
          is_able(ctx, unit, machine, ctx.definitions.states[row.target.value_or(machine.state)]));
}

std::optional<Vec3> ledge_ahead(const TickContext& ctx, const Unit& unit) {
  if (!ctx.arena.has_obstacles()) return std::nullopt;
  return find_ledge(ctx.collision, unit.position, forward(unit.yaw), ctx.body_of(unit),
                    ctx.type_of(unit).mantle_height);
}

void fire(const TickContext& ctx, Unit& unit, const Machine& machine, const Cue& cue) {
  const State& state = ctx.state_of(machine);
  const bool is_repeated = machine.repeats > 0 && Span::between(0, state.repeat.to, state.end).contains(cue.time);
  if (cue.first_pass && (machine.looped || is_repeated)) return;
  Event event{.kind = EventKind::cue, .unit = unit.id, .subject = number(cue.name), .layer = machine.layer};
  if (cue.switching != Switching::none) {
    const bool on = cue.switching == Switching::on;
    unit.switches = on ? unit.switches | cue.switch_bit : unit.switches & ~cue.switch_bit;
    event.amount = on ? 1 : -1;
  }
  ctx.emit(event);
}

void enter_initial(const TickContext& ctx, Unit& unit) {
  start(ctx, unit, unit.machine, unit.derived.movesets.front().value_or(StateIndex{}));
  fit_layers(ctx, unit);
}

void refresh_stats(const TickContext& ctx, Unit& unit) {
  update_derived_stats(unit, ctx.definitions);
  if (unit.alive()) fit_layers(ctx, unit);
}

void enter(const TickContext& ctx, Unit& unit, Machine& machine, StateIndex target, Fixed carry) {
  before_change(ctx, unit);
  leave(ctx, unit, machine);
  const bool continues = continues_skill(ctx, machine, target);
  if (!continues) end_use(ctx, unit, machine);
  ctx.emit({.kind = EventKind::state,
            .unit = unit.id,
            .subject = number(target),
            .from = number(machine.state),
            .layer = machine.layer});
  machine.state = target;
  if (!continues) {
    begin_use(ctx, unit, machine);
    post_beginning(ctx, unit, machine.use);
  }
  apply_state_entry(ctx, unit, machine);
  post_state_effects(ctx, unit, machine, TriggerEvent::enter);
  carry_over(ctx, unit, machine, carry);
}

const Transition* choose_input_row(const TickContext& ctx, const Unit& unit, const Machine& machine) {
  return ctx.state_of(machine).find_input(kinds_that_may_hold(ctx, unit), [&](const Transition& row) {
    return row.target && holds(ctx, row, unit) && can_take(ctx, unit, machine, row);
  });
}

bool is_ahead_of_time(const TickContext& ctx, const Unit& unit, const Machine& machine, const Transition& row) {
  if (machine.carry == zero || row.window.opens() == 0) return false;
  const StateTime next = next_time(ctx, unit, machine);
  const bool can_wait = next <= row.window.span.last && next < end_of_pass(machine, ctx.state_of(machine)) &&
                        !is_about_to_lapse(row, unit);
  return can_wait && keeps_time(ctx, machine, row) && carry_through(ctx, unit, machine, row) <= -one;
}

void take_input_row(const TickContext& ctx, Unit& unit, Machine& machine, const Transition& row) {
  use_up(ctx, row.trigger, unit);
  unit.unanswered &= ~button_of(ctx, row.trigger);
  const Fixed carry = carry_through(ctx, unit, machine, row);
  // A run that goes from window to window is slowed by waiting at them. Its states are drawn out only if it could not.
  const bool may_slow = row.window.opens() == 0 || (carry <= -one && keeps_time(ctx, machine, row));
  enter(ctx, unit, machine, row.target.value_or(machine.state), carry);
  if (!may_slow) machine.haste = std::max(machine.haste, zero);
}

void start_next_pass(const TickContext& ctx, Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  const Fixed carry = machine.carry;
  if (machine.repeats < state.repeat.times) {
    ++machine.repeats;
    ++machine.entries;
    machine.before = machine.time = state.repeat.from;
    carry_over(ctx, unit, machine, carry);
  } else if (state.ending == Ending::loop) {
    restart(machine);
    renew_use(ctx, unit, machine);
    machine.looped = true;
    carry_over(ctx, unit, machine, carry);
  } else if (state.ending == Ending::next) {
    enter(ctx, unit, machine, state.next, carry);
  }
}

}  // namespace riposte::sim
