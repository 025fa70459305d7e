

#include <gmock/gmock.h>
#include <pugixml.hpp>

#include "import/sheets/csv.hpp"
#include "report/json.hpp"
#include "support/host/process.hpp"
#include "support/recordings.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

namespace fs = std::filesystem;
using report::Json;
using testing::HasSubstr;
using testing::Not;

/// Its units and a skill have ids that a page or a spreadsheet could take for code.
class Reports : public testing::Test, public Fight {
 protected:
  Reports() {
    tables.set("units", "id=red", "id=<b>x</b>").set("unit_skills", "unit=red", "unit=<b>x</b>");
    tables.set("units", "id=blue", "id==1+1").set("unit_skills", "unit=blue", "unit==1+1");
    tables.set("skills", "id=slash", "id=<i>&amp;").set("unit_skills", "skill=slash", "skill=<i>&amp;");
    a = {"<b>x</b>", "<b>x</b>", 1};
    b.unit = b.name = "=1+1";
    press(10, "<b>x</b>", "attack");
    write_pack("old");
    tables.set("skills", "id=<i>&amp;", "phy_damage=90");
    write_pack("new");
    fs::create_directory(folder / "runs");
  }

  void write_pack(const std::string& name) const {
    fs::create_directory(folder / name);
    for (const pack::SourceTable& table : tables.pack().to_tables())
      write_text(folder / name / (table.name + ".csv"), import::write_csv(table));
  }
  std::string write_scenario(const std::string& name) const {
    write_text(folder / "runs" / (name + ".json"), json());
    return folder / "runs" / (name + ".json");
  }
  std::string record(const std::string& name, const std::string& pack = "old") const {
    std::string recording = folder / "runs" / (name + ".rpl");
    EXPECT_EQ(riposte({"run", write_scenario(name), "--content", folder / pack, "--record", recording}).exit, 0);
    return recording;
  }
  /// The JUnit file, as an XML parser has it.
  std::string junit(const char* xpath) const {
    pugi::xml_document document;
    EXPECT_TRUE(document.load_file((folder / "out.xml").c_str()));
    return pugi::xpath_query(xpath).evaluate_string(document);
  }

  TempFolder folder;
};

TEST_F(Reports, VerifyOnNewTablesExplainsEachMatchSumsUpAndWritesJUnit) {
  record("1");
  record("2");
  inputs.clear();
  record("3\x01");
  const Lines verify{"replay", "verify", folder / "runs", "--content", folder / "new", "--junit", folder / "out.xml"};
  const Finished finished = riposte(verify);
  const std::string finding = "tick 26: <b>x</b> hit =1+1 for 110, was 40; skills[<i>&amp;].phy_damage 20 -> 90";
  EXPECT_EQ(finished.exit, 1);
  EXPECT_EQ(finished.err, "");
  EXPECT_THAT(finished.out, HasSubstr("2.rpl: " + finding + "\n  the winner changed: team 1, was undecided\n"));
  EXPECT_THAT(finished.out, testing::EndsWith("1 of 3 recordings play the same; 2 differ, and the winner changed in "
                                              "2\n  in 2: skills[<i>&amp;].phy_damage 20 -> 90\n"));
  EXPECT_EQ(junit("concat(//testsuite/@tests, ' ', //testsuite/@failures, ' ', count(//failure), ' ', count(//b))"),
            "3 2 2 0");
  EXPECT_EQ(junit("string(//failure/@message)"), finding);
  EXPECT_THAT(junit("string(//testcase[3]/@name)"), testing::EndsWith("3\\x01.rpl"));

  Lines alone = verify;
  alone.insert(alone.end(), {"--threads", "1"});
  EXPECT_EQ(riposte(alone).out, finished.out);
  alone.emplace_back("--json");
  const Json json = Json::parse(riposte(alone).out);
  EXPECT_EQ(json["recordings"][0]["cells"][0]["column"], "phy_damage");
  EXPECT_EQ(json["summary"]["winners_changed"], 2);
}

