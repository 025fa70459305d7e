#include "sim/defs/packed_definitions.hpp"

#include <gmock/gmock.h>

#include "core/packing.hpp"
#include "replay/checkpoint.hpp"
#include "replay/playback/verifying_player.hpp"
#include "replay/playback/what_if_player.hpp"
#include "sim/state/world_hash.hpp"
#include "support/dice.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

class PackedDefinitions : public testing::Test {
 protected:
  static std::vector<std::filesystem::path> recordings() {
    auto files = files_in(source_path("tests/golden"));
    std::erase_if(files, [](const std::filesystem::path& file) { return file.extension() != ".rpl"; });
    return files;
  }

  static sim::Definitions builtin() { return replay::make_content(builtin_pack(), 60)->definitions; }

  /// A small pack with something in most of its lists.
  static sim::Definitions corners() {
    const replay::Reader reader = *replay::Reader::open(source_path("tests/golden/corners.rpl"));
    return (*replay::content_of(reader.header()))->definitions;
  }

  static Bytes with_checksum_mended(Bytes bytes) {
    bytes.resize(bytes.size() - sizeof(std::uint64_t));
    put_little_endian(bytes, hash_of_bytes(bytes));
    return bytes;
  }
};

TEST_F(PackedDefinitions, WithTheirSecretsPlayEveryGoldenRecordingHashForHash) {
  for (const auto& file : recordings()) {
    replay::Reader reader = *replay::Reader::open(file);
    const auto content = *replay::content_of(reader.header());
    const auto unpacked = sim::unpack_definitions(sim::pack_definitions_with_secrets(content->definitions));
    ASSERT_TRUE(unpacked) << file;
    replay::VerifyingPlayer player(*unpacked, *replay::empty_world(reader.header(), *unpacked));
    while (const replay::TickRecord* record = reader.next()) ASSERT_TRUE(player.play(*record)) << file;
  }
}

TEST_F(PackedDefinitions, AsAPlayerIsSentThemGiveTheSameFightsWhenNoUnitHasAnAi) {
  std::int64_t hits = 0;
  for (const auto& file : recordings()) {
    replay::Reader reader = *replay::Reader::open(file);
    sim::Definitions whole = (*replay::content_of(reader.header()))->definitions;
    sim::World server = *replay::empty_world(reader.header(), whole);
    const sim::Definitions sent = *sim::unpack_definitions(sim::pack_definitions(whole, server.arena));
    // Summons and waves would bring an AI, and spawn points a route for one. A player is sent no rules.
    for (sim::UnitType& type : whole.unit_types) type.ai = {};
    for (sim::Mode& mode : whole.modes) {
      mode.waves.clear();
      mode.rules.clear();
    }
    for (sim::SpawnPoint& point : whole.arenas[server.arena].spawn_points) point.route = 0;

    sim::World client = server;
    client.arena = static_cast<sim::ArenaIndex>(sent.arenas.size() - 1);
    sim::Stepper stepper;
    while (const replay::TickRecord* record = reader.next()) {
      sim::Commands commands = record->commands;
      commands.handovers.clear();
      std::erase_if(commands.spawns, [&](const sim::Spawn& spawn) { return spawn.id <= server.last_id; });
      for (sim::Spawn& spawn : commands.spawns) spawn.ai = {}, spawn.route = 0;
      const auto run = record->tick == Tick{} ? &sim::Stepper::start : &sim::Stepper::step;
      (stepper.*run)(server, whole, commands);
      hits += std::ranges::count((stepper.*run)(client, sent, commands), EventKind::hit, &Event::kind);
      const sim::ArenaIndex own = std::exchange(client.arena, server.arena);
      ASSERT_EQ(sim::hash(client), sim::hash(server)) << file << " at " << number(record->tick);
      client.arena = own;
    }
  }
  EXPECT_GT(hits, 100);
}

