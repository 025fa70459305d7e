#include "match/replay_room.hpp"

#include <gmock/gmock.h>

#include "client/session.hpp"
#include "support/host/fake_match.hpp"
#include "support/host/transcript.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using wire::Action;

wire::VisibleWorld as_played(const Outcome& outcome, std::uint32_t tick) {
  wire::VisibleWorld world = outcome.seen(static_cast<int>(tick));
  world.tick = Tick{tick};
  return world;
}

/// `a` hits `b` on ticks 26, 326 and 626, and the third kills.
class ReplayRooms : public testing::Test {
 protected:
  ReplayRooms() {
    fight.seconds = 15;
    for (const int tick : {10, 310, 610}) fight.press(tick, "a", "attack");
    ensure(static_cast<bool>(lab::play(fight.scenario(), {.recording = file})), "it is recorded");
  }

  void open(const pack::Pack* other = nullptr) {
    auto loaded = replay::load_replay(file, other);
    ASSERT_TRUE(loaded) << loaded.error().message;
    caveats = loaded->caveats;
    room = std::make_unique<match::ReplayRoom>(*std::move(loaded));
    send(0, wire::Join{});
    control(Action::pause);
  }

  void send(std::size_t client, const wire::ClientMessage& message) {
    room->receive(match::ClientId{client}, wire::encode(message), output);
    deliver();
  }

  void control(Action action, std::uint32_t value = 0, int ticks = 1) {
    send(0, wire::PlaybackControl{action, value});
    for (int i = 0; i < ticks; ++i) {
      room->tick(output);
      deliver();
      room->receive(match::ClientId{0}, own.inputs({}, true), output);
    }
  }

  void deliver() {
    for (const match::OutMessage& out : take_messages(output)) sessions.at(number(out.client)).receive(out.message);
  }

  Lines marks() const {
    Lines lines;
    for (const wire::Mark& mark : own.timeline().marks)
      lines.push_back(std::to_string(number(mark.tick)) + ' ' + mark.text);
    return lines;
  }

  TempFolder folder;
  std::string file = folder / "duel.rpl";
  Fight fight;
  std::vector<std::string> caveats;
  std::unique_ptr<match::ReplayRoom> room;
  match::Output output;
  std::array<client::Session, 2> sessions;
  client::Session& own = sessions[0];
};

TEST_F(ReplayRooms, ShowAnyTickInAnyOrderAsItWasPlayed) {
  const Outcome outcome = fight.play();
  open();
  EXPECT_THAT(marks(), ElementsAre("26 a hits b for 40", "326 a hits b for 40", "626 a hits b for 40", "626 b dies"));
  for (const std::uint32_t tick : {700U, 26U, 25U, 26U, 27U, 900U, 1U, 128U, 129U, 627U, 627U}) {
    control(Action::seek, tick);
    EXPECT_EQ(own.world(), as_played(outcome, tick)) << tick;
    EXPECT_EQ(own.names().size(), 2U);
    const auto hits = std::ranges::count(own.take_events(), EventKind::hit, &Event::kind);
    EXPECT_EQ(hits, tick == 26 ? 1 : 0) << tick;
  }
  control(Action::seek, 5000);
  EXPECT_EQ(own.world().tick, Tick{900});
}

TEST_F(ReplayRooms, PlayAtAnySpeedWithEachEventOnceAndPauseAtTheEnd) {
  open();
  control(Action::speed, 25);
  control(Action::play, 0, 40);
  EXPECT_EQ(own.world().tick, Tick{11});
  control(Action::speed, 800, 200);
  EXPECT_EQ(own.take_events(), fight.play().events());
  EXPECT_FALSE(own.playback().playing);
  EXPECT_TRUE(own.is_waiting());
  control(Action::play);
  EXPECT_EQ(own.world().tick, Tick{1});
  EXPECT_TRUE(own.playback().playing);
}

TEST_F(ReplayRooms, TellOfAnInspectedUnitWhilePaused) {
  open();
  control(Action::seek, 50);
  control(Action::inspect, 1);
  EXPECT_EQ(own.world().tick, Tick{50});
  EXPECT_EQ(own.own(), fight.play().own("a", 50));
}

TEST_F(ReplayRooms, ShowOtherTablesOnTheSamePlayheadAndMarkWhereTheyPart) {
  Fight changed = fight;
  const pack::Pack other = changed.tables.set("attributes", "id=red", "phy_atk=50").pack();
  open(&other);
  send(1, wire::Join{.match = "changed"});
  EXPECT_TRUE(own.timeline().compared);
  EXPECT_THAT(marks(), testing::Contains("26 the outcomes part for a"));
  const Outcome outcome = changed.play();
  for (const std::uint32_t tick : {800U, 300U, 301U}) {
    control(Action::seek, tick);
    EXPECT_EQ(sessions[1].world(), as_played(outcome, tick));
  }
  EXPECT_EQ(own.world().units.at(1).hp, 60);
  EXPECT_EQ(sessions[1].world().units.at(1).hp, 40);
}

TEST_F(ReplayRooms, ShowWhatWasRecordedIfItCannotBeSimulatedAgain) {
  change_tick(file, 10, [](replay::TickRecord& record) { record.commands.inputs.clear(); });
  open();
  EXPECT_THAT(caveats, ElementsAre(HasSubstr("it is shown as it was recorded")));
  for (const std::uint32_t tick : {630U, 30U}) {
    control(Action::seek, tick);
    EXPECT_EQ(own.world(), as_played(fight.play(), tick));
  }
  send(1, wire::Join{.match = "changed"});
  EXPECT_EQ(sessions[1].error_code(), wire::ErrorCode::no_such_match);
}

TEST(GoldenStreams, GiveTheirTranscripts) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/streams"))) {
    if (entry.path().extension() != ".bin") continue;
    ++count;
    EXPECT_TRUE(transcript_of(read_text(entry.path())) ==
                read_text(std::filesystem::path(entry.path()).replace_extension(".txt")))
        << entry.path();
  }
  EXPECT_EQ(count, 3);
}

TEST(Descriptions, SayWhatEachButtonOfAMovesetIsFor) {
  const auto content = replay::make_content(Tables().set("movesets", "", "lock_button=lock").pack(), 60);
  const wire::Description& ids = content->description;
  Lines controls;
  for (const wire::Control& c : ids.movesets.at(0).controls)
    controls.push_back(ids.buttons[c.button] + ' ' + std::to_string(number(c.role)) +
                       (c.slot == 0 ? "" : ' ' + ids.slots[c.slot - 1]));
  EXPECT_THAT(controls,
              ElementsAre("attack 1 first", "roll 3", "skill 1 special", "thrust 1 second", "guard 2", "lock 5"));
}

}  // namespace
}  // namespace riposte::test
