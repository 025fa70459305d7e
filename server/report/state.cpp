#include "report/state.hpp"

#include <set>

#include "replicate/view.hpp"
#include "report/event_lines.hpp"
#include "report/result.hpp"
#include "sim/abilities/skill_use.hpp"

namespace riposte::report {
namespace {

Json ratio(std::int64_t part, std::int64_t whole) {
  return to_json(Decimal{divide_rounded(Wide{part} * Decimal::scale, std::max<std::int64_t>(1, whole))});
}
Json metres(std::int32_t steps) { return ratio(steps, wire::steps_per_metre); }
Json metres(const std::array<std::int32_t, 3>& steps) { return {metres(steps[0]), metres(steps[1]), metres(steps[2])}; }
Json degrees(std::int64_t steps, std::int64_t in_a_turn) { return ratio(steps * 360, in_a_turn); }

Json names_in(std::uint64_t mask, const std::vector<std::string>& names) {
  Json found = Json::array();
  for (std::size_t bit = 0; bit < std::min<std::size_t>(names.size(), 64); ++bit) {
    if ((mask >> bit & 1) != 0) found.push_back(names[bit]);
  }
  return found;
}

Json machine_json(const wire::VisibleMachine& machine, const wire::Description& description) {
  const wire::State& state = description.states.at(machine.state);
  return {{"state", state.id},
          {"time", ratio(machine.time, std::int64_t{state.ticks} * wire::time_per_tick)},
          {"speed", ratio(machine.speed, wire::time_per_tick)},
          {"entries", machine.entries},
          {"moveset", state.moveset}};
}

Json unit_json(const wire::VisibleUnit& unit, const wire::Description& description, const wire::Names& names) {
  const wire::UnitType& type = description.unit_types.at(unit.type);
  Json json{{"id", number(unit.id)},
            {"name", name_of(unit.id, names)},
            {"type", type.id},
            {"team", unit.team},
            {"seat", unit.seat},
            {"hp", unit.hp},
            {"max_hp", std::int64_t{type.hp} + unit.hp_bonus},
            {"position", metres({unit.x, unit.y, unit.z})},
            {"yaw", degrees(unit.yaw, wire::yaw_steps)}};
  json.update(machine_json(unit.machines[0], description));
  Json layers = Json::object();
  for (std::size_t layer = 1; layer < unit.machines.size(); ++layer) {
    if (unit.machines.at(layer).running)
      layers[std::to_string(layer)] = machine_json(unit.machines.at(layer), description);
  }
  Json stacks = Json::object();
  Json ends = Json::object();
  for (const wire::VisibleEffect& effect : unit.effects) {
    const std::string& id = description.effects.at(effect.effect - 1);
    stacks[id] = stacks.value(id, std::int64_t{0}) + effect.stacks;
    if (effect.ends != Tick{}) ends[id] = std::max(ends.value(id, 0U), number(effect.ends));
  }
  Json tags = names_in(unit.tags, description.tags);
  for (const wire::VisibleTag& more : unit.more_tags) tags.push_back(description.tags.at(more.tag));
  Json variables = Json::object();
  for (const wire::VisibleVariable& held : unit.variables)
    variables[description.variables.at(held.variable - 1).id] = to_json(Decimal{held.value});
  Json parts = Json::object();
  for (const wire::Part& part : type.parts) {
    const auto damaged = std::ranges::find(unit.part_damage, part.part, &wire::VisiblePart::part);
    if (part.hp > 0)
      parts[description.parts.at(part.part - 1)] = part.hp - (damaged == unit.part_damage.end() ? 0 : damaged->damage);
  }
  json.update(
      {{"layers", std::move(layers)},
       {"grounded", unit.grounded},
       {"stoop", metres(unit.stoop)},
       {"aim", {degrees(unit.aim_yaw, wire::aim_steps), degrees(unit.aim_pitch, wire::aim_steps)}},
       {"lock", name_of(unit.lock, names)},
       {"level", std::int64_t{unit.levels_gained} + 1},
       {"weapon", unit.weapon == 0 ? Json() : Json(description.items.at(unit.weapon - 1).id)},
       {"shield", unit.shield},
       {"effects", std::move(stacks)},
       {"effects_end", std::move(ends)},
       {"tags", std::move(tags)},
       {"switches", names_in(unit.switches, description.switches)},
       {"master", name_of(unit.master, names)},
       {"time_scale", ratio(unit.time_scale, wire::time_per_tick)},
       {"variables", std::move(variables)},
       {"parts", std::move(parts)},
       {"parent", name_of(unit.parent, names)},
       {"attachment", unit.attachment == 0 ? Json() : Json(description.attachments.at(unit.attachment - 1).id)}});
  return json;
}

Json thing_json(const wire::VisibleThing& thing, const wire::Description& description, const wire::Names& names) {
  constexpr std::array stages{"waiting", "flying", "returning", "stuck", "pickup"};
  const bool is_pickup = thing.stage == wire::ThingStage::pickup;
  return {{"id", number(thing.id)},
          {"type", is_pickup ? description.items.at(thing.type - 1).id : description.projectiles.at(thing.type - 1).id},
          {"stage", stages.at(number(thing.stage))},
          {"owner", name_of(thing.owner, names)},
          {"team", thing.team},
          {"count", thing.count},
          {"position", metres(thing.position)},
          {"velocity", metres(thing.velocity)}};
}

void add_own(Json& json, const sim::Unit& unit, const sim::World& world, const sim::Definitions& definitions) {
  const wire::Own own = replicate::own_view_of(unit, world, definitions);
  Json resources = Json::object();
  for (const wire::OwnResource& resource : own.resources)
    resources[definitions.resources.at(resource.resource)] = to_json(Decimal{resource.amount});
  Json cooldowns = Json::object();
  for (const wire::OwnSkill& skill : own.skills) {
    if (skill.ready_in > 0)
      cooldowns[definitions.skills.at(skill.skill).id] = ratio(skill.ready_in, definitions.tick_rate);
  }
  Json items = Json::object();
  for (const wire::OwnItem& item : own.items) items[definitions.items.at(item.item).id] = item.count;
  const Vec3& at = unit.position;
  json.update({{"position", {to_json(at.x.to_decimal()), to_json(at.y.to_decimal()), to_json(at.z.to_decimal())}},
               {"yaw", to_json(Decimal{unit.yaw.to_decimal().raw % full_turn.to_decimal().raw})},
               {"resources", std::move(resources)},
               {"cooldowns", std::move(cooldowns)},
               {"items", std::move(items)},
               {"poise", own.poise},
               {"guard_points", own.guard_points},
               {"combo", own.combo},
               {"stats", stats_of(unit, definitions)},
               {"variables", variables_of(unit, world, definitions)},
               {"kills", unit.match_stats.kills},
               {"deaths", unit.match_stats.deaths},
               {"assists", unit.match_stats.assists},
               {"loadout", text_or_null(definitions.loadouts[unit.loadout].id)},
               {"ai", text_or_null(definitions.ais[unit.ai.profile].id)}});
}

}  // namespace

Json view_json(const wire::VisibleWorld& view, const wire::Description& description, const wire::Names& names) {
  Json json{{"tick", number(view.tick)}, {"units", Json::array()}, {"things", Json::array()}};
  for (const wire::VisibleUnit& unit : view.units) json["units"].push_back(unit_json(unit, description, names));
  for (const wire::VisibleThing& thing : view.things) json["things"].push_back(thing_json(thing, description, names));
  const wire::Scoreboard& board = view.scoreboard;
  if (board.phase == wire::Phase::no_mode && board.variables.empty()) return json;
  Json timers = Json::object();
  for (const wire::VisibleTimer& running : board.timers)
    timers[description.timers.at(running.timer - 1).id] = number(running.ends);
  json["result"] = standing_of(board, description);
  json["result"].update({{"phase_ends", number(board.ends)}, {"timers", std::move(timers)}});
  return json;
}

Json world_json(const sim::World& world, const replay::Content& content, const wire::Names& names) {
  wire::VisibleWorld view = replicate::view_of(world, content.definitions);
  view.scoreboard = replicate::scoreboard_of(world, content.definitions, replicate::Audience::results);
  Json json = view_json(view, content.description, names);
  for (std::size_t i = 0; i < world.units.size(); ++i)
    add_own(json["units"][i], world.units[i], world, content.definitions);
  return json;
}

Json winner_of(const wire::VisibleWorld& view) {
  wire::Scoreboard board{.phase = view.scoreboard.phase, .winner = view.scoreboard.winner};
  if (board.phase == wire::Phase::no_mode) {
    std::set<std::uint16_t> teams;
    std::set<std::uint16_t> standing;
    for (const wire::VisibleUnit& unit : view.units) {
      teams.insert(unit.team);
      if (unit.hp > 0 && unit.master == UnitId::none) standing.insert(unit.team);
    }
    if (teams.size() > 1 && standing.size() < 2) board.phase = wire::Phase::over;
    if (teams.size() > 1 && standing.size() == 1) board.winner = *standing.begin();
  }
  const Json all = standing_of(board, {});
  return {{"outcome", all["outcome"]}, {"winner", all["winner"]}};
}

}  // namespace riposte::report
