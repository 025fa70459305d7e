#include <cmath>

#include <gmock/gmock.h>

#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::Contains;
using testing::Not;

/// `b` is an AI with a blade. `cast` is a ray at the nearest enemy, for 20 damage.
class Threat : public CastingTest {
 protected:
  Threat() {
    tables.set("states", "id=run", "turn=720").set("states", "id=idle", "turn=720").set("attributes", "", "hp=100000");
    tables.add("ai", "id=test, attack_buttons=attack")
        .remove("transitions", "trigger=hit_front")
        .remove("transitions", "trigger=hit_back");
    shoot("ray", "kind=hitscan, range=100");
    tables.set("skills", "id=spell", "targeting=nearest, range=100");
    b.more = R"("ai": "test")";
    seconds = 10;
  }
  void ai_has(const std::string& cells) { tables.set("ai", "id=test", cells); }
  void keep_shooting(const std::string& unit, int first, int every) {
    for (int tick = first; tick < seconds * 60; tick += every) press(tick, unit, "cast");
  }
  static Lines victims_of_b(const Outcome& outcome) {
    Lines victims = outcome.victims();
    std::erase(victims, "b");
    return victims;
  }
};

TEST_F(Threat, DrawsAnAiBeyondItsLeashAndItsSightForAsLongAsItIsHarmed) {
  ai_has("leash=5, sight=8");
  b.position = {0, 0, 30};
  keep_shooting("a", 1, 40);
  EXPECT_THAT(play().victims(), Contains("a"));
  ai_has("pursuit=0");
  EXPECT_THAT(play().victims(), Not(Contains("a")));

  ai_has("pursuit=2");
  inputs.resize(1);
  seconds = 16;
  const Outcome outcome = play();
  EXPECT_THAT(outcome.victims(), Contains("a"));
  EXPECT_NEAR(outcome.position("b")[2], 30, 0.5);
}

TEST_F(Threat, ComesOfEveryKindOfDamage) {
  ai_has("sight=3");
  tables.remove("shots", "skill=spell");
  inflict("harm", "action=damage, amount=1");
  press(1, "a", "cast");
  EXPECT_THAT(play().victims(), Contains("a"));
  tables.set("effects", "id=harm", "period=1, duration=3");
  EXPECT_THAT(play().victims(), Contains("a"));
  tables.add("effects", "id=ward, action=shield, amount=500, duration=60");
  tables.add("effect_triggers", "effect=harm, occasion=apply, applies=ward, recipient=bearer");
  EXPECT_THAT(play().victims(), Contains("a"));
}

TEST_F(Threat, KeepsAnAiOnOneOfTwoAttackersWhoTakeTurns) {
  others.push_back({"c", "red", 1, {0, 0, 20}});
  keep_shooting("a", 1, 60);
  keep_shooting("c", 31, 60);
  EXPECT_GE(victims_of_b(play()).size(), 3U);
}

TEST_F(Threat, IsScoredByAFormula) {
  ai_has("hunts=1, sight=50, target_score=threat + 1 / distance");
  others.push_back({"c", "red", 1, {0, 0, 25}, 0, R"("hp": 5000)"});
  EXPECT_EQ(victims_of_b(play()).front(), "a");
  press(5, "c", "cast");
  EXPECT_EQ(victims_of_b(play()).front(), "c");
  inputs.clear();
  ai_has("target_score=100000 / target.hp");
  EXPECT_EQ(victims_of_b(play()).front(), "c");
  ai_has("target_score=0");
  EXPECT_EQ(victims_of_b(play()), Lines{});
}

TEST_F(Threat, HalvesInItsTime) {
  ai_has("threat_time=2, attack_first=0, memory=60");
  press(1, "a", "cast");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.unit("b", 1).threats.at(0).points, Decimal::whole(20));
  EXPECT_NEAR(static_cast<double>(outcome.unit("b", 245).threats.at(0).points.raw), 50'000, 1000);
}

TEST_F(Threat, ScoresTheRulesOfOnePriority) {
  ai_has("hunts=1, attack_first=0, reaction=0");
  tables.add("ai_rules", "ai=test, action=press, button=roll, score=10, once=1");
  tables.add("ai_rules", "ai=test, action=press, button=skill, score=distance, once=1");
  b.position = {0, 0, 9};
  EXPECT_EQ(play().states("b").front(), "1 roll");
  b.position = {0, 0, 11};
  EXPECT_EQ(play().states("b").front(), "1 burst");
}

