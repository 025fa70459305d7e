#include <gmock/gmock.h>

#include "support/sim/ruled.hpp"

namespace riposte::test {
namespace {

/// `open` goes to 1 after a second, and `slide` follows it in two more.
class MovingDoors : public testing::Test, public Ruled {
 protected:
  MovingDoors() {
    tables.add("variables", "id=open").add("variables", "id=slide, follows=open, rate=0.5");
    tables.add("timers", "id=bell, delay=1");
    rule("occasion=timer, subject=bell", {"act=set, variable=open, value=1"});
    b.position = {0, 0, 10};
    seconds = 4;
  }
};
using Lifts = MovingDoors;

TEST_F(MovingDoors, ThatAreSwitchedOffStopNeitherBodiesNorShots) {
  build("z=2.5, width=9, height=3, variable=open");
  shoot("ray", "kind=hitscan");
  const Outcome outcome = press(1, "a", "cast").move(10, "a", 0, 1).move(121, "a", 0, 0).press(130, "a", "cast").play();
  EXPECT_EQ(outcome.position("a", 60)[2], 1.6);
  EXPECT_GT(outcome.position("a")[2], 6);
  EXPECT_EQ(outcome.ticks_of(EventKind::hit), std::vector{130});
}

TEST_F(MovingDoors, ThatAreSwitchedOnPutAUnitBesideThem) {
  tables.set("variables", "id=open", "start=1").set("rule_acts", "", "value=0");
  build("z=0.1, width=9, depth=0.4, height=3, variable=open");
  EXPECT_EQ(play().position("a", 59), (Point{0, 0, 0}));
  EXPECT_EQ(play().position("a"), (Point{0, 0, -0.5}));
}

TEST_F(MovingDoors, ThatSlidePushAUnitAndWaitRatherThanCrushIt) {
  build("x=-2.5, depth=9, height=3, variable=slide, move_x=4");
  for (const int rate : {10, 60, 240}) EXPECT_NEAR(play(rate).position("a")[0], 2.4, 0.001) << rate;
  build("x=2, depth=9, height=3");
  const Outcome outcome = play();
  EXPECT_NEAR(outcome.position("a")[0], 1.1, 0.04);
  EXPECT_EQ(outcome.hp("a"), 100);
  EXPECT_NEAR(static_cast<double>(outcome.world().variables.back().value.raw), 6750, 100);
}

TEST_F(Lifts, CarryAUnitUpAndAlongAndDownWithItsFeetOnThem) {
  build("width=3, depth=3, height=0.2, variable=slide, move_y=6, move_x=2");
  a.position = {0, 0.2, 0};
  for (const int rate : {10, 60, 240}) EXPECT_EQ(play(rate).position("a"), (Point{2, 6.2, 0})) << rate;
  tables.set("solids", "", "y=6, move_y=-6");
  a.position = {0, 6.2, 0};
  const Outcome outcome = play();
  EXPECT_EQ(outcome.position("a"), (Point{2, 0.2, 0}));
  for (int tick = 1; tick <= 240; ++tick) ASSERT_TRUE(outcome.seen("a", tick).grounded) << tick;
}

TEST_F(Lifts, WaitForAUnitUnderThemOrAgainstACeilingAndThenGoOn) {
  build("y=4, width=3, depth=3, height=0.2, variable=slide, move_y=-4");
  seconds = 6;
  const Outcome outcome = move(200, "a", 1, 0).move(240, "a", 0, 0).play();
  EXPECT_EQ(outcome.position("a", 199), (Point{0, 0, 0}));
  EXPECT_NEAR(static_cast<double>(outcome.world(199).variables.back().value.raw), 5500, 100);
  EXPECT_EQ(outcome.world().variables.back().value, Decimal::whole(1));

  inputs.clear();
  tables.set("solids", "", "y=0, move_y=4");
  build("y=3, width=9, depth=9");
  a.position = {0, 0.2, 0};
  EXPECT_NEAR(play().position("a")[1], 1.2, 0.04);
}

TEST_F(MovingDoors, AreFollowedByTheAi) {
  tables.set("states", "id=run", "turn=720").add("ai", "id=test, hunts=1, sight=60, reaction=0, attack_buttons=attack");
  b.more = R"("ai": "test")";
  build("x=-7, z=5, width=12, height=3");
  build("x=7, z=5, width=12, height=3");
  build("z=5, width=2, height=3, variable=open");
  seconds = 9;
  const auto furthest_aside = [&] {
    const Outcome outcome = play();
    double furthest = 0;
    for (int tick = 0; tick <= 540; ++tick) furthest = std::max(furthest, std::abs(outcome.position("b", tick)[0]));
    EXPECT_THAT(outcome.victims(), testing::Contains("a"));
    return furthest;
  };
  EXPECT_LT(furthest_aside(), 8);
  tables.set("rule_acts", "", "value=0");
  EXPECT_GT(furthest_aside(), 13);
}

TEST_F(Lifts, AreRiddenByAnAiToItsTarget) {
  tables.set("states", "id=run", "turn=720").add("ai", "id=test, hunts=1, sight=60, reaction=0, attack_buttons=attack");
  tables.set("variables", "id=open", "start=1");
  build("z=10, width=3, depth=3, height=0.25, variable=slide, move_y=5.75");
  build("z=3.5, width=6, depth=10, height=6");
  a.position = {0, 6, 0};
  b = {"b", "blue", 2, {0, 0.25, 10}, 180, R"("ai": "test")"};
  seconds = 8;
  EXPECT_THAT(play().victims(), testing::Contains("a"));
}

TEST_F(MovingDoors, NeedAVariableOfTheMatchThatClientsAreSent) {
  tables.add("variables", "id=mine, scope=unit").add("variables", "id=secret, seen_by=none");
  for (const char* cells : {"variable=mine", "variable=secret", "move_y=1"}) {
    Tables changed = tables;
    EXPECT_THAT(changed.add("solids", std::string("arena=test, z=5, ") + cells).problems(),
                testing::ElementsAre(testing::HasSubstr("table solids")))
        << cells;
  }
}

TEST_F(MovingDoors, ThatAreSwitchedOnPutNoUnitThroughALevel) {
  tables.set("variables", "id=open", "start=1").set("rule_acts", "", "value=0");
  mesh.floor(20).wall(-1, -9, -1, 9).wall(1, -9, 1, 9).floor(9, 2.5);
  build("z=1, width=2, depth=8, height=2.4, variable=open");
  const Point out = play().position("a");
  EXPECT_EQ(out[1], 0);
  EXPECT_LT(std::abs(out[0]), 1);
  EXPECT_LT(out[2], -3.39);

  mesh.wall(-1, -3, 1, -3).wall(-1, 5, 1, 5);
  EXPECT_EQ(move(70, "a", 1, 1).play().position("a"), (Point{0, 0, 0}));
}

TEST_F(MovingDoors, ThatAreSwitchedOnPutAUnitOnItsOwnSideOfAWallEvenOneWithASlit) {
  tables.set("variables", "id=open", "start=1").set("rule_acts", "", "value=0");
  build("z=-0.5, width=2, depth=2, height=3, variable=open");
  build("z=0.55, width=9, depth=0.1, height=0.8");
  build("z=0.55, y=1, width=9, depth=0.1, height=3");
  const Point end = play().position("a");
  EXPECT_LT(end[2], 0.11);
  EXPECT_GT(std::abs(end[0]), 1.39);
}

}  // namespace
}  // namespace riposte::test
