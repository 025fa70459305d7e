#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;

class Skills : public CastingTest {
 protected:
  Skills() { tables.add("resources", "id=mana").add("unit_resources", "unit=red, resource=mana"); }
  void cost(const std::string& cells) { tables.add("skill_costs", "skill=spell, resource=mana, " + cells); }
  /// It takes a second, and is released half way.
  void wind_up() { tables.set("states", "id=spell", "duration=1").set("acts", "state=spell", "opens=0.5"); }
  static double mana(const Outcome& outcome, int tick) {
    return static_cast<double>(outcome.own("a", tick).resources.at(0).amount) / Decimal::scale;
  }
  Lines refusals() const { return play().log("refusal", "tick reason"); }
};
class Targeting : public CastingTest {};
class Summons : public CastingTest {
 protected:
  Summons() {
    tables.add("units", "id=imp, attributes=red, moveset=sword")
        .add("unit_skills", "unit=imp, slot=first, skill=slash");
    tables.set("states", "id=run", "turn=720");
    bestow("imps", "action=summon, amount=2, unit=imp, time=1, max_summons=3");
  }
};
class Regeneration : public CastingAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, Regeneration, usual_rates());

TEST_P(Regeneration, IsExactAndWaitsOutItsDelay) {
  tables.add("resources", "id=mana, regen=7, regen_delay=0.5").add("unit_resources", "unit=red, resource=mana, max=50");
  tables.add("skill_costs", "skill=spell, resource=mana, amount=20");
  seconds = 4;
  press(1, "a", "cast");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.own("a", at(0.5)).resources.at(0).amount, 300'000);
  EXPECT_EQ(outcome.own("a", at(2.5)).resources.at(0).amount, 440'000);
  EXPECT_THAT(outcome.own("a").resources, ElementsAre(wire::OwnResource{1, 500'000, 500'000}));
}

TEST_F(Skills, ArePaidForToTheLastPointAndThenRefusedOnce) {
  cost("amount=50");
  const Outcome outcome =
      press(1, "a", "cast").press(10, "a", "cast").press(20, "a", "cast").press(20, "b", "cast").play();
  EXPECT_EQ(outcome.ticks_of(EventKind::release), (std::vector{1, 10}));
  EXPECT_EQ(outcome.log("refusal", "tick unit state reason"), (Lines{"20 a spell cost", "20 b spell cost"}));
}

TEST_F(Skills, AnEffectCanGiveOrBurnAResource) {
  cost("amount=50");
  bestow("surge", "action=resource, resource=mana, amount=12.5, duration=9, period=0.2");
  const Outcome outcome = press(1, "a", "cast").play();
  EXPECT_EQ(outcome.log("resource", "tick amount"), (Lines{"13 12.5", "25 12.5", "37 12.5", "49 12.5"}));
}

TEST_F(Skills, ChargesComeBackOneAtATime) {
  tables.set("skills", "id=spell", "charges=2, cooldown=1");
  for (const int tick : {1, 10, 20, 61, 100, 121}) press(tick, "a", "cast");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.ticks_of(EventKind::release), (std::vector{1, 10, 61, 121}));
  EXPECT_EQ(outcome.log("refusal", "tick reason"), (Lines{"20 cooldown", "100 cooldown"}));
  const auto spell = [&](int tick) { return outcome.own("a", tick).skills.back(); };
  EXPECT_EQ(spell(5).charges, 1);
  EXPECT_EQ(spell(5).ready_in, 0);
  EXPECT_EQ(spell(20).ready_in, 41);
}

TEST_F(Skills, APressThatTheBufferWillCarryPastACooldownIsNotRefused) {
  tables.set("skills", "id=spell", "cooldown=1");
  press(1, "a", "cast");
  const Outcome in_time = copy().press(55, "a", "cast").play();
  EXPECT_EQ(in_time.ticks_of(EventKind::release), (std::vector{1, 61}));
  EXPECT_EQ(in_time.log("refusal", "tick"), Lines{});
  EXPECT_EQ(press(54, "a", "cast").play().log("refusal", "tick reason"), Lines{"54 cooldown"});
}

