#include <fmt/core.h>
#include <gtest/gtest.h>
#include <malloc.h>

#include "lab/bot.hpp"
#include "replay/compare/verify.hpp"
#include "support/bulk.hpp"
#include "support/host/fake_match.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"
#include "support/sim/scenes.hpp"

namespace riposte::test {
namespace {

/// Of its ticks alone.
std::size_t bytes_of(const std::vector<replay::Block>& blocks) {
  replay::Compressor compressor;
  const std::size_t bytes = replay::to_file(std::span(blocks).subspan(1, blocks.size() - 2), compressor).size();
  testing::Test::RecordProperty("bytes", static_cast<int>(bytes));
  return bytes;
}

TEST(RecordingSizes, AMinuteOfTenAiUnitsTakesAtMost200Kb) {
  const TempFolder folder;
  ASSERT_TRUE(lab::play(ten_heroes(60, false), {.recording = folder / "m.rpl"}));
  EXPECT_LE(bytes_of(read_blocks(folder / "m.rpl")), 200'000U);
}

TEST(RecordingSizes, AMinuteOfTenPlayersWhoseHandsNeverRestTakesAtMost400Kb) {
  FakeMatch fake(ten_heroes(60, true), {.snapshot_interval = 3}, {80, 10, 1});
  Dice dice(1);
  for (std::uint16_t seat = 1; seat <= 10; ++seat) {
    // As with a mouse, the aim wanders by up to half a degree on every tick, and the way that it walks with it.
    fake.join(seat, true).controls = [&dice, bot = lab::Bot(seat),
                                      drift = std::array<int, 2>{}](FakeClient& self) mutable {
      wire::InputFrame frame = bot.think(self.session);
      for (int& steps : drift) steps = steps * 15 / 16 + dice.between<int>(-90, 90);
      frame.aim_yaw = static_cast<std::uint16_t>(frame.aim_yaw + drift[0]);
      frame.aim_pitch = static_cast<std::int16_t>(drift[1]);
      const int x = frame.move_x;
      frame.move_x = static_cast<std::int16_t>(x + frame.move_z * drift[0] / 10'430);
      frame.move_z = static_cast<std::int16_t>(frame.move_z - x * drift[0] / 10'430);
      return frame;
    };
  }
  fake.run(3600);
  EXPECT_LE(bytes_of(fake.blocks), 400'000U);
}

TEST(RecordingSizes, AnHourVerifiesInConstantMemory) {
  const TempFolder folder;
  lab::Scenario hour = ten_heroes(bulk(3600), false);
  hour.commands.at(Tick{}).spawns.resize(4);
  ASSERT_TRUE(lab::play(hour, {.recording = folder / "m.rpl"}));
  std::vector<std::size_t> in_use;
  in_use.reserve(400);
  EXPECT_EQ(replay::verify(folder / "m.rpl",
                           [&](std::uint64_t) { in_use.push_back(mallinfo2().uordblks + mallinfo2().hblkhd); })
                .last_good_tick,
            Tick{bulk(216'000)});
  ASSERT_EQ(std::ssize(in_use), bulk(360) + 1);
  // From the sixth minute on. A sanitizer's own allocator shows nothing here.
  EXPECT_LE(std::ranges::max(in_use), in_use[bulk(36)] + 128 * std::size_t{1024});
  RecordProperty("growth", static_cast<int>(std::ranges::max(in_use) - in_use[bulk(36)]));
}

}  // namespace
}  // namespace riposte::test
