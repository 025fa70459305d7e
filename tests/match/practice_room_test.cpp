#include "match/rooms/practice_room.hpp"

#include <set>

#include <gmock/gmock.h>

#include "client/session.hpp"
#include "lab/bot.hpp"
#include "match/limits.hpp"
#include "replay/compare/verify.hpp"
#include "replay/names.hpp"
#include "replicate/view.hpp"
#include "support/dice.hpp"
#include "support/host/fake_match.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

using client::Status;
using match::ClientId;
using testing::HasSubstr;
using wire::ErrorCode;

/// The real match and real client sessions, with no socket and no clock between them.
class PracticeMatches : public testing::Test {
 protected:
  void open(pack::Pack pack, int tick_rate, const char* arena = "", const char* mode = "") {
    content = replay::make_content(std::move(pack), tick_rate);
    const sim::World empty{.seed = 1,
                           .arena = sim::find_id(content->definitions.arenas, arena).value_or(sim::ArenaIndex{}),
                           .mode = sim::find_id(content->definitions.modes, mode).value_or(sim::ModeIndex{})};
    const auto found = [this, empty, count = 0]() mutable {
      return replay::Checkpoint{
          content,
          {},
          {"m" + std::to_string(++count), true, replay::snapshot_interval(content->definitions.tick_rate)},
          empty};
    };
    practice = std::make_unique<match::PracticeRoom>(found, [this](const match::TokenClaims& pass) {
      passes.push_back(pass);
      return std::to_string(passes.size() - 1);
    });
  }
  void SetUp() override { open(builtin_pack(), 60); }

  client::Session& join(std::uint64_t client, const wire::Join& request = {}) {
    send(client, wire::encode(request));
    return sessions[ClientId{client}];
  }

  void send(std::uint64_t client, const Bytes& message) {
    if (sessions.contains(ClientId{client})) {
      practice->receive(ClientId{client}, message, match::Transport::stream, output);
    } else if (const auto first = match::read_join(message)) {
      practice->join({ClientId{client}, *first,
                      first->token.empty() ? std::nullopt : std::optional(passes.at(std::stoul(first->token)))},
                     output);
    } else {
      output.send(ClientId{client}, first.error());
    }
    deliver();
  }

