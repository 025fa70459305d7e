#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>
#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include "pack/compile/compile.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/validate.hpp"
#include "sim/state/world_hash.hpp"
#include "sim/step.hpp"
#include "support/bulk.hpp"
#include "support/dice.hpp"
#include "support/sim/reals.hpp"
#include "support/tables.hpp"

// Long runs of the built-in game.

namespace riposte::test {
namespace {

template <class Index, class Defined>
Index id(const IndexedBy<Index, Defined>& list, std::string_view name) {
  const auto found = sim::find_id(list, name);
  if (!found) throw std::runtime_error(fmt::format("the pack has no {}", name));
  return *found;
}

/// How deep a unit's axis, or a disc round it, is in a solid. It is worked out apart from the simulation's own
/// geometry.
double depth_in(const sim::Solid& solid, const sim::Unit& unit, const sim::UnitType& type) {
  const double dx = real(unit.position.x - solid.base.x);
  const double dz = real(unit.position.z - solid.base.z);
  const double x = dx * real(solid.facing.cos) - dz * real(solid.facing.sin);
  const double z = dz * real(solid.facing.cos) + dx * real(solid.facing.sin);
  const double depth = real(solid.half_depth);
  const double outside =
      solid.shape == sim::SolidShape::pillar
          ? std::hypot(x, z) - real(solid.half_width)
          : std::hypot(std::max(0.0, std::abs(x) - real(solid.half_width)), std::max(0.0, std::abs(z) - depth));
  const double rise = solid.shape == sim::SolidShape::ramp ? std::clamp((z + depth) / (2 * depth), 0.0, 1.0) : 1;
  const double feet = real(unit.position.y - solid.base.y);
  return std::min(
      {real(type.radius) - outside, real(solid.height) * rise - feet, feet + real(type.height - unit.crouch_depth)});
}

/// One of each hero, pressing at random, and one of each AI, all respawning.
class Melee {
 public:
  Melee(std::uint64_t seed, int tick_rate, const char* arena)
      : dice_(seed), definitions_(pack::compile(builtin_pack(), tick_rate)) {
    world_ = {.seed = seed, .friendly_fire = true, .arena = id(definitions_.arenas, arena)};
    for (const char* unit : {"knight", "lancer", "mage", "archer", "gunner", "raider", "sentry", "warlord", "knight",
                             "mage", "archer", "gunner"}) {
      const auto count = static_cast<std::uint16_t>(commands_.spawns.size());
      const sim::UnitTypeIndex type = id(definitions_.unit_types, unit);
      commands_.spawns.push_back({.id = UnitId{count + 1U},
                                  .type = type,
                                  .team = static_cast<std::uint16_t>(count % 4),
                                  .ai = count < players ? sim::AiIndex::none : definitions_.unit_types[type].ai,
                                  .respawn_delay = tick_rate,
                                  .roams = true});
    }
    stepper_.start(world_, definitions_, commands_);
  }

  static constexpr std::size_t players = 5;

  const sim::Definitions& definitions() const { return definitions_; }
  const sim::World& world() const { return world_; }
  /// The kinds of event so far.
  const std::set<EventKind>& seen() const { return seen_; }

  void step() {
    commands_.clear();
    for (const sim::Unit& unit : std::span(world_.units).first(players)) {
      if (dice_.one_in(definitions_.tick_rate / 6 + 1)) commands_.inputs.push_back({unit.id, fumble(unit.input)});
    }
    for (const Event& event : stepper_.step(world_, definitions_, commands_)) seen_.insert(event.kind);
  }

  void save_and_restore() {
    world_ = *sim::restore(sim::save(world_), definitions_);
    stepper_ = {};
  }

 private:
  sim::Input fumble(sim::Input input) {
    const auto button = [&] { return 1U << dice_.index(definitions_.buttons.size()); };
    input.pressed = button();
    if (dice_.one_in(3)) input.held = dice_.one_in(2) ? 0 : button();
    if (dice_.one_in(5)) {
      const int reach = dice_.one_in(6) ? 0 : 15'000;
      input.move_x = dice_.between<int>(-reach, reach);
      input.move_z = dice_.between<int>(-reach, reach);
      input.aim_yaw = Angle::degrees(dice_.between(0, 359));
      input.aim_pitch = Angle::degrees(dice_.one_in(4) ? dice_.between(-90, 90) : 0);
    }
    return input;
  }