TEST_F(PackedDefinitions, HoldOneArenaAndNothingOfTheAi) {
  const sim::Definitions whole = builtin();
  ASSERT_TRUE(std::ranges::any_of(whole.arenas, [](const sim::Arena& arena) { return !arena.routes.empty(); }));
  for (std::uint32_t index = 0; index < whole.arenas.size(); ++index) {
    const sim::Arena& arena = whole.arenas[sim::ArenaIndex{index}];
    const Bytes bytes = sim::pack_definitions(whole, sim::ArenaIndex{index});
    EXPECT_LT(bytes.size(), 50'000 + (arena.level ? arena.level->bytes().size() : 0));
    const sim::Definitions sent = *sim::unpack_definitions(bytes);
    ASSERT_EQ(sent.arenas.size(), index == 0 ? 1 : 2);
    EXPECT_TRUE(sent.arenas.front().is_open_floor());
    EXPECT_EQ(sent.arenas.back().id, arena.id);
    EXPECT_EQ(sent.arenas.back().solids.all().size(), arena.solids.all().size());
    EXPECT_TRUE(sent.arenas.back().routes.empty());
    EXPECT_EQ(sim::ids_of(sent.modes), sim::ids_of(whole.modes));
    for (const sim::Mode& mode : sent.modes) EXPECT_TRUE(mode.waves.empty());
    EXPECT_EQ(sent.ais.size(), 1);
    for (const sim::UnitType& type : sent.unit_types) EXPECT_EQ(type.ai, sim::AiIndex::none);
    EXPECT_EQ(sim::pack_definitions_with_secrets(sent), bytes);
  }
}

TEST_F(PackedDefinitions, OfAnotherReleaseSaySo) {
  const Bytes bytes = sim::pack_definitions(corners(), {});
  for (const std::size_t place : {0U, 4U}) {
    Bytes other = bytes;
    ++other[place];
    EXPECT_THAT(sim::unpack_definitions(with_checksum_mended(other)).error().message,
                HasSubstr("the predictor is of another release than the server"));
  }
}

TEST_F(PackedDefinitions, HaveAnotherLayoutWithAnyNewMemberOrValue) {
  enum class Two : std::uint8_t { a, b };
  enum class Three : std::uint8_t { a, b, c };
  struct Before {
    Two kind;
    Fixed size;
  };
  struct Grown {
    Two kind;
    Fixed size;
    bool more;
  };
  struct Swapped {
    Fixed size;
    Two kind;
  };
  struct Widened {
    Three kind;
    Fixed size;
  };
  EXPECT_NE(layout_of<std::vector<Before>>(), layout_of<std::vector<Grown>>());
  EXPECT_NE(layout_of<Before>(), layout_of<Swapped>());
  EXPECT_NE(layout_of<Before>(), layout_of<Widened>());
}

TEST_F(PackedDefinitions, ThatAreCutOrAlteredAreRefused) {
  const Bytes bytes = sim::pack_definitions_with_secrets(corners());
  for (std::size_t place = 0; place < bytes.size(); ++place) {
    const Bytes cut(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(place));
    ASSERT_FALSE(sim::unpack_definitions(cut)) << place;
    if (place > 8) {
      ASSERT_FALSE(sim::unpack_definitions(with_checksum_mended(cut))) << place;
    }
    Bytes altered = bytes;
    altered[place] ^= static_cast<std::uint8_t>(1 << place % 8);
    ASSERT_FALSE(sim::unpack_definitions(altered)) << place;
  }
}

TEST_F(PackedDefinitions, ThatAreAlteredUnderARightChecksumAreRefusedOrSound) {
  const Bytes bytes = sim::pack_definitions_with_secrets(corners());
  Dice dice(17);
  int refused = 0;
  constexpr int tries = 3000;
  for (int each = 0; each < tries; ++each) {
    Bytes altered = bytes;
    altered[dice.index(bytes.size())] = dice.between<std::uint8_t>(0, 255);
    const auto unpacked = sim::unpack_definitions(with_checksum_mended(altered));
    refused += unpacked ? 0 : 1;
    if (!unpacked) continue;
    for (const sim::State& state : unpacked->states) {
      ASSERT_TRUE(unpacked->states.has(state.next));
      ASSERT_LE(state.ending, sim::Ending::next);
      for (const sim::Hitbox& hitbox : state.hitboxes) ASSERT_TRUE(unpacked->tracks.has(hitbox.track));
    }
  }
  EXPECT_GT(refused, tries / 4);
  EXPECT_LT(refused, tries);
}

TEST_F(PackedDefinitions, WithAnIndexOrAnEnumOutOfRangeAreRefused) {
  const sim::Definitions sound = builtin();
  const std::vector<void (*)(sim::Definitions&)> faults{
      [](sim::Definitions& in) { in.states.back().next = static_cast<sim::StateIndex>(in.states.size()); },
      [](sim::Definitions& in) { in.unit_types.back().movesets[2] = static_cast<sim::StateIndex>(in.states.size()); },
      [](sim::Definitions& in) { in.tracks.clear(); },
      [](sim::Definitions& in) { in.tracks.back().keys.clear(); },
      [](sim::Definitions& in) { in.tracks.back().keys.back().tip.x = Fixed::whole(1'000'000'000); },
      [](sim::Definitions& in) { in.states.back().facing = sim::Facing{3}; },
      [](sim::Definitions& in) {
        in.states.back().runs.push_back({1, ~0U, 2});
      },
      [](sim::Definitions& in) { in.skills.back().ranks.clear(); },
      [](sim::Definitions& in) { in.items.back().layer = sim::max_layers; },
      [](sim::Definitions& in) { in.arenas.clear(); },
      [](sim::Definitions& in) { in.tick_rate = 0; }};
  for (const auto& plant : faults) {
    sim::Definitions faulty = sound;
    plant(faulty);
    EXPECT_FALSE(sim::unpack_definitions(sim::pack_definitions_with_secrets(faulty))) << &plant - faults.data();
  }
}

TEST_F(PackedDefinitions, TakeNoMoreMemoryThanTheBudget) {
  Bytes bytes;
  put_value(bytes, std::vector<Vec3>(100));
  for (const std::size_t budget : {100 * sizeof(Vec3), 100 * sizeof(Vec3) - 1}) {
    Unpacker unpacker(bytes, {budget});
    std::vector<Vec3> points;
    unpacker.take(points);
    EXPECT_EQ(unpacker.is_sound(), budget == 100 * sizeof(Vec3));
    EXPECT_LE(points.capacity() * sizeof(Vec3), budget);
  }
}

}  // namespace
}  // namespace riposte::test
