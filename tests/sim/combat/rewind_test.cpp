#include <gmock/gmock.h>

#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

/// `b` crosses the line of fire at 5 m/s. It is on that line at 0.4 s, and 1 m past it at 0.6 s, when `a` fires.
class Rewinds : public CastingAtRates {
 protected:
  Rewinds() {
    shoot("ray", "kind=hitscan, radius=0");
    b.position = {-2, 0, 10};
    move(1, "b", 1, 0).press(at(0.6), "a", "cast");
  }
  void look_back(double time) {
    inputs.push_back(R"({"tick": 1, "unit": "a", "rewind": )" + std::to_string(at(time) - 1) + "}");
  }
};

INSTANTIATE_TEST_SUITE_P(AtEachRate, Rewinds, usual_rates());

TEST_P(Rewinds, LetAHitscanHitWhereItsPlayerSawTheVictim) {
  EXPECT_EQ(play().victims(), Lines{});
  look_back(0.2);
  const Outcome outcome = play();
  EXPECT_EQ(outcome.victims(), Lines{"b"});
  EXPECT_NEAR(outcome.first(EventKind::hit).point[2], 9600, 100);
  EXPECT_GE(outcome.position("b", at(0.6))[0], 1);
}

TEST_P(Rewinds, MissWhereTheVictimIsNow) {
  b.position = {-3, 0, 10};
  EXPECT_EQ(play().victims(), Lines{"b"});
  look_back(0.2);
  EXPECT_EQ(play().victims(), Lines{});
}

TEST_P(Rewinds, GoNoFurtherBackThanTheCap) {
  b.position = {-0.5, 0, 10};
  look_back(0.5);
  EXPECT_EQ(play().victims(), Lines{});
  tables.add("settings", "key=max_rewind, value=0.5");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.victims(), Lines{"b"});
  EXPECT_LE(std::ssize(outcome.unit("b").pose_history), at(0.5) + 1);
  EXPECT_EQ(outcome.unit("a").pose_history.size(), 1U);
}

TEST_P(Rewinds, CanBeTurnedOffForASkill) {
  look_back(0.2);
  tables.set("skills", "id=spell", "lag_compensation=off");
  EXPECT_EQ(play().victims(), Lines{});
}

TEST_P(Rewinds, AreNotForWhatTheSimulationAims) {
  look_back(0.2);
  tables.set("skills", "id=spell", "targeting=nearest");
  EXPECT_EQ(play().victims(), Lines{"b"});
}

TEST_P(Rewinds, LeaveInvulnerabilityAndGuardsInThePresent) {
  look_back(0.2);
  add_skill("ward");
  tables.set("states", "id=ward", "duration=0.5").add("transitions", "state=run, trigger=press:ward, target=ward");
  press(at(0.55), "b", "ward");
  EXPECT_EQ(play().victims(), Lines{"b"});
  tables.add("windows", "state=ward, kind=invulnerable");
  EXPECT_EQ(play().victims(), Lines{});
  tables.set("windows", "state=ward", "kind=guard, arc=360");
  EXPECT_EQ(play().guards().size(), 1U);
  EXPECT_EQ(play().victims(), Lines{});
}

TEST(RewoundBlades, AreOffUnlessTheSkillAsks) {
  Fight fight;
  // The thrust is out from tick 31, when `b` is 3.2 m away. At tick 13 it was 1.7.
  fight.move(11, "b", 0, 1).press(1, "a", "thrust").inputs.emplace_back(R"({"tick": 1, "unit": "a", "rewind": 18})");
  EXPECT_EQ(fight.play().hits(), Lines{});
  fight.tables.set("skills", "", "lag_compensation=on");
  EXPECT_EQ(fight.play().hits(), Lines{"31 a>b 25"});
}

TEST_F(CastingTest, ARewoundShotDoesNotHitTheWayThatABlinkSkipped) {
  shoot("screen", "kind=area, radius=0.5, lifetime=1", "z=10");
  tables.set("skills", "id=spell", "lag_compensation=on");
  add_skill("hop");
  bestow("hop", "action=blink, amount=8", "hop");
  b.position = {-4, 0, 10};
  b.yaw = 90;
  press(1, "a", "cast").press(10, "b", "hop").inputs.emplace_back(R"({"tick": 1, "unit": "a", "rewind": 5})");
  const Outcome outcome = play();
  EXPECT_NEAR(outcome.position("b")[0], 4, 0.01);
  EXPECT_EQ(outcome.victims(), Lines{});
}

}  // namespace
}  // namespace riposte::test
