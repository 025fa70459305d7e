#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "replicate/view.hpp"
#include "support/bulk.hpp"
#include "support/host/fake_match.hpp"

namespace riposte::test {
namespace {

using client::Status;
using match::Transport;

const replay::Hosting usual{.snapshot_interval = 3};

lab::Scenario two_players() {
  Fight fight;
  fight.a.more = R"("player": "a", "respawn": 0.5)";
  fight.b.more = R"("player": "b", "respawn": 0.5)";
  fight.others = {{"c", "blue", 3, {2, 0, 0}, 0, R"("ai": "simple", "respawn": 0.5)"}};
  return fight.scenario();
}

/// Each press that the simulation saw of a unit, tick by tick.
std::vector<sim::Buttons> presses_of(const std::vector<replay::TickRecord>& records, UnitId unit) {
  std::vector<sim::Buttons> presses;
  sim::Buttons held = 0;
  for (const replay::TickRecord& record : records) {
    for (const sim::UnitInput& command : record.commands.inputs) {
      if (command.unit != unit) continue;
      const sim::Buttons pressed =
          command.input.pressed | (command.input.held & ~std::exchange(held, command.input.held));
      if (pressed != 0) presses.push_back(pressed);
    }
  }
  return presses;
}

std::vector<Event> events_for(const std::vector<replay::TickRecord>& records, UnitId unit) {
  std::vector<Event> events;
  for (const replay::TickRecord& record : records)
    std::ranges::copy_if(record.events, std::back_inserter(events),
                         [&](const Event& e) { return !is_private(e.kind) || e.unit == unit; });
  return events;
}

/// It mashes buttons, and remembers each press.
struct Masher {
  Dice dice;
  std::vector<sim::Buttons> presses;
  wire::InputFrame frame;

  wire::InputFrame next() {
    const sim::Buttons before = frame.held;
    frame.pressed = dice.one_in(5) ? 1U << dice.between(0, 4) & ~before : 0;
    if (dice.one_in(10)) frame.held ^= 1U << dice.between(0, 4);
    if (dice.one_in(10)) frame.move_x = dice.between<std::int16_t>(-3000, 3000);
    if (const sim::Buttons pressed = frame.pressed | (frame.held & ~before); pressed != 0) presses.push_back(pressed);
    return frame;
  }
};

/// The first seat is on UDP, and the second on either. Returns the snapshots that went by UDP.
int play_through_bad_weather(const lab::Scenario& scenario, std::uint64_t seed) {
  Dice dice(seed);
  const bool is_worst = seed % 4 == 0;
  const Weather weather{is_worst ? 250 : dice.between<int>(0, 250), dice.between<int>(0, 100),
                        is_worst ? 20 : dice.between<int>(0, 20), dice.between<int>(0, 20)};
  FakeMatch fake(scenario, usual, weather, seed);
  const std::array clients{&fake.join(1, true), &fake.join(2, dice.one_in(2))};
  std::array mashers{Masher{Dice(seed * 2 + 5000)}, Masher{Dice(seed * 2 + 5001)}};
  std::map<Tick, wire::VisibleWorld> truth;
  for (std::size_t i = 0; i < 2; ++i) {
    clients.at(i)->controls = [&masher = mashers.at(i)](FakeClient&) { return masher.next(); };
    clients.at(i)->on_world = [&](const wire::VisibleWorld& world) {
      EXPECT_TRUE(!truth.contains(world.tick) || world == truth[world.tick]);
    };
  }
  const auto run = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) {
      fake.run();
      if (number(fake.world().tick) % 3 == 0)
        truth[fake.world().tick] = replicate::view_of(fake.world(), scenario.content->definitions);
    }
  };
  run(300);
  for (FakeClient* client : clients) client->controls = [](FakeClient&) { return wire::InputFrame{}; };
  run(180);
  const wire::VisibleWorld last = truth.rbegin()->second;
  for (const FakeClient* client : clients) EXPECT_GT(client->session.world().tick, Tick{300});
  fake.room->end(match::Cause::ended, fake.output);
  fake.room->announce(fake.output);
  fake.carry();
  fake.run(240);

  const std::vector<replay::TickRecord> records = fake.records();
  for (std::uint32_t i = 0; i < 2; ++i) {
    EXPECT_EQ(clients.at(i)->session.status(), Status::ended) << clients.at(i)->session.reason();
    EXPECT_EQ(clients.at(i)->session.world(), last);
    EXPECT_EQ(presses_of(records, UnitId{i + 1}), mashers.at(i).presses);
    EXPECT_EQ(clients.at(i)->events, events_for(records, UnitId{i + 1}));
    EXPECT_GT(mashers.at(i).presses.size(), 10U);
  }
  return clients[0]->messages[number(Transport::datagram)];
}

class BadNetworks : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(AHundredSeedsEach, BadNetworks, testing::Range(0, 10));

TEST_P(BadNetworks, ConvergeAndDeliverEveryPressAndEventExactlyOnce) {
  const lab::Scenario scenario = two_players();
  int by_udp = 0;
  for (int seed = GetParam() * 100 + 1; seed <= GetParam() * 100 + bulk(100); ++seed) {
    by_udp += play_through_bad_weather(scenario, static_cast<std::uint64_t>(seed));
    ASSERT_FALSE(HasFailure()) << "seed " << seed;
  }
  EXPECT_GT(by_udp, bulk(100) * 120);
}

