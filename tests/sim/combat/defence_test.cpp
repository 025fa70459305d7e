#include <gtest/gtest.h>

#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

class Guards : public testing::Test, public Fight {
 protected:
  Guards() { hold(5, "b", "guard").press(10, "a", "attack"); }
};
class Dodges : public testing::Test, public Fight {};
class HitStop : public testing::Test, public Fight {};
class Launches : public testing::Test, public Fight {
 protected:
  Launches() {
    tables.set("hitboxes", "state=slash", "launch=5").add("states", "id=flung, duration=1, on_end=stay");
    tables.add("transitions", "state=*, trigger=launch_front, target=flung");
    tables.add("transitions", "state=flung, trigger=land, target=idle");
    press(10, "a", "attack");
  }
};

TEST_F(Guards, SpendTheStrikeAndRecoilTheAttacker) {
  const Outcome outcome = release(50, "b", "guard").play();
  EXPECT_EQ(outcome.hits(), Lines{});
  EXPECT_EQ(outcome.guards(), Lines{"26 a>b"});
  EXPECT_EQ(outcome.states("a"), (Lines{"10 slash", "26 recoil", "56 idle"}));
  EXPECT_EQ(outcome.states("b"), (Lines{"5 guard", "26 guard_hit", "38 guard", "50 idle"}));
}

TEST_F(Guards, CoverTheirArcToItsVeryEdge) {
  b.yaw = 120;
  EXPECT_EQ(play().guards(), Lines{"26 a>b"});
  for (const double yaw : {119.9999, 110.0, 240.0001}) {
    b.yaw = yaw;
    EXPECT_EQ(play().guards(), Lines{}) << yaw;
    EXPECT_EQ(play().hits(), Lines{"26 a>b 40"}) << yaw;
  }
}

TEST_F(Guards, KeepAStrikeSpentAfterTheGuardDrops) {
  tables.remove("transitions", "trigger=recoil_front").remove("transitions", "trigger=guard_success");
  const Outcome outcome = release(27, "b", "guard").play();
  EXPECT_EQ(outcome.guards(), Lines{"26 a>b"});
  EXPECT_EQ(outcome.hits(), Lines{});
}

TEST_F(Guards, GiveWayToAHitTakenOnTheSameTick) {
  others = {{"c", "red", 1, {0, 0, 3}, 180}};
  const Outcome outcome = press(10, "c", "attack").play();
  EXPECT_EQ(outcome.guards(), Lines{"26 a>b"});
  EXPECT_EQ(outcome.states("b").at(1), "26 flinch_back");
}

TEST_F(Dodges, AreInvulnerableToTheirLastTickAndCanBeHitLaterInTheStrike) {
  EXPECT_EQ(press(10, "a", "thrust").press(36, "b", "roll").play().hits(), Lines{"45 a>b 25"});
}

TEST_F(HitStop, DelaysBothUnits) {
  tables.set("hitboxes", "state=slash", "hit_stop=0.1");
  const Outcome outcome = press(10, "a", "attack").play();
  EXPECT_EQ(outcome.states("a"), (Lines{"10 slash", "75 idle"}));
  EXPECT_EQ(outcome.states("b"), (Lines{"26 flinch_front", "62 idle"}));
}

TEST_F(HitStop, KeepsAPress) {
  tables.set("hitboxes", "state=slash", "hit_stop=0.25");
  tables.add("transitions", "state=slash, trigger=press:skill, opens=0.2, closes=0.5, target=burst");
  EXPECT_EQ(press(10, "a", "attack").press(27, "a", "skill").play().states("a"),
            (Lines{"10 slash", "42 burst", "71 idle"}));
}

TEST_F(HitStop, DoesNotPauseACooldown) {
  tables.set("hitboxes", "state=slash", "hit_stop=0.25").set("skills", "id=slash", "cooldown=1.5");
  EXPECT_EQ(press(10, "a", "attack").press(97, "a", "attack").play().states("a").at(2), "100 slash");
}

TEST_F(HitStop, OverlapsAndDoesNotAddAndAFrozenUnitCanBeHit) {
  tables.set("hitboxes", "state=slash", "hit_stop=0.1");
  others = {{"c", "red", 1, {0, 0, 3}, 180}};
  const Outcome outcome = press(10, "a", "attack").press(12, "c", "attack").play();
  EXPECT_EQ(outcome.hits(), (Lines{"26 a>b 40", "28 c>b 40"}));
  EXPECT_EQ(outcome.states("b"), (Lines{"26 flinch_front", "28 flinch_back", "64 idle"}));
}

TEST_F(HitStop, LeavesTheWindowsOfAStateJustEnteredAtTimeZero) {
  tables.set("hitboxes", "state=slash", "hit_stop=0.5");
  tables.add("windows", "state=flinch_front, kind=invulnerable, closes=0");
  others = {{"c", "red", 1, {0, 0, 3}, 180}};
  EXPECT_EQ(press(10, "a", "attack").press(20, "c", "attack").play().hits(), Lines{"26 a>b 40"});
}

TEST_F(Launches, SendTheVictimUpOnTheTrueParabola) {
  const Outcome outcome = play();
  EXPECT_EQ(outcome.position("b", 26 + 15), (Point{0, 0.625, 1.5}));  // 5 m/s against 20 m/s/s tops out at 0.25 s.
  EXPECT_EQ(outcome.states("b"), (Lines{"26 flung", "57 idle"}));
}

TEST_F(Launches, AreOrdinaryHitsWhereThereIsNoLaunchRow) {
  tables.add("transitions", "state=idle, trigger=launch_front, target=stay");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.states("b").front(), "26 flinch_front");
  EXPECT_EQ(outcome.position("b", 30), b.position);
}

}  // namespace
}  // namespace riposte::test