TEST_F(Threat, FromAnEnemyThatItCannotGetAtSendsItIntoCover) {
  build("width=2, depth=2, height=5");
  build("x=5, z=5, width=3, depth=3, height=9");
  a.position = {0, 5, 0.9};
  seconds = 20;
  keep_shooting("a", 1, 30);
  const Outcome outcome = play();
  EXPECT_EQ(outcome.unit("b").ai.plan, sim::Plan::hide);
  EXPECT_LT(outcome.ticks_of(EventKind::hit).back(), 400);

  // A guard on the way does not make it forget.
  tables.set("projectiles", "id=ray", "kind=missile, speed=12, radius=0, chip=0.5, range=");
  ai_has("guard=50, guard_button=guard, reaction=0.05");
  a.position[2] = 1.3;
  const Outcome guarded = play();
  EXPECT_THAT(guarded.ticks_of(EventKind::guard),
              testing::AllOf(Not(testing::IsEmpty()), testing::Each(testing::Lt(600))));
  EXPECT_THAT(guarded.ticks_of(EventKind::hit), testing::Each(testing::Lt(600)));
}

TEST_F(Threat, FromOneShotSendsAnAiWithNoCoverOnlyALittleWay) {
  ai_has("hunts=1, sight=500");
  build("width=2, depth=2, height=5");
  a.position = {0, 5, 0.9};
  seconds = 20;
  const Outcome outcome = press(200, "a", "cast").play();
  const Point end = outcome.position("b");
  EXPECT_EQ(outcome.victims(), Lines{"b"});
  EXPECT_LT(std::hypot(end[0], end[2]), 25);
}

TEST_F(Threat, IsNotFeltFromAnEnemyInStealthUntilThatIsNearOrStrikes) {
  ai_has("hunts=1, sight=50");
  tables.set("attributes", "id=red", "stealth=1");
  EXPECT_EQ(play().states("b"), Lines{});
  tables.set("attributes", "id=blue", "detection=10");
  EXPECT_THAT(play().victims(), Contains("a"));
  tables.set("attributes", "id=blue", "detection=2");
  EXPECT_THAT(press(1, "a", "cast").play().victims(), Contains("a"));
}

TEST_F(Threat, LeavesASummonsFreeToFollowItsMaster) {
  tables.remove("shots", "skill=spell").set("units", "id=blue", "ai=test");
  bestow("call", "action=summon, unit=blue, amount=3");
  b = {"b", "blue", 2, {0, 0, -100}};
  build("x=2, z=15, width=3, height=3");
  const Outcome outcome = press(1, "a", "cast").move(20, "a", 0, 1).move(380, "a", 0, 0).play();
  ASSERT_EQ(outcome.world().units.size(), 5U);
  for (const sim::Unit& summons : std::span(outcome.world().units).subspan(2))
    EXPECT_TRUE(within(summons.position - outcome.unit("a").position, Fixed::whole(4)));
}

TEST_F(Threat, BringsNoSwingAtATargetFarOverhead) {
  ai_has("hunts=1");
  build("width=0.2, depth=0.2, height=5");
  a.position = {0, 5, 0};
  EXPECT_THAT(play().log("state", "to"), Not(Contains("slash")));
}

TEST_F(Threat, LeavesAPatrolToGoOnPastStopsThatItCannotStandOn) {
  ai_has("sight=1");
  mesh.floor(30).box({19, 0, -1}, {21, 3, 1});
  tables.add("patrol_stops", "arena=test, route=beat, stop=1, x=20, z=0")
      .add("patrol_stops", "arena=test, route=beat, stop=2, x=20, y=2.2, z=6")
      .add("patrol_stops", "arena=test, route=beat, stop=3, x=24, z=6, pause=60");
  b.position = {20, 0, 4};
  b.more += R"(, "route": "beat")";
  EXPECT_NEAR(play().position("b")[0], 24, 0.5);
}

}  // namespace
}  // namespace riposte::test
