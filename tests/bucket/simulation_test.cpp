#include <gmock/gmock.h>

#include "support/bucket/simulator.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::SizeIs;

#ifdef RIPOSTE_ASAN
constexpr int seeds_in_a_batch = 25;
#else
constexpr int seeds_in_a_batch = 250;
#endif

/// What went wrong, or nothing.
std::string outcome_of_faults(FailoverSimulator& cluster) {
  try {
    cluster.run(2s);
    for (std::size_t server = 0; server < 3; ++server) cluster.create(server, "m" + std::to_string(server), 300);
    cluster.run_with_faults(40s);
    cluster.settle();
    return "";
  } catch (const std::runtime_error& broken) {
    return broken.what();
  }
}

class SimulatedFaults : public testing::TestWithParam<int> {};

TEST_P(SimulatedFaults, LeaveEachMatchOneResultAndAWholeRecording) {
  int adoptions = 0;
  int losses = 0;
  for (int seed = GetParam() * seeds_in_a_batch; seed < (GetParam() + 1) * seeds_in_a_batch; ++seed) {
    FailoverSimulator cluster(static_cast<std::uint64_t>(seed), 3);
    ASSERT_EQ(outcome_of_faults(cluster), "") << "seed " << seed;
    adoptions += cluster.adoptions;
    losses += cluster.losses;
  }
  EXPECT_GT(adoptions, seeds_in_a_batch);
  EXPECT_GT(losses, seeds_in_a_batch / 10);
}

INSTANTIATE_TEST_SUITE_P(Batches, SimulatedFaults, testing::Range(0, 4));

TEST(SimulatedFailover, IsCaughtOutByAStoreThatIgnoresTheCondition) {
  int caught = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    FailoverSimulator cluster(seed, 3);
    cluster.ignores_conditions = true;
    caught += outcome_of_faults(cluster).empty() ? 0 : 1;
  }
  EXPECT_GE(caught, 5);
}

class SimulatedCluster : public testing::Test {
 protected:
  SimulatedCluster() {
    cluster.run(3s);
    for (int match = 0; match < 30; ++match) cluster.create(0, std::to_string(match), 1000);
    cluster.run(3s);
  }
  std::size_t matches_on(std::size_t server) const {
    std::size_t count = 0;
    for (int match = 0; match < 30; ++match)
      count += static_cast<std::size_t>(std::ranges::count(cluster.runners_of(std::to_string(match)), server));
    return count;
  }

  FailoverSimulator cluster{1, 3};
};

TEST_F(SimulatedCluster, SharesOutTheMatchesOfAServerThatHasCrashed) {
  cluster.crash(0, 60s, false);
  cluster.run(8s);
  EXPECT_EQ(matches_on(1) + matches_on(2), 30);
  EXPECT_GE(std::min(matches_on(1), matches_on(2)), 8);
  EXPECT_LE(cluster.most_ticks_undone, 12);
  cluster.settle();
}

TEST_F(SimulatedCluster, MovesNothingThroughAnOutageFromWhichItsServersComeBackAtDifferentTimes) {
  for (std::size_t server = 0; server < 3; ++server) cluster.cut_off(server, server == 0 ? 65s : 60s);
  cluster.settle();
  EXPECT_EQ(cluster.adoptions, 0);
  EXPECT_EQ(cluster.longest_pause, 100ms);
}

TEST_F(SimulatedCluster, HasAServerThatWasFrozenGiveItsMatchesUpAtItsFirstWrite) {
  cluster.freeze(0, 10s);
  cluster.run(10'300ms);
  EXPECT_EQ(matches_on(0), 0);
  EXPECT_EQ(cluster.losses, 30);
  cluster.settle();
}

TEST_F(SimulatedCluster, HandsOverWithNoTickUndoneAndCanMoveAMatchBack) {
  cluster.drain(0);
  cluster.run(12s);
  EXPECT_EQ(matches_on(0), 0);
  cluster.adopt(0, "7");
  cluster.run(2s);
  EXPECT_THAT(cluster.runners_of("7"), ElementsAre(0));
  EXPECT_EQ(cluster.most_ticks_undone, 0);
  EXPECT_EQ(cluster.losses, 0);
  EXPECT_LT(cluster.longest_pause, 500ms);
  cluster.settle();
}

TEST_F(SimulatedCluster, TakesAMatchFromAnOwnerThatDoesNotAnswerOnlyWhenToldTo) {
  cluster.cut_off(0, 3500ms);
  cluster.adopt(1, "7");
  cluster.run(3400ms);
  EXPECT_THAT(cluster.runners_of("7"), ElementsAre(0, 1));
  EXPECT_THAT(cluster.runners_of("8"), SizeIs(1));
  cluster.settle();
}

TEST_F(SimulatedCluster, HasAnOldDiskGiveUpTheMatchesWhoseJournalsHaveExpired) {
  cluster.crash(0, 150s, true);
  cluster.run(149s);
  cluster.delete_journals();
  cluster.run(3s);
  EXPECT_EQ(matches_on(0), 0);
  EXPECT_NO_THROW(cluster.run(120s));
}

TEST_F(SimulatedCluster, LosesNoTickOfAServerThatRestartsOnItsOwnDiskDuringAnOutage) {
  for (std::size_t server = 0; server < 3; ++server) cluster.cut_off(server, 20s);
  cluster.run(15s);
  cluster.crash(0, 1s, true);
  cluster.run(25s);
  EXPECT_EQ(matches_on(0), 30);
  EXPECT_EQ(cluster.most_ticks_undone, 0);
  cluster.settle();
}

// No heartbeat lists a new match at first, so another server may be watching its journal when the request comes.
TEST(SimulatedServers, TakeOverAMatchThatHasJustBegunWhenTold) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    FailoverSimulator cluster(seed, 2);
    const std::size_t taker = seed % 2;
    // Their heartbeats are then out of step.
    cluster.crash(1 - taker, 500ms, false);
    cluster.run(20s + static_cast<int>(seed) * 100ms);
    cluster.create(1 - taker, "new", 1000);
    cluster.run(1500ms);
    cluster.adopt(taker, "new");
    cluster.run(4s);
    EXPECT_EQ(cluster.runners_of("new"), std::vector{taker}) << "seed " << seed;
  }
}

// Its first list of the servers may come back before its own first heartbeat has been stored.
TEST(SimulatedServers, DoNotBlameTheStoreWhenTheyHaveJustStarted) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    FailoverSimulator cluster(seed, 1);
    int answers = 0;
    for (int asked = 0; asked < 100; ++asked) {
      cluster.run(5ms);
      cluster.locate(0, "none", [&](const bucket::Whereabouts& found) {
        answers += found.kind == bucket::Whereabouts::Kind::nowhere ? 1 : 0;
      });
    }
    cluster.run(1s);
    EXPECT_EQ(answers, 100) << "seed " << seed;
  }
}

}  // namespace
}  // namespace riposte::test
