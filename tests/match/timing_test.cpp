#include <gtest/gtest.h>

#include "match/input_queue.hpp"
#include "match/schedule.hpp"
#include "support/dice.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;

constexpr match::Schedule::Time start{1h};

TEST(Schedules, RunEachTickOnceWithNoDriftHoweverLateTheyWake) {
  match::Schedule schedule(60, start);
  Dice dice(1);
  std::int64_t ticks = 0;
  while (ticks < 72'000) {
    ASSERT_EQ(schedule.take_due(schedule.next_deadline() - 1ns).run, 0);
    const auto due = schedule.take_due(schedule.next_deadline() + std::chrono::microseconds(dice.between(0, 16'000)));
    ASSERT_EQ(due.run, 1);
    ticks += due.run;
  }
  EXPECT_EQ(schedule.next_deadline(), start + 20min);
}

TEST(Schedules, CatchUpAQuarterSecondOfAStallAndLetTheRestGo) {
  match::Schedule schedule(60, start);
  EXPECT_EQ(schedule.take_due(start + 100ms).run, 7);
  const auto due = schedule.take_due(start + 5100ms);
  EXPECT_EQ(due.run, 15);
  EXPECT_EQ(due.skipped, 285);
  EXPECT_EQ(schedule.next_deadline(), start + 5'116'666'667ns);
}

TEST(InputQueues, UseEachFrameOnceHoweverOftenItIsRepeated) {
  match::InputQueue queue(60);
  ASSERT_TRUE(queue.receive({.first_frame = 1, .frames = {{.pressed = 1}}}));
  ASSERT_TRUE(queue.receive({.first_frame = 1, .frames = {{.pressed = 1}, {.pressed = 2}}}));
  EXPECT_EQ(queue.next(), sim::Input{.pressed = 1});
  ASSERT_TRUE(queue.receive({.first_frame = 1, .frames = {{.pressed = 1}}}));
  EXPECT_EQ(queue.next(), sim::Input{.pressed = 2});
  EXPECT_EQ(queue.next(), std::nullopt);
  EXPECT_EQ(queue.applied(), 2U);
}

TEST(InputQueues, FoldABurstWithoutLosingAPress) {
  match::InputQueue queue(60);
  std::vector<wire::InputFrame> frames(100);
  frames[3].pressed = 1;
  frames[20].held = 2;
  ASSERT_TRUE(queue.receive({.first_frame = 1, .frames = frames}));
  EXPECT_EQ(queue.next(), sim::Input{.pressed = 3});
  EXPECT_EQ(queue.applied(), 95U);
}

TEST(InputQueues, LetGoAfterHalfASecondOfSilence) {
  match::InputQueue queue(60);
  ASSERT_TRUE(
      queue.receive({.first_frame = 1, .frames = {{.move_x = 5, .held = 1, .aim_yaw = 16'384, .aim_pitch = 32'767}}}));
  EXPECT_EQ(queue.next(), (sim::Input{5, 0, 1, 1, quarter_turn, quarter_turn}));
  for (int tick = 1; tick < 30; ++tick) ASSERT_EQ(queue.next(), std::nullopt);
  EXPECT_EQ(queue.next(), (sim::Input{.aim_yaw = quarter_turn, .aim_pitch = quarter_turn}));
}

}  // namespace
}  // namespace riposte::test
