#include <fmt/core.h>
#include <gmock/gmock.h>

#include "sim/step.hpp"
#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;

/// `a` has a gun, which brings the moveset `shooting`. Each act has a button, which does it on the tick of the press.
class Items : public CastingTest {
 protected:
  Items() {
    for (const char* act : {"reload", "next_weapon", "previous_weapon", "unequip", "drop", "pick_up", "use"}) {
      tables.add("states", fmt::format("id={}, duration=0.1, on_end=idle", act))
          .add("acts", fmt::format("state={0}, act={0}", act));
      tables.add("transitions", fmt::format("state=idle, trigger=press:{0}, target={0}", act));
    }
    tables.add("movesets", "id=shooting, initial=level").add("states", "moveset=shooting, id=level, duration=1");
    tables.add("states", "moveset=shooting, id=bang, duration=0.1, on_end=level, slot=trigger")
        .add("acts", "moveset=shooting, state=bang");
    tables.add("transitions", "moveset=shooting, state=level, trigger=press:fire, target=bang");
    tables.add("skills", "id=shot, ammo=1").set("attributes", "id=blue", "hp=1000");
    shoot("bullet", "kind=hitscan", "", "shot");
    tables.add("items", "id=shells, kind=ammo, stack=10")
        .add("items", "id=gun, kind=weapon, moveset=shooting, magazine=2, ammo=shells");
    tables.add("item_skills", "item=gun, slot=trigger, skill=shot");
    carry("gun");
  }
  void carry(const std::string& cells) { tables.add("unit_items", "unit=red, item=" + cells); }
  void lay(const std::string& cells) { tables.add("pickups", "arena=test, item=" + cells); }
  Lines handlings() const { return play().log("item", "tick act item count"); }
  Lines refusals() const { return play().log("refusal", "tick reason"); }
};
class Pickups : public Items {};
class ContestedPickups : public CastingAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, ContestedPickups, usual_rates());

TEST_F(Items, AWeaponBringsAMovesetSkillsAndModifiersAndTakesThemAway) {
  tables.add("effects", "id=keen, endless=1")
      .add("modifiers", "effect=keen, attribute=phy_atk, value=7")
      .set("items", "id=gun", "passive=keen");
  const Outcome outcome =
      press(1, "a", "fire").press(1, "b", "fire").press(20, "a", "unequip").press(30, "a", "fire").play();
  EXPECT_EQ(outcome.hits(), Lines{"1 a>b 27"});
  EXPECT_EQ(outcome.seen("a", 19).weapon, 1U);
  EXPECT_TRUE(outcome.seen("a", 19).machines[1].running);
  EXPECT_EQ(outcome.seen("a", 20).weapon, 0U);
  EXPECT_FALSE(outcome.seen("a", 20).machines[1].running);
  EXPECT_EQ(outcome.unit("a").attributes().phy_atk, Decimal::whole(30));
}

TEST_F(Items, AWeaponCanReplaceTheBaseMoveset) {
  tables.set("items", "id=gun", "layer=0").add("items", "id=blade, kind=weapon");
  carry("blade");
  const Outcome outcome =
      press(1, "a", "fire").press(10, "a", "next_weapon").press(20, "a", "attack").press(30, "a", "fire").play();
  EXPECT_EQ(outcome.states("a"), (Lines{"10 next_weapon", "10 level", "30 bang", "35 level"}));
}

TEST_F(Items, AMagazineEmptiesAndIsReloadedFromWhatIsCarried) {
  carry("shells, count=3");
  for (const int tick : {10, 20, 30, 50, 60, 80, 90}) press(tick, "a", "fire");
  for (const int tick : {1, 40, 70, 100}) press(tick, "a", "reload");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.ticks_of(EventKind::hit), (std::vector{10, 20, 50, 60, 80}));
  EXPECT_EQ(handlings(), (Lines{"40 reload gun 2", "70 reload gun 1"}));
  EXPECT_EQ(refusals(), (Lines{"1 full", "30 ammo", "90 ammo", "100 ammo"}));
  EXPECT_THAT(outcome.own("a", 50).items, ElementsAre(wire::OwnItem{1, 1, 1, true}, wire::OwnItem{2, 1, 0, false}));
}

