#include <set>

#include <gtest/gtest.h>

#include "lab/scenario/play.hpp"
#include "pack/compile/compile.hpp"
#include "sim/collision/grid.hpp"
#include "sim/state/fields.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/validate.hpp"
#include "sim/state/world_hash.hpp"
#include "sim/step.hpp"
#include "support/dice.hpp"
#include "support/paths.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

/// A world in the middle of a strike.
class Worlds : public testing::Test {
 protected:
  static lab::Scenario make_scenario() {
    Fight fight;
    fight.seconds = 0.45;
    return fight.press(10, "a", "attack").press(25, "b", "skill").scenario();
  }

  lab::Scenario scenario = make_scenario();
  const sim::Definitions& definitions = scenario.content->definitions;
  sim::World world = lab::play(scenario, {})->world;
};

template <class Value>
void nudge(Value& value) {
  if constexpr (std::is_same_v<Value, sim::Timers>) {
    value.set(31, 1);
  } else if constexpr (sim::Array<Value>) {
    ++value.back();
  } else {
    value = static_cast<Value>(static_cast<std::int64_t>(value) ^ 1);
  }
}

TEST_F(Worlds, EveryFieldHasItsOwnTagAndShowsInTheHashAndTheDifference) {
  ASSERT_FALSE(world.hit_records.empty());
  world.scores.emplace_back();
  world.pickups.emplace_back();
  sim::Projectile& projectile = world.projectiles.emplace_back(sim::Projectile{.victims = {{}}});
  sim::Unit& unit = world.units[1];
  sim::visit_lists(unit, [](const sim::Field&, auto& list) { list.resize(1); });
  const sim::World original = world;
  const auto try_fields = [&](auto& record, const std::string& prefix) {
    std::set<std::uint32_t> tags;
    sim::visit_fields(record, [&](const sim::Field& field, auto& value) {
      EXPECT_TRUE(tags.insert(field.tag).second) << field.name;
      const auto before = value;
      nudge(value);
      EXPECT_NE(sim::hash(world), sim::hash(original)) << field.name;
      EXPECT_NE(sim::save(world), sim::save(original)) << field.name;
      const std::string named = sim::first_difference(world, original).value_or(sim::Difference{}).field;
      EXPECT_TRUE(named.starts_with(prefix + std::string(field.name))) << named;
      value = before;
    });
    sim::visit_inner_lists(
        record, [&](const sim::Field& list, auto&) { EXPECT_TRUE(tags.insert(list.tag).second) << list.name; });
  };
  try_fields(world, "");
  try_fields(unit, "units[1].");
  sim::visit_lists(unit, [&](const sim::Field& list, auto& records) {
    try_fields(records[0], "units[1]." + std::string(list.name) + "[0].");
  });
  try_fields(projectile, "projectiles[0].");
  try_fields(projectile.victims[0], "projectiles[0].victims[0].");
  try_fields(world.pickups[0], "pickups[0].");
  try_fields(world.hit_records[0], "hit_records[0].");
  try_fields(world.scores[0], "scores[0].");
  EXPECT_FALSE(sim::first_difference(world, original));
}

TEST_F(Worlds, AKeyframeIsTaggedNumbersWithZerosLeftOut) {
  const sim::World small{.seed = 3, .tick = Tick{64}, .last_id = UnitId{1}, .units = {{.id = UnitId{1}, .hp = 2}}};
  const Bytes expected{
      0x20, 0x06,        // tag 1 x 32, seed: 3, zigzagged
      0x40, 0x80, 0x01,  // tag 2, tick: 64
      0x80, 0x01, 0x02,  // tag 4, last_id: 1
      0x00,              // the end of the world's own fields
      0x01, 0x01,        // list 1, units: one record
      0x20, 0x02,        // tag 1, id: 1
      0xA0, 0x01, 0x04,  // tag 5, hp: 2
      0x00,              // the end of the unit
  };
  EXPECT_EQ(sim::save(small), expected);
}

