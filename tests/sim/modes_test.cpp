#include "replay/format/records.hpp"
#include "report/event_lines.hpp"
#include "support/sim/in_arena.hpp"

namespace riposte::test {
namespace {

/// Play starts after tick 60, and one slash kills.
class Mode : public InArena {
 protected:
  Mode() {
    tables.add("modes", "id=test, kind=last_team, countdown=1").set("attributes", "", "hp=30");
    more += R"(, "mode": "test")";
    seconds = 10;
  }
  void mode_has(const std::string& cells) { tables.set("modes", "", cells); }
};
using Countdowns = Mode;
using LastTeam = Mode;

TEST_F(Countdowns, HoldEveryoneStillToTheirLastTick) {
  b.more = R"("ai": "simple")";
  b.position = {0, 0, 20};
  const Outcome outcome = move(1, "a", 1, 0).press(60, "a", "roll").play();
  EXPECT_EQ(outcome.calls().front(), "60 start");
  EXPECT_EQ(outcome.states("a").front(), "61 run");
  EXPECT_EQ(outcome.states("b").front(), "61 run");
}

TEST_F(Countdowns, LeaveNothingOfAHitStopForTheWholeMatchThatRanOutInThem) {
  tables.add("states", "id=intro, duration=0.1, on_end=idle").set("movesets", "id=sword", "initial=intro");
  tables.add("hit_stops", "state=intro, time=0.5, duration=0.5, whole_match=1");
  const Outcome outcome = play();
  EXPECT_GT(outcome.world(10).freeze, 0);
  EXPECT_EQ(outcome.world(60).freeze, 0);
}

TEST_F(LastTeam, WinsWhenNoOtherHasALivingUnitAndTheMatchEndsThere) {
  others = {{"c", "blue", 2, {0, 0, -1.5}}};
  tables.set("states", "id=run", "turn=10800");
  press(61, "a", "attack").move(121, "a", 0, -0.001).move(122, "a", 0, 0).press(123, "a", "attack");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.calls(), (Lines{"60 start", "139 team 1 wins"}));
  EXPECT_EQ(outcome.world().tick, Tick{139});
}

TEST_F(LastTeam, IsDrawnByALethalTradeOrByTheTimeLimit) {
  mode_has("time_limit=2");
  EXPECT_EQ(play().calls().back(), "180 draw");
  EXPECT_EQ(press(61, "a", "attack").press(61, "b", "attack").play().calls().back(), "77 draw");
}

TEST_F(LastTeam, HasFriendlyFireAsAnOptionWhichEarnsNoKill) {
  others = {{"ally", "red", 1, {-1.5, 0, 0.5}}};
  EXPECT_EQ(press(61, "a", "attack").play().victims(), Lines{"b"});
  mode_has("friendly_fire=1");
  EXPECT_EQ(play().victims(), (Lines{"ally", "b"}));
  EXPECT_EQ(play().unit("a").match_stats.kills, 1);
}

TEST_F(LastTeam, EndsWithEachUnitsFigures) {
  tables.set("hitboxes", "state=slash", "chip=0.1");
  const Outcome outcome =
      hold(1, "b", "guard").press(61, "a", "attack").release(100, "b", "guard").press(110, "a", "attack").play();
  const replay::Ending ending = replay::ending_of(outcome.world(), outcome.content().definitions);
  const std::string line =
      report::end_line(ending, outcome.content().description, {{UnitId{1}, "a"}, {UnitId{2}, "b"}});
  EXPECT_EQ(
      line.substr(line.find(R"("result")")),
      R"("result":{"outcome":"win","winner":1,"wave":0,"round":1,"scores":[{"team":1,"points":1,"variables":{}},)"
      R"({"team":2,"points":0,"variables":{}}],"variables":{},"figures":[)"
      R"({"name":"a","kills":1,"deaths":0,"assists":0,"hits":1,"guards":0,"damage_dealt":30,"damage_taken":0},)"
      R"({"name":"b","kills":0,"deaths":1,"assists":0,"hits":0,"guards":1,"damage_dealt":0,"damage_taken":30}]}})");
}

class Deathmatch : public Mode {
 protected:
  Deathmatch() {
    mode_has("kind=deathmatch, respawn=0.5");
    press(61, "a", "attack").press(131, "a", "attack");
  }
};

TEST_F(Deathmatch, RespawnsTheDeadAndEndsAtTheScoreLimit) {
  mode_has("score_limit=2");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.ticks_of(EventKind::respawn), std::vector{107});
  EXPECT_EQ(outcome.calls().back(), "147 team 1 wins");
}

