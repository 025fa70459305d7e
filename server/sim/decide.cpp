#include "sim/ai.hpp"
#include "sim/machine.hpp"

namespace riposte::sim {
namespace {

void steer_by(Unit& unit, const Input& input) {
  if (input.move_x == unit.input.move_x && input.move_z == unit.input.move_z) return;
  const Vec3 move{Fixed::from({input.move_x}), zero, Fixed::from({input.move_z})};
  unit.steer = within(move, one) ? move : normalized(move);
  unit.bearing = heading(move);
}

/// The dead keep track of their controls too, so that what is held through a respawn is not a new press.
void take_input(const Turn& turn, Unit& unit, const Input& input) {
  if (unit.alive()) {
    const Buttons pressed = input.pressed | (input.held & ~unit.input.held);
    const Buttons released = (unit.input.held | pressed) & ~input.held;
    const Ticks usable = turn.definitions.input_buffer + 1;
    unit.presses.set_each(pressed, usable);
    unit.releases.set_each(released, usable);
    unit.releases.set_each(pressed & input.held, 0);
  }
  steer_by(unit, input);
  unit.input = input;
}

bool holds(const Trigger& trigger, const Unit& unit) {
  const bool down = (unit.input.held >> trigger.button & 1) != 0;
  const bool moving = unit.input.move_x != 0 || unit.input.move_z != 0;
  switch (trigger.kind) {
    case TriggerKind::press: return unit.presses.is_running(trigger.button);
    case TriggerKind::release: return unit.releases.is_running(trigger.button);
    case TriggerKind::hold: return down;
    case TriggerKind::free: return !down;
    case TriggerKind::land: return !unit.airborne;
    case TriggerKind::fall: return unit.airborne;
    case TriggerKind::move: return moving;
    case TriggerKind::stop: return !moving;
    default: return false;
  }
}

void take_input_transition(const Turn& turn, Unit& unit) {
  const std::vector<Transition>& rows = turn.state_of(unit).inputs;
  for (const Transition& row : rows) {
    if (!row.target || !holds(row.trigger, unit) || !can_take(turn, unit, row, rows, next_span(turn, unit))) continue;
    if (row.trigger.kind == TriggerKind::press) unit.presses.set(row.trigger.button, 0);
    if (row.trigger.kind == TriggerKind::release) unit.releases.set(row.trigger.button, 0);
    enter(turn, unit, *row.target);
    return;
  }
}

void begin_tick(const Turn& turn) {
  turn.scratch.footings.resize(turn.world.units.size());
  for (Unit& unit : turn.world.units) {
    turn.footing_of(unit) = {.path = {unit.position, unit.position, unit.yaw, {}}, .frozen = unit.freeze > 0};
    if (unit.freeze > 0) --unit.freeze;
    unit.input.pressed = 0;
  }
}

}  // namespace

void decide(const Turn& turn, const Commands& commands) {
  begin_tick(turn);
  for (const UnitInput& command : commands.inputs) {
    if (Unit* unit = turn.world.find(command.unit)) take_input(turn, *unit, command.input);
  }
  // Every mind sees the world before any unit has acted, so spawn order gives no one a tick's notice.
  Onlooker onlooker(turn);
  for (Unit& unit : turn.world.units) {
    if (unit.mind.brain != Brain::none && unit.alive()) take_input(turn, unit, think(turn, onlooker, unit));
  }
  for (Unit& unit : turn.world.units) {
    if (!unit.alive() || turn.is_frozen(unit)) continue;
    take_input_transition(turn, unit);
    unit.presses.count_down();
    unit.releases.count_down();
  }
}

}  // namespace riposte::sim
