#include <fmt/core.h>
#include <gmock/gmock.h>

#include "pack/compile/compile.hpp"
#include "pack/diff/changes.hpp"
#include "study/frames.hpp"
#include "study/graph.hpp"
#include "study/warnings.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Lines warnings_of(const pack::Pack& pack) {
  Lines lines;
  for (const pack::Problem& warning : study::warnings_of(pack)) lines.push_back(pack::describe(warning));
  return lines;
}

Lines warnings_with(const Lines& transitions) {
  Tables tables;
  for (const std::string& row : transitions) tables.add("transitions", row);
  return warnings_of(tables.pack());
}

TEST(Warnings, TellOfATagThatIsABuiltInOneInAnotherCase) {
  EXPECT_THAT(warnings_of(Tables().set("states", "id=recoil", "tags=STUN").pack()),
              ElementsAre(HasSubstr(R"(only in case; did you mean "stun"?)")));
}

TEST(Warnings, AreNoneForTheBuiltInPackOrTheDuel) {
  EXPECT_EQ(warnings_of(builtin_pack()), Lines{});
  EXPECT_EQ(warnings_with({}), Lines{});
}

TEST(Warnings, NameAStateThatCannotBeReachedEvenThroughAnother) {
  EXPECT_THAT(warnings_of(Tables().remove("transitions", "trigger=hold:guard").pack()),
              ElementsAre(HasSubstr(R"(row 8, column id: "guard" cannot be reached)"),
                          HasSubstr(R"("guard_hit" cannot be reached)")));
}

TEST(Warnings, NameALivingStateWithNoWayOut) {
  EXPECT_THAT(warnings_of(Tables().set("states", "id=roll", "on_end=stay").pack()),
              ElementsAre(HasSubstr(R"("roll" has no way out)")));
  EXPECT_THAT(
      warnings_of(Tables().set("states", "id=roll", "on_end=recoil").set("states", "id=recoil", "on_end=roll").pack()),
      ElementsAre(HasSubstr(R"("roll" has no way out)"), HasSubstr(R"("recoil" has no way out)")));
}

TEST(Warnings, NameARowThatCanNeverWin) {
  EXPECT_THAT(
      warnings_with({"state=idle, trigger=press:roll, target=slash, priority=-1, opens=0.5, holding=guard"}),
      ElementsAre(
          R"(transitions.csv, table transitions, row 19, column trigger: "press:roll" can never win: row 7 comes first wherever it is open)"));
  EXPECT_THAT(
      warnings_with({"state=run, trigger=land, target=idle, closes=0.5",
                     "state=run, trigger=land, target=guard, opens=0.5", "state=run, trigger=land, target=roll"}),
      ElementsAre(HasSubstr("row 21, column trigger")));
  EXPECT_THAT(warnings_with({"state=idle, trigger=move, target=run"}), ElementsAre(HasSubstr("row 2 comes first")));
  EXPECT_THAT(warnings_with({"state=idle, trigger=fall, target=stay"}), ElementsAre(HasSubstr("has no effect")));
  EXPECT_THAT(warnings_of(Tables()
                              .set("states", "id=idle", "groups=g")
                              .add("transitions", "state=@g, trigger=move, target=roll, priority=9")
                              .pack()),
              ElementsAre(HasSubstr("row 19, column trigger: \"move\" can never win")));
}

TEST(Warnings, LeaveARowThatWinsWhenAnotherIsClosedRefusedOrUnmet) {
  EXPECT_EQ(warnings_with({"state=idle, trigger=press:skill, target=roll, priority=-1",
                           "state=slash, trigger=press:roll, target=guard, priority=-1, closes=0.2001",
                           "state=idle, trigger=move, target=roll, priority=1, min_move=0.5",
                           "state=slash, trigger=hit_front, target=stay"}),
            Lines{});
}

TEST(Warnings, NameAMoveThatCutsAComboShortAsAFightShows) {
  for (const char* opens : {"0.7", "0.8"}) {
    Fight fight;
    fight.tables.add("transitions", fmt::format("state=slash, trigger=move, target=run, opens={}", opens));
    const Lines states = fight.press(1, "a", "attack").move(2, "a", 0, 1).press(47, "a", "attack").play().states("a");
    const bool is_cut = !states.at(1).ends_with("thrust");
    EXPECT_EQ(is_cut, std::string(opens) == "0.7");
    EXPECT_EQ(
        warnings_of(fight.tables.pack()),
        is_cut
            ? Lines{R"(transitions.csv, table transitions, row 19, column trigger: "move" cuts a combo short: a unit that is steering leaves "slash" at 0.7, before press:attack can lead to "thrust" at 0.8)"}
            : Lines{});
  }
}

