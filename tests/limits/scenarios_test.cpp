#include "core/text.hpp"
#include "lab/balance/balance.hpp"
#include "lab/limits.hpp"
#include "lab/regression/regression.hpp"
#include "limits/limit.hpp"
#include "pack/compile/compile.hpp"
#include "report/json_reader.hpp"
#include "report/limits.hpp"
#include "support/host/process.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

using std::size_t;

std::string in_scenario(const std::string& keys, const std::string& units) {
  return fault_of(lab::parse_scenario(fmt::format(R"({{{}, "units": [{}]}})", keys, units), "s.json", builtin_pack()));
}

constexpr const char* knight = R"({{"name": "k{}", "unit": "knight", "team": 1, "position": [0, 0, 0]}})";

std::string with_keys(const std::string& keys) { return in_scenario(keys, repeated(1, knight)); }

/// One gunner, who has these keys, or in their absence the usual.
std::string with_unit(const std::string& keys) {
  report::Json unit{{"name", "a"}, {"unit", "gunner"}, {"team", 1}, {"position", {0, 0, 0}}};
  unit.update(report::Json::parse('{' + keys + '}'));
  return in_scenario(R"("ticks": 1)", unit.dump());
}

auto with_text(const char* key) {
  return [key](size_t n) { return with_unit(fmt::format(R"("{}": "{}")", key, std::string(n, 'x'))); };
}

std::string in_file(size_t bytes) {
  std::string text = Fight().json();
  text.resize(bytes, ' ');
  const TempFolder folder;
  write_text(folder / "s.json", text);
  return fault_of(lab::read_scenario(folder / "s.json", Tables().pack()));
}

std::string with_problems(size_t count) {
  report::JsonDocument document = *report::JsonDocument::parse("{}");
  for (size_t i = 0; i < count; ++i) document.report("key", "is wrong");
  const std::string all = document.problems("s.json").value_or(Error{}).message;
  return document.listed().size() == count ? "" : all.substr(all.rfind('\n'));
}

/// Its complaint, unless that is of the fault that each of these has so that it does not run.
std::string from_command(const Lines& arguments) {
  const std::string complaint = riposte(arguments).err;
  return complaint.find("nowhere") == std::string::npos ? complaint : "";
}

std::string with_sides(size_t count) {
  Lines arguments{"balance", "--arena", "nowhere"};
  for (size_t i = 1; i <= count; ++i) arguments.push_back(fmt::format("knight@{}", i));
  return from_command(arguments);
}

/// `a` kills `b` on the recording's last tick. On the new tables, that takes a poison so many seconds more.
std::string with_overtime(size_t seconds) {
  Fight fight;
  fight.tables.set("skills", "id=slash", "phy_damage=500");
  fight.press(1, "a", "attack").seconds = 0.4;
  const TempFolder folder;
  ensure(static_cast<bool>(lab::play(fight.scenario(10), {.recording = folder / "m.rpl"})), "it is recorded");
  fight.tables.set("skills", "id=slash", "phy_damage=1")
      .add("effects", fmt::format("id=doom, action=damage, amount=500, endless=1, period={}", seconds))
      .add("skill_effects", "skill=slash, occasion=hit, effect=doom");
  const report::Json winners = lab::Candidate(fight.tables.pack()).check(folder / "m.rpl", {}).at("winner");
  return winners.at("changed") == true ? winners.dump() : "";
}

std::vector<Limit> scenario_limits() {
  const auto with_number = [](auto read, const char* pattern) {
    return [=](size_t n) { return read(fmt::format(fmt::runtime(pattern), n)); };
  };
  constexpr const char* modifier = R"({{"attribute": "hp", "value": 1}})";
  return {
      {"max_tick_rate", sim::max_tick_rate, "tick_rate", with_number(with_keys, R"("ticks": 1, "tick_rate": {})")},
      {"min_tick_rate", 0, "tick_rate",
       [](size_t n) { return with_keys(fmt::format(R"("ticks": 1, "tick_rate": {})", sim::min_tick_rate - n)); }},
      {"world_reach", sim::world_reach_metres, "position", with_number(with_unit, R"("position": [{0}, {0}, -{0}])")},
      {"max_units", sim::max_units, "at most 10000",
       [](size_t n) { return in_scenario(R"("ticks": 1)", repeated(n, knight)); }},
      {"max_level", sim::max_level, "level", with_number(with_unit, R"("level": {})")},
      {"max_move_input", sim::max_move_input / Decimal::scale, "move",
       with_number(with_keys, R"("ticks": 1, "inputs": [{{"tick": 1, "unit": "k0", "move": [{0}, -{0}]}}])")},
      {"max_scenario_bytes", lab::max_scenario_bytes, "is larger than the limit", in_file},
      {"max_scenario_ticks", lab::max_scenario_ticks, "ticks", with_number(with_keys, R"("ticks": {})")},
      {"max_json_depth", report::max_json_depth, "nests deeper",
       [](size_t n) { return fault_of(report::JsonDocument::parse(std::string(n, '[').append(n, ']'))); }},
      {"max_json_problems", report::max_json_problems, "1 more", with_problems},
      {"max_expectations", lab::max_expectations, "at most 1000",
       [](size_t n) {
         return with_keys(fmt::format(R"("ticks": 1, "expect": [{}])", repeated(n, R"({{"event": "hit"}})")));
       }},
      {"max_name_bytes", wire::max_name_bytes, "64 bytes", with_text("name")},
      {"max_player_bytes", report::max_player_bytes, "128 bytes", with_text("player")},
      {"max_cosmetic_bytes", report::max_cosmetic_bytes, "2048 bytes", with_text("cosmetic")},
      {"max_item_modifiers", sim::max_item_modifiers, "at most 16",
       [](size_t n) {
         return with_unit(fmt::format(R"("items": [{{"item": "pistol", "modifiers": [{}]}}])", repeated(n, modifier)));
       }},
      {"max_overtime_seconds", lab::max_overtime_seconds, "undecided", with_overtime},
      {"max_sides", lab::max_sides, "from 2 to 64 sides", with_sides},
      {"max_side_units", lab::max_side_units, "at most 1000 units",
       [](size_t n) {
         return fault_of(lab::parse_side(fmt::format("mage+knight*{}", n - 1), pack::compile(builtin_pack(), 60)));
       }},
      {"max_sweep_values", lab::max_sweep_values, "at most 64 values",
       [](size_t n) { return fault_of(lab::sweep_values(fmt::format("1:{}:1", n))); }},
      {"max_balance_matches", lab::max_balance_matches, "--count",
       [](size_t n) {
         return from_command({"balance", "--arena", "nowhere", "--count", std::to_string(n)});
       }},
      {"max_bots", lab::max_bots, "--count",
       [](size_t n) {
         return from_command({"bot", "nowhere", "--count", std::to_string(n)});
       }},
  };
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Scenarios, Limits, testing::ValuesIn(scenario_limits()));

}  // namespace riposte::test
