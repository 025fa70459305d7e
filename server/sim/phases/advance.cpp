#include "sim/abilities/skill_use.hpp"
#include "sim/combat/hit_stop.hpp"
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
        release(ctx, unit, machine);
      } else {
        ctx.scratch.item_actions.push_back({ctx.place_of(unit), &act});
      }
    }
  }
}

/// It builds its charge, and commits if a hitbox opens.
void advance_use(const TickContext& ctx, Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  Use& use = machine.use;
  if (state.charging) {
    use.charge = std::min(use.charge + speed_of(ctx, unit, machine),
                          ctx.definitions.skills[use.skill].charge_time * Decimal::scale);
  }
  const auto is_open = [&](const Hitbox& hitbox) { return hitbox.window.open_on(last_span(machine, state)); };
  if (use.unpaid && std::ranges::any_of(state.hitboxes, is_open)) commit_for_blade(ctx, unit, machine);
}

void advance_machine(const TickContext& ctx, Unit& unit, Machine& machine) {
  const State& state = ctx.state_of(machine);
  machine.before = machine.time;
  machine.time = next_time(ctx, unit, machine);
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

/// No later phase of this tick gives a unit any of these to do.
void add_to_work_lists(const TickContext& ctx, const Unit& unit) {
  WorkLists& work = ctx.scratch.work;
  const bool all = ctx.scratch.brute_force;
  bool strikes = all;
  bool finishes = all;
  for (const Machine& machine : machines_of(unit)) {
    const State& state = ctx.state_of(machine);
    ctx.scratch_of(unit).has_motions |= all || !state.motions.empty();
    strikes |= !state.hitboxes.empty();
    finishes |= machine.time >= end_of_pass(machine, state);
  }
  if (all || unit.crouch_depth != zero || ctx.state_of(unit).height != one)
    work.crouchers.push_back(ctx.place_of(unit));
  if (strikes) work.strikers.push_back(ctx.place_of(unit));
  if (finishes) work.finishers.push_back(ctx.place_of(unit));
}

}  // namespace

void advance(const TickContext& ctx) {
  WorkLists& work = ctx.scratch.work;
  for (WorkLists::Places* list : {&work.crouchers, &work.strikers, &work.bearers, &work.finishers}) list->clear();
  for (Unit& unit : ctx.world.units) {
    look_ahead(ctx.world, unit, &Unit::stride);
    if (!unit.statuses.empty() || ctx.scratch.brute_force) work.bearers.push_back(ctx.place_of(unit));
    if (ctx.is_frozen(unit)) continue;
    for (Machine& machine : machines_of(unit)) {
      if (!machine.stopped) advance_machine(ctx, unit, machine);
    }
    add_to_work_lists(ctx, unit);
  }
}

}  // namespace riposte::sim
