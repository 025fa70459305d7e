#include "lab/scenario/scenario.hpp"

#include <cmath>
#include <limits>
#include <set>

#include <fmt/core.h>

#include "core/text.hpp"
#include "io/files.hpp"
#include "lab/limits.hpp"
#include "lab/scenario/branch.hpp"
#include "lab/scenario/expectations.hpp"
#include "lab/scenario/script.hpp"
#include "report/act_reader.hpp"
#include "report/spawn_reader.hpp"

namespace riposte::lab {
namespace {

using report::JsonValue;

constexpr std::int64_t max_degrees = 1'000'000;

class ScenarioReader {
 public:
  explicit ScenarioReader(Scenario& scenario) : scenario_(scenario), definitions_(scenario.content->definitions) {}

  void read(const JsonValue& root) {
    root["about"].text();
    sim::World& world = scenario_.world;
    world.seed =
        root["seed"].whole(0, std::numeric_limits<std::uint64_t>::max()).value_or(scenario_.is_branch ? world.seed : 1);
    if (scenario_.is_branch) {
      meet_the_cast();
    } else {
      // With no arena to judge them by, its units' places would only add to the noise.
      knows_arena_ = report::read_setting(root, definitions_, world);
      scenario_.commands[Tick{}];
      for (const JsonValue& unit : root["units"].required().items(sim::max_units)) read_unit(unit);
    }
    scenario_.last_tick = tick_of(root["ticks"], number(world.tick));
    const std::vector<JsonValue> inputs = root["inputs"].items(max_scenario_bytes);
    for (const JsonValue& input : inputs) {
      if (input["ai"] && units_.contains(input["unit"].verbatim()))
        run_by_ai_.erase(units_.at(input["unit"].verbatim()));
    }
    for (const JsonValue& input : inputs) read_input(input);
    for (const JsonValue& act : root["acts"].items(max_scenario_bytes)) read_act(act);
    script_.add_to(scenario_.commands, world);
    for (const JsonValue& expectation : root["expect"].items(max_expectations))
      scenario_.expectations.push_back(read_expectation(expectation, scenario_, names_));
  }

 private:
  static Tick tick_of(const JsonValue& value, std::uint64_t least) {
    return static_cast<Tick>(value.required().whole(least, max_scenario_ticks).value_or(least));
  }

  void meet(const std::string& name, UnitId unit, sim::AiIndex ai) {
    names_.emplace_back(units_.emplace(name, unit).first->first);
    if (ai != sim::AiIndex::none) run_by_ai_.insert(unit);
  }

  void meet_the_cast() {
    for (const sim::Unit& unit : scenario_.world.units) meet(scenario_.names[unit.id], unit.id, unit.ai.first_profile);
    for (const auto& entry : scenario_.commands) {
      for (const sim::Spawn& spawn : entry.second.spawns) meet(spawn.name, spawn.id, spawn.ai);
    }
  }

  void read_unit(const JsonValue& unit) {
    if (!unit.has_only({"ai", "route", "player", "cosmetic"}, report::spawn_keys())) return;
    const JsonValue name = unit["name"].required();
    std::vector<sim::Spawn>& spawns = scenario_.commands[Tick{}].spawns;
    sim::Spawn& spawn = spawns.emplace_back(report::read_spawn(unit, definitions_));
    spawn.id = static_cast<UnitId>(spawns.size());
    if (!spawn.player.empty()) spawn.seat = ++seats_;
    if (name) take_name(name, spawn);
    if (!knows_arena_) return;
    report::read_place(unit, definitions_.arenas[scenario_.world.arena], spawn);
    if (!spawn.roams) unit["position"].required();
  }

  void take_name(const JsonValue& value, const sim::Spawn& spawn) {
    if (const auto earlier = units_.find(spawn.name); earlier != units_.end())
      value.report(
          fmt::format("{} is already the name of units[{}]", in_quotes(spawn.name), number(earlier->second) - 1));
    meet(spawn.name, spawn.id, spawn.ai);
  }

