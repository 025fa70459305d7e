#include <gmock/gmock.h>

#include "support/allocations.hpp"
#include "support/host/served_fight.hpp"
#include "support/sim/scenes.hpp"

namespace riposte::test {
namespace {

TEST(ServedTicks, AllocateOnlyForAKeyframeOrAListThatOutgrowsItsMemory) {
  constexpr std::size_t settled = 1200;
  constexpr std::size_t ticks = 2400;
  for (const match::Transport transport : {match::Transport::datagram, match::Transport::stream}) {
    const ServedFight fight(ten_heroes(1, true), transport, {.round_trip_ms = 150}, ticks);
    ServedFight::Run run(fight);
    std::size_t allocating = 0;
    for (std::size_t i = 0; i < ticks; ++i) {
      const std::int64_t before = allocations();
      run.tick();
      const bool allocates = allocations() > before;
      EXPECT_TRUE(allocates || !fight.records()[i + 1].keyframe) << "allocations are not being counted";
      allocating += allocates && i >= settled ? 1 : 0;
    }
    // The rarest thing that a tick does regularly is to end a block, on one tick in 12.
    EXPECT_LT(allocating, (ticks - settled) / 24);
  }
}

TEST(Datagrams, RepeatAPressUntilItIsAcknowledgedAndAnyOtherFrameThreeTimes) {
  FakeMatch fake(ten_heroes(1, true), {.snapshot_interval = 3}, {.round_trip_ms = 150});
  std::uint32_t pressed = 0;
  fake.join(1, true).controls = [&, count = 0](FakeClient&) mutable {
    return wire::InputFrame{.pressed = std::exchange(pressed, 0), .aim_yaw = static_cast<std::uint16_t>(++count)};
  };
  fake.run(300);
  std::map<Tick, int> copies;
  Tick press{};
  fake.on_receive = [&](match::ClientId, ByteView message, match::Transport) {
    wire::Inputs inputs;
    ASSERT_TRUE(wire::unpack_inputs(message, inputs));
    for (const wire::TickFrame& entry : inputs.frames) {
      ++copies[entry.tick];
      if (entry.frame.pressed != 0) press = entry.tick;
    }
  };
  fake.run(20);
  pressed = 1;
  fake.run(40);
  EXPECT_GE(copies.at(press), 9);
  for (const Ticks apart : {-2, -1, 1, 2}) EXPECT_EQ(copies.at(press + apart), 3) << apart;
}

}  // namespace
}  // namespace riposte::test
