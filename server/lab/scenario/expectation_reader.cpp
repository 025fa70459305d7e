#include <map>

#include <fmt/core.h>

#include "core/text.hpp"
#include "lab/scenario/expectations.hpp"
#include "report/event_lines.hpp"
#include "sim/state/variables.hpp"

namespace riposte::lab {
namespace {

using report::JsonValue;
using Words = std::vector<std::string_view>;

constexpr std::string_view unit_keys =
    "unit tick type team hp max_hp position yaw state time speed moveset grounded stoop aim lock level weapon shield "
    "effects tags switches master resources cooldowns items poise guard_points combo ai stats variables kills deaths "
    "assists loadout time_scale parts parent attachment";

bool is_one_of(std::string_view key, std::string_view list) { return std::ranges::count(words(list), key) > 0; }

class ExpectationReader {
 public:
  ExpectationReader(const Scenario& scenario, const Words& names)
      : scenario_(scenario), ids_(scenario.content->description), names_(names) {}

  void read(const JsonValue& value) {
    if (value["event"]) {
      // One that is out of reach would pass with `times` 0, and test nothing.
      const JsonValue tick = value["tick"].is_object() ? value["tick"]["min"] : value["tick"];
      tick.whole(0, number(scenario_.last_tick));
      if (const JsonValue times = value["times"]; times.is_object() && !times["max"] && times["min"].verbatim() == "0")
        times.report("holds for any number of events, so it tests nothing");
      Words kinds;
      for (const auto& entry : report::event_keys()) kinds.push_back(entry.first);
      if (const auto kind = value["event"].choice("an event", kinds))
        read_keys(value, std::string("event tick layer times ").append(report::event_keys().at(kinds[*kind])));
    } else if (value["unit"]) {
      read_tick(value);
      scope_ = wire::VariableScope::unit;
      if (read_keys(value, std::string(unit_keys)) <= (value["tick"] ? 2U : 1U))
        value.report("must say something of the unit, such as its hp");
    } else if (value["team"]) {
      read_tick(value);
      value["team"].whole(0, std::numeric_limits<std::uint16_t>::max());
      scope_ = wire::VariableScope::team;
      if (read_keys(value, "team tick points variables") <= (value["tick"] ? 2U : 1U))
        value.report("must say something of the team: its points or its variables");
    } else if (value["tick"]) {
      read_tick(value);
      if (read_keys(value, "event unit team tick round wave variables pickups") <= 1)
        value.report("must have one of event, unit, team, round, wave, variables and pickups");
    } else if (read_keys(value, "event unit team outcome winner ticks hash round wave variables pickups") == 0 &&
               value.is_object()) {
      value.report(
          "must have one of event, unit, team, outcome, winner, ticks, hash, round, wave, variables and pickups");
    }
  }

 private:
  void read_tick(const JsonValue& value) const {
    value["tick"].whole(number(scenario_.world.tick), number(scenario_.last_tick));
  }

  /// Those of the match in hand, whose scope is that of the expectation.
  Words variables() const {
    Words ids;
    for (const sim::VariableDef& variable : std::span(scenario_.content->definitions.variables).subspan(1)) {
      if (number(variable.scope) == number(scope_) && sim::is_in_match(variable.mode, scenario_.world))
        ids.emplace_back(variable.id);
    }
    return ids;
  }

  /// Gives how many it has.
  std::size_t read_keys(const JsonValue& value, const std::string& allowed) {
    if (!value.has_only({}, words(allowed))) return 0;
    is_ending_ = is_one_of("hash", allowed);
    const std::vector<std::string> keys = value.keys(64);
    for (const std::string& key : keys) {
      if (is_one_of(key, allowed) && key != "event") read_value(value[key], key);
    }
    return keys.size();
  }

  void read_value(const JsonValue& value, const std::string& key) {
    if (is_one_of(key, "unit attacker victim killer source target master lock parent")) return read_name(value);
    if (is_one_of(key, "crit grounded")) return static_cast<void>(value.boolean());
    if (key == "hash") return static_cast<void>(value.text());
    if (is_one_of(key, "point normal heading position aim")) return read_numbers(value, key == "aim" ? 2 : 3);
    if (is_one_of(key, "effects resources cooldowns items stats variables pickups parts"))
      return read_amounts(value, key);
    const std::optional<Words> ids = ids_for(key);
    if (!ids) return read_number(value, key == "winner");
    if (!is_one_of(key, "tags switches")) return read_id(value, key, *ids);
    for (const JsonValue& item : value.items(sim::max_tags)) read_id(item, key, *ids);
  }

