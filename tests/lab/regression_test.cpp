#include "lab/regression/regression.hpp"

#include <gmock/gmock.h>

#include "lab/regression/diff.hpp"
#include "pack/diff/changes.hpp"
#include "replay/checkpoint.hpp"
#include "replay/recorder.hpp"
#include "sim/step.hpp"
#include "support/host/fake_match.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"

namespace riposte::test {
namespace {

using report::Json;
using testing::HasSubstr;

Lines texts_of(const Json& list) {
  Lines texts;
  for (const Json& each : list) texts.push_back(each.is_string() ? each : each["text"]);
  return texts;
}

/// `a` slashes on tick 10, for 40 on tick 26, and again on tick 100.
class Regressions : public testing::Test, public Fight {
 protected:
  Regressions() { press(10, "a", "attack").press(100, "a", "attack"); }

  std::filesystem::path record(const std::string& name = "match.rpl") const {
    ensure(static_cast<bool>(lab::play(scenario(), {.recording = folder / name})), "a test can record");
    return folder / name;
  }
  Json on(const Tables& other) const { return lab::Candidate(other.pack()).check(record(), {}); }
  std::string message_on(const std::string& table, const std::string& where, const std::string& cells) const {
    return on(Tables(tables).set(table, where, cells))["message"];
  }

  /// As a build would record it that has `fault` on tick 50.
  Json check_with_fault(const std::function<void(sim::World&)>& fault) {
    seconds = 11;
    const lab::Scenario script = scenario();
    sim::World world = script.world;
    replay::Recorder recorder(script.content, world, {});
    sim::Stepper stepper;
    for (Tick tick{}; tick <= script.last_tick; tick = tick + 1) {
      const sim::Commands commands = script.commands.contains(tick) ? script.commands.at(tick) : sim::Commands{};
      const auto events = tick == Tick{} ? stepper.start(world, script.content->definitions, commands)
                                         : stepper.step(world, script.content->definitions, commands);
      if (tick == Tick{50}) fault(world);
      recorder.add(world, commands, events);
    }
    recorder.close(world);
    write_blocks(folder / "faulty.rpl", recorder.take_blocks());
    const Json check = lab::check_recording(folder / "faulty.rpl", {});
    EXPECT_EQ(check["differing_tick"], 50);
    return check;
  }

