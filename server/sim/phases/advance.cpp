#include <utility>

#include "sim/abilities/skill_use.hpp"
#include "sim/combat/hit_records.hpp"
#include "sim/combat/hit_stop.hpp"
#include "sim/formulas/conditions.hpp"
#include "sim/fsm/machine.hpp"
#include "sim/phases/phases.hpp"

namespace riposte::sim {
namespace {

void perform_acts(const TickContext& ctx, Unit& unit, Machine& machine, const Span& span) {
  for (const Act& act : ctx.state_of(machine).acts) {
    if (!act.window.open_on(span)) continue;
    for (std::int32_t i = 0; i < act.count; ++i) {
      if (!span.contains(act.time_of(i))) continue;
      if (act.kind == ActKind::release) {
        release(ctx, unit, machine, act.time_of(i));
      } else {
        ctx.scratch.item_actions.push_back({ctx.place_of(unit), &act});
      }
    }
  }
}

/// A state that ends gives the charge of its exact duration, and one that stays goes on giving it.
StateTime charge_gained(const TickContext& ctx, const Unit& unit, const Machine& machine) {
  const State& state = ctx.state_of(machine);
  if (state.ending == Ending::stay) return paced(usual_speed_of(ctx, unit, machine), ctx.scratch_of(unit).pace);
  const auto exact = [&](StateTime time) { return divide_rounded(Wide{time} * state.duration, state.end); };
  return exact(machine.time) - exact(machine.before);
}

/// It builds its charge, and commits if a hitbox opens.
void advance_use(const TickContext& ctx, Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  Use& use = machine.use;
  if (state.charging) {
    if (ctx.definitions.skills[use.skill].uses_cursor()) unit.cursor = unit.input.cursor;
    use.charge = std::min(use.charge + charge_gained(ctx, unit, machine),
                          ctx.definitions.skills[use.skill].charge_time * Decimal::scale);
  }
  if (!use.unpaid) return;
  const auto is_open = [&](const Hitbox& hitbox) { return hitbox.window.open_on(last_span(machine, state)); };
  if (const auto open = std::ranges::find_if(state.hitboxes, is_open); open != state.hitboxes.end())
    commit_for_blade(ctx, unit, machine, std::max(open->window.opens(), machine.before));
}

/// All that lies in the span that the machine's clock has just covered.
[[gnu::noinline]] void play_span(const TickContext& ctx, Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  advance_use(ctx, unit, machine);
  if (machine.before == state.end) return;  // It stays at 1, whose cues have fired.

  const Span span = last_span(machine, state);
  for (const Cue& cue : state.cues) {
    if (span.contains(cue.time)) fire(ctx, unit, machine, cue);
  }
  for (const TimedStop& timed : state.stops) {
    if (span.contains(timed.time)) earn_hit_stop(ctx, unit, timed.stop);
  }
  if (unit.alive() && ctx.is_live) perform_acts(ctx, unit, machine, span);
}

void run_clock_to(const TickContext& ctx, Unit& unit, Machine& machine, StateTime time) {
  machine.before = machine.time;
  machine.time = time;
  // Most states, such as those for standing and running, have nothing in them to play.
  const State& state = ctx.state_of(machine);
  if (state.charging || machine.use.unpaid || !state.cues.empty() || !state.stops.empty() || !state.acts.empty())
    play_span(ctx, unit, machine);
}

/// The input row that the unit would take at once from the state that its `on_end` leads to, or null.
const Transition* row_after_end(const TickContext& ctx, const Unit& unit, Machine& machine) {
  // The unit's tags come from its own machine, so a copy would not do.
  const Machine ended = std::exchange(machine, {.state = ctx.state_of(machine).next, .layer = machine.layer});
  const Transition* row = unit.alive() ? choose_input_row(ctx, unit, machine) : nullptr;
  machine = ended;
  return row;
}

/// For a machine at the end of a pass: makes the whole of the next on this tick too, if it is so short that it is due.
bool make_extra_pass(const TickContext& ctx, Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  const bool repeats = machine.repeats < state.repeat.times;
  if (machine.carry <= zero || machine.use.exhausted || (!repeats && state.ending == Ending::stay)) return false;
  Machine next{.state = machine.state, .repeats = repeats ? machine.repeats + 1 : 0, .carry = machine.carry};
  const Transition* row = nullptr;
  if (!repeats && state.ending == Ending::next) {
    row = row_after_end(ctx, unit, machine);
    next.state = row != nullptr ? row->target.value_or(state.next) : state.next;
  }
  if (!take_from_carry(next, ctx.state_of(next), usual_speed_of(ctx, unit, next))) return false;

  ctx.scratch.earlier_passes.push_back({ctx.place_of(unit), machine});
  start_next_pass(ctx, unit, machine);
  if (row != nullptr) take_input_row(ctx, unit, machine, *row);
  machine.haste = zero;
  run_clock_to(ctx, unit, machine, end_of_pass(machine, ctx.state_of(machine)));
  machine.carry = next.carry;
  return true;
}

void advance_machine(const TickContext& ctx, Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  const StateTime end = end_of_pass(machine, state);
  const StateTime reached = machine.time + speed_of(ctx, unit, machine);
  run_clock_to(ctx, unit, machine, std::min(reached, end));
  if (reached < end || machine.before == state.end) return;
  machine.carry = carry_at(machine, state, usual_speed_of(ctx, unit, machine), reached, end);
  for (int passes = 1; passes < max_repeats_per_tick && make_extra_pass(ctx, unit, machine);) ++passes;
}

/// No later phase of this tick gives a unit any of these to do.
void add_to_work_lists(const TickContext& ctx, const Unit& unit) {
  WorkLists& work = ctx.scratch.work;
  const bool all = ctx.scratch.brute_force;
  bool strikes = all;
  bool finishes = all;
  for_each_pass(ctx, unit, [&](const Machine& machine) {
    const State& state = ctx.state_of(machine);
    ctx.scratch_of(unit).has_motions |= all || !state.motions.empty();
    strikes |= !state.hitboxes.empty();
    finishes |= machine.time >= end_of_pass(machine, state);
  });
  if (all || unit.crouch_depth != zero || ctx.state_of(unit).height != one)
    work.crouchers.push_back(ctx.place_of(unit));
  if (strikes) work.strikers.push_back(ctx.place_of(unit));
  if (finishes) work.finishers.push_back(ctx.place_of(unit));
}

}  // namespace

void advance(const TickContext& ctx) {
  reveal_changes(ctx);
  age_hit_records(ctx);
  WorkLists& work = ctx.scratch.work;
  for (WorkLists::Places* list : {&work.crouchers, &work.strikers, &work.bearers, &work.finishers}) list->clear();
  for (Unit& unit : ctx.world.units) {
    look_ahead(ctx.world, unit, &Unit::stride, [&](const Unit& next) {
      prefetch(&next.statuses);
      prefetch(&ctx.scratch_of(next).pace);
    });
    if (!unit.statuses.empty() || ctx.scratch.brute_force) work.bearers.push_back(ctx.place_of(unit));
    if (ctx.is_frozen(unit)) continue;
    for (Machine& machine : machines_of(unit)) {
      if (!machine.stopped) advance_machine(ctx, unit, machine);
    }
    add_to_work_lists(ctx, unit);
  }
}

}  // namespace riposte::sim