TEST_F(Items, AnEmptyWeaponGivesATagAndOneWithNoMagazineFiresFromTheInventory) {
  tables.set("items", "id=gun", "ammo=").add("transitions", "state=idle, trigger=tag:empty, target=reload");
  for (const int tick : {10, 20, 30}) press(tick, "a", "fire");
  EXPECT_EQ(handlings(), Lines{"21 reload gun 2"});
  EXPECT_EQ(play().seen("a", 20).tags, 0U);
  tables.set("items", "id=gun", "ammo=shells, magazine=0");
  carry("shells, count=2");
  EXPECT_EQ(refusals(), Lines{"30 ammo"});
}

TEST_F(Items, WeaponsSwapByIdInEitherDirectionAndKeepTheirRounds) {
  tables.add("items", "id=axe, kind=weapon")
      .add("items", "id=pike, kind=weapon")
      .set("unit_items", "item=gun", "preferred=1");
  carry("axe");
  carry("pike");
  press(1, "a", "fire").press(10, "a", "next_weapon").press(20, "a", "next_weapon").press(30, "a", "previous_weapon");
  press(40, "a", "previous_weapon").press(40, "b", "next_weapon");
  EXPECT_EQ(handlings(), (Lines{"10 equip pike 1", "20 equip axe 1", "30 equip pike 1", "40 equip gun 1"}));
  EXPECT_EQ(play().own("a").items.at(1).loaded, 1);
  EXPECT_EQ(refusals(), Lines{"40 no_item"});
}

TEST_F(Items, GearFillsItsSlotAndEquippingAnotherTakesItOff) {
  for (const auto& [id, slot, defence] : {std::tuple{"cap", "head", 1}, {"helm", "head", 4}, {"mail", "body", 10}}) {
    tables.add("effects", fmt::format("id={}, endless=1", id))
        .add("modifiers", fmt::format("effect={}, attribute=phy_def, value={}", id, defence));
    tables.add("items", fmt::format("id={0}, kind=gear, equip_slot={1}, passive={0}", id, slot));
    carry(id);
  }
  tables.set("acts", "state=unequip", "act=equip, item=helm");
  const Outcome outcome = press(10, "a", "unequip").play();
  EXPECT_EQ(outcome.unit("a", 9).attributes().phy_def, Decimal::whole(21));
  EXPECT_EQ(outcome.unit("a", 10).attributes().phy_def, Decimal::whole(24));
}

TEST_F(Items, AConsumableIsUsedUpButNotWasted) {
  tables.add("effects", "id=cure, action=heal, amount=10").add("items", "id=potion, kind=consumable, effect=cure");
  carry("potion, count=2");
  inflict("cut", "action=damage, amount=50");
  press(5, "b", "cast");
  for (const int tick : {1, 20, 30, 40}) press(tick, "a", "use");
  tables.add("settings", "key=input_buffer, value=0");
  EXPECT_EQ(play().log("heal", "tick amount"), (Lines{"20 10", "30 10"}));
  EXPECT_EQ(refusals(), (Lines{"1 full", "40 no_item"}));
}

TEST_F(Items, CanBeGivenByAnEffectAndAreAsAtFirstAfterARespawn) {
  bestow("loot", "action=give, item=shells, amount=7");
  add_skill("die");
  bestow("doom", "action=damage, amount=100", "die");
  a.more = R"("respawn": 0.5)";
  const Outcome outcome =
      press(1, "a", "cast").press(10, "a", "cast").press(20, "a", "fire").press(30, "a", "die").play();
  EXPECT_EQ(outcome.log("item", "tick count"), (Lines{"1 7", "10 3"}));
  EXPECT_EQ(outcome.own("a").items, outcome.own("a", 0).items);
}

TEST_F(Pickups, ADroppedWeaponKeepsItsRoundsForWhoeverPicksItUpAndGoesInTime) {
  b.position = {0, 0, 1.3};
  tables.add("settings", "key=drop_time, value=1").remove("transitions", "trigger=hit_front");
  press(1, "a", "fire").press(10, "a", "drop");
  const Outcome left = play();
  EXPECT_EQ(left.seen(69).things.size(), 1U);
  EXPECT_EQ(left.seen(70).things.size(), 0U);
  const Outcome taken = press(20, "b", "pick_up").press(30, "b", "fire").press(40, "b", "fire").play();
  EXPECT_EQ(taken.log("item", "tick unit act"), (Lines{"10 a drop", "20 b take", "20 b equip"}));
  EXPECT_EQ(taken.hits(), (Lines{"1 a>b 20", "30 b>a 20"}));
}

