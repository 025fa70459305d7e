#include <gmock/gmock.h>

#include "replicate/scoreboard.hpp"
#include "report/result.hpp"
#include "sim/step.hpp"
#include "support/sim/ruled.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ModeRules : public testing::Test, public Ruled {
 protected:
  static std::string variables_of(const Outcome& outcome, const std::string& unit, std::optional<int> tick = {}) {
    return report::variables_of(outcome.unit(unit, tick), outcome.world(tick), outcome.content().definitions).dump();
  }
  static report::Json standing_of(const Outcome& outcome) {
    const replay::Content& content = outcome.content();
    return report::standing_of(
        replicate::scoreboard_of(outcome.world(), content.definitions, replicate::Audience::results),
        content.description);
  }
};
using ModeVariables = ModeRules;
using Zones = ModeRules;
using ModeTimers = ModeRules;
using Rounds = ModeRules;
using Assists = ModeRules;
using Loadouts = ModeRules;

TEST_F(ModeVariables, BelongToTheMatchATeamOrAUnitAndKeepToTheirRange) {
  tables.add("variables", "id=blood")
      .add("variables", "id=fame, scope=team, start=5")
      .add("variables", "id=gold, scope=unit, max=50");
  rule("occasion=damage",
       {"act=add, variable=blood, value=hit.taken", "act=add, variable=fame", "act=add, variable=gold, value=blood"});
  const Outcome outcome = press(1, "a", "attack").press(70, "a", "attack").play();
  EXPECT_EQ(variables_of(outcome, "a", 17), R"({"gold":40})");
  EXPECT_EQ(variables_of(outcome, "a"), R"({"gold":50})");
  EXPECT_EQ(variables_of(outcome, "b"), R"({"gold":0})");
  EXPECT_EQ(standing_of(outcome)["variables"].dump(), R"({"blood":80})");
  EXPECT_EQ(standing_of(outcome)["scores"].dump(),
            R"([{"team":1,"points":0,"variables":{"fame":7}},{"team":2,"points":0,"variables":{"fame":5}}])");
}

TEST_F(ModeRules, RunOnWhatAnOrderedActBringsAboutAndGiveWayToItsWinner) {
  tables.add("variables", "id=bounty").add("variables", "id=gold, scope=unit");
  rule("occasion=change, subject=bounty",
       {"act=add, variable=gold, value=bounty, recipient=each", "act=end, team=1, when=bounty > 5"});
  more += R"(, "acts": [{"tick": 5, "act": "set", "variable": "bounty", "value": 2.5},
                        {"tick": 9, "act": "add", "variable": "gold", "recipient": "b"},
                        {"tick": 20, "act": "set", "variable": "bounty", "value": 9}, {"tick": 20, "act": "end", "team": 2}])";
  const Outcome outcome = play();
  EXPECT_EQ(variables_of(outcome, "a", 4), R"({"gold":0})");
  EXPECT_EQ(variables_of(outcome, "a", 5), R"({"gold":2.5})");
  EXPECT_EQ(variables_of(outcome, "b", 9), R"({"gold":3.5})");
  EXPECT_EQ(outcome.calls().back(), "20 team 2 wins");
}

TEST_F(ModeVariables, AreChangedByEffectsReadByFormulasAndSetOffRules) {
  tables.add("variables", "id=souls, scope=unit");
  bestow("reap", "action=variable, variable=souls, amount=2");
  tables.set("skills", "id=slash", "phy_damage=source.souls");
  rule("occasion=change, subject=souls, when=source.souls >= 4", {"act=cue, cue=sated"});
  const Outcome outcome = press(1, "a", "cast").press(11, "a", "cast").press(21, "a", "attack").play();
  EXPECT_EQ(outcome.log("cue", "tick name"), Lines{"11 sated"});
  EXPECT_EQ(outcome.hits(), Lines{"37 a>b 24"});
}

