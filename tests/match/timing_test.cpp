#include <gtest/gtest.h>

#include "match/schedule.hpp"
#include "support/dice.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;

constexpr match::Schedule::Time start{1h};

TEST(Schedules, RunEachTickOnceWithNoDriftHoweverLateTheyWake) {
  match::Schedule schedule(60, start);
  Dice dice(1);
  for (int tick = 0; tick < 72'000; ++tick) {
    ASSERT_EQ(schedule.take_due(schedule.next_deadline() - 1ns), std::nullopt);
    const match::Schedule::Time woke = schedule.next_deadline() + std::chrono::microseconds(dice.between(0, 16'000));
    ASSERT_EQ(schedule.take_due(woke), 0);
    ASSERT_EQ(schedule.take_due(woke), std::nullopt);
  }
  EXPECT_EQ(schedule.next_deadline(), start + 20min);
}

TEST(Schedules, CatchUpAQuarterSecondOfAStallAndLetTheRestGo) {
  match::Schedule schedule(60, start);
  const auto skipped_at = [&](auto after) {
    std::vector<std::int64_t> by_tick;
    while (const auto skipped = schedule.take_due(start + after)) by_tick.push_back(*skipped);
    return by_tick;
  };
  EXPECT_EQ(skipped_at(100ms), std::vector<std::int64_t>(7));
  std::vector<std::int64_t> fifteen(15);
  fifteen.front() = 285;
  EXPECT_EQ(skipped_at(5100ms), fifteen);
  EXPECT_EQ(schedule.next_deadline(), start + 5'116'666'667ns);
}

TEST(Schedules, ThatBeginAtAnyMomentInOnePhaseAreDueTogether) {
  const auto shared_start = [](auto after, int phase) {
    return match::Schedule::shared_start(50, start + after, phase);
  };
  EXPECT_EQ(shared_start(0ns, 0), start + 20ms);
  EXPECT_EQ(shared_start(20ms - 1ns, 0), start + 20ms);
  EXPECT_EQ(shared_start(20ms, 0), start + 40ms);
  EXPECT_EQ(shared_start(0ns, 2), start + 5ms);
  EXPECT_EQ(shared_start(5ms, 2), start + 25ms);
}

}  // namespace
}  // namespace riposte::test
