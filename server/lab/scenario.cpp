#include "lab/scenario.hpp"

#include <limits>

#include <fmt/core.h>

#include "core/text.hpp"
#include "lab/json_reader.hpp"
#include "lab/limits.hpp"
#include "lab/script.hpp"
#include "pack/files.hpp"
#include "wire/limits.hpp"

namespace riposte::lab {
namespace {

constexpr std::int64_t max_degrees = 1'000'000;
constexpr std::int64_t max_respawn_seconds = 86'400;

class ScenarioReader {
 public:
  explicit ScenarioReader(Scenario& scenario)
      : scenario_(scenario), definitions_(scenario.content->definitions), spawns_(scenario.commands[Tick{}].spawns) {}

  void read(const JsonValue& root) {
    scenario_.world.seed = root["seed"].whole(0, std::numeric_limits<std::uint64_t>::max()).value_or(1);
    scenario_.world.friendly_fire = root["friendly_fire"].boolean().value_or(false);
    scenario_.world.shared_hit_stop = root["shared_hit_stop"].boolean().value_or(false);
    scenario_.world.arena = find(root["arena"], definitions_.arenas, "an arena of the pack");
    // With no arena to judge them by, its units' places would only add to the noise.
    knows_arena_ = !root["arena"] || scenario_.world.arena != sim::ArenaIndex::open_floor;
    scenario_.world.mode = find(root["mode"], definitions_.modes, "a mode of the pack");
    scenario_.last_tick = tick_of(root["ticks"], 0);
    for (const JsonValue& unit : root["units"].required().items(sim::max_units)) read_unit(unit);
    for (const JsonValue& input : root["inputs"].items(max_scenario_bytes)) read_input(input);
    script_.add_to(scenario_.commands);
  }

 private:
  static Tick tick_of(const JsonValue& value, std::uint64_t least) {
    return static_cast<Tick>(value.required().whole(least, max_scenario_ticks).value_or(least));
  }

  /// The first of the list if there is no value, or it is not found.
  template <class Index, class Defined>
  static Index find(const JsonValue& value, const IndexedBy<Index, Defined>& list, const char* what) {
    const auto id = value.text();
    if (!id) return {};
    const auto found = id->empty() ? std::nullopt : sim::find_id(list, *id);
    if (!found) value.report_unknown(what, sim::ids_of(list));
    return found.value_or(Index{});
  }

  void read_place(const JsonValue& unit, sim::Spawn& spawn) const {
    const sim::Arena& arena = definitions_.arenas[scenario_.world.arena];
    spawn.roams = !unit["position"] && !arena.spawn_points.empty();
    if (spawn.roams && unit["yaw"]) unit["yaw"].report("needs a position: a spawn point has a yaw of its own");
    spawn.yaw = wrapped(Angle::from(unit["yaw"].decimal(-max_degrees, max_degrees).value_or(Decimal{})));
    if (const auto route = unit["route"].text()) {
      const auto found = std::ranges::find(arena.routes, *route, &sim::Route::id);
      if (found == arena.routes.end()) unit["route"].report_unknown("a route of the arena", sim::ids_of(arena.routes));
      if (!unit["ai"]) unit["route"].report("needs an ai to walk it");
      spawn.route = static_cast<std::uint32_t>(found - arena.routes.begin() + 1);
    }
    if (spawn.roams) return;
    if (const auto at = unit["position"].required().decimals(3, sim::world_reach_metres); !at.empty()) {
      spawn.position = {Fixed::from(at[0]), Fixed::from(at[1]), Fixed::from(at[2])};
      if (const char* fault = arena.fault_in_place(spawn.position))
        unit["position"].report(fmt::format("is {}", fault));
    }
  }

  void read_unit(const JsonValue& unit) {
    if (!unit.has_only({"name", "unit", "team", "position", "yaw", "ai", "route", "respawn", "level"})) return;
    sim::Spawn& spawn = spawns_.emplace_back();
    spawn.id = static_cast<UnitId>(spawns_.size());
    read_name(unit["name"], spawn);
    spawn.type = find(unit["unit"].required(), definitions_.unit_types, "a unit of the pack");
    spawn.team = static_cast<std::uint16_t>(
        unit["team"].required().whole(0, std::numeric_limits<std::uint16_t>::max()).value_or(0));
    if (knows_arena_) read_place(unit, spawn);
    spawn.ai = find(unit["ai"], definitions_.ais, "an AI of the pack");
    spawn.level = static_cast<std::int32_t>(unit["level"].whole(1, sim::max_level).value_or(1));
    spawn.respawn_delay =
        sim::to_ticks(unit["respawn"].decimal(0, max_respawn_seconds).value_or(Decimal{}), definitions_.tick_rate);
  }

