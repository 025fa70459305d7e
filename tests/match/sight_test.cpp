#include <gmock/gmock.h>

#include "import/folder.hpp"
#include "match/limits.hpp"
#include "support/bulk.hpp"
#include "support/levels/sight_trial.hpp"

namespace riposte::test {
namespace {

/// A long wall runs along z = 10. The gunner of seat 1 is at the origin, and the archer of seat 2 is 10 m behind that.
class LineOfSight : public testing::Test {
 protected:
  LineOfSight() { tables.add("arenas", "id=test").add("solids", "arena=test, z=10, width=60, height=20"); }

  void open(const std::string& more_units = "", double enemy_z = 20) {
    fake = std::make_unique<FakeMatch>(scenario_of(fmt::format(R"({{"ticks": 0, "arena": "test", "units": [
      {{"name": "a", "unit": "gunner", "team": 1, "position": [0, 0, 0], "player": "a"}},
      {{"name": "b", "unit": "archer", "team": 2, "position": [0, 0, {}], "player": "b"}}{}]}})",
                                                               enemy_z, more_units),
                                                   tables.pack()),
                                       replay::Hosting{.snapshot_interval = 3});
    player = &fake->join(1);
    enemy = &fake->join(2);
    watcher = &fake->join(0);
    fake->run(60);
  }

  void have_enemy_shoot() {
    const auto& buttons = fake->match().content().description.buttons;
    const std::uint32_t light = 1U << (std::ranges::find(buttons, "light") - buttons.begin());
    enemy->controls = [light, frame = 0](FakeClient&) mutable {
      return wire::InputFrame{.held = ++frame % 40 < 20 ? light : 0, .pressed = frame % 40 == 1 ? light : 0};
    };
  }

  static bool has_enemy(const FakeClient* client) {
    return std::ranges::count(client->session.world().units, UnitId{2}, &wire::VisibleUnit::id) == 1;
  }

  Tables tables{import::builtin_source()};
  std::unique_ptr<FakeMatch> fake;
  FakeClient* player = nullptr;
  FakeClient* enemy = nullptr;
  FakeClient* watcher = nullptr;
};

TEST_F(LineOfSight, KeepsAnEnemyBehindAWallFromAPlayerWithItsEventsAndProjectiles) {
  open();
  bool was_sent = false;
  std::size_t watched_things = 0;
  player->on_world = [&](const wire::VisibleWorld& world) {
    was_sent |= world.units.size() > 1 || !world.things.empty();
  };
  watcher->on_world = [&](const wire::VisibleWorld& world) { watched_things += world.things.size(); };
  have_enemy_shoot();
  fake->run(200);
  EXPECT_FALSE(was_sent);
  EXPECT_GT(watched_things, 0U);
  EXPECT_TRUE(has_enemy(watcher));
  const auto is_of_enemy = [](const Event& event) { return event.unit == UnitId{2} || event.other == UnitId{2}; };
  EXPECT_GT(std::ranges::count_if(watcher->events, is_of_enemy), 5);
  EXPECT_EQ(std::ranges::count_if(player->events, is_of_enemy), 0);
}

TEST_F(LineOfSight, IsNotInTheFirstSnapshotOfAPlayerWhoHasJustJoined) {
  open();
  bool was_sent = false;
  fake->join(1).on_world = [&](const wire::VisibleWorld& world) { was_sent |= world.units.size() > 1; };
  fake->run(30);
  EXPECT_FALSE(was_sent);
}

TEST_F(LineOfSight, CanBeTurnedOffAndPassesWhatDoesNotBlockIt) {
  tables.set("solids", "arena=test", "blocks=bodies shots");
  open();
  EXPECT_TRUE(has_enemy(player));
  tables.set("solids", "arena=test", "blocks=").add("settings", "key=line_of_sight, value=0");
  open();
  EXPECT_TRUE(has_enemy(player));
}

TEST_F(LineOfSight, IsSharedByATeamsPlayers) {
  open(R"(, {"name": "c", "unit": "knight", "team": 1, "position": [9, 0, 30], "player": "c"})");
  EXPECT_TRUE(has_enemy(player));
}

