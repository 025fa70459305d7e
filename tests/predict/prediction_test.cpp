#include <cmath>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "predict/riposte.h"
#include "replicate/owner_state.hpp"
#include "support/latency/correction_trials.hpp"
#include "support/latency/fake_network.hpp"

namespace riposte::test {
namespace {

using client::Verdict;

/// A trial whose players do what a test says.
class Script : public Trial {
 public:
  using Play = std::function<wire::InputFrame(std::size_t, const Frame&)>;

  Script(std::vector<std::string> players, Play play) : seats_(std::move(players)), play_(std::move(play)) {}
  std::vector<std::string> seats() const override { return seats_; }
  wire::InputFrame play(std::size_t seat, const Frame& frame) override { return play_(seat, frame); }

 private:
  std::vector<std::string> seats_;
  Play play_;
};

std::string hero(const char* unit, int team, double z, const char* more = "") {
  return fmt::format(R"("unit": "{}", "team": {}, "position": [0, 0, {}], "yaw": {}{})", unit, team, z, z > 0 ? 180 : 0,
                     more);
}

bool is_at(const Frame& frame, double seconds) { return std::abs(frame.now - seconds) < 0.008; }

/// Holds a fight's predicted events to their promise.
class WatchedBrawl : public BrawlTrial {
 public:
  WatchedBrawl() : BrawlTrial(1) {}

  wire::InputFrame play(std::size_t seat, const Frame& frame) override {
    Heard& mine = heard.at(seat);
    std::ranges::copy_if(frame.events, std::back_inserter(mine.from_server), predict::is_predictable, &Event::kind);
    for (const client::PredictedEvent& told : frame.predicted) {
      const bool is_first = told.verdict == Verdict::predicted || told.verdict == Verdict::unforeseen;
      EXPECT_EQ(is_first, mine.ids.insert(told.id).second);
      EXPECT_EQ(mine.open.erase(told.id), is_first ? 0U : 1U);
      if (told.verdict == Verdict::predicted) mine.open[told.id] = told.event.tick;
      if (told.verdict == Verdict::confirmed || told.verdict == Verdict::unforeseen) mine.settled.push_back(told.event);
    }
    for (const auto& entry : mine.open) EXPECT_LT(frame.session.world().tick - entry.second, 30);
    return BrawlTrial::play(seat, frame);
  }

