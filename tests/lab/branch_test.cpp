#include "lab/scenario/branch.hpp"

#include <gmock/gmock.h>
#include <sodium.h>

#include "lab/bot.hpp"
#include "lab/regression/regression.hpp"
#include "replay/playback/replay_position.hpp"
#include "sim/state/world_hash.hpp"
#include "support/host/fake_match.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

class ReplayPositions : public testing::Test, public Fight {
 protected:
  ReplayPositions() { press(10, "a", "attack").press(1300, "a", "attack").seconds = 25; }

  void record() const { ensure(static_cast<bool>(lab::play(scenario(), {.recording = file})), "a test can record"); }
  Result<replay::ReplayPosition> go_to(int tick) const {
    replay::Reader reader = *replay::Reader::open(file);
    return replay::go_to(reader, static_cast<Tick>(tick));
  }
  std::string branch(int tick) const {
    replay::Reader reader = *replay::Reader::open(file);
    return *lab::write_branch(reader, static_cast<Tick>(tick), Tick{1'000'000});
  }
  static sim::World end_of(const std::string& text, pack::Pack pack, const std::filesystem::path& recording = {}) {
    return lab::play(scenario_of(text, std::move(pack)), {.recording = recording})->world;
  }

  TempFolder folder;
  std::filesystem::path file = folder / "match.rpl";
};

TEST_F(ReplayPositions, AreReachedFromTheKeyframeBeforeWithAnIndexOrWithout) {
  record();
  const Outcome outcome = play();
  std::vector<replay::Block> blocks = read_blocks(file);
  for (const bool has_index : {true, false}) {
    for (const int tick : {0, 1, 599, 600, 601, 1199, 1316, 1500}) {
      const auto moment = go_to(tick);
      ASSERT_TRUE(moment) << moment.error().message;
      EXPECT_EQ(sim::hash(moment->checkpoint.world), sim::hash(outcome.world(tick))) << tick << ' ' << has_index;
      EXPECT_EQ(moment->ticks_read, tick % 600 + 1);
    }
    EXPECT_EQ(go_to(1501).error().message, "has no tick 1501: its last is 1500");
    write_blocks(file, {blocks.begin(), blocks.end() - 1});
  }
}

TEST_F(ReplayPositions, NeedNothingOfTheFileBeforeTheirKeyframe) {
  record();
  std::string bytes = read_text(file);
  bytes[bytes.size() / 3] ^= 1;
  write_text(file, bytes);
  EXPECT_EQ(replay::verify(file).verdict, replay::Verdict::damaged);
  EXPECT_EQ(go_to(1400)->checkpoint.world.units.at(1).hp, 20);
}

TEST_F(ReplayPositions, UnderOtherRulesAreWhatWasSeen) {
  record();
  change_tick(file, 600, [](replay::TickRecord& record) {
    replay::Keyframe keyframe = record.keyframe.value_or(replay::Keyframe{});
    --keyframe.rules_version;
    record.keyframe = keyframe;
  });
  const auto moment = go_to(700);
  EXPECT_EQ(moment->checkpoint.content, nullptr);
  EXPECT_EQ(moment->view.tick, Tick{699});
  EXPECT_EQ(moment->view.units, play().seen(699).units);
}

using Branches = ReplayPositions;

TEST_F(Branches, TakeOtherInputs) {
  record();
  std::string text = branch(1000);
  EXPECT_THAT(text, testing::StartsWith("{\"ticks\": 1500,\n \"inputs\": [\n  "
                                        "{\"tick\":1300,\"unit\":\"a\",\"press\":\"attack\"}],\n \"start\": \""));
  EXPECT_EQ(sim::hash(end_of(text, tables.pack())), sim::hash(play().world()));
  text.replace(text.find("attack"), 6, "thrust");
  EXPECT_EQ(end_of(text, tables.pack(), folder / "branch.rpl").units.at(1).hp, 35);
  EXPECT_EQ(replay::verify(folder / "branch.rpl").verdict, replay::Verdict::same);
  EXPECT_THAT(lab::Candidate(tables.set("skills", "id=thrust", "phy_damage=6").pack())
                  .check(folder / "branch.rpl", {})["message"]
                  .get<std::string>(),
              HasSubstr("tick 1330: a hit b for 26, was 25; skills[thrust].phy_damage 5 -> 6"));
}

