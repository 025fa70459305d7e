#include "match/rooms/replay_room.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/session.hpp"
#include "lab/regression/comparison.hpp"
#include "match/limits.hpp"
#include "support/host/fake_match.hpp"
#include "support/host/transcript.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"
#include "support/sim/fight.hpp"
#include "wire/packed/records.hpp"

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
    record();
  }

  void record() {
    std::filesystem::remove(file);
    ensure(static_cast<bool>(lab::play(fight.scenario(), {.recording = file})), "it is recorded");
  }

  void open(const pack::Pack* other = nullptr) {
    auto loaded = other == nullptr ? replay::load_replay(file, nullptr) : lab::load_compared_replay(file, *other);
    ASSERT_TRUE(loaded) << loaded.error().message;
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

  Lines marks(std::size_t client = 0) const {
    Lines lines;
    for (const wire::Mark& mark : sessions.at(client).timeline().marks)
      lines.push_back(std::to_string(number(mark.tick)) + ' ' + mark.text);
    return lines;
  }

  TempFolder folder;
  std::string file = folder / "duel.rpl";
  Fight fight;
  std::unique_ptr<match::ReplayRoom> room;
  match::Output output;
  std::array<client::Session, 3> sessions;
  client::Session& own = sessions[0];
};

TEST_F(ReplayRooms, ShowAnyTickInAnyOrderAsItWasPlayed) {
  const Outcome outcome = fight.play();
  open();
  EXPECT_THAT(marks(), ElementsAre("26 a hits b with slash for 40", "326 a hits b with slash for 40",
                                   "626 a hits b with slash for 40", "626 a kills b with slash for 40"));
  EXPECT_THAT(own.timeline().marks.back().details,
              ElementsAre("amount = phy_atk 30 * atk_scale 1 + phy_damage 20 = 50",
                          "physical damage = max(0, amount 50 - phy_def 10) = 40", "damage = 40"));
  EXPECT_EQ(own.timeline().name, "duel.rpl");
  EXPECT_THAT(own.timeline().caveats, ElementsAre());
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

TEST_F(ReplayRooms, TellEachSpectatorOfTheUnitThatItInspects) {
  open();
  control(Action::seek, 50);
  control(Action::inspect, 1);
  const std::uint32_t epoch = own.welcome().epoch;
  send(1, wire::Join{});
  send(1, wire::PlaybackControl{Action::inspect, 2});
  control(Action::pause);
  EXPECT_EQ(own.welcome().epoch, epoch);
  for (const int tick : {50, 51, 400}) {
    control(Action::seek, static_cast<std::uint32_t>(tick));
    EXPECT_EQ(own.own(), fight.play().own("a", tick));
    EXPECT_EQ(sessions[1].own(), fight.play().own("b", tick));
  }
}

TEST_F(ReplayRooms, NameAChangedCellThatChangesNothingThatHappens) {
  const pack::Pack other = fight.copy().tables.set("skills", "id=slash", "cooldown=1").pack();
  open(&other);
  EXPECT_THAT(own.timeline().comparison,
              ElementsAre("plays the same to tick 900", HasSubstr("despite skills[slash].cooldown ")));
  EXPECT_EQ(marks().size(), 4U);
}

TEST_F(ReplayRooms, SayThatARecordingIsDamagedOrCutOff) {
  std::vector<replay::Block> blocks = read_blocks(file);
  blocks.resize(blocks.size() / 2);
  write_blocks(folder / "cut.rpl", blocks);
  EXPECT_THAT(replay::load_replay(folder / "cut.rpl", nullptr)->timeline.caveats, ElementsAre(HasSubstr("is cut off")));
  std::filesystem::resize_file(file, std::filesystem::file_size(file) - 2000);
  open();
  EXPECT_LT(own.timeline().last_tick, Tick{900});
  EXPECT_THAT(own.timeline().caveats, ElementsAre(HasSubstr(std::to_string(number(own.timeline().last_tick)))));
}

TEST_F(ReplayRooms, ShowOtherTablesOnTheSamePlayheadAndMarkWhereTheyPart) {
  Fight changed = fight;
  const pack::Pack other = changed.tables.set("attributes", "id=red", "phy_atk=50").pack();
  open(&other);
  send(1, wire::Join{.match = "changed"});
  EXPECT_TRUE(own.timeline().compared);
  EXPECT_THAT(own.timeline().comparison,
              ElementsAre("tick 26: a hit b for 60, was 40", "attributes[red].phy_atk 30 -> 50",
                          "the winner is the same: team 1"));
  EXPECT_EQ(own.timeline().marks.at(0),
            (wire::Mark{Tick{26}, wire::MarkKind::parting, "a hit b for 60, was 40", UnitId{2}, UnitId{1}}));
  EXPECT_THAT(marks(1), testing::Contains("326 a kills b with slash for 60"));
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
  EXPECT_THAT(own.timeline().caveats, ElementsAre(HasSubstr("it is shown as it was recorded")));
  for (const std::uint32_t tick : {630U, 30U}) {
    control(Action::seek, tick);
    EXPECT_EQ(own.world(), as_played(fight.play(), tick));
  }
  send(1, wire::Join{.match = "changed"});
  EXPECT_EQ(sessions[1].error_code(), wire::ErrorCode::no_such_match);
}

/// Client 1 takes over a unit, while client 0 watches the recording.
class TakeOvers : public ReplayRooms {
 protected:
  void take_over(std::uint32_t unit, std::uint32_t tick, wire::Join join = {}) {
    join.take_over = UnitId{unit};
    join.at_tick = Tick{tick};
    player = {};
    room->drop(match::ClientId{1});
    send(1, join);
    control(Action::pause);
  }

  /// With those controls on each tick.
  void play_for(int ticks, const wire::InputFrame& frame = {}) {
    send(1, wire::PlaybackControl{Action::play});
    for (int i = 0; i < ticks; ++i) {
      now += std::chrono::microseconds(1'000'000 / 60);
      room->tick(output);
      for (const match::OutMessage& out : take_messages(output))
        sessions.at(number(out.client)).receive(out.message, now);
      room->receive(match::ClientId{1}, player.input_message(frame, now), output);
      std::ranges::copy(player.take_events(), std::back_inserter(events));
    }
  }

  /// "326 1>2 40"
  Lines hits() const {
    Lines lines;
    for (const Event& e : events) {
      if (e.kind == EventKind::hit)
        lines.push_back(fmt::format("{} {}>{} {}", number(e.tick), number(e.unit), number(e.other), e.amount));
    }
    return lines;
  }

  client::Session& player = sessions[1];
  client::Time now;
  std::vector<Event> events;
};

TEST_F(TakeOvers, StandStillUntilToldToPlayAndThenGoAsRecordedIfThePlayerDoesNothing) {
  open();
  control(Action::seek, 700);
  take_over(2, 300);
  control(Action::pause, 0, 30);
  EXPECT_TRUE(player.is_waiting());
  EXPECT_EQ(wire::as_recorded(player.world()), as_played(fight.play(), 300));
  play_for(360);
  EXPECT_TRUE(player.is_predicting()) << player.prediction_fault();
  EXPECT_THAT(hits(), ElementsAre("326 1>2 40", "626 1>2 40"));
  EXPECT_EQ(player.own_unit()->hp, 0);
  EXPECT_TRUE(output.blocks.empty());
  control(Action::seek, 701);
  EXPECT_EQ(own.world(), as_played(fight.play(), 701));
}

TEST_F(TakeOvers, LetThePlayerWalkAwayFromARecordedDeath) {
  open();
  take_over(2, 500);
  play_for(200, {.move_z = wire::full_move});
  EXPECT_THAT(hits(), ElementsAre());
  EXPECT_EQ(player.own_unit()->hp, 20);
  EXPECT_TRUE(std::ranges::any_of(events, [](const Event& e) { return e.unit == UnitId{1} && e.tick == Tick{610}; }));
}

TEST_F(TakeOvers, DropTheRecordedInputsOfTheUnitAndItsLeaving) {
  fight.inputs.emplace_back(R"({"tick": 620, "unit": "a", "leave": true})");
  record();
  open();
  take_over(1, 300);
  play_for(400);
  EXPECT_THAT(hits(), ElementsAre());
  EXPECT_NE(player.own_unit(), nullptr);
}

TEST_F(TakeOvers, HandTheOthersToTheirAiAndTakeTheUnitFromItsOwn) {
  fight.tables.add("ai", "id=test, hunts=1, sight=60, reaction=0, attack_buttons=thrust");
  fight.tables.set("units", "", "ai=test").set("attributes", "", "hp=1000");
  fight.b.more = R"("ai": "test")";
  record();
  open();
  take_over(2, 200, {.against_ai = true});
  play_for(300);
  // A thrust that `b` had begun may still land.
  const Lines all = hits();
  ASSERT_GE(all.size(), 3U);
  EXPECT_THAT(Lines(all.begin() + 1, all.end()), testing::Each(HasSubstr(" 1>2 25")));
}

TEST_F(TakeOvers, LetTheOthersStopWhenTheRecordingEnds) {
  fight.move(890, "a", 1, 0);
  record();
  open();
  take_over(2, 600);
  play_for(330);
  const auto stood = player.world().units.at(0);
  play_for(60);
  EXPECT_GT(stood.x, 0);
  EXPECT_EQ(player.world().units.at(0).x, stood.x);
}

TEST_F(TakeOvers, CanBeOnTheOtherTables) {
  const pack::Pack other = fight.copy().tables.set("attributes", "id=red", "phy_atk=35").pack();
  open(&other);
  take_over(2, 300, {.match = "changed"});
  EXPECT_EQ(player.own_unit()->hp, 55);
  play_for(40);
  EXPECT_THAT(hits(), ElementsAre("326 1>2 45"));
}

TEST_F(TakeOvers, WaitForAPlayerWhoseConnectionBreaksButNotForEver) {
  open();
  take_over(2, 300);
  play_for(9);
  const wire::Join back = player.rejoin({});
  room->drop(match::ClientId{1});
  control(Action::pause, 0, 100);
  send(2, wire::Join{.match = back.match, .token = back.token});
  control(Action::pause);
  EXPECT_EQ(sessions[2].world().tick, Tick{309});
  EXPECT_TRUE(sessions[2].is_waiting());
  room->drop(match::ClientId{2});
  control(Action::pause, 0, match::return_seconds * 60 + 1);
  send(1, back);
  EXPECT_EQ(player.reason(), "that take-over has ended");
}

TEST_F(TakeOvers, AreRefusedWithTheCause) {
  open();
  for (const auto& [unit, tick, cause] : {std::tuple{2U, 626U, "b is dead at tick 626"},
                                          {9U, 10U, "there is no unit 9 at tick 10"},
                                          {1U, 901U, "the recording has no tick 901"},
                                          {1U, 0U, "the recording has no tick 0"}}) {
    take_over(unit, tick);
    EXPECT_EQ(player.reason(), cause);
  }
  change_tick(file, 10, [](replay::TickRecord& tick) { tick.commands.inputs.clear(); });
  own = {};
  open();
  EXPECT_FALSE(own.timeline().simulated);
  take_over(1, 5);
  EXPECT_EQ(player.reason(), "this release cannot simulate the recording");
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