  struct Heard {
    std::set<std::uint32_t> ids;
    std::map<std::uint32_t, Tick> open;
    std::vector<Event> from_server;
    std::vector<Event> settled;
  };
  std::array<Heard, 10> heard;
};

TEST(PredictedEvents, AreEachConfirmedOrWithdrawnOnceAndEveryOneOfTheServersIsToldOnce) {
  WatchedBrawl trial;
  FakeTrial(trial, rough_weather(150, true), true).run(30);
  for (const WatchedBrawl::Heard& heard : trial.heard) {
    EXPECT_GT(heard.from_server.size(), 300U);
    EXPECT_EQ(heard.settled, heard.from_server);
  }
  for (const Verdict verdict : {Verdict::confirmed, Verdict::withdrawn, Verdict::unforeseen})
    EXPECT_GT(trial.contacts[verdict], 5);
}

TEST(PredictedContacts, BringTheirHitStopAtOnceButLeaveDamageAndDeathToTheServer) {
  std::map<Verdict, std::pair<double, Event>> told;
  std::optional<double> frozen_at;
  Script script({hero("knight", 1, 0), hero("knight", 2, 1.5, R"(, "hp": 1)")},
                [&](std::size_t seat, const Frame& frame) {
                  if (seat != 0) return wire::InputFrame{};
                  for (const client::PredictedEvent& each : frame.predicted) {
                    if (each.event.kind == EventKind::hit) told[each.verdict] = {frame.now, each.event};
                  }
                  if (!frozen_at && frame.self().animations[0].rate == 0) frozen_at = frame.now;
                  if (!told.contains(Verdict::confirmed)) {
                    EXPECT_EQ(frame.picture.units.at(1).unit.hp, 1);
                    EXPECT_THAT(frame.state_of(frame.picture.units[1]), testing::AnyOf("idle", "flinch"));
                  }
                  return wire::InputFrame{.pressed = is_at(frame, 0.5) ? frame.button("light") : 0};
                });
  FakeTrial(script, {.round_trip_ms = 150}, false).run(3);
  ASSERT_EQ(told.size(), 2U);
  EXPECT_EQ(frozen_at, told[Verdict::predicted].first);
  EXPECT_EQ(told[Verdict::predicted].second.amount, 0);
  EXPECT_GT(told[Verdict::confirmed].second.amount, 0);
  EXPECT_EQ(told[Verdict::confirmed].second.tick, told[Verdict::predicted].second.tick);
  EXPECT_GT(told[Verdict::confirmed].first - told[Verdict::predicted].first, 0.15);
}

TEST(PredictedEvents, AreWithdrawnWhenTheSessionEndsBeforeTheServerHasSpoken) {
  Script script({hero("gunner", 1, 0)},
                [](std::size_t, const Frame& frame) { return wire::InputFrame{.held = frame.button("light")}; });
  FakeTrial run(script, {.round_trip_ms = 300}, false);
  run.run(3);
  client::Session& session = run.clients[0]->session;
  session.take_predicted(run.fake.now());
  session.fail("the player has gone to bed");
  EXPECT_THAT(session.take_predicted(run.fake.now()),
              testing::AllOf(testing::SizeIs(testing::Ge(3U)),
                             testing::Each(testing::Field(&client::PredictedEvent::verdict, Verdict::withdrawn))));
}

TEST(PredictedPictures, SpendAmmunitionAndStartACooldownBeforeTheServerHasHeard) {
  int checked = 0;
  Script script({hero("gunner", 1, 0)}, [&](std::size_t, const Frame& frame) {
    const auto waits = [](const std::optional<wire::Own>& own) {
      return std::ranges::any_of(own.value_or(wire::Own{}).skills,
                                 [](const wire::OwnSkill& s) { return s.ready_in > 100; });
    };
    if (is_at(frame, 0.7)) {
      ++checked;
      EXPECT_TRUE(waits(frame.picture.own));
      EXPECT_FALSE(waits(frame.session.own()));
      EXPECT_NE(frame.picture.own.value_or(wire::Own{}).items, frame.session.own().value_or(wire::Own{}).items);
    }
    return wire::InputFrame{.pressed = is_at(frame, 0.5) ? frame.button("heavy") : 0};
  });
  FakeTrial(script, {.round_trip_ms = 300}, false).run(3);
  EXPECT_EQ(checked, 1);
}

TEST(Corrections, NameTheFirstFieldThatDifferedAndAreSmoothedAway) {
  std::vector<client::Correction> corrections;
  std::vector<double> drawn;
  Script script({hero("knight", 1, 0)}, [&](std::size_t, const Frame& frame) {
    std::ranges::copy(frame.corrections, std::back_inserter(corrections));
    drawn.push_back(frame.self().position[2]);
    return wire::InputFrame{.move_z = static_cast<std::int16_t>(frame.now > 1 && frame.now < 2 ? wire::full_move : 0)};
  });
  FakeTrial run(script, {.round_trip_ms = 100}, true);
  run.run(1.9);
  // The first fifth of a second of its run is lost, so the server starts it late.
  run.fake.weather.blocks_udp = true;
  run.run(0.3);
  run.fake.weather.blocks_udp = false;
  run.run(2);
  ASSERT_FALSE(corrections.empty());
  const client::Correction worst = std::ranges::max(corrections, {}, &client::Correction::distance);
  EXPECT_EQ(worst.field, "position.z");
  EXPECT_TRUE(worst.was_input_late);
  EXPECT_GT(worst.distance, 0.5);
  for (std::size_t i = 1; i < drawn.size(); ++i) EXPECT_LT(std::abs(drawn[i] - drawn[i - 1]), 0.2);
  EXPECT_NEAR(drawn.back(), static_cast<double>(run.fake.unit(1).position.z.to_decimal().raw) / Decimal::scale, 0.001);
}

/// A player shoots one slow missile with a wide spread, straight ahead.
class ScatteredShots : public testing::Test {
 protected:
  static lab::Scenario scenario(std::uint64_t seed) {
    Fight fight;
    fight.tables.add("skills", "id=shot, targeting=aim").add("acts", "state=shot");
    fight.tables.add("states", "id=shot, duration=0.1, on_end=idle, slot=shot")
        .add("unit_skills", "unit=red, slot=shot, skill=shot");
    fight.tables.add("transitions", "state=idle, trigger=press:shot, target=shot");
    fight.tables.add("projectiles", "id=ball, speed=10, lifetime=2, radius=0.01")
        .add("shots", "skill=shot, projectile=ball, spread=12");
    fight.a.more = R"("player": "a")";
    fight.b.position = {50, 0, 0};
    lab::Scenario made = fight.scenario();
    made.world.seed = seed;
    return made;
  }
  static std::uint32_t trigger(const FakeMatch& fake) {
    return fake.match().content().definitions.find_button("shot").value_or(0);
  }
};

TEST_F(ScatteredShots, LeaveAlongTheAimAndBendToTheRealOneUnderTheSameKey) {
  FakeMatch fake(scenario(3), {.snapshot_interval = 3}, {.round_trip_ms = 150});
  FakeClient& client = fake.join(1);
  fake.run(60);
  client.session.tap(trigger(fake));
  std::vector<client::DrawnThing> path;
  for (int i = 0; i < 60; ++i) {
    fake.run();
    client.selector->repeat_controls(fake.now());
    std::ranges::copy(client.session.predicted_picture(fake.now()).value_or(client::Picture{}).things,
                      std::back_inserter(path));
  }
  ASSERT_GT(path.size(), 50U);
  EXPECT_GE(number(path.front().thing.id), predict::first_predicted_id);
  EXPECT_EQ(path.back().thing.id, EntityId{1});
  EXPECT_THAT(path, testing::Each(testing::Field(&client::DrawnThing::key, path.front().thing.id)));
  EXPECT_EQ(path[8].position[0], 0);
  const Vec3 heading = fake.world().projectiles.at(0).heading;
  const double slope = static_cast<double>(heading.x.raw) / static_cast<double>(heading.z.raw);
  ASSERT_GT(std::abs(slope), 0.02);
  EXPECT_NEAR(path.back().position[0], slope * (path.back().position[2] - path.front().position[2]), 0.03);
  for (std::size_t i = 1; i < path.size(); ++i)
    EXPECT_LT(std::abs(path[i].position[0] - path[i - 1].position[0]), 0.06);
}

TEST_F(ScatteredShots, AreNeverToldExactlySinceThatWouldGiveAwayARoll) {
  FakeMatch fake(scenario(3), {.snapshot_interval = 3});
  fake.join(1).session.tap(trigger(fake));
  fake.run(30);
  ASSERT_EQ(fake.world().projectiles.size(), 1U);
  wire::OwnerState state;
  replicate::owner_state_of(fake.world(), fake.match().content().definitions, fake.unit(1),
                            {[](UnitId) { return true; }, [](EntityId) { return true; }}, state);
  replicate::OwnerRecords told;
  ASSERT_TRUE(replicate::read_owner_state(state, told));
  EXPECT_THAT(told.world.projectiles, testing::IsEmpty());
}

TEST(PredictedRiders, SteerTheirMountAtOnceAndAreNeverCorrected) {
  std::vector<std::string> corrected;
  std::optional<double> set_off_at;
  std::optional<std::array<double, 3>> seated_at;
  Script script({hero("lancer", 1, 0)}, [&](std::size_t, const Frame& frame) {
    const client::DrawnUnit& self = frame.self();
    if (is_at(frame, 3.9)) seated_at = self.position;
    if (seated_at && !set_off_at && self.position != *seated_at) set_off_at = frame.now;
    for (const client::Correction& correction : frame.corrections) {
      if (frame.now > 3.5) corrected.push_back(correction.field);
    }
    if (frame.now > 3.5) {
      EXPECT_NE(self.unit.parent, UnitId::none);
    }
    wire::InputFrame input{.pressed = is_at(frame, 0.5) ? frame.button("ability_1")
                                      : is_at(frame, 2) ? frame.button("take")
                                                        : 0};
    if (frame.now >= 4) (frame.now < 5.5 ? input.move_z : input.move_x) = wire::full_move;
    return input;
  });
  FakeTrial(script, {.round_trip_ms = 150}, false).run(8);
  EXPECT_THAT(set_off_at, testing::Optional(testing::Lt(4.06)));
  EXPECT_THAT(corrected, testing::IsEmpty());
}

TEST(PredictedGrabs, CarryTheVictimBeforeTheServerHasHeard) {
  std::optional<double> predicted_at;
  std::optional<double> told_at;
  Script script({hero("knight", 1, 0), hero("mage", 2, 1.2)}, [&](std::size_t seat, const Frame& frame) {
    if (seat != 0) return wire::InputFrame{};
    if (!predicted_at && frame.picture.units.size() == 2 && frame.picture.units[1].unit.parent != UnitId::none)
      predicted_at = frame.now;
    if (!told_at && std::ranges::count(frame.events, EventKind::attach, &Event::kind) > 0) told_at = frame.now;
    return wire::InputFrame{.pressed = is_at(frame, 0.5) ? frame.button("special") : 0};
  });
  FakeTrial(script, {.round_trip_ms = 150}, false).run(3);
  EXPECT_THAT(predicted_at, testing::Optional(testing::DoubleNear(0.82, 0.05)));
  EXPECT_THAT(told_at, testing::Optional(testing::Gt(0.97)));
}

TEST(InputClocks, FollowARouteThatChangesSoThatInputsAreOnTimeAndNoEarlierThanTheyNeedBe) {
  Script script({hero("knight", 1, 0)}, [](std::size_t, const Frame&) { return wire::InputFrame{}; });
  FakeTrial run(script, {.round_trip_ms = 20}, true);
  const auto late = [&] { return run.clients[0]->session.own().value_or(wire::Own{}).frames_late; };
  for (const int round_trip : {20, 300, 60, 110, 0}) {
    run.fake.weather.round_trip_ms = round_trip;
    run.run(6);
    const std::uint32_t before = late();
    for (int tick = 0; tick < 120; ++tick) {
      run.fake.run();
      ASSERT_LE(run.fake.match().seats().at(1).inputs.received() - run.fake.world().tick, 2) << round_trip;
    }
    EXPECT_EQ(late(), before) << round_trip;
  }
}

TEST(InputClocks, ComeBackAfterTheServerHasStalledForAnyTime) {
  for (const double stall : {0.2, 0.6, 1.0, 3.0}) {
    double drawn = 0;
    Script script({hero("knight", 1, 0)}, [&](std::size_t, const Frame& frame) {
      drawn = frame.picture.tick;
      return wire::InputFrame{};
    });
    FakeTrial run(script, {.round_trip_ms = 50}, true);
    run.run(3);
    const auto ticking = std::exchange(run.fake.around_tick, [](const auto&) {});
    run.run(stall);
    run.fake.around_tick = ticking;
    run.run(1.5);
    EXPECT_EQ(run.fake.match().seats().at(1).inputs.applied(), run.fake.world().tick) << stall;
    EXPECT_NEAR(drawn, number(run.fake.world().tick) + 2, 3) << stall;
  }
}

/// A knight runs straight ahead, and notes how its picture moves.
class Runner : public Script {
 public:
  Runner() : Script({hero("knight", 1, 0)}, {}) {}
  wire::InputFrame play(std::size_t /*seat*/, const Frame& frame) override {
    if (last_tick > 0) steps.add(frame.picture.tick - last_tick);
    last_tick = frame.picture.tick;
    return {.move_z = wire::full_move};
  }

