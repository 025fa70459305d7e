#include <cmath>

#include <gmock/gmock.h>

#include "support/levels/on_level.hpp"

namespace riposte::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

auto is_near(const Point& at, double within = 0.002) { return Pointwise(DoubleNear(within), at); }

/// `a` runs at 5 m/s, and `b` is out of its way.
class Meshes : public OnLevel {
 protected:
  Meshes() { b.position = {-18, 0, -18}; }
};

TEST_F(Meshes, TakeTheFloorsPlaceAndMayHaveSolidsOnThem) {
  mesh = Mesh().floor(20, -3);
  a.position[1] = b.position[1] = -3;
  build("y=-3, z=3.5, width=4, height=3");
  EXPECT_THAT(move(1, "a", 0, 1).play().position("a"), is_near({0, -3, 2.6}));
  seconds = 8;
  EXPECT_EQ(move(60, "a", 0, -1).play().log("death", "unit"), Lines{"a"});
}

TEST_F(Meshes, StopAUnitFromEitherSideOfAWallAndLetItSlideAlong) {
  mesh.wall(-20, 3, 20, 3);
  EXPECT_THAT(move(1, "a", 0.6, 0.8).play().position("a"), is_near({7.5, 0, 2.6}));
  a.position = {0, 0, 6};
  inputs.clear();
  EXPECT_THAT(move(1, "a", 0.6, -0.8).play().position("a"), is_near({7.5, 0, 3.4}));
}

TEST_F(Meshes, CostAUnitNoSpeedAtTheSeamsOfAFloorOrOfAWall) {
  mesh = Mesh().terrain(77, 40, [](double, double) { return 0; });
  // Its panels are a millimetre out of line, with cracks between them.
  for (int i = 0; i < 60; ++i) mesh.wall(i * 0.3 - 2, 0.5 + i % 2 * 0.001, i * 0.3 - 1.71, 0.5);
  move(1, "a", 0.6, 0.8);
  for (const int rate : {10, 60, 240}) EXPECT_THAT(play(rate).position("a"), is_near({7.5, 0, 0.1}, 0.05)) << rate;
}

TEST_F(Meshes, LetAUnitComeToRestInACornerOfAnyAngle) {
  for (const double half_width : {0.5, 1.5, 4.0, 12.0}) {
    mesh = Mesh().floor(20).wall(0, 4, half_width, 0).wall(0, 4, -half_width, 0);
    inputs.clear();
    move(1, "a", 0.02, 0.99);
    for (const int rate : {10, 60, 240}) {
      const Outcome outcome = play(rate);
      EXPECT_THAT(outcome.position("a"), is_near({0, 0, 4 - 0.4 * std::hypot(4, half_width) / half_width}, 0.03));
      for (int tick = rate * 2; tick < rate * 5 / 2; ++tick)
        ASSERT_THAT(outcome.position("a", tick), is_near(outcome.position("a"), 0.0005)) << half_width << " " << rate;
    }
  }
}

TEST_F(Meshes, HaveStepsThatAreClimbedUpToTheStepHeightAndFollowedDown) {
  tables.set("units", "id=red", "step_height=0.25");
  mesh.box({-2, 0, 1}, {2, 0.25, 5}).box({-2, 0, 2}, {2, 0.5, 4}).box({-2, 0, 8}, {2, 0.26, 9});
  const Outcome outcome = move(1, "a", 0, 1).play();
  EXPECT_EQ(outcome.position("a", 36), (Point{0, 0.5, 3}));
  EXPECT_THAT(outcome.position("a"), is_near({0, 0, 7.6}));
  for (int tick = 1; tick <= 150; ++tick) EXPECT_TRUE(outcome.seen("a", tick).grounded) << tick;
}

TEST_F(Meshes, HaveSlopesThatAreWalkedUpToTheLimitAndSlidDownBeyondIt) {
  mesh.slope(1, 0, 5, 4).slope(5, 4, 20, 4);
  move(1, "a", 0, 1);
  for (const int rate : {10, 60, 240}) EXPECT_THAT(play(rate).position("a"), is_near({0, 4, 12.5})) << rate;
  tables.set("arenas", "id=test", "max_slope=44");
  for (const int rate : {10, 60, 240}) EXPECT_LT(play(rate).position("a")[1], 0.4) << rate;

  inputs.clear();
  a.position = {0, 3.6, 4};
  EXPECT_LT(play().position("a")[1], 0.5);
  tables.set("arenas", "id=test", "max_slope=46");
  EXPECT_THAT(play().position("a"), is_near({0, 3.4, 4}));
}

TEST_F(Meshes, HaveSteepSlopesThatJumpingDoesNotClimb) {
  tables.add("states", "id=jump, duration=1, on_end=stay, jump=5, move=1")
      .add("transitions", "state=jump, trigger=land, target=run");
  tables.add("transitions", "state=run, trigger=hold:jump, standing=ground, target=jump");
  mesh.slope(1, 0, 5, 7);
  seconds = 6;
  const Outcome outcome = move(1, "a", 0, 1).hold(1, "a", "jump").play();
  for (int tick = 1; tick <= 360; ++tick) ASSERT_LT(outcome.position("a", tick)[1], 1.3) << tick;
}

