#include <fmt/core.h>

#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

class Conditions : public CastingTest {
 protected:
  Conditions() { b.position = {0, 0, 1.5}; }
  /// Each hit of `a` stings for 1.
  void sting(const std::string& cells) {
    tables.add("effects", "id=venom, endless=1").set("units", "id=red", "passive=venom");
    tables.add("effects", "id=sting, action=damage, amount=1").set("attributes", "id=blue", "hp=1000");
    tables.add("effect_triggers", "effect=venom, occasion=hit, applies=sting, recipient=other, " + cells);
  }
};
using LimitedTriggers = Conditions;
using StateEffects = Conditions;
using CooldownEffects = Conditions;
using ManyTags = Conditions;

TEST_F(Conditions, OfATransitionCompareTheUnitWithTheEnemyInMind) {
  tables.add("transitions", "state=idle, trigger=press:attack, target=thrust, priority=5, when=target.hp < source.hp");
  press(1, "a", "attack");
  EXPECT_EQ(play().states("a").front(), "1 slash");
  b.more = R"("hp": 99)";
  EXPECT_EQ(play().states("a").front(), "1 thrust");
}

TEST_F(Conditions, SeeOthersAsTheyWereWhenTheTickBeganWhicheverSpawnedFirst) {
  tables.set("transitions", "state=idle, trigger=press:attack", "when=target.state == idle");
  press(1, "a", "attack").press(1, "b", "attack");
  for (const bool reversed : {false, true}) {
    spawn_reversed = reversed;
    EXPECT_EQ(play().hits().size(), 2U);
  }
}

TEST_F(Conditions, OfAReactionKnowTheHit) {
  tables.set("transitions", "trigger=hit_front", "when=hit.damage >= 0.3 * source.max_hp");
  EXPECT_EQ(copy().press(1, "a", "attack").play().states("b").front(), "17 flinch_front");
  const Outcome light = press(1, "a", "thrust").play();
  EXPECT_EQ(light.hp("b"), 75);
  EXPECT_EQ(light.states("b"), Lines{});
}

TEST_F(Conditions, OfASkillRefuseItAndDoNotHoldOfAnEnemyThatIsNotThere) {
  tables.set("skills", "id=slash", "when=target.hp < 0.3 * target.max_hp");
  press(1, "a", "attack");
  EXPECT_EQ(play().log("refusal", "state reason"), Lines{"slash condition"});
  b.more = R"("hp": 29)";
  EXPECT_EQ(play().deaths(), Lines{"17 b by a"});
  b.team = 1;
  EXPECT_EQ(play().states("a"), Lines{});
  tables.set("skills", "id=slash", "when=not target.exists or target.hp < 30");
  EXPECT_EQ(play().states("a").front(), "1 slash");
}

TEST_F(Conditions, OfAnEffectKeepItOff) {
  inflict("mark", "duration=5, max_stacks=9, when=target.stacks(mark) < 2");
  for (const int tick : {1, 11, 21}) press(tick, "a", "cast");
  EXPECT_EQ(play().log("effect", "stacks"), (Lines{"1", "2"}));
}

TEST_F(Conditions, OfAnAiRuleChooseWhenItApplies) {
  tables.add("ai", "id=medic").add("ai_rules", "ai=medic, action=press, button=cast, when=source.hp < target.hp");
  b.position = {0, 0, 9};
  seconds = 0.9;
  b.more = R"("ai": "medic")";
  EXPECT_EQ(play().log("release", "skill"), Lines{});
  b.more += R"(, "hp": 99)";
  EXPECT_EQ(play().log("release", "skill").at(0), "spell");
}

TEST_F(LimitedTriggers, CanBeForSkillsWithATagOnly) {
  sting("when=skill.has_tag(basic)");
  tables.set("skills", "id=slash", "tags=basic");
  const Outcome outcome = press(1, "a", "thrust").press(70, "a", "attack").play();
  EXPECT_EQ(outcome.hits().size(), 2U);
  EXPECT_EQ(outcome.ticks_of(EventKind::damage), std::vector{86});
}

