#include "replicate/input_queue.hpp"

#include <gtest/gtest.h>

#include "wire/limits.hpp"

namespace riposte::test {
namespace {

class InputQueues : public testing::Test {
 protected:
  void send(std::uint32_t first_tick, const std::vector<wire::InputFrame>& frames) {
    for (const wire::InputFrame& frame : frames) queue.push({Tick{first_tick++}, frame});
  }
  std::optional<sim::Input> next() { return queue.next(now = now + 1, 18); }

  replicate::InputQueue queue{60};
  Tick now{99};
};

TEST_F(InputQueues, UseEachFrameOnItsOwnTickAndOnceHoweverOftenItIsRepeated) {
  send(101, {{.pressed = 1}});
  send(101, {{.pressed = 1}, {.pressed = 2}});
  EXPECT_EQ(next(), std::nullopt);
  EXPECT_EQ(next(), sim::Input{.pressed = 1});
  send(101, {{.pressed = 1}});
  EXPECT_EQ(next(), sim::Input{.pressed = 2});
  EXPECT_EQ(queue.misses(), 0U);
  EXPECT_EQ(next(), std::nullopt);
  EXPECT_EQ(queue.applied(), Tick{102});
  EXPECT_EQ(queue.misses(), 1U);
}

TEST_F(InputQueues, UseEachLatePressAndReleaseOnceInItsOrderAndThenCatchUp) {
  std::vector<wire::InputFrame> frames(110);
  frames[3].pressed = frames[4].pressed = 1;
  frames[20].held = 2;
  send(1, frames);
  EXPECT_EQ(next(), sim::Input{.pressed = 1});
  EXPECT_EQ(next(), sim::Input{.pressed = 1});
  EXPECT_EQ(next(), (sim::Input{.held = 2, .pressed = 2}));
  EXPECT_EQ(next(), sim::Input{});
  next();
  EXPECT_EQ(queue.applied(), now);
}

TEST_F(InputQueues, GiveAClientThatSendsTenTimesTooFastOneInputATickAndHoldABoundedBacklog) {
  for (std::uint32_t tick = 0; tick < 60; ++tick) {
    send(100 + 10 * tick, std::vector<wire::InputFrame>(10, {.move_x = 5, .pressed = 1}));
    ASSERT_EQ(next(), (sim::Input{.move_x = 5, .pressed = 1}));
    ASSERT_EQ(queue.applied(), now);
  }
  send(700, std::vector<wire::InputFrame>(10'000, {.pressed = 1}));
  now = queue.received();
  std::size_t backlog = 0;
  while (next()) ++backlog;
  EXPECT_EQ(backlog, wire::max_waiting_frames);
}

TEST_F(InputQueues, LetGoAfterHalfASecondOfSilenceAndDoNotPressAgainWhenItEnds) {
  send(100, {{.move_x = 5, .held = 1, .aim_yaw = 16'384, .aim_pitch = 32'767}});
  EXPECT_EQ(next(), (sim::Input{5, 0, 1, 1, quarter_turn, quarter_turn}));
  for (int tick = 1; tick < 30; ++tick) ASSERT_EQ(next(), std::nullopt);
  EXPECT_EQ(next(), (sim::Input{.aim_yaw = quarter_turn, .aim_pitch = quarter_turn}));
  send(131, {{.move_x = 5, .held = 1}, {}, {.held = 1}});
  EXPECT_EQ(next(), sim::Input{.move_x = 5});
  next();
  EXPECT_EQ(next(), (sim::Input{.held = 1, .pressed = 1}));
}

TEST_F(InputQueues, RewindToTheTickThatWasSeenWithinTheCap) {
  send(100, {{.view_tick = Tick{93}}, {.view_tick = Tick{1}}, {.view_tick = Tick{500}}});
  EXPECT_EQ(next(), sim::Input{.rewind = 7});
  EXPECT_EQ(next(), sim::Input{.rewind = 18});
  EXPECT_EQ(next(), sim::Input{});
}

}  // namespace
}  // namespace riposte::test
