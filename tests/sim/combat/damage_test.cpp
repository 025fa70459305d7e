#include <algorithm>

#include <gtest/gtest.h>

#include "lab/scenario/play.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

class Damage : public testing::Test, public Fight {
 protected:
  Damage() { press(10, "a", "attack"); }
};
class Reactions : public testing::Test, public Fight {};
class Crits : public testing::Test, public Fight {};

TEST_F(Damage, OfACritIsAnExactDecimalProduct) {
  tables.set("attributes", "id=red", "crit_rate=100, crit_multiplier=1.15");
  EXPECT_EQ(play().hits(), Lines{"26 a>b 46 crit"});
}

TEST_F(Damage, IsRoundedOnlyAtTheEnd) {
  tables.set("attributes", "id=red", "crit_rate=100, crit_multiplier=2").set("skills", "id=slash", "atk_scale=0.55");
  tables.set("hitboxes", "state=slash", "damage_scale=0.7");
  EXPECT_EQ(play().hits(), Lines{"26 a>b 37 crit"});
}

TEST_F(Damage, IsNeverBelowTheMinimum) {
  tables.set("attributes", "id=blue", "phy_def=500");
  EXPECT_EQ(play().hits(), Lines{"26 a>b 1"});
  EXPECT_EQ(play().hp("b"), 99);
  tables.add("settings", "key=min_damage, value=0");
  EXPECT_EQ(play().hits(), Lines{"26 a>b 0"});
  EXPECT_EQ(play().states("b").front(), "26 flinch_front");
}

TEST_F(Damage, IsMagicOnlyWhenTheSkillHasNoPhysicalPart) {
  tables.set("skills", "id=slash", "phy_damage=0, magic_damage=12.5");
  EXPECT_EQ(play().hits(), Lines{"26 a>b 27"});
  tables.set("skills", "id=slash", "phy_damage=0.5");
  EXPECT_EQ(play().hits(), Lines{"26 a>b 48"});
}

TEST_F(Damage, OfOnePartIsNotReducedByTheOthersDefence) {
  tables.set("skills", "id=slash", "magic_damage=1").set("attributes", "id=blue", "magic_def=500");
  EXPECT_EQ(play().hits(), Lines{"26 a>b 40"});
}

TEST_F(Damage, DoesNotOverflowAtTheLimitsOfEveryColumn) {
  tables.set("attributes", "id=red", "phy_atk=1e9, magic_atk=1e9, crit_rate=100, crit_multiplier=1000");
  tables.set("attributes", "id=blue", "hp=1e9, phy_def=-1e9, magic_def=-1e9");
  tables.set("skills", "id=slash", "phy_damage=1e9, magic_damage=1e9, atk_scale=1000");
  tables.set("hitboxes", "state=slash", "damage_scale=1000");
  EXPECT_EQ(play().hits(), Lines{"26 a>b 2004000000000000000 crit"});
  EXPECT_EQ(play().hp("b"), 0);
}

TEST_F(Reactions, AUnitKilledFromBehindStaysDead) {
  tables.set("attributes", "id=blue", "hp=15");
  b.yaw = 0;
  const Outcome outcome = press(10, "a", "attack").press(80, "a", "attack").press(100, "b", "attack").play();
  EXPECT_EQ(outcome.hits(), Lines{"26 a>b 40"});
  EXPECT_EQ(outcome.deaths(), Lines{"26 b by a"});
  EXPECT_EQ(outcome.states("b"), Lines{"26 die_back"});
  EXPECT_EQ(outcome.hp("b"), 0);
}

TEST_F(Reactions, ACorpseWithNoDeathRowStopsWhereItIs) {
  tables.set("attributes", "id=blue", "hp=15").add("transitions", "state=thrust, trigger=death_front, target=stay");
  tables.add("motions", "state=thrust, opens=0.5, z=-3").add("cues", "state=thrust, time=0.5, name=late, always=1");
  const Outcome outcome = press(10, "a", "attack").press(10, "b", "thrust").play();
  EXPECT_EQ(outcome.hits(), Lines{"26 a>b 40"});
  EXPECT_EQ(outcome.deaths(), Lines{"26 b by a"});
  EXPECT_EQ(outcome.states("b"), Lines{"10 thrust"});
  EXPECT_EQ(outcome.position("b"), b.position);
  EXPECT_EQ(outcome.cues(), Lines{});
}

TEST_F(Reactions, ACorpseDoesNotSteer) {
  tables.set("attributes", "id=blue", "hp=15").set("states", "id=die_front", "move=1, turn=720");
  EXPECT_EQ(press(10, "a", "attack").move(27, "b", 1, 0).play().position("b"), b.position);
}

