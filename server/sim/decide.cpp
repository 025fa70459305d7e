#include "sim/ai.hpp"
#include "sim/controls.hpp"
#include "sim/machine.hpp"
#include "sim/senses.hpp"

namespace riposte::sim {
namespace {

void heal(Wear& wear) {
  if (wear.heals_in > 0 && --wear.heals_in == 0) wear.points = 0;
}

/// These run on the match's time, frozen or not.
void run_timers(Unit& unit) {
  if (unit.freeze > 0) --unit.freeze;
  if (unit.ease_left > 0 && --unit.ease_left == 0) unit.ease_length = 0;
  if (unit.credit_left > 0 && --unit.credit_left == 0) unit.struck_by = UnitId::none;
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

void take_input_transition(const Turn& turn, Unit& unit) {
  const std::vector<Transition>& rows = turn.state_of(unit).inputs;
  for (const Transition& row : rows) {
    if (!row.target || !holds(turn, row.trigger, unit) || !can_take(turn, unit, row, rows, next_span(turn, unit)))
      continue;
    use_up(turn, row.trigger, unit);
    enter(turn, unit, *row.target);
    return;
  }
}

/// The combo's time runs only between its steps.
void age_combo(const Turn& turn, Unit& unit) {
  if (unit.combo_left > 0 && turn.state_of(unit).combo != ComboEffect::add && --unit.combo_left == 0) unit.combo = 0;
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
    take_input_transition(turn, unit);
    age_buffers(turn, unit);
    age_combo(turn, unit);
  }
}

}  // namespace riposte::sim
