
#include "support/sim/solo.hpp"

namespace riposte::test {
namespace {

using Steering = Solo;
using Motions = Solo;
using Cues = Solo;

TEST_F(Steering, IsTheSameAtAnyTickRateAndCutToLengthOne) {
  seconds = 2;
  move(1, "a", 3, 4);
  for (const int rate : {20, 60, 128}) {
    EXPECT_EQ(play(rate).states("a"), Lines{"1 run"}) << rate;
    EXPECT_EQ(play(rate).position("a"), (Point{6, 0, 8})) << rate;
  }
}

TEST_F(Steering, IsExactAtACrawlNearTheWorldsEdge) {
  tables.set("attributes", "id=red", "move_speed=0.7").set("states", "id=run", "move=0.3");
  a.position = {-3990, 0, 3990};
  seconds = 20;
  EXPECT_EQ(move(1, "a", 0.1, -0.5).play(240).position("a"), (Point{-3989.58, 0, 3987.9}));
}

TEST_F(Steering, LastsUntilTheNextMoveAndStopsAtTheWorldsEdge) {
  a.position = {3996, 0, 0};
  const Outcome outcome = move(1, "a", 1, 0).move(61, "a", 0, 1).move(91, "a", 0, 0).play();
  EXPECT_EQ(outcome.position("a"), (Point{4000, 0, 2.5}));
  EXPECT_EQ(outcome.states("a"), (Lines{"1 run", "91 idle"}));
}

TEST_F(Steering, TurnsTheShorterWayAtTheStatesRate) {
  EXPECT_EQ(move(1, "a", -1, 0).play().yaw("a"), 0);
  tables.set("states", "id=run", "turn=120");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.yaw("a", 10), 340);
  EXPECT_EQ(outcome.yaw("a", 44), 272);
  EXPECT_EQ(outcome.yaw("a"), 270);
}

TEST_F(Motions, TotalExactlyAtAnyTickRateAndSpeed) {
  tables.set("attributes", "id=red", "skill_speed=1.7")
      .add("motions", "state=burst, opens=0.13, closes=0.61, x=1, z=3");
  a.yaw = 90;
  press(1, "a", "skill");
  for (const int rate : {10, 20, 60, 128}) EXPECT_EQ(play(rate).position("a"), (Point{3, 0, -1})) << rate;
}

TEST_F(Motions, AreSpreadEvenlyOrHappenAtOnceOnAPoint) {
  tables.set("states", "id=burst", "on_end=stay").add("motions", "state=burst, closes=0.5, z=3");
  tables.add("motions", "state=burst, opens=1, x=2");
  const Outcome outcome = press(1, "a", "skill").play();
  EXPECT_EQ(outcome.position("a", 5), (Point{0, 0, 1}));
  EXPECT_EQ(outcome.position("a", 29), (Point{0, 0, 3}));
  EXPECT_EQ(outcome.position("a", 30), (Point{2, 0, 3}));
  EXPECT_EQ(outcome.position("a"), (Point{2, 0, 3}));
}

TEST_F(Motions, TurnGravityOffWhileTheyLift) {
  tables.add("motions", "state=burst, y=2").add("transitions", "state=idle, trigger=fall, target=recoil");
  const Outcome outcome = press(1, "a", "skill").play();
  EXPECT_EQ(outcome.position("a", 30), (Point{0, 2, 0}));
  EXPECT_EQ(outcome.position("a", 42), (Point{0, 1.6, 0}));
  EXPECT_EQ(outcome.position("a"), (Point{0, 0, 0}));
  EXPECT_EQ(outcome.states("a").at(2), "31 recoil");
}

TEST_F(Motions, ThatCancelOutLeaveTheUnitOnTheGround) {
  tables.add("motions", "state=roll, closes=0.3, y=0.1").add("motions", "state=roll, opens=0.3, closes=0.6, y=0.1");
  tables.add("motions", "state=roll, opens=0.6, y=-0.2").add("transitions", "state=idle, trigger=fall, target=recoil");
  EXPECT_EQ(press(1, "a", "roll").play().states("a"), (Lines{"1 roll", "30 idle"}));
}

TEST_F(Cues, MarkedAlwaysFireWhenTheStateIsLeftEarly) {
  tables.add("cues", "state=slash, time=0.05, name=trail_on, always=1")
      .add("cues", "state=slash, time=0.3, name=whoosh");
  tables.add("cues", "state=slash, time=0.5, name=trail_off, always=1");
  EXPECT_EQ(press(10, "a", "attack").play().cues(), (Lines{"13 a trail_on", "28 a whoosh", "40 a trail_off"}));
  EXPECT_EQ(press(18, "a", "roll").play().cues(), (Lines{"13 a trail_on", "18 a trail_off"}));
}

TEST_F(Cues, FireOncePerEntry) {
  tables.add("cues", "state=burst, time=0, name=first").add("cues", "state=burst, time=1, name=last, always=1");
  tables.set("states", "id=burst", "on_end=stay").add("transitions", "state=burst, trigger=press:roll, target=roll");
  seconds = 1;
  EXPECT_EQ(press(1, "a", "skill").press(59, "a", "roll").play().cues(), (Lines{"1 a first", "30 a last"}));
  tables.set("states", "id=burst", "on_end=loop");
  EXPECT_EQ(play().cues(), (Lines{"1 a first", "30 a last", "31 a first", "59 a last"}));
}

}  // namespace
}  // namespace riposte::test
