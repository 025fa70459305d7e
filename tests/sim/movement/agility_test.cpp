
#include "support/sim/solo.hpp"

namespace riposte::test {
namespace {

using Gaits = Solo;
using Lunges = Solo;
using Facing = Solo;
class Pushes : public testing::Test, public Fight {};

TEST_F(Gaits, SpeedUpAndSlowDownAtTheirAcceleration) {
  tables.set("attributes", "id=red", "move_speed=6, acceleration=36");
  const Outcome outcome = move(1, "a", 0, 1).move(31, "a", 0, 0).play();
  EXPECT_EQ(outcome.position("a", 1)[2], 0.01);
  EXPECT_EQ(outcome.position("a", 10)[2], 0.55);
  EXPECT_EQ(outcome.position("a", 30)[2], 2.55);
  EXPECT_EQ(outcome.position("a", 39)[2], 3);
  EXPECT_EQ(outcome.position("a")[2], 3);
}

TEST_F(Gaits, AreChosenByTheLengthOfTheMoveInputAndByAButton) {
  tables.add("states", "id=walk, duration=1, move=1").add("states", "id=sprint, duration=1, move=1.5");
  tables.set("transitions", "trigger=move", "min_move=0.6")
      .add("transitions", "state=idle, trigger=move, below_move=0.6, target=walk");
  tables.add("transitions", "state=walk, trigger=move, min_move=0.6, target=run")
      .add("transitions", "state=run, trigger=hold:x, target=sprint");
  seconds = 3;
  const Outcome outcome = move(1, "a", 0, 0.5999).move(61, "a", 0, 0.6).hold(121, "a", "x").play();
  EXPECT_EQ(outcome.states("a"), (Lines{"1 walk", "61 run", "121 sprint"}));
  EXPECT_EQ(outcome.position("a")[2], 10.4995);
}

class Jumps : public Solo {
 protected:
  Jumps() {
    tables.add("states", "id=jump, duration=1, on_end=stay, jump=5, move=1")
        .add("transitions", "state=jump, trigger=land, target=idle");
    for (const std::string state : {"idle", "run", "jump"})
      tables.add("transitions", "trigger=press:jump, target=jump, state=" + state);
    tables.add("settings", "key=input_buffer, value=0");
  }
};

TEST_F(Jumps, ReachTheSameHeightAtAnyRateAndLandOnTheirTick) {
  press(1, "a", "jump");
  for (const int rate : {20, 60, 240}) EXPECT_EQ(play(rate).position("a", rate / 4)[1], 0.625) << rate;
  EXPECT_EQ(play().states("a"), (Lines{"1 jump", "31 idle"}));
  EXPECT_FALSE(play().seen("a", 29).grounded);
  EXPECT_TRUE(play().seen("a", 30).grounded);
}

TEST_F(Jumps, InTheAirAreCountedUntilItLands) {
  press(1, "a", "jump").press(16, "a", "jump").press(31, "a", "jump").press(100, "a", "jump").press(110, "a", "jump");
  tables.set("attributes", "id=red", "air_jumps=1");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.position("a", 30)[1], 1.25);
  EXPECT_EQ(outcome.states("a"), (Lines{"1 jump", "16 jump", "53 idle", "100 jump", "110 jump", "146 idle"}));
}

TEST_F(Jumps, KeepTheirMomentumAsFarAsAirControlSays) {
  move(1, "a", 0, 1).press(13, "a", "jump").move(13, "a", 0, -1);
  EXPECT_EQ(play().position("a", 42)[2], -1.5);
  tables.set("attributes", "id=red", "air_acceleration=0");
  EXPECT_EQ(play().position("a", 42)[2], 3.5);
}

TEST_F(Jumps, CanHaveRowsOnlyForTheAirAndMotionsThatHoldOffGravity) {
  tables.add("transitions", "state=*, trigger=press:x, standing=air, target=roll")
      .add("motions", "state=roll, no_gravity=1, z=1");
  const Outcome outcome = press(1, "a", "x").press(5, "a", "jump").press(20, "a", "x").play();
  EXPECT_EQ(outcome.states("a"), (Lines{"5 jump", "20 roll", "49 idle"}));
  EXPECT_EQ(outcome.position("a", 49), (Point{0, 0.625, 1}));
}

TEST_F(Lunges, FollowTheirCurveToAnExactTotal) {
  tables.add("curve_keys", "curve=snap, time=0.2, value=0.8").add("curve_keys", "curve=snap, time=0.6, value=1.1");
  tables.add("motions", "state=burst, z=3, curve=snap");
  const Outcome outcome = press(1, "a", "skill").play();
  EXPECT_EQ(outcome.position("a", 3)[2], 1.2);
  EXPECT_EQ(outcome.position("a", 18)[2], 3.3);
  tables.set("attributes", "id=red", "skill_speed=1.37");
  for (const int rate : {10, 60, 128}) EXPECT_EQ(play(rate).position("a")[2], 3) << rate;
}

TEST_F(Lunges, StopShortOfAnEnemyAheadButNotOfAnAllyOrOneAside) {
  tables.add("motions", "state=burst, z=6, stop_distance=0.5");
  others = {{"aside", "blue", 2, {1.31, 0, 2}}, {"ally", "red", 1, {-0.9, 0, 2}}, {"behind", "blue", 2, {0, 0, -1}}};
  EXPECT_EQ(press(1, "a", "skill").play().position("a")[2], 6);
  b.position = {0, 0, 5};
  for (const int rate : {10, 240}) EXPECT_EQ(play(rate).position("a")[2], 3.7) << rate;
}

TEST_F(Lunges, ARollGoesTheWayOfTheMoveInput) {
  tables.add("windows", "state=roll, kind=steer, closes=0, turn=100000").add("motions", "state=roll, z=3");
  const Outcome outcome = move(1, "a", -1, 0).press(1, "a", "roll").move(2, "a", 0, 1).play();
  EXPECT_EQ(outcome.position("a", 30), (Point{-3, 0, 0}));
}

TEST_F(Facing, ByAimStrafes) {
  tables.set("states", "id=run", "facing=aim, turn=600");
  const Outcome outcome = move(1, "a", 0, 1).aim(1, "a", -90, 22.5).play();
  EXPECT_EQ(outcome.yaw("a", 8), 280);
  EXPECT_EQ(outcome.yaw("a"), 270);
  EXPECT_EQ(outcome.position("a"), (Point{0, 0, 12.5}));
  EXPECT_EQ(outcome.seen("a", 1).aim_pitch, 256);
}

class LockOn : public testing::Test, public Fight {
 protected:
  LockOn() {
    tables.set("movesets", "", "lock_button=lock, next_button=next, previous_button=back, lock_range=10");
    tables.set("states", "id=idle", "facing=lock, turn=10800").set("states", "id=run", "facing=lock, turn=10800");
    b.position = {0, 0, 8};
    others = {{"right", "blue", 2, {3, 0, 0}}, {"left", "blue", 2, {-3, 0, 0}}, {"far", "blue", 2, {0, 0, -10.1}}};
    press(5, "a", "lock");
  }
};

TEST_F(LockOn, TakesTheEnemyMostNearlyAheadAndSwitchesRoundInEitherDirection) {
  const Outcome outcome =
      press(10, "a", "next").press(20, "a", "next").press(30, "a", "back").press(40, "a", "lock").play();
  EXPECT_EQ(outcome.seen("a", 4).lock, UnitId::none);
  EXPECT_EQ(outcome.seen("a", 5).lock, outcome.unit("b").id);
  EXPECT_EQ(outcome.yaw("a", 10), 90);
  EXPECT_EQ(outcome.yaw("a", 20), 270);
  EXPECT_EQ(outcome.yaw("a", 30), 90);
  EXPECT_EQ(outcome.seen("a", 40).lock, UnitId::none);
}

TEST_F(LockOn, FacesItsTargetOnTheMoveAndLetsGoAQuarterPastItsRange) {
  const Outcome outcome = move(7, "a", 0, -0.99).play();
  EXPECT_EQ(outcome.yaw("a", 61), 0);
  EXPECT_EQ(outcome.yaw("a", 62), 180);
}

TEST_F(Facing, AnAttackTurnsToItsTargetOnlyDuringItsWindowAndWithinItsArc) {
  tables.add("windows", "state=thrust, kind=track, opens=0.1, closes=0.3, turn=180, arc=100");
  b.position = {1, 0, 1};
  const Outcome outcome = press(1, "a", "thrust").play();
  EXPECT_EQ(outcome.yaw("a", 6), 0);
  EXPECT_EQ(outcome.yaw("a", 7), 3);
  EXPECT_EQ(outcome.yaw("a"), 36);
  b.position = {1.3, 0, 1};
  EXPECT_EQ(play().yaw("a"), 0);
}

TEST_F(Pushes, PartTwoUnitsEquallyInEitherSpawnOrder) {
  b.position = {0, 0, 0.4};
  for (const bool reversed : {false, true}) {
    spawn_reversed = reversed;
    EXPECT_EQ(play().position("a", 1), (Point{0, 0, -0.2}));
    EXPECT_EQ(play().position("b"), (Point{0, 0, 0.6}));
  }
  tables.set("attributes", "id=red", "mass=3");
  EXPECT_EQ(play().position("a"), (Point{0, 0, -0.1}));
}

TEST_F(Pushes, HoldTwoUnitsThatRunAtEachOtherAtAnySpeed) {
  b.position = {0, 0, 10};
  move(1, "a", 0, 1).move(1, "b", 0, -1);
  for (const char* speed : {"move_speed=5", "move_speed=300"}) {
    tables.set("attributes", "", speed);
    EXPECT_EQ(play(10).position("a"), (Point{0, 0, 4.6})) << speed;
    EXPECT_EQ(play(10).position("b"), (Point{0, 0, 5.4})) << speed;
  }
}

TEST_F(Pushes, LetAGhostThroughToTheLastTickOfItsWindow) {
  tables.add("motions", "state=roll, z=3").add("windows", "state=roll, kind=ghost, closes=0.7333");
  EXPECT_GT(press(1, "a", "roll").play().position("a")[2], 2.99);
  EXPECT_EQ(play().position("b"), b.position);
  tables.set("windows", "kind=ghost", "closes=0.7");
  EXPECT_EQ(play().position("b")[2], 1.45);
}

TEST_F(Pushes, PassOverTheDeadAndOverAUnitBelow) {
  tables.set("attributes", "id=blue", "hp=1");
  EXPECT_EQ(copy().press(1, "a", "attack").move(61, "a", 0, 1).play().position("a"), (Point{0, 0, 7.5}));
  tables.add("settings", "key=gravity, value=0");
  b.position[1] = 1.8;
  EXPECT_EQ(move(61, "a", 0, 1).play().position("a"), (Point{0, 0, 7.5}));
}

TEST_F(Pushes, DoNotMoveAFrozenUnit) {
  tables.add("hit_stops", "state=roll, time=0, duration=3");
  const Outcome outcome = press(1, "b", "roll").move(1, "a", 0, 1).play();
  EXPECT_EQ(outcome.position("a"), (Point{0, 0, 0.7}));
  EXPECT_EQ(outcome.position("b"), b.position);
}

}  // namespace
}  // namespace riposte::test