TEST(Udp, FallsBackToTheStreamWhileItIsBlockedAndLosesNoPress) {
  FakeMatch fake(two_players(), usual, {.round_trip_ms = 80, .blocks_udp = true});
  FakeClient& client = fake.join(1, true);
  Masher masher{Dice(1)};
  client.controls = [&](FakeClient&) { return masher.next(); };
  for (const bool is_blocked : {true, false, true, false}) {
    fake.weather.blocks_udp = is_blocked;
    fake.run(300);
    EXPECT_EQ(client.selector->is_on_udp(fake.now()), !is_blocked);
    EXPECT_LE(fake.world().tick - client.session.world().tick, 6);
  }
  client.controls = {};
  fake.run(60);
  EXPECT_EQ(presses_of(fake.records(), UnitId{1}), masher.presses);
}

TEST(Udp, FollowsAClientToANewAddress) {
  FakeMatch fake(two_players(), usual, {.round_trip_ms = 80});
  FakeClient& client = fake.join(1, true);
  fake.run(60);
  const int by_stream = client.messages[number(Transport::stream)];
  client.address = "train";
  fake.run(18);
  EXPECT_LE(fake.world().tick - client.session.world().tick, 6);
  EXPECT_EQ(client.path->address(), "train");
  EXPECT_EQ(client.messages[number(Transport::stream)], by_stream);
}

TEST(Udp, CarriesEveryPressAt240TicksASecondOverALongRoundTrip) {
  Fight fight;
  fight.a.more = R"("player": "a")";
  FakeMatch fake(fight.scenario(240), {.snapshot_interval = 12}, {250, 20, 10});
  FakeClient& client = fake.join(1, true);
  Masher masher{Dice(1)};
  client.controls = [&](FakeClient&) { return masher.next(); };
  fake.run(2400);
  EXPECT_TRUE(client.selector->is_on_udp(fake.now()));
  client.controls = [](FakeClient&) { return wire::InputFrame{}; };
  fake.run(480);
  EXPECT_EQ(presses_of(fake.records(), UnitId{1}), masher.presses);
}

TEST(Taps, ThatShareATickGoToOneTickEach) {
  FakeMatch fake(two_players(), usual);
  FakeClient& client = fake.join(1);
  client.session.tap(1);
  client.session.tap(3);
  client.session.tap(1);
  fake.run(24);
  EXPECT_EQ(presses_of(fake.records(), UnitId{1}), (std::vector<sim::Buttons>{3, 1, 1}));
}

TEST(Clocks, FindTheRoundTripAndTheServersTickAndDrawBehindTheNewestSnapshot) {
  FakeMatch fake(two_players(), usual, {170, 20});
  const FakeClient& client = fake.join(1, true);
  fake.run(300);
  const client::ServerClock& clock = client.session.clock();
  for (int i = 0; i < 300; ++i) {
    fake.run();
    // The mean is 150 ms, and an input then waits for up to a tick. The fake clock stands at the next tick.
    ASSERT_NEAR(clock.round_trip().count(), 0.158, 0.02);
    ASSERT_NEAR(clock.server_tick(fake.now()), number(fake.world().tick) + 1, 1);
    ASSERT_THAT(number(client.session.world().tick) - clock.draw_tick(fake.now()),
                testing::AllOf(testing::Gt(0), testing::Lt(9)));
  }
}

/// Whether a shot aimed at where a runner is drawn, between two snapshots, hits it.
bool hits_where_drawn(const std::string& compensation, std::uint64_t seed) {
  Fight fight;
  fight.tables.add("skills", "id=shot, targeting=aim, lag_compensation=" + compensation).add("acts", "state=shot");
  fight.tables.add("states", "id=shot, duration=0.1, on_end=idle, slot=shot")
      .add("unit_skills", "unit=red, slot=shot, skill=shot");
  fight.tables.add("transitions", "state=idle, trigger=press:shot, target=shot");
  fight.tables.add("projectiles", "id=ray, kind=hitscan, radius=0").add("shots", "skill=shot, projectile=ray");
  fight.a.more = R"("player": "a")";
  fight.b = {"b", "blue", 2, {-12, 0, 10}, 90, R"("player": "b")"};
  const lab::Scenario scenario = fight.scenario();
  FakeMatch fake(scenario, usual, {155, 5}, seed);
  FakeClient& shooter = fake.join(1, true);
  fake.join(2).controls = [](FakeClient&) { return wire::InputFrame{.move_x = wire::full_move}; };
  std::map<double, double> seen;
  shooter.on_world = [&](const wire::VisibleWorld& world) { seen[number(world.tick)] = world.units.at(1).x; };
  fake.run(150 + static_cast<int>(seed));

  const double drawn = shooter.session.clock().draw_tick(fake.now());
  const auto later = seen.upper_bound(drawn);
  const auto earlier = std::prev(later);
  const double x =
      std::lerp(earlier->second, later->second, (drawn - earlier->first) / (later->first - earlier->first)) /
      wire::steps_per_metre;
  const wire::InputFrame shot{.pressed = scenario.content->definitions.find_button("shot").value_or(0),
                              .aim_yaw = static_cast<std::uint16_t>(
                                  std::lround(std::atan2(x, 10) / 2 / std::numbers::pi * wire::input_aim_steps)),
                              .view_tick = static_cast<Tick>(std::lround(drawn))};
  shooter.controls = [shot](FakeClient&) { return shot; };
  fake.run();
  shooter.controls = {};
  fake.run(30);
  return fake.unit(2).hp < 100;
}

TEST(LagCompensation, HitsARunnerWhereItWasDrawnAt150MsAndWithoutItTheSameShotMisses) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    EXPECT_TRUE(hits_where_drawn("hitscan", seed)) << seed;
    EXPECT_FALSE(hits_where_drawn("off", seed)) << seed;
  }
}

}  // namespace
}  // namespace riposte::test
