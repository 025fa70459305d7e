#include <cmath>

#include <gmock/gmock.h>

#include "import/folder.hpp"
#include "sim/movement/slide_move.hpp"
#include "sim/step.hpp"
#include "support/bulk.hpp"
#include "support/levels/on_level.hpp"
#include "support/levels/places.hpp"
#include "support/sim/reals.hpp"

namespace riposte::test {
namespace {

using testing::Contains;
using testing::EndsWith;

/// `b` hunts `a`, with its blade.
class NavRoutes : public OnLevel {
 protected:
  NavRoutes() {
    tables.set("states", "id=run", "turn=720").set("states", "id=idle", "turn=720");
    tables.add("ai", "id=test, hunts=1, sight=60, reaction=0, attack_buttons=attack");
    b.more = R"("ai": "test")";
    seconds = 8;
  }

  void let_it_jump(int speed) {
    tables.add("states", fmt::format("id=jump, duration=1, on_end=stay, move=1, jump={}", speed));
    tables.add("transitions", "state=jump, trigger=land, target=idle");
    for (const std::string state : {"idle", "run"})
      tables.add("transitions", "trigger=press:jump, target=jump, state=" + state);
  }
  bool gets_there(int tick_rate = 60) { return !play(tick_rate).victims().empty(); }
};

TEST_F(NavRoutes, GoThroughADoorwayOnlyForABodyThatFitsIt) {
  mesh.wall(-20, 5, 6, 5).wall(7.2, 5, 20, 5);
  EXPECT_TRUE(gets_there());
  mesh.wall(-20, 5, -8, 5, 0.1);
  tables.set("units", "id=blue", "radius=0.7");
  EXPECT_FALSE(gets_there());
}

TEST_F(NavRoutes, TakeADropAndNeverADeadlyOne) {
  mesh.box({-3, 0, 7}, {3, 5, 13});
  b.position = {0, 5, 10};
  EXPECT_TRUE(gets_there());
  mesh = Mesh().floor(2).box({-3, 0, 7}, {3, 5, 13});
  EXPECT_EQ(play().deaths(), Lines{});
}

TEST_F(NavRoutes, CrossAGapForAUnitWhoseJumpIsLongEnough) {
  mesh = Mesh().slope(-5, 0, 4, 0).slope(6.5, 0, 15, 0);
  EXPECT_FALSE(gets_there());
  let_it_jump(7);
  for (const int rate : {20, 60, 128}) EXPECT_TRUE(gets_there(rate)) << rate;
  tables.set("states", "id=jump", "jump=3");
  EXPECT_EQ(play().deaths(), Lines{});
}

TEST_F(NavRoutes, GoUpALedgeForAUnitThatMantles) {
  mesh.box({-3, 0, -3}, {3, 1.9, 3});
  a.position = {0, 1.9, 0};
  EXPECT_FALSE(gets_there());
  tables.add("states", "id=mantle, duration=0.5, on_end=idle").add("windows", "state=mantle, kind=mantle");
  tables.add("transitions", "state=run, trigger=ledge, target=mantle");
  EXPECT_THAT(play().states("b"), Contains(EndsWith("mantle")));
  EXPECT_TRUE(gets_there());
}

TEST_F(NavRoutes, GoRoundAHillThatIsTooSteep) {
  mesh = Mesh().terrain(60, 60, [](double x, double z) { return std::max(0.0, 8 - 2 * std::hypot(x, z - 6)); });
  b.position = {0, 0, 13};
  EXPECT_TRUE(gets_there());
}

TEST_F(NavRoutes, LetAlliesPassEachOtherInACorridorOfAnyWidth) {
  tables.add("patrol_stops", "arena=test, route=north, stop=1, z=8")
      .add("patrol_stops", "arena=test, route=south, stop=1, z=-8");
  a = {"a", "blue", 2, {0, 0, -7}, 0, R"("ai": "test", "route": "north")"};
  b = {"b", "blue", 2, {0, 0, 7}, 180, R"("ai": "test", "route": "south")"};
  seconds = 12;
  for (const double half_width : {0.55, 0.7, 0.9}) {
    mesh = Mesh().floor(20).box({-20, 0, -4}, {-half_width, 3, 4}).box({half_width, 0, -4}, {20, 3, 4});
    const Outcome outcome = play();
    EXPECT_GT(outcome.position("a")[2], 7) << half_width;
    EXPECT_LT(outcome.position("b")[2], -7) << half_width;
  }
}

TEST(TheHall, HasAWayFromASpawnPointThroughADoorUpTheStairsAndOverTheBridge) {
  const auto scenario = lab::parse_scenario(R"({"ticks": 1500, "arena": "hall", "units": [
    {"name": "a", "unit": "raider", "team": 1, "ai": "horde", "position": [-6, 0, -17]},
    {"name": "b", "unit": "knight", "team": 2, "position": [0, 4, 2]}]})",
                                            "hall", builtin_pack());
  bool has_hit = false;
  bool has_climbed = false;
  ASSERT_TRUE(lab::play(*scenario, {.on_tick = [&](const lab::Played& played, std::span<const Event> events) {
    has_hit |= std::ranges::count(events, EventKind::hit, &Event::kind) > 0;
    const Vec3& at = played.world.units[0].position;
    has_climbed |= at.y == Fixed::whole(2) && abs(at.x) > Fixed::whole(10);
  }}));
  EXPECT_TRUE(has_climbed);
  EXPECT_TRUE(has_hit);
}

