#include <gtest/gtest.h>

#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

class Sweeps : public testing::Test, public Fight {};
class Strikes : public testing::Test, public Fight {};

TEST_F(Sweeps, AFastBladeFindsAThinPost) {
  tables.set("attributes", "id=red", "skill_speed=8").set("units", "id=blue", "radius=0.05");
  b.position = {0.9, 0, 1.7};
  press(1, "a", "attack");
  for (const int rate : {10, 20, 60, 240}) EXPECT_EQ(play(rate).victims(), Lines{"b"}) << rate;
}

TEST_F(Sweeps, ATipThatGrazesByACentimetreHitsAndOneThatFallsAsShortDoesNot) {
  press(1, "a", "attack");
  for (const int rate : {10, 60}) {
    b.position = {1.464, 0, 1.952};
    EXPECT_EQ(play(rate).victims(), Lines{"b"}) << rate;
    b.position = {1.476, 0, 1.968};
    EXPECT_EQ(play(rate).victims(), Lines{}) << rate;
  }
}

TEST_F(Sweeps, AreAsExactAtTheWorldsEdge) {
  a.position = {3990, 0, -3990};
  a.yaw = 90;
  b.position = {3992.44, 0, -3990};
  EXPECT_EQ(press(1, "a", "attack").play().victims(), Lines{"b"});
  b.position = {3992.46, 0, -3990};
  EXPECT_EQ(play().victims(), Lines{});
}

TEST_F(Sweeps, PassOverAShortUnit) {
  tables.set("units", "id=blue", "height=1.14");
  EXPECT_EQ(press(1, "a", "attack").play().victims(), Lines{});
  tables.set("units", "id=blue", "height=1.16");
  EXPECT_EQ(play().victims(), Lines{"b"});
}

TEST_F(Sweeps, StayInsideTheirWindow) {
  press(1, "a", "attack");
  for (const char* window : {"opens=0.2, closes=0.27", "opens=0.33, closes=0.4"}) {
    tables.set("hitboxes", "state=slash", window);
    for (const int rate : {10, 20, 60}) EXPECT_EQ(play(rate).victims(), Lines{}) << window << " at " << rate;
  }
}

TEST_F(Sweeps, CatchAVictimWhoCrossesTheBladeWithinATick) {
  tables.set("attributes", "id=blue", "move_speed=30");
  b.position = {-1.5, 0, 1.5};
  EXPECT_EQ(press(1, "a", "thrust").move(6, "b", 1, 0).play(10).hits(), Lines{"6 a>b 25"});
}

TEST_F(Sweeps, GoOnWhileABladeIsHeldAtTheEndOfItsState) {
  tables.set("attributes", "id=blue", "move_speed=30").set("states", "id=thrust", "on_end=stay");
  tables.set("hitboxes", "state=thrust", "closes=1");
  b.position = {-1.5, 0, 1.5};
  EXPECT_EQ(press(1, "a", "thrust").move(15, "b", 1, 0).play(10).hits(), Lines{"15 a>b 25"});
}

TEST_F(Sweeps, FollowAnAttackerWhoTurnsWithinATick) {
  tables.set("states", "id=thrust", "turn=1200");
  a.yaw = -60;
  EXPECT_EQ(press(1, "a", "thrust").move(6, "a", 0.866, 0.5).play(10).hits(), Lines{"6 a>b 25"});
}

TEST_F(Sweeps, TreatAKeyOfZeroLengthAsASphereThatGrowsAlongItsNeighbour) {
  tables.set("track_keys", "track=point", "time=0.5, tip_z=0");
  tables.add("track_keys", "track=point, time=0.7, base_x=0, base_y=1.2, base_z=0, tip_x=0, tip_y=1.2, tip_z=2");
  // The tip must come 1.05 m of its 2 m: 6.3 of the window's 12 ticks, which start on tick 31.
  EXPECT_EQ(press(1, "a", "thrust").play().hits(), Lines{"37 a>b 25"});
}

TEST_F(Strikes, TakeTheEarliestVictimsUpToHitMaxAndSpareAllies) {
  tables.set("skills", "id=slash", "hit_max=2");
  others = {{"c", "blue", 2, {1.2, 0, 0.9}}, {"d", "blue", 2, {-1.2, 0, 0.9}}, {"ally", "red", 1, {-1.8, 0, 0}}};
  press(1, "a", "attack");
  for (const int rate : {10, 60}) EXPECT_EQ(play(rate).victims(), (Lines{"d", "b"})) << rate;
  more = R"("friendly_fire": true)";
  EXPECT_EQ(play().victims(), (Lines{"ally", "d"}));
}

TEST_F(Strikes, BreakATieInTimeByDistanceAndThenBySpawnOrder) {
  tables.set("skills", "id=thrust", "hit_max=2");
  b.position = {0, 0, 2.2};
  others = {{"left", "blue", 2, {-0.42, 0, 1.4}}, {"right", "blue", 2, {0.42, 0, 1.4}}};
  EXPECT_EQ(press(1, "a", "thrust").play().victims(), (Lines{"left", "right"}));
  spawn_reversed = true;
  EXPECT_EQ(play().victims(), (Lines{"right", "left"}));
}

TEST_F(Strikes, HaveNoLimitWhenHitMaxIsBlank) {
  tables.set("skills", "id=slash", "hit_max=").set("units", "id=blue", "radius=0.05");
  for (int i = 0; i < 12; ++i) others.push_back({std::to_string(i), "blue", 2, {-1.1 + 0.2 * i, 0, 1}});
  EXPECT_EQ(press(1, "a", "attack").play().victims().size(), 13U);
}

TEST_F(Strikes, TouchAVictimOnceBetweenTheirHitboxesButASecondStrikeHitsAgain) {
  tables.add("hitboxes", "state=slash, opens=0.6, closes=0.7, track=point");
  EXPECT_EQ(press(10, "a", "attack").play().hits(), Lines{"26 a>b 40"});
  tables.set("hitboxes", "state=slash, track=point", "strike=2");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.hits(), (Lines{"26 a>b 40", "46 a>b 40"}));
  EXPECT_EQ(outcome.states("b"), (Lines{"26 flinch_front", "46 flinch_front", "76 idle"}));
}

TEST_F(Strikes, CountTheStrongerOfTwoHitboxesThatTouchAtOnce) {
  tables.add("hitboxes", "state=thrust, opens=0.5, closes=0.7, track=point, damage_scale=2");
  EXPECT_EQ(press(1, "a", "thrust").play().hits(), Lines{"31 a>b 50"});
}

}  // namespace
}  // namespace riposte::test
