#include "study/answer.hpp"

#include <gmock/gmock.h>

#include "pack/compile/compile.hpp"
#include "study/frames.hpp"
#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

TEST(RoundTrips, AreTheWindUpLessASnapshotsWaitTwoTicksAndTheReaction) {
  // It touches 13 ticks after it begins. Snapshots that are 3 ticks apart take 2 of those, and the client takes 2.
  EXPECT_EQ(study::greatest_round_trip(14, {60, 3}), 150);
  EXPECT_EQ(study::greatest_round_trip(14, {60, 1}), 183);
  EXPECT_EQ(study::greatest_round_trip(14, {60, 3, 150}), 0);
  EXPECT_EQ(study::greatest_round_trip(14, {60, 3, 151}), std::nullopt);
  EXPECT_EQ(study::greatest_round_trip(5, {60, 3}), 0);
  EXPECT_EQ(study::greatest_round_trip(4, {60, 3}), std::nullopt);
}

class FirstTouch : public CastingAtRates {
 protected:
  std::optional<std::int64_t> of(const std::string& state, Fixed distance = Fixed::whole(10)) const {
    const pack::Pack pack = tables.pack();
    const sim::Definitions definitions = pack::compile(pack, rate());
    const auto all = study::frames_of(pack, definitions, {}, {.distance = distance});
    return std::ranges::find(all, state, [](const study::Frames& each) { return each.states[0]->id; })->first_touch;
  }

  /// `b` is 10 m away, less the radius of its body.
  void expect_as_in_a_fight() {
    seconds = 3;
    press(1, "a", "cast");
    const Fixed gap = Fixed::whole(10) - pack::compile(tables.pack(), rate()).unit_types.front().radius;
    EXPECT_EQ(of("spell", gap), play().ticks_of(EventKind::hit).at(0));
  }
};

TEST_P(FirstTouch, OfABladeIsItsFirstActiveTick) { EXPECT_EQ(of("thrust"), at(0.5)); }

TEST_P(FirstTouch, OfAMissileCountsItsDelayAndItsFlight) {
  shoot("bolt", "speed=7, acceleration=20, max_speed=19, radius=0.2, lifetime=3, delay=0.2");
  expect_as_in_a_fight();
  EXPECT_LT(of("spell", one), of("spell"));
}

TEST_P(FirstTouch, OfAHitscanIsItsRelease) {
  shoot("ray", "kind=hitscan, range=20");
  expect_as_in_a_fight();
}

TEST_P(FirstTouch, OfAnAreaIsAfterItsDelay) {
  tables.set("skills", "id=spell", "targeting=nearest");
  shoot("blast", "kind=area, radius=2, delay=0.5", "origin=point");
  expect_as_in_a_fight();
}

TEST_P(FirstTouch, OfAMissileThatFallsShortIsItsLastTick) {
  shoot("bolt", "speed=2, lifetime=1");
  EXPECT_EQ(of("spell"), rate());
}

TEST_P(FirstTouch, OfAnEffectIsItsReleaseIfItIsForAnEnemy) {
  add_skill("blessing");
  bestow("blessed", "duration=1", "blessing");
  inflict("cursed", "duration=1");
  EXPECT_EQ(of("spell"), 1);
  EXPECT_EQ(of("blessing"), std::nullopt);
}

TEST_P(FirstTouch, IsThatOfTheQuickestSkillThatMayBeInTheSlot) {
  shoot("bolt", "speed=5, lifetime=3");
  ASSERT_GT(of("spell"), 1);
  tables.add("skills", "id=zap").set("unit_skills", "unit=blue, slot=spell", "skill=zap");
  shoot("ray", "kind=hitscan, range=20", "", "zap");
  EXPECT_EQ(of("spell"), 1);
}

INSTANTIATE_TEST_SUITE_P(Rates, FirstTouch, usual_rates());

}  // namespace
}  // namespace riposte::test