TEST_F(ModeVariables, OutlastADeathUnlessTheyResetWithEachLife) {
  mode_has("respawn=0.5");
  tables.add("variables", "id=gold, scope=unit").add("variables", "id=streak, scope=unit, resets=life");
  rule("occasion=start",
       {"act=set, variable=gold, value=9, recipient=each", "act=set, variable=streak, value=3, recipient=each"});
  b.more = R"("hp": 1)";
  EXPECT_EQ(variables_of(press(1, "a", "attack").play(), "b"), R"({"gold":9,"streak":0})");
}

TEST_F(Zones, TellOfEnteringAndLeavingEvenWithinOneTickAndOfDyingInThem) {
  tables.add("zones", "arena=test, zone=line, shape=box, x=-2.04, width=0.01, depth=4")
      .add("zones", "arena=test, zone=pit, z=1.5, width=1");
  rule("occasion=enter, subject=line", {"act=score"});
  b.more = R"("hp": 1)";
  const Outcome outcome = press(1, "a", "attack").move(61, "a", -1, 0).play();
  EXPECT_EQ(outcome.log("enter", "tick unit zone"), (Lines{"1 b pit", "85 a line"}));
  EXPECT_EQ(outcome.log("exit", "tick unit zone"), (Lines{"17 b pit", "86 a line"}));
  EXPECT_EQ(outcome.log("score", "tick team points"), Lines{"85 1 1"});
}

TEST_F(Zones, AreLeftByAUnitThatLeavesTheMatchSoThatACountOfThoseInsideHolds) {
  tables.add("zones", "arena=test, zone=hill, width=9").add("variables", "id=inside");
  rule("occasion=enter", {"act=add, variable=inside"});
  rule("occasion=exit", {"act=add, variable=inside, value=-1"});
  bestow("call", "action=summon, unit=blue, amount=1, time=0.5");
  inputs.emplace_back(R"({"tick": 9, "unit": "b", "leave": true})");
  const Outcome outcome = press(1, "a", "cast").play();
  EXPECT_EQ(outcome.log("enter", "zone").size(), 3U);
  EXPECT_EQ(standing_of(outcome)["variables"]["inside"], 1);
}

TEST_F(Zones, ShrinkWithTheirVariable) {
  tables.add("variables", "id=ring, start=1").add("zones", "arena=test, zone=safe, width=10, scale=ring");
  rule("occasion=tick", {"act=set, variable=ring, value=max(0.1, 1 - time / 2)"});
  rule("occasion=exit", {"act=end, team=3 - source.team"});
  EXPECT_EQ(play().calls().back(), "86 team 1 wins");
}

TEST_F(Zones, ThatAModeNeedsAndItsArenaLacksRefuseTheMatch) {
  tables.add("arenas", "id=park").add("zones", "arena=park, zone=hill");
  rule("occasion=tick, when=count(each.in_zone(hill)) > 0", {"act=end, team=1"});
  EXPECT_THAT(lab::parse_scenario(json(), "s.json", tables.pack()).error().message,
              HasSubstr(R"(needs an arena with the zone "hill", such as "park")"));
}

TEST_F(ModeTimers, GoOffAsOftenAtEveryTickRate) {
  tables.add("timers", "id=beat, delay=0.5, period=0.07");
  rule("occasion=timer", {"act=score, team=1"});
  seconds = 7.5;
  for (const int rate : {10, 30, 60, 128}) EXPECT_EQ(play(rate).world().scores[0].points, 101) << rate;
}

