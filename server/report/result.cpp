#include "report/result.hpp"

#include "core/hash.hpp"
#include "replicate/view.hpp"
#include "report/spawn_reader.hpp"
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
      modifiers.push_back({{"attribute", enum_names<sim::Stat>.at(number(perk.stat))},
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

Json fate_of(const replay::Player& player, const sim::Unit& unit, bool is_kicked, const sim::Definitions& definitions) {
  Json fate{{"seat", player.seat}, {"name", player.name},
            {"team", unit.team},   {"unit", definitions.unit_types[unit.type].id},
            {"kicked", is_kicked}, {"level", unit.level()},
            {"hp", unit.hp}};
  fate.update(figures_of(replicate::figures_of(unit)));
  Json kills = Json::object();
  Json uses = Json::object();
  for (const sim::StatCounter& counter : unit.counters) {
    if (counter.of == sim::StatCounter::Of::kills) {
      kills[definitions.unit_types.at(counter.subject).id] = counter.count;
    } else {
      uses[definitions.items.at(counter.subject).id] = counter.count;
    }
  }
  Json resources = Json::object();
  for (const wire::OwnResource& resource : replicate::own_view_of(unit, definitions).resources)
    resources[definitions.resources.at(resource.resource)] = to_json(Decimal{resource.amount});
  fate.update({{"kills_by_unit", std::move(kills)},
               {"items_used", std::move(uses)},
               {"resources", std::move(resources)},
               {"inventory", inventory_of(unit, definitions)}});
  return fate;
}

}  // namespace

Json standing_of(const wire::Scoreboard& board) {
  const char* outcome = board.winner ? "win" : "draw";
  Json scores = Json::array();
  for (const wire::TeamScore& score : board.scores) scores.push_back({{"team", score.team}, {"points", score.points}});
  return {{"outcome", board.phase == wire::Phase::over ? outcome : "unfinished"},
          {"winner", board.winner ? Json(*board.winner) : Json()},
          {"wave", board.wave},
          {"scores", std::move(scores)}};
}

Json figures_of(const wire::UnitFigures& figures) {
  return {{"kills", figures.kills},
          {"deaths", figures.deaths},
          {"hits", figures.hits},
          {"guards", figures.guards},
          {"damage_dealt", figures.damage_dealt},
          {"damage_taken", figures.damage_taken}};
}

Json result_of(const replay::Checkpoint& last) {
  const sim::World& world = last.world;
  const sim::Definitions& definitions = last.content->definitions;
  Json result = standing_of(replicate::scoreboard_of(world, definitions, false));
  Json players = Json::object();
  for (const auto& [id, player] : last.players)
    players[player.id] = fate_of(player, *world.find_even_retired(id), world.find(id) == nullptr, definitions);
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
