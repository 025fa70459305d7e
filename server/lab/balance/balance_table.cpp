#include "lab/balance/balance_table.hpp"

#include <set>

namespace riposte::lab {
namespace {

using report::Json;

std::string cell_of(const Json& value) {
  if (value.is_null()) return "";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::vector<std::string> row_of(const Json& variant, const Json& matchup, std::size_t side,
                                const std::set<std::string>& skills) {
  const Json& own = matchup["sides"][side];
  const Json& other = matchup["sides"][1 - side];
  const Json change = own["change"].is_null() ? Json::object() : own["change"];
  const Json& kill = own["time_to_kill"];
  Json values = Json::array({variant["name"],
                             own["side"],
                             other["side"],
                             matchup["matches"],
                             own["wins"],
                             other["wins"],
                             matchup["draws"],
                             own["win_rate"],
                             own["low"],
                             own["high"],
                             change.value("win_rate", Json()),
                             change.value("low", Json()),
                             change.value("high", Json()),
                             matchup["length"]["median"],
                             kill["count"],
                             kill["mean"],
                             kill["p10"],
                             kill["median"],
                             kill["p90"],
                             own["first_win_seed"],
                             matchup["precise"]});
  for (const std::string& skill : skills) values.push_back(own["damage_by_skill"].value(skill, Json()));
  std::vector<std::string> cells(values.size());
  std::transform(values.begin(), values.end(), cells.begin(), cell_of);
  return cells;
}

}  // namespace

pack::SourceTable balance_table(const Json& balance) {
  std::set<std::string> skills;
  for (const Json& variant : balance["variants"]) {
    for (const Json& matchup : variant["matchups"]) {
      for (const Json& side : matchup["sides"]) {
        for (const auto& item : side["damage_by_skill"].items()) skills.insert(item.key());
      }
    }
  }
  pack::SourceTable table{
      .header = {0,
                 {"variant",  "side",      "opponent", "matches",     "wins",       "losses",         "draws",
                  "win_rate", "low",       "high",     "change",      "change_low", "change_high",    "length_median",
                  "kills",    "kill_mean", "kill_p10", "kill_median", "kill_p90",   "first_win_seed", "precise"}}};
  for (const std::string& skill : skills) table.header.cells.push_back("damage:" + skill);
  for (const Json& variant : balance["variants"]) {
    for (const Json& matchup : variant["matchups"]) {
      for (const std::size_t side : {0U, 1U}) table.rows.push_back({0, row_of(variant, matchup, side, skills)});
    }
  }
  return table;
}

}  // namespace riposte::lab