TEST_F(Reports, OfARecordingThatIsCutBetweenBlocksAreNotGreen) {
  const std::string recording = record("1");
  const std::vector<replay::Block> blocks = read_blocks(recording);
  for (const auto& [kept, wanted] :
       {std::pair{4, "is cut off after tick 24"}, {1, "is cut off before its first tick"}}) {
    write_blocks(recording, {blocks.begin(), blocks.begin() + kept});
    Lines verify{"replay", "verify", recording, "--junit", folder / "out.xml"};
    for (int pass = 0; pass < 2; ++pass) {
      EXPECT_EQ(riposte(verify).exit, 2);
      EXPECT_THAT(junit("string(//error/@message)"), HasSubstr(wanted));
      verify.insert(verify.end(), {"--content", folder / "old"});
    }
    EXPECT_EQ(riposte({"replay", "diff", recording, recording}).exit, 2);
    EXPECT_EQ(Json::parse(riposte({"replay", "info", recording, "--json"}).out)["state"], "cut_off");
  }
}

TEST_F(Reports, OfTheLastRunNeverOutliveOneThatFails) {
  more = R"("expect": [{"event": "hit"}])";
  const std::string recording = record("1");
  write_text(folder / "bad/skills.csv", "id,cooldown\na,soon\n");
  const std::vector<std::pair<Lines, std::string>> faults{{{"--content", folder / "bad"}, "is not a number"},
                                                          {{"--threads", "0"}, "did not finish"},
                                                          {{"--no-such-flag"}, "did not finish"}};
  for (const auto& [flags, wanted] : faults) {
    for (Lines command :
         {Lines{"test", folder / "runs", "--junit", folder / "out.xml"},
          {"replay", "verify", recording, "--junit", folder / "out.xml"},
          {"balance", "--count", "1", "--seconds", "1", "--csv", folder / "out.csv", "--html", folder / "out.html"}}) {
      command.insert(command.end(), {"--content", folder / "old"});
      ASSERT_EQ(riposte(command).exit, 0);
      command.insert(command.end(), flags.begin(), flags.end());
      EXPECT_EQ(riposte(command).exit, 2);
      if (command[0] != "balance") {
        EXPECT_THAT(junit("string(//error)"), HasSubstr(wanted));
      }
      EXPECT_FALSE(fs::exists(folder / "out.csv") || fs::exists(folder / "out.html"));
    }
  }
}

TEST_F(Reports, OfARunThatTestedNothingAreNotGreen) {
  write_scenario("plain");
  EXPECT_EQ(riposte({"test", folder / "runs", "--content", folder / "old", "--junit", folder / "out.xml"}).exit, 2);
  EXPECT_THAT(junit("string(//error)"), HasSubstr("nothing was tested"));
}

TEST_F(Reports, RunExitsOneOnAFalseExpectationAndStillPrintsAndRecords) {
  more = R"("expect": [{"event": "hit", "damage": 40}])";
  const std::string scenario = write_scenario("1");
  EXPECT_EQ(riposte({"run", scenario, "--content", folder / "old"}).exit, 0);
  const Finished run = riposte({"run", scenario, "--content", folder / "new", "--record", folder / "1.rpl"});
  EXPECT_EQ(run.exit, 1);
  EXPECT_THAT(run.err, HasSubstr("1.json: expect[0]: wanted at least 1 hit with damage 40"));
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr(R"("damage":110)"), HasSubstr(R"("event":"end")")));
  EXPECT_EQ(riposte({"replay", "verify", folder / "1.rpl"}).exit, 0);
}

TEST_F(Reports, NeverReplaceARecordingOrAnInput) {
  const std::string recording = record("1");
  const std::string table = folder / "old/units.csv";
  for (const Lines& command : {Lines{"replay", "verify", "--junit", recording, record("2")},
                               {"test", folder / "runs", "--junit", folder / "runs/1.json"},
                               {"balance", "--content", folder / "old", "--csv", table},
                               {"replay", "verify", recording, "--content", folder / "old", "--junit", table},
                               {"test", folder / "runs", "--content", folder / "old", "--junit", table},
                               {"balance", "--html", folder / "runs/1.json"},
                               {"replay", "branch", recording, "--tick", "1", "--out", folder / "runs/1.json"}}) {
    const Finished finished = riposte(command);
    EXPECT_EQ(finished.exit, 2);
    EXPECT_THAT(finished.err, HasSubstr("not replaced"));
  }
  EXPECT_EQ(riposte({"replay", "verify", recording}).exit, 0);
  EXPECT_THAT(riposte({"balance", "--content", folder / "old", "--csv", folder / "old/out.csv"}).err,
              HasSubstr("taken for a table"));
}

