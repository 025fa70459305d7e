#include <gmock/gmock.h>

#include "support/sim/in_arena.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class TurningMotions : public InArena {};

TEST_F(TurningMotions, TurnByTheirTotalAndMoveInTheSpaceTheyBeganIn) {
  tables.add("motions", "state=roll, turn=-450, z=2, opens=0.1, closes=0.77");
  b.position = {9, 0, 0};
  press(1, "a", "roll");
  for (const int rate : {20, 60, 128}) {
    EXPECT_EQ(play(rate).yaw("a"), 270);
    EXPECT_EQ(play(rate).position("a"), (Point{0, 0, 2}));
  }
}

TEST_F(TurningMotions, SweepABladeRound) {
  b.position = {0, 0, -1.5};
  press(1, "a", "thrust");
  tables.add("motions", "state=thrust, turn=360, opens=0.5, closes=0.7");
  EXPECT_THAT(play(10).victims(), ElementsAre("b"));
}

class Rebounds : public InArena {
 protected:
  Rebounds() {
    tables.add("states", "id=flung, duration=3, on_end=idle").add("states", "id=splat, duration=1, on_end=idle");
    for (const std::string trigger : {"launch_front", "ground_bounce", "wall_bounce"})
      tables.add("transitions",
                 "state=*, trigger=" + trigger + (trigger == "launch_front" ? ", target=flung" : ", target=splat"));
    press(1, "a", "thrust");
  }

  static double top_of(const Outcome& outcome) {
    double top = 0;
    for (int tick = 0; tick < 150; ++tick) top = std::max(top, outcome.position("b", tick)[1]);
    return top;
  }
};

TEST_F(Rebounds, TakeASpikeBackUpOffTheGround) {
  tables.set("hitboxes", "state=thrust", "launch=-20");
  EXPECT_EQ(top_of(play()), 0);
  tables.set("hitboxes", "state=thrust", "rebounds=2");
  const Outcome outcome = play();
  EXPECT_THAT(outcome.log("bounce", "unit off"), ElementsAre("b ground", "b ground"));
  EXPECT_NEAR(top_of(outcome), 2.5, 0.01);
  EXPECT_THAT(outcome.states("b"), testing::Contains("32 splat"));
  EXPECT_EQ(outcome.unit("b").rebounds, 0);
}

TEST_F(Rebounds, TakeAKnockbackBackOffAWall) {
  build("z=6.4, width=10, height=3, depth=1");
  tables.set("hitboxes", "state=thrust", "knockback=8");
  EXPECT_NEAR(play().position("b")[2], 5.5, 0.01);
  tables.set("hitboxes", "state=thrust", "rebounds=1");
  for (const int rate : {20, 60, 128}) {
    EXPECT_THAT(play(rate).log("bounce", "off"), ElementsAre("wall"));
    EXPECT_NEAR(play(rate).position("b")[2], 3.5, 0.01);
  }
}

class HardLandings : public InArena {};

TEST_F(HardLandings, HurtByTheirHeightAtAnyTickRate) {
  tables.set("units", "id=blue", "fall_damage=10 * (fall_height - 3)");
  b.position = {0, 7.05, 5};
  for (const int rate : {10, 60, 240}) EXPECT_THAT(play(rate).log("fall", "unit damage"), ElementsAre("b 40"));
  b.position = {0, 3, 5};
  EXPECT_THAT(play().log("fall", "unit damage"), IsEmpty());
}

TEST_F(HardLandings, GiveTheKillToWhoeverThrewTheUnit) {
  tables.set("units", "id=blue", "fall_damage=100 * fall_height").set("hitboxes", "state=thrust", "launch=10");
  tables.add("transitions", "state=*, trigger=launch_front, target=recoil");
  EXPECT_THAT(press(1, "a", "thrust").play().log("death", "unit killer"), ElementsAre("b a"));
}

/// A wall from x = -3 to 3 has its face 0.8 m ahead of `a`. `skill` takes cover.
class WallCover : public InArena {
 protected:
  WallCover() {
    build("z=1.3, width=6, height=1.2, depth=1");
    b.position = {0, 0, 10};
    a.yaw = 40;
    tables.add("states", "id=cover, duration=1, move=0.5, turn=720").add("states", "id=lean, duration=1");
    tables.add("windows", "state=cover, kind=cover").set("transitions", "trigger=press:skill", "target=cover");
    press(1, "a", "skill");
  }
};

TEST_F(WallCover, HoldsAUnitToTheWallAsFarAsItsEnd) {
  move(20, "a", 1, -1);
  const Outcome outcome = play();
  EXPECT_EQ(outcome.yaw("a"), 0);
  EXPECT_NEAR(outcome.position("a")[2], 0.39, 0.003);
  EXPECT_NEAR(outcome.position("a")[0], 2.6, 0.01);
}

TEST_F(WallCover, LetsItLeanOutOnlyAtAnEdge) {
  tables.add("transitions", "state=cover, trigger=edge, direction=right, target=lean");
  EXPECT_THAT(copy().move(20, "a", -1, 0).play().states("a"), ElementsAre("1 cover"));
  const Outcome outcome = move(20, "a", 1, 0).play();
  EXPECT_THAT(outcome.log("state", "to"), ElementsAre("cover", "lean"));
  EXPECT_NEAR(outcome.position("a")[0], 2.575, 0.03);
}

TEST_F(WallCover, GoesOnAlongAWallWithAGapUnderIt) {
  tables.set("solids", "", "y=1.2");
  EXPECT_NEAR(move(20, "a", 1, 0).play().position("a")[0], 2.6, 0.01);
}

TEST_F(WallCover, CannotBeTakenInTheOpen) {
  a.position = {0, 0, -0.25};
  EXPECT_THAT(play().states("a"), IsEmpty());
}

}  // namespace

}  // namespace riposte::test