void expect_damage_to_be_refused_or_safe(const sim::World& world, const sim::Definitions& definitions) {
  const Bytes saved = sim::save(world);
  Dice dice(1);
  int refused = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    Bytes bytes = saved;
    bytes[dice.index(bytes.size())] = dice.between<std::uint8_t>(0, 255);
    if (dice.one_in(4)) bytes.resize(dice.index(bytes.size()));
    if (auto restored = sim::restore(bytes, definitions)) {
      sim::Stepper().step(*restored, definitions, {});
      ASSERT_TRUE(sim::validate(*restored, definitions)) << trial;
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 5'000);
}

TEST_F(Worlds, ADamagedKeyframeIsRefusedOrSafeToStep) { expect_damage_to_be_refused_or_safe(world, definitions); }

TEST(WorldsWithAbilities, ADamagedKeyframeIsRefusedOrSafeToStep) {
  lab::Scenario scenario = *lab::read_scenario(source_path("tests/golden/ranged.json"), builtin_pack());
  std::vector<sim::World> busy;
  const auto keep_if_busy = [&](const lab::Played& played, std::span<const Event>) {
    const auto bears_much = [](const sim::Unit& unit) { return unit.statuses.size() > 1; };
    if (played.world.projectiles.size() > 2 && std::ranges::any_of(played.world.units, bears_much))
      busy.push_back(played.world);
  };
  ASSERT_TRUE(lab::play(scenario, {.on_tick = keep_if_busy}));
  ASSERT_FALSE(busy.empty());
  expect_damage_to_be_refused_or_safe(busy.front(), scenario.content->definitions);
}

TEST_F(Worlds, CommandsFromOutsideAreHeldToTheirRanges) {
  EXPECT_TRUE(sim::validate_commands({.spawns = {{.id = UnitId{3}}}}, world, definitions));
  EXPECT_FALSE(sim::validate_commands({.spawns = {{.id = UnitId{2}}}}, world, definitions));
  EXPECT_FALSE(
      sim::validate_commands({.spawns = {{.id = UnitId{3}, .type = sim::UnitTypeIndex{2}}}}, world, definitions));
  EXPECT_FALSE(sim::validate_commands({.spawns = {{.id = UnitId{3}, .position = {.x = Fixed::whole(4001)}}}}, world,
                                      definitions));
  EXPECT_FALSE(sim::validate_commands({.inputs = {{UnitId{1}, {.aim_pitch = half_turn}}}}, world, definitions));
}

TEST_F(Worlds, AUnitCanLeaveInTheMiddleOfItsStrike) {
  sim::Stepper().step(world, definitions, {.despawns = {UnitId{1}}, .inputs = {{UnitId{1}, {.pressed = 1}}}});
  ASSERT_EQ(world.units.size(), 1U);
  EXPECT_EQ(world.find(UnitId{1}), nullptr);
  EXPECT_EQ(world.find(UnitId{2}), world.units.data());
  EXPECT_TRUE(world.hit_records.empty());
}

/// Rows of enemies in pairs.
sim::Commands crowd(std::uint32_t count, Fixed spacing, sim::AiIndex ai, sim::UnitTypeIndex type = {}) {
  sim::Commands commands;
  for (std::uint32_t i = 0; i < count; ++i) {
    commands.spawns.push_back({.id = UnitId{i + 1},
                               .type = type,
                               .team = static_cast<std::uint16_t>(i % 2),
                               .position = {spacing * (i % 100) - spacing * (i % 2) / 4, zero, spacing * (i / 100)},
                               .ai = ai});
  }
  return commands;
}

TEST(Crowds, TenThousandUnitsFightAndOneMoreIsReported) {
  const sim::Definitions definitions = pack::compile(builtin_pack(), 20);
  sim::World world;
  sim::Stepper stepper;
  const auto spawned =
      stepper.start(world, definitions,
                    crowd(10'001, Fixed::whole(4), sim::find_id(definitions.ais, "simple").value_or(sim::AiIndex::none),
                          sim::find_id(definitions.unit_types, "knight").value_or(sim::UnitTypeIndex{})));
  ASSERT_EQ(spawned.size(), 1U);
  EXPECT_EQ(spawned[0], (Event{.kind = EventKind::overflow, .subject = number(Pool::units), .amount = 1}));
  ASSERT_EQ(world.units.size(), 10'000U);

  std::int64_t hits = 0;
  for (int tick = 0; tick < 60; ++tick)
    hits += std::ranges::count(stepper.step(world, definitions, {}), EventKind::hit, &Event::kind);
  EXPECT_GT(hits, 5'000);
  EXPECT_TRUE(sim::validate(world, definitions));
}

TEST(Crowds, ContactsPastThePoolAreCountedAndNotLostInSilence) {
  Tables tables;
  tables.set("skills", "id=thrust", "hit_max=").set("hitboxes", "state=thrust", "opens=0");
  tables.set("movesets", "id=sword", "initial=thrust").add("windows", "state=thrust, kind=ghost");
  const sim::Definitions definitions = pack::compile(tables.pack(), 60);
  sim::World world;
  sim::Stepper stepper;
  stepper.start(world, definitions, crowd(1416, zero, sim::AiIndex::none));
  const auto events = stepper.step(world, definitions, {});
  const auto overflow = std::ranges::find(events, EventKind::overflow, &Event::kind);
  ASSERT_NE(overflow, events.end());
  EXPECT_EQ(overflow->amount, std::int64_t{1416} * 708 - std::int64_t{sim::max_touches});
  EXPECT_EQ(std::ranges::count(events, EventKind::hit, &Event::kind), 1'000'000);
}

TEST(Grids, FindEveryLivingUnitInReachExactlyOnce) {
  Dice dice(2);
  for (int trial = 0; trial < 300; ++trial) {
    const double spread = dice.one_in(2) ? 20 : 4000;
    const auto anywhere = [&] {
      return Vec3{Fixed::from(dice.decimal(-spread, spread)), zero, Fixed::from(dice.decimal(-spread, spread))};
    };
    std::vector<sim::Unit> units(dice.index(300));
    for (sim::Unit& unit : units) unit = {.hp = dice.one_in(5) ? 0 : 1, .position = anywhere()};
    sim::Grid grid;
    grid.begin(units.size());
    for (std::uint32_t place = 0; place < units.size(); ++place) {
      if (units[place].alive()) grid.add(place, units[place].position);
    }
    grid.sort();

    const Vec3 centre = anywhere();
    const Fixed reach = Fixed::from(dice.decimal(0, spread * (dice.one_in(2) ? 0.3 : 3)));
    std::vector<int> visits(units.size());
    grid.for_each_near(centre, reach, [&](std::size_t place) { ++visits.at(place); });
    for (std::size_t i = 0; i < units.size(); ++i) {
      const Vec3 offset = units[i].position - centre;
      ASSERT_GE(visits[i], units[i].alive() && within(offset, reach) ? 1 : 0) << trial;
      ASSERT_LE(visits[i], units[i].alive() && within(offset, reach + millimetres(20)) ? 1 : 0) << trial;
    }
  }
}

}  // namespace
}  // namespace riposte::test
