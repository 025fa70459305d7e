#include "report/result.hpp"

#include "core/hash.hpp"
#include "replay/players.hpp"
#include "replicate/view.hpp"
#include "report/spawn_reader.hpp"
#include "sim/state/variables.hpp"
#include "sim/state/world_hash.hpp"

namespace riposte::report {
namespace {

/// In the shape that a seat's `items` takes, so that it can be brought to the next match.
Json inventory_of(const sim::Unit& unit, const sim::Definitions& definitions) {
  Json inventory = Json::array();
  for (const sim::ItemStack& stack : unit.inventory) {
    Json modifiers = Json::array();
    for (const sim::Perk& perk : unit.build.perks) {
      if (perk.item != stack.item) continue;
      modifiers.push_back(
          {{"attribute", perk.own_stat == sim::StatIndex::none ? enum_names<sim::Stat>.at(number(perk.stat))
                                                               : definitions.stats[perk.own_stat].id},
           {"operation", enum_names<sim::Operation>.at(number(perk.operation))},
           {"value", to_json(perk.value)}});
    }
    inventory.push_back({{"item", definitions.items[stack.item].id},
                         {"count", stack.count},
                         {"loaded", stack.loaded},
                         {"equipped", stack.equipped},
                         {"modifiers", std::move(modifiers)}});
  }
  return inventory;
}

Json deeds_json(const replay::Deeds& deeds, const sim::Definitions& definitions) {
  Json json = figures_of(replay::figures_in(deeds));
  json.update({{"kills_by_unit", Json::object()}, {"items_used", Json::object()}});
  for (const auto& [key, count] : deeds) {
    const auto& [kind, subject] = key;
    if (count <= 0) continue;
    if (kind == replay::Deed::kills && subject < definitions.unit_types.size())
      json["kills_by_unit"][definitions.unit_types.at(subject).id] = count;
    if (kind == replay::Deed::uses && subject < definitions.items.size())
      json["items_used"][definitions.items.at(subject).id] = count;
  }
  return json;
}

Json fate_of(const replay::Player& player, const sim::Unit& unit, const sim::World& world,
             const sim::Definitions& definitions) {
  Json fate{{"seat", player.seat},
            {"name", player.name},
            {"team", unit.team},
            {"unit", definitions.unit_types[unit.type].id},
            {"kicked", world.find(unit.id) == nullptr},
            {"level", unit.level()},
            {"hp", unit.hp}};
  const replay::Attendance& attendance = player.attendance;
  const replay::Deeds by_ai = replay::deeds_of_ai(attendance, unit, world.tick);
  replay::Deeds own = replay::deeds_of(unit, world.tick);
  for (const auto& [key, count] : by_ai) own[key] -= count;
  const auto seconds = [&](std::int64_t ticks) {
    return to_json(Decimal{divide_rounded(Wide{ticks} * 100, definitions.tick_rate) * (Decimal::scale / 100)});
  };
  const auto ai_ticks = by_ai.find(replay::ticks_key);
  Json ai{{"seconds", seconds(ai_ticks == by_ai.end() ? 0 : ai_ticks->second)}};
  ai.update(deeds_json(by_ai, definitions));
  fate.update(deeds_json(own, definitions));
  fate.update({{"connected_seconds", seconds(replay::ticks_connected(attendance, world.tick))},
               {"disconnections", attendance.disconnections},
               {"left", attendance.disconnections > 0 && !attendance.is_connected && world.find(unit.id) != nullptr},
               {"ai", std::move(ai)}});
  Json resources = Json::object();
  for (const wire::OwnResource& resource : replicate::own_view_of(unit, world, definitions).resources)
    resources[definitions.resources.at(resource.resource)] = to_json(Decimal{resource.amount});
  fate.update({{"resources", std::move(resources)},
               {"inventory", inventory_of(unit, definitions)},
               {"loadout", text_or_null(definitions.loadouts[unit.loadout].id)},
               {"variables", variables_of(unit, world, definitions)}});
  return fate;
}

}  // namespace

Json standing_of(const wire::Scoreboard& board, const wire::Description& description) {
  const char* outcome = board.winner ? "win" : "draw";
  const auto variables_in = [](const std::map<std::uint32_t, Json>& all, std::uint32_t owner) {
    return all.contains(owner) ? all.at(owner) : Json::object();
  };
  const std::map<std::uint32_t, Json> of_teams = variables_of(board, description, wire::VariableScope::team);
  Json scores = Json::array();
  for (const wire::TeamScore& score : board.scores)
    scores.push_back(
        {{"team", score.team}, {"points", score.points}, {"variables", variables_in(of_teams, score.team)}});
  return {{"outcome", board.phase == wire::Phase::over ? outcome : "unfinished"},
          {"winner", board.winner ? Json(*board.winner) : Json()},
          {"wave", board.wave},
          {"round", std::int64_t{board.rounds_played} + 1},
          {"scores", std::move(scores)},
          {"variables", variables_in(variables_of(board, description, wire::VariableScope::match), 0)}};
}

std::map<std::uint32_t, Json> variables_of(const wire::Scoreboard& board, const wire::Description& description,
                                           wire::VariableScope scope) {
  std::map<std::uint32_t, Json> owners;
  for (const wire::BoardVariable& held : board.variables) {
    const wire::Variable& variable = description.variables.at(held.variable - 1);
    if (variable.scope == scope) owners[held.owner][variable.id] = to_json(Decimal{held.value});
  }
  return owners;
}

Json variables_of(const sim::Unit& unit, const sim::World& world, const sim::Definitions& definitions) {
  Json values = Json::object();
  for (std::uint32_t place = 1; place < definitions.variables.size(); ++place) {
    const sim::VariableDef& variable = definitions.variables.at(place);
    if (variable.scope == sim::VariableScope::unit && sim::is_in_match(variable.mode, world))
      values[variable.id] = to_json(sim::value_in(unit.variables, definitions, sim::VariableIndex{place}));
  }
  return values;
}

Json stats_of(const sim::Unit& unit, const sim::Definitions& definitions) {
  Json values = Json::object();
  for (std::size_t place = 0; place < unit.derived.stats.size(); ++place)
    values[definitions.stats.at(place + 1).id] = to_json(unit.derived.stats[place]);
  return values;
}

Json figures_of(const wire::UnitFigures& figures) {
  return {{"kills", figures.kills},
          {"deaths", figures.deaths},
          {"assists", figures.assists},
          {"hits", figures.hits},
          {"guards", figures.guards},
          {"damage_dealt", figures.damage_dealt},
          {"damage_taken", figures.damage_taken}};
}

Json result_of(const replay::Checkpoint& last) {
  const sim::World& world = last.world;
  const sim::Definitions& definitions = last.content->definitions;
  Json result = standing_of(replicate::scoreboard_of(world, definitions, replicate::Audience::results),
                            last.content->description);
  Json players = Json::object();
  for (const auto& [id, player] : last.players)
    players[player.id] = fate_of(player, *world.find_even_retired(id), world, definitions);
  result.update({{"mode", text_or_null(definitions.modes[world.mode].id)},
                 {"arena", text_or_null(definitions.arenas[world.arena].id)},
                 {"pack", to_hex(last.content->pack.hash())},
                 {"tick_rate", definitions.tick_rate},
                 {"tick", number(world.tick)},
                 {"hash", to_hex(sim::hash(world))},
                 {"players", std::move(players)}});
  return result;
}

}  // namespace riposte::report
