#include <fmt/core.h>
#include <gmock/gmock.h>

#include "match/sight/interest.hpp"
#include "replay/compare/verify.hpp"
#include "replicate/view.hpp"
#include "support/host/fake_match.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"

namespace riposte::test {
namespace {

using match::Transport;

/// A player, 499 units that run at a post 100 m off, and the post.
Fight stampede() {
  Fight fight;
  fight.tables.add("ai", "id=runner, sight=1000, hunts=1");
  fight.a = {"a", "red", 1, {0, 0, -5}, 0, R"("player": "a")"};
  fight.b = {"post", "blue", 2, {0, 0, 300}, 0, R"("player": "b")"};
  for (int i = 0; i < 498; ++i) {
    const int row = i / 25;
    fight.others.push_back(
        {fmt::format("runner {}", i), "red", 1, {2.0 * (i % 25) - 24, 0, 2.0 * row}, 0, R"("ai": "runner")"});
  }
  return fight;
}

TEST(Budgets, Bring500RunningUnitsThrough1200BytePacketsStarveNoneAndConverge) {
  const lab::Scenario scenario = stampede().scenario();
  const std::vector<sim::Spawn> spawns = scenario.commands.at(Tick{}).spawns;
  lab::Scenario at_first = scenario;
  at_first.commands.at(Tick{}).spawns.resize(2);
  FakeMatch fake(at_first, {.snapshot_interval = 3}, {100, 10, 5});
  FakeClient& client = fake.join(1, true);
  fake.run(90);
  ASSERT_TRUE(client.selector->is_on_udp(fake.now()));
  // They come only now, so that none of them has been sent over the stream.
  std::vector<sim::Spawn> party(spawns.begin() + 2, spawns.end());
  party.front().seat = 3;
  fake.match().add_seat(party, fake.output);

  std::map<UnitId, std::pair<std::int32_t, Tick>> moved;
  std::int64_t longest_wait = 0;
  int snapshots = 0;
  client.on_world = [&](const wire::VisibleWorld& world) {
    ++snapshots;
    for (const wire::VisibleUnit& unit : std::span(world.units).subspan(std::min<std::size_t>(3, world.units.size()))) {
      auto& last = moved.try_emplace(unit.id, unit.z, world.tick).first->second;
      ASSERT_GE(unit.z, last.first) << "a unit went back";
      if (unit.z != last.first) last = {unit.z, world.tick};
      if (world.tick > Tick{900}) longest_wait = std::max(longest_wait, world.tick - last.second);
    }
  };
  const int by_udp = client.messages[number(Transport::datagram)];
  fake.run(1500);
  EXPECT_EQ(client.session.world().units.size(), 500U);
  EXPECT_EQ(client.session.names().size(), 500U);
  EXPECT_EQ(client.messages[number(Transport::datagram)] - by_udp, 500);
  EXPECT_GT(snapshots, 450);
  EXPECT_THAT(longest_wait, testing::AllOf(testing::Gt(6), testing::Le(120)));
  RecordProperty("longest_wait", static_cast<int>(longest_wait));

  // With the post gone, they stop.
  client.on_world = {};
  fake.room->kick(2, "done", fake.output);
  fake.run(300);
  fake.weather = {};
  fake.run(30);
  EXPECT_EQ(client.session.world(), replicate::view_of(fake.world(), scenario.content->definitions));
  EXPECT_EQ(client.messages[number(Transport::datagram)] - by_udp, 610);
}

TEST(Budgets, KeepWhatIsNearestFreshInEverySnapshot) {
  const lab::Scenario scenario = stampede().scenario();
  FakeMatch fake(scenario, {.snapshot_interval = 3});
  FakeClient& client = fake.join(1, true);
  client.controls = [](FakeClient&) { return wire::InputFrame{.move_z = wire::full_move}; };
  fake.run(120);
  for (int i = 0; i < 40; ++i) {
    fake.run(3);
    const wire::VisibleWorld truth = replicate::view_of(fake.world(), scenario.content->definitions);
    ASSERT_NE(client.session.world(), truth);
    for (const UnitId near : {UnitId{1}, UnitId{15}}) ASSERT_EQ(*client.session.world().find(near), *truth.find(near));
  }
}

TEST(SnapshotRates, GoUpToOneATick) {
  Fight fight;
  fight.a.more = R"("player": "a")";
  for (const Ticks interval : {1, 3, 60}) {
    FakeMatch fake(fight.scenario(), {.snapshot_interval = interval});
    int snapshots = 0;
    fake.join(1).on_world = [&](const wire::VisibleWorld&) { ++snapshots; };
    fake.run(120);
    EXPECT_EQ(snapshots, 120 / interval);
  }
}

TEST(Interest, HidesWhatIsFarOffAndItsEventsButNotTeamMatesNorDeaths) {
  Fight fight;
  fight.a.more = R"("player": "a")";
  fight.b = {"b", "blue", 2, {0, 0, 25}, 0, R"("player": "b")"};
  fight.others = {{"mate", "red", 1, {500, 0, 0}, 0, R"("player": "mate")"},
                  {"prey", "red", 3, {0, 0, 26.5}, 0, R"("hp": 1)"}};
  FakeMatch fake(fight.scenario(), {.snapshot_interval = 3, .interest_radius = 20 * wire::steps_per_metre});
  FakeClient& a = fake.join(1);
  const FakeClient& watcher = fake.join(0);
  fake.join(2).session.tap(1);
  const auto seen = [&] {
    Lines names;
    for (const wire::VisibleUnit& unit : a.session.world().units) names.push_back(a.session.names().at(unit.id));
    return names;
  };
  const auto walk = [&](int ticks, int way) {
    a.controls = [way](FakeClient&) {
      return wire::InputFrame{.move_z = static_cast<std::int16_t>(way * wire::full_move)};
    };
    fake.run(ticks);
  };
  walk(90, 0);
  EXPECT_EQ(seen(), (Lines{"a", "mate"}));
  EXPECT_THAT(a.events, testing::ElementsAre(testing::Field(&Event::kind, EventKind::death)));
  EXPECT_EQ(watcher.session.world().units.size(), 4U);
  EXPECT_EQ(std::ranges::count(watcher.events, EventKind::hit, &Event::kind), 1);

  walk(57, 1);
  EXPECT_EQ(seen(), (Lines{"a", "mate"}));
  walk(6, 1);
  EXPECT_EQ(seen(), (Lines{"a", "b", "mate"}));
  walk(24, -1);
  EXPECT_EQ(seen(), (Lines{"a", "b", "mate"}));
  walk(6, -1);
  EXPECT_EQ(seen(), (Lines{"a", "mate"}));
}

/// The gunner of seat 1 sees 10 m, and the knight of seat 2 stands that far ahead of it.
class Snipers : public testing::Test {
 protected:
  void open(const char* metres) {
    fake = std::make_unique<FakeMatch>(
        scenario_of(fmt::format(R"({{"ticks": 0, "units": [
      {{"name": "a", "unit": "gunner", "team": 1, "position": [0, 0, 0], "player": "a"}},
      {{"name": "b", "unit": "knight", "team": 2, "position": [0, 0, {}], "player": "b"}}]}})",
                                metres),
                    builtin_pack()),
        replay::Hosting{.snapshot_interval = 3, .interest_radius = 10 * wire::steps_per_metre});
    gunner = &fake->join(1);
    watcher = &fake->join(0);
    fake->run(30);
  }
  void hold(const char* button) {
    const auto& buttons = fake->match().content().description.buttons;
    const std::uint32_t bit = 1U << (std::ranges::find(buttons, button) - buttons.begin());
    gunner->controls = [bit, is_down = false](FakeClient&) mutable {
      return wire::InputFrame{.held = bit, .pressed = std::exchange(is_down, true) ? 0 : bit};
    };
    fake->run(30);
  }
  static std::ptrdiff_t events_of_knight(const FakeClient& client) {
    return std::ranges::count_if(
        client.events, [](const Event& event) { return event.unit == UnitId{2} || event.other == UnitId{2}; });
  }

  std::unique_ptr<FakeMatch> fake;
  FakeClient* gunner = nullptr;
  const FakeClient* watcher = nullptr;
};