  std::optional<UnitId> scripted_unit(const JsonValue& value) const {
    const auto name = value.required().text();
    if (!name) return std::nullopt;
    const auto found = units_.find(*name);
    if (found == units_.end()) {
      value.report_unknown("the name of a unit in this scenario", names_);
      return std::nullopt;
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
    constexpr auto controls =
        std::to_array<std::string_view>({"press", "hold", "release", "move", "aim", "point", "target", "rewind"});
    if (!input.has_only({"tick", "unit", "ai", "leave", "loadout"}, controls)) return;
    const bool has_controls =
        std::ranges::any_of(controls, [&](std::string_view key) { return static_cast<bool>(input[key]); });
    if (!has_controls && !input["ai"] && !input["leave"] && !input["loadout"])
      input.report("must have one of press, hold, release, move, aim, point, target, rewind, ai, leave and loadout");
    const Tick tick = tick_of(input["tick"], number(scenario_.world.tick) + 1);
    const UnitId unit = scripted_unit(input["unit"]).value_or(UnitId::none);
    if (input["ai"])
      scenario_.commands[tick].handovers.push_back(
          {unit, input["ai"].is_null() ? sim::AiIndex::none
                                       : report::find_id(input["ai"], definitions_.ais, "an AI of the pack")});
    if (input["leave"].boolean().value_or(false)) scenario_.commands[tick].retirements.push_back(unit);
    if (input["loadout"])
      scenario_.commands[tick].choices.push_back(
          {unit, report::find_id(input["loadout"], definitions_.loadouts, "a loadout of the pack")});
    if (!has_controls) return;
    if (run_by_ai_.contains(unit))
      input["unit"].report(in_quotes(input["unit"].verbatim()) +
                           R"( has an AI, so it takes no inputs unless one has "ai": null)");
    ScriptStep& step = script_.at(tick, unit);
    step.taps |= button_of(input["press"]);
    step.holds |= button_of(input["hold"]);
    step.releases |= button_of(input["release"]);
    if (const auto move = input["move"].decimals(2, sim::max_move_input / Decimal::scale); !move.empty())
      set_once(input["move"], step.move, {move[0], move[1]});
    read_aim(input["aim"], step);
    read_point(input["point"], step);
    read_target(input["target"], step);
    read_rewind(input["rewind"], step.rewind);
  }

  void read_act(const JsonValue& value) {
    const auto find = [&](const JsonValue& name) { return scripted_unit(name).value_or(UnitId::none); };
    const sim::OrderedAct act = report::read_act(value, definitions_, scenario_.world, find, {"tick"});
    if (value.is_object())
      scenario_.commands[tick_of(value["tick"], number(scenario_.world.tick) + 1)].acts.push_back(act);
  }

  /// To the millionth of a degree, so that a branch can say just what was recorded.
  static void read_aim(const JsonValue& value, ScriptStep& step) {
    if (value.decimals(2, max_degrees).empty()) return;
    const std::vector<JsonValue> parts = value.items(2);
    const auto angle = [](const JsonValue& part) {
      return Angle{std::llround(std::clamp(std::strtod(part.verbatim().c_str(), nullptr), -1e6, 1e6) * 1e6)};
    };
    set_once(value, step.aim, {wrapped(angle(parts[0])), angle(parts[1])});
    if (abs(angle(parts[1])) > quarter_turn) value.report("must be [yaw, pitch], with a pitch from -90 to 90");
  }

  static void read_point(const JsonValue& value, ScriptStep& step) {
    if (!value) return;
    sim::Cursor cursor;
    if (!value.is_null()) {
      const std::vector<Decimal> point = value.decimals(3, sim::world_reach_metres);
      cursor.has_point = true;
      std::ranges::transform(point, cursor.point.begin(),
                             [](Decimal metres) { return static_cast<std::int32_t>(divide_rounded(metres.raw, 10)); });
    }
    set_once(value, step.point, cursor);
  }

  /// A unit that has no name in the scenario, such as a summons, is given by its id.
  void read_target(const JsonValue& value, ScriptStep& step) const {
    if (!value) return;
    const std::string text = value.verbatim();
    const bool is_id =
        !units_.contains(text) && !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
    UnitId target = UnitId::none;
    if (is_id) {
      target = static_cast<UnitId>(value.whole(1, std::numeric_limits<std::uint32_t>::max()).value_or(0));
    } else if (!value.is_null()) {
      target = scripted_unit(value).value_or(UnitId::none);
    }
    set_once(value, step.target, target);
  }

  void read_rewind(const JsonValue& value, std::optional<Ticks>& rewind) {
    const auto ticks = value.whole(0, 1000);
    if (!ticks) return;
    set_once(value, rewind, static_cast<Ticks>(*ticks));
    scenario_.world.keeps_pose_history = true;
  }

  /// Inputs come in any order, so two that disagree about one tick have no last word.
  template <class Value>
  static void set_once(const JsonValue& source, std::optional<Value>& place, const Value& value) {
    if (place && *place != value) source.report("differs from another for this unit on this tick");
    place = value;
  }

  Scenario& scenario_;
  const sim::Definitions& definitions_;

  std::map<std::string, UnitId> units_;
  std::vector<std::string_view> names_;
  std::set<UnitId> run_by_ai_;  ///< From start to end.
  bool knows_arena_ = true;
  std::uint16_t seats_ = 0;
  Script script_;
};

}  // namespace

Result<Scenario> parse_scenario(std::string_view text, const std::string& file, pack::Pack pack, BranchPack which) {
  auto document = report::JsonDocument::parse(text);
  if (!document) return Error{fmt::format("{}: {}", file, document.error().message)};
  const JsonValue root(*document);
  Scenario scenario;
  if (root["start"]) {
    root.has_only({"about", "start", "seed", "ticks", "inputs", "acts", "expect"});
    auto begun = read_start(root["start"].verbatim(), which == BranchPack::own ? nullptr : &pack);
    if (!begun) return Error{fmt::format("{}: start: {}", file, begun.error().message)};
    ScenarioReader(scenario = *std::move(begun)).read(root);
  } else if (root.has_only({"about", "seed", "tick_rate", "ticks", "friendly_fire", "shared_hit_stop",
                            "interest_radius", "arena", "mode", "units", "inputs", "acts", "expect"})) {
    const auto tick_rate =
        root["tick_rate"].whole(sim::min_tick_rate, sim::max_tick_rate).value_or(sim::default_tick_rate);
    scenario.content = replay::make_content(std::move(pack), static_cast<int>(tick_rate));
    scenario.world.sight = Fixed::from(root["interest_radius"].decimal(0, sim::world_reach_metres).value_or(Decimal{}));
    ScenarioReader(scenario).read(root);
  }
  if (auto problems = document->problems(file)) return *std::move(problems);
  return scenario;
}

Result<Scenario> read_scenario(const std::filesystem::path& file, pack::Pack pack, BranchPack which) {
  const std::string name = printable(file.string());
  const auto text = io::read_file(file, max_scenario_bytes);
  if (!text) return Error{fmt::format("{}: {}", name, text.error().message)};
  return parse_scenario(*text, name, std::move(pack), which);
}

}  // namespace riposte::lab