TEST_F(Deathmatch, GoesToTheLeaderAtTheTimeLimitOrIsDrawn) {
  mode_has("time_limit=5");
  EXPECT_EQ(play().calls().back(), "360 team 1 wins");
  EXPECT_EQ(press(200, "b", "attack").press(300, "b", "attack").play().calls().back(), "360 draw");
}

TEST_F(Deathmatch, IsDrawnIfTwoTeamsReachTheLimitTogether) {
  mode_has("score_limit=1");
  EXPECT_EQ(press(61, "b", "attack").play().calls().back(), "77 draw");
}

TEST_F(Deathmatch, RespawnsAUnitAtTheSpawnPointFurthestFromItsEnemies) {
  for (const std::string z : {"1.5", "30", "9"}) tables.add("spawn_points", "arena=test, team=2, z=" + z);
  b.roams = true;
  const Outcome outcome = play();
  EXPECT_EQ(outcome.position("b", 106)[2], 1.5);
  EXPECT_EQ(outcome.position("b", 107)[2], 30);
}

/// `a` and `b` stand together against two waves, whose units appear in front of `a` and do nothing.
class Waves : public Mode {
 protected:
  Waves() {
    mode_has("kind=waves, wave_pause=1");
    tables.add("ai", "id=asleep, sight=0, retaliates=0")
        .add("spawn_points", "arena=test, team=0, z=1.5")
        .add("spawn_points", "arena=test, team=0, x=1.5");
    tables.add("attributes", "id=ogre, hp=80").add("units", "id=ogre, attributes=ogre, kind=boss, ai=asleep");
    tables.add("waves", "mode=test, wave=1, unit=blue, count=2, ai=asleep")
        .add("waves", "mode=test, wave=2, unit=ogre");
    b = {"b", "blue", 1, {0, 0, -20}};
  }
};

TEST_F(Waves, ComeOneAfterAnotherUntilTheBossFalls) {
  const Outcome outcome = press(61, "a", "attack").press(150, "a", "attack").press(220, "a", "attack").play();
  EXPECT_EQ(outcome.deaths(), (Lines{"77 blue#3 by a", "83 blue#4 by a", "236 ogre#5 by a"}));
  EXPECT_EQ(outcome.calls(), (Lines{"60 start", "61 wave 1", "144 wave 2", "236 team 1 wins"}));
  EXPECT_EQ(outcome.world(144).units.size(), 3U);
}

TEST_F(Waves, WithNoSpawnPointsStandTenMetresFromTheOrigin) {
  tables.remove("spawn_points", "").set("arenas", "", "plane=zy");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.position("blue#3", 61), (Point{0, 0, -10}));
  EXPECT_EQ(outcome.position("blue#4", 61), (Point{0, 0, 10}));
}

TEST_F(Waves, WinAtTheTimeLimitOrWhenEveryPlayerIsDown) {
  mode_has("time_limit=2");
  EXPECT_EQ(play().calls().back(), "180 team 0 wins");
  mode_has("time_limit=0");
  tables.set("waves", "wave=1", "ai=simple").set("states", "id=run", "turn=720");
  seconds = 30;
  const Outcome outcome = play();
  EXPECT_EQ(outcome.deaths().size(), 2U);
  EXPECT_EQ(outcome.calls().back(), std::to_string(outcome.ticks_of(EventKind::death).back()) + " team 0 wins");
}

}  // namespace
}  // namespace riposte::test