TEST_F(Skills, OfAGroupShareACooldownBesideTheirOwn) {
  tables.set("skills", "id=spell", "cooldown=2, cooldown_group=all, group_cooldown=0.5");
  add_skill("other", "cooldown=1, cooldown_group=all");
  press(1, "a", "cast").press(10, "a", "other").press(31, "a", "other").press(100, "a", "cast").press(121, "a", "cast");
  EXPECT_EQ(play().log("release", "tick skill"), (Lines{"1 spell", "31 other", "121 spell"}));
}

TEST_F(Skills, SayWhichConditionFailed) {
  tables.add("items", "id=wand, kind=weapon")
      .set("units", "id=red", "tags=mortal")
      .set("units", "id=blue", "tags=holy");
  tables.set("movesets", "id=sword", "lock_button=lock");
  press(1, "a", "lock").press(5, "a", "cast");
  for (const auto& [cells, reason] : {std::pair{"standing=air", "standing"},
                                      {"requires=holy", "missing_tag"},
                                      {"forbids=mortal", "forbidden_tag"},
                                      {"weapon=wand", "weapon"},
                                      {"ammo=1", "ammo"},
                                      {"needs_target=1, target_range=9.9", "out_of_range"},
                                      {"needs_target=1, targeting=nearest, targets=allies", "no_target"}}) {
    Fight fight = copy();
    fight.tables.set("skills", "id=spell", cells);
    EXPECT_EQ(fight.play().log("refusal", "tick reason"), Lines{fmt::format("5 {}", reason)});
  }
  tables.set("skills", "id=spell", "standing=ground, requires=mortal, forbids=holy, needs_target=1, target_range=10");
  EXPECT_EQ(play().log("release", "tick target"), Lines{"5 b"});
  tables.remove("unit_skills", "unit=red, slot=spell");
  EXPECT_EQ(refusals(), Lines{"5 no_skill"});
}

TEST_F(Skills, AreNotRefusedWhenAnotherRowTakesThePress) {
  cost("amount=500");
  tables.add("transitions", "state=idle, trigger=press:cast, target=roll, priority=-1");
  const Outcome outcome = press(5, "a", "cast").play();
  EXPECT_EQ(outcome.states("a").front(), "5 roll");
  EXPECT_EQ(outcome.log("refusal", "tick"), Lines{});
}

TEST_F(Skills, ThatAreInterruptedKeepWhatWasPaidAtTheBeginningButNotWhatWasDueAtTheRelease) {
  wind_up();
  cost("amount=30");
  tables.set("skills", "id=spell", "cooldown=9");
  b.position = {0, 0, 1.5};
  press(10, "a", "cast").press(10, "b", "attack").press(70, "a", "cast");
  Outcome outcome = play();
  EXPECT_EQ(outcome.log("interrupt", "tick skill"), Lines{"26 spell"});
  EXPECT_EQ(mana(outcome, 26), 70);
  EXPECT_EQ(outcome.log("refusal", "tick reason"), Lines{"70 cooldown"});

  tables.set("skills", "id=spell", "paid_at=release");
  outcome = play();
  EXPECT_EQ(outcome.ticks_of(EventKind::release), std::vector{100});
  EXPECT_EQ(mana(outcome, 99), 100);
  EXPECT_EQ(mana(outcome, 100), 70);
  EXPECT_EQ(outcome.own("a", 100).skills.back().ready_in, 540);
}

TEST_F(Skills, ABladeThatIsPaidAtReleaseIsPaidWhenItOpens) {
  tables.set("skills", "id=slash", "paid_at=release").add("skill_costs", "skill=slash, resource=mana, amount=10");
  const Outcome outcome = press(10, "a", "attack").play();
  EXPECT_EQ(mana(outcome, 21), 100);
  EXPECT_EQ(mana(outcome, 22), 90);
  EXPECT_EQ(mana(outcome, 100), 90);
}