TEST_F(Snipers, LearnNothingOfAHiddenEnemyByLockingOnOrByHittingIt) {
  for (const char* metres : {"10.9", "20"}) {
    open(metres);
    hold("lock");
    hold("light");
    ASSERT_GT(std::ranges::count(watcher->events, EventKind::hit, &Event::kind), 0);
    EXPECT_EQ(gunner->session.world().units.size(), 1U);
    EXPECT_EQ(gunner->session.own_unit()->lock, UnitId::none);
    EXPECT_EQ(fake->unit(1).lock, UnitId::none);
    EXPECT_EQ(events_of_knight(*gunner), 0);
    const TempFolder folder;
    write_blocks(folder / "m.rpl", fake->blocks);
    EXPECT_EQ(replay::verify(folder / "m.rpl").verdict, replay::Verdict::cut_off);
    EXPECT_GT(std::ranges::count(gunner->events, EventKind::launch, &Event::kind), 0);
  }
}

TEST_F(Snipers, AreToldAllOfAnEnemyInSight) {
  open("9");
  hold("lock");
  hold("light");
  EXPECT_EQ(gunner->session.own_unit()->lock, UnitId{2});
  EXPECT_GT(events_of_knight(*gunner), 0);
  EXPECT_EQ(events_of_knight(*gunner), events_of_knight(*watcher));
}

