#include <utility>

#include "sim/abilities/skill_use.hpp"
#include "sim/combat/contacts.hpp"
#include "sim/effects/effects.hpp"
#include "sim/fsm/machine.hpp"

// What damage does to a unit, whether a contact or an effect dealt it.

namespace riposte::sim {
namespace {

/// How long a summons lies dead before it leaves the match.
constexpr Decimal corpse_seconds = Decimal::whole(2);

void count_damage_dealt(const TickContext& ctx, const Unit& victim, std::int64_t lost, std::int64_t total) {
  std::vector<DamageShare>& shares = ctx.scratch.damage_shares;
  // The order decides who gets a point that is left over.
  if (lost < total)
    std::ranges::sort(shares, {}, [&](const DamageShare& share) { return ctx.world.tie_break(share.attacker); });
  std::int64_t damage_so_far = 0;
  std::int64_t credited = 0;
  for (const DamageShare& share : shares) {
    damage_so_far += share.damage;
    const std::int64_t due = lost == total ? damage_so_far : divide_rounded(Wide{damage_so_far} * lost, total);
    Unit* attacker = share.attacker == victim.id ? nullptr : ctx.world.find_credited(share.attacker);
    if (attacker != nullptr && ctx.keeps_stats(*attacker)) attacker->match_stats.damage_dealt += due - credited;
    credited = due;
  }
}

}  // namespace

void take_damage(const TickContext& ctx, Unit& unit) {
  // Far above any hp and shields, and low enough that a million can be added up.
  constexpr std::int64_t most = std::int64_t{1} << 40;
  std::int64_t total = 0;
  for (DamageShare& share : ctx.scratch.damage_shares) total += share.damage = std::min(share.damage, most);
  const std::int32_t can_lose = ctx.is_predicted() ? std::max(0, unit.hp - 1) : unit.hp;
  const auto lost = static_cast<std::int32_t>(std::min<std::int64_t>(absorb(ctx, unit, total), can_lose));
  unit.hp -= lost;
  if (ctx.keeps_stats(unit)) unit.match_stats.damage_taken += lost;
  if (lost > 0) count_damage_dealt(ctx, unit, lost, total);
  ctx.scratch.damage_shares.clear();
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
  Scratch& scratch = ctx.scratch;
  const auto deaths = std::span(scratch.deaths).subspan(std::exchange(scratch.deaths_processed, scratch.deaths.size()));
  for (const Death& death : deaths) {
    const Unit& unit = ctx.world.units[death.place];
    if (death.killer.unit != unit.id) {
      fire_attacker_triggers(ctx, TriggerEvent::kill,
                             {.target = unit.id, .source = death.killer, .origin = unit.position});
      const Unit* killer = ctx.world.find(death.killer.unit);
      const Unit* master = killer == nullptr ? nullptr : ctx.world.find(killer->master);
      if (master != nullptr && master != &unit) fire_triggers(ctx, *master, TriggerEvent::kill, unit.id, 0);
    }
    fire_triggers(ctx, unit, TriggerEvent::death, death.killer.unit, 0);
  }
  for (const Death& death : deaths)
    end_statuses(ctx, ctx.world.units[death.place], EffectEndReason::died, [](const Status&) { return true; });
}

}  // namespace riposte::sim
