#include <fmt/core.h>
#include <gmock/gmock.h>

#include "pack/load/canonical.hpp"
#include "pack/schema/reference.hpp"
#include "support/paths.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Checks : public testing::Test, public Tables {};
class PackHashes : public testing::Test, public Tables {};

TEST_F(Checks, NameTheFileRowColumnValueAndNearestName) {
  add("transitions", "state=idle, trigger=press:jump, target=slahs");
  EXPECT_EQ(problems(), Lines{R"(transitions.csv, table transitions, row 19, column target: "slahs" is not a state of )"
                              R"(moveset "sword"; did you mean "slash"?)"});
}

TEST_F(Checks, ListEveryProblemInOneGoAndEachOnce) {
  set("attributes", "id=red", "hp=lots").set("hitboxes", "state=slash", "opens=0.6, closes=0.4");
  set("skills", "id=slash", "cooldwn=3").set("units", "id=blue", "attributes=bleu");
  EXPECT_THAT(
      problems(),
      ElementsAre(
          HasSubstr(R"(attributes, row 2, column hp: "lots" is not a number)"),
          HasSubstr(R"(hitboxes, row 2, column closes: "0.4" is before opens, which is 0.6)"),
          HasSubstr(
              R"(skills, row 1: "cooldwn" is not a column of this table, nor a note that starts with #; did you mean "cooldown"?)"),
          HasSubstr(R"(row 3, column attributes: "bleu" is not in the table attributes; did you mean "blue"?)")));
}

TEST_F(Checks, RefuseABadCellAndSayWhy) {
  const std::vector<std::array<std::string, 4>> cases{
      {"states", "id=roll", "duration=0", R"(column duration: "0" is not in the range 0.0001 to 3600)"},
      {"states", "id=roll", "duration=0.00004", "is not in the range"},
      {"states", "id=roll", "duration=", "column duration: is required, but the cell is blank"},
      {"states", "id=roll", "on_end=idel", R"(did you mean "idle"?)"},
      {"states", "id=roll", "on_end=*", "is a reserved word"},
      {"states", "id=roll", "groups=@a", "must be names between spaces"},
      {"states", "id=slash", "slot=", R"(column state: "slash" has a hitbox, so it needs a slot in row 4 of states)"},
      {"attributes", "id=red", "skill_speed=-1", "is not in the range"},
      {"attributes", "id=red", "crit_rate=100.0001", "is not in the range 0 to 100"},
      {"attributes", "id=red", "hp=1.5", "is not a whole number"},
      {"attributes", "id=red", "hp=1e400", "is not in the range"},
      {"units", "id=red", "height=0.79", "is less than twice the radius"},
      {"units", "id=red", "name=\xE9p\xE9", R"("\xe9p\xe9" is not UTF-8)"},
      {"units", "id=red", "name=" + std::string(4097, 'x'), "is longer than 4096 bytes"},
      {"movesets", "id=sword", "initial=idol", R"(did you mean "idle"?)"},
      {"hitboxes", "state=slash", "track=ark", R"(did you mean "arc"?)"},
      {"windows", "state=roll", "kind=invunerable", R"(did you mean "invulnerable"?)"},
      {"transitions", "trigger=move", "trigger=pres:jump", R"(is not a trigger; did you mean "press:jump"?)"},
      {"transitions", "trigger=move", "trigger=press", "needs a button"},
      {"transitions", "trigger=move", "trigger=land:jump", R"(takes no button; did you mean "land"?)"},
      {"transitions", "trigger=move", "state=@", "is not a group"},
      {"transitions", "trigger=move", "target=loop", "is a reserved word"},
      {"transitions", "trigger=move", "moveset=swrod", R"(did you mean "sword"?)"},
      {"track_keys", "time=0.3", "tip_x=2, tip_z=0.35", "is a key 170.0738 degrees from the one before it"},
  };
  for (const auto& [table, where, cells, wanted] : cases) {
    EXPECT_THAT(Tables().set(table, where, cells).problems(), ElementsAre(HasSubstr(wanted))) << cells;
  }
}

