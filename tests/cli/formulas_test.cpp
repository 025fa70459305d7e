#include <gmock/gmock.h>

#include "report/json.hpp"
#include "support/host/process.hpp"
#include "support/paths.hpp"

namespace riposte::test {
namespace {

using report::Json;
using testing::HasSubstr;

/// The duel pack, under a layer that gives it armour, and a scenario in which one slash lands.
class FormulaCommands : public testing::Test {
 protected:
  FormulaCommands() {
    std::filesystem::create_directory(layer);
    write_text(layer / "stats.csv", "id,base\narmour,25\n");
    write_text(layer / "constants.csv", "id,value\nedge,20\n");
    write_text(layer / "damage_types.csv", "id,formula\nphysical,amount * 100 / (100 + target.armour)\n");
    write_text(layer / "skills.csv", "id,phy_damage\nslash,edge + (target.max_hp - target.hp)\n");
    write_text(scenario, R"({"ticks": 30, "inputs": [{"tick": 1, "unit": "a", "press": "attack"}], "units": [
      {"name": "a", "unit": "red", "team": 1, "position": [0, 0, 0]},
      {"name": "b", "unit": "blue", "team": 2, "position": [0, 0, 1.5], "yaw": 180, "hp": 90}]})");
  }
  Finished with_pack(std::vector<std::string> words) const {
    words.insert(words.end(), {"--content", source_path("tests/packs/duel"), "--content", layer});
    return riposte(words);
  }

  TempFolder folder;
  std::filesystem::path layer = folder / "layer";
  std::filesystem::path scenario = folder / "fight.json";
};

TEST_F(FormulaCommands, EvalPrintsAValueAndRefusesAFaultWithItsPosition) {
  EXPECT_EQ(riposte({"content", "eval", "40 + 0.25 * (target.max_hp - target.hp)", "--target", "knight", "--set",
                     "target.hp=40"})
                .out,
            "85\n");
  EXPECT_EQ(riposte({"content", "eval", "--", "-1 < 0"}).out, "true\n");
  EXPECT_EQ(with_pack({"content", "eval", "edge / source.armour", "--source", "red", "--json"}).out,
            R"({"value":0.8,"divided_by_zero":false,"terms":{"edge":20,"source.armour":25}})"
            "\n");
  const Finished misspelt = with_pack({"content", "eval", "1 + source.armor", "--source", "red"});
  EXPECT_EQ(misspelt.exit, 2);
  EXPECT_THAT(misspelt.err,
              HasSubstr(R"("armor" at position 12, which is not something that a unit has; did you mean "armour"?)"));
}

TEST_F(FormulaCommands, ExplainShowsEachStepOfAHitAndChangesNothingElse) {
  const auto lines_of = [](const Finished& run) {
    std::vector<Json> lines;
    std::istringstream text(run.out);
    for (std::string line; std::getline(text, line);) lines.push_back(Json::parse(line));
    return lines;
  };
  std::vector<Json> explained = lines_of(with_pack({"run", scenario, "--explain"}));
  const auto hit =
      std::ranges::find(explained, "hit", [](const Json& line) { return line["event"].get<std::string>(); });
  ASSERT_NE(hit, explained.end());
  EXPECT_EQ((*hit)["damage"], 48);
  EXPECT_THAT(
      (*hit)["explain"].get<std::vector<std::string>>(),
      testing::IsSupersetOf(
          {"phy_damage = edge + (target.max_hp - target.hp) = 30, where edge = 20, target.max_hp = 100, target.hp = 90",
           "amount = phy_atk 30 * atk_scale 1 + phy_damage 30 = 60",
           "physical damage = amount * 100 / (100 + target.armour) = 48, where amount = 60, target.armour = 25"}));
  hit->erase("explain");
  EXPECT_EQ(explained, lines_of(with_pack({"run", scenario})));
}

