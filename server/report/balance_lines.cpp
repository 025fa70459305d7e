#include <fmt/core.h>

#include "core/text.hpp"
#include "report/balance_page.hpp"
#include "report/findings.hpp"
#include "report/text_table.hpp"

namespace riposte::report {
namespace {

/// Skills that a side's line names.
constexpr std::size_t skills_listed = 5;

std::string rate_text(const Json& rate, bool is_change = false) {
  return fmt::format("{} ({} to {})", percent(rate["win_rate"], is_change), percent(rate["low"], is_change),
                     percent(rate["high"], is_change));
}

std::string seconds_text(const Json& times) {
  return times["median"].is_null() ? "-" : fmt::format("{:.1f} s", times["median"].get<double>());
}

std::string damage_text(const Json& damage) {
  std::vector<std::pair<double, std::string>> ranked;
  for (const auto& item : damage.items()) ranked.emplace_back(-item.value().get<double>(), item.key());
  std::ranges::sort(ranked);
  std::string text;
  for (std::size_t i = 0; i < std::min(ranked.size(), skills_listed); ++i)
    text += fmt::format("{}{} {:.0f}", i == 0 ? "" : ", ", ranked[i].second, -ranked[i].first);
  return ranked.size() > skills_listed ? text + ", ..." : text;
}

void add_matchups(const Json& matchups, std::vector<std::string>& lines) {
  const bool has_changes = !matchups[0]["sides"][0]["change"].is_null();
  std::vector<TextRow> rows{{"side", "against", "matches", "draws", "wins", has_changes ? "change, in points" : "",
                             "median time to kill", "damage in a match"}};
  for (const Json& matchup : matchups) {
    for (const std::size_t side : {0U, 1U}) {
      const Json& own = matchup["sides"][side];
      rows.push_back({shown(own["side"]), shown(matchup["sides"][1 - side]["side"]),
                      matchup["matches"].dump() + (matchup["precise"] == false ? ", too few" : ""),
                      matchup["draws"].dump(), rate_text(own), has_changes ? rate_text(own["change"], true) : "",
                      seconds_text(own["time_to_kill"]), damage_text(own["damage_by_skill"])});
    }
  }
  add_table(std::move(rows), lines);
}

}  // namespace

std::string percent(const Json& rate, bool is_change) {
  const double points = rate.get<double>() * 100;
  return is_change ? fmt::format("{:+.1f}", points) : fmt::format("{:.1f}%", points);
}

std::string settings_text(const Json& balance) {
  return fmt::format(
      "{}, {}, {} ticks a second, at most {} s a match, seeds from {}. Ranges are 95% confidence intervals.",
      balance["arena"].is_null() ? "An open floor" : "Arena " + shown(balance["arena"]),
      balance["mode"].is_null() ? "to the last side standing" : "mode " + shown(balance["mode"]),
      balance["tick_rate"].dump(), balance["seconds"].dump(), balance["seed"].dump());
}

std::string title_of(const Json& balance, const Json& variant) {
  return balance["cell"].is_null() ? shown(variant["name"]) : shown(balance["cell"]) + " = " + shown(variant["name"]);
}

std::vector<std::string> balance_lines(const Json& balance) {
  std::vector<std::string> lines;
  for (const Json& variant : balance["variants"]) {
    lines.push_back(printable(fmt::format("{} (pack {})", title_of(balance, variant), shown(variant["pack"]))));
    add_matchups(variant["matchups"], lines);
    if (variant["standings"].size() <= 2) continue;
    std::vector<Json> standings(variant["standings"].begin(), variant["standings"].end());
    std::ranges::stable_sort(standings, std::ranges::greater{},
                             [](const Json& side) { return side["win_rate"].get<double>(); });
    std::vector<TextRow> rows{{"side", "matches", "wins"}};
    for (const Json& side : standings) rows.push_back({shown(side["side"]), side["matches"].dump(), rate_text(side)});
    add_table(std::move(rows), lines);
  }
  lines.push_back(printable(settings_text(balance)));
  return lines;
}

}  // namespace riposte::report