  Dice dice_;
  sim::Definitions definitions_;
  sim::World world_;
  sim::Stepper stepper_;
  sim::Commands commands_;
  std::set<EventKind> seen_;
};

testing::AssertionResult is_where_it_may_be(const sim::Unit& unit, const Melee& melee) {
  const sim::Arena& arena = melee.definitions().arenas[melee.world().arena];
  const sim::UnitType& type = melee.definitions().unit_types[unit.type];
  if (unit.hp < 0 || unit.hp > unit.attributes().hp) return testing::AssertionFailure() << "hp is " << unit.hp;
  if (arena.has_floor ? unit.position.y < zero : unit.alive() && unit.position.y <= arena.kill_height) {
    return testing::AssertionFailure() << "it is under the floor";
  }
  for (const sim::Solid& solid : arena.solids.all()) {
    if (depth_in(solid, unit, type) > 0.001) return testing::AssertionFailure() << "it is inside a solid";
  }
  return testing::AssertionSuccess();
}

struct Shard {
  std::uint64_t seed = 0;
  int tick_rate = 0;
  const char* arena = nullptr;

  friend std::ostream& operator<<(std::ostream& out, const Shard& shard) {
    return out << shard.arena << '_' << shard.tick_rate;
  }
};

/// Five shards of 200,000 ticks.
class RandomPlay : public testing::TestWithParam<Shard> {};

TEST_P(RandomPlay, LeavesNoUnitInAWallOrUnderTheFloorOrStuck) {
  const auto [seed, tick_rate, arena] = GetParam();
  Melee melee(seed, tick_rate, arena);
  const sim::Definitions& definitions = melee.definitions();
  std::map<UnitId, int> ticks_since_ready;
  std::set<sim::StateIndex> visited;
  for (int tick = 1; tick <= bulk(200'000); ++tick) {
    melee.step();
    ASSERT_TRUE(sim::validate(melee.world(), definitions)) << tick;
    for (const sim::Unit& unit : melee.world().units) {
      ASSERT_TRUE(is_where_it_may_be(unit, melee)) << "unit " << number(unit.id) << " on tick " << tick;
      // From a state that it can walk in at full speed and height, a unit can do anything.
      const sim::State& state = definitions.states[unit.machine.state];
      int& waited = ticks_since_ready[unit.id];
      waited = !unit.alive() || (state.move >= one && state.height == one && !unit.airborne) ? 0 : waited + 1;
      ASSERT_LT(waited, 120 * tick_rate) << "unit " << number(unit.id) << " is stuck in " << state.id;
      for (const sim::Machine& machine : sim::machines_of(unit)) visited.insert(machine.state);
    }
  }
  // The play must be lively, or it would show little.
  EXPECT_GT(visited.size(), definitions.states.size() * 3 / 4);
}

TEST_P(RandomPlay, HasTheSameHashesIfTheWorldIsSavedAndRestoredOnEveryTick) {
  const auto [seed, tick_rate, arena] = GetParam();
  Melee plain(seed, tick_rate, arena);
  Melee restored(seed, tick_rate, arena);
  for (int tick = 1; tick <= bulk(10'000); ++tick) {
    plain.step();
    restored.save_and_restore();
    restored.step();
    ASSERT_EQ(sim::hash(restored.world()), sim::hash(plain.world())) << tick;
  }
  if (bulk_step > 1) return;  // Only the whole match is sure to have every kind of event.
  using enum EventKind;
  for (const EventKind kind : {hit, release, interrupt, refusal, effect, effect_end, damage, heal, absorb, launch,
                               impact, item, spawn, vanish})
    EXPECT_TRUE(plain.seen().contains(kind)) << int{number(kind)};
}

INSTANTIATE_TEST_SUITE_P(Shards, RandomPlay,
                         testing::Values(Shard{1, 60, "courtyard"}, Shard{2, 10, "courtyard"}, Shard{3, 30, "bridge"},
                                         Shard{4, 128, "courtyard"}, Shard{5, 20, "courtyard"}));

TEST(TheBuiltInPack, HasAWayBackToTheFirstStateFromEveryStateOfTheLiving) {
  const sim::Definitions definitions = pack::compile(builtin_pack(), 60);
  const auto reachable_from = [&](sim::StateIndex start, bool by_reactions) {
    std::vector<sim::StateIndex> found{start};
    const auto add = [&](sim::StateIndex state) {
      if (std::ranges::count(found, state) == 0) found.push_back(state);
    };
    for (std::size_t next = 0; next < found.size();) {
      const sim::State& state = definitions.states[found[next++]];
      if (state.ending == sim::Ending::next) add(state.next);
      for (const sim::Transition& row : state.inputs) add(row.target.value_or(start));
      for (const sim::Transition& row : state.reactions) {
        if (by_reactions && row.trigger.kind > sim::TriggerKind::death_back) add(row.target.value_or(start));
      }
    }
    return found;
  };
  std::set<sim::StateIndex> initials;
  for (const sim::State& state : definitions.states) initials.insert(state.initial);
  for (const sim::StateIndex initial : initials) {
    for (const sim::StateIndex state : reachable_from(initial, true)) {
      EXPECT_EQ(std::ranges::count(reachable_from(state, false), initial), 1)
          << definitions.states[state].moveset << ' ' << definitions.states[state].id;
    }
  }
}

/// Counts two-way outcomes, and holds each within four standard deviations of even.
class CoinTosses {
 public:
  void add(const std::string& what, bool outcome) { ++counts_[what].at(outcome ? 1 : 0); }
  void expect_even(std::size_t outcomes, int least_trials) const {
    EXPECT_EQ(counts_.size(), outcomes) << "some outcome never came about";
    for (const auto& [what, counts] : counts_) {
      const double trials = counts[0] + counts[1];
      EXPECT_GE(trials, least_trials) << what;
      EXPECT_NEAR(counts[1], trials / 2, 4 * std::sqrt(trials) / 2) << what;
      testing::Test::RecordProperty(what, fmt::format("{} of {}", counts[1], trials));
    }
  }

 private:
  std::map<std::string, std::array<int, 2>> counts_;
};

TEST(Fairness, IsNotShownByDrawsOrByALopsidedCount) {
  CoinTosses tosses;
  EXPECT_NONFATAL_FAILURE(tosses.expect_even(1, 0), "never came about");
  for (int i = 0; i < 1000; ++i) tosses.add("wins", i < 600);
  EXPECT_NONFATAL_FAILURE(tosses.expect_even(1, 1000), "wins");
}

TEST(Fairness, AThousandAiDuelsFavourNeitherTheFirstSpawnedNorEitherSide) {
  const sim::Definitions definitions = pack::compile(builtin_pack(), 30);
  sim::Stepper stepper;
  CoinTosses tosses;
  constexpr int duels = bulk(1000);
  for (std::uint64_t seed = 1; seed <= duels; ++seed) {
    const auto first_team = static_cast<std::uint16_t>(1 + seed % 2);
    sim::Spawn first{.id = UnitId{1},
                     .type = id(definitions.unit_types, "knight"),
                     .team = first_team,
                     .ai = id(definitions.ais, "duellist"),
                     .roams = true};
    sim::Spawn second = first;
    second.id = UnitId{2};
    second.team = 3 - first_team;
    sim::World world{.seed = seed, .arena = id(definitions.arenas, "courtyard"), .mode = id(definitions.modes, "duel")};
    stepper.start(world, definitions, {.spawns = {first, second}});
    while (!world.is_over) stepper.step(world, definitions, {});
    if (world.winner == 0) continue;
    tosses.add("first_spawned_wins", world.winner - 1 == first_team);
    tosses.add("south_side_wins", world.winner - 1 == 1);
  }
  tosses.expect_even(2, duels * 95 / 100);
}

TEST(Fairness, ExactlySimultaneousPushesAndHitsFavourNeitherTheFirstSpawnedNorEitherSide) {
  Tables tables;
  tables.set("attributes", "id=blue", "hp=1");
  const sim::Definitions definitions = pack::compile(tables.pack(), 60);
  const sim::UnitTypeIndex red = id(definitions.unit_types, "red");
  const sim::Input thrust{.pressed = definitions.find_button("thrust").value_or(0)};
  CoinTosses tosses;
  for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
    // Two thrust at one victim from opposite sides, and far away, two more spawn on the very same spot.
    const bool first_is_south = seed % 2 == 0;
    const Vec3 side{.z = Fixed::ratio(first_is_south ? -3 : 3, 2)};
    const Vec3 spot{.x = Fixed::whole(50)};
    sim::World world{.seed = seed};
    sim::Stepper stepper;
    stepper.start(world, definitions,
                  {.spawns = {{.id = UnitId{1}, .type = red, .position = side, .yaw = heading(-side)},
                              {.id = UnitId{2}, .type = red, .position = -side, .yaw = heading(side)},
                              {.id = UnitId{3}, .team = 1},
                              {.id = UnitId{4}, .position = spot},
                              {.id = UnitId{5}, .position = spot}}});
    stepper.step(world, definitions, {.inputs = {{UnitId{1}, thrust}, {UnitId{2}, thrust}}});
    ASSERT_EQ(world.units[3].position - spot, spot - world.units[4].position);
    ASSERT_EQ(length(world.units[3].position - spot).to_decimal().raw, 4000);
    tosses.add("first_spawned_is_pushed_north", world.units[3].position.z > zero);
    tosses.add("first_spawned_is_pushed_east", world.units[3].position.x > spot.x);
    while (world.units[2].alive()) {
      for (const Event& event : stepper.step(world, definitions, {})) {
        if (event.kind != EventKind::death) continue;
        tosses.add("first_spawned_gets_the_kill", event.other == UnitId{1});
        tosses.add("south_side_gets_the_kill", (event.other == UnitId{1}) == first_is_south);
      }
    }
  }
  tosses.expect_even(4, 1000);
}

}  // namespace
}  // namespace riposte::test
