#include "sim/ai.hpp"
#include "sim/controls.hpp"
#include "sim/countdown.hpp"
#include "sim/machine.hpp"
#include "sim/senses.hpp"
#include "sim/skills.hpp"

namespace riposte::sim {
namespace {

void heal(Wear& wear) {
  if (runs_out(wear.heals_in)) wear.points = 0;
}

/// These run on the match's time, frozen or not.
void run_timers(Unit& unit) {
  if (unit.freeze > 0) --unit.freeze;
  if (runs_out(unit.ease_left)) unit.ease_length = 0;
  if (runs_out(unit.credit_left)) unit.struck_by = UnitId::none;
  heal(unit.poise);
  heal(unit.guard);
  unit.charging.count_down();
}

void begin_tick(const Turn& turn) {
  turn.scratch.footings.resize(turn.world.units.size());
  turn.scratch.grid_is_fresh = false;
  turn.scratch.shared_stop = {};
  for (Unit& unit : turn.world.units) {
    turn.footing_of(unit) = {.path = {unit.position, unit.position, unit.yaw, {}}, .pace = unit.pace()};
    run_timers(unit);
    check_lock_on(turn, unit);
    unit.input.pressed = 0;
  }
}

void take_input_transition(const Turn& turn, Unit& unit, Machine& machine) {
  for (const Transition& row : turn.state_of(machine).inputs) {
    if (!row.target || !holds(turn, row.trigger, unit) || !can_take(turn, unit, machine, row)) continue;
    use_up(turn, row.trigger, unit);
    unit.untold &= ~button_of(turn, row.trigger);
    enter(turn, unit, machine, *row.target);
    break;
  }
  const StateIndex initial = turn.state_of(machine).initial;
  if (machine.state != initial && is_cut_off(turn, unit, machine)) enter(turn, unit, machine, initial);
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
    if (!unit.alive() || turn.is_frozen(unit)) continue;
    for (Machine& machine : machines_of(unit)) take_input_transition(turn, unit, machine);
    for (const bool of_empty_slots : {false, true}) {
      if (unit.untold != 0) tell_refusals(turn, unit, of_empty_slots);
    }
    age_buffers(turn, unit);
    age_combo(turn, unit);
  }
}

}  // namespace riposte::sim
