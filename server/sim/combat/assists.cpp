#include "sim/combat/assists.hpp"

#include "sim/effects/effects.hpp"

namespace riposte::sim {

void remember_attacker(const TickContext& ctx, Unit& victim, const Unit& attacker) {
  // Killing a summons or a prop earns nothing, so nor does helping to.
  if (attacker.team == victim.team || victim.master != UnitId::none || ctx.is_prop(victim) ||
      ctx.definitions.assist_time == 0)
    return;
  std::vector<Attacker>& known = victim.attackers;
  std::erase_if(known, [&](const Attacker& each) { return each.unit == attacker.id || each.until < ctx.world.tick; });
  known.push_back({attacker.id, ctx.world.tick + ctx.definitions.assist_time});
  if (known.size() <= max_attackers_remembered) return;
  known.erase(std::ranges::min_element(known, {}, [&](const Attacker& each) {
    return std::pair{each.until, ctx.world.tie_break(each.unit)};
  }));
}

void credit_assists(const TickContext& ctx, const Death& death) {
  Unit& dead = ctx.world.units[death.place];
  const Unit* killer = ctx.world.find_credited(death.killer.unit);
  for (const Attacker& each : dead.attackers) {
    Unit* helper = each.until < ctx.world.tick ? nullptr : ctx.world.find_credited(each.unit);
    if (helper == nullptr || helper == killer || helper->team == dead.team || ctx.world.is_over) continue;
    ++helper->match_stats.assists;
    ctx.emit({.kind = EventKind::assist, .unit = helper->id, .other = dead.id});
    if (ctx.world.find(helper->id) != nullptr) fire_triggers(ctx, *helper, TriggerEvent::assist, dead.id, {});
  }
  dead.attackers.clear();
}

}  // namespace riposte::sim