  Readings steps;  ///< In ticks, from each picture to the next.
  double last_tick = 0;
};

TEST(InputClocks, KeepTheirPlaceWhenSnapshotsAreOnlyHeldUp) {
  for (const int stall_ms : {800, 1300, 3000}) {
    Runner runner;
    FakeTrial run(runner, {.round_trip_ms = 50}, false);
    run.run(3);
    // One slow message each way holds up all behind it.
    run.fake.weather.round_trip_ms = 2 * stall_ms;
    run.fake.run(3);
    run.fake.weather.round_trip_ms = 50;
    run.run(stall_ms / 1000.0 + 0.3);
    EXPECT_EQ(run.fake.match().seats().at(1).inputs.applied(), run.fake.world().tick) << stall_ms;
    EXPECT_NEAR(runner.last_tick, number(run.fake.world().tick) + 2, 4) << stall_ms;
  }
}

TEST(PredictedPictures, NeverGoBackOnAStreamThatStalls) {
  Runner runner;
  FakeTrial(runner, {170, 20, 2}, false).run(60);
  EXPECT_GE(runner.steps.quantile(0), 0);
  EXPECT_LT(runner.steps.share_below(0.9), 0.01);
}

TEST(PredictedPictures, RunEvenlyWithARoundTripOfASecond) {
  Runner runner;
  FakeTrial run(runner, {.round_trip_ms = 1000}, false);
  run.run(8);
  runner.steps = {};
  run.run(5);
  EXPECT_GT(runner.steps.quantile(0), 0.9);
  EXPECT_EQ(run.fake.match().seats().at(1).inputs.applied(), run.fake.world().tick);
}

TEST(Corrections, AreNotReportedForTheRoundingOfAnotherUnitsPlace) {
  int corrections = 0;
  Script script({hero("knight", 1, 0), hero("knight", 2, 6)}, [&](std::size_t seat, const Frame& frame) {
    if (seat == 1) return wire::InputFrame{.move_x = 3000};
    corrections += frame.now > 1 ? static_cast<int>(frame.corrections.size()) : 0;
    return wire::InputFrame{.pressed = is_at(frame, 0.1) ? frame.button("lock") : 0};
  });
  FakeTrial run(script, {.round_trip_ms = 80}, false);
  run.run(6);
  EXPECT_EQ(run.fake.unit(1).lock, UnitId{2});
  EXPECT_EQ(corrections, 0);
}

TEST(Rewinds, AreCutToWhatTheRoundTripThatTheServerMeasuresAccountsFor) {
  const auto granted = [](int round_trip_ms) {
    Script cheat({hero("gunner", 1, 0)},
                 [](std::size_t, const Frame&) { return wire::InputFrame{.view_tick = Tick{1}}; });
    FakeTrial run(cheat, {.round_trip_ms = round_trip_ms}, false, 1, 0);
    run.run(3);
    return run.fake.unit(1).input.rewind;
  };
  EXPECT_EQ(granted(0), 11);
  EXPECT_EQ(granted(60), 15);
  EXPECT_EQ(granted(200), 18);
}

/// A predictor of the C header, which is given all that a fake client is.
class CPredictors : public testing::Test {
 protected:
  CPredictors() {
    fake.join(1, false, 0,
              [this](ByteView message) {
                // The tables come in parts, and are joined first so that it is their checksum that is changed.
                const std::optional<ByteView> whole = is_of_another_release ? *parts.take(message) : message;
                if (!whole) return;
                Bytes bytes(whole->begin(), whole->end());
                if (is_of_another_release && wire::packed_kind(bytes) == wire::PackedKind::tables) ++bytes.back();
                waiting.push_back(std::move(bytes));
              })
        .controls = {};
  }