TEST_F(Branches, TakeOtherTablesInTheMiddleOfASwing) {
  record();
  const std::string text = branch(1305);
  tables.set("skills", "id=slash", "phy_damage=30").add("states", "id=aaa, duration=1").add("skills", "id=aaa");
  EXPECT_EQ(end_of(text, tables.pack()).units.at(1).hp, 10);
  tables.set("attributes", "id=blue", "hp=55").set("states", "id=slash", "duration=0.25");
  EXPECT_EQ(end_of(text, tables.pack()).units.at(1).hp, 5);
  EXPECT_THAT(lab::parse_scenario(text, "s", builtin_pack()).error().message,
              HasSubstr(R"(s: start: the pack has no unit "red")"));
  EXPECT_TRUE(lab::parse_scenario(text, "s", builtin_pack(), lab::BranchPack::own));
}

TEST_F(Branches, RefuseInputsFromBeforeTheirStartAndADamagedStart) {
  record();
  std::string text = branch(1000);
  const auto problem = [&](const std::string& changed) {
    return lab::parse_scenario(changed, "s", tables.pack()).error().message;
  };
  EXPECT_THAT(problem(std::string(text).replace(text.find("1300"), 4, "1000")),
              HasSubstr("inputs[0].tick: must be a whole number from 1001"));
  EXPECT_THAT(problem(std::string(text).replace(1, 0, R"("units": [], )")), HasSubstr(R"("units" is not a key here)"));
  EXPECT_THAT(problem(text.replace(text.size() - 100, 4, "AAAA")), HasSubstr("start: is damaged"));
}

TEST_F(Branches, RefuseAStartWithMoreThanABranchWrites) {
  record();
  const auto is_taken = [&](const std::vector<replay::TickRecord>& ticks) {
    std::vector<replay::Block> blocks = replay::blocks_of(go_to(1000)->checkpoint, "test");
    blocks.push_back(replay::to_block(ticks));
    replay::Compressor compressor;
    const Bytes start = replay::to_file(blocks, compressor);
    std::string text(start.size() * 2, '\0');
    const report::Json scenario{{"ticks", 1100},
                                {"start", sodium_bin2base64(text.data(), text.size(), start.data(), start.size(),
                                                            sodium_base64_VARIANT_ORIGINAL)}};
    return static_cast<bool>(lab::parse_scenario(scenario.dump(), "s", tables.pack()));
  };
  EXPECT_TRUE(is_taken({{.tick = Tick{1001}}}));
  EXPECT_FALSE(is_taken({{.tick = Tick{1001}}, {.tick = Tick{1002}}}));
  EXPECT_FALSE(is_taken({{.tick = Tick{1001}, .events = {{.tick = Tick{1001}, .kind = EventKind::overflow}}}}));
  EXPECT_FALSE(is_taken({{.tick = Tick{1001}, .commands = {.inputs = {{UnitId{1}, {}}}}}}));
}

TEST_F(Branches, OfAServedMatchGoOnExactlyWhoeverComesAndGoes) {
  const lab::Scenario script = scenario_of(R"({"ticks": 0, "arena": "courtyard", "mode": "skirmish", "units": [
    {"name": "a", "unit": "gunner", "team": 1, "player": "a"}, {"name": "b", "unit": "mage", "team": 2, "player": "b"}]})",
                                           builtin_pack());
  FakeMatch fake(script, {.snapshot_interval = 3, .ai_holds_seats = true}, {120, 40, 10});
  Dice dice(1);
  const auto join = [&](std::uint16_t seat) {
    FakeClient& client = fake.join(seat, true);
    client.controls = [&dice, bot = lab::Bot(seat)](FakeClient& self) mutable {
      wire::InputFrame frame = bot.think(self.session);
      frame.aim_pitch = dice.between<std::int16_t>(-300, 300);
      frame.held |= dice.one_in(3) ? dice.between<std::uint32_t>(0, 63) : 0;
      frame.pressed |= dice.one_in(9) ? dice.between<std::uint32_t>(0, 63) : 0;
      return frame;
    };
    return client.id;
  };
  join(1);
  const match::ClientId second = join(2);
  fake.run(400);
  fake.room->drop(second);
  fake.match().add_seat({{.name = "a", .team = 2, .seat = 3, .roams = true, .player = "twin"}}, fake.output);
  join(3);
  fake.run(300);
  join(2);
  fake.room->kick(1, "", fake.output);
  fake.run(300);
  const std::uint64_t last = sim::hash(fake.world());
  fake.room->end(match::Cause::ended, fake.output);
  fake.carry();
  write_blocks(file, fake.blocks);
  for (const int tick : {0, 333, 650, 1000}) EXPECT_EQ(sim::hash(end_of(branch(tick), builtin_pack())), last) << tick;
}

}  // namespace
}  // namespace riposte::test
