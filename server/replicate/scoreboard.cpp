#include "replicate/scoreboard.hpp"

#include "replicate/emptied.hpp"
#include "sim/state/variables.hpp"
#include "wire/limits.hpp"

namespace riposte::replicate {
namespace {

static_assert(wire::most_described_variables == sim::max_variables);
static_assert(wire::most_described_timers == sim::max_timers);

template <class Visit>
void for_each_variable(const sim::World& world, const sim::Definitions& definitions, Visit visit) {
  for (std::uint32_t place = 1; place < definitions.variables.size(); ++place) {
    const sim::VariableIndex index{place};
    if (sim::is_in_match(definitions.variables[index].mode, world)) visit(index, definitions.variables[index]);
  }
}

/// Adds the variable, with no value yet, for each team that has taken part, which with no mode is not on the
/// scoreboard; and for any other team that has a value.
void add_teams(const sim::World& world, sim::VariableIndex variable, std::vector<wire::BoardVariable>& out) {
  const auto first = std::ssize(out);
  const auto add = [&](std::uint16_t team) { out.push_back({number(variable), team}); };
  for (const sim::Score& score : world.scores) add(score.team);
  for (const sim::Unit& unit : world.scores.empty() ? std::span(world.units) : std::span<const sim::Unit>())
    add(unit.team);
  for (const sim::VariableValue& held : world.variables) {
    if (held.variable == variable) add(held.team);
  }
  std::ranges::sort(out.begin() + first, out.end(), {}, &wire::BoardVariable::owner);
  out.erase(std::unique(out.begin() + first, out.end()), out.end());
}

void add_board_variables(const sim::World& world, const sim::Definitions& definitions, Audience audience,
                         std::vector<wire::BoardVariable>& out) {
  for_each_variable(world, definitions, [&](sim::VariableIndex index, const sim::VariableDef& variable) {
    if (audience == Audience::clients &&
        (variable.seen_by != sim::SeenBy::all || variable.scope == sim::VariableScope::unit))
      return;
    const auto add = [&](std::uint32_t owner, const std::vector<sim::VariableValue>& values) {
      out.push_back({number(index), owner, sim::value_in(values, definitions, index).raw});
    };
    if (variable.scope == sim::VariableScope::match) return add(0, world.variables);
    if (variable.scope == sim::VariableScope::unit) {
      for (const sim::Unit& unit : world.units) add(number(unit.id), unit.variables);
      return;
    }
    const std::size_t first = out.size();
    add_teams(world, index, out);
    for (wire::BoardVariable& each : std::span(out).subspan(first))
      each.value = sim::value_in(world.variables, definitions, index, static_cast<std::uint16_t>(each.owner)).raw;
  });
}

void set_phase(const sim::World& world, const sim::Mode& mode, wire::Scoreboard& board) {
  board.phase = wire::Phase::playing;
  if (world.is_over) {
    board.phase = wire::Phase::over;
    if (world.winner > 0) board.winner = static_cast<std::uint16_t>(world.winner - 1);
  } else if (world.round_in > 0) {
    board.phase = wire::Phase::between_rounds;
    board.ends = world.tick + world.round_in;
  } else if (world.ticks_played(mode) < 0) {
    board.phase = wire::Phase::countdown;
    board.ends = world.round_began + mode.countdown;
  } else if (mode.time_limit > 0) {
    board.ends = world.round_began + mode.countdown + mode.time_limit;
  }
}

}  // namespace

wire::Scoreboard scoreboard_of(const sim::World& world, const sim::Definitions& definitions, Audience audience,
                               wire::Scoreboard spare) {
  wire::Scoreboard board{.wave = world.wave,
                         .scores = emptied(spare.scores),
                         .figures = emptied(spare.figures),
                         .rounds_played = world.rounds_played,
                         .variables = emptied(spare.variables),
                         .timers = emptied(spare.timers)};
  add_board_variables(world, definitions, audience, board.variables);
  if (world.mode == sim::ModeIndex::none && !world.is_over) return board;
  set_phase(world, definitions.modes[world.mode], board);
  for (const sim::Score& score : world.scores) board.scores.push_back({score.team, score.points});
  for (const sim::RunningTimer& running : world.timers) {
    const std::int64_t ticks = std::max<std::int64_t>(1, divide_rounded(running.left, Decimal::scale));
    board.timers.push_back({number(running.timer), world.tick + static_cast<Ticks>(ticks)});
  }
  if (audience == Audience::clients && !world.is_over) return board;
  for (const sim::Unit& unit : world.units) board.figures.push_back(figures_of(unit));
  return board;
}

wire::UnitFigures figures_of(const sim::Unit& unit) {
  const sim::MatchStats& f = unit.match_stats;
  return {unit.id,
          f.kills,
          f.deaths,
          f.hits,
          f.guards,
          std::min(f.damage_dealt, wire::most_damage_shown),
          std::min(f.damage_taken, wire::most_damage_shown),
          f.assists};
}

void add_variables(const sim::Unit& unit, const sim::World& world, const sim::Definitions& definitions,
                   sim::SeenBy seen_by, std::vector<wire::VisibleVariable>& out) {
  for_each_variable(world, definitions, [&](sim::VariableIndex index, const sim::VariableDef& variable) {
    if (variable.seen_by != seen_by) return;
    if (variable.scope == sim::VariableScope::unit)
      out.push_back({number(index), sim::value_in(unit.variables, definitions, index).raw});
    if (variable.scope == sim::VariableScope::team && seen_by == sim::SeenBy::owner)
      out.push_back({number(index), sim::value_in(world.variables, definitions, index, unit.team).raw});
  });
}

}  // namespace riposte::replicate
