#include <gmock/gmock.h>

#include "support/bulk.hpp"
#include "support/latency/correction_trials.hpp"
#include "support/latency/fake_network.hpp"
#include "support/latency/timing_trials.hpp"

// docs/performance.md has what `./dev bench latency` finds in longer runs of the same trials.

namespace riposte::test {
namespace {

using testing::Each;

class RoundTrips : public testing::TestWithParam<int> {
 protected:
  static void play(Trial& trial, double seconds) {
    FakeTrial(trial, rough_weather(GetParam(), true), true).run(seconds);
  }
};
INSTANTIATE_TEST_SUITE_P(WithJitterAndLoss, RoundTrips, testing::Values(0, 80, 150));

TEST_P(RoundTrips, ShowAPressInTheNextPicture) {
  PressTrial trial;
  play(trial, 120);
  EXPECT_GT(trial.frames.size(), 100U);
  EXPECT_THAT(trial.frames.values, Each(1));
}

TEST_P(RoundTrips, LetAPlayerParryByItsPicture) {
  ParryTrial slow(slow_attack_speed, 1);
  play(slow, 120);
  EXPECT_NEAR(slow.wind_up, 0.35, 0.001);
  EXPECT_GT(slow.parried.size(), 50U);
  EXPECT_GE(slow.parried.mean(), 0.95);

  ParryTrial fast(usual_attack_speed, 1);
  play(fast, 120);
  EXPECT_NEAR(fast.wind_up, 0.22, 0.005);
  EXPECT_GT(fast.parried.size(), 50U);
  // At 150 ms the blade has often landed by the time that the player hears of it.
  EXPECT_EQ(fast.parried.mean() >= 0.95, GetParam() <= 80);
}

TEST_P(RoundTrips, LetAPlayerHitACancelWindowOfThreeTicks) {
  CancelTrial trial(1);
  play(trial, 130);
  EXPECT_GT(trial.cancelled.size(), 100U);
  EXPECT_GE(trial.cancelled.mean(), 0.99);
}

TEST_P(RoundTrips, ChangeNeitherARateOfFireNorACombosDamage) {
  FireTrial fire;
  play(fire, 30);
  EXPECT_THAT(fire.shot_ticks.values, testing::AllOf(testing::SizeIs(testing::Gt(100U)), Each(6)));
  EXPECT_THAT(fire.burst_ticks.values, testing::AllOf(testing::SizeIs(8), Each(180)));
  ComboTrial combo;
  play(combo, 60);
  EXPECT_THAT(combo.damage.values, testing::AllOf(testing::SizeIs(testing::Gt(10U)), Each(72)));
}

TEST_P(RoundTrips, LetABladeThatIsSeenToHitARunnerHit) {
  BladeTrial trial(1);
  play(trial, 180);
  EXPECT_GT(trial.confirmed.size(), 50U);
  EXPECT_GE(trial.confirmed.mean(), 0.95);
  EXPECT_LE(trial.unforeseen, 3);
}

TEST(ThinClients, PlayButSeeAPressLateAndCannotParryByTheirPicture) {
  PressTrial press;
  FakeTrial(press, rough_weather(80, true), true, 1, 0).run(20);
  EXPECT_GT(press.seconds.quantile(0), 0.15);
  ParryTrial parry(slow_attack_speed, 1);
  FakeTrial(parry, rough_weather(80, true), true, 1, 1).run(30);
  EXPECT_THAT(parry.parried.values, testing::AllOf(testing::SizeIs(testing::Gt(10U)), Each(0)));
}

TEST(TenPlayers, AreSeldomMovedByATenthOfAMetreAt80Ms) {
  BrawlTrial trial(1);
  FakeTrial(trial, rough_weather(80, true), true).run(120);
  const Readings moves = trial.own_moves(true);
  EXPECT_GT(moves.size(), 18'000U);
  EXPECT_GE(moves.share_below(0.1), 0.99);
  EXPECT_GT(trial.contacts[client::Verdict::confirmed], 200);
  EXPECT_LT(trial.others_errors.quantile(0.5), 0.1);
}

class LoneHeroes : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(BuiltIn, LoneHeroes, testing::ValuesIn(built_in_heroes));

/// The states that a unit's own buttons and movement can lead to, in every moveset that it has been in.
std::set<std::string> moves_of(const sim::Definitions& definitions, const std::set<std::string>& visited) {
  std::set<std::string> moves;
  for (const sim::State& state : definitions.states) {
    if (!visited.contains(state.moveset + '.' + state.id)) continue;
    for (const sim::Transition& row : state.inputs) {
      if (!row.target || row.trigger.kind == sim::TriggerKind::tag) continue;
      moves.insert(state.moveset + '.' + definitions.states[*row.target].id);
    }
  }
  return moves;
}

TEST_P(LoneHeroes, MakeEveryMoveWithNoCorrectionAtAll) {
  std::set<std::string> visited;
  std::set<std::string> moves;
  for (int seed = 1; seed <= bulk(12); ++seed) {
    LoneTrial trial(GetParam(), static_cast<std::uint64_t>(seed));
    FakeTrial run(trial, {.round_trip_ms = 150}, true, static_cast<std::uint64_t>(seed));
    run.run(90);
    for (const client::Correction& correction : trial.corrections)
      ADD_FAILURE() << "seed " << seed << ", tick " << number(correction.tick) << ": " << correction.field;
    EXPECT_EQ(trial.late_corrections, 0);
    visited.merge(trial.states);
    moves = moves_of(run.fake.match().content().definitions, visited);
  }
  EXPECT_GT(moves.size(), 15U);
  if (bulk(12) == 12) {
    std::erase_if(moves, [&](const std::string& move) { return visited.contains(move); });
    EXPECT_THAT(moves, testing::IsEmpty());
  }
}

}  // namespace
}  // namespace riposte::test