TEST_F(LimitedTriggers, WaitForTheirCooldown) {
  sting("cooldown=0.5");
  shoot("ray", "kind=hitscan");
  for (int tick = 1; tick <= 71; tick += 10) press(tick, "a", "cast");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.hits().size(), 8U);
  EXPECT_EQ(outcome.ticks_of(EventKind::damage), (std::vector{1, 31, 61}));
}

TEST_F(LimitedTriggers, FireOnceForACastHoweverItsPelletsAreSpreadOverTime) {
  sting("once_per_cast=0");
  shoot("fast", "speed=20", "count=3");
  shoot("slow", "speed=1");
  press(1, "a", "cast").press(11, "a", "cast");
  EXPECT_EQ(play().ticks_of(EventKind::damage).size(), 8U);
  tables.set("effect_triggers", "", "once_per_cast=1");
  EXPECT_EQ(play().ticks_of(EventKind::damage).size(), 2U);
}

TEST_F(LimitedTriggers, FireOnceForASwingThatHitsSeveral) {
  sting("once_per_cast=1");
  others = {{"c", "blue", 2, {1.5, 0, 0.5}}};
  const Outcome outcome = press(1, "a", "attack").press(70, "a", "attack").play();
  EXPECT_EQ(outcome.hits().size(), 4U);
  EXPECT_EQ(outcome.log("damage", "unit"), (Lines{"b", "b"}));
}

TEST_F(StateEffects, ComeOnEnteringAndLeavingWithNoSkill) {
  tables.add("effects", "id=strain, action=damage, amount=3").add("effects", "id=rest, action=heal, amount=1");
  tables.add("state_effects", "state=roll, occasion=enter, effect=strain")
      .add("state_effects", "state=roll, occasion=leave, effect=rest");
  const Outcome outcome = press(1, "a", "roll").play();
  EXPECT_EQ(outcome.states("a"), (Lines{"1 roll", "30 idle"}));
  EXPECT_EQ(outcome.log("damage", "tick unit"), Lines{"1 a"});
  EXPECT_EQ(outcome.log("heal", "tick unit"), Lines{"30 a"});
}

TEST_F(CooldownEffects, ShortenOrLengthenTheWaitOfOneSkillOrOfAll) {
  add_skill("bolt", "cooldown=2");
  add_skill("nova", "cooldown=2");
  bestow("hurry", "action=cooldown, amount=-0.5, skill=bolt");
  press(1, "a", "bolt").press(11, "a", "nova").press(21, "a", "cast");
  const auto waits = [&] {
    const Outcome outcome = play();
    std::map<std::string, int> left;
    for (const wire::OwnSkill& skill : outcome.own("a", 21).skills)
      left[outcome.content().definitions.skills.at(skill.skill).id] = skill.ready_in;
    return std::pair{left["bolt"], left["nova"]};
  };
  EXPECT_EQ(waits(), std::pair(70, 110));
  tables.set("effects", "id=hurry", "skill=, amount=-1.75");
  EXPECT_EQ(waits(), std::pair(0, 5));
  tables.set("effects", "id=hurry", "skill=nova, amount=1");
  EXPECT_EQ(waits(), std::pair(100, 170));
}

TEST_F(ManyTags, WorkPastTheFirst64InConditionsImmunitiesAndViews) {
  for (int i = 0; i < 200; ++i) tables.add("effects", fmt::format("id=e{0}, duration=1, tags=a{0}", i));
  inflict("chill", "duration=1, tags=z_cold");
  tables.set("skills", "id=slash", "forbids=z_cold");
  tables.add("transitions", "state=idle, trigger=tag:z_cold, target=roll");
  press(1, "a", "cast").press(40, "b", "attack");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.states("b").front(), "2 roll");
  EXPECT_EQ(outcome.content().description.tags.at(outcome.seen("b", 5).more_tags.at(0).tag), "z_cold");
  tables.remove("transitions", "trigger=tag:z_cold");
  EXPECT_EQ(play().log("refusal", "unit reason"), Lines{"b forbidden_tag"});
  tables.add("effects", "id=fur, endless=1, immune=z_cold").set("units", "id=blue", "passive=fur");
  EXPECT_EQ(play().log("immune", "unit"), Lines{"b"});
}

}  // namespace
}  // namespace riposte::test
