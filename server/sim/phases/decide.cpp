#include "sim/abilities/skill_use.hpp"
#include "sim/attachments/attachments.hpp"
#include "sim/combat/fall_credit.hpp"
#include "sim/combat/senses.hpp"
#include "sim/formulas/conditions.hpp"
#include "sim/fsm/controls.hpp"
#include "sim/fsm/machine.hpp"
#include "sim/phases/phases.hpp"
#include "sim/state/countdown.hpp"

namespace riposte::sim {
namespace {

bool is_driven(const TickContext& ctx, UnitId unit) {
  return !ctx.scratch.carried.empty() && child_by_kind(ctx, unit, AttachmentKind::drive) != nullptr;
}

void heal(MeterDamage& meter_damage) {
  if (runs_out(meter_damage.heals_in)) meter_damage.points = 0;
}

/// These run on the match's time, frozen or not.
void run_timers(Unit& unit) {
  unit.charging.count_down();
  if ((unit.freeze | unit.ease_left | unit.fall_credit.left | unit.poise.heals_in | unit.guard.heals_in) == 0) return;
  if (unit.freeze > 0) --unit.freeze;
  if (runs_out(unit.ease_left)) unit.ease_length = 0;
  age_fall_credit(unit);
  if (unit.time.skips) return;
  heal(unit.poise);
  heal(unit.guard);
}

void begin_tick(const TickContext& ctx) {
  ctx.scratch.units.resize(ctx.world.units.size());
  ctx.scratch.grid_is_fresh = false;
  ctx.scratch.shared_stop = {};
  WorkLists& work = ctx.scratch.work;
  work.thinkers.clear();
  work.stopping.clear();
  for (Unit& unit : ctx.world.units) {
    const auto ask = [](const Unit& next) {
      prefetch(&next);
      prefetch_between(next, &Unit::input, &Unit::respawn_in);
      prefetch(&next.charging);
      prefetch(&next.ai);
    };
    ask_ahead(ctx.world, unit, ask, [&](const Unit& next) {
      const Unit* locked = likely_unit(ctx.world, next.lock);
      if (locked == nullptr) return;
      prefetch(locked);
      prefetch(&locked->attributes().stealth);
    });
    // Built in place: a copy would wait for each store to its source to land.
    new (&ctx.scratch_of(unit)) UnitScratch{
        .path = {unit.position, unit.position, unit.yaw, {}}, .pace = unit.pace(), .is_in_hit_stop = unit.freeze > 0};
    if (unit.ai.profile != AiIndex::none && unit.alive() && !is_driven(ctx, unit.id))
      work.thinkers.push_back(ctx.place_of(unit));
    run_timers(unit);
    if (unit.lock != UnitId::none) check_lock_on(ctx, unit);
    unit.input.pressed = 0;
  }
}

void take_input_transition(const TickContext& ctx, Unit& unit, Machine& machine) {
  const Transition* row = choose_input_row(ctx, unit, machine);
  if (row != nullptr && !is_ahead_of_time(ctx, unit, machine, *row)) take_input_row(ctx, unit, machine, *row);
  const State& state = ctx.state_of(machine);
  const bool is_busy = machine.use.skill != SkillIndex::none || !state.acts.empty();
  if (is_busy && machine.state != state.initial && is_interrupted(ctx, unit, machine))
    enter(ctx, unit, machine, state.initial);
}

/// A press that is buffered for longer than the cooldown has left is not refused, only early.
bool is_only_early(const TickContext& ctx, const Unit& unit, const Transition& row, const State& target) {
  const SlottedSkill* slotted = skill_in(unit, target.slot);
  return slotted != nullptr && row.trigger.kind == TriggerKind::press &&
         ready_in(unit, ctx.definitions, slotted->skill) < unit.presses.left(row.trigger.subject) - row.stale;
}

/// Each press is answered at most once. An empty slot is the reason only if no row has another.
void tell_refusals(const TickContext& ctx, Unit& unit, bool of_empty_slots) {
  for (const Machine& machine : machines_of(unit)) {
    for (const Transition& row : ctx.state_of(machine).inputs) {
      const Buttons button = button_of(ctx, row.trigger) & unit.unanswered;
      if (button == 0 || !holds(ctx, row, unit) || !is_open(ctx, unit, machine, row)) continue;
      const StateIndex target = row.target.value_or(machine.state);
      const Reason refusal = refusal_of(ctx, unit, machine, row);
      if (refusal == Reason::none || (refusal == Reason::no_skill) != of_empty_slots) continue;
      if (refusal == Reason::cooldown && is_only_early(ctx, unit, row, ctx.definitions.states[target])) continue;
      unit.unanswered &= ~button;
      tell_refusal(ctx, unit, machine, target, refusal);
    }
  }
}

/// The combo's time runs only between its steps.
void age_combo(const TickContext& ctx, Unit& unit) {
  if (unit.combo_left == 0) return;
  for (const Machine& machine : machines_of(unit)) {
    if (ctx.state_of(machine).combo == ComboEffect::add) return;
  }
  if (--unit.combo_left == 0) unit.combo = 0;
}

void act_on_inputs(const TickContext& ctx, Unit& unit) {
  for (Machine& machine : machines_of(unit)) take_input_transition(ctx, unit, machine);
  if (unit.unanswered != 0) tell_refusals(ctx, unit, false);
  if (unit.unanswered != 0) tell_refusals(ctx, unit, true);
  if (unit.time.skips) return;
  age_buffers(ctx, unit);
  age_combo(ctx, unit);
}

}  // namespace

void decide(const TickContext& ctx, const Commands& commands, void (*think)(const TickContext&)) {
  begin_tick(ctx);
  reveal_changes(ctx);
  for (const UnitInput& command : commands.inputs) {
    if (Unit* unit = is_driven(ctx, command.unit) ? nullptr : ctx.world.find(command.unit))
      take_input(ctx, *unit, command.input);
  }
  // Every AI sees the world before any unit has acted, so spawn order gives no one a tick's notice.
  think(ctx);
  pass_on_inputs(ctx);
  for (Unit& unit : ctx.world.units) {
    look_ahead(ctx.world, unit, &Unit::ai, [&](const Unit& next) {
      prefetch(&ctx.scratch_of(next).pace);
      prefetch_buttons(next);
      prefetch(next.cooldowns.data());
    });
    if (unit.alive() && !ctx.is_frozen(unit)) act_on_inputs(ctx, unit);
    if (!unit.cooldowns.empty()) forget_idle_cooldowns(unit, ctx.definitions);
  }
}

}  // namespace riposte::sim