TEST_F(Checks, RefuseABadRowAndSayWhy) {
  const std::vector<std::array<std::string, 3>> cases{
      {"skills", "id=slash", R"(row 5, column id: "slash" is already given in row 2)"},
      {"skills", "id=stay", "is a reserved word"},
      {"skills", "id=a\nb", R"("a\x0ab" has a line break)"},
      {"skills", "id=" + std::string(129, 'x'), "is longer than 128 bytes"},
      {"skils", "id=x", R"("skils" is not a table, nor a note that starts with #; did you mean "skills"?)"},
      {"settings", "key=gravty, value=9", R"(did you mean "gravity"?)"},
      {"settings", "key=gravity, value=strong", R"(column value: "strong" is not a number)"},
      {"settings", "key=practice_unit, value=rad", R"(did you mean "red"?)"},
      {"cues", "state=slash, name=x", "column time: is required, but the table has no such column"},
      {"track_keys", "track=arc, time=0.30, base_x=0, base_y=0, base_z=0, tip_x=0, tip_y=0, tip_z=0", "already given"},
  };
  for (const auto& [table, cells, wanted] : cases) {
    EXPECT_THAT(Tables().add(table, cells).problems(), ElementsAre(HasSubstr(wanted))) << cells;
  }
}

TEST_F(Checks, RefuseFaultsInArenasAiModesAndCombos) {
  add("arenas", "id=pit")
      .add("solids", "arena=pit, width=4, depth=4")
      .add("ai", "id=brute")
      .add("modes", "id=duel, kind=last_team");
  ASSERT_EQ(problems(), Lines{});
  const std::vector<std::array<std::string, 3>> cases{
      {"solids", "arena=pit, shape=ramp, x=9, height=1.01", "a ramp rises at up to 45 degrees"},
      {"solids", "arena=pot", R"(did you mean "pit"?)"},
      {"spawn_points", "arena=pit, y=0.5", "puts the point 0, 0.5, 0 inside a solid"},
      {"spawn_points", "arena=pit, x=9, y=-1", "under the floor"},
      {"spawn_points", "arena=pit, y=1, route=beat", R"("beat" is not a route of arena "pit")"},
      {"ai", "id=x, guard=50", "needs a guard_button"},
      {"ai", "id=x, notice_button=rol", R"(did you mean "roll"?)"},
      {"ai", "id=x, attack_buttons=attack thrsut", R"(did you mean "thrust"?)"},
      {"ai", "id=x, trade=51, guard=50, guard_button=guard", "to more than 100"},
      {"ai_rules", "ai=brute, action=press", "needs a button"},
      {"ai_rules", "ai=brute, action=wait, target_state=slahs", R"(did you mean "slash"?)"},
      {"ai_rules", "ai=brute, action=wait, ready=frist", R"(did you mean "first"?)"},
      {"ai_rules", "ai=brute, action=wait, min_hp=60, max_hp=50", "is less than min_hp"},
      {"modes", "id=x, kind=waves", "needs rows in the table waves"},
      {"modes", "id=x, kind=deathmatch, score_limit=3", "needs a respawn or a time_limit"},
      {"waves", "mode=duel, wave=1, unit=red", "has no use for its rows"},
      {"sequences", "id=x, steps=forward", R"(has the step "forward")"},
      {"transitions", "state=idle, trigger=sequence:dash, target=roll", "names no row of the table sequences"},
      {"curve_keys", "curve=c, time=1, value=0.9", "must be 1 at time 1"},
      {"motions", "state=roll, curve=ease", "is not in the table curve_keys"},
      {"states", "id=x, duration=1, repeats=1, repeat_from=1", "leaves nothing to repeat"},
      {"states", "id=x, duration=1, ai_allows=gaurd", R"(did you mean "guard"?)"},
  };
  for (const auto& [table, cells, wanted] : cases) {
    Tables changed = static_cast<const Tables&>(*this);
    EXPECT_THAT(changed.add(table, cells).problems(), ElementsAre(HasSubstr(wanted))) << cells;
  }
}

TEST_F(Checks, SuggestAGroup) {
  set("states", "id=slash", "groups=attack").add("transitions", "state=@atack, trigger=fall, target=idle");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr(R"(did you mean "@attack"?)")));
}

TEST_F(Checks, AllowThirtyTwoButtonsAndNoMore) {
  for (int i = 5; i < 32; ++i) add("transitions", fmt::format("state=idle, trigger=press:b{}, target=roll", i));
  EXPECT_EQ(problems(), Lines{});
  add("transitions", "state=idle, trigger=hold:extra, target=roll");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr(R"("hold:extra" names one button too many)")));
}