TEST_F(Reactions, SideOnCountsAsBack) {
  b.yaw = 90;
  EXPECT_EQ(press(10, "a", "attack").play().states("b"), (Lines{"26 flinch_back", "56 idle"}));
  b.yaw = 90.0001;
  EXPECT_EQ(play().states("b").front(), "26 flinch_front");
}

TEST_F(Reactions, ALethalTradeKillsBothInEitherSpawnOrder) {
  tables.set("attributes", "", "hp=40");
  press(10, "a", "attack").press(10, "b", "attack");
  EXPECT_EQ(play().deaths(), (Lines{"26 a by b", "26 b by a"}));
  spawn_reversed = true;
  EXPECT_EQ(play().deaths(), (Lines{"26 b by a", "26 a by b"}));
}

TEST_F(Reactions, OneTickFasterInterrupts) {
  EXPECT_EQ(press(10, "a", "attack").press(11, "b", "attack").play().hits(), Lines{"26 a>b 40"});
}

TEST_F(Reactions, SuperArmourTakesTheDamageAndSwingsOn) {
  tables.add("transitions", "state=thrust, trigger=hit_front, target=stay");
  const Outcome outcome = press(10, "a", "attack").press(10, "b", "thrust").play();
  EXPECT_EQ(outcome.hits(), (Lines{"26 a>b 40", "40 b>a 25"}));
  EXPECT_EQ(outcome.states("b"), (Lines{"10 thrust", "69 idle"}));
}

class Pincer : public testing::Test, public Fight {
 protected:
  /// `c` thrusts into the back of `b` on the tick that `a` thrusts into its front.
  Pincer() {
    tables.add("attributes", "id=green, hp=100, phy_atk=30").add("units", "id=green, attributes=green");
    tables.add("unit_skills", "unit=green, slot=second, skill=thrust");
    others = {{"c", "green", 1, {0, 0, 3}, 180}};
    press(1, "a", "thrust").press(1, "c", "thrust");
  }
};

TEST_F(Pincer, TheGreatestDamageGivesTheSideAndFrontWinsATie) {
  EXPECT_EQ(play().states("b").front(), "31 flinch_front");
  EXPECT_EQ(play().hp("b"), 50);
  tables.set("attributes", "id=green", "phy_atk=31");
  EXPECT_EQ(play().states("b").front(), "31 flinch_back");
}

TEST_F(Pincer, ASharedKillGoesToTheGreatestDamageAndThenByAFairRoll) {
  tables.set("attributes", "id=blue", "hp=30");
  seconds = 0.6;
  int kills_by_a = 0;
  for (seed = 1; seed <= 400; ++seed) kills_by_a += play().deaths() == Lines{"31 b by a"} ? 1 : 0;
  EXPECT_NEAR(kills_by_a, 200, 40);  // Four standard deviations.
  tables.set("attributes", "id=green", "phy_atk=31");
  for (seed = 1; seed <= 10; ++seed) EXPECT_EQ(play().deaths(), Lines{"31 b by c"});
}

/// Whether each hit by the first unit spawned was critical.
std::vector<bool> crits_in(const lab::Scenario& scenario) {
  std::vector<bool> crits;
  const auto played = lab::play(scenario, {.on_tick = [&](const lab::Played&, std::span<const Event> events) {
                                  for (const Event& event : events) {
                                    if (event.kind == EventKind::hit && event.unit == UnitId{1})
                                      crits.push_back(event.crit);
                                  }
                                }});
  EXPECT_TRUE(played);
  return crits;
}

/// Makes `thrust` hit a hundred times a second, for ever.
void thrust_for_ever(Tables& tables) {
  tables.set("attributes", "", "hp=1e9, crit_rate=25").set("states", "id=thrust", "duration=0.01, on_end=loop");
  tables.add("transitions", "state=thrust, trigger=hit_front, target=stay");
}

TEST_F(Crits, ARateOfTwentyFiveGivesAQuarterOfAHundredThousandHits) {
  thrust_for_ever(tables);
  seconds = 1000;
  press(1, "a", "thrust");
  for (seed = 1; seed <= 3; ++seed) {
    const std::vector<bool> crits = crits_in(scenario(100));
    ASSERT_EQ(crits.size(), 100'000U);
    EXPECT_GE(std::ranges::count(crits, true), 24'450);
    EXPECT_LE(std::ranges::count(crits, true), 25'550);
  }
}

TEST_F(Crits, OfOneUnitAreNotShiftedByAnothersRollsButAreByTheSeed) {
  thrust_for_ever(tables);
  const std::vector<bool> alone = crits_in(press(1, "a", "thrust").scenario(100));
  ASSERT_EQ(alone.size(), 250U);
  EXPECT_EQ(crits_in(press(1, "b", "thrust").scenario(100)), alone);
  seed = 2;
  EXPECT_NE(crits_in(scenario(100)), alone);
}

}  // namespace
}  // namespace riposte::test