TEST_F(FormulaCommands, VerifyBlamesAConstantThatAFormulaNames) {
  ASSERT_EQ(with_pack({"run", scenario, "--record", folder / "fight.rpl"}).exit, 0);
  EXPECT_EQ(with_pack({"replay", "verify", folder / "fight.rpl"}).exit, 0);
  write_text(layer / "constants.csv", "id,value\nedge,30\nunused,1\n");
  const Finished changed = with_pack({"replay", "verify", folder / "fight.rpl"});
  EXPECT_EQ(changed.exit, 1);
  EXPECT_THAT(changed.out, HasSubstr("a hit b for 56, was 48"));
  EXPECT_THAT(changed.out, HasSubstr("constants[edge].value"));
}

TEST_F(FormulaCommands, VerifySeesAChangeInAHiddenVariableAndNoneInAnAddedOne) {
  write_text(layer / "variables.csv", "id,scope,start,seen_by\ngold,unit,300,owner\n");
  ASSERT_EQ(with_pack({"run", scenario, "--record", folder / "fight.rpl"}).exit, 0);
  write_text(layer / "variables.csv", "id,scope,start,seen_by\ngold,unit,300,owner\nadded,unit,1,all\n");
  EXPECT_EQ(with_pack({"replay", "verify", folder / "fight.rpl"}).exit, 0);
  write_text(layer / "variables.csv", "id,scope,start,seen_by\ngold,unit,999,owner\n");
  EXPECT_THAT(with_pack({"replay", "verify", folder / "fight.rpl"}).out,
              HasSubstr("at the end, a has variables.gold 999, was 300"));
}

TEST_F(FormulaCommands, BalanceSweepsAStatThatOnlyAFormulaReads) {
  const Finished run =
      with_pack({"balance", "red", "blue", "--sweep", "attributes[red].armour=-90,900", "--count", "10", "--json"});
  ASSERT_EQ(run.exit, 0) << run.err;
  const Json variants = Json::parse(run.out).at("variants");
  const auto red_wins = [](const Json& variant) {
    const Json& standings = variant.at("standings");
    return standings.at(standings.at(0).at("side") == "red" ? 0 : 1).at("wins");
  };
  EXPECT_EQ(red_wins(variants.at(0)), 0);
  EXPECT_EQ(red_wins(variants.at(1)), 10);
}

TEST_F(FormulaCommands, FormulasAndStatsComeBackFromSqliteAndAWorkbookAsTheyWere) {
  write_text(layer / "attributes.csv", "id,armour\nred,edge * 2\nblue,7.5\n");
  const std::string hash = Json::parse(with_pack({"content", "check", "--json"}).out)["hash"];
  ASSERT_EQ(with_pack({"content", "import", "--out", folder / "pack.db"}).exit, 0);
  ASSERT_EQ(riposte({"content", "export", folder / "pack.db", "--out", folder / "pack.xlsx"}).exit, 0);
  for (const char* file : {"pack.db", "pack.xlsx"})
    EXPECT_EQ(Json::parse(riposte({"content", "check", folder / file, "--json"}).out)["hash"], hash) << file;
}

class Examples : public testing::TestWithParam<std::string> {};

TEST_P(Examples, HaveNoWarningAndMeetTheirExpectations) {
  const std::filesystem::path pack = source_path("examples") / GetParam();
  const Finished checked = riposte({"content", "check", pack, "--strict"});
  EXPECT_EQ(checked.exit, 0) << checked.out << checked.err;
  const Finished tested = riposte({"test", pack / "scenarios", "--content", pack});
  EXPECT_EQ(tested.exit, 0) << tested.out << tested.err;
}

std::vector<std::string> examples() {
  std::vector<std::string> names;
  for (const std::filesystem::path& entry : files_in(source_path("examples"))) {
    if (std::filesystem::is_directory(entry)) names.push_back(entry.filename());
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Each, Examples, testing::ValuesIn(examples()));

}  // namespace
}  // namespace riposte::test
