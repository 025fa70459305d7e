#include <regex>
#include <sstream>

#include <gmock/gmock.h>

#include "lab/scenario/expectations.hpp"
#include "report/json.hpp"
#include "support/paths.hpp"
#include "support/tables.hpp"

// Plays the rows that the manual prints, and holds each fight to what the page says of it. README.md, beside this,
// gives the form of the fights.

namespace riposte::test {
namespace {

using report::Json;

/// The rows that a page prints, by the heading that they stand under.
std::map<std::string, Lines> examples_in(const std::filesystem::path& page) {
  static const std::regex heading("#+ (.*)");
  static const std::regex row("    ([a-z_]+: +[a-z_]+=.*)");
  std::map<std::string, Lines> examples;
  std::istringstream lines(read_text(page));
  std::string under;
  std::smatch found;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#') && std::regex_match(line, found, heading)) under = found[1];
    if (line.starts_with("    ") && std::regex_match(line, found, row)) examples[under].push_back(found[1]);
  }
  return examples;
}

/// As `reference/rules/melee`.
Lines pages_with_examples() {
  Lines pages;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md" && !examples_in(entry.path()).empty())
      pages.push_back(entry.path().lexically_relative(source_path("docs")).replace_extension());
  }
  std::ranges::sort(pages);
  return pages;
}

Json taken_from(Json& fight, const char* key, Json otherwise) {
  Json value = fight.contains(key) ? fight[key] : std::move(otherwise);
  fight.erase(key);
  return value;
}

/// What is wrong with an example: an error in its tables or its fight, or each expectation that it does not meet.
Lines faults_of(const Lines& printed, Json fight) {
  Tables tables;
  for (const std::string row : taken_from(fight, "without", Json::array()))
    tables.remove(row.substr(0, row.find(':')), row.substr(row.find(':') + 1));
  for (const std::string row : taken_from(fight, "with", Json::array())) tables.put(row);
  for (const std::string& row : printed) tables.put(row);
  if (Lines problems = tables.problems(); !problems.empty()) return problems;

  Json units = Json::parse(R"({"a": {"unit": "red", "team": 1, "position": [0, 0, 0]},
                               "b": {"unit": "blue", "team": 2, "position": [0, 0, 1.5], "yaw": 180}})");
  units.merge_patch(taken_from(fight, "units", Json::object()));
  for (const auto& unit : units.items()) {
    unit.value()["name"] = unit.key();
    fight["units"].push_back(unit.value());
  }
  fight.emplace("ticks", 150);
  const auto scenario = lab::parse_scenario(fight.dump(), "fight", tables.pack());
  return scenario ? lab::unmet_expectations(*scenario) : Lines{scenario.error().message};
}

class ManualExamples : public testing::TestWithParam<std::string> {};

TEST_P(ManualExamples, DoWhatThePageSays) {
  Json fights = Json::parse(read_text(source_path("tests/docs/examples/" + GetParam() + ".json")));
  for (const auto& [heading, rows] : examples_in(source_path("docs/" + GetParam() + ".md"))) {
    const Json of_heading = taken_from(fights, heading.c_str(), Json::array());
    EXPECT_FALSE(of_heading.empty()) << "no fight plays the rows under " << heading;
    for (const Json& fight : of_heading) EXPECT_EQ(faults_of(rows, fight), Lines{}) << heading;
  }
  EXPECT_EQ(fights, Json::object()) << "the page has no rows under these headings";
}

INSTANTIATE_TEST_SUITE_P(Pages, ManualExamples, testing::ValuesIn(pages_with_examples()),
                         [](const auto& page) { return std::regex_replace(page.param, std::regex("[/-]"), "_"); });

TEST(ManualExampleCheck, FailsOnAWrongFigureAndOnAMisspeltColumn) {
  const Json fight = Json::parse(R"({"inputs": [{"tick": 10, "unit": "a", "press": "attack"}],
                                     "expect": [{"unit": "b", "hp": 20}]})");
  EXPECT_EQ(faults_of({"hitboxes: state=slash, damage_scale=2"}, fight), Lines{});
  EXPECT_THAT(faults_of({"hitboxes: state=slash, damage_scale=1.5"}, fight), testing::SizeIs(1));
  EXPECT_THAT(faults_of({"hitboxes: state=slash, damage_scal=2"}, fight), testing::SizeIs(1));
}

}  // namespace
}  // namespace riposte::test
