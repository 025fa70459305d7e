#include "sim/phases/phases.hpp"

namespace riposte::sim {
namespace {

void increment_counter(Unit& unit, StatCounter::Of of, std::uint32_t subject) {
  if (unit.seat == 0) return;
  const auto found =
      std::ranges::find_if(unit.counters, [&](const StatCounter& t) { return t.of == of && t.subject == subject; });
  ++(found == unit.counters.end() ? unit.counters.emplace_back(StatCounter{of, subject}) : *found).count;
}

/// Killing one of its own team, or a summons, earns a unit nothing. A summons's kills are its master's.
void count_death(const TickContext& ctx, Unit& dead, UnitId killed_by) {
  World& world = ctx.world;
  if (ctx.keeps_stats(dead)) ++dead.match_stats.deaths;
  Unit* killer = world.find(killed_by);
  if (killer != nullptr && killer->master != UnitId::none) killer = world.find(killer->master);
  if (killer == nullptr || killer->team == dead.team || dead.master != UnitId::none) return;
  if (ctx.keeps_stats(*killer)) ++killer->match_stats.kills;
  increment_counter(*killer, StatCounter::Of::kills, number(dead.type));
  const auto score = std::ranges::find(world.scores, killer->team, &Score::team);
  if (score != world.scores.end()) ++score->points;
}

}  // namespace

void count_stats(const TickContext& ctx) {
  if (ctx.world.is_over) return;
  for (const Event& event : ctx.scratch.events) {
    const bool is_use = event.kind == EventKind::item && event.from == number(ItemAction::use);
    Unit* unit = is_use || event.kind == EventKind::death ? ctx.world.find(event.unit) : nullptr;
    if (unit == nullptr) continue;
    if (is_use) {
      increment_counter(*unit, StatCounter::Of::uses, event.subject);
    } else {
      count_death(ctx, *unit, event.other);
    }
  }
}

}  // namespace riposte::sim