TEST_F(Skills, AChannelReleasesUntilItIsLetGoOrCannotPay) {
  tables.set("states", "id=spell", "duration=0.5, on_end=loop").set("acts", "state=spell", "count=2");
  tables.set("transitions", "trigger=press:cast", "trigger=hold:cast")
      .add("transitions", "state=spell, trigger=free:cast, target=idle");
  cost("amount=10");
  cost("amount=20, per=release");
  hold(1, "a", "cast");
  EXPECT_EQ(copy().release(20, "a", "cast").play().ticks_of(EventKind::release), (std::vector{1, 16}));
  const Outcome outcome = play();
  EXPECT_EQ(outcome.ticks_of(EventKind::release), (std::vector{1, 16, 31, 46}));
  EXPECT_EQ(outcome.log("refusal", "tick reason"), Lines{"61 cost"});
  EXPECT_EQ(outcome.states("a"), (Lines{"1 spell", "62 idle"}));
}

TEST_F(Skills, GrowInPowerWithTheirChargeUpToTheFull) {
  shoot("dart", "kind=hitscan");
  tables.set("skills", "id=spell", "charge_time=1, charge_power=3").remove("transitions", "trigger=press:cast");
  tables.add("states", "id=draw, duration=0.2, on_end=stay, slot=spell, charging=1");
  tables.add("transitions", "state=idle, trigger=hold:cast, target=draw")
      .add("transitions", "state=draw, trigger=free:cast, target=spell");
  hold(1, "a", "cast");
  const Outcome half = copy().release(31, "a", "cast").play();
  EXPECT_EQ(half.hits(), Lines{"31 a>b 40"});
  EXPECT_EQ(half.own("a", 30).charge, 5000);
  EXPECT_EQ(release(140, "a", "cast").play().hits(), Lines{"140 a>b 60"});
}

TEST_F(Skills, ThatAreLinkedGoTogetherIfEachCanPay) {
  add_skill("echo", "cooldown=1");
  tables.add("skill_links", "skill=spell, linked=echo").add("skill_costs", "skill=echo, resource=mana, amount=40");
  for (const int tick : {1, 30, 70, 140}) press(tick, "a", "cast");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.log("release", "tick skill"),
            (Lines{"1 spell", "1 echo", "30 spell", "70 spell", "70 echo", "140 spell"}));
  EXPECT_EQ(outcome.log("refusal", "tick"), Lines{});
}

TEST_F(Skills, CanBeGrantedSubstitutedOrDisabledForAsLongAsAnEffectLasts) {
  b.position = {0, 0, 1.5};
  tables.remove("unit_skills", "unit=red, slot=second").set("attributes", "id=blue", "hp=1000");
  bestow("frenzy", "duration=1");
  tables.add("effect_skills", "effect=frenzy, slot=first, skill=burst")
      .add("effect_skills", "effect=frenzy, slot=second, skill=thrust");
  tables.add("effect_skills", "effect=frenzy, slot=special");
  press(1, "a", "cast").press(10, "a", "skill");
  EXPECT_EQ(refusals(), Lines{"10 no_skill"});
  // A use keeps the skill that it began with, though the effect ends on tick 61.
  EXPECT_EQ(copy().press(55, "a", "attack").press(120, "a", "attack").play().hits(),
            (Lines{"71 a>b 133", "136 a>b 40"}));
  EXPECT_EQ(copy().press(20, "a", "thrust").play().hits(), Lines{"50 a>b 25"});
  EXPECT_EQ(press(70, "a", "thrust").play().hits(), Lines{});
}

TEST_F(Skills, AndUnitsScaleWithTheirLevels) {
  shoot("dart", "kind=hitscan");
  cost("amount=10");
  tables.add("growth", "attributes=red, attribute=phy_atk, per_level=2.5")
      .add("growth", "attributes=red, attribute=hp, per_level=10");
  tables.add("skill_levels", "skill=spell, level=3, phy_damage=5")
      .add("skill_levels", "skill=spell, level=10, power=2, cost_scale=1.5");
  add_skill("train");
  bestow("training", "action=level, amount=8", "train");
  a.more = R"("level": 3)";
  press(1, "a", "cast").press(10, "a", "train").press(20, "a", "cast");
  tables.set("attributes", "id=blue", "hp=1000");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.hits(), (Lines{"1 a>b 30", "20 a>b 100"}));
  EXPECT_EQ(outcome.log("level", "tick level"), Lines{"10 11"});
  EXPECT_EQ(outcome.unit("a", 0).hp, 120);
  EXPECT_EQ(outcome.hp("a"), 200);
  EXPECT_EQ(mana(outcome, 20), 75);
  tables.set("unit_skills", "unit=red, slot=spell", "level=1");
  EXPECT_EQ(play().hits(), (Lines{"1 a>b 25", "20 a>b 45"}));
}