TEST(Warnings, NameAParryThatComesRoundAgainAsAFightShows) {
  for (const std::string on_end : {"loop", "guard", "stay"}) {
    const bool loops = on_end != "stay";
    Fight fight;
    fight.tables.add("windows", "state=guard, kind=parry, closes=0.1");
    fight.tables.set("states", "id=guard", "on_end=" + on_end);
    EXPECT_EQ(fight.hold(1, "b", "guard").press(47, "a", "attack").play().parries().size(), loops ? 1U : 0U);
    EXPECT_EQ(warnings_of(fight.tables.pack()).size(), loops ? 1U : 0U);
  }
}

TEST(Warnings, NameADurationThatLooksAsIfItLimitsAnAttachment) {
  Tables tables;
  tables.add("attachments", "id=grip").add("effects", "id=seize, action=attach, attachment=grip, duration=2");
  const auto has_it = testing::Contains(testing::HasSubstr("does not limit the attachment"));
  EXPECT_THAT(warnings_of(tables.pack()), has_it);
  Tables counted = tables;
  counted.add("effects", "id=crush, action=damage, amount=target.stacks(seize)");
  EXPECT_THAT(warnings_of(counted.pack()), testing::Not(has_it));
  EXPECT_THAT(warnings_of(tables.set("effects", "id=seize", "tags=stun").pack()), testing::Not(has_it));
}

TEST(Warnings, NameRowsThatNothingUses) {
  Tables tables;
  tables.add("skills", "id=spare").add("skill_levels", "skill=spare, level=2").remove("hitboxes", "state=slash");
  tables.add("sequences", "id=dash, steps=move:forward").add("unit_skills", "unit=red, slot=frist, skill=slash");
  EXPECT_THAT(warnings_of(tables.pack()),
              ElementsAre(HasSubstr(R"("dash" is unused)"), HasSubstr(R"("spare" is unused)"),
                          HasSubstr(R"(row 3, column track: "arc" is unused)"), HasSubstr(R"("frist" is unused)")));
}

class FrameData : public testing::TestWithParam<int> {
 protected:
  /// `thrust` holds its blade in `b` from its first active tick.
  FrameData() {
    fight.seconds = 4;
    fight.tables.set("attributes", "id=red", "skill_speed=1.3").set("hitboxes", "state=thrust", "hit_stop=0.1");
    fight.press(1, "a", "thrust");
  }

  study::Frames frames(const std::string& state) {
    const pack::Pack pack = fight.tables.pack();
    definitions = pack::compile(pack, GetParam());
    const auto all =
        study::frames_of(pack, definitions, {}, {&definitions.unit_types.back(), &definitions.unit_types.front()});
    return *std::ranges::find(all, state, [](const study::Frames& each) { return each.states[0]->id; });
  }

  static int last_change(const Outcome& outcome, const std::string& unit) {
    return std::stoi(outcome.states(unit).back());
  }

  Fight fight;
  sim::Definitions definitions;
};

TEST_P(FrameData, AgreesWithAFightOnStartUpAndAdvantageOnHit) {
  const Outcome outcome = fight.play(GetParam());
  const study::Frames thrust = frames("thrust");
  EXPECT_EQ(outcome.ticks_of(EventKind::hit), std::vector{static_cast<int>(thrust.startup() + 1)});
  EXPECT_EQ(thrust.on_hit, last_change(outcome, "b") - last_change(outcome, "a"));
  EXPECT_EQ(thrust.startup() + thrust.active_ticks() + thrust.recovery(),
            last_change(outcome, "a") - sim::to_ticks(Decimal{1000}, GetParam()));
}

TEST_P(FrameData, AgreesWithAFightOnGuardWithAndWithoutARecoil) {
  fight.hold(1, "b", "guard");
  for (const char* state : {"burst", "thrust"}) {
    fight.tables.add("transitions", fmt::format("state={}, trigger=recoil_front, target=recoil", state));
    const Outcome outcome = fight.play(GetParam());
    ASSERT_EQ(outcome.guards().size(), 1U);
    EXPECT_EQ(frames("thrust").on_guard, last_change(outcome, "b") - last_change(outcome, "a"));
  }
}

TEST_P(FrameData, AgreesWithAFightThroughAWindUpARepeatAndACancel) {
  fight.tables.set("states", "id=burst", "slot=second, on_end=thrust")
      .set("transitions", "trigger=press:thrust", "target=burst");
  fight.tables.set("states", "id=thrust", "repeat_from=0.45, repeat_to=0.75, repeats=2")
      .set("attributes", "id=blue", "hp=1000");
  fight.tables.set("hitboxes", "state=thrust", "hit_stop=")
      .add("transitions", "state=thrust, trigger=hold:roll, target=roll, opens=0.9");
  const Outcome outcome = fight.hold(2, "a", "roll").play(GetParam());
  const study::Frames burst = frames("burst");
  ASSERT_EQ(outcome.ticks_of(EventKind::hit).size(), 3U);
  EXPECT_EQ(outcome.ticks_of(EventKind::hit).front(), burst.startup() + 1);
  EXPECT_EQ(outcome.states("a").at(2), fmt::format("{} roll", burst.cancels.at(0).ticks.at(0).first));
}

