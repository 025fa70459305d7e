#include "sim/abilities/skill_use.hpp"
#include "sim/ai/ai.hpp"
#include "sim/combat/senses.hpp"
#include "sim/fsm/controls.hpp"
#include "sim/fsm/machine.hpp"
#include "sim/state/countdown.hpp"

namespace riposte::sim {
namespace {

void heal(Wear& wear) {
  if (runs_out(wear.heals_in)) wear.points = 0;
}

/// These run on the match's time, frozen or not.
void run_timers(Unit& unit) {
  unit.charging.count_down();
  if ((unit.freeze | unit.ease_left | unit.credit_left | unit.poise.heals_in | unit.guard.heals_in) == 0) return;
  if (unit.freeze > 0) --unit.freeze;
  if (runs_out(unit.ease_left)) unit.ease_length = 0;
  if (runs_out(unit.credit_left)) unit.struck_by = UnitId::none;
  heal(unit.poise);
  heal(unit.guard);
}

void begin_tick(const Turn& turn) {
  turn.scratch.footings.resize(turn.world.units.size());
  turn.scratch.grid_is_fresh = false;
  turn.scratch.shared_stop = {};
  Agenda& agenda = turn.scratch.agenda;
  agenda.thinkers.clear();
  agenda.stopping.clear();
  for (Unit& unit : turn.world.units) {
    look_ahead(turn.world, unit, &Unit::presses, [&](const Unit& next) { prefetch_other(turn.world, next.lock); });
    // Built in place: a copy would wait for each store to its source to land.
    new (&turn.footing_of(unit)) Footing{.path = {unit.position, unit.position, unit.yaw, {}}, .pace = unit.pace()};
    if (unit.mind.ai != AiIndex::none && unit.alive()) agenda.thinkers.push_back(turn.place_of(unit));
    run_timers(unit);
    if (unit.lock != UnitId::none) check_lock_on(turn, unit);
    unit.input.pressed = 0;
  }
}

void take_input_transition(const Turn& turn, Unit& unit, Machine& machine) {
  const Transition* taken =
      turn.state_of(machine).find_input(kinds_that_may_hold(turn, unit), [&](const Transition& row) {
        return row.target && holds(turn, row.trigger, unit) && can_take(turn, unit, machine, row);
      });
  if (taken != nullptr) {
    use_up(turn, taken->trigger, unit);
    unit.untold &= ~button_of(turn, taken->trigger);
    enter(turn, unit, machine, taken->target.value_or(machine.state));
  }
  const State& state = turn.state_of(machine);
  const bool is_busy = machine.use.skill != SkillIndex::none || !state.acts.empty();
  if (is_busy && machine.state != state.initial && is_cut_off(turn, unit, machine))
    enter(turn, unit, machine, state.initial);
}

/// A press that is buffered for longer than the cooldown has left is not refused, only early.
bool is_only_early(const Turn& turn, const Unit& unit, const Transition& row, const State& target) {
  const SlottedSkill* slotted = skill_in(unit, target.slot);
  return slotted != nullptr && row.trigger.kind == TriggerKind::press &&
         ready_in(unit, turn.definitions, slotted->skill) < unit.presses.left(row.trigger.subject);
}

/// Each press is answered at most once. An empty slot is the reason only if no row has another.
void tell_refusals(const Turn& turn, Unit& unit, bool of_empty_slots) {
  for (const Machine& machine : machines_of(unit)) {
    for (const Transition& row : turn.state_of(machine).inputs) {
      const Buttons button = button_of(turn, row.trigger) & unit.untold;
      if (button == 0 || !holds(turn, row.trigger, unit) || !is_open(turn, unit, machine, row)) continue;
      const StateIndex target = row.target.value_or(machine.state);
      const Reason refusal = refusal_of(turn, unit, machine, row);
      if (refusal == Reason::none || (refusal == Reason::no_skill) != of_empty_slots) continue;
      if (refusal == Reason::cooldown && is_only_early(turn, unit, row, turn.definitions.states[target])) continue;
      unit.untold &= ~button;
      tell_refusal(turn, unit, machine, target, refusal);
    }
  }
}

/// The combo's time runs only between its steps.
void age_combo(const Turn& turn, Unit& unit) {
  if (unit.combo_left == 0) return;
  for (const Machine& machine : machines_of(unit)) {
    if (turn.state_of(machine).combo == ComboEffect::add) return;
  }
  if (--unit.combo_left == 0) unit.combo = 0;
}

}  // namespace

void decide(const Turn& turn, const Commands& commands) {
  begin_tick(turn);
  for (const UnitInput& command : commands.inputs) {
    if (Unit* unit = turn.world.find(command.unit)) take_input(turn, *unit, command.input);
  }
  // Every mind sees the world before any unit has acted, so spawn order gives no one a tick's notice.
  run_ai(turn);
  for (Unit& unit : turn.world.units) {
    look_ahead(turn.world, unit, &Unit::mind);
    if (!unit.alive() || turn.is_frozen(unit)) continue;
    for (Machine& machine : machines_of(unit)) take_input_transition(turn, unit, machine);
    if (unit.untold != 0) tell_refusals(turn, unit, false);
    if (unit.untold != 0) tell_refusals(turn, unit, true);
    age_buffers(turn, unit);
    age_combo(turn, unit);
  }
}

}  // namespace riposte::sim
