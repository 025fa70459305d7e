#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

class SlowedTime : public CastingAtRates {
 protected:
  SlowedTime() { seconds = 5; }
  /// Seconds from `from` to the unit's return to idle.
  static double back_after(const Outcome& outcome, const std::string& unit, double from) {
    return (std::stod(outcome.states(unit).back()) + 1 - at(from)) / rate();
  }
  static double tick_time() { return 1.0 / rate() + 1e-9; }
};

TEST_P(SlowedTime, OfOneUnitStretchesItsStatesItsStepsAndItsCooldownsAndNoOneElses) {
  inflict("tar", "duration=4.5");
  tables.add("modifiers", "effect=tar, attribute=time_scale, value=0.5, operation=multiply");
  tables.set("skills", "id=slash", "cooldown=1.5");
  press(1, "a", "cast").press(at(0.5), "a", "attack").press(at(0.5), "b", "attack");
  const Outcome outcome = play();
  EXPECT_NEAR(back_after(outcome, "a", 0.5), 1, tick_time());
  EXPECT_NEAR(back_after(outcome, "b", 0.5), 2, tick_time());
  EXPECT_NEAR(outcome.unit("b", at(2.5)).cooldowns.at(0).left, 0.5 * rate(), 1.01);
  EXPECT_EQ(outcome.seen("b", at(1)).time_scale, 5000);
  // The slowing itself lasts for as long as it says.
  EXPECT_EQ(outcome.ticks_of(EventKind::effect_end), std::vector{at(4.5)});
  inputs.resize(1);
  EXPECT_NEAR(move(at(0.5), "b", 1, 0).play(rate()).position("b", at(1.5) - 1)[0], 2.5, 0.001);
}

TEST_P(SlowedTime, OfTheMatchSlowsProjectilesTooAndCanSpareOneUnit) {
  bestow("focus", "action=slow_match, amount=0.25, time=2, spares_target=1");
  add_skill("shot");
  shoot("arrow", "speed=4, harmless=1", "", "shot");
  press(1, "a", "cast").press(1, "b", "shot");
  move(at(0.5), "a", 1, 0).move(at(1), "b", 1, 0);
  const Outcome outcome = play();
  const auto gone = [&](const char* unit, double from, double to) {
    return outcome.position(unit, at(to))[0] - outcome.position(unit, at(from))[0];
  };
  EXPECT_NEAR(gone("a", 1, 2), 5, 0.001);
  EXPECT_NEAR(gone("b", 1, 2), 1.25, 0.001);
  EXPECT_NEAR(gone("b", 2, 3), 5, 0.001);
  const auto z = [&](double time) { return outcome.seen(at(time)).things.at(0).position[2]; };
  EXPECT_NEAR(z(1) - z(2), wire::steps_per_metre, 1);
  EXPECT_EQ(outcome.seen(at(1)).things.at(0).velocity[2], -wire::steps_per_metre);
}

TEST_P(SlowedTime, LeavesAJumpAsHighAndMakesItLonger) {
  tables.add("effects", "id=toss, action=lift, amount=6")
      .add("state_effects", "state=roll, occasion=enter, effect=toss");
  tables.set("attributes", "id=blue", "time_scale=0.5");
  const Outcome outcome = press(1, "a", "roll").press(1, "b", "roll").play(rate());
  const auto flight_of = [&](const char* unit) {
    std::pair<double, int> flight;
    for (int tick = 1; tick <= at(4); ++tick) {
      flight.first = std::max(flight.first, outcome.position(unit, tick)[1]);
      flight.second += outcome.unit(unit, tick).airborne ? 1 : 0;
    }
    return flight;
  };
  EXPECT_NEAR(flight_of("b").first, flight_of("a").first, 0.01);
  EXPECT_NEAR(flight_of("b").second, 2 * flight_of("a").second, 2);
  EXPECT_GT(flight_of("a").first, 0.5);
}

TEST_P(SlowedTime, CanComeWithACharacterInAPackThatSlowsNothingElse) {
  b.more = R"("attributes": {"time_scale": 0.5})";
  EXPECT_NEAR(move(1, "b", 1, 0).play(rate()).position("b", rate())[0], 2.5, 0.001);
}

INSTANTIATE_TEST_SUITE_P(Rates, SlowedTime, usual_rates());

}  // namespace
}  // namespace riposte::test
