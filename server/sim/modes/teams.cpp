#include "sim/modes/teams.hpp"

#include "sim/movement/movers.hpp"
#include "sim/state/variables.hpp"

namespace riposte::sim {
namespace {

void change_variable(const TickContext& ctx, VariableIndex variable, Unit* unit, std::int32_t team, Decimal by,
                     bool adds) {
  const VariableDef& defined = ctx.definitions.variables[variable];
  if (!is_in_match(defined.mode, ctx.world)) return;
  if (defined.scope != VariableScope::unit) unit = nullptr;
  if (defined.scope != VariableScope::team) team = unit != nullptr ? unit->team : -1;
  if (defined.scope != VariableScope::match && team < 0) return;
  std::vector<VariableValue>& values = unit != nullptr ? unit->variables : ctx.world.variables;
  const auto owner = static_cast<std::uint16_t>(defined.scope == VariableScope::team ? team : 0);
  const Decimal before = value_in(values, ctx.definitions, variable, owner);
  if (adds) by.raw += before.raw;
  if (!store_in(values, ctx.definitions, {variable, owner, by})) return;
  displace_units(ctx, variable, before);
  ctx.note({Occasion::change, number(variable), unit != nullptr ? unit->id : UnitId::none, team});
}

}  // namespace

const Score* find_score(const World& world, std::uint16_t team) {
  const auto found = std::ranges::lower_bound(world.scores, team, {}, &Score::team);
  return found != world.scores.end() && found->team == team ? &*found : nullptr;
}

Score& score_of(World& world, std::uint16_t team) {
  const auto found = std::ranges::lower_bound(world.scores, team, {}, &Score::team);
  return found != world.scores.end() && found->team == team ? *found : *world.scores.insert(found, {team});
}

std::uint16_t side_of(const World& world, std::uint16_t team) {
  const Score* score = find_score(world, team);
  return score == nullptr || score->side == 0 ? team : static_cast<std::uint16_t>(score->side - 1);
}

std::int32_t top_score_of(const World& world) {
  return world.scores.empty() ? 0 : std::ranges::max(world.scores, {}, &Score::points).points;
}

std::int32_t leader_of(const World& world) {
  const std::int32_t top = top_score_of(world);
  if (std::ranges::count(world.scores, top, &Score::points) != 1) return -1;
  return std::ranges::find(world.scores, top, &Score::points)->team;
}

void add_points(const TickContext& ctx, std::uint16_t team, std::int64_t points) {
  if (points == 0) return;
  Score& score = score_of(ctx.world, team);
  score.points = static_cast<std::int32_t>(std::clamp(score.points + points, -most_points, most_points));
  ctx.emit({.kind = EventKind::score, .from = team, .amount = score.points});
}

void change_team(const TickContext& ctx, Unit& unit, std::uint16_t team) {
  unit.own_team = 0;
  if (unit.team == team) return;
  World& world = ctx.world;
  score_of(world, team);
  ctx.scratch.rules.has_headcount_changed = true;
  ctx.scratch.rules.work += std::ssize(world.units);
  for (Unit& each : world.units) {
    if (each.id != unit.id && each.master != unit.id) continue;
    each.team = team;
    ctx.emit({.kind = EventKind::team, .unit = each.id, .amount = team});
  }
  for (Unit& each : world.units) {
    const auto is_ally = [&](UnitId id) { return world.find(id) != nullptr && world.find(id)->team == each.team; };
    if (is_ally(each.lock)) each.lock = UnitId::none;
    if (is_ally(each.ai.target))
      each.ai = {.profile = each.ai.profile,
                 .first_profile = each.ai.first_profile,
                 .route = each.ai.route,
                 .stop = each.ai.stop,
                 .rules_spent = each.ai.rules_spent};
  }
}

void set_variable(const TickContext& ctx, VariableIndex variable, Unit* unit, std::int32_t team, Decimal value) {
  change_variable(ctx, variable, unit, team, value, false);
}

void add_to_variable(const TickContext& ctx, VariableIndex variable, Unit* unit, std::int32_t team, Decimal amount) {
  change_variable(ctx, variable, unit, team, amount, true);
}

}  // namespace riposte::sim
