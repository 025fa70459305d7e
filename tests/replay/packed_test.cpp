#include <limits>

#include <gtest/gtest.h>

#include "replay/format/packed_rows.hpp"
#include "replay/format/packed_ticks.hpp"
#include "support/dice.hpp"
#include "wire/bits.hpp"

namespace riposte::test {
namespace {

/// Zero, an extreme, or any width between.
template <class Value>
Value any(Dice& dice) {
  switch (dice.between<int>(0, 4)) {
    case 0: return 0;
    case 1: return std::numeric_limits<Value>::min();
    case 2: return std::numeric_limits<Value>::max();
    default:
      return static_cast<Value>(dice.between<std::int64_t>(-1'000'000'000'000, 1'000'000'000'000) >>
                                dice.between<int>(0, 40));
  }
}

std::vector<replay::TickRecord> blank_ticks() { return {{Tick{7}}, {Tick{8}}, {Tick{9}}}; }

TEST(PackedTicks, GiveBackAnyInputsAndEvents) {
  Dice dice(1);
  const auto whole = [&] { return any<std::int32_t>(dice); };
  const auto index = [&] { return any<std::uint32_t>(dice); };
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<replay::TickRecord> ticks = blank_ticks();
    for (int i = 0; i < trial % 20; ++i) {
      replay::TickRecord& record = ticks[dice.between<std::size_t>(0, 2)];
      record.commands.inputs.push_back(
          {UnitId{index()}, {whole(), whole(), index(), index(), {whole()}, {whole()}, whole()}});
      record.events.push_back({record.tick,
                               EventKind::impact,
                               UnitId{index()},
                               UnitId{index()},
                               index(),
                               index(),
                               any<std::int64_t>(dice),
                               i % 2 == 0,
                               index(),
                               {whole(), whole(), whole()},
                               {any<std::int16_t>(dice), 1, -1},
                               any<std::uint8_t>(dice),
                               index(),
                               EntityId{index()}});
    }
    std::vector<replay::TickRecord> read = blank_ticks();
    ASSERT_TRUE(replay::unpack_inputs(replay::pack_inputs(ticks), read));
    ASSERT_TRUE(replay::unpack_events(replay::pack_events(ticks), read));
    for (std::size_t i = 0; i < ticks.size(); ++i) {
      ASSERT_TRUE(read[i].commands.inputs == ticks[i].commands.inputs) << trial;
      ASSERT_TRUE(read[i].events == ticks[i].events) << trial;
    }
  }
}

TEST(PackedTicks, RefuseWhatIsCutShortOrPastTheBlock) {
  std::vector<replay::TickRecord> ticks = blank_ticks();
  ticks[2].commands.inputs.push_back({UnitId{1}, {.move_x = 5000}});
  ticks[2].events.push_back({.tick = Tick{9}, .kind = EventKind::death});
  ticks[2].view = Bytes{1, 2, 3};
  const auto check = [&](auto pack, auto unpack) {
    const Bytes bytes = pack(ticks);
    std::vector<replay::TickRecord> read = blank_ticks();
    EXPECT_TRUE(unpack(bytes, read));
    EXPECT_FALSE(unpack(bytes, std::span(read).first(2)));
    for (std::size_t size = 1; size < bytes.size(); ++size) EXPECT_FALSE(unpack(ByteView(bytes).first(size), read));
  };
  check(replay::pack_inputs, replay::unpack_inputs);
  check(replay::pack_events, replay::unpack_events);
  check(replay::pack_views, replay::unpack_views);
}

TEST(PackedRows, RefuseTooManyBeforeUnpackingAny) {
  const auto rows_in = [](std::size_t count) {
    wire::BitWriter out;
    out.number(count, 4);
    out.flag(false);
    std::size_t rows = 0;
    const bool is_whole = replay::unpack_rows(std::move(out).finish(), 1, [&](auto) { return ++rows > 0; });
    return std::pair(is_whole, rows);
  };
  EXPECT_EQ(rows_in(3), std::pair(true, std::size_t{3}));
  EXPECT_EQ(rows_in(replay::most_packed_rows + 1), std::pair(false, std::size_t{0}));
}

}  // namespace
}  // namespace riposte::test
