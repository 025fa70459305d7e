#include <gmock/gmock.h>

#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;

class Cursors : public CastingTest {
 protected:
  void point(int tick, const std::string& keys) {
    inputs.push_back(R"({"unit": "a", "tick": )" + std::to_string(tick) + ", " + keys + "}");
  }
  Lines refusals() const { return play().log("refusal", "reason"); }
};

TEST_F(Cursors, PutAnAreaBehindALowWallButNotBehindAHighOne) {
  tables.set("skills", "id=spell", "targeting=point");
  shoot("blast", "kind=area, radius=1", "origin=point");
  build("z=5, width=10, height=1.2, depth=1");
  point(1, R"("point": [0, 0, 9.5], "press": "cast")");
  EXPECT_THAT(play().victims(), ElementsAre("b"));
  tables.set("solids", "arena=test", "height=3");
  EXPECT_THAT(play().log("launch", "point"), ElementsAre("[0,0,4.49]"));
  tables.set("skills", "id=spell", "needs_target=1");
  EXPECT_THAT(refusals(), ElementsAre("out_of_sight"));
}

TEST_F(Cursors, AreHeldToTheSkillsRange) {
  tables.set("skills", "id=spell", "targeting=point, target_range=5");
  shoot("blast", "kind=area", "origin=point");
  point(1, R"("point": [30, 0, 40], "press": "cast")");
  EXPECT_THAT(play().log("launch", "point"), ElementsAre("[3,0,4]"));
  tables.set("skills", "id=spell", "needs_target=1");
  EXPECT_THAT(refusals(), ElementsAre("out_of_range"));
}

TEST_F(Cursors, SendASkillshotLevelToWhereThePlayerClicked) {
  tables.set("skills", "id=spell", "targeting=point").set("acts", "state=spell", "opens=0.8");
  shoot("bolt", "speed=20");
  b.position = {10, 0, 10};
  point(1, R"("point": [2, 0, 2], "press": "cast")");
  point(2, R"("point": [-2, 0, 2])");
  EXPECT_THAT(play().victims(), ElementsAre("b"));
}

TEST_F(Cursors, ChooseAUnitForABoltThatPassesOthers) {
  tables.set("skills", "id=spell", "targeting=chosen, needs_target=1");
  shoot("bolt", "turn=720");
  others = {{"minion", "blue", 2, {0, 0, 5}}};
  point(1, R"("target": "b", "press": "cast")");
  EXPECT_THAT(play().victims(), ElementsAre("minion"));
  tables.set("projectiles", "id=bolt", "only_target=1");
  EXPECT_THAT(play().victims(), ElementsAre("b"));
}

TEST_F(Cursors, CannotChooseWhatIsTooFarHiddenOrFriendly) {
  tables.set("skills", "id=spell", "targeting=chosen, needs_target=1, target_range=9");
  point(1, R"("target": "b", "press": "cast")");
  EXPECT_THAT(refusals(), ElementsAre("out_of_range"));
  b.team = 1;
  EXPECT_THAT(refusals(), ElementsAre("no_target"));
  b.team = 2;
  build("z=5, width=10, height=3, depth=1");
  EXPECT_THAT(refusals(), ElementsAre("out_of_sight"));
}

class ShapedAreas : public CastingTest {
 protected:
  bool touches(Point position) {
    b.position = position;
    return !copy().press(1, "a", "cast").play().hits().empty();
  }
};

TEST_F(ShapedAreas, AreCones) {
  shoot("breath", "kind=area, shape=cone, length=5, arc=90");
  EXPECT_TRUE(touches({0, 0, 5.39}));
  EXPECT_FALSE(touches({0, 0, 5.41}));
  EXPECT_TRUE(touches({2.55, 0, 2}));
  EXPECT_FALSE(touches({2.58, 0, 2}));
  EXPECT_FALSE(touches({0, 0, -1}));
}

TEST_F(ShapedAreas, AreBoxesThatLieTheWayTheyWereAimed) {
  shoot("wave", "kind=area, shape=box, length=8, width=2, height=1");
  a.yaw = 90;
  EXPECT_TRUE(touches({7, 0, 1.39}));
  EXPECT_FALSE(touches({7, 0, 1.41}));
  EXPECT_FALSE(touches({8.41, 0, 0}));
  EXPECT_FALSE(touches({4, 1.8, 0}));
}

TEST_F(ShapedAreas, TurnWithTheUnitOfAnAura) {
  shoot("flame", "kind=aura, shape=cone, arc=20, lifetime=2");
  EXPECT_FALSE(touches({4, 0, 0}));
  tables.add("motions", "state=spell, turn=90, opens=0.5");
  EXPECT_TRUE(touches({4, 0, 0}));
}

TEST_F(CastingTest, RecoilClimbsWithAResourceAndSettlesAgain) {
  tables.add("resources", "id=grip, max=10, regen=100, regen_delay=0.3")
      .add("unit_resources", "unit=red, resource=grip");
  shoot("bullet", "kind=hitscan", "pitch=3 * (10 - source.grip), spread=if(source.grip < 9, 20, 0)");
  bestow("kick", "action=resource, resource=grip, amount=-1");
  press(1, "a", "cast").press(8, "a", "cast").press(15, "a", "cast").press(80, "a", "cast");
  const Lines headings = play().log("launch", "heading");
  EXPECT_THAT(headings, ElementsAre("[0,0,1]", "[0,0.052,0.999]", testing::Not(testing::StartsWith("[0,")), "[0,0,1]"));
}

}  // namespace

}  // namespace riposte::test
