#include <gmock/gmock.h>

#include "match/snapshots/client_view.hpp"
#include "replicate/owner_state.hpp"
#include "replicate/tables.hpp"
#include "replicate/view.hpp"
#include "sim/step.hpp"
#include "support/host/snapshot_sizes.hpp"

namespace riposte::test {
namespace {

/// Every byte of the first snapshot that the player of `own`, who predicts, is sent of `world`.
Bytes snapshot_of(const sim::World& world, const sim::Definitions& definitions, UnitId own) {
  wire::Names names;
  for (const sim::Unit& unit : world.units) names[unit.id] = "";
  const wire::VisibleWorld view = replicate::view_of(world, definitions);
  match::ViewRing ring;
  match::SnapshotCache cache;
  cache.start(ring, view, names);
  match::Output output;
  const wire::Own own_view = replicate::own_view_of(*world.find(own), world, definitions);
  match::ClientView({}, 1, own, 0)
      .show(cache, {.own = &own_view, .world = &world, .definitions = &definitions}, 60, false, output);
  return output.messages.at(0).message;
}

/// Changes what no one may know of a unit. It is listed here by member, so that this does not rest on fields.hpp.
void change_secrets(sim::Unit& unit) {
  for (std::uint32_t& drawn : unit.rolls_drawn) drawn += 7;
  unit.ai = {.target = UnitId{3}, .post = {one, one, one}, .plan = sim::Plan::dodge, .attack_in = 99};
  unit.ai.rule_waits.set(2, 50);
  unit.fall_credit.unit = UnitId{9};
  unit.pose_history.push_back({Tick{1}, {one, one, one}});
  for (sim::Status& status : unit.statuses) {
    if (status.source.unit != unit.id) status.source.phy_atk = status.source.crit_rate = Decimal::whole(77);
  }
}

/// And what only its own player may.
void change_belongings(sim::Unit& unit) {
  for (sim::ResourcePool& pool : unit.resources) pool.amount /= 2;
  for (sim::ItemStack& stack : unit.inventory) stack.loaded /= 2;
  unit.cooldowns.push_back({1000, 1, 5, 5});
  unit.presses.set(3, 4);
  ++unit.poise.points;
  ++unit.guard.points;
  ++unit.combo;
  ++unit.respawn_in;
}

TEST(Secrets, SuchAsTheSeedRollsAiStateAndOthersBelongingsChangeNoBitThatAPredictingPlayerIsSent) {
  const Scene scene = battle(10, 1800);
  const sim::Definitions& definitions = scene.content->definitions;
  sim::World world = scene.world;
  sim::Stepper stepper;
  int foreign_effects = 0;
  for (const sim::Commands& commands : scene.ticks) {
    stepper.step(world, definitions, commands);
    if (number(world.tick) % 10 != 0) continue;
    const UnitId own{1 + number(world.tick) / 10 % 10};
    foreign_effects +=
        std::ranges::any_of(world.find(own)->statuses, [&](const sim::Status& s) { return s.source.unit != own; }) ? 1
                                                                                                                   : 0;
    sim::World other = world;
    other.seed = ~other.seed;
    for (sim::Unit& unit : other.units) {
      change_secrets(unit);
      if (unit.id != own) change_belongings(unit);
    }
    for (sim::Projectile& projectile : other.projectiles) {
      if (projectile.source.unit != own) projectile.source.magic_atk = Decimal::whole(77);
    }
    ASSERT_EQ(snapshot_of(other, definitions, own), snapshot_of(world, definitions, own)) << number(world.tick);
    change_belongings(*other.find(own));
    ASSERT_NE(snapshot_of(other, definitions, own), snapshot_of(world, definitions, own));
  }
  EXPECT_GT(foreign_effects, 2);
}

TEST(Secrets, OfTheAiAreNotInAPredictorsTables) {
  const auto content = battle(1, 1).content;
  sim::Definitions other = content->definitions;
  for (sim::AiProfile& profile : std::span(other.ais).subspan(1)) profile = {.id = "other", .reaction = 99};
  EXPECT_EQ(replicate::tables_message(other, {}), replicate::tables_message(content->definitions, {}));
  ++other.input_buffer;
  EXPECT_NE(replicate::tables_message(other, {}), replicate::tables_message(content->definitions, {}));
}

TEST(OwnerStates, TellNothingOfAVictimThatThePlayerCannotSee) {
  const auto content = battle(1, 1).content;
  const sim::World quiet{.units = {{.id = UnitId{1}}}, .projectiles = {{.id = EntityId{1}, .source = {UnitId{1}}}}};
  sim::World striking = quiet;
  striking.hit_records = {{.attacker = UnitId{1}, .victim = UnitId{2}}};
  striking.projectiles[0].victims = {{UnitId{2}}};
  const auto told = [&](const sim::World& world, bool is_seen) {
    wire::OwnerState state;
    replicate::owner_state_of(world, content->definitions, world.units[0],
                              {[=](UnitId id) { return is_seen || id == UnitId{1}; }, [](EntityId) { return true; }},
                              state);
    return state;
  };
  EXPECT_EQ(told(striking, false), told(quiet, false));
  EXPECT_NE(told(striking, true), told(quiet, true));
}

TEST(SnapshotSizes, OfAFightAreWithin200BytesForTenUnitsAnd1200ForAHundred) {
  for (const auto& [units, most] : {std::pair{10, 200}, std::pair{100, 1200}}) {
    const SnapshotSizes sizes = snapshot_sizes(battle(units, 1200), true, units == 10);
    EXPECT_LE(sizes.bytes, most);
    EXPECT_EQ(sizes.whole, 1);
  }
}

}  // namespace
}  // namespace riposte::test