TEST_F(Pickups, AreTakenByTouchAtAnySpeedAndRespawn) {
  lay("shells, count=4, x=15, respawn=1");
  tables.set("attributes", "id=red", "move_speed=600");
  move(1, "a", 1, 0).move(3, "a", -0.5, 0).move(4, "a", 0, 0);
  EXPECT_EQ(handlings(), (Lines{"2 take shells 4", "62 take shells 4", "122 take shells 2"}));
  const Outcome outcome = play();
  EXPECT_EQ(outcome.seen(30).things.size(), 0U);
  EXPECT_EQ(outcome.seen(130).things.at(0).count, 2);
}

TEST_F(Pickups, ThatNeedAButtonWaitForItAndSayWhyNot) {
  lay("shells, z=0.5, taken_by=button");
  press(20, "a", "pick_up").press(30, "a", "pick_up");
  EXPECT_EQ(handlings(), Lines{"20 take shells 1"});
  EXPECT_EQ(refusals(), Lines{"30 no_item"});
  tables.set("units", "id=red", "inventory=1");
  EXPECT_EQ(refusals(), (Lines{"20 full", "30 full"}));
}

TEST_F(Pickups, ThatAreInstantApplyAtOnceAndAreNotTakenThroughAWall) {
  tables.add("effects", "id=haste, duration=1").add("items", "id=rune, kind=instant, effect=haste");
  lay("rune, z=1, radius=2");
  EXPECT_EQ(play().log("effect", "tick unit effect"), Lines{"1 a haste"});
  EXPECT_EQ(play().own("a").items.size(), 1U);
  build("shape=box, z=0.6, width=4, depth=0.1, height=3");
  EXPECT_EQ(handlings(), Lines{});
}

TEST_F(Pickups, AnItemThatThereIsNoRoomToDropIsKeptAndItIsReported) {
  for (std::size_t i = 0; i < sim::max_pickups; ++i) lay("shells, x=100");
  seconds = 0.1;
  const Outcome outcome = press(1, "a", "drop").play();
  EXPECT_EQ(outcome.log("overflow", "tick pool lost"), Lines{"1 pickups 1"});
  EXPECT_EQ(outcome.own("a").items.size(), 1U);
}

TEST_P(ContestedPickups, ForOnePickupOnOneTickHaveOneWinnerAndFavourNeither) {
  tables.add("items", "id=gem, kind=ammo").add("pickups", "arena=test, item=gem, z=5, radius=1");
  seconds = 1;
  move(1, "a", 0, 1).move(1, "b", 0, -1);
  ASSERT_EQ(play().log("item", "act"), Lines{"take"});

  const lab::Scenario script = scenario(rate());
  const sim::Definitions& definitions = script.content->definitions;
  sim::Stepper stepper;
  int first_spawned = 0;
  for (std::uint64_t each = 1; each <= 1000; ++each) {
    sim::World world = script.world;
    world.seed = each;
    stepper.start(world, definitions, script.commands.at(Tick{0}));
    stepper.step(world, definitions, script.commands.at(Tick{1}));
    while (!world.pickups.empty()) stepper.step(world, definitions, {});
    ASSERT_EQ(world.units[0].inventory.size() + world.units[1].inventory.size(), 1U);
    first_spawned += world.units[0].inventory.empty() ? 0 : 1;
  }
  RecordProperty("first_spawned", first_spawned);
  EXPECT_NEAR(first_spawned, 500, 63);  // Four standard deviations.
}

TEST_F(Items, ASkillThatFiresOneWeaponsRoundsEndsWhenAnotherIsInHand) {
  tables.set("states", "id=bang", "duration=0.5, on_end=loop").add("items", "id=pistol, kind=weapon, moveset=shooting");
  tables.add("item_skills", "item=pistol, slot=trigger, skill=shot").set("acts", "state=bang", "count=2");
  carry("pistol");
  EXPECT_EQ(press(1, "a", "fire").press(5, "a", "next_weapon").play().ticks_of(EventKind::hit), std::vector{1});
}

TEST_F(Items, AStunEndsTheHandlingOfOne) {
  tables.set("states", "id=drop", "duration=1").set("acts", "state=drop", "opens=0.5");
  inflict("daze", "duration=0.1, tags=stun");
  press(1, "a", "drop");
  EXPECT_EQ(handlings(), Lines{"31 drop gun 1"});
  press(10, "b", "cast");
  EXPECT_EQ(handlings(), Lines{});
}

}  // namespace
}  // namespace riposte::test
