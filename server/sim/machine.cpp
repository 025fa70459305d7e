#include "sim/machine.hpp"

#include <algorithm>

namespace riposte::sim {
namespace {

bool continues_skill(const Turn& turn, const Unit& unit, StateIndex target) {
  return target != unit.machine.state && turn.definitions.states[target].slot == turn.state_of(unit).slot;
}

bool can_begin(const Turn& turn, const Unit& unit, StateIndex target) {
  const State& state = turn.definitions.states[target];
  if (!state.slot || continues_skill(turn, unit, target)) return true;
  const SlottedSkill* skill = skill_for(turn.type_of(unit), state);
  return skill != nullptr && !unit.cooldowns.is_running(skill->timer);
}

void start_cooldown(const Turn& turn, Unit& unit) {
  if (const SlottedSkill* skill = skill_for(turn.type_of(unit), turn.state_of(unit))) {
    unit.cooldowns.set(skill->timer, turn.definitions.skills[skill->skill].cooldown);
  }
}

void fire_owed_cues(const Turn& turn, const Unit& unit) {
  const State& state = turn.state_of(unit);
  if (unit.machine.time == state.end) return;
  for (const Cue& cue : state.cues) {
    if (cue.always && cue.time >= unit.machine.time) {
      turn.emit({.kind = EventKind::cue, .unit = unit.id, .subject = number(cue.name)});
    }
  }
}

}  // namespace

bool can_take(const Turn& turn, const Unit& unit, const Transition& row, std::span<const Transition> rows,
              const Span& span) {
  if (!row.target || !row.window.open_on(span)) return false;
  if (row.scope != Scope::own) {
    if (!is_reaction(row.trigger.kind) && *row.target == unit.machine.state) return false;
    const auto hides = [&](const Transition& other) {
      return other.trigger == row.trigger && other.scope < row.scope && other.window.open_on(span);
    };
    if (std::ranges::any_of(rows, hides)) return false;
  }
  return can_begin(turn, unit, *row.target);
}

void enter_initial(const Turn& turn, Unit& unit) {
  unit.machine.state = turn.type_of(unit).initial;
  restart(unit.machine);
  start_cooldown(turn, unit);
}

void enter(const Turn& turn, Unit& unit, StateIndex target) {
  fire_owed_cues(turn, unit);
  turn.emit({.kind = EventKind::state, .unit = unit.id, .subject = number(target), .from = number(unit.machine.state)});
  const bool continues = continues_skill(turn, unit, target);
  unit.machine.state = target;
  restart(unit.machine);
  if (!continues) start_cooldown(turn, unit);
}

void restart(Machine& machine) { machine = {.state = machine.state, .entries = machine.entries + 1}; }

}  // namespace riposte::sim
