#include "sim/state/tick_context.hpp"

namespace riposte::sim {
namespace {

void tally(Unit& unit, Tally::Of of, std::uint32_t subject) {
  if (unit.seat == 0) return;
  const auto found =
      std::ranges::find_if(unit.tallies, [&](const Tally& t) { return t.of == of && t.subject == subject; });
  ++(found == unit.tallies.end() ? unit.tallies.emplace_back(Tally{of, subject}) : *found).count;
}

/// Killing one of its own team, or a summons, earns a unit nothing. A summons's kills are its master's.
void count_death(const Turn& turn, Unit& dead, UnitId killed_by) {
  World& world = turn.world;
  if (turn.keeps_figures(dead)) ++dead.figures.deaths;
  Unit* killer = world.find(killed_by);
  if (killer != nullptr && killer->master != UnitId::none) killer = world.find(killer->master);
  if (killer == nullptr || killer->team == dead.team || dead.master != UnitId::none) return;
  if (turn.keeps_figures(*killer)) ++killer->figures.kills;
  tally(*killer, Tally::Of::kills, number(dead.type));
  const auto score = std::ranges::find(world.scores, killer->team, &Score::team);
  if (score != world.scores.end()) ++score->points;
}

}  // namespace

void count_deeds(const Turn& turn) {
  if (turn.world.is_over) return;
  for (const Event& event : turn.scratch.events) {
    const bool is_use = event.kind == EventKind::item && event.from == number(Handling::use);
    Unit* unit = is_use || event.kind == EventKind::death ? turn.world.find(event.unit) : nullptr;
    if (unit == nullptr) continue;
    if (is_use) {
      tally(*unit, Tally::Of::uses, event.subject);
    } else {
      count_death(turn, *unit, event.other);
    }
  }
}

}  // namespace riposte::sim