TEST_F(ModeTimers, AreStartedAndStoppedByActsAndClientsAreToldWhenTheyEnd) {
  tables.add("timers", "id=fuse");
  rule("occasion=release, subject=spell, when=source.team == 1", {"act=timer, timer=fuse, time=1"});
  rule("occasion=release, subject=spell, when=source.team == 2 and time_left(fuse) > 0.25",
       {"act=stop_timer, timer=fuse"});
  rule("occasion=timer, subject=fuse", {"act=end, team=1"});
  press(5, "a", "cast");
  EXPECT_EQ(play().calls().back(), "65 team 1 wins");
  for (const int tick : {5, 30, 64}) EXPECT_EQ(play().seen(tick).scoreboard.timers.at(0).ends, Tick{65});
  EXPECT_FALSE(copy().press(49, "b", "cast").play().world().is_over);
  EXPECT_TRUE(press(51, "b", "cast").play().world().is_over);
}

TEST_F(ModeRules, ApplyEffectsThatCanKillAndSoSetOffOthers) {
  tables.add("effects", "id=doom, action=damage, amount=1000");
  rule("occasion=tick, when=time >= 1", {"act=effect, effect=doom, recipient=each, when=each.team == 2"});
  rule("occasion=death, when=not source.exists", {"act=end, team=1"});
  const Outcome outcome = play();
  EXPECT_EQ(outcome.log("death", "tick unit"), Lines{"60 b"});
  EXPECT_EQ(outcome.calls().back(), "60 team 1 wins");
}

TEST_F(ModeRules, GiveDropAndTakeItems) {
  tables.add("items", "id=flag, kind=ammo").set("units", "", "inventory=1");
  rule("occasion=start", {"act=give, item=flag, recipient=each, when=each.team == 2"});
  rule("occasion=death", {"act=drop, item=flag, recipient=target"});
  rule("occasion=take, subject=flag, when=source.team == 1", {"act=remove, item=flag", "act=score, value=3"});
  b.more = R"("hp": 1)";
  const Outcome outcome = press(1, "a", "attack").move(61, "a", 0, 1).play();
  EXPECT_EQ(outcome.log("item", "unit act"), (Lines{"b take", "b drop", "a take", "a lose"}));
  EXPECT_EQ(outcome.log("score", "team points"), Lines{"1 3"});
}

TEST_F(ModeRules, HaveAUnitThatLeavesDropWhatItCarriesAndCanClearThatAway) {
  tables.add("items", "id=flag, kind=ammo").add("unit_items", "unit=blue, item=flag").set("units", "", "inventory=1");
  rule("occasion=leave, when=source.items(flag) > 0", {"act=drop, item=flag"});
  rule("occasion=tick, when=time == 1", {"act=clear, item=flag"});
  seconds = 0.1;
  const Outcome before = play();
  for (const bool is_kept : {false, true}) {
    sim::World world = before.world();
    sim::Commands commands;
    (is_kept ? commands.retirements : commands.despawns).push_back(before.unit("b").id);
    sim::Stepper stepper;
    stepper.step(world, before.content().definitions, commands);
    ASSERT_EQ(world.pickups.size(), 1U);
    EXPECT_EQ(world.pickups[0].position, before.unit("b").position);
    EXPECT_TRUE(!is_kept || world.retired.at(0).inventory.empty());
    while (world.tick < Tick{60}) stepper.step(world, before.content().definitions, {});
    EXPECT_EQ(world.pickups.size(), 0U);
  }
}

TEST_F(ModeRules, CountTheLivingOrAll) {
  b.more = R"("hp": 1)";
  rule("occasion=death",
       {"act=score, value=100 * count_all(each.exists) + 10 * count(each.exists) + teams(each.exists)"});
  EXPECT_EQ(press(1, "a", "attack").play().log("score", "points"), Lines{"211"});
}