TEST_F(Reports, DiffAndStateTellOfRecordings) {
  const std::string before = record("1");
  EXPECT_EQ(riposte({"replay", "diff", before, before}).exit, 0);
  const Finished diff = riposte({"replay", "diff", before, record("2", "new")});
  EXPECT_EQ(diff.exit, 1);
  EXPECT_THAT(diff.out, testing::StartsWith(
                            "skills[<i>&amp;].phy_damage 20 -> 90\ntick 26: <b>x</b> hit =1+1 for 110, was 40\n"));
  EXPECT_THAT(riposte({"replay", "state", before, "--tick", "26"}).out,
              HasSubstr("=1+1 (=1+1, team 2): hp 60 of 100, in flinch_front at 0, position [0,0,1.5], yaw 180\n"));
  EXPECT_THAT(riposte({"replay", "state", before, "--tick", "999"}).err, HasSubstr("has no tick 999: its last is 150"));
}

TEST_F(Reports, TestPassesFailsSkipsAndWritesJUnit) {
  write_scenario("1-plain");
  EXPECT_THAT(riposte({"test", folder / "runs", "--content", folder / "old"}).err, HasSubstr("nothing was tested"));
  EXPECT_EQ(riposte({"test", folder / "runs/1-plain.json", "--content", folder / "old"}).exit, 2);
  more = R"("expect": [{"event": "hit", "damage": 40}])";
  write_scenario("2-slash");
  const Finished passed = riposte({"test", folder / "runs", "--content", folder / "old"});
  EXPECT_EQ(passed.exit, 0);
  EXPECT_THAT(passed.out, testing::EndsWith("1 passed, 0 failed, 1 skipped, 0 could not be tested\n"));

  const Finished failed =
      riposte({"test", folder / "runs", "--content", folder / "new", "--junit", folder / "out.xml"});
  EXPECT_EQ(failed.exit, 1);
  EXPECT_THAT(failed.out, HasSubstr("2-slash.json: failed\n  expect[0]: wanted at least 1 hit with damage 40"));
  EXPECT_THAT(junit("string(//failure)"), HasSubstr("<b>x</b> hit =1+1 for 110: damage 110, not 40"));
  EXPECT_EQ(junit("count(//skipped)"), "1");
  write_text(folder / "runs/3.json", "{");
  EXPECT_EQ(riposte({"test", folder / "runs", "--content", folder / "old"}).exit, 2);
}

TEST_F(Reports, BalanceKeepsNamesAsTextInItsTableItsCsvAndItsPage) {
  const Finished finished =
      riposte({"balance", "--content", folder / "old", "--count", "4", "--sweep", "skills[<i>&amp;].phy_damage=-5,20",
               "--csv", folder / "out.csv", "--html", folder / "out.html"});
  ASSERT_EQ(finished.exit, 0) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("skills[<i>&amp;].phy_damage = -5"));
  const std::string csv = read_text(folder / "out.csv");
  EXPECT_THAT(csv, HasSubstr("\n-5,<b>x</b>,'=1+1,4,"));
  EXPECT_THAT(csv, Not(HasSubstr(",=")));
  const std::string page = read_text(folder / "out.html");
  EXPECT_THAT(page, testing::AllOf(HasSubstr("<th>&#60;b&#62;x&#60;/b&#62;</th>"), HasSubstr("&#60;i&#62;&#38;amp;"),
                                   HasSubstr("<svg")));
  for (const char* absent : {"<b>x", "<i>&", "<script", "src=\"", "href=", "url("})
    EXPECT_THAT(page, Not(HasSubstr(absent)));
}

