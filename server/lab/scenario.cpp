#include "lab/scenario.hpp"

#include <limits>

#include <fmt/core.h>

#include "core/text.hpp"
#include "lab/limits.hpp"
#include "lab/script.hpp"
#include "pack/files.hpp"
#include "report/spawn_reader.hpp"

namespace riposte::lab {
namespace {

using report::JsonValue;

constexpr std::int64_t max_degrees = 1'000'000;

class ScenarioReader {
 public:
  explicit ScenarioReader(Scenario& scenario)
      : scenario_(scenario), definitions_(scenario.content->definitions), spawns_(scenario.commands[Tick{}].spawns) {}

  void read(const JsonValue& root) {
    scenario_.world.seed = root["seed"].whole(0, std::numeric_limits<std::uint64_t>::max()).value_or(1);
    // With no arena to judge them by, its units' places would only add to the noise.
    knows_arena_ = report::read_setting(root, definitions_, scenario_.world);
    scenario_.last_tick = tick_of(root["ticks"], 0);
    for (const JsonValue& unit : root["units"].required().items(sim::max_units)) read_unit(unit);
    for (const JsonValue& input : root["inputs"].items(max_scenario_bytes)) read_input(input);
    script_.add_to(scenario_.commands);
  }

 private:
  static Tick tick_of(const JsonValue& value, std::uint64_t least) {
    return static_cast<Tick>(value.required().whole(least, max_scenario_ticks).value_or(least));
  }

  void read_unit(const JsonValue& unit) {
    if (!unit.has_only({"ai", "route", "player", "cosmetic"}, report::spawn_keys())) return;
    const JsonValue name = unit["name"].required();
    sim::Spawn& spawn = spawns_.emplace_back(report::read_spawn(unit, definitions_));
    spawn.id = static_cast<UnitId>(spawns_.size());
    if (!spawn.player.empty()) spawn.seat = ++seats_;
    if (name) take_name(name, spawn);
    if (!knows_arena_) return;
    report::read_place(unit, definitions_.arenas[scenario_.world.arena], spawn);
    if (!spawn.roams) unit["position"].required();
  }

  void take_name(const JsonValue& value, const sim::Spawn& spawn) {
    const auto [entry, is_new] = units_.emplace(spawn.name, spawn.id);
    if (!is_new)
      value.report(
          fmt::format("{} is already the name of units[{}]", in_quotes(spawn.name), number(entry->second) - 1));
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
    if (!input.has_only({"tick", "unit", "press", "hold", "release", "move", "aim", "rewind"})) return;
    if (!input["press"] && !input["hold"] && !input["release"] && !input["move"] && !input["aim"] && !input["rewind"]) {
      input.report("must have one of press, hold, release, move, aim and rewind");
    }
    const Tick tick = tick_of(input["tick"], 1);
    Acts& acts = script_.at(tick, scripted_unit(input["unit"]).value_or(UnitId::none));
    acts.taps |= button_of(input["press"]);
    acts.holds |= button_of(input["hold"]);
    acts.releases |= button_of(input["release"]);
    read_pair(input["move"], sim::max_move_input / Decimal::scale, acts.move);
    read_pair(input["aim"], max_degrees, acts.aim);
    read_rewind(input["rewind"], acts.rewind);
    if (input["aim"] && acts.aim && abs(Angle::from(acts.aim->second)) > quarter_turn) {
      input["aim"].report("must be [yaw, pitch], with a pitch from -90 to 90");
    }
  }

  void read_rewind(const JsonValue& value, std::optional<Ticks>& rewind) {
    const auto ticks = value.whole(0, 1000);
    if (!ticks) return;
    if (rewind && *rewind != static_cast<Ticks>(*ticks))
      value.report("differs from another for this unit on this tick");
    rewind = static_cast<Ticks>(*ticks);
    scenario_.world.keeps_trails = true;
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
  std::uint16_t seats_ = 0;
  Script script_;
};

}  // namespace

Result<Scenario> parse_scenario(std::string_view text, const std::string& file, pack::Pack pack) {
  auto document = report::JsonDocument::parse(text);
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