TEST_F(ModeRules, SpawnUnitsThatWalkARouteAndLeaveOnceTheyAreDead) {
  tables.add("patrol_stops", "arena=test, route=lane, stop=1, x=100, z=0")
      .add("patrol_stops", "arena=test, route=lane, stop=2, x=100, z=8, pause=60");
  tables.add("ai", "id=walker, sight=5")
      .add("effects", "id=doom, action=damage, amount=1000")
      .add("timers", "id=fate, delay=6");
  rule("occasion=start", {"act=spawn, unit=blue, value=2, team=2, level=4, ai=walker, route=lane"});
  rule("occasion=timer", {"act=effect, effect=doom, recipient=each, when=each.level == 4"});
  seconds = 9;
  const Outcome outcome = play();
  for (const sim::Unit& unit : std::span(outcome.world(350).units).subspan(2))
    EXPECT_GT(unit.position.z, Fixed::whole(6));
  EXPECT_EQ(outcome.world(350).units.size(), 4U);
  EXPECT_EQ(outcome.ticks_of(EventKind::vanish), (std::vector{480, 480}));
}

TEST_F(ModeRules, MoveAUnitToAnotherTeamAndSetItsRespawn) {
  rule("occasion=death",
       {"act=team, team=source.team, recipient=target", "act=respawn, recipient=target, time=0.25 * target.deaths"});
  b.more = R"("hp": 1)";
  const Outcome outcome = press(1, "a", "attack").press(70, "a", "attack").play();
  EXPECT_EQ(outcome.log("team", "tick unit team"), Lines{"17 b 1"});
  EXPECT_EQ(outcome.ticks_of(EventKind::respawn), std::vector{32});
  EXPECT_EQ(outcome.hits().size(), 1U);
}

TEST_F(ModeRules, ThatEndTheMatchTogetherMakeADrawUnlessOneHasPriority) {
  rule("occasion=damage", {"act=end"});
  press(1, "a", "attack").press(1, "b", "attack");
  EXPECT_EQ(play().calls().back(), "17 draw");
  rule("occasion=damage, priority=1, when=source.team == 2", {"act=end"});
  EXPECT_EQ(play().calls().back(), "17 team 2 wins");
}

TEST_F(ModeRules, GiveNoFavourToSpawnOrder) {
  tables.add("variables", "id=is_taken");
  rule("occasion=damage, when=is_taken == 0", {"act=set, variable=is_taken", "act=end"});
  press(1, "a", "attack").press(1, "b", "attack");
  int first = 0;
  for (seed = 1; seed <= 40; ++seed) first += play().calls().back() == "17 team 1 wins" ? 1 : 0;
  EXPECT_THAT(first, testing::AllOf(testing::Gt(10), testing::Lt(30)));
}

TEST_F(ModeRules, ThatAnswerEachOtherAreCutOffAndTheMatchGoesOn) {
  tables.add("variables", "id=n");
  rule("occasion=release", {"act=add, variable=n"});
  rule("occasion=change", {"act=add, variable=n"});
  const Outcome outcome = press(1, "a", "cast").press(11, "a", "attack").play();
  EXPECT_EQ(outcome.log("overflow", "tick pool"), Lines{"1 rules"});
  EXPECT_EQ(outcome.hits().size(), 1U);
}

TEST_F(ModeRules, ThatCannotWorkAreRefusedWithTheCause) {
  const auto problems_with = [](const std::string& cells, const Lines& acts) {
    Ruled fight;
    fight.tables.add("variables", "id=gold, scope=unit").add("timers", "id=idle, period=1").add("effects", "id=jab");
    fight.rule(cells, acts);
    return fight.tables.problems();
  };
  EXPECT_THAT(problems_with("occasion=tick", {}), ElementsAre(HasSubstr("does nothing")));
  EXPECT_THAT(problems_with("occasion=tick", {"act=score"}), ElementsAre(HasSubstr("needs a team")));
  EXPECT_THAT(problems_with("occasion=tick", {"act=add, variable=gold"}), ElementsAre(HasSubstr("whose")));
  EXPECT_THAT(problems_with("occasion=tick, when=source.hp > 0", {"act=round"}),
              ElementsAre(HasSubstr("there is no source")));
  EXPECT_THAT(problems_with("occasion=death", {"act=give"}), ElementsAre(HasSubstr("needs the column item")));
  EXPECT_THAT(problems_with("occasion=change, subject=glod", {"act=round"}),
              ElementsAre(HasSubstr("did you mean \"gold\"")));
  EXPECT_THAT(problems_with("occasion=timer, subject=idle", {"act=round"}), ElementsAre(HasSubstr("never goes off")));
  EXPECT_THAT(problems_with("occasion=effect, subject=jab", {"act=round"}), ElementsAre(HasSubstr("is instant")));
  EXPECT_THAT(problems_with("occasion=time_up", {"act=round"}), ElementsAre(HasSubstr("has no time_limit")));
  EXPECT_THAT(problems_with("occasion=death", {"act=respawn, time=1"}), ElementsAre(HasSubstr("would be its killer")));
  tables.add("waves", "mode=test, wave=1, unit=blue");
  EXPECT_THAT(tables.problems(), ElementsAre(HasSubstr("unless a rule has the act wave")));
}

