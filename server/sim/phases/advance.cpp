#include "sim/abilities/skill_use.hpp"
#include "sim/combat/hit_stop.hpp"
#include "sim/fsm/machine.hpp"

namespace riposte::sim {
namespace {

void perform_acts(const Turn& turn, Unit& unit, Machine& machine, const Span& span) {
  for (const Act& act : turn.state_of(machine).acts) {
    if (!act.window.open_on(span)) continue;
    for (std::int32_t i = 0; i < act.count; ++i) {
      if (!span.contains(act.time_of(i))) continue;
      if (act.kind == ActKind::release) {
        release(turn, unit, machine);
      } else {
        turn.scratch.errands.push_back({turn.place_of(unit), &act});
      }
    }
  }
}

/// It builds its charge, and commits if a hitbox opens.
void advance_use(const Turn& turn, Unit& unit, Machine& machine) {
  const State& state = turn.state_of(machine);
  Use& use = machine.use;
  if (state.charging) {
    use.charge = std::min(use.charge + speed_of(turn, unit, machine),
                          turn.definitions.skills[use.skill].charge_time * Decimal::scale);
  }
  const auto is_open = [&](const Hitbox& hitbox) { return hitbox.window.open_on(last_span(machine, state)); };
  if (use.unpaid && std::ranges::any_of(state.hitboxes, is_open)) commit_for_blade(turn, unit, machine);
}

void advance_machine(const Turn& turn, Unit& unit, Machine& machine) {
  const State& state = turn.state_of(machine);
  machine.before = machine.time;
  machine.time = next_time(turn, unit, machine);
  advance_use(turn, unit, machine);
  if (machine.before == state.end) return;  // It stays at 1, whose cues have fired.

  const Span span = last_span(machine, state);
  for (const Cue& cue : state.cues) {
    if (span.contains(cue.time)) fire(turn, unit, machine, cue);
  }
  for (const TimedStop& timed : state.stops) {
    if (span.contains(timed.time)) earn_hit_stop(turn, unit, timed.stop);
  }
  if (unit.alive() && turn.is_live) perform_acts(turn, unit, machine, span);
}

/// No later phase of this tick gives a unit any of these to do.
void list_on_agenda(const Turn& turn, const Unit& unit) {
  Agenda& agenda = turn.scratch.agenda;
  bool strikes = false;
  bool finishes = false;
  for (const Machine& machine : machines_of(unit)) {
    const State& state = turn.state_of(machine);
    turn.footing_of(unit).has_motions |= !state.motions.empty();
    strikes |= !state.hitboxes.empty();
    finishes |= machine.time >= end_of_pass(machine, state);
  }
  if (unit.stoop != zero || turn.state_of(unit).height != one) agenda.stoopers.push_back(turn.place_of(unit));
  if (strikes) agenda.strikers.push_back(turn.place_of(unit));
  if (finishes) agenda.finishers.push_back(turn.place_of(unit));
}

}  // namespace

void advance(const Turn& turn) {
  Agenda& agenda = turn.scratch.agenda;
  for (Agenda::Places* list : {&agenda.stoopers, &agenda.strikers, &agenda.bearers, &agenda.finishers}) list->clear();
  for (Unit& unit : turn.world.units) {
    look_ahead(turn.world, unit, &Unit::stride);
    if (!unit.statuses.empty()) agenda.bearers.push_back(turn.place_of(unit));
    if (turn.is_frozen(unit)) continue;
    for (Machine& machine : machines_of(unit)) {
      if (!machine.stopped) advance_machine(turn, unit, machine);
    }
    list_on_agenda(turn, unit);
  }
}

}  // namespace riposte::sim
