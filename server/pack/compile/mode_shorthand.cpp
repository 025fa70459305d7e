#include "pack/compile/mode_shorthand.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace riposte::pack {
namespace {

using NamedCells = std::vector<std::pair<std::string_view, std::string>>;

Row row_with(std::string_view table, const NamedCells& cells) {
  Row row{.table = find_table(table)};
  row.cells.resize(row.table->columns.size());
  for (const auto& [column, text] : cells) row.cells[row.table->index_of(column)] = text;
  return row;
}

}  // namespace

/// Those that end the match have priorities under 0, so that the mode's own rules come first.
std::vector<ImpliedRule> implied_rules(const Row& mode, const Sheets& sheets) {
  const std::string id(mode.text("id"));
  const std::string_view kind = mode.text("kind");
  const std::string wave_team(mode.text("wave_team"));
  std::vector<ImpliedRule> rules;
  const auto add = [&](const char* name, const char* occasion, int priority, const std::string& when, NamedCells act) {
    const std::string rule = fmt::format("({})", name);
    act.insert(act.end(), {{"mode", id}, {"rule", rule}, {"step", "1"}});
    rules.push_back({row_with("rules", {{"mode", id},
                                        {"id", rule},
                                        {"occasion", occasion},
                                        {"when", when},
                                        {"priority", std::to_string(priority)}}),
                     row_with("rule_acts", act)});
  };
  const auto won_by = [](const std::string& team) { return NamedCells{{"act", "end"}, {"team", team}}; };
  // Summons and props neither earn points nor keep a team in the match.
  const auto is_prop = [](const Row& unit) { return unit.text("kind") == "prop"; };
  const auto counts = [has_props = std::ranges::any_of(sheets["units"].rows, is_prop)](std::string_view unit) {
    return fmt::format("not {}.is_summoned{}", unit, has_props ? fmt::format(" and not {}.is_prop", unit) : "");
  };
  if (kind != "custom") {
    add("kill", "death", 0, "source.team != target.team and " + counts("target"),
        {{"act", "score"}, {"recipient", "source"}});
  }
  if (kind == "last_team") {
    add("last team", "headcount", -1, fmt::format("team_count > 1 and teams({}) < 2", counts("each")),
        won_by(fmt::format("first_team({})", counts("each"))));
  }
  if (kind == "waves") {
    const std::string player = fmt::format("each.team != {} and {}", wave_team, counts("each"));
    const std::string cleared = "not wave_is_due and count(each.from_wave) == 0";
    add("first wave", "start", 0, "", {{"act", "wave"}});
    add("victory", "headcount", -1, "wave == wave_count and " + cleared, won_by(fmt::format("first_team({})", player)));
    add("defeat", "headcount", -2, fmt::format("first_team({}) < 0", player), won_by(wave_team));
    add("next wave", "headcount", -3, cleared, {{"act", "wave"}, {"time", std::string(mode.text("wave_pause"))}});
  }
  if (mode.whole("score_limit") > 0 && (kind == "deathmatch" || kind == "custom"))
    add("score limit", "score", -1, fmt::format("top_score >= {}", mode.text("score_limit")), won_by("leader"));
  if (mode.decimal("time_limit").raw > 0)
    add("time limit", "time_up", -2, "", won_by(kind == "last_team" ? "-1" : kind == "waves" ? wave_team : "leader"));
  return rules;
}

}  // namespace riposte::pack
