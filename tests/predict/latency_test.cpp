#include <gmock/gmock.h>

#include "sim/state/derived_stats.hpp"
#include "support/bulk.hpp"
#include "support/latency/correction_trials.hpp"
#include "support/latency/fake_network.hpp"
#include "support/latency/timing_trials.hpp"

// docs/reference/performance.md has what `./dev bench latency` finds in longer runs of the same trials.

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

// It is whole under ASan too, since a tenth of it is too few snapshots to tell 99% by.
TEST(TenPlayers, AreSeldomMovedByATenthOfAMetreAt80Ms) {
  Readings moves;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    BrawlTrial trial(seed);
    FakeTrial(trial, rough_weather(80, true), true, seed).run(120);
    moves.add(trial.own_moves(true));
    EXPECT_GT(trial.contacts[client::Verdict::confirmed], 200);
    EXPECT_LT(trial.others_errors.quantile(0.5), 0.1);
  }
  EXPECT_GT(std::ssize(moves.values), 55'000);
  EXPECT_GE(moves.share_below(0.1), 0.99);
}

class LoneHeroes : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(BuiltIn, LoneHeroes, testing::ValuesIn(built_in_heroes));

/// The states that a hero's own buttons and movement lead to, but for those of skills that need an enemy.
std::set<std::string> moves_of(const char* hero, const sim::Definitions& definitions) {
  sim::Unit unit{.type = sim::find_id(definitions.unit_types, hero).value_or(sim::UnitTypeIndex{})};
  sim::equip_new_unit(unit, definitions);
  std::vector<sim::StateIndex> reached;
  const auto reach = [&](std::optional<sim::StateIndex> state) {
    if (!state || std::ranges::count(reached, *state) > 0) return;
    const std::optional<sim::SlotIndex> slot = definitions.states[*state].slot;
    const sim::SlottedSkill* skill = sim::skill_in(unit, slot);
    if (!slot || (skill != nullptr && !definitions.skills[skill->skill].needs_target)) reached.push_back(*state);
  };
  std::ranges::for_each(unit.derived.movesets, reach);
  std::set<std::string> moves;
  while (moves.size() < reached.size()) {
    const sim::State& state = definitions.states[reached[moves.size()]];
    moves.insert(state.moveset + '.' + state.id);
    if (state.ending == sim::Ending::next) reach(state.next);
    for (const sim::Transition& row : state.inputs)
      reach(row.trigger.kind == sim::TriggerKind::tag ? std::nullopt : row.target);
  }
  return moves;
}

TEST_P(LoneHeroes, MakeEveryMoveWithNoCorrectionAtAll) {
  std::set<std::string> visited;
  std::set<std::string> moves;
  for (int seed = 1; seed <= bulk(20); ++seed) {
    LoneTrial trial(GetParam(), static_cast<std::uint64_t>(seed));
    FakeTrial run(trial, {.round_trip_ms = 150}, true, static_cast<std::uint64_t>(seed));
    run.run(90);
    for (const client::Correction& correction : trial.corrections)
      ADD_FAILURE() << "seed " << seed << ", tick " << number(correction.tick) << ": " << correction.field;
    EXPECT_EQ(trial.late_corrections, 0);
    visited.merge(trial.states);
    moves = moves_of(GetParam(), run.fake.match().content().definitions);
  }
  EXPECT_GT(moves.size(), 15U);
  if (bulk_step == 1) {
    std::erase_if(moves, [&](const std::string& move) { return visited.contains(move); });
    EXPECT_THAT(moves, testing::IsEmpty());
  }
}

TEST_P(LoneHeroes, NeedNoCorrectionOnALevelWithALiftAndADoor) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    LoneTrial trial(GetParam(), seed, "lifts");
    FakeTrial run(trial, {.round_trip_ms = 150}, true, seed);
    run.run(1);
    EXPECT_GT(run.fake.unit(1).position.y, millimetres(350));
    run.run(bulk(50));
    for (const client::Correction& correction : trial.corrections)
      ADD_FAILURE() << "seed " << seed << ", tick " << number(correction.tick) << ": " << correction.field;
    EXPECT_EQ(trial.late_corrections, 0);
  }
}

}  // namespace
}  // namespace riposte::test
