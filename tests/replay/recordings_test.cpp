#include "support/recordings.hpp"

#include <csignal>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "lab/scenario/play.hpp"
#include "replay/compare/verify.hpp"
#include "replay/reader.hpp"
#include "replay/recorder.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/world_hash.hpp"
#include "sim/step.hpp"
#include "support/bulk.hpp"
#include "support/paths.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

using replay::TickRecord;
using replay::Verdict;
using testing::HasSubstr;

class Recordings : public testing::Test, public Fight {
 protected:
  Recordings() {
    press(10, "a", "attack").move(80, "b", 0.3, 1).hold(100, "a", "guard");
    record();
  }

  void record(int tick_rate = 60) { last = lab::play(scenario(tick_rate), {.recording = file})->world; }

  void expect_difference(int tick, const std::string& how) const {
    const replay::Verification result = replay::verify(file);
    EXPECT_EQ(result.verdict, Verdict::differs);
    EXPECT_EQ(result.differing_tick, static_cast<Tick>(tick));
    EXPECT_THAT(result.message, HasSubstr("differs at tick " + std::to_string(tick) + ": " + how));
  }

  TempFolder folder;
  std::filesystem::path file = folder / "match.rpl";
  sim::World last;
};

TEST_F(Recordings, VerifyWithNoOtherFile) {
  const replay::Verification result = replay::verify(file);
  EXPECT_EQ(result.verdict, Verdict::same);
  EXPECT_EQ(result.last_good_tick, Tick{150});
  EXPECT_EQ(result.hash, sim::hash(last));
  EXPECT_EQ(recorded_events(file), play().events());
  EXPECT_EQ(recorded_views(file).size(), 51U);
}

TEST_F(Recordings, HaveABlockAtLeastEveryQuarterSecondAtAnyTickRate) {
  seconds = 11;
  for (const int rate : {10, 30, 128, 240}) {
    record(rate);
    EXPECT_EQ(replay::verify(file).verdict, Verdict::same) << rate;
    for (const replay::Block& block : read_blocks(file)) {
      if (block.kind != replay::BlockKind::ticks) continue;
      EXPECT_LE(std::ssize(replay::decode_ticks(block.bytes).value_or(std::vector<TickRecord>(999))) * 4, rate);
    }
  }
}

TEST_F(Recordings, AChangedInputIsCaughtOnItsTick) {
  const auto original = read_blocks(file);
  change_tick(file, 80, [](TickRecord& record) { ++record.commands.inputs.at(0).input.move_x; });
  expect_difference(80, "the hash is");
  write_blocks(file, original);
  change_tick(file, 10, [](TickRecord& record) { record.commands.inputs.clear(); });
  expect_difference(10, "the hash is");
}