TEST_F(LineOfSight, AllowsForACameraThatLooksOverAWall) {
  tables.set("solids", "arena=test", "height=4.2");
  open();
  EXPECT_TRUE(has_enemy(player));
  tables.set("solids", "arena=test", "height=7").add("settings", "key=camera_distance, value=0");
  open();
  EXPECT_FALSE(has_enemy(player));
  tables.set("settings", "key=camera_distance", "value=40");
  open();
  EXPECT_TRUE(has_enemy(player));
}

TEST_F(LineOfSight, GivesAnEnemyThatIsNearEnoughToHearOrThatMakesANoise) {
  open("", 14);
  EXPECT_FALSE(has_enemy(player));
  bool was_heard = false;
  player->on_world = [&](const wire::VisibleWorld&) { was_heard |= has_enemy(player); };
  have_enemy_shoot();
  fake->run(100);
  EXPECT_TRUE(was_heard);
  tables.add("settings", "key=hearing, value=14");
  open("", 14);
  EXPECT_TRUE(has_enemy(player));
}

TEST_F(LineOfSight, GivesAnEnemyBeforeTheDoorInFrontOfItHasOpened) {
  tables.add("variables", "id=open, start=1").add("variables", "id=door, follows=open, rate=0.2");
  tables.set("solids", "arena=test", "variable=door, move_y=-20");
  open();
  EXPECT_FALSE(has_enemy(player));
  fake->run(180);
  EXPECT_TRUE(has_enemy(player));
}

TEST_F(LineOfSight, HidesAUnitInStealthUntilItIsNearOrRevealed) {
  tables.add("settings", "key=line_of_sight, value=0").set("attributes", "id=archer", "stealth=1");
  open("", 5);
  EXPECT_FALSE(has_enemy(player));
  EXPECT_TRUE(enemy->session.own_unit()->is_stealthy);
  open("", 1.9);
  EXPECT_TRUE(has_enemy(player));

  tables.set("settings", "key=line_of_sight", "value=1").set("units", "id=archer", "passive=marked");
  tables.add("effects", "id=marked, endless=1")
      .add("modifiers", "effect=marked, attribute=stealth, operation=override, value=-1");
  open();
  EXPECT_TRUE(has_enemy(player));
}

TEST_F(LineOfSight, ShowsWhatATickHasNoTimeToTestAndCountsIt) {
  const auto shown_among = [&](std::int64_t count) {
    std::string crowd;
    // Each team has one test for the other's player.
    for (int i = 2; i < count; ++i)
      crowd += fmt::format(R"(, {{"name": "{}", "unit": "raider", "team": 2, "position": [{}, 0, {}]}})", i, i % 8,
                           21 + i / 8);
    open(crowd);
    EXPECT_EQ(player->session.world().units.size(), 1U);
    return fake->output.untested_sights;
  };
  EXPECT_EQ(shown_among(match::max_sight_tests), 0);
  EXPECT_GT(shown_among(match::max_sight_tests + 1), 0);
}

TEST(SightOnALevel, LeavesNoEnemyOutOfAPictureThatShouldHaveIt) {
  const SightTrial::Findings found = SightTrial(chosen_level(), 1).run(0, bulk(60), 8);
  EXPECT_EQ(found.seen_by_eyes, Lines{});
  EXPECT_EQ(found.seen_by_camera, Lines{});
}

TEST(SightAmongRooms, WithholdsEnemiesButNoneFromAUnitsEyesAndHardlyAnyFromACamera) {
  for (const int round_trip : {0, 150}) {
    Dice dice(static_cast<std::uint64_t>(round_trip) + 1);
    const SightTrial::Findings found = SightTrial(many_rooms(dice).level(), 1).run(round_trip, bulk(60) + 5, 4);
    EXPECT_GT(found.withheld, found.updates / 20) << round_trip;
    EXPECT_EQ(found.seen_by_eyes, Lines{}) << round_trip;
    EXPECT_LE(std::ssize(found.seen_by_camera), found.absences / 3000) << round_trip;
  }
}

TEST(SightAmongRooms, WouldMissManyMoreIfItDidNotAllowForTheCamera) {
  Dice dice(1);
  const auto found = SightTrial(many_rooms(dice).level(), 1, {"key=camera_distance, value=0"}).run(0, 30, 4);
  EXPECT_GT(std::ssize(found.seen_by_camera), found.absences / 3000);
}

}  // namespace
}  // namespace riposte::test