TEST_F(Rounds, PauseThenStartAfreshWithSidesSwappedAndScoresKept) {
  mode_has("countdown=0.5, score_limit=2");
  tables.add("spawn_points", "arena=test, team=1, z=0").add("spawn_points", "arena=test, team=2, z=1.5, yaw=180");
  tables.set("attributes", "", "hp=30").add("variables", "id=kept").add("variables", "id=lost, resets=round");
  a.roams = b.roams = true;
  rule("occasion=death", {"act=score", "act=add, variable=kept", "act=add, variable=lost", "act=round, time=1",
                          "act=side, team=1, value=team(2).side", "act=side, team=2, value=3 - team(1).side"});
  seconds = 5;
  const Outcome outcome =
      press(31, "a", "attack").move(100, "a", 1, 0).move(105, "a", 0, 0).press(140, "a", "attack").play();
  EXPECT_EQ(outcome.log("round_end", "tick round"), Lines{"47 1"});
  EXPECT_EQ(outcome.log("round", "tick round"), Lines{"107 2"});
  EXPECT_EQ(outcome.position("a", 106), (Point{0, 0, 0}));
  EXPECT_EQ(outcome.position("a", 107), (Point{0, 0, 1.5}));
  EXPECT_EQ(outcome.calls(), (Lines{"30 start", "137 start", "156 team 1 wins"}));
  EXPECT_EQ(standing_of(outcome)["variables"].dump(), R"({"kept":2,"lost":1})");
  EXPECT_EQ(outcome.seen(60).scoreboard.phase, wire::Phase::between_rounds);
  EXPECT_EQ(outcome.seen(60).scoreboard.ends, Tick{107});
  EXPECT_EQ(outcome.seen(120).scoreboard.ends, Tick{137});
}

TEST_F(Assists, GoToThoseWhoLatelyHarmedTheDeadAndReachRulesAndFigures) {
  others = {{"c", "red", 1, {0, 0, 3}, 180}};
  b.more = R"("hp": 80)";
  rule("occasion=assist", {"act=score, value=5"});
  press(1, "c", "attack").press(61, "a", "attack");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.deaths(), Lines{"77 b by a"});
  EXPECT_EQ(outcome.log("assist", "tick unit victim"), Lines{"77 c b"});
  EXPECT_EQ(outcome.log("score", "team points"), Lines{"1 5"});
  EXPECT_EQ(replicate::figures_of(outcome.unit("c")).assists, 1);
  EXPECT_EQ(replicate::figures_of(outcome.unit("a")).assists, 0);
  tables.add("settings", "key=assist_time, value=1");
  EXPECT_EQ(play().unit("c").match_stats.assists, 1);
  tables.set("settings", "", "value=0.98");
  EXPECT_EQ(play().unit("c").match_stats.assists, 0);
}