  void tick(int count = 1) {
    for (int i = 0; i < count; ++i) {
      practice->tick(output);
      deliver();
      now += std::chrono::nanoseconds(1'000'000'000 / content->definitions.tick_rate);
    }
  }

  /// Ticks until each guest has had a snapshot, and so can make frames.
  void start_clocks() { tick(replay::snapshot_interval(content->definitions.tick_rate)); }

  void deliver() {
    for (const match::OutMessage& out : take_messages(output)) {
      if (!is_lost || !is_lost()) sessions[out.client].receive(out.message, now);
    }
  }

  std::filesystem::path recording_of(const std::string& match) const {
    std::vector<replay::Block> blocks;
    for (const match::Recorded& recorded : output.blocks) {
      if (recorded.match == match) blocks.push_back(recorded.block);
    }
    write_blocks(folder / match, blocks);
    return folder / match;
  }

  const sim::World& world() const { return practice->match()->world(); }

  std::shared_ptr<const replay::Content> content;
  std::unique_ptr<match::PracticeRoom> practice;
  match::Output output;
  std::map<ClientId, client::Session> sessions;
  client::Time now{std::chrono::hours(1)};
  std::function<bool()> is_lost;
  std::vector<match::TokenClaims> passes;
  TempFolder folder;
};

TEST_F(PracticeMatches, GiveEachGuestAUnitAndAnOpponentNearby) {
  const client::Session& ada = join(1, {.name = "Ada"});
  const client::Session& other = join(2, {.unit = "raider"});
  tick(3);
  ASSERT_EQ(ada.status(), Status::playing);
  EXPECT_EQ(ada.world(), replicate::view_of(world(), content->definitions));
  EXPECT_EQ(
      ada.names(),
      (wire::Names{{UnitId{1}, "Ada"}, {UnitId{2}, "opponent 1"}, {UnitId{3}, "guest 2"}, {UnitId{4}, "opponent 2"}}));
  EXPECT_EQ(ada.description().unit_types.at(ada.own_unit()->type).id, "knight");
  EXPECT_EQ(other.description().unit_types.at(other.own_unit()->type).id, "raider");
  EXPECT_EQ(other.own_unit()->seat, 2);
  EXPECT_EQ(world().units[3].ai.target, other.own_unit()->id);
}

TEST_F(PracticeMatches, ShowEveryoneTheProjectilesButOnlyItsPlayerAUnitsRefusalsAndResources) {
  client::Session& mage = join(1, {.unit = "mage"});
  client::Session& other = join(2);
  start_clocks();
  for (const char* button : {"light", "special", "special"}) {
    send(1, mage.input_message({.pressed = content->definitions.find_button(button).value_or(0)}, now));
    tick(60);
  }
  EXPECT_EQ(other.world(), replicate::view_of(world(), content->definitions));
  EXPECT_FALSE(other.world().things.empty());
  EXPECT_THAT(mage.own().value_or(wire::Own{}).resources,
              testing::ElementsAre(testing::Field(&wire::OwnResource::max, 1'000'000)));
  const std::vector<Event> told = mage.take_events();
  const std::vector<Event> overheard = other.take_events();
  EXPECT_EQ(std::ranges::count(told, EventKind::refusal, &Event::kind), 1);
  EXPECT_EQ(std::ranges::count(overheard, EventKind::refusal, &Event::kind), 0);
  EXPECT_EQ(overheard.size(), told.size() - 1);
}

TEST_F(PracticeMatches, LetABotShootWithEachRangedHeroAndTheRecordingVerifies) {
  std::map<std::uint64_t, lab::Bot> bots;
  for (const char* unit : {"mage", "archer", "gunner"}) {
    const std::uint64_t client = bots.size() + 1;
    bots.emplace(client, client);
    join(client, {.unit = unit});
  }
  std::set<UnitId> marksmen;
  for (int i = 0; i < 600; ++i) {
    for (auto& [client, bot] : bots) {
      client::Session& session = sessions[ClientId{client}];
      send(client, session.input_message(bot.think(session), now));
      for (const Event& event : session.take_events()) {
        if (event.kind == EventKind::hit && event.projectile != 0) marksmen.insert(event.unit);
      }
    }
    tick();
  }
  EXPECT_EQ(marksmen, (std::set{UnitId{1}, UnitId{3}, UnitId{5}}));
  EXPECT_EQ(replay::verify(recording_of("m1")).last_good_tick, Tick{600});
}

TEST_F(PracticeMatches, RespawnTheDead) {
  client::Session& guest = join(1);
  while (world().units.empty() || world().units[0].alive()) {
    ASSERT_LT(number(world().tick), 6000U);
    tick();
  }
  tick(179);
  EXPECT_EQ(world().units[0].hp, 0);
  tick();
  EXPECT_EQ(world().units[0].hp, content->description.unit_types.at(guest.own_unit()->type).hp);
}

TEST_F(PracticeMatches, DoNotTickWhileEmptyAndHaveRecordedAllThatHappened) {
  tick(10);
  EXPECT_EQ(practice->match(), nullptr);
  const client::Session& guest = join(1);
  tick(7);
  send(1, wire::encode(wire::Leave{}));
  EXPECT_EQ(guest.status(), Status::ended);
  tick(100);
  EXPECT_TRUE(practice->is_idle());
  EXPECT_EQ(world().tick, Tick{8});
  EXPECT_TRUE(world().units.empty());
  EXPECT_EQ(replay::verify(recording_of("m1")).last_good_tick, Tick{8});
}

TEST_F(PracticeMatches, KeepEveryFinishedTickOfAMatchThatFailsAndStartAfresh) {
  join(1);
  tick(20);
  practice->fail(output);
  EXPECT_EQ(output.left_open, Lines{"m1"});
  EXPECT_EQ(replay::verify(recording_of("m1")).last_good_tick, Tick{20});
  const client::Session& next = join(2);
  EXPECT_EQ(next.welcome().match, "m2");
  EXPECT_EQ(next.description().states, content->description.states);
}

TEST_F(PracticeMatches, LeaveNothingOfAGuestWhoGoesBeforeTheFirstTick) {
  join(1);
  send(1, wire::encode(wire::Leave{}));
  join(2);
  tick();
  EXPECT_EQ(world().units.size(), 2U);
}

TEST_F(PracticeMatches, KeepASeatForTenSecondsForAGuestWhoLosesItsConnection) {
  const std::string token = join(1).welcome().token;
  practice->drop(ClientId{1});
  tick(599);
  const client::Session& back = join(2, {.token = token, .epoch = 1});
  tick(3);
  EXPECT_EQ(back.welcome().epoch, 2U);
  EXPECT_EQ(back.own_unit()->id, UnitId{1});
  practice->drop(ClientId{2});
  tick(601);
  EXPECT_TRUE(world().units.empty());

  const client::Session& stranger = join(3);
  const client::Session& late = join(4, {.token = token});
  tick(3);
  EXPECT_EQ(stranger.own_unit()->seat, 1);
  EXPECT_EQ(late.own_unit()->seat, 2);
}

TEST_F(PracticeMatches, LetAnyoneWatchWithNoUnit) {
  const client::Session& watcher = join(1, {.spectate = true});
  join(2, {.name = "Ada"});
  tick(3);
  EXPECT_EQ(watcher.own_unit(), nullptr);
  EXPECT_EQ(watcher.world().units.size(), 2U);
  EXPECT_EQ(watcher.seats().at(1).name, "Ada");
}

TEST_F(PracticeMatches, AdmitSixtyFourGuestsAndReuseASeat) {
  for (std::uint64_t client = 1; client <= 64; ++client) ASSERT_EQ(join(client).status(), Status::playing);
  EXPECT_EQ(join(65).error_code(), ErrorCode::match_full);
  send(7, wire::encode(wire::Leave{}));
  EXPECT_EQ(join(66).welcome().seat, 7);
  tick(3);
  EXPECT_EQ(sessions[ClientId{66}].world().units.size(), 128U);
}

TEST_F(PracticeMatches, RefuseABadJoinAndSayWhy) {
  EXPECT_EQ(join(1, {.version = 99}).error_code(), ErrorCode::wrong_version);
  EXPECT_EQ(join(2, {.match = "finals"}).error_code(), ErrorCode::no_such_match);
  EXPECT_EQ(join(3, {.name = std::string(65, 'x')}).error_code(), ErrorCode::bad_join);
  EXPECT_EQ(join(4, {.name = "a\nb"}).error_code(), ErrorCode::bad_join);
  EXPECT_THAT(join(5, {.unit = "night"}).reason(), HasSubstr(R"(did you mean "knight"?)"));
  EXPECT_TRUE(practice->is_idle());
  EXPECT_EQ(join(6, {.name = std::string(64, 'x'), .match = "practice"}).status(), Status::playing);
}

TEST_F(PracticeMatches, RefuseOnlyTheSenderOfABadMessage) {
  const client::Session& bystander = join(1);
  const std::vector<Bytes> bad{
      {2, 2, 3},
      {1, 0, 0},
      wire::encode(wire::Join{}),
      wire::encode(wire::Inputs{.epoch = 1, .frames = {{Tick{400}}}}),
      wire::encode(wire::Inputs{.epoch = 1, .frames = {{Tick{2}}, {Tick{2}}}}),
      wire::encode(wire::Inputs{.epoch = 1, .snapshot_ack = Tick{9999}}),
      wire::encode(wire::Inputs{.epoch = 1, .event_ack = 9999}),
  };
  std::uint64_t client = 1;
  for (const Bytes& message : bad) {
    const client::Session& offender = join(++client);
    tick(3);
    send(client, message);
    EXPECT_EQ(offender.error_code(), ErrorCode::bad_message) << client;
  }
  send(99, wire::encode(wire::Inputs{}));
  EXPECT_THAT(sessions[ClientId{99}].reason(), HasSubstr("Join must be the first message"));
  tick(3);
  EXPECT_EQ(bystander.status(), Status::playing);
  EXPECT_EQ(bystander.world().units.size(), 2U);
}

TEST_F(PracticeMatches, PassOverKindsOfMessageThatALaterClientAdds) {
  const client::Session& guest = join(1);
  send(1, {201, 2, 3});
  send(1, wire::encode(wire::ClientMessage(wire::Unknown{})));
  tick(3);
  EXPECT_EQ(guest.status(), Status::playing);
  EXPECT_EQ(guest.world().tick, Tick{3});
}

TEST_F(PracticeMatches, SendTheirContentOnlyToAGuestWhoLacksIt) {
  const auto bytes_sent = [&](auto cause) {
    cause();
    std::size_t bytes = 0;
    for (const match::OutMessage& out : output.messages) {
      for (const Bytes& part : out.parts()) bytes += part.size();
    }
    deliver();
    return bytes;
  };
  EXPECT_GT(bytes_sent([&] { practice->join({ClientId{1}}, output); }), 20'000U);
  const client::Session& guest = sessions[ClientId{1}];
  EXPECT_LT(bytes_sent([&] { practice->restart(output); }), 500U);
  EXPECT_LT(bytes_sent([&] { practice->join({ClientId{2}, {.content = guest.welcome().content}}, output); }), 1000U);
  EXPECT_THAT(sessions[ClientId{2}].reason(), HasSubstr("content that was not sent"));
  tick(3);
  EXPECT_EQ(guest.welcome().epoch, 2U);
  EXPECT_TRUE(guest.is_predicting());
}

TEST_F(PracticeMatches, TellTheOwnerItsExactPlaceAndItsLastAppliedInput) {
  client::Session& guest = join(1);
  start_clocks();
  for (int i = 0; i < 6; ++i) {
    send(1, guest.input_message({.move_x = -7000}, now));
    tick();
  }
  const wire::Own own = guest.own().value_or(wire::Own{});
  EXPECT_EQ(own.frame_applied, Tick{9});
  EXPECT_EQ(own.x, world().units[0].position.x.raw);
  EXPECT_LT(own.x, 0);
}

TEST_F(PracticeMatches, GiveASnapshotThatCanDriveAnAnimator) {
  open(Tables().set("attributes", "", "skill_speed=1.5").pack(), 60);
  client::Session& guest = join(1);
  start_clocks();
  send(1, wire::encode(wire::Inputs{.epoch = 1, .frames = {{Tick{4}, {.pressed = 1}}}}));
  tick(12);
  const wire::VisibleMachine& machine = guest.own_unit()->machines[0];
  EXPECT_EQ(guest.description().states.at(machine.state).animation, "slash");
  EXPECT_DOUBLE_EQ(guest.normalized_time(machine), 0.3);
  EXPECT_DOUBLE_EQ(guest.rate(machine), 1.5);
}

TEST_F(PracticeMatches, DeliverEveryEventOnceAndTheExactWorldThoughMessagesAreLost) {
  client::Session& guest = join(1);
  Dice dice(1);
  lab::Bot bot(1);
  std::vector<Event> seen;
  std::map<Tick, wire::VisibleWorld> worlds;
  for (int i = 0; i < 3030; ++i) {
    const bool blackout = i % 1000 > 700 && i % 1000 < 900;  // Longer than baselines are kept.
    is_lost = [&] { return i < 3000 && (blackout || dice.one_in(3)); };
    if (const Bytes message = guest.input_message(bot.think(guest), now); !is_lost()) send(1, message);
    tick();
    ASSERT_EQ(guest.status(), Status::playing) << guest.reason();
    std::ranges::copy(guest.take_events(), std::back_inserter(seen));
    worlds[guest.world().tick] = guest.world();
  }
  is_lost = {};
  practice->end(match::Cause::ended, output);
  const std::filesystem::path recording = recording_of("m1");
  EXPECT_GT(std::ranges::count(seen, EventKind::hit, &Event::kind), 20);
  EXPECT_EQ(seen, recorded_events(recording));
  const auto views = recorded_views(recording);
  for (const auto& [at, decoded] : worlds) ASSERT_EQ(wire::as_recorded(decoded), views.at(at));
}

TEST_F(PracticeMatches, RefuseAGuestWhoNeverAcknowledgesEvents) {
  Tables tables;
  tables.set("states", "id=idle", "duration=0.0167").set("attributes", "", "move_speed=0");
  for (int i = 0; i < 256; ++i) tables.add("cues", "state=idle, time=0, name=noise");
  open(tables.pack(), 60);
  const client::Session& guest = join(1);
  tick(64);  // Its opponent has one event, and it has 256 a tick.
  EXPECT_EQ(guest.status(), Status::playing);
  tick();
  EXPECT_EQ(guest.error_code(), ErrorCode::too_slow);
  tick(601);
  EXPECT_TRUE(practice->is_idle());
}

TEST_F(PracticeMatches, ShowAModeFromItsCountdownToItsResultAndThenStartAfresh) {
  open(builtin_pack(), 20, "courtyard", "siege");
  client::Session& guest = join(1);
  const auto play_until = [&](wire::Phase phase) {
    for (int i = 0; i < 20 * 700 && guest.world().scoreboard.phase != phase; ++i) {
      send(1, guest.input_message({}, now));
      tick();
    }
    return guest.world().scoreboard;
  };
  EXPECT_EQ(play_until(wire::Phase::countdown).ends, Tick{60});
  EXPECT_EQ(guest.welcome().arena, "courtyard");
  ASSERT_EQ(guest.description().arenas.size(), 1U);
  EXPECT_EQ(guest.description().arenas.at(0).solids.size(), content->pack["solids"].starting_with("courtyard").size());
  const wire::Scoreboard result = play_until(wire::Phase::over);
  EXPECT_EQ(result.winner, 0);
  EXPECT_EQ(result.figures.at(0).deaths, 1);
  EXPECT_EQ(guest.names().at(UnitId{2}), "raider#2");

  const client::Session& latecomer = join(2);
  tick();
  EXPECT_EQ(latecomer.world(), guest.world());
  play_until(wire::Phase::countdown);
  EXPECT_EQ(guest.welcome().epoch, 2U);
  EXPECT_EQ(replay::verify(recording_of("m1")).verdict, replay::Verdict::same);
}

TEST_F(PracticeMatches, RestartOnANewPackWithGuestsStillSeatedEvenIfTheirUnitIsGone) {
  client::Session& guest = join(1, {.name = "Ada", .unit = "mage"});
  client::Session& watcher = join(2, {.spectate = true});
  tick(10);
  content = replay::make_content(Tables().set("attributes", "id=blue", "hp=77").pack(), 60);
  practice->restart(output);
  tick(3);
  for (const client::Session* session : {&guest, &watcher}) {
    ASSERT_EQ(session->status(), Status::playing);
    EXPECT_EQ(session->welcome().match, "m2");
  }
  EXPECT_EQ(guest.names().at(guest.own_unit()->id), "Ada");
  EXPECT_EQ(guest.own_unit()->hp, 77);
  EXPECT_EQ(replay::verify(recording_of("m1")).verdict, replay::Verdict::same);
}

TEST_F(PracticeMatches, StartANewRecordingAndEpochEachHourWithGuestsStillSeated) {
  open(builtin_pack(), 10);
  client::Session& guest = join(1, {.name = "Ada"});
  Bytes stale;
  for (int i = 0; i < 36'000; ++i) {
    ASSERT_EQ(guest.welcome().epoch, 1U);
    send(1, stale = guest.input_message({}, now));
    tick();
    guest.take_events();
  }
  EXPECT_EQ(guest.welcome().epoch, 2U);
  EXPECT_EQ(guest.welcome().match, "m2");
  send(1, stale);
  send(1, wire::encode(wire::Inputs{.epoch = 2, .frames = {{Tick{1}, {.move_x = wire::full_move}}}}));
  tick();
  ASSERT_EQ(guest.status(), Status::playing);
  EXPECT_EQ(guest.world().tick, Tick{1});
  EXPECT_EQ(guest.names().at(guest.own_unit()->id), "Ada");
  EXPECT_GT(guest.own_unit()->x, 0);

  practice->end(match::Cause::ended, output);
  EXPECT_EQ(replay::verify(recording_of("m1")).verdict, replay::Verdict::same);
  EXPECT_EQ(replay::verify(recording_of("m1")).last_good_tick, Tick{36'000});
  EXPECT_EQ(replay::verify(recording_of("m2")).verdict, replay::Verdict::same);
}

}  // namespace
}  // namespace riposte::test
