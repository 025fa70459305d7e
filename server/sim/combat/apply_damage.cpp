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

void count_damage_dealt(const TickContext& ctx, UnitId attacker, const Unit& victim, std::int64_t damage) {
  Unit* unit = attacker != victim.id ? ctx.world.find(attacker) : nullptr;
  if (unit != nullptr && ctx.keeps_stats(*unit))
    unit->match_stats.damage_dealt += std::clamp<std::int64_t>(damage - shield_of(victim), 0, victim.hp);
}

void take_damage(const TickContext& ctx, Unit& unit, std::int64_t damage) {
  const std::int64_t unshielded = absorb(ctx, unit, damage);
  const auto lost = static_cast<std::int32_t>(std::min<std::int64_t>(unshielded, unit.hp));
  unit.hp -= lost;
  if (ctx.keeps_stats(unit)) unit.match_stats.damage_taken += lost;
}

void credit_fall(const TickContext& ctx, Unit& unit, UnitId attacker) {
  if (!ctx.arena.is_deadly() || attacker == unit.id) return;
  unit.struck_by = attacker;
  unit.credit_left = ctx.ticks(credit_seconds);
}

bool react(const TickContext& ctx, Unit& unit, Machine& machine, TriggerKind kind) {
  for (const Transition& row : ctx.state_of(machine).reactions) {
    if (row.trigger.kind == kind && row.target && can_take(ctx, unit, machine, row)) {
      enter(ctx, unit, machine, *row.target);
      return true;
    }
  }
  return false;
}

void die(const TickContext& ctx, Unit& unit, const Source& killer, bool from_front) {
  ctx.emit({.kind = EventKind::death, .unit = unit.id, .other = killer.unit});
  ctx.scratch.deaths.push_back({ctx.place_of(unit), killer});
  unit.respawn_in = unit.respawn_delay;
  if (unit.master != UnitId::none) unit.life_left = ctx.ticks(corpse_seconds);
  for (Machine& machine : machines_of(unit)) {
    if (react(ctx, unit, machine, from_front ? TriggerKind::death_front : TriggerKind::death_back)) continue;
    end_use(ctx, unit, machine);
    machine.stopped = true;
  }
}

void process_deaths(const TickContext& ctx) {
  for (const PendingDeath& death : ctx.scratch.deaths) {
    const Unit& unit = ctx.world.units[death.place];
    if (death.killer.unit != unit.id)
      fire_attacker_triggers(ctx, TriggerEvent::kill,
                             {.target = unit.id, .source = death.killer, .origin = unit.position});
    fire_triggers(ctx, unit, TriggerEvent::death, death.killer.unit, 0);
  }
  for (const PendingDeath& death : ctx.scratch.deaths)
    end_statuses(ctx, ctx.world.units[death.place], EffectEndReason::died, [](const Status&) { return true; });
  ctx.scratch.deaths.clear();
}

}  // namespace riposte::sim