TEST_F(Targeting, SendsAShotForwardByAimOrAtAUnitAndFallsBackToForward) {
  shoot("dart", "kind=hitscan");
  tables.set("movesets", "id=sword", "lock_button=lock");
  b.position = {6, 0, 8};
  others = {{"near", "blue", 2, {-4, 0, -3}}};
  aim(1, "a", 90, 30).press(5, "a", "cast");
  const auto heading = [&](const char* cells) {
    tables.set("skills", "id=spell", cells);
    return play().log("launch", "heading").at(0);
  };
  EXPECT_EQ(heading("targeting=forward"), "[0,0,1]");
  EXPECT_EQ(heading("targeting=aim"), "[0.866,0.5,0]");
  EXPECT_EQ(heading("targeting=nearest"), "[-0.8,0,-0.6]");
  EXPECT_EQ(heading("targeting=selected"), "[0,0,1]");
  press(1, "a", "lock");
  EXPECT_EQ(heading("targeting=selected"), "[0.6,0,0.8]");
  EXPECT_EQ(heading("targeting=nearest, target_range=4"), "[0,0,1]");
}

TEST_F(Targeting, AGroundPointIsWhereTheAimMeetsTheGroundOrAWallAndWithinRange) {
  shoot("patch", "kind=area", "origin=point");
  tables.set("skills", "id=spell", "targeting=ground, target_range=8");
  build("shape=box, x=5.5, width=1, depth=9, height=4");
  aim(1, "a", 0, -45)
      .press(1, "a", "cast")
      .aim(20, "a", 0, 20)
      .press(20, "a", "cast")
      .aim(40, "a", 90, 0)
      .press(40, "a", "cast");
  EXPECT_EQ(play().log("launch", "point"), (Lines{"[0,0,1.62]", "[0,0,8]", "[4.99,0,0]"}));
}

TEST_F(Targeting, TheNearestCanBeAnAllyAndIsNeverBehindAWall) {
  inflict("mark", "duration=1");
  others = {{"friend", "red", 1, {3, 0, 0}}, {"hidden", "blue", 2, {0, 0, -4}}};
  build("shape=box, z=-2, width=3, depth=0.2, height=3");
  press(1, "a", "cast");
  EXPECT_EQ(play().log("effect", "unit"), Lines{"b"});
  tables.set("skills", "id=spell", "targets=allies");
  EXPECT_EQ(play().log("effect", "unit"), Lines{"friend"});
  tables.set("skills", "id=spell", "targeting=self");
  EXPECT_EQ(play().log("effect", "unit"), Lines{"a"});
}

TEST_F(Summons, ArriveRoundTheirMasterAndGoWhenTheirTimeIsUp) {
  b.position = {0, 0, 100};
  const Outcome outcome = press(1, "a", "cast").play();
  EXPECT_EQ(outcome.log("spawn", "tick unit master"), (Lines{"1 imp#3 a", "1 imp#4 a"}));
  EXPECT_EQ(outcome.position("imp#3", 1), (Point{0, 0, 1.2}));
  EXPECT_EQ(outcome.position("imp#4", 1), (Point{0, 0, -1.2}));
  EXPECT_EQ(outcome.seen("imp#3", 61).master, UnitId{1});
  EXPECT_EQ(outcome.log("vanish", "tick unit"), (Lines{"62 imp#3", "62 imp#4"}));
  EXPECT_EQ(outcome.world().units.size(), 2U);
}

TEST_F(Summons, BeyondTheMostReplaceTheOldestAndAllGoWithTheirMaster) {
  b.position = {0, 0, 100};
  tables.set("effects", "id=imps", "time=");
  add_skill("die");
  bestow("doom", "action=damage, amount=100", "die");
  EXPECT_EQ(press(1, "a", "cast").press(10, "a", "cast").press(30, "a", "die").play().log("vanish", "tick unit"),
            (Lines{"11 imp#3", "31 imp#4", "31 imp#5", "31 imp#6"}));
}

