#include "sim/machine.hpp"

#include <algorithm>

#include "sim/travel.hpp"

namespace riposte::sim {
namespace {

bool are_met(const Conditions& conditions, const Unit& unit) {
  if (conditions.step && *conditions.step != unit.combo) return false;
  if (conditions.standing != Standing::any && (conditions.standing == Standing::air) != unit.airborne) return false;
  if ((unit.input.held & conditions.holding) != conditions.holding) return false;
  if (conditions.min_move.raw == 0 && !conditions.below_move) return true;
  const Decimal move = length(unit.steer).to_decimal();
  return move >= conditions.min_move && (!conditions.below_move || move < *conditions.below_move);
}

bool applies(const Transition& row, const Unit& unit, const Span& span) {
  return row.window.open_on(span) && are_met(row.conditions, unit);
}

bool continues_skill(const Turn& turn, const Unit& unit, StateIndex target) {
  return target != unit.machine.state && turn.definitions.states[target].slot == turn.state_of(unit).slot;
}

bool has_skill_ready(const Turn& turn, const Unit& unit, StateIndex target) {
  const State& state = turn.definitions.states[target];
  if (!state.slot || continues_skill(turn, unit, target)) return true;
  const SlottedSkill* skill = skill_in(turn.type_of(unit), state.slot);
  return skill != nullptr && !unit.cooldowns.is_running(skill->timer);
}

/// Whether it has a jump left, and the room to stand, if `target` needs them.
bool is_able(const Turn& turn, const Unit& unit, const State& target) {
  const UnitType& type = turn.type_of(unit);
  if (target.jump > zero && unit.airborne && unit.air_jumps >= type.attributes.air_jumps) return false;
  if (target.height <= turn.state_of(unit).height) return true;
  Body body = turn.body_of(unit);
  body.height = type.height * target.height;
  return turn.arena.fits(unit.position, body);
}

/// What a state does to the unit that has just entered it.
void take_effect(const Turn& turn, Unit& unit, bool begins_skill) {
  const State& state = turn.state_of(unit);
  restart(unit.machine);
  if (const SlottedSkill* skill = begins_skill ? skill_in(turn.type_of(unit), state.slot) : nullptr) {
    unit.cooldowns.set(skill->timer, turn.definitions.skills[skill->skill].cooldown);
  }
  if (state.combo != ComboEffect::keep) {
    const bool adds = state.combo == ComboEffect::add;
    unit.combo = adds ? std::min(unit.combo + 1, max_combo) : 0;
    unit.combo_left = adds ? turn.definitions.combo_time : 0;
  }
  if (state.jump > zero) {
    if (unit.airborne) unit.air_jumps = std::min(unit.air_jumps + 1, turn.type_of(unit).attributes.air_jumps);
    unit.rise = state.jump;
    unit.airborne = true;
  }
  const bool mantles = std::ranges::count(state.stances, WindowKind::mantle, &Stance::kind) > 0;
  const auto ledge = mantles ? ledge_ahead(turn, unit) : std::nullopt;
  unit.mantles = ledge.has_value();
  unit.ledge = ledge.value_or(Vec3{});
}

}  // namespace

bool can_take(const Turn& turn, const Unit& unit, const Transition& row, std::span<const Transition> rows,
              const Span& span) {
  if (!row.target || !applies(row, unit, span)) return false;
  const bool is_chosen = !is_reaction(row.trigger.kind);
  if (row.scope != Scope::own) {
    if (is_chosen && *row.target == unit.machine.state) return false;
    const auto hides = [&](const Transition& other) {
      return other.trigger == row.trigger && other.scope < row.scope && applies(other, unit, span);
    };
    if (std::ranges::any_of(rows, hides)) return false;
  }
  return has_skill_ready(turn, unit, *row.target) &&
         (!is_chosen || is_able(turn, unit, turn.definitions.states[*row.target]));
}

std::optional<Vec3> ledge_ahead(const Turn& turn, const Unit& unit) {
  if (turn.arena.solids.all().empty()) return std::nullopt;
  return find_ledge(turn.arena, unit.position, forward(unit.yaw), turn.body_of(unit), turn.type_of(unit).mantle_height);
}

void fire(const Turn& turn, Unit& unit, const Cue& cue) {
  const Machine& machine = unit.machine;
  const State& state = turn.state_of(unit);
  const bool is_repeated = machine.repeats > 0 && Span::between(0, state.repeat.to, state.end).contains(cue.time);
  if (cue.first_pass && (machine.looped || is_repeated)) return;
  Event event{.kind = EventKind::cue, .unit = unit.id, .subject = number(cue.name)};
  if (cue.switching != Switching::none) {
    const bool on = cue.switching == Switching::on;
    unit.switches = on ? unit.switches | cue.switch_bit : unit.switches & ~cue.switch_bit;
    event.amount = on ? 1 : -1;
  }
  turn.emit(event);
}

void enter_initial(const Turn& turn, Unit& unit) {
  unit.machine.state = turn.type_of(unit).initial;
  take_effect(turn, unit, true);
}

void enter(const Turn& turn, Unit& unit, StateIndex target) {
  const State& left = turn.state_of(unit);
  for (const Cue& cue : left.cues) {
    if (cue.always && cue.time >= unit.machine.time && unit.machine.time < left.end) fire(turn, unit, cue);
  }
  turn.emit({.kind = EventKind::state, .unit = unit.id, .subject = number(target), .from = number(unit.machine.state)});
  const bool continues = continues_skill(turn, unit, target);
  unit.machine.state = target;
  take_effect(turn, unit, !continues);
}

void restart(Machine& machine) { machine = {.state = machine.state, .entries = machine.entries + 1}; }

}  // namespace riposte::sim
