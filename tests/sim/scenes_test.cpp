#include "support/sim/scenes.hpp"

#include <gtest/gtest.h>

#include "sim/state/world_hash.hpp"
#include "sim/step.hpp"
#include "support/allocations.hpp"
#include "support/bulk.hpp"
#include "support/dice.hpp"

namespace riposte::test {
namespace {

void play_scene(const Scene& scene, sim::World& world, sim::Stepper& stepper) {
  for (const sim::Commands& commands : scene.ticks) {
    stepper.step(world, scene.content->definitions, commands);
    sim::hash(world);
  }
}

void expect_same_by_brute_force(const Scene& scene) {
  std::array<sim::World, 2> worlds{scene.world, scene.world};
  sim::Stepper usual;
  sim::Stepper brute_force(true);
  std::int64_t hits = 0;
  for (const sim::Commands& commands : scene.ticks) {
    const auto events = usual.step(worlds[0], scene.content->definitions, commands);
    ASSERT_TRUE(std::ranges::equal(events, brute_force.step(worlds[1], scene.content->definitions, commands)))
        << "tick " << number(worlds[0].tick);
    ASSERT_EQ(sim::hash(worlds[0]), sim::hash(worlds[1]))
        << sim::first_difference(worlds[0], worlds[1]).value_or(sim::Difference{}).field;
    hits += std::ranges::count(events, EventKind::hit, &Event::kind);
  }
  EXPECT_GT(hits, 10);
}

// The golden recordings are small fights, in which the short cuts for large ones have little to do.
TEST(Scenes, ComeOutAsTheyDoWithNoShortCuts) {
  expect_same_by_brute_force(crowd(100, bulk(3000)));
  expect_same_by_brute_force(crowd(2100, bulk(20)));
  expect_same_by_brute_force(crowd_with_parts(100, bulk(600)));
  expect_same_by_brute_force(heap(bulk(500), 30));
  expect_same_by_brute_force(battle(100, bulk(1200)));
  lab::Scenario heroes = ten_heroes(60, false);
  sim::Stepper().start(heroes.world, heroes.content->definitions, heroes.commands.at(Tick{}));
  expect_same_by_brute_force({heroes.content, heroes.world, std::vector<sim::Commands>(3600)});
}

TEST(Scenes, LockOntoTheSameEnemiesInACrowdAsWithNoShortCuts) {
  Scene scene = battle(200, bulk(300));
  ASSERT_NE(scene.content->definitions.unit_types[scene.world.units.front().type].lock_on.previous, 0U);
  Dice dice(1);
  for (sim::Commands& commands : scene.ticks) {
    for (const sim::Unit& unit : scene.world.units) {
      const sim::LockOn& lock_on = scene.content->definitions.unit_types[unit.type].lock_on;
      const std::array buttons{lock_on.toggle, lock_on.next, lock_on.previous};
      if (const auto drawn = static_cast<std::size_t>(dice.between(0, 9)); drawn < buttons.size())
        commands.inputs.push_back({unit.id, {.pressed = buttons.at(drawn)}});
    }
  }
  expect_same_by_brute_force(scene);
}

TEST(Scenes, InACrowdAllMoveAndAFifthSwing) {
  const Scene scene = crowd(120, 240);
  const sim::Definitions& definitions = scene.content->definitions;
  sim::World world = scene.world;
  sim::Stepper stepper;
  for (const sim::Commands& commands : scene.ticks) {
    const sim::World before = world;
    stepper.step(world, definitions, commands);
    const auto swings = [&](const sim::Unit& unit) { return definitions.states[unit.machine.state].id == "swing"; };
    int swingers = 0;
    for (const sim::Unit& unit : world.units) {
      ASSERT_NE(unit.position, before.find(unit.id)->position);
      ASSERT_LT(std::max(abs(unit.position.x), abs(unit.position.z)), Fixed::whole(26));
      swingers += swings(unit) || swings(*before.find(unit.id)) ? 1 : 0;
    }
    ASSERT_EQ(swingers, 24);
  }
}

/// In the last of several runs of a scene, by which time the world and the stepper have all the room that it takes.
std::int64_t steady_allocations(const Scene& scene) {
  sim::World world = scene.world;
  sim::Stepper stepper;
  const std::int64_t at_first = allocations();
  play_scene(scene, world, stepper);
  EXPECT_GT(allocations(), at_first) << "allocations are not being counted";
  std::int64_t made = 0;
  for (int run = 0; run < 3; ++run) {
    // Projectiles hand their memory on only when they end.
    for (sim::Projectile& projectile : world.projectiles) projectile.stage = sim::Stage::gone;
    stepper.step(world, scene.content->definitions, {});
    world = scene.world;
    const std::int64_t before = allocations();
    play_scene(scene, world, stepper);
    made = allocations() - before;
  }
  return made;
}

TEST(SteadyTicks, AllocateNothingInACrowd) { EXPECT_EQ(steady_allocations(crowd(300, 240)), 0); }

TEST(SteadyTicks, AllocateNothingAsHeroesShootCastFindTheirWayDieAndComeBack) {
  lab::Scenario heroes = ten_heroes(60, false);
  Scene scene{heroes.content, heroes.world, std::vector<sim::Commands>(3600)};
  scene.world.keeps_pose_history = true;
  // A summons is a new unit, and takes memory of its own.
  for (sim::Spawn& spawn : heroes.commands.at(Tick{}).spawns) {
    const auto& slots = scene.content->definitions.slots;
    const auto summoning = std::ranges::find(slots, "ability_2");
    ASSERT_NE(summoning, slots.end());
    spawn.character.build.skills = {{static_cast<sim::SlotIndex>(summoning - slots.begin())}};
  }
  sim::Stepper().start(scene.world, scene.content->definitions, heroes.commands.at(Tick{}));
  EXPECT_EQ(steady_allocations(scene), 0);
}

}  // namespace
}  // namespace riposte::test
