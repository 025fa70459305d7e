#include <gtest/gtest.h>

#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

/// `a` slashes on tick 10, and the blade reaches `b` on tick 26.
class Slash : public testing::Test, public Fight {
 protected:
  Slash() { press(10, "a", "attack"); }
  void slash_has(const std::string& cells) { tables.set("hitboxes", "state=slash", cells); }
  void add_reaction(const std::string& trigger, const std::string& state) {
    tables.add("states", "duration=0.5, on_end=idle, id=" + state)
        .add("transitions", "state=*, trigger=" + trigger + ", target=" + state);
  }
};
using Parries = Slash;
using GuardedHits = Slash;
using Poise = Slash;
using Freezes = Slash;
using Knockback = Slash;
using Contacts = Slash;
class Shapes : public testing::Test, public Fight {};

TEST_F(Parries, HaveTheirOwnReactionsToTheLastTickOfTheirWindow) {
  tables.add("windows", "state=guard, kind=parry, closes=0.1");
  add_reaction("parried", "stunned");
  add_reaction("parry_success", "counter");
  slash_has("chip=0.5");
  const Outcome parried = copy().hold(21, "b", "guard").play();
  EXPECT_EQ(parried.parries(), Lines{"26 a>b"});
  EXPECT_EQ(parried.states("a").at(1), "26 stunned");
  EXPECT_EQ(parried.states("b").at(1), "26 counter");
  EXPECT_EQ(parried.hp("b"), 100);
  EXPECT_EQ(hold(20, "b", "guard").play().guards(), Lines{"26 a>b 20"});
}

TEST_F(Parries, FallBackOnAGuardsReactions) {
  tables.add("windows", "state=guard, kind=parry");
  const Outcome outcome = hold(5, "b", "guard").play();
  EXPECT_EQ(outcome.states("a").at(1), "26 recoil");
  EXPECT_EQ(outcome.states("b").at(1), "26 guard_hit");
}

TEST_F(GuardedHits, ThatAreUnblockablePassGuardsAndParries) {
  tables.add("windows", "state=guard, kind=parry");
  slash_has("unblockable=1");
  EXPECT_EQ(hold(5, "b", "guard").play().hits(), Lines{"26 a>b 40"});
}

TEST_F(GuardedHits, ChipAShareOfTheDamageNeverCritAndCanKill) {
  tables.set("attributes", "id=red", "crit_rate=100");
  slash_has("chip=0.26");
  EXPECT_EQ(hold(5, "b", "guard").play().guards(), Lines{"26 a>b 10"});
  EXPECT_EQ(play().hp("b"), 90);
  tables.set("attributes", "id=blue", "hp=10");
  EXPECT_EQ(play().deaths(), Lines{"26 b by a"});
  EXPECT_EQ(play().states("b").at(1), "26 die_front");
}

TEST_F(GuardedHits, BreakAGuardThatHasNotRecoveredAndThenDoNotRecoil) {
  tables.set("attributes", "id=blue", "guard_points=80, guard_recovery=1");
  add_reaction("guard_break", "broken");
  hold(5, "b", "guard");
  const Outcome broken = copy().press(69, "a", "attack").play();
  EXPECT_EQ(broken.ticks_of(EventKind::guard_break), std::vector{85});
  EXPECT_EQ(broken.states("b").at(3), "85 broken");
  EXPECT_EQ(broken.states("a").back(), "128 idle");
  EXPECT_EQ(copy().press(70, "a", "attack").play().ticks_of(EventKind::guard_break), std::vector<int>{});
  slash_has("guard_damage=80");
  EXPECT_EQ(play().ticks_of(EventKind::guard_break), std::vector{26});
}

TEST_F(Poise, TakesHitsWithoutFlinchingUntilItIsWornDown) {
  tables.set("attributes", "id=blue", "hp=1000, poise=80, poise_recovery=1.5");
  slash_has("knockback=0.1");
  seconds = 4;
  const Outcome worn = copy().press(99, "a", "attack").press(170, "a", "attack").play();
  EXPECT_EQ(worn.hits().size(), 3U);
  EXPECT_EQ(worn.states("b"), (Lines{"115 flinch_front", "145 idle"}));
  EXPECT_EQ(worn.position("b", 114), b.position);
  EXPECT_EQ(copy().press(100, "a", "attack").play().states("b"), Lines{});
  slash_has("poise_damage=80");
  EXPECT_EQ(play().states("b").front(), "26 flinch_front");
}