  /// None if its value is a number.
  std::optional<Words> ids_for(std::string_view key) const {
    const auto all = [](const std::vector<std::string>& list) { return Words(list.begin(), list.end()); };
    const sim::Definitions& definitions = scenario_.content->definitions;
    if (is_one_of(key, "state from to")) return sim::ids_of(ids_.states);
    if (is_one_of(key, "effect effects")) return all(ids_.effects);
    if (key == "hit_effect") return all(ids_.hit_effects);
    if (is_one_of(key, "skill cooldowns")) return all(ids_.skills);
    if (is_one_of(key, "resource resources")) return all(ids_.resources);
    if (is_one_of(key, "item items weapon pickups")) return sim::ids_of(ids_.items);
    if (key == "projectile") return sim::ids_of(ids_.projectiles);
    if (key == "type") return sim::ids_of(ids_.unit_types);
    if (key == "ai") return sim::ids_of(definitions.ais);
    if (key == "stats") return sim::ids_of(definitions.stats);
    if (key == "variables") return variables();
    if (key == "loadout") return sim::ids_of(ids_.loadouts);
    if (key == "zone") return all(ids_.zones);
    if (is_one_of(key, "part parts")) return all(ids_.parts);
    if (key == "attachment") return sim::ids_of(ids_.attachments);
    if (key == "cell") return all(ids_.formulas);
    if (key == "name") return all(ids_.cues);
    if (key == "tags") return all(ids_.tags);
    if (key == "switches") return all(ids_.switches);
    if (key == "outcome" && is_ending_) return Words{"win", "draw", "unfinished"};
    Words fixed = report::words_of(key);
    for (const wire::State& state : ids_.states) {
      if (key == "moveset") fixed.emplace_back(state.moveset);
    }
    return fixed.empty() ? std::nullopt : std::optional(fixed);
  }

  static void read_id(const JsonValue& value, const std::string& key, const Words& ids) {
    if (!value.is_null()) value.choice("a value that " + key + " can have", ids);
  }

  /// A unit that a wave or a summoner brings is called by its type and a number.
  void read_name(const JsonValue& value) const {
    const std::string name = value.is_null() ? "" : value.text().value_or("");
    const bool is_brought =
        name.find('#') != std::string::npos &&
        std::ranges::count(ids_.unit_types, name.substr(0, name.rfind('#')), &wire::UnitType::id) > 0;
    if (!value.is_null() && !is_brought) value.choice("the name of a unit in this scenario", names_);
  }

  static void read_number(const JsonValue& value, bool may_be_null = false) {
    constexpr std::int64_t reach = 100'000'000'000'000;
    if (may_be_null && value.is_null()) return;
    if (!value.is_object()) return static_cast<void>(value.decimal(-reach, reach));
    value.has_only({"min", "max"});
    const Decimal least = value["min"].decimal(-reach, reach).value_or(Decimal::whole(-reach));
    const Decimal most = value["max"].decimal(-reach, reach).value_or(Decimal::whole(reach));
    if (least > most || (!value["min"] && !value["max"])) value.report("must have a min, a max, or both in that order");
  }

  static void read_numbers(const JsonValue& value, std::size_t count) {
    const std::vector<JsonValue> items = value.items(count);
    if (items.size() != count)
      value.report(fmt::format("must be a list of {}, each a number, a range, or null for any", count));
    if (items.size() == count && std::ranges::all_of(items, &JsonValue::is_null))
      value.report("is all null, so it tests nothing");
    for (const JsonValue& item : items) read_number(item, true);
  }

  void read_amounts(const JsonValue& value, const std::string& key) const {
    const Words ids = ids_for(key).value_or(Words{});
    if (!value.has_only({}, ids)) return;
    if (value.verbatim() == "{}")
      value.report("names no id, so it tests nothing; give each id that the unit must lack a 0");
    for (const std::string& id : value.keys(ids.size())) read_number(value[id]);
  }

  const Scenario& scenario_;
  const wire::Description& ids_;
  const Words& names_;
  bool is_ending_ = false;
  wire::VariableScope scope_{};
};

}  // namespace

std::string read_expectation(const JsonValue& value, const Scenario& scenario, const Words& names) {
  ExpectationReader(scenario, names).read(value);
  return value.verbatim();
}

}  // namespace riposte::lab