TEST_F(Snipers, AreToldOfWhatIsDoneToThemButNotWhereASkillFoundAHiddenUnit) {
  open("20");
  const auto told = [&](const Event& event) {
    return match::as_told(event, fake->world(), UnitId{1}, 10 * wire::steps_per_metre,
                          match::RecordFeed(match::List::units), nullptr);
  };
  const UnitId own{1};
  const UnitId hidden{2};
  constexpr std::array<std::int32_t, 3> far{0, 0, 20'000};
  EXPECT_TRUE(told({.kind = EventKind::hit, .unit = hidden, .other = own}));
  EXPECT_TRUE(told({.kind = EventKind::damage, .unit = hidden, .other = own}));
  EXPECT_TRUE(told({.kind = EventKind::impact, .unit = own, .from = number(ImpactKind::wall), .point = far}));
  EXPECT_FALSE(told({.kind = EventKind::impact, .unit = own, .from = number(ImpactKind::expired), .point = far}));
  EXPECT_FALSE(told({.kind = EventKind::launch, .unit = own, .point = far}));
  EXPECT_FALSE(told({.kind = EventKind::damage, .unit = own, .other = hidden}));
  EXPECT_FALSE(told({.kind = EventKind::release, .unit = hidden, .other = own}));
  EXPECT_EQ(told({.kind = EventKind::release, .unit = own, .other = hidden}),
            (Event{.kind = EventKind::release, .unit = own}));
  fake->match().retire_seat(1);
  fake->run(6);
  EXPECT_THAT(gunner->session.world().units, testing::IsEmpty());
}

/// Every byte that a client in `seat` is sent, while the gunner of seat 1 does nothing.
Bytes sent_to(std::uint16_t seat, std::uint64_t seed, const std::string& gunner) {
  FakeMatch fake(scenario_of(fmt::format(R"({{"seed": {}, "ticks": 0, "units": [
    {{"name": "a", "unit": "gunner", "team": 1, "position": [0, 0, 0], {}}},
    {{"name": "b", "unit": "knight", "team": 2, "position": [0, 0, 9], "player": "b"}}]}})",
                                         seed, gunner),
                             builtin_pack()),
                 {.snapshot_interval = 3});
  fake.room->join({match::ClientId{1}, {}, match::TokenClaims{"m", seat}}, fake.output);
  for (int i = 0; i < 30; ++i) fake.room->tick(fake.output);
  Bytes all;
  for (const match::OutMessage& out : take_messages(fake.output))
    std::ranges::copy(out.message, std::back_inserter(all));
  return all;
}

TEST(Secrets, SuchAsTheSeedAPlayersIdAndAnInventoryChangeNoByteThatOthersAreSent) {
  const std::string poor = R"("player": "x", "items": [{"item": "rifle", "loaded": 0}])";
  const std::string rich = R"("player": "y", "items": [{"item": "rifle"}, {"item": "tonic", "count": 3}])";
  EXPECT_EQ(sent_to(2, 1, poor), sent_to(2, 99, rich));
  EXPECT_EQ(sent_to(0, 1, poor), sent_to(0, 99, rich));
  EXPECT_NE(sent_to(1, 1, poor), sent_to(1, 1, rich));
}

TEST(Secrets, OfWhatAUnitDoesWithItsItemsAndCooldownsGoToItsPlayerAlone) {
  const lab::Scenario scenario = scenario_of(R"({"ticks": 0, "units": [
    {"name": "a", "unit": "gunner", "team": 1, "position": [0, 0, 0], "player": "a"},
    {"name": "b", "unit": "knight", "team": 2, "position": [50, 0, 0], "player": "b"}]})",
                                             builtin_pack());
  FakeMatch fake(scenario, {.snapshot_interval = 3}, {100, 50, 20});
  FakeClient& gunner = fake.join(1, true);
  const FakeClient& enemy = fake.join(2);
  Dice dice(1);
  gunner.controls = [&](FakeClient&) {
    return wire::InputFrame{.pressed = dice.one_in(10) ? 1U << dice.between(0, 15) : 0};
  };
  std::map<Tick, wire::Own> truth;
  gunner.on_world = [&](const wire::VisibleWorld& world) {
    const wire::Own own = gunner.session.own().value_or(wire::Own{});
    if (!truth.contains(world.tick)) return;
    EXPECT_EQ(own.items, truth[world.tick].items);
    EXPECT_EQ(own.skills, truth[world.tick].skills);
  };
  for (int i = 0; i < 1800; ++i) {
    fake.run();
    truth[fake.world().tick] = replicate::own_view_of(fake.unit(1), fake.world(), scenario.content->definitions);
  }
  EXPECT_GT(std::ranges::count(gunner.events, EventKind::item, &Event::kind), 2);
  EXPECT_GT(enemy.events.size(), 20U);
  for (const EventKind kind : {EventKind::item, EventKind::refusal, EventKind::resource})
    EXPECT_EQ(std::ranges::count(enemy.events, kind, &Event::kind), 0);
}

}  // namespace
}  // namespace riposte::test