TEST_F(Freezes, ComeAtASetTimeInAStateWithNoContact) {
  b.position = {0, 0, 9};
  tables.add("hit_stops", "state=slash, time=0.1, duration=0.25");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.seen("a", 15).machines[0].speed, 10'000);
  EXPECT_EQ(outcome.seen("a", 16).machines[0].speed, 0);
  EXPECT_EQ(outcome.unit("a", 31).machine.time, outcome.unit("a", 16).machine.time);
  EXPECT_EQ(outcome.states("a").back(), "84 idle");
}

TEST_F(Freezes, EaseInEvenlyBeforeTheyHold) {
  slash_has("hit_stop=0.1, ease=0.05");
  const Outcome outcome = play();
  std::vector<int> speeds;
  for (int tick = 26; tick <= 35; ++tick) speeds.push_back(outcome.seen("a", tick).machines[0].speed);
  EXPECT_EQ(speeds, (std::vector{7500, 5000, 2500, 0, 0, 0, 0, 0, 0, 10'000}));
  EXPECT_EQ(outcome.unit("a", 35).machine.time, 185'000);
  EXPECT_EQ(outcome.unit("b", 35).machine.time, 15'000);
}

TEST_F(Freezes, HaveTheirOwnLengthForAGuardedHit) {
  slash_has("hit_stop=0.5, guard_stop=0.05");
  EXPECT_EQ(hold(5, "b", "guard").play().states("a"), (Lines{"10 slash", "26 recoil", "59 idle"}));
}

TEST_F(Freezes, TakeInTheWholeMatchIfTheHitboxOrTheMatchSaysSo) {
  others = {{"far", "blue", 2, {50, 0, 0}}};
  slash_has("hit_stop=0.1");
  press(10, "far", "roll");
  EXPECT_EQ(play().states("far").back(), "39 idle");
  more = R"("shared_hit_stop": true)";
  EXPECT_EQ(play().states("far").back(), "45 idle");
  more.clear();
  slash_has("whole_match=1");
  EXPECT_EQ(play().states("far").back(), "45 idle");
}

TEST_F(Knockback, GoesItsExactDistanceAwayFromTheAttackerAtAnyRate) {
  slash_has("knockback=2.5");
  b.position = {0.9, 0, 1.2};
  for (const int rate : {10, 60, 240}) EXPECT_EQ(play(rate).position("b"), (Point{2.4, 0, 3.2})) << rate;
}

TEST_F(Knockback, WaitsOutHitStopAndEndsOnItsTick) {
  slash_has("knockback=1, knockback_time=0.05, hit_stop=0.1");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.position("b", 32)[2], 1.5);
  EXPECT_EQ(outcome.position("b", 33)[2], 2);
  EXPECT_EQ(outcome.position("b", 34)[2], 2.3333);
  EXPECT_EQ(outcome.position("b", 35)[2], 2.5);
}

TEST_F(Knockback, HasItsOwnDistanceForAGuardAndSparesSuperArmour) {
  slash_has("knockback=2, guard_knockback=0.5");
  EXPECT_EQ(copy().hold(5, "b", "guard").play().position("b")[2], 2);
  tables.add("transitions", "state=idle, trigger=hit_front, target=stay");
  EXPECT_EQ(play().position("b"), b.position);
}

TEST_F(Knockback, CanTurnTheVictimToFaceItsAttacker) {
  slash_has("turns_victim=1");
  b.yaw = 30;
  const Outcome outcome = play();
  EXPECT_EQ(outcome.yaw("b", 25), 30);
  EXPECT_EQ(outcome.yaw("b", 26), 180);
  EXPECT_EQ(outcome.states("b").front(), "26 flinch_front");
}

TEST_F(Knockback, CanKnockDownAndTheVictimGetsUp) {
  tables.add("states", "id=down, duration=1, on_end=get_up, height=0.3")
      .add("states", "id=get_up, duration=0.5, on_end=idle");
  tables.add("transitions", "state=*, trigger=knockdown_front, target=down");
  EXPECT_EQ(play().states("b").front(), "26 flinch_front");
  slash_has("knockdown=1");
  others = {{"c", "red", 1, {0, 0, 3}, 180}};
  const Outcome outcome = press(30, "c", "attack").play();
  EXPECT_EQ(outcome.states("b"), (Lines{"26 down", "86 get_up", "116 idle"}));
  EXPECT_EQ(outcome.hits().size(), 1U);  // The second blade passes over it.
}

TEST_F(Knockback, InTheAirHasItsOwnReaction) {
  add_reaction("air_hit", "tumble");
  EXPECT_EQ(play().states("b").front(), "26 flinch_front");
  b.position[1] = 2.2;
  EXPECT_EQ(play().states("b").front(), "26 tumble");
}

TEST_F(Contacts, CarryTheirPointNormalAndEffect) {
  slash_has("effect=sparks");
  a = {"a", "red", 1, {100, 0, 0}, 90};
  b.position = {101.5, 0, 0};
  // The blade touches when it is asin(0.45 / 1.5) short of straight ahead, on the attacker's left.
  const Outcome outcome = play();
  const Event& hit = outcome.first(EventKind::hit);
  EXPECT_EQ(hit.normal, (std::array<std::int16_t, 3>{-300, 0, 954}));
  EXPECT_EQ(hit.point, (std::array{101'380, 1200, 382}));
  EXPECT_EQ(outcome.content().description.hit_effects.at(hit.hit_effect - 1), "sparks");
}

TEST_F(Shapes, ASphereIsSweptAtTheTipAlone) {
  tables.set("hitboxes", "state=slash", "shape=sphere, radius=0.09").set("attributes", "id=red", "skill_speed=8");
  press(1, "a", "attack");
  for (const int rate : {10, 240}) {
    b.position = {0.9, 0, 1.2};
    EXPECT_EQ(play(rate).victims(), Lines{}) << rate;
    b.position = {0.912, 0, 1.216};
    EXPECT_EQ(play(rate).victims(), Lines{"b"}) << rate;
  }
}

TEST_F(Shapes, ABoxIsSweptWithItsCorners) {
  tables.set("hitboxes", "state=slash", "shape=box, width=3, height=0.1").set("attributes", "id=red", "skill_speed=8");
  tables.set("units", "id=blue", "radius=0.05");
  press(1, "a", "attack");
  // Its far corners are 2.5 m from the pivot.
  for (const int rate : {10, 240}) {
    b.position = {0, 0, 2.54};
    EXPECT_EQ(play(rate).victims(), Lines{"b"}) << rate;
    b.position = {0, 0, 2.56};
    EXPECT_EQ(play(rate).victims(), Lines{}) << rate;
  }
}

TEST_F(Shapes, ABoxKeepsItsWidthLevelThroughAnOverheadSwing) {
  tables.set("track_keys", "time=0.2", "tip_x=0, tip_y=3.2").set("track_keys", "time=0.4", "tip_x=0, tip_y=-0.8");
  tables.set("hitboxes", "state=slash", "shape=box, width=2, height=0.1");
  b.position = {1.39, 0, 1.5};
  EXPECT_EQ(press(1, "a", "attack").play().victims(), Lines{"b"});
  b.position = {1.41, 0, 1.5};
  EXPECT_EQ(play().victims(), Lines{});
}

TEST_F(Shapes, HitAgainAtTheirIntervalButStillCountTheirVictims) {
  tables.set("hitboxes", "state=thrust", "interval=0.0833").set("skills", "id=thrust", "hit_max=1");
  others = {{"c", "blue", 2, {0, 0, 2.35}}};
  EXPECT_EQ(press(1, "a", "thrust").play().hits(), (Lines{"31 a>b 25", "36 a>b 25", "41 a>b 25"}));
  tables.set("hitboxes", "state=thrust", "hit_stop=0.1");
  EXPECT_EQ(play().ticks_of(EventKind::hit), (std::vector{31, 42, 53}));
}

}  // namespace
}  // namespace riposte::test