  void read_name(const JsonValue& value, sim::Spawn& spawn) {
    const auto name = value.required().text();
    if (!name) return;
    if (name->empty() || name->size() > wire::max_name_bytes || has_control(*name)) {
      value.report(fmt::format("must have from 1 to {} bytes, and no control characters", wire::max_name_bytes));
    }
    const auto [entry, is_new] = units_.emplace(spawn.name = *name, spawn.id);
    if (!is_new)
      value.report(fmt::format("{} is already the name of units[{}]", in_quotes(*name), number(entry->second) - 1));
    names_.emplace_back(entry->first);
  }

  std::optional<UnitId> scripted_unit(const JsonValue& value) const {
    const auto name = value.required().text();
    if (!name) return std::nullopt;
    const auto found = units_.find(*name);
    if (found == units_.end()) {
      value.report_unknown("the name of a unit in this scenario", names_);
      return std::nullopt;
    }
    if (spawns_[number(found->second) - 1].ai != sim::AiIndex::none) {
      value.report(in_quotes(*name) + " has an AI, so it takes no inputs");
    }
    return found->second;
  }

  sim::Buttons button_of(const JsonValue& value) const {
    const auto name = value.text();
    if (!name) return 0;
    const auto button = definitions_.find_button(*name);
    if (!button) value.report_unknown("a button of the pack", definitions_.buttons);
    return button.value_or(0);
  }

  void read_input(const JsonValue& input) {
    if (!input.has_only({"tick", "unit", "press", "hold", "release", "move", "aim"})) return;
    if (!input["press"] && !input["hold"] && !input["release"] && !input["move"] && !input["aim"]) {
      input.report("must have one of press, hold, release, move and aim");
    }
    const Tick tick = tick_of(input["tick"], 1);
    Acts& acts = script_.at(tick, scripted_unit(input["unit"]).value_or(UnitId::none));
    acts.taps |= button_of(input["press"]);
    acts.holds |= button_of(input["hold"]);
    acts.releases |= button_of(input["release"]);
    read_pair(input["move"], sim::max_move_input / Decimal::scale, acts.move);
    read_pair(input["aim"], max_degrees, acts.aim);
    if (input["aim"] && acts.aim && abs(Angle::from(acts.aim->second)) > quarter_turn) {
      input["aim"].report("must be [yaw, pitch], with a pitch from -90 to 90");
    }
  }

  /// Inputs come in any order, so two that disagree about one tick have no last word.
  static void read_pair(const JsonValue& value, std::int64_t reach, std::optional<Acts::Pair>& pair) {
    const std::vector<Decimal> read = value.decimals(2, reach);
    if (read.empty()) return;
    if (pair && *pair != Acts::Pair{read[0], read[1]}) value.report("differs from another for this unit on this tick");
    pair = {read[0], read[1]};
  }

  Scenario& scenario_;
  const sim::Definitions& definitions_;
  std::vector<sim::Spawn>& spawns_;

  std::map<std::string, UnitId> units_;
  std::vector<std::string_view> names_;
  bool knows_arena_ = true;
  Script script_;
};

}  // namespace

Result<Scenario> parse_scenario(std::string_view text, const std::string& file, pack::Pack pack) {
  auto document = JsonDocument::parse(text);
  if (!document) return Error{fmt::format("{}: {}", file, document.error().message)};
  const JsonValue root(*document);
  Scenario scenario;
  if (root.has_only(
          {"seed", "tick_rate", "ticks", "friendly_fire", "shared_hit_stop", "arena", "mode", "units", "inputs"})) {
    const auto tick_rate =
        root["tick_rate"].whole(sim::min_tick_rate, sim::max_tick_rate).value_or(sim::default_tick_rate);
    scenario.content = replay::make_content(std::move(pack), static_cast<int>(tick_rate));
    ScenarioReader(scenario).read(root);
  }
  if (auto problems = document->problems(file)) return *std::move(problems);
  return scenario;
}

Result<Scenario> read_scenario(const std::filesystem::path& file, pack::Pack pack) {
  const std::string name = printable(file.string());
  const auto text = pack::read_file(file, max_scenario_bytes);
  if (!text) return Error{fmt::format("{}: {}", name, text.error().message)};
  return parse_scenario(*text, name, std::move(pack));
}

}  // namespace riposte::lab