TEST_P(FrameData, AgreesWithAFightThroughItsOwnStopsAnIntervalAndARecovery) {
  fight.tables.set("hitboxes", "state=thrust", "hit_stop=, interval=0.1").set("attributes", "id=blue", "hp=1000");
  fight.tables.add("hit_stops", "state=thrust, time=0.1, duration=0.2")
      .add("hit_stops", "state=thrust, time=0.9, duration=0.3");
  fight.tables.set("states", "id=thrust", "on_end=recoil");
  const Outcome outcome = fight.play(GetParam());
  const study::Frames thrust = frames("thrust");
  ASSERT_GT(outcome.hits().size(), 1U);
  EXPECT_EQ(outcome.ticks_of(EventKind::hit).front(), thrust.startup() + 1);
  EXPECT_EQ(thrust.total, last_change(outcome, "a"));
  EXPECT_EQ(thrust.on_hit, last_change(outcome, "b") - last_change(outcome, "a"));
}

TEST_P(FrameData, EndsACancelWhereAnotherOutranksIt) {
  fight.tables.add("transitions", "state=thrust, trigger=press:x, target=run, opens=0.5");
  fight.tables.add("transitions", "state=thrust, trigger=press:x, target=roll, opens=0.7, priority=5");
  const std::vector<study::Cancel> cancels = frames("thrust").cancels;
  EXPECT_EQ(cancels.at(0).ticks.at(0).last + 1, cancels.at(1).ticks.at(0).first);
}

TEST_P(FrameData, GivesTheReachAtWhichAFightStopsHitting) {
  fight.tables.add("motions", "state=thrust, z=2, opens=0.2, closes=1").set("hitboxes", "state=thrust", "hit_stop=");
  EXPECT_EQ(frames("thrust").reach.value_or(zero).to_decimal(), Decimal{33'000});
  for (const double gap : {-0.05, 0.05}) {
    fight.b.position = {0, 0, 3.3 + 0.4 + gap};
    EXPECT_EQ(fight.play(240).hits().size(), gap < 0 ? 1U : 0U);
  }
}

INSTANTIATE_TEST_SUITE_P(TickRates, FrameData, testing::Values(20, 60, 144));

TEST(Graphs, HaveAnArrowForEachWayAndKeepNamesAsText) {
  Tables tables;
  tables.add("states", R"(id=<b>"x"|\, duration=1, groups=g)")
      .add("transitions", "state=@g, trigger=move, target=run, priority=2");
  const pack::Pack pack = tables.pack();
  const std::vector graphs{study::graph_of(pack, pack["movesets"].rows[0])};
  const std::string mermaid = study::to_mermaid(graphs);
  EXPECT_THAT(mermaid, HasSubstr(R"x(s0("#60;b#62;#34;x#34;#124;#92;<br>#64;g"))x"));
  EXPECT_THAT(mermaid, HasSubstr(R"(s12 -->|"press:roll 0-0.2<br>press:roll 0.8-1"| s10)"));
  EXPECT_THAT(mermaid, HasSubstr(R"(s15 -->|"move, priority 2"| s11)"));
  const std::string dot = study::to_dot(graphs);
  EXPECT_THAT(dot, HasSubstr(R"(s0 [label="<b>\"x\"|\\\n@g" style=rounded])"));
  EXPECT_THAT(dot, HasSubstr(R"(s12 -> s8 [label="end" style=bold])"));
  EXPECT_THAT(dot, Not(HasSubstr("s0 ->")));
}

TEST(Differences, TakeInTheColumnsOfClients) {
  const pack::Pack before = Tables().set("skills", "id=slash", "client_icon=a").pack();
  const pack::Pack after =
      Tables().set("skills", "id=slash", "client_icon=b, cooldown=1").set("skills", "id=burst", "client_tip=c").pack();
  Lines lines;
  for (const pack::Change& change : pack::all_changes_between(before, after)) lines.push_back(describe(change));
  EXPECT_THAT(lines, ElementsAre("skills[slash].cooldown 0 -> 1", "skills[burst].client_tip blank -> c",
                                 "skills[slash].client_icon a -> b"));
}

}  // namespace
}  // namespace riposte::test