std::string text_of(const Vec3& at) { return fmt::format(" {:.2f},{:.2f},{:.2f}", real(at.x), real(at.y), real(at.z)); }

TEST(RandomChases, EndWithAHitWhereverTheTargetStands) {
  Dice dice(2);
  const sim::Arena arena = arena_on(chosen_level());
  const std::vector<Vec3> places = connected_places(arena, bulk(200), dice);
  Tables tables(import::builtin_source());
  const pack::Pack pack = tables.add("arenas", "id=level").set_level("level", arena.level->bytes()).pack();
  const auto content = replay::make_content(pack, 30);
  const sim::Definitions& definitions = content->definitions;
  for (std::size_t i = 1; i < places.size(); ++i) {
    const auto type =
        sim::find_id(definitions.unit_types, i % 2 == 0 ? "knight" : "raider").value_or(sim::UnitTypeIndex{});
    sim::World world{.seed = i, .arena = sim::find_id(definitions.arenas, "level").value_or(sim::ArenaIndex{})};
    sim::Stepper stepper;
    stepper.start(world, definitions,
                  {.spawns = {{.id = UnitId{1},
                               .type = type,
                               .team = 1,
                               .position = places[i - 1],
                               .ai = sim::find_id(definitions.ais, "horde").value_or(sim::AiIndex{})},
                              {.id = UnitId{2}, .team = 2, .position = places[i]}}});
    bool has_hit = false;
    while (!has_hit && number(world.tick) < 30 * 40)
      has_hit = std::ranges::count(stepper.step(world, definitions, {}), EventKind::hit, &Event::kind) > 0;
    EXPECT_TRUE(has_hit) << i << text_of(places[i - 1]) << text_of(places[i]) << text_of(world.units[0].position);
  }
}

/// Where a body ends that heads for each corner in turn, by the rules of movement.
Vec3 follow_path(const sim::CollisionWorld& world, Vec3 at, const sim::NavPath& path) {
  const auto walk_to = [&](const Vec3& goal) {
    for (int stride = 0; stride < 1000 && !within(flat(goal - at), millimetres(20)); ++stride) {
      at = sim::slide_move(world, at, limited(flat(goal - at), millimetres(100)), hero_body, true);
      at = sim::drop_by(world, at, Fixed::whole(20), hero_body);
    }
  };
  for (const sim::Corner& corner : path.corners) {
    walk_to(sim::from_grid(corner.at));
    if (corner.crossing != sim::Crossing::walk) walk_to(sim::from_grid(corner.landing));
  }
  return at;
}

TEST(RandomPaths, CanBeWalkedToTheirEnds) {
  Dice dice(1);
  const sim::Arena arena = arena_on(chosen_level());
  const sim::CollisionWorld world(arena);
  const std::vector<Vec3> places = connected_places(arena, bulk(1000), dice);
  sim::Pathfinder pathfinder;
  for (std::size_t i = 1; i < places.size(); ++i) {
    const sim::NavPath path =
        pathfinder.find(arena.nav_meshes.find(arena, {hero_body}), world, {}, places[i - 1], places[i]);
    const Vec3 end = follow_path(world, places[i - 1], path);
    EXPECT_TRUE(path.reaches_goal && within(end - places[i], millimetres(600)))
        << text_of(places[i - 1]) << text_of(places[i]) << text_of(end);
  }
}

}  // namespace
}  // namespace riposte::test
