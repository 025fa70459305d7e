#include <gmock/gmock.h>

#include "support/bits.hpp"
#include "support/dice.hpp"
#include "support/paths.hpp"
#include "wire/packed/lists.hpp"
#include "wire/packed/snapshot_reader.hpp"

namespace riposte::test {
namespace {

using wire::Code;

/// A table that shares only `x`, `hp`, the base machine's clock and an effect's `stacks` with this release's.
wire::FieldTable later_table() {
  wire::FieldTable table;
  table.layouts[0] = wire::Layout({
      {"mood", {0, Code::turn, 1, false, 0, 7}},
      {"x", {0, Code::change, 2, true, -100, 100}},
      {"machines[0].speed", {1, Code::value, 2, true, 0, 100}},
      {"machines[0].time", {1, Code::clock, 3, false, 0, 1000}},
      {"hats", {2, Code::list, 0, true, 0, 3}, {{"hats.size", {0, Code::value, 1, false, 0, 9}}}},
      {"effects",
       {2, Code::list, 0, true, 0, 3},
       {{"effects.hue", {0, Code::value, 0, true, 0, 9, 5}}, {"effects.stacks", {0, Code::change, 1, false, 0, 9}}}},
      {"hp", {4, Code::value, 2, false, 10, 99, 10}},
  });
  return table;
}

TEST(Fields, AreInTheFileThatTheSdksAreGeneratedFrom) {
  EXPECT_EQ(read_text(source_path("proto/fields.csv")), wire::fields_as_csv(wire::replicated_fields()))
      << "run: ./dev generate";
}

TEST(Fields, ComeBackFromTheirPackedTableAndDamageGivesAnErrorOrASoundTable) {
  const Bytes packed = wire::pack_fields(wire::replicated_fields());
  EXPECT_EQ(wire::fields_as_csv(*wire::unpack_fields(packed)), wire::fields_as_csv(wire::replicated_fields()));
  Dice dice(1);
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    Bytes bytes = packed;
    bytes[dice.index(bytes.size())] = dice.between<std::uint8_t>(0, 255);
    const auto table = wire::unpack_fields(bytes);
    refused += table ? 0 : 1;
    if (table) {
      ASSERT_TRUE(wire::unpack_fields(wire::pack_fields(*table)));
    }
  }
  EXPECT_GT(refused, 100);
}

TEST(Snapshots, AreTheBitsThatTheProtocolSpecifiesAndAClientPassesOverFieldsThatItDoesNotKnow) {
  const auto records =
      std::make_shared<const wire::RecordReader>(*wire::unpack_fields(wire::pack_fields(later_table())));
  wire::SnapshotReader reader(records, 1, false);
  ASSERT_TRUE(
      *reader.take(from_bits("10000000 010 1 11000000000000 100 0 000 "  // epoch 1, tick 3, no baseline, nor any clock
                             "1 10000000 10 1000 0 "                     // no events, scoreboard or own
                             "1 0100 "                                   // no departures, and two entries
                             "1 0 1100 10000110 "                        // unit 1, named "a"
                             "01 1111 "                                  // groups 0, 1, 2 and 4
                             "11 1 01 010 "                              // mood turns by -1; x is 3
                             "1 01 010 1 101 "                           // speed 6, and two ticks of it
                             "1 010 11 1 010 0 0100 "                    // a hat of size 1; an effect of 1 stack
                             "111 "                                      // hp 13
                             "010 0 1000 1000 "                          // unit 3: no name, all blank
                             "1 10 1 11111111")));                       // no things; what it passes over
  wire::VisibleUnit first;
  first.id = UnitId{1};
  first.x = 3;
  first.hp = 13;
  first.machines[0] = {.time = 12, .speed = 6};
  first.effects = {{.stacks = 1}};
  wire::VisibleUnit third;
  third.id = UnitId{3};
  third.hp = 10;
  EXPECT_THAT(reader.world().units, testing::ElementsAre(first, third));
  EXPECT_EQ(reader.names(), (wire::Names{{UnitId{1}, "a"}, {UnitId{3}, ""}}));

  ASSERT_TRUE(
      *reader.take(from_bits("10000000 010 1 10100000000000 101 0 000 "  // tick 5, against tick 3
                             "1 10000000 10 1000 0 "
                             "010 101 10 1 10")));  // unit 3 departs, and unit 1 is not mentioned
  first.machines[0].time = 24;
  EXPECT_THAT(reader.world().units, testing::ElementsAre(first));
}

TEST(Lists, TakeNoMoreBitsForTheirIdsThanIsAllowedForThem) {
  Dice dice(1);
  for (int trial = 0; trial < 2000; ++trial) {
    wire::BitWriter out;
    wire::ListWriter list(out, 0);
    const std::size_t count = 1 + dice.index(40);
    list.entries(count);
    const auto first = dice.between<std::uint32_t>(1, 5000);
    const int most_step = 1 << dice.between(0, 12);
    std::uint32_t id = first;
    for (std::size_t i = 0; i < count; ++i) list.entry(id += i == 0 ? 0 : dice.between<std::uint32_t>(1, most_step), 0);
    ASSERT_LE(out.bit_count(),
              wire::ListWriter::most_id_bits(count, first, id) + count * wire::ListWriter::baseline_bits(0, 0));
  }
}

TEST(OwnerStates, ComeBackFromAnyOther) {
  Dice dice(1);
  const auto random_state = [&] {
    wire::OwnerState state;
    for (std::uint32_t key = 0; key < 200; ++key) {
      const std::int64_t far = dice.one_in(2) ? std::numeric_limits<std::int64_t>::min()
                                              : dice.between(1, std::int64_t{1} << dice.between(0, 62));
      if (dice.one_in(3))
        state.push_back({key / 20 * 31, static_cast<std::uint16_t>(key % 20 / 2 * 14),
                         static_cast<std::uint8_t>(key % 2), dice.one_in(2) ? 7 : far});
    }
    return state;
  };
  for (int trial = 0; trial < 1000; ++trial) {
    const wire::OwnerState from = trial == 0 ? wire::OwnerState{} : random_state();
    const wire::OwnerState to = trial == 1 ? wire::OwnerState{} : random_state();
    wire::BitWriter out;
    wire::write_owner_state(out, from, to);
    wire::BitReader in(out.bytes());
    wire::OwnerState read;
    wire::read_owner_state(in, from, read);
    ASSERT_FALSE(in.failed());
    ASSERT_EQ(read, to);
  }
}

}  // namespace
}  // namespace riposte::test