TEST_F(Recordings, AChangedRecordOfWhatHappenedIsCaught) {
  change_tick(file, 27, [](TickRecord& record) { record.view = Bytes{0b1011'0001, 0b01}; });  // "Nothing has changed."
  expect_difference(27, "the visible state");
  change_tick(file, 26, [](TickRecord& record) { ++record.events.at(0).amount; });
  expect_difference(26, "the events");
}

TEST_F(Recordings, AChangedKeyframeIsCaughtWithItsField) {
  change_tick(file, 0, [&](TickRecord& record) {
    replay::Keyframe keyframe = record.keyframe.value_or(replay::Keyframe{});
    sim::World world = *sim::restore(keyframe.world, scenario().content->definitions);
    world.units[1].hp = 7;
    record.keyframe = {sim::save(world), keyframe.names};
  });
  expect_difference(0, "units[1].hp is 100, but the keyframe has 7");
}

TEST_F(Recordings, ACommandOutOfRangeNeverReachesTheSimulation) {
  change_tick(file, 0, [](TickRecord& record) { record.commands.spawns.at(0).type = sim::UnitTypeIndex{99}; });
  expect_difference(0, "unit 1 spawns with a value out of range");
}

TEST_F(Recordings, GoOnFromAnyKeyframeInTheirIndex) {
  seconds = 25;
  record();
  const lab::Scenario script = scenario();
  replay::Reader reader = *replay::Reader::open(file);
  sim::World world;
  while (const TickRecord* record = reader.next()) {
    if (record->keyframe) {
      world = *sim::restore(record->keyframe->world, script.content->definitions);
      EXPECT_EQ(record->keyframe->names, reader.names());
    } else {
      sim::Stepper().step(world, script.content->definitions, record->commands);
    }
    ASSERT_EQ(sim::hash(world), record->hash);
  }
  EXPECT_EQ(reader.keyframes().size(), 3U);
  EXPECT_FALSE(reader.damage());
}

TEST_F(Recordings, WithAnyByteChangedAreNeverTakenForGood) {
  const std::string whole = read_text(file);
  std::optional<Tick> last_good;
  for (std::size_t at = 0; at < whole.size(); at += bulk_step) {
    std::string bytes = whole;
    bytes[at] = static_cast<char>(bytes[at] ^ 0x10);
    write_text(file, bytes);
    const replay::Verification result = replay::verify(file);
    ASSERT_THAT(result.verdict, testing::AnyOf(Verdict::damaged, Verdict::unreadable)) << at;
    ASSERT_GE(result.last_good_tick, last_good) << at;
    last_good = result.last_good_tick;
    if (last_good) {
      ASSERT_THAT(result.message, HasSubstr("the last good tick is " + std::to_string(number(*last_good))));
    }
  }
  EXPECT_EQ(last_good, Tick{150});
}

TEST_F(Recordings, CutInsideABlockGiveAllBeforeIt) {
  std::vector<replay::Block> blocks = read_blocks(file);
  blocks.resize(4);
  write_blocks(file, blocks);
  EXPECT_EQ(replay::verify(file).verdict, Verdict::cut_off);
  EXPECT_EQ(replay::verify(file).last_good_tick, Tick{24});

  std::filesystem::resize_file(file, std::filesystem::file_size(file) - 1);
  const replay::Verification result = replay::verify(file);
  EXPECT_EQ(result.verdict, Verdict::damaged);
  EXPECT_THAT(result.message, testing::EndsWith("is cut short; the last good tick is 12"));
}

TEST_F(Recordings, WithNoEndingAreUnfinishedOnlyWhileWrittenOrSuspended) {
  std::vector<replay::Block> blocks = read_blocks(file);
  blocks.resize(4);
  write_blocks(file, blocks);
  {
    const auto writer = replay::BlockWriter::reopen(file, std::filesystem::file_size(file), {});
    EXPECT_EQ(replay::verify(file).verdict, Verdict::unfinished);
    EXPECT_THAT(replay::verify(file).message, testing::EndsWith("its match is still on"));
  }
  EXPECT_EQ(replay::verify(file).verdict, Verdict::cut_off);
  const auto suspend = [](replay::TickRecord& record) { record.notes.push_back({replay::NoteKind::suspended}); };
  change_tick(file, 12, suspend);
  EXPECT_EQ(replay::verify(file).verdict, Verdict::cut_off);
  change_tick(file, 24, suspend);
  EXPECT_EQ(replay::verify(file).verdict, Verdict::unfinished);
  EXPECT_THAT(replay::verify(file).message, testing::EndsWith("its match is suspended"));
}

TEST_F(Recordings, ThatTheFirstReleaseSuspendedAreNotTakenForCutOff) {
  const auto state_of = [](const std::filesystem::path& path) {
    replay::Reader reader = *replay::Reader::open(path);
    while (reader.next() != nullptr) {
    }
    return reader.state();
  };
  const std::filesystem::path kept = source_path("tests/releases/1.0.0/data/replays/suspended.rpl");
  EXPECT_EQ(state_of(kept), replay::FileState::suspended);
  for (std::vector<replay::Block> blocks = read_blocks(kept); blocks.size() > 1;) {
    blocks.pop_back();
    write_blocks(file, blocks);
    EXPECT_EQ(state_of(file), replay::FileState::cut_off) << blocks.size();
  }
}

TEST_F(Recordings, ThatRunOutOfDiskEndAtAWholeBlock) {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit tight{std::filesystem::file_size(file) - 500, limit.rlim_max};
  const std::vector<replay::Block> blocks = read_blocks(file);
  replay::BlockWriter writer = *replay::BlockWriter::create(file, replay::BlockWriter::Existing::replace);
  replay::Compressor compressor;
  ASSERT_NE(std::signal(SIGXFSZ, SIG_IGN), SIG_ERR);
  setrlimit(RLIMIT_FSIZE, &tight);
  Result<> written = Done{};
  for (auto block = blocks.begin(); written && block != blocks.end(); ++block)
    written = writer.append(*block, compressor);
  setrlimit(RLIMIT_FSIZE, &limit);
  ASSERT_FALSE(written);
  EXPECT_THAT(written.error().message, HasSubstr("cannot be written: File too large"));
  EXPECT_EQ(replay::verify(file).verdict, Verdict::unfinished);
}

TEST_F(Recordings, KeepAllBeforeTicksThatCannotBePacked) {
  const Outcome outcome = play();
  const lab::Scenario script = scenario();
  const auto content = std::make_shared<replay::Content>(script.content->pack, script.content->definitions.tick_rate);
  replay::Recorder recorder(content, outcome.world(0), {});
  recorder.add(outcome.world(0), script.commands.at(Tick{}), {});
  // At a rate past the limit, more ticks gather than a block holds.
  content->definitions.tick_rate = 6'000;
  for (int i = 0; i < 300; ++i) recorder.add(outcome.world(1), {}, {});
  EXPECT_THROW(recorder.flush(), Bug);
  EXPECT_NO_THROW(recorder.flush());
  write_blocks(file, recorder.take_blocks());
  replay::Reader reader = *replay::Reader::open(file);
  EXPECT_NE(reader.next(), nullptr);
  EXPECT_EQ(reader.next(), nullptr);
  EXPECT_FALSE(reader.damage());
}

TEST_F(Recordings, WithABlockMissingAreDamaged) {
  std::vector<replay::Block> blocks = read_blocks(file);
  blocks.erase(blocks.begin() + 3);
  write_blocks(file, blocks);
  EXPECT_THAT(replay::verify(file).message, HasSubstr("starts out of turn, at tick 25; the last good tick is 12"));
}

TEST_F(Recordings, UnderOtherRulesSaySoAndStillTellWhatHappened) {
  std::vector<replay::Block> blocks = read_blocks(file);
  replay::Header header = replay::Reader::open(file)->header();
  ++header.rules_version;
  blocks[0] = replay::to_block(header);
  write_blocks(file, blocks);
  EXPECT_EQ(replay::verify(file).verdict, Verdict::other_rules);
  EXPECT_EQ(recorded_events(file), play().events());
}

TEST_F(Recordings, AreFramedAsTheFormatSays) {
  write_blocks(file, {{replay::BlockKind::ticks, {'h', 'i'}}});
  const std::string bytes = read_text(file);
  const Bytes expected{
      'R',  'I',  'P',  'O',  'S',  'T',  'E',  0,                     // signature
      2,    0,    0,    0,                                             // format version
      2,                                                               // kind: ticks
      11,   0,    0,    0,                                             // packed size
      2,    0,    0,    0,                                             // unpacked size
      0x28, 0xB5, 0x2F, 0xFD, 0x20, 0x02, 0x11, 0x00, 0x00, 'h', 'i',  // a zstd frame of one raw block
      0x9D, 0x6C, 0xD7, 0xDF, 0x5B, 0x9D, 0x3D, 0xC2,                  // XXH3 of the block so far
  };
  EXPECT_EQ(Bytes(bytes.begin(), bytes.end()), expected);
}

}  // namespace
}  // namespace riposte::test