TEST_F(Meshes, HaveBridgesToWalkOverAndUnderAndCeilingsThatEndAJump) {
  mesh.slope(2, 2, 20, 2);
  tables.add("states", "id=jump, duration=1, on_end=idle, jump=9, move=1")
      .add("transitions", "state=run, trigger=press:jump, target=jump");
  const Outcome outcome = move(1, "a", 0, 1).press(60, "a", "jump").play();
  double highest = 0;
  for (int tick = 1; tick <= 150; ++tick) highest = std::max(highest, outcome.position("a", tick)[1]);
  EXPECT_NEAR(highest, 0.2, 0.001);
  EXPECT_THAT(outcome.position("a"), is_near({0, 0, 12.5}));
  a.position = {0, 2, 3};
  EXPECT_THAT(play().position("a"), is_near({0, 2, 15.5}));
}

TEST_F(Meshes, HaveOverhangsThatStopAUnitByItsHead) {
  mesh.slope(2, 3, 8, 0);
  EXPECT_THAT(move(1, "a", 0, 1).play().position("a"), is_near({0, 0, 4}, 0.005));
}

TEST_F(Meshes, HaveLedgesToMantleOntoIfThereIsRoom) {
  mesh.box({-2, 0, 1}, {2, 2, 5});
  tables.add("states", "id=mantle, duration=0.5, on_end=idle").add("windows", "state=mantle, kind=mantle");
  tables.add("transitions", "state=run, trigger=ledge, target=mantle");
  EXPECT_THAT(move(1, "a", 0, 1).move(34, "a", 0, 0).play().position("a"), is_near({0, 2, 1.0333}));
  mesh.slope(1, 3.5, 5, 3.5);
  EXPECT_THAT(play().position("a"), is_near({0, 0, 0.6}));
}

TEST_F(Meshes, StopTheFastestBlinkPushAndFall) {
  mesh.wall(-20, 3, 20, 3);
  bestow("rush", "action=blink, amount=1000");
  press(1, "a", "cast");
  for (const char* action : {"action=blink", "action=push"}) {
    tables.set("effects", "id=rush", action);
    for (const int rate : {10, 240}) EXPECT_THAT(play(rate).position("a"), is_near({0, 0, 2.6})) << action;
  }
  inputs.clear();
  tables.add("settings", "key=gravity, value=1000");
  a.position = {0, 1900, 0};
  EXPECT_EQ(play(10).position("a"), (Point{0, 0, 0}));
}

class MeshCover : public OnLevel {};

TEST_F(MeshCover, StopsABladeUnlessItSwingsOverTheTop) {
  b.position = {0, 0, 1.5};
  mesh.wall(-3, 0.75, 3, 0.75, 1.19);
  press(1, "a", "attack");
  EXPECT_EQ(play().victims(), Lines{"b"});
  mesh.wall(-3, 0.75, 3, 0.75, 1.21);
  EXPECT_EQ(play().victims(), Lines{});
}

TEST_F(MeshCover, StopsRaysMissilesAndBlastsEvenOnTheSeamOfTwoTriangles) {
  shoot("shot", "");
  press(1, "a", "cast");
  for (const char* cells :
       {"kind=hitscan", "kind=missile, speed=900, radius=0", "radius=0.3", "kind=area, radius=12, speed="}) {
    tables.set("projectiles", "id=shot", cells);
    mesh = Mesh().floor(20);
    EXPECT_EQ(play().victims(), Lines{"b"}) << cells;
    mesh.wall(-9, 5, 0, 5).wall(0, 5, 9, 5);
    EXPECT_EQ(play().victims(), Lines{}) << cells;
  }
}

TEST_F(MeshCover, MayStopOnlyBodiesOrOnlyShots) {
  shoot("ray", "kind=hitscan");
  press(1, "a", "cast").move(20, "a", 0, 1).move(104, "a", 0, 0);
  const auto outcome_with = [&](sim::Blocks blocks) {
    mesh = Mesh().floor(20);
    mesh.blocks = blocks;
    mesh.wall(-9, 5, 9, 5);
    const Outcome outcome = play();
    return std::pair{outcome.victims().size(), std::round(outcome.position("a")[2] * 10)};
  };
  EXPECT_EQ(outcome_with(sim::blocks_bodies), std::pair(std::size_t{1}, 46.0));
  EXPECT_EQ(outcome_with(sim::blocks_shots), std::pair(std::size_t{0}, 70.0));
  EXPECT_EQ(outcome_with(sim::blocks_sight), std::pair(std::size_t{1}, 70.0));
}

using DeepLevel = OnLevel;

TEST_F(DeepLevel, KillsNoOneOnItsLowestFloorUnlessTheArenaSaysSo) {
  mesh.floor(50, -60);
  a.position = {19, 0, 0};
  move(1, "a", 1, 0);
  seconds = 5;
  EXPECT_EQ(play().hp("a"), 100);
  tables.set("arenas", "id=test", "kill_height=-55");
  EXPECT_EQ(play().hp("a"), 0);
}

}  // namespace
}  // namespace riposte::test
