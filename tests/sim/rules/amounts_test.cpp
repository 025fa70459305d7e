#include "support/sim/casting.hpp"

// A slash that is pressed on tick 1 lands on tick 17.

namespace riposte::test {
namespace {

class Amounts : public CastingTest {
 protected:
  Amounts() { b.position = {0, 0, 1.5}; }
  void passive(const std::string& unit, const std::string& id) {
    tables.add("effects", "id=" + id + ", endless=1").set("units", "id=" + unit, "passive=" + id);
  }
};
using Stats = Amounts;
using DamageTypes = Amounts;

TEST_F(Amounts, OfAnEffectReadBothUnitsAsTheyAreWhenItIsApplied) {
  inflict("execute", "action=damage, amount=4 + 0.6 * source.magic_atk + 0.25 * (target.max_hp - target.hp)");
  EXPECT_EQ(press(1, "a", "cast").press(11, "a", "cast").play().log("damage", "amount"), (Lines{"16", "20"}));
}

TEST_F(Amounts, OfAPulseAreWorkedOutForEachPulse) {
  inflict("rot", "action=damage, amount=0.5 * target.hp, duration=1.5, period=0.5");
  EXPECT_EQ(press(1, "a", "cast").play().log("damage", "amount"), (Lines{"50", "25", "12"}));
}

TEST_F(Amounts, OfASkillKnowFromWhichSideItsBlowComes) {
  tables.set("skills", "id=slash", "phy_damage=if(target.bearing > 120, 50, 20) + floor(distance)");
  press(1, "a", "attack");
  EXPECT_EQ(play().hits(), Lines{"17 a>b 41"});
  b.yaw = 0;
  EXPECT_EQ(play().hits(), Lines{"17 a>b 71"});
}

TEST_F(Amounts, CanBeAShareOfTheHpReallyTakenWithNeitherShieldNorOverkill) {
  passive("red", "thirst");
  tables.add("effects", "id=drink, action=heal, amount=0.5 * hit.taken")
      .add("effect_triggers", "effect=thirst, occasion=hit, applies=drink, recipient=bearer");
  bestow("ward", "action=shield, amount=10, duration=5");
  a.more = R"("hp": 10)";
  press(1, "a", "attack");
  EXPECT_EQ(play().hp("a"), 30);
  EXPECT_EQ(copy().press(1, "b", "cast").play().hp("a"), 25);
  b.more = R"("hp": 6)";
  EXPECT_EQ(play().hp("a"), 13);
}

TEST_F(Amounts, ThatDivideByZeroTakeItAsZeroAndNameTheirCell) {
  inflict("odd", "action=damage, amount=7 + 100 / target.shield");
  const Outcome outcome = press(1, "a", "cast").play();
  EXPECT_EQ(outcome.hp("b"), 93);
  EXPECT_EQ(outcome.log("division_by_zero", "tick unit cell"), Lines{"1 a effects[odd].amount"});
}

TEST_F(Amounts, AreCutToTheirColumnsRange) {
  inflict("cure", "action=damage, amount=source.hp - 500");
  EXPECT_EQ(press(1, "a", "cast").play().hp("b"), 100);
}

TEST_F(Amounts, OfAModifierFollowWhatTheyRead) {
  passive("blue", "rage");
  tables.add("modifiers", "effect=rage, attribute=phy_atk, value=(target.max_hp - target.hp) / 2");
  const Outcome outcome = press(1, "a", "attack").press(70, "b", "attack").play();
  EXPECT_EQ(outcome.hits(), (Lines{"17 a>b 40", "86 b>a 60"}));
}

TEST_F(Amounts, OfModifiersThatConvertOneAttributeToAnotherHoldFromTheStartAndDoNotFeedEachOther) {
  passive("red", "pact");
  tables.add("modifiers", "effect=pact, attribute=phy_def, value=5 * target.level")
      .add("modifiers", "effect=pact, attribute=hp, value=10 * target.phy_def")
      .add("modifiers", "effect=pact, attribute=phy_def, value=target.max_hp / 50");
  const Outcome outcome = play();
  for (const int tick : {0, 1, 150}) {
    EXPECT_EQ(outcome.unit("a", tick).hp, 250);
    EXPECT_EQ(outcome.unit("a", tick).attributes().phy_def, Decimal::whole(10 + 5 + 250 / 50));
  }
}

TEST_F(Amounts, OfACostAndOfAShotsCountAreWorkedOutForEachUse) {
  tables.add("resources", "id=mana, max=100").add("unit_resources", "unit=red, resource=mana");
  tables.add("skill_costs", "skill=spell, resource=mana, amount=0.5 * source.mana");
  shoot("mote", "speed=1, harmless=1", "count=source.level + 1");
  a.more = R"("level": 2)";
  const Outcome outcome = press(1, "a", "cast").press(11, "a", "cast").play();
  EXPECT_EQ(outcome.own("a").resources[0].amount, Decimal::whole(25).raw);
  EXPECT_EQ(outcome.ticks_of(EventKind::launch).size(), 6U);
}

TEST_F(Stats, ComeOfTheirBaseTheirColumnGrowthModifiersAndTheCharacterWithinTheirBounds) {
  tables.add("stats", "id=might, base=2, max=40").add("growth", "attributes=red, attribute=might, per_level=3");
  inflict("blow", "action=damage, amount=source.might");
  const auto damage = [&] { return copy().press(1, "a", "cast").play().log("damage", "amount").at(0); };
  EXPECT_EQ(damage(), "2");
  tables.set("attributes", "id=red", "might=5");
  a.more = R"("level": 3)";
  EXPECT_EQ(damage(), "11");
  passive("red", "vigour");
  tables.add("modifiers", "effect=vigour, attribute=might, operation=multiply, value=2");
  EXPECT_EQ(damage(), "22");
  a.more = R"("attributes": {"might": 7})";
  EXPECT_EQ(damage(), "14");
  tables.add("items", "id=ring, kind=gear, equip_slot=hand").set("units", "id=red", "inventory=1");
  a.more = R"("items": [{"item": "ring", "modifiers": [{"attribute": "might", "value": 100}]}])";
  EXPECT_EQ(damage(), "40");
}

TEST_F(Stats, CanShortenCooldowns) {
  tables.add("stats", "id=haste, min=0, max=0.4").set("attributes", "id=red", "haste=0.25");
  tables.set("skills", "id=spell", "cooldown=2 * (1 - source.haste)");
  for (int tick = 1; tick < 140; ++tick) press(tick, "a", "cast").press(tick, "b", "cast");
  EXPECT_EQ(play().log("release", "tick unit"), (Lines{"1 a", "1 b", "91 a", "121 b"}));
}

TEST_F(Stats, CanShortenAStunToNothing) {
  tables.add("stats", "id=tenacity").set("attributes", "id=blue", "tenacity=0.25");
  inflict("daze", "tags=stun, duration=2 * (1 - target.tenacity)");
  EXPECT_EQ(press(1, "a", "cast").play().ticks_of(EventKind::effect_end), std::vector{91});
  tables.set("attributes", "id=blue", "tenacity=1");
  EXPECT_EQ(play().log("immune", "unit effect"), Lines{"b daze"});
}

TEST_F(DamageTypes, MakeArmourARatioThatTheAttackerCanPenetrate) {
  tables.add("stats", "id=armour, base=100").add("stats", "id=penetration");
  tables.add("damage_types", "id=physical, formula=amount * 100 / (100 + target.armour * (1 - source.penetration))");
  EXPECT_EQ(press(1, "a", "attack").play().hits(), Lines{"17 a>b 25"});
  tables.set("attributes", "id=red", "penetration=0.75");
  EXPECT_EQ(play().hits(), Lines{"17 a>b 40"});
}

TEST_F(DamageTypes, OfAPacksOwnServeSkillsAndEffects) {
  tables.add("damage_types", "id=fire, formula=amount * if(target.has_tag(oiled), 2, 1)");
  tables.set("skills", "id=slash", "damage_type=fire");
  inflict("scorch", "action=damage, amount=7, damage_type=fire");
  tables.set("units", "id=blue", "tags=oiled").set("attributes", "id=blue", "hp=500");
  const Outcome outcome = press(1, "a", "attack").press(70, "a", "cast").play();
  EXPECT_EQ(outcome.hits(), Lines{"17 a>b 100"});
  EXPECT_EQ(outcome.log("damage", "amount"), Lines{"14"});
}

TEST_F(DamageTypes, ThatSpellOutTheDefaultPlayAsItDoes) {
  tables.set("skills", "id=slash", "magic_damage=3.3, atk_scale=0.55");
  const Lines usual = press(1, "a", "attack").play().hits();
  tables.add("damage_types", "id=physical, formula=max(0, amount - target.phy_def)")
      .add("damage_types", "id=magic, formula=max(0, amount - target.magic_def)");
  EXPECT_EQ(play().hits(), usual);
  EXPECT_EQ(usual, Lines{"17 a>b 35"});
}

TEST_F(Amounts, OfDamageStopAtAUnitsLeastHp) {
  tables.set("attributes", "id=blue", "min_hp=70");
  const Outcome outcome = press(1, "a", "attack").press(70, "a", "attack").play();
  EXPECT_EQ(outcome.hits().size(), 2U);
  EXPECT_EQ(outcome.hp("b"), 70);
}

/// `a` is of level 1 and its ally `c` of level 3. Both can put an effect on `b`.
class Applications : public Amounts {
 protected:
  Applications() {
    others = {{"c", "red", 1, {0, 0, 5}, 0, R"("level": 3)"}};
    tables.set("attributes", "", "hp=1000");
    seconds = 4;
  }
  void apply(const std::string& first, const std::string& second) {
    inputs.clear();
    press(1, first, "cast").press(11, second, "cast");
  }
};

TEST_F(Applications, ThatAreShortDoNotCutALongOneShort) {
  inflict("daze", "duration=source.level, tags=stun");
  apply("c", "a");
  EXPECT_EQ(play().ticks_of(EventKind::effect_end), std::vector{181});
  apply("a", "c");
  EXPECT_EQ(play().ticks_of(EventKind::effect_end), std::vector{191});
}

TEST_F(Applications, EachPulseForTheirOwnTimeWhileTheyAreTheStrongest) {
  inflict("burn", "action=damage, amount=10 * source.level, duration=source.level, period=1");
  apply("c", "a");
  EXPECT_EQ(play().log("damage", "source amount"), (Lines{"c 30", "c 30", "c 30"}));
  tables.set("effects", "id=burn", "amount=40 - 10 * source.level");
  EXPECT_EQ(play().log("damage", "source amount"), (Lines{"a 30", "c 10", "c 10"}));
}

TEST_F(Applications, ThatAreWeakLeaveAStrongSlowOrModifierUntilItsTimeIsOver) {
  inflict("chill", "slow=20 * source.level, duration=1");
  tables.add("modifiers", "effect=chill, attribute=phy_atk, value=-source.level");
  for (const auto& [first, second] : {std::pair{"c", "a"}, {"a", "c"}}) {
    apply(first, second);
    const Outcome outcome = play();
    const sim::Attributes& usual = outcome.unit("b", 200).attributes();
    EXPECT_EQ(outcome.unit("b", 30).attributes().phy_atk.raw, usual.phy_atk.raw - Decimal::whole(3).raw) << first;
    EXPECT_EQ(outcome.unit("b", 30).attributes().move_speed.raw * 5, usual.move_speed.raw * 2) << first;
  }
  apply("c", "a");
  EXPECT_EQ(play().unit("b", 65).attributes().move_speed.raw * 5, play().unit("b").attributes().move_speed.raw * 4);
}

TEST_F(Amounts, OfAModifierFindNoHpMissingAtFullHealthThoughTheGreatestHpIsAConversion) {
  passive("red", "rage");
  tables.add("stats", "id=strength, base=20")
      .add("modifiers", "effect=rage, attribute=hp, value=10 * target.strength")
      .add("modifiers", "effect=rage, attribute=phy_atk, value=(target.max_hp - target.hp) / 10");
  const Outcome outcome = press(1, "a", "attack").play();
  EXPECT_EQ(outcome.hp("a"), 300);
  EXPECT_EQ(outcome.hits(), Lines{"17 a>b 40"});
}

TEST_F(Amounts, OfAKillTriggerSeeTheVictimsEffects) {
  passive("red", "hunter");
  inflict("mark", "duration=9, tags=marked");
  tables.add("effects", "id=feast, action=heal, amount=7")
      .add("effect_triggers",
           "effect=hunter, occasion=kill, applies=feast, recipient=bearer, when=target.has_tag(marked)");
  a.more = b.more = R"("hp": 1)";
  press(11, "a", "attack");
  EXPECT_EQ(play().hp("a"), 1);
  EXPECT_EQ(press(1, "a", "cast").play().hp("a"), 8);
}

}  // namespace
}  // namespace riposte::test