  TempFolder folder;
};

TEST_F(Regressions, APlantedFaultIsCaughtOnItsTickAndShownWhereItFirstCanBe) {
  EXPECT_EQ(texts_of(check_with_fault([](sim::World& world) { world.units[1].hp -= 3; })["details"]),
            Lines{"tick 51: b has hp 60, was 57"});
  EXPECT_EQ(texts_of(check_with_fault([](sim::World& world) {
              world.units[0].derived.attributes.phy_atk = Decimal::whole(31);
              ++world.seed;
            })["details"]),
            Lines{"tick 116: a hit b for 40, was 41"});
  const Json hidden = check_with_fault([](sim::World& world) { world.units[1].home.x.raw = 5; });
  EXPECT_EQ(
      hidden["findings"][0].dump(),
      R"({"tick":600,"source":"keyframe","unit":"b","field":"home.x","was":5,"now":0,"text":"tick 600: b has home.x 0, was 5"})");
}

TEST_F(Regressions, SayWhatChangedInPlainWordsWithItsCell) {
  EXPECT_EQ(message_on("skills", "id=slash", "phy_damage=24"),
            "tick 26: a hit b for 44, was 40; skills[slash].phy_damage 20 -> 24");
  EXPECT_EQ(message_on("hitboxes", "state=slash", "radius=0.3"),
            "tick 26: a hit b for 40, with point [-0.354,1.2,1.313], was [-0.382,1.2,1.38]; "
            "hitboxes[sword/slash].radius 0.05 -> 0.3");
  EXPECT_THAT(message_on("states", "id=slash", "duration=0.9"),
              HasSubstr("a hit b for 40, was at tick 26; states[sword/slash].duration 1 -> 0.9"));
  EXPECT_EQ(message_on("hitboxes", "state=slash", "closes=0.21"),
            "tick 26: a hit b for 40, which no longer happens; hitboxes[sword/slash].closes 0.4 -> 0.21");
  EXPECT_EQ(message_on("attributes", "id=blue", "hp=101"),
            "tick 0: b has hp 101, was 100; attributes[blue].hp 100 -> 101");
  EXPECT_EQ(message_on("skills", "id=slash", "cooldown=5"),
            "tick 100: a was refused slash, for cooldown, which did not happen before; skills[slash].cooldown 0 -> 5");
  EXPECT_EQ(on(Tables(tables).add("cues", "state=slash, time=0.1, name=whoosh"))["message"],
            "tick 16: a fired the cue whoosh, which did not happen before; cues[sword/slash] added");
}

TEST_F(Regressions, NameOnlyTheChangedCellsThatThoseUnitsWereUsing) {
  others = {{"far", "blue", 3, {50, 0, 0}}};
  press(1, "far", "thrust");
  const Json check = on(Tables(tables)
                            .set("skills", "", "atk_scale=2")
                            .set("states", "id=roll", "duration=9")
                            .set("units", "", "name=New"));
  EXPECT_EQ(texts_of(check["cells"]), Lines{"skills[slash].atk_scale 1 -> 2"});
}

TEST_F(Regressions, NameTheCellOfAnEventEvenIfAnotherShowedLongBefore) {
  const Json check =
      on(Tables(tables).set("attributes", "id=blue", "hp=101").set("skills", "id=slash", "phy_damage=24"));
  EXPECT_EQ(check["message"],
            "tick 26: a hit b for 44, was 40; attributes[blue].hp 100 -> 101, skills[slash].phy_damage 20 -> 24");
}

TEST_F(Regressions, WithNoModePlayOnUntilOneTeamIsLeft) {
  a.more = R"("ai": "simple")";
  inputs.clear();
  tables.set("attributes", "id=blue", "hp=1");
  seconds = 3;
  const Json winner = on(Tables(tables).set("attributes", "id=blue", "hp=1000"))["winner"];
  EXPECT_THAT(winner["text"].get<std::string>(), HasSubstr("the winner is the same: team 1, after "));
}

TEST_F(Regressions, AreBlindToRowsThatShiftEveryIndex) {
  Tables larger = tables;
  larger.add("states", "id=aaa, duration=1, on_end=idle, slot=aaa, tags=aaa")
      .add("skills", "id=aaa")
      .add("cues", "state=aaa, time=0, name=aaa, switch=on");
  larger.add("transitions", "state=aaa, trigger=press:aaa, target=idle")
      .add("effects", "id=aaa")
      .add("units", "id=aaa, attributes=red");
  const Json check = on(larger);
  EXPECT_EQ(check["verdict"], "same");
  EXPECT_EQ(check["message"], "plays the same to tick 150");
}

TEST_F(Regressions, SayWhetherTheWinnerChangedEvenIfThatTakesLonger) {
  tables.add("modes", "id=duel, kind=last_team, countdown=0, time_limit=60");
  more = R"("mode": "duel")";
  a.more = R"("ai": "simple")";
  b.more = R"("ai": "simple", "attributes": {"hp": 50})";
  inputs.clear();
  seconds = 60;
  EXPECT_THAT(on(Tables(tables).set("attributes", "id=blue", "phy_atk=31"))["winner"]["text"].get<std::string>(),
              HasSubstr("the winner is the same: team 1"));
  const Json winner = on(Tables(tables).set("attributes", "id=blue", "phy_def=500"))["winner"];
  EXPECT_EQ(winner["changed"], true);
  EXPECT_THAT(winner["text"].get<std::string>(), HasSubstr("the winner changed: team 2, was team 1, after "));
}

TEST_F(Regressions, SayWhatTheNewTablesLack) {
  Tables fewer = tables;
  fewer.remove("unit_skills", "unit=blue").remove("units", "id=blue");
  EXPECT_EQ(on(fewer)["message"], R"(cannot be played on these tables: at tick 0, the pack has no unit "blue")");
}

TEST_F(Regressions, CompareACutFileAsFarAsItGoesAndSaySo) {
  const std::filesystem::path file = record();
  std::vector<replay::Block> blocks = read_blocks(file);
  blocks.resize(7);
  write_blocks(file, blocks);
  std::filesystem::resize_file(file, std::filesystem::file_size(file) - 1);
  EXPECT_THAT(lab::Candidate(tables.pack()).check(file, {})["message"].get<std::string>(),
              HasSubstr("plays the same to tick 48, but is damaged"));
  const Json check = lab::Candidate(tables.set("skills", "id=slash", "phy_damage=24").pack()).check(file, {});
  EXPECT_EQ(check["differing_tick"], 26);
  EXPECT_THAT(texts_of(check["details"]).back(), HasSubstr("the last good tick is 48"));
}

TEST_F(Regressions, UnderOtherRulesStillCompareWhatHappened) {
  const std::filesystem::path file = record();
  std::vector<replay::Block> blocks = read_blocks(file);
  replay::Header header = replay::Reader::open(file)->header();
  --header.rules_version;
  blocks[0] = replay::to_block(header);
  write_blocks(file, blocks);
  EXPECT_EQ(texts_of(lab::check_recording(file, {})["details"]),
            Lines{"under these rules, it plays the same to tick 150"});
  change_tick(file, 26, [](replay::TickRecord& record) { record.events.at(0).amount = 39; });
  const Json check = lab::check_recording(file, {});
  EXPECT_EQ(check["verdict"], "other_rules");
  EXPECT_EQ(check["details"][0], "under these rules, at tick 26: a hit b for 40, was 39");
}

TEST_F(Regressions, ADiffGivesSettingsCellsTheFirstInputAndTheFirstEventThatDiffer) {
  const std::filesystem::path before = record("before.rpl");
  EXPECT_EQ((*lab::diff_recordings(before, before))["same"], true);
  seed = 2;
  tables.set("skills", "id=slash", "phy_damage=90").add("states", "id=aaa, duration=1");
  move(140, "a", 1, 0);
  const Json diff = *lab::diff_recordings(before, record("after.rpl"));
  EXPECT_EQ(diff["same"], false);
  EXPECT_EQ(diff["settings"].dump(), R"([{"setting":"seed","was":1,"now":2}])");
  EXPECT_EQ(texts_of(diff["cells"]), (Lines{"states[sword/aaa] added", "skills[slash].phy_damage 20 -> 90"}));
  EXPECT_EQ(diff["input"].dump(), R"({"tick":140,"unit":"a"})");
  EXPECT_EQ(diff["findings"][0]["text"], "tick 26: a hit b for 110, was 40");
  EXPECT_EQ(diff["winner"]["text"], "the winner changed: team 1, was undecided");
}

/// Each is a cell of the built-in pack and a value for it, with a golden recording that uses it.
class OneCellChanges : public testing::TestWithParam<std::array<std::string, 3>> {};

INSTANTIATE_TEST_SUITE_P(OfEachKind, OneCellChanges,
                         testing::ValuesIn(std::vector<std::array<std::string, 3>>{
                             {"skills[cut].phy_damage", "31", "combos"},
                             {"attributes[lancer].move_speed", "3", "duel"},
                             {"states[sword/cut_1].duration", "0.9", "combos"},
                             {"hitboxes[sword/cut_1].damage_scale", "0.7", "combos"},
                             {"track_keys[thrust/0.35].tip_x", "0.07", "duel"},
                             {"motions[sword/riposte].z", "0.5", "bridge"},
                             {"sequences[dash].within", "0.01", "combos"},
                             {"skill_costs[storm/mana].amount", "45", "ranged"},
                             {"projectiles[firebolt].speed", "9", "ranged"},
                             {"modifiers[armoured/move_speed].value", "0.5", "ranged"},
                             {"effects[burning].amount", "9", "ranged"},
                             {"ai[minion].reaction", "0.2", "patrol"},
                             {"arenas[bridge].kill_height", "-7", "bridge"},
                             {"settings[gravity].value", "15", "bridge"}}));

TEST_P(OneCellChanges, AreNamedAndAnUnrelatedOneBesideThemIsNot) {
  const std::string& cell = GetParam()[0];
  const std::filesystem::path recording = source_path("tests/golden/" + GetParam()[2] + ".rpl");
  const pack::Pack own = (*replay::content_of(replay::Reader::open(recording)->header()))->pack;
  const pack::Pack unrelated = *pack::with_cell(own, "attributes[warlord].phy_atk", "77");
  EXPECT_EQ(lab::Candidate(unrelated).check(recording, {})["verdict"], "same");

  const auto changed = pack::with_cell(unrelated, cell, GetParam()[1]);
  ASSERT_TRUE(changed) << changed.error().message;
  const Json check = lab::Candidate(*changed).check(recording, {});
  EXPECT_EQ(check["verdict"], "differs");
  EXPECT_THAT(check["message"].get<std::string>(), HasSubstr(cell + ' '));
  EXPECT_THAT(check.dump(), testing::Not(HasSubstr("attributes[warlord]")));
}

TEST(Cells, AreSetByAnyEndOfTheirLabelOrRefusedWithTheCause) {
  const pack::Pack pack = Tables().pack();
  const auto outcome = [&](const char* cell, const char* value) {
    const auto changed = pack::with_cell(pack, cell, value);
    std::string text = changed ? "" : changed.error().message;
    for (const pack::Change& change : pack::changes_between(pack, changed ? *changed : pack))
      text += pack::describe(change) + ';';
    return text;
  };
  EXPECT_EQ(outcome("states[slash].duration", "2"), "states[sword/slash].duration 1 -> 2;");
  EXPECT_EQ(outcome("settings[gravity].value", "9.8"), "settings[gravity].value 20 -> 9.8;");
  EXPECT_EQ(outcome("skills[slash].hit_max", ""), "skills[slash].hit_max 5 -> blank;");
  EXPECT_EQ(outcome("skills[slsh].cooldown", "1"), R"(skills has no row "slsh"; did you mean "slash"?)");
  EXPECT_THAT(outcome("skill[slash].cooldown", "1"), HasSubstr(R"(did you mean "skills"?)"));
  EXPECT_THAT(outcome("skills[slash].cooldwn", "1"), HasSubstr(R"(did you mean "cooldown"?)"));
  EXPECT_THAT(outcome("skills[slash].cooldown", "-1"), HasSubstr("cooldown"));
  EXPECT_THAT(outcome("cooldown", "1"), HasSubstr("is not a cell"));
}

}  // namespace
}  // namespace riposte::test