TEST_F(Checks, BoundTheRowsOfAStateAndTheSlotsOfAUnit) {
  for (int i = 0; i < 256; ++i) add("cues", "state=roll, time=0, name=dust");
  for (int i = 3; i < 32; ++i) add("unit_skills", fmt::format("unit=red, slot=s{}, skill=slash", i));
  EXPECT_EQ(problems(), Lines{});
  add("cues", "state=roll, time=0, name=dust").add("unit_skills", "unit=red, slot=extra, skill=slash");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("has 257 rows of cues"), HasSubstr("fills 33 slots")));
}

TEST_F(Checks, TakeANumberAsAnIdAndKeepIdsThatDifferApart) {
  add("skills", "id=1001").add("skills", "id=01001").add("unit_skills", "unit=red, slot=7, skill=1001");
  EXPECT_EQ(pack()["skills"].rows.size(), 5U);
}

TEST_F(PackHashes, IgnoreRowOrderSpellingAndDefaults) {
  set("states", "id=slash", "groups=a b");
  const std::uint64_t plain = pack().hash();
  EXPECT_EQ(reversed().pack().hash(), plain);
  set("states", "id=slash", "groups=b  a b, duration= 1.00000, animation=slash, turn=-0");
  set("units", "id=red", "radius=4e-1, client_icon=").add("settings", "key=gravity, value=20.0");
  EXPECT_EQ(pack().hash(), plain);
}

TEST_F(PackHashes, ChangeWithAnyCell) {
  EXPECT_NE(Tables().set("skills", "id=slash", "phy_damage=20.0001").pack().hash(), pack().hash());
  EXPECT_NE(Tables().set("skills", "id=slash", "client_icon=x").pack().hash(), pack().hash());
  EXPECT_NE(Tables().add("settings", "key=gravity, value=9.8").pack().hash(), pack().hash());
}

TEST(CanonicalForm, IsNamedCellsWithDefaultsLeftOut) {
  const pack::Pack pack =
      checked({.tables = {{"", "skills", {1, {"id", "atk_scale", "cooldown"}}, {{2, {"x", "1", "2.50"}}}}}});
  const std::string expected =
      "\6skills\1"          // a table with one row
      "\2"                  // of two cells, by column:
      "\10cooldown\0032.5"  //
      "\2id\1x";
  EXPECT_EQ(std::string(pack.canonical().begin(), pack.canonical().end()), expected);
}

TEST(CanonicalForm, ReadsBackAsTheSamePackAndRefusesWhatIsCutShort) {
  const pack::Pack pack = builtin_pack();
  EXPECT_EQ(checked(pack::read_canonical(pack.canonical(), "bytes")).hash(), pack.hash());
  EXPECT_EQ(problems_of(pack::read_canonical(pack.canonical().first(pack.canonical().size() - 1), "bytes")),
            Lines{"bytes: its pack is malformed"});
}

TEST(TablesReference, IsWhatTheProgramPrints) {
  EXPECT_EQ(read_text(source_path("docs/reference/tables.md")), pack::reference_page()) << "run: ./dev generate";
}

TEST(Columns, AreEachBoundToAMemberUnlessTheyOnlyPlaceTheirRowOrAreReadElsewhere) {
  Lines unbound;
  // The simulation reads nothing of how things look.
  const std::set<std::string_view> read_elsewhere{"hurtboxes", "models", "clips", "sounds"};
  for (const pack::Table& table : pack::all_tables()) {
    for (const pack::Column& column : std::span(table.columns).subspan(1)) {
      if (column.bindings.empty() && column.order == pack::Order::none && column.name != "state" &&
          column.refers != "models" && !read_elsewhere.contains(table.name))
        unbound.push_back(std::string(table.name).append(".").append(column.name));
    }
  }
  EXPECT_EQ(unbound, (Lines{"settings.value",
                            "units.name",
                            "movesets.initial",
                            "states.groups",
                            "states.animation",
                            "skills.tags",
                            "skills.name",
                            "items.name",
                            "items.bone",
                            "pickups.node",
                            "loadouts.name",
                            "constants.value",
                            "variables.name",
                            "arenas.level",
                            "solids.variable",
                            "solids.node",
                            "spawn_points.node",
                            "patrol_stops.route",
                            "patrol_stops.node",
                            "zones.node",
                            "modes.score_limit",
                            "modes.wave_pause",
                            "modes.practice_opponent",
                            "rule_acts.rule",
                            "rule_acts.recipient",
                            "timers.name"}));
}

}  // namespace
}  // namespace riposte::test
