#include <gmock/gmock.h>

#include "match/limits.hpp"
#include "replay/compare/verify.hpp"
#include "replay/format/packed_rows.hpp"
#include "replicate/view.hpp"
#include "report/result.hpp"
#include "sim/state/world_hash.hpp"
#include "support/host/fake_match.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"

namespace riposte::test {
namespace {

using client::Status;
using match::Cause;
using testing::HasSubstr;
using wire::ErrorCode;

std::string change_of_rules() { return "under rules version " + std::to_string(sim::rules_version) + " in place of 2"; }

class HostedRooms : public testing::Test, public Fight {
 protected:
  HostedRooms() {
    a.more = R"("player": "ada", "cosmetic": {"hat": 1})";
    b.more = R"("player": "bo")";
  }
  void duel_to_the_death() {
    tables.add("modes", "id=duel, kind=last_team, countdown=0");
    more = R"("mode": "duel")";
    b.more += R"(, "hp": 1)";
  }
  FakeMatch& open() { return *(fake = std::make_unique<FakeMatch>(scenario(), hosting)); }
  std::filesystem::path recording() const {
    write_blocks(folder / "m.rpl", fake->blocks);
    return folder / "m.rpl";
  }
  replay::Recovered recover() const {
    replay::Reader reader = *replay::Reader::open(recording());
    return *replay::recover(reader);
  }
  /// Takes up the recording as a new server would, and gives how.
  std::string resume() {
    replay::Recovered recovered = recover();
    std::filesystem::resize_file(folder / "m.rpl", recovered.good_bytes);
    fake = std::make_unique<FakeMatch>(
        std::make_unique<match::Match>(std::move(recovered.checkpoint), "so" + recovered.caveat));
    fake->blocks = read_blocks(folder / "m.rpl");
    return recovered.caveat;
  }
  /// As if a release with other rules had written every block so far.
  void age_the_recording() const {
    change_ticks(fake->blocks, [](replay::TickRecord& record) {
      if (record.keyframe) record.keyframe->rules_version = 2;
    });
  }