TEST_F(Reports, BalanceRecordsAnyMatchFromItsSeedAndComparesTwoPacks) {
  const Json run =
      Json::parse(riposte({"balance", "knight", "lancer", "--count", "10", "--seed", "100", "--json"}).out);
  for (const Json& side : run["variants"][0]["matchups"][0]["sides"]) {
    const Finished one = riposte({"balance", "knight", "lancer", "--seed", side["first_win_seed"].dump(), "--record",
                                  folder / "m.rpl", "--json"});
    EXPECT_EQ(Json::parse(one.out)["winner"], side["side"]);
    EXPECT_EQ(riposte({"replay", "verify", folder / "m.rpl"}).exit, 0);
  }
  const Json compared = Json::parse(
      riposte({"balance", "--content", folder / "old", "--against", folder / "new", "--count", "4", "--json"}).out);
  EXPECT_NE(compared["variants"][0]["pack"], compared["variants"][1]["pack"]);
  EXPECT_TRUE(compared["variants"][1]["matchups"][0]["sides"][0]["change"].is_object());
}

TEST_F(Reports, BalancePlaysAModeToItsOwnLimitAndEveryReportSaysIfItPlayedTooFew) {
  Lines command{"balance",     "knight", "lancer", "--mode", "skirmish",         "--count", "2",
                "--precision", "1",      "--json", "--csv",  folder / "out.csv", "--html",  folder / "out.html"};
  const Json run = Json::parse(riposte(command).out);
  EXPECT_EQ(run["seconds"], 300);
  EXPECT_LT(run["variants"][0]["matchups"][0]["draws"], 2);
  EXPECT_THAT(read_text(folder / "out.csv"), HasSubstr(",false,"));
  EXPECT_THAT(read_text(folder / "out.html"), HasSubstr("too few"));
  command.insert(command.end(), {"--seconds", "900"});
  const Finished again = riposte(command);
  EXPECT_EQ(again.err, "");
  EXPECT_EQ(Json::parse(again.out)["seconds"], 300);
}

TEST_F(Reports, BalancePlaysEveryRoundOfAMode) {
  Lines command{"balance", "knight", "lancer", "--mode", "rounds", "--arena", "outposts", "--count", "2", "--json"};
  EXPECT_EQ(Json::parse(riposte(command).out)["variants"][0]["matchups"][0]["draws"], 0);
  command.insert(command.end(), {"--seconds", "90"});
  EXPECT_EQ(Json::parse(riposte(command).out)["seconds"], 90);
}

TEST_F(Reports, DiffNamesTheSidesOfBalanceMatches) {
  for (const char* each : {"1", "2"})
    ASSERT_EQ(riposte({"balance", "knight", "lancer", "--seed", each, "--record", folder / each}).exit, 0);
  const std::string diff = riposte({"replay", "diff", folder / "1", folder / "2"}).out;
  EXPECT_THAT(diff, HasSubstr("team 1 knight -> lancer\n"));
  EXPECT_THAT(diff, HasSubstr("from idle to run, but in another moveset\n"));
  EXPECT_THAT(diff, HasSubstr("the winner changed: team 2 (knight), was team 2 (lancer)\n"));
}

TEST(BalanceFlags, ThatAreWrongAreRefusedWithTheCause) {
  const std::vector<std::pair<Lines, std::string>> cases{
      {{"knight"}, "from 2 to 64 sides"},
      {{"knight", "lancr"}, R"(did you mean "lancer"?)"},
      {{"knight", "lancer*0"}, "must be like"},
      {{"knight", "lancer*1000+mage"}, "at most 1000 units"},
      {{"--mode", "siege"}, "against waves"},
      {{"--sweep", "attributes[knight].hp"}, "must be like"},
      {{"--sweep", "attributes[knight].hp=100,0"}, "column hp"},
      {{"--sweep", "skills[slash].cooldown=0,0.00004"}, "would be rounded to 0"},
      {{"--precision", "0"}, "from 0.01 to 50"},
      {{"--record", "m.rpl"}, "takes one match"},
      {{"--html", "nowhere/report.html"}, "no such folder"},
      {{"--html", "both", "--csv", "./both"}, "the same file"},
      {{"--sweep", "settings[gravity]=10,20"}, "is not a cell"},
  };
  for (const auto& [flags, wanted] : cases) {
    Lines command{"balance"};
    command.insert(command.end(), flags.begin(), flags.end());
    const Finished finished = riposte(command);
    EXPECT_EQ(finished.exit, 2) << wanted;
    EXPECT_THAT(finished.err, HasSubstr(wanted));
  }
}

}  // namespace
}  // namespace riposte::test
