#include <gtest/gtest.h>

#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

class SimpleOpponent : public testing::Test, public Fight {
 protected:
  SimpleOpponent() {
    tables.set("states", "id=run", "turn=720");
    b.more = R"("ai": "simple")";
    seconds = 12;
  }
};

TEST_F(SimpleOpponent, ClosesInAndKills) {
  b.position = {9, 0, 12};
  b.yaw = 0;
  for (const int rate : {10, 60, 240}) EXPECT_EQ(play(rate).hp("a"), 0) << rate;
}

TEST_F(SimpleOpponent, TurnsToAnEnemyAtItsBack) {
  tables.set("states", "id=idle", "turn=360");
  b.yaw = 0;
  EXPECT_EQ(play().hp("a"), 0);
}

TEST_F(SimpleOpponent, TakesTheNearestEnemyAndThenTheNext) {
  b.position = {0, 0, 20};
  others = {{"near", "red", 1, {0, 0, 16}}, {"friend", "blue", 2, {3, 0, 20}}};
  seconds = 20;
  const Outcome outcome = play();
  EXPECT_EQ(outcome.victims().front(), "near");
  EXPECT_EQ(outcome.victims().back(), "a");
  EXPECT_EQ(outcome.hp("friend"), 100);
}

TEST_F(SimpleOpponent, StandsStillWithNoEnemyInSight) {
  b.position = {0, 0, 30.01};
  EXPECT_EQ(play().states("b"), Lines{});
}

TEST_F(SimpleOpponent, FightsAgainAfterItsEnemyRespawns) {
  a.more = R"("respawn": 1)";
  tables.set("attributes", "id=red", "hp=1");
  const Outcome outcome = play();
  const auto& events = outcome.events();
  const auto death = std::ranges::find(events, EventKind::death, &Event::kind);
  const auto respawn = std::ranges::find(events, EventKind::respawn, &Event::kind);
  ASSERT_NE(respawn, events.end());
  EXPECT_EQ(respawn->tick - death->tick, 60);
  EXPECT_EQ(outcome.unit("a", number(respawn->tick)).hp, 1);
  EXPECT_GT(outcome.deaths().size(), 2U);
}

}  // namespace
}  // namespace riposte::test