  void play(int ticks, riposte_controls controls) {
    for (int i = 0; i < ticks; ++i, controls.pressed = 0) {
      const double now = client::seconds_of(fake.now());
      for (const Bytes& message : std::exchange(waiting, {}))
        ASSERT_GE(riposte_receive(predictor.get(), message.data(), static_cast<std::uint32_t>(message.size()), now), 0);
      Bytes inputs(RIPOSTE_INPUTS_BYTES);
      if (riposte_update(predictor.get(), &controls, now) > 0) {
        inputs.resize(riposte_inputs(predictor.get(), now, 1, inputs.data()));
        fake.room->receive(match::ClientId{1}, inputs, match::Transport::stream, fake.output);
      }
      tick = riposte_draw(predictor.get(), now);
      fake.run();
    }
  }

  bool is_of_another_release =
      std::string_view(testing::UnitTest::GetInstance()->current_test_info()->name()).starts_with("OfAnother");
  wire::PartJoiner parts;
  std::vector<Bytes> waiting;
  FakeMatch fake{
      scenario_of(
          R"({"ticks": 0, "units": [{"name": "a", "unit": "mage", "team": 1, "position": [0, 0, 0], "player": "a"},
    {"name": "b", "unit": "knight", "team": 2, "position": [30, 0, 0]}]})",
          builtin_pack()),
      {.snapshot_interval = 3}};
  std::unique_ptr<riposte_predictor, void (*)(riposte_predictor*)> predictor{riposte_create(), riposte_destroy};
  double tick = 0;
};

