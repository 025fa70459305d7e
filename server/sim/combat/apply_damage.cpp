#include <utility>

#include "sim/abilities/skill_use.hpp"
#include "sim/ai/threat.hpp"
#include "sim/combat/assists.hpp"
#include "sim/combat/contacts.hpp"
#include "sim/effects/effects.hpp"
#include "sim/fsm/machine.hpp"

// What damage does to a unit, whether a contact or an effect dealt it.

namespace riposte::sim {
namespace {

/// How long a summons, or a unit from a rule, lies dead before it leaves the match.
constexpr Decimal corpse_seconds = Decimal::whole(2);

/// Shares the hp that the victim has lost among the attackers, and tells all who ask what each of them took.
void count_damage_dealt(const TickContext& ctx, Unit& victim, std::int64_t lost, std::int64_t total) {
  std::vector<DamageShare>& shares = ctx.scratch.damage_shares;
  // The order decides who gets a point that is left over.
  if (lost > 0 && lost < total) {
    std::ranges::sort(shares, {}, [&](const DamageShare& share) {
      return std::tuple{ctx.world.tie_break(share.source->unit), share.posted.first, share.damage};
    });
  }
  std::int64_t damage_so_far = 0;
  std::int64_t credited = 0;
  for (const DamageShare& share : shares) {
    if (share.damage == 0) continue;
    damage_so_far += share.damage;
    const std::int64_t due = lost == total ? damage_so_far : divide_rounded(Wide{damage_so_far} * lost, total);
    Hit hit = hit_by(*share.source, share.damage, share.crit);
    hit.part = share.part;
    hit.taken = static_cast<std::int32_t>(due - std::exchange(credited, due));
    for (std::uint32_t i = share.posted.first; i < share.posted.end; ++i) ctx.scratch.posted[i].hit.taken = hit.taken;
    if (victim.ai.profile != AiIndex::none) add_threat(ctx, victim, share.source->unit, share.damage);
    Unit* attacker = ctx.world.find_credited(share.source->unit);
    ctx.note({Occasion::damage, 0, attacker != nullptr ? attacker->id : share.source->unit, share.source->team,
              victim.id, hit});
    if (attacker == nullptr || share.source->unit == victim.id || !ctx.keeps_stats(*attacker)) continue;
    attacker->match_stats.damage_dealt += hit.taken;
    remember_attacker(ctx, victim, *attacker);
  }
}

void keep_last_moment(const TickContext& ctx, const Unit& unit) {
  std::vector<LastMoment>& moments = ctx.scratch.last_moments;
  moments.resize(std::max(moments.size(), ctx.scratch.deaths.size()));
  LastMoment& moment = moments[ctx.scratch.deaths.size() - 1];
  moment.unit = unit.id;
  moment.tags = unit.derived.tags;
  moment.statuses = unit.statuses;
  moment.states.fill(unit.machine.state);
  for (const Machine& machine : machines_of(unit)) {
    moment.tags.add(ctx.state_of(machine).tags);
    moment.states.at(machine.layer) = machine.state;
  }
}

}  // namespace

void take_damage(const TickContext& ctx, Unit& unit) {
  // Far above any hp and shields, and low enough that a million can be added up.
  constexpr std::int64_t most = std::int64_t{1} << 40;
  std::int64_t total = 0;
  for (DamageShare& share : ctx.scratch.damage_shares) total += share.damage = std::min(share.damage, most);
  const std::int32_t can_lose = std::max(0, unit.hp - std::max(unit.attributes().min_hp, ctx.is_predicted() ? 1 : 0));
  const auto lost = static_cast<std::int32_t>(std::min<std::int64_t>(absorb(ctx, unit, total), can_lose));
  unit.hp -= lost;
  if (ctx.keeps_stats(unit)) unit.match_stats.damage_taken += lost;
  if (total > 0) count_damage_dealt(ctx, unit, lost, total);
  ctx.scratch.damage_shares.clear();
}

const Transition* find_reaction(const TickContext& ctx, const Unit& unit, const Machine& machine, Trigger trigger) {
  for (const Transition& row : ctx.state_of(machine).reactions) {
    if (row.trigger == trigger && row.target && can_take(ctx, unit, machine, row)) return &row;
  }
  return nullptr;
}

bool react(const TickContext& ctx, Unit& unit, Machine& machine, Trigger trigger) {
  const Transition* row = find_reaction(ctx, unit, machine, trigger);
  if (row != nullptr) enter(ctx, unit, machine, row->target.value_or(machine.state));
  return row != nullptr;
}

void die(const TickContext& ctx, Unit& unit, const Source& killer, const Hit& blow, bool from_front) {
  ctx.explain_next_event(killer.skill, blow.damage);
  ctx.emit({.kind = EventKind::death, .unit = unit.id, .other = killer.unit});
  ctx.scratch.deaths.push_back({ctx.place_of(unit), killer, blow});
  keep_last_moment(ctx, unit);
  unit.respawn_in = unit.respawn_delay;
  ctx.scratch.provocation = {killer.unit, blow};
  if (unit.master != UnitId::none || unit.from_rule) unit.life_left = ctx.ticks(corpse_seconds);
  for (Machine& machine : machines_of(unit)) {
    if (react(ctx, unit, machine, {from_front ? TriggerKind::death_front : TriggerKind::death_back})) continue;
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
                             {.target = unit.id, .source = death.killer, .origin = unit.position, .hit = death.blow});
      const Unit* killer = ctx.world.find(death.killer.unit);
      const Unit* master = killer == nullptr ? nullptr : ctx.world.find(killer->master);
      if (master != nullptr && master != &unit) fire_triggers(ctx, *master, TriggerEvent::kill, unit.id, death.blow);
    }
    fire_triggers(ctx, unit, TriggerEvent::death, death.killer.unit, death.blow);
    if (!unit.attackers.empty()) credit_assists(ctx, death);
  }
  for (const Death& death : deaths)
    end_statuses(ctx, ctx.world.units[death.place], EffectEndReason::died, [](const Status&) { return true; });
}

}  // namespace riposte::sim