TEST_F(Summons, FightAndWinKillsForTheirMaster) {
  tables.set("effects", "id=imps", "time=20").add("modes", "id=duel, kind=last_team, countdown=0");
  more += R"(, "mode": "duel")";
  seconds = 15;
  const Outcome outcome = press(1, "a", "cast").play();
  EXPECT_THAT(outcome.deaths(), ElementsAre(testing::HasSubstr("b by imp#")));
  EXPECT_EQ(outcome.unit("a").match_stats.kills, 1);
  EXPECT_EQ(outcome.log("result", "winner"), Lines{"1"});
}

TEST_F(Skills, ABladeThatCanNoLongerBePaidForWhenItOpensDoesNotHit) {
  b.position = {0, 0, 1.5};
  tables.set("skills", "id=slash", "paid_at=release").add("skill_costs", "skill=slash, resource=mana, amount=100");
  inflict("sap", "action=resource, resource=mana, amount=-1");
  const Outcome outcome = press(10, "a", "attack").press(15, "b", "cast").play();
  EXPECT_EQ(outcome.hits(), Lines{});
  EXPECT_EQ(outcome.log("refusal", "tick reason"), Lines{"22 cost"});
}

TEST_F(Skills, AChannelEndsWithThePassInWhichItLosesItsSlotOrItsTags) {
  tables.set("states", "id=spell", "duration=0.5, on_end=loop, tags=casting");
  add_skill("boost");
  bestow("boosted", "duration=1, tags=boosted", "boost");
  press(1, "a", "boost").press(10, "a", "cast");
  tables.set("skills", "id=spell", "requires=boosted, forbids=casting");
  EXPECT_EQ(play().ticks_of(EventKind::release), (std::vector{1, 10, 40}));
  tables.set("skills", "id=spell", "requires=")
      .remove("unit_skills", "slot=spell")
      .add("effect_skills", "effect=boosted, slot=spell, skill=spell");
  EXPECT_EQ(play().ticks_of(EventKind::release), (std::vector{1, 10, 40}));
}

TEST_F(Skills, ATurretWhoseOnlyStateIsItsSkillFiresAgainOnceItCanPay) {
  tables.set("movesets", "id=sword", "initial=spell").set("states", "id=spell", "duration=0.5, on_end=loop");
  tables.set("resources", "id=mana", "regen=80");
  cost("amount=100, per=release");
  EXPECT_EQ(play().ticks_of(EventKind::release), (std::vector{1, 91}));
}

TEST_F(Skills, ThatAreLinkedHaveTheirOwnBeginning) {
  add_skill("echo");
  bestow("mark", "duration=1", "echo");
  tables.set("skill_effects", "effect=mark", "occasion=begin").add("skill_links", "skill=spell, linked=echo");
  EXPECT_EQ(press(1, "a", "cast").play().log("effect", "tick effect"), Lines{"1 mark"});
}

TEST_F(Targeting, AnAllyIsSelectedByAimingAtIt) {
  inflict("mark", "duration=1");
  tables.set("skills", "id=spell", "targeting=selected, targets=allies");
  others = {{"near", "red", 1, {2, 0, 0}}, {"far", "red", 1, {-9, 0, 1}}};
  aim(1, "a", 270, 0).press(1, "a", "cast").aim(20, "a", 0, 0).press(20, "a", "cast");
  EXPECT_EQ(play().log("effect", "unit"), Lines{"far"});
}

TEST_F(Summons, ThatSummonDoSoForTheirOwnMasterAndWithinItsLimit) {
  b.position = {0, 0, 100};
  tables.add("effects", "id=breed, action=summon, amount=2, unit=imp, max_summons=3, endless=1, period=0.2");
  tables.set("units", "id=imp", "passive=breed");
  const Outcome outcome = press(1, "a", "cast").play();
  EXPECT_THAT(outcome.log("spawn", "master"), testing::Each("a"));
  EXPECT_EQ(outcome.world().units.size(), 5U);
}

}  // namespace
}  // namespace riposte::test