TEST_F(CPredictors, MakeTheInputsAndListWhatToDrawIntoTheRoomThatTheyAreGiven) {
  EXPECT_EQ(riposte_epoch(predictor.get()), 0U);
  play(30, {});
  play(30, {.move_z = 2,
            .aim_yaw = -90,
            .aim_pitch = std::nan(""),
            .pressed = fake.match().content().definitions.find_button("light").value_or(0)});
  EXPECT_EQ(riposte_epoch(predictor.get()), 1U);
  EXPECT_NEAR(tick, 60, 2);
  std::array<riposte_unit, 2> units{};
  EXPECT_EQ(riposte_units(predictor.get(), units.data(), 1), 2U);
  EXPECT_EQ(units[1].id, 0U);
  EXPECT_EQ(units[0].is_own, 1U);
  EXPECT_EQ(units[0].aim_yaw, 270);
  EXPECT_NEAR(units[0].position[2], static_cast<double>(fake.unit(1).position.z.to_decimal().raw) / Decimal::scale,
              0.1);
  EXPECT_GT(units[0].position[2], 1);
  riposte_thing bolt{};
  EXPECT_EQ(riposte_things(predictor.get(), &bolt, 1), 1U);
  EXPECT_LT(bolt.velocity[0], -5);
  riposte_resource mana{};
  EXPECT_EQ(riposte_resources(predictor.get(), &mana, 1), 1U);
  EXPECT_LT(mana.amount, mana.max);
  EXPECT_EQ(riposte_skills(predictor.get(), nullptr, 0), 7U);
  std::vector<std::uint32_t> launches;
  for (riposte_event event; riposte_take_event(predictor.get(), &event) != 0;) {
    if (event.kind == number(EventKind::launch)) launches.push_back(event.verdict);
  }
  EXPECT_THAT(launches, testing::ElementsAre(RIPOSTE_PREDICTED, RIPOSTE_CONFIRMED));
  EXPECT_STREQ(riposte_error(predictor.get()), "");

  const std::array<std::uint8_t, 2> cut_short{1, 0};
  EXPECT_EQ(riposte_receive(predictor.get(), cut_short.data(), cut_short.size(), 0), -1);
  EXPECT_THAT(riposte_error(predictor.get()), testing::HasSubstr("malformed"));
}

TEST_F(CPredictors, OfAnotherReleaseDrawNothingAndSayWhyButStillMakeTheInputs) {
  play(60, {.move_z = 1});
  EXPECT_EQ(tick, 0);
  EXPECT_STRNE(riposte_error(predictor.get()), "");
  EXPECT_GT(fake.unit(1).position.z, Fixed::whole(3));
}

}  // namespace
}  // namespace riposte::test