TEST_F(Loadouts, AreTakenUpAtTheNextRespawnWhereTheModeAllows) {
  mode_has("respawn=0.5, loadouts=respawn");
  tables.set("attributes", "id=red", "hp=300").add("items", "id=tonic, kind=ammo").set("units", "", "inventory=1");
  tables.add("loadouts", "id=brute, unit=red").add("loadout_items", "loadout=brute, item=tonic");
  tables.add("loadout_skills", "loadout=brute, slot=first, skill=burst");
  b.more = R"("hp": 1)";
  inputs.emplace_back(R"({"tick": 5, "unit": "b", "loadout": "brute"})");
  press(1, "a", "attack").press(50, "b", "attack");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.log("loadout", "tick answer"), (Lines{"5 chosen", "47 taken"}));
  EXPECT_EQ(outcome.own("b", 20).next_loadout, 1U);
  EXPECT_EQ(outcome.hp("b"), 300);
  EXPECT_EQ(outcome.own("b").items.size(), 1U);
  EXPECT_EQ(outcome.hits().back(), "66 b>a 133");
  mode_has("loadouts=round");
  EXPECT_EQ(play().hp("b"), 100);
  mode_has("loadouts=never");
  EXPECT_EQ(play().log("loadout", "answer"), Lines{"refused"});
}

TEST_F(Loadouts, AreTakenAtOnceInACountdownAndOnlyWhileTheirConditionHolds) {
  mode_has("countdown=1, loadouts=round");
  tables.add("loadouts", "id=only, unit=blue, when=count(each.type == blue and each.team == source.team) == 0");
  others = {{"c", "red", 1, {5, 0, 0}}};
  inputs = {R"({"tick": 5, "unit": "a", "loadout": "only"})", R"({"tick": 6, "unit": "c", "loadout": "only"})"};
  EXPECT_EQ(play().log("loadout", "tick unit answer"), (Lines{"5 a chosen", "5 a taken", "6 c refused"}));
}

TEST_F(ModeRules, OnTimeUpRunOnceAndLeaveTheUsualEndingUnlessTheirConditionHolds) {
  mode_has("time_limit=1");
  tables.add("timers", "id=overtime");
  rule("occasion=time_up, priority=-9, when=leader == -1", {"act=timer, timer=overtime, time=1"});
  rule("occasion=timer", {"act=end, team=2"});
  EXPECT_EQ(play().calls().back(), "120 team 2 wins");
  rule("occasion=start", {"act=score, team=1"});
  EXPECT_EQ(play().calls().back(), "60 team 1 wins");
}

TEST_F(ModeRules, OnADeathReadTheVictimAsItWasJustBefore) {
  tables.add("zones", "arena=test, zone=hill, width=9");
  inflict("bounty", "duration=9, max_stacks=5, tags=wanted");
  rule(
      "occasion=death, when=target.has_tag(wanted) and target.in_zone(hill) and target.state == idle and not "
      "target.alive",
      {"act=score, value=target.stacks(bounty) + 10 * count_all(each.in_zone(hill))"});
  b.more = R"("hp": 1)";
  EXPECT_EQ(press(1, "a", "cast").press(11, "a", "cast").press(21, "a", "attack").play().log("score", "points"),
            Lines{"12"});
}

TEST_F(ModeRules, JudgeEachSideOfAnOrByItself) {
  tables.add("effects", "id=doom, action=damage, amount=1000");
  rule("occasion=start", {"act=effect, effect=doom, recipient=each, when=each.team == 2"});
  rule("occasion=death",
       {"act=score, team=1, value=1, when=source.hp < 300 or target.team == 2",
        "act=score, team=1, value=10, when=target.team == 2 or source.hp < 300",
        "act=score, team=1, value=50, when=not (source.hp > 300 or target.team == 1)",
        "act=score, team=1, value=100, when=source.hp < 300 or target.team == 1",
        "act=score, team=1, value=1000, when=source.hp < 300 and (target.team == 1 or target.team == 2)"});
  EXPECT_EQ(play().world().scores[0].points, 11);
}

}  // namespace
}  // namespace riposte::test
