#include "sim/abilities/skill_use.hpp"
#include "sim/combat/contacts.hpp"
#include "sim/effects/effects.hpp"
#include "sim/fsm/machine.hpp"

// What damage does to a unit, whether a contact or an effect dealt it.

namespace riposte::sim {
namespace {

/// How long after striking a unit an attacker is credited with its fall.
constexpr Decimal credit_seconds = Decimal::whole(5);
/// How long a summons lies dead before it leaves the match.
constexpr Decimal corpse_seconds = Decimal::whole(2);

}  // namespace

void count_damage_dealt(const Turn& turn, UnitId attacker, const Unit& victim, std::int64_t damage) {
  Unit* unit = attacker != victim.id ? turn.world.find(attacker) : nullptr;
  if (unit != nullptr && turn.keeps_figures(*unit))
    unit->figures.damage_dealt += std::clamp<std::int64_t>(damage - shield_of(victim), 0, victim.hp);
}

void take_damage(const Turn& turn, Unit& unit, std::int64_t damage) {
  const std::int64_t unshielded = absorb(turn, unit, damage);
  const auto lost = static_cast<std::int32_t>(std::min<std::int64_t>(unshielded, unit.hp));
  unit.hp -= lost;
  if (turn.keeps_figures(unit)) unit.figures.damage_taken += lost;
}

void credit_fall(const Turn& turn, Unit& unit, UnitId attacker) {
  if (!turn.arena.is_deadly() || attacker == unit.id) return;
  unit.struck_by = attacker;
  unit.credit_left = turn.ticks(credit_seconds);
}

bool react(const Turn& turn, Unit& unit, Machine& machine, TriggerKind kind) {
  for (const Transition& row : turn.state_of(machine).reactions) {
    if (row.trigger.kind == kind && row.target && can_take(turn, unit, machine, row)) {
      enter(turn, unit, machine, *row.target);
      return true;
    }
  }
  return false;
}

void die(const Turn& turn, Unit& unit, const Source& killer, bool from_front) {
  turn.emit({.kind = EventKind::death, .unit = unit.id, .other = killer.unit});
  turn.scratch.deaths.push_back({turn.place_of(unit), killer});
  unit.respawn_in = unit.respawn_delay;
  if (unit.master != UnitId::none) unit.life_left = turn.ticks(corpse_seconds);
  for (Machine& machine : machines_of(unit)) {
    if (react(turn, unit, machine, from_front ? TriggerKind::death_front : TriggerKind::death_back)) continue;
    end_use(turn, unit, machine);
    machine.stopped = true;
  }
}

void bury(const Turn& turn) {
  for (const Deed& death : turn.scratch.deaths) {
    const Unit& unit = turn.world.units[death.place];
    if (death.source.unit != unit.id)
      set_off_for_attacker(turn, Occasion::kill, {.target = unit.id, .source = death.source, .origin = unit.position});
    set_off(turn, unit, Occasion::death, death.source.unit, 0);
  }
  for (const Deed& death : turn.scratch.deaths)
    end_statuses(turn, turn.world.units[death.place], Parting::died, [](const Status&) { return true; });
  turn.scratch.deaths.clear();
}

}  // namespace riposte::sim
