#include "sim/phases/phases.hpp"

namespace riposte::sim {
namespace {

void increment_counter(Unit& unit, StatCounter::Of of, std::uint32_t subject) {
  if (unit.seat == 0) return;
  const auto found =
      std::ranges::find_if(unit.counters, [&](const StatCounter& t) { return t.of == of && t.subject == subject; });
  ++(found == unit.counters.end() ? unit.counters.emplace_back(StatCounter{of, subject}) : *found).count;
}

/// Killing one of its own team, a summons or a prop earns nothing.
void count_death(const TickContext& ctx, const Death& death) {
  World& world = ctx.world;
  Unit& dead = world.units[death.place];
  if (ctx.keeps_stats(dead)) ++dead.match_stats.deaths;
  Unit* killer = world.find_credited(death.killer.unit);
  ctx.note(
      {Occasion::death, 0, killer != nullptr ? killer->id : death.killer.unit, death.killer.team, dead.id, death.blow});
  ctx.scratch.rules.has_headcount_changed = true;
  if (killer == nullptr || death.killer.team == dead.team || dead.master != UnitId::none || ctx.is_prop(dead)) return;
  if (ctx.keeps_stats(*killer)) ++killer->match_stats.kills;
  increment_counter(*killer, StatCounter::Of::kills, number(dead.type));
}

}  // namespace

void count_stats(const TickContext& ctx) {
  if (ctx.world.is_over) return;
  Scratch& scratch = ctx.scratch;
  while (scratch.deaths_counted < scratch.deaths.size()) count_death(ctx, scratch.deaths[scratch.deaths_counted++]);
  const std::size_t counted = std::exchange(scratch.events_counted, scratch.events.size());
  for (const Event& event : std::span(scratch.events).subspan(counted)) {
    if (event.kind != EventKind::item || event.from != number(ItemAction::use)) continue;
    if (Unit* unit = ctx.world.find(event.unit)) increment_counter(*unit, StatCounter::Of::uses, event.subject);
  }
}

}  // namespace riposte::sim
