#include "support/scenes.hpp"

#include <gtest/gtest.h>

#include "sim/state/world_hash.hpp"
#include "sim/step.hpp"
#include "support/allocations.hpp"

namespace riposte::test {
namespace {

/// Of every tick's hash and events.
std::uint64_t play(const Scene& scene, sim::World& world, sim::Stepper& stepper) {
  std::uint64_t sum = 0;
  for (const sim::Commands& commands : scene.ticks) {
    for (const Event& event : stepper.step(world, scene.content->definitions, commands))
      sum = sum * 31 + static_cast<std::uint64_t>(event.point[0] + event.normal[2] + event.amount + number(event.unit));
    sum = sum * 33 + sim::hash(world);
  }
  return sum;
}

std::uint64_t play(const Scene& scene) {
  sim::World world = scene.world;
  sim::Stepper stepper;
  return play(scene, world, stepper);
}

// The golden recordings are small fights. These sums are from a simulation that had no short cut for large ones: no
// shadows, no agenda, and an exact search of the grid for every push.
TEST(Scenes, ComeOutAsTheyDoWithNoShortCuts) {
  EXPECT_EQ(play(crowd(100, 3000)), 0x39ab'3b5d'85e7'8cd8U);
  EXPECT_EQ(play(crowd(10'000, 60)), 0x0812'7e56'84a7'6326U);
  EXPECT_EQ(play(heap(500, 30)), 0xcbcc'51ae'664d'bce5U);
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
  play(scene, world, stepper);
  EXPECT_GT(allocations(), at_first) << "allocations are not being counted";
  std::int64_t made = 0;
  for (int run = 0; run < 3; ++run) {
    // Projectiles hand their memory on only when they end.
    for (sim::Projectile& projectile : world.projectiles) projectile.stage = sim::Stage::gone;
    stepper.step(world, scene.content->definitions, {});
    world = scene.world;
    const std::int64_t before = allocations();
    play(scene, world, stepper);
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