  replay::Hosting hosting{.snapshot_interval = 3};
  std::unique_ptr<FakeMatch> fake;
  TempFolder folder;
};

TEST_F(HostedRooms, CreditALeaverWithNothingThatTheAiDidInItsPlaceEvenAcrossACrash) {
  hosting.ai_holds_seats = true;
  b.more += R"(, "hp": 50)";
  FakeClient& ada = open().join(1);
  fake->join(2);
  fake->run(30);
  ada.session.tap(1);
  fake->run(90);
  fake->room->receive(ada.id, wire::encode(wire::Leave{}), match::Transport::stream, fake->output);
  fake->run(18);
  resume();
  fake->join(2);
  fake->run(1200);
  fake->room->end(Cause::ended, fake->output);
  const replay::Checkpoint& last = fake->output.finished_matches.at(0).last;
  report::Json players = report::result_of(last)["players"];
  report::Json& left = players["ada"];
  const double played = static_cast<double>(number(last.world.tick)) / 60;
  EXPECT_EQ(std::tuple(left["left"], left["connected_seconds"], left["hits"], left["damage_dealt"], left["kills"]),
            std::tuple(true, 2, 1, 40, 0));
  EXPECT_EQ(left["kills_by_unit"].dump(), "{}");
  EXPECT_EQ(std::tuple(left["ai"]["kills"], left["ai"]["damage_dealt"], left["ai"]["kills_by_unit"].dump()),
            std::tuple(1, 10, R"({"blue":1})"));
  EXPECT_NEAR(left["ai"]["seconds"].get<double>(), played - 2, 0.03);
  EXPECT_EQ(std::tuple(players["bo"]["left"], players["bo"]["disconnections"], players["bo"]["deaths"]),
            std::tuple(false, 0, 1));
  EXPECT_NEAR(players["bo"]["connected_seconds"].get<double>(), played, 0.01);
}

TEST_F(HostedRooms, StandStillForAPauseThatARuleCallsAndThenTakeInputAgain) {
  tables.add("modes", "id=fair, kind=custom, countdown=0")
      .add("rules", "mode=fair, id=breather, occasion=damage")
      .add("rule_acts", "mode=fair, rule=breather, step=1, act=pause, time=5");
  more = R"("mode": "fair")";
  FakeClient& ada = open().join(1, true);
  fake->run(30);
  ada.session.tap(1);
  fake->run(60);
  const Tick hit = fake->world().tick;
  EXPECT_TRUE(ada.session.is_waiting());
  EXPECT_EQ(ada.events.back().kind, EventKind::pause);
  fake->run(200);
  EXPECT_EQ(fake->world().tick, hit);
  fake->run(200);
  EXPECT_NEAR(static_cast<double>(fake->world().tick - hit), 460 - 300 - 18, 4);
  ada.session.tap(1);
  fake->run(40);
  EXPECT_EQ(fake->unit(1).match_stats.hits, 2);
}

TEST_F(HostedRooms, AreNotAbandonedInAPauseButExpireAfterADayOfIt) {
  hosting.abandon_seconds = 1;
  open().match().order(std::array{sim::OrderedAct{.kind = sim::RuleActKind::pause}}, "");
  fake->run(1);
  for (std::int64_t tick = 0; tick < sim::longest_act_seconds * 60; ++tick) fake->room->tick(fake->output);
  EXPECT_TRUE(fake->output.finished_matches.empty());
  fake->run(1);
  EXPECT_EQ(fake->output.finished_matches.at(0).cause, Cause::expired);
}

TEST_F(HostedRooms, EndAgainOnTheSameTickIfTheirResultWasNeverStored) {
  open().join(1);
  fake->run(30);
  fake->room->end(Cause::ended, fake->output);
  fake->run(1);
  const sim::World last = fake->output.finished_matches.at(0).last.world;
  resume();
  fake->run(1);
  EXPECT_EQ(fake->output.finished_matches.at(0).cause, Cause::ended);
  EXPECT_EQ(sim::hash(fake->output.finished_matches.at(0).last.world), sim::hash(last));
}

TEST_F(HostedRooms, PassAMessageOnlyToThoseThatItIsForAndSendBackOneTooMany) {
  using enum wire::MessageTarget;
  others.push_back({"c", "red", 1, {5, 0, 0}, 0, R"("player": "cy")"});
  const std::array clients{&open().join(1), &fake->join(2), &fake->join(3), &fake->join(0)};
  fake->run(10);
  const auto heard_after = [&](std::size_t sender, const wire::CustomMessage& message) {
    fake->room->receive(clients.at(sender)->id, wire::encode(wire::ClientMessage(message)), match::Transport::stream,
                        fake->output);
    fake->carry();
    fake->run(1);
    std::string heard;
    for (FakeClient* client : clients) {
      const std::vector<wire::CustomMessage> got = client->session.take_messages();
      heard += got.empty() ? "-" : got.front().dropped ? "x" : std::to_string(got.front().sender);
    }
    return heard;
  };
  EXPECT_EQ(heard_after(0, {all, 0, "hi", 2}), "1111");
  EXPECT_EQ(heard_after(0, {team, 2, "hi"}), "1-1-");
  EXPECT_EQ(heard_after(0, {seat, 2, "hi"}), "-1--");
  EXPECT_EQ(heard_after(0, {backend, 0, "hi"}), "----");
  EXPECT_EQ(heard_after(3, {all, 0, "behind you"}), "---x");
  for (int more_of_the_burst = 0; more_of_the_burst < 6; ++more_of_the_burst)
    EXPECT_EQ(heard_after(0, {seat, 2}), "-1--");
  EXPECT_EQ(heard_after(0, {seat, 2}), "x---");
  fake->run(12);
  EXPECT_EQ(heard_after(0, {seat, 2}), "-1--");
  heard_after(1, {all, 0, "\xFF"});
  EXPECT_EQ(clients[1]->session.error_code(), ErrorCode::bad_message);
}

TEST_F(HostedRooms, ShowASpectatorWithATeamOnlyWhatThatTeamsPlayersSee) {
  hosting.interest_radius = 10 * wire::steps_per_metre;
  b.position = {0, 0, 50};
  others = {{"near", "blue", 2, {5, 0, 0}}, {"far", "red", 1, {0, 0, 52}}};
  open().join(1);
  FakeClient& bo = fake->join(2);
  FakeClient& everything = fake->join(0);
  fake->spectated_team = 1;
  FakeClient& coach = fake->join(0);
  fake->run(10);
  bo.session.tap(1);
  fake->run(60);
  const auto states_of_bo = [](const FakeClient& client) {
    return std::ranges::count_if(client.events, [](const Event& event) { return event.unit == UnitId{2}; });
  };
  EXPECT_EQ(everything.session.world().units.size(), 4);
  EXPECT_GT(states_of_bo(everything), 0);
  ASSERT_EQ(coach.session.world().units.size(), 2);
  EXPECT_EQ(coach.session.world().units[1].id, UnitId{3});
  EXPECT_EQ(states_of_bo(coach), 0);
}

TEST_F(HostedRooms, StandStillUntilEveryPlayerIsInAndTakeNoPressMeanwhile) {
  hosting.wait_seconds = 30;
  FakeClient& ada = open().join(1);
  fake->run(600);
  ada.session.tap(1);
  fake->run(600);
  EXPECT_TRUE(ada.session.is_waiting());
  EXPECT_EQ(ada.session.world().tick, Tick{1});
  EXPECT_EQ(ada.session.seats().at(1).cosmetic, R"({"hat":1})");
  fake->join(2);
  fake->run(59);
  EXPECT_FALSE(ada.session.is_waiting());
  EXPECT_EQ(ada.session.world().tick, Tick{60});
  EXPECT_THAT(ada.events, testing::IsEmpty());
}

TEST_F(HostedRooms, BeginWithoutALatePlayerWhoThenFindsItsUnit) {
  hosting.wait_seconds = 2;
  open().join(1).session.tap(1);
  fake->run(180);
  EXPECT_EQ(fake->world().tick, Tick{62});
  const FakeClient& bo = fake->join(2);
  fake->run(1);
  EXPECT_EQ(bo.session.world(), replicate::view_of(fake->world(), fake->match().content().definitions));
  EXPECT_EQ(bo.session.own_unit()->id, UnitId{2});
}

TEST_F(HostedRooms, GiveTheSameUnitToANewConnectionWhileTheOldLooksAlive) {
  FakeClient& old = open().join(1);
  old.controls = [](FakeClient&) { return wire::InputFrame{.move_x = wire::full_move}; };
  fake->run(30);
  const std::int32_t reached = old.session.own_unit()->x;
  ASSERT_GT(reached, 500);
  const FakeClient& fresh = fake->join(1, false, old.session.welcome().epoch);
  fake->run(30);
  EXPECT_EQ(old.session.error_code(), ErrorCode::replaced);
  EXPECT_EQ(fresh.session.welcome().epoch, 2U);
  EXPECT_EQ(fresh.session.own_unit()->id, UnitId{1});
  EXPECT_EQ(fresh.session.own_unit()->x, reached);
}

TEST_F(HostedRooms, HaveAnAiHoldASeatWhileItsPlayerIsGoneOrSilent) {
  hosting.ai_holds_seats = true;
  tables.set("attributes", "", "hp=100000");
  const auto is_held = [&] { return fake->unit(1).ai.profile != sim::AiIndex::none; };
  FakeClient& ada = open().join(1);
  fake->join(2);
  fake->run(60);
  EXPECT_FALSE(is_held());
  const auto controls = std::exchange(ada.controls, {});
  fake->run(120);
  EXPECT_FALSE(is_held());
  fake->run(120);
  EXPECT_TRUE(is_held());
  EXPECT_LT(fake->unit(2).hp, 100'000);
  ada.controls = controls;
  fake->run();
  EXPECT_FALSE(is_held());
  fake->room->drop(ada.id);
  fake->run(60);
  EXPECT_TRUE(is_held());
  EXPECT_EQ(fake->unit(1).input.rewind, 0);
  EXPECT_EQ(replay::verify(recording()).verdict, replay::Verdict::cut_off);
}

TEST_F(HostedRooms, TellNoOneTheResultUntilItIsStored) {
  duel_to_the_death();
  FakeClient& ada = open().join(1);
  ada.session.tap(1);
  fake->run(120);
  ASSERT_EQ(fake->output.finished_matches.size(), 1U);
  EXPECT_EQ(report::result_of(fake->output.finished_matches[0].last)["players"]["ada"]["kills_by_unit"].dump(),
            R"({"blue":1})");
  EXPECT_EQ(ada.session.world().scoreboard.phase, wire::Phase::playing);
  EXPECT_EQ(std::ranges::count(ada.events, EventKind::death, &Event::kind), 0);
  EXPECT_EQ(fake->join(2).session.reason(), "the match is over");

  fake->room->announce(fake->output);
  fake->run();
  EXPECT_EQ(ada.session.world().scoreboard.winner, 1);
  EXPECT_EQ(ada.events.back().kind, EventKind::result);
  EXPECT_EQ(ada.session.status(), Status::ended);
}

TEST_F(HostedRooms, LetTheirClientsGoUntoldIfTheResultCannotBeStored) {
  duel_to_the_death();
  FakeClient& ada = open().join(1);
  ada.session.tap(1);
  fake->run(600);
  EXPECT_THAT(ada.session.reason(), HasSubstr("not stored yet"));
  EXPECT_EQ(ada.session.world().scoreboard.phase, wire::Phase::playing);

  // A server that died now would come to the same result.
  const std::uint64_t hash = sim::hash(fake->output.finished_matches.at(0).last.world);
  resume();
  fake->run();
  EXPECT_EQ(sim::hash(fake->output.finished_matches.at(0).last.world), hash);
}

TEST_F(HostedRooms, EndOnceAbandonedOrTooLong) {
  hosting.abandon_seconds = 2;
  hosting.max_seconds = 5;
  open().run(600);
  EXPECT_EQ(fake->output.finished_matches.at(0).cause, Cause::abandoned);
  EXPECT_EQ(fake->output.finished_matches.at(0).last.world.tick, Tick{120});
  open().join(2);
  fake->run(600);
  EXPECT_EQ(fake->output.finished_matches.at(0).cause, Cause::expired);
  EXPECT_EQ(fake->output.finished_matches.at(0).last.world.tick, Tick{300});
}

TEST_F(HostedRooms, KeepAKickedPlayerOutAndInTheResultEvenAcrossACrash) {
  FakeClient& ada = open().join(1);
  ada.session.tap(1);
  fake->run(60);
  fake->room->kick(1, "cheating", fake->output);
  fake->run();
  EXPECT_EQ(std::pair(ada.session.error_code(), ada.session.reason()),
            std::pair(ErrorCode::kicked, std::string("cheating")));
  EXPECT_EQ(fake->world().units.size(), 1U);
  resume();
  EXPECT_EQ(fake->join(1).session.error_code(), ErrorCode::kicked);
  const report::Json fate = report::result_of(fake->match().checkpoint(fake->output))["players"]["ada"];
  EXPECT_EQ(fate["kicked"], true);
  EXPECT_EQ(fate["damage_dealt"], 40);
}

TEST_F(HostedRooms, AdmitOnlyToSeatsThatTheyHaveAndAtMost64Spectators) {
  EXPECT_EQ(open().join(3).session.error_code(), ErrorCode::bad_token);
  for (std::size_t i = 0; i < match::max_spectators; ++i) ASSERT_EQ(fake->join(0).session.status(), Status::playing);
  EXPECT_EQ(fake->join(0).session.error_code(), ErrorCode::match_full);
  EXPECT_EQ(fake->join(1).session.status(), Status::playing);
}

TEST_F(HostedRooms, ResumeFromAnyMomentWithinAFifthOfASecondAndGoOnVerifying) {
  others = {{"c", "blue", 3, {2, 0, 0}, 0, R"("ai": "simple")"}};
  a.more += R"(, "respawn": 1)";
  b.more += R"(, "respawn": 1)";
  Dice dice(1);
  open();
  for (int crash = 0; crash < 30; ++crash) {
    for (const int seat : {1, 2}) {
      fake->join(static_cast<std::uint16_t>(seat)).controls = [&](FakeClient&) {
        return wire::InputFrame{.move_x = dice.between<std::int16_t>(-999, 999), .pressed = dice.one_in(20) ? 1U : 0};
      };
    }
    std::map<Tick, std::uint64_t> hashes{{fake->world().tick, sim::hash(fake->world())}};
    for (auto left = dice.between(1, 100); left > 0; --left) {
      fake->run();
      hashes[fake->world().tick] = sim::hash(fake->world());
    }
    ASSERT_EQ(resume(), "");
    ASSERT_LT(hashes.rbegin()->first - fake->world().tick, 12);
    ASSERT_EQ(sim::hash(fake->world()), hashes.at(fake->world().tick));
  }
  fake->room->end(Cause::ended, fake->output);
  fake->carry();
  fake->blocks.push_back(fake->output.finished_matches.at(0).ending.value_or(replay::Block{}));
  const replay::Verification verification = replay::verify(recording());
  EXPECT_EQ(verification.verdict, replay::Verdict::same) << verification.message;
  EXPECT_GT(verification.last_good_tick, Tick{1200});
}

TEST_F(HostedRooms, WaitTenSecondsForTheirPlayersOnceResumed) {
  open().join(1);
  fake->run(120);
  resume();
  fake->run(599);
  EXPECT_EQ(fake->world().tick, Tick{121});
  fake->run();
  EXPECT_EQ(fake->world().tick, Tick{122});
}

TEST_F(HostedRooms, DoNotWaitOnceResumedForAPlayerWhoHadLeftButDoForOneWhoHadComeBack) {
  const auto waits_with_only_ada = [&] {
    resume();
    fake->join(1);
    fake->run();
    return fake->match().is_waiting();
  };
  open().join(1);
  const FakeClient& bo = fake->join(2);
  fake->run(100);
  fake->room->drop(bo.id);
  fake->run(60);
  EXPECT_FALSE(waits_with_only_ada());
  EXPECT_FALSE(waits_with_only_ada());
  fake->join(2);
  fake->run(60);
  EXPECT_TRUE(waits_with_only_ada());
  EXPECT_TRUE(waits_with_only_ada());
}

TEST_F(HostedRooms, SayInASaveWhoHadLeft) {
  open().join(1);
  fake->run(5);
  fake->blocks = replay::blocks_of(fake->match().checkpoint(fake->output), "saved");
  EXPECT_THAT(recover().checkpoint.away, testing::ElementsAre(2));
}

TEST_F(HostedRooms, TakeOneKeyframeASecondHoweverOftenAPlayerComesAndGoes) {
  open();
  for (int i = 0; i < 150; ++i) {
    const FakeClient& ada = fake->join(1);
    fake->run();
    fake->room->drop(ada.id);
    fake->run();
  }
  EXPECT_EQ(std::ranges::count_if(fake->blocks, [](const replay::Block& block) { return block.keyframe.has_value(); }),
            6);
}

TEST_F(HostedRooms, AreNotResumedOnceThatIsCalledOff) {
  open().run(100);
  for (const int ticks : {0, 50, 110}) {
    replay::Reader reader = *replay::Reader::open(recording());
    int asked = 0;
    EXPECT_FALSE(replay::recover(reader, replay::content_of, [&] { return ++asked > ticks; }));
    EXPECT_LE(asked, ticks + 2);
  }
}

TEST_F(HostedRooms, ResumeTheirWholeWaitIfTheyHadNotBegunWhateverWasDoneMeanwhile) {
  hosting.wait_seconds = 60;
  open();
  for (int i = 0; i < 100; ++i) {
    fake->match().note({replay::NoteKind::mark, "a mark"});
    fake->run();
  }
  resume();
  fake->run(3599);
  EXPECT_TRUE(fake->match().is_waiting());
  fake->run(2);
  resume();
  fake->run(600);
  EXPECT_FALSE(fake->match().is_waiting());
}

TEST_F(HostedRooms, LoseNoTickWhenSuspendedEvenUnderOtherRules) {
  const FakeClient& ada = open().join(1);
  fake->run(100);
  fake->room->suspend(fake->output);
  fake->run();
  EXPECT_EQ(ada.session.status(), Status::reconnecting);
  EXPECT_EQ(replay::verify(recording()).last_good_tick, Tick{101});
  age_the_recording();
  EXPECT_EQ(resume(), ", at its last keyframe, undoing 0 ticks, " + change_of_rules());
  EXPECT_EQ(fake->world().tick, Tick{101});
}

TEST_F(HostedRooms, GoBackToTheLastKeyframeUnderOtherRulesAndTheRecordingSaysSo) {
  open().run(700);
  age_the_recording();
  EXPECT_THAT(resume(), HasSubstr("undoing 96 ticks"));
  EXPECT_EQ(fake->world().tick, Tick{600});
  fake->run();
  const replay::TickRecord last = fake->records().back();
  EXPECT_EQ(last.tick, Tick{601});
  EXPECT_THAT(last.notes.at(0).text, HasSubstr(change_of_rules()));
  EXPECT_EQ(replay::verify(recording()).verdict, replay::Verdict::other_rules);
}

TEST_F(HostedRooms, GoBackToTheLastKeyframeIfLaterTicksDoNotRepeat) {
  open().run(700);
  change_tick(recording(), 650, [](replay::TickRecord& record) { ++record.hash; });
  fake->blocks = read_blocks(folder / "m.rpl");
  EXPECT_THAT(resume(), HasSubstr("which did not come out as recorded"));
  EXPECT_EQ(fake->world().tick, Tick{600});
}

TEST_F(HostedRooms, GoBackToTheLastKeyframeIfLaterTicksAreTooMuchToHold) {
  open().run(700);
  change_ticks(fake->blocks, [](replay::TickRecord& record) {
    if (record.tick > Tick{600}) record.commands.inputs.resize(replay::most_packed_rows / 96 + 1);
  });
  EXPECT_THAT(resume(), HasSubstr("undoing 96 ticks, which have over 4194304 events and commands"));
  EXPECT_EQ(fake->world().tick, Tick{600});
}

}  // namespace
}  // namespace riposte::test
