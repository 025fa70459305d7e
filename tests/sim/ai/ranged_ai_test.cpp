#include <gmock/gmock.h>

#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::Gt;
using testing::IsEmpty;
using testing::Not;

/// `b` is an AI that has no blade.
class RangedAi : public CastingTest {
 protected:
  RangedAi() {
    tables.set("states", "id=run", "turn=720").set("states", "id=idle", "turn=720, facing=aim");
    tables.add("ai", "id=test, sight=60, hunts=1, reaction=0, attack_buttons=cast")
        .set("skills", "id=spell", "targeting=aim");
    b.more = R"("ai": "test")";
    seconds = 10;
  }
  void rule(const std::string& cells) { tables.add("ai_rules", "ai=test, " + cells); }
};

TEST_F(RangedAi, ClosesToItsRangeAndShootsFromThere) {
  shoot("ray", "kind=hitscan, range=20");
  b.position = {0, 0, 30};
  const Outcome outcome = play();
  EXPECT_EQ(outcome.hp("a"), 0);
  EXPECT_NEAR(outcome.position("b")[2], 14.4, 0.1);
}

TEST_F(RangedAi, AllowsForGravityAndForHeight) {
  shoot("arrow", "speed=20, gravity=1");
  build("shape=box, width=1, depth=1, height=3");
  a.position = {0, 3, 0};
  const Outcome outcome = play();
  EXPECT_EQ(outcome.hp("a"), 0);
  EXPECT_THAT(outcome.log("impact", "outcome"), Each("unit"));
}

TEST_F(RangedAi, BacksOffFromTheFootOfAWallForALineOfFireAndKeepsThat) {
  shoot("ray", "kind=hitscan, range=30");
  tables.set("ai", "id=test", "spacing=2");
  build("width=3, depth=3, height=5");
  a.position = {0, 5, 0};
  b.position = {0, 0, 2.5};
  seconds = 15;
  const Outcome outcome = play();
  EXPECT_EQ(outcome.hp("a"), 0);
  EXPECT_GT(outcome.position("b")[2], 5);
}

TEST_F(RangedAi, PutsAGroundSkillAtItsTargetsFeet) {
  shoot("geyser", "kind=area, radius=0.2", "origin=point");
  tables.set("skills", "id=spell", "targeting=ground");
  EXPECT_EQ(play().hp("a"), 0);
}

TEST_F(RangedAi, HoldsAButtonForAFullCharge) {
  shoot("ray", "kind=hitscan");
  tables.set("skills", "id=spell", "charge_time=1").remove("transitions", "trigger=press:cast");
  tables.add("states", "id=draw, duration=1, on_end=stay, slot=spell, charging=1");
  tables.add("transitions", "state=idle, trigger=hold:cast, target=draw")
      .add("transitions", "state=draw, trigger=free:cast, target=spell");
  EXPECT_EQ(play().log("hit", "damage"), (Lines{"40", "40", "40"}));
}

TEST_F(RangedAi, TriesNothingThatItCannotPayForAndHasRulesOnResourcesAndTags) {
  shoot("ray", "kind=hitscan, damage_scale=0.1");
  tables.add("resources", "id=mana")
      .add("unit_resources", "unit=blue, resource=mana")
      .add("skill_costs", "skill=spell, resource=mana, amount=40");
  EXPECT_EQ(play().victims().size(), 2U);
  add_skill("pray");
  bestow("grace", "action=resource, resource=mana, amount=40, duration=60, tags=graced", "pray");
  rule("action=press, button=pray, resource=mana, max_resource=20, forbids=graced");
  EXPECT_EQ(play().log("release", "skill"), (Lines{"spell", "spell", "pray", "spell"}));
  tables.set("ai_rules", "ai=test", "target_tags=graced");
  EXPECT_THAT(play().log("release", "skill"), Not(Contains("pray")));
}

TEST_F(RangedAi, FetchesAmmunitionWhenItRunsOut) {
  shoot("ray", "kind=hitscan");
  tables.set("skills", "id=spell", "ammo=1")
      .add("items", "id=arrows, kind=ammo")
      .add("items", "id=bow, kind=weapon, ammo=arrows");
  tables.add("unit_items", "unit=blue, item=bow").add("pickups", "arena=test, item=arrows, count=2, x=8, z=10");
  EXPECT_THAT(play().victims(), IsEmpty());
  rule("action=fetch, item=arrows, requires=empty, duration=1");
  EXPECT_EQ(play().victims().size(), 2U);
}

TEST_F(RangedAi, GuardsAgainstAMissileThatItHasTimeToSee) {
  shoot("bolt", "speed=15");
  tables.set("ai", "id=test", "reaction=0.2, guard=100, guard_button=guard, attack_first=0, retaliates=0");
  press(30, "a", "cast");
  EXPECT_EQ(play().log("guard", "victim"), Lines{"b"});
  tables.set("projectiles", "id=bolt", "speed=100");
  EXPECT_EQ(play().victims(), Lines{"b"});
}

TEST(TheBuiltInShooters, UseTheirSkillsAndCanEachBeatARaider) {
  Lines skills;
  for (const std::string& fighter :
       {std::string(R"("mage", "ai": "caster")"), std::string(R"("archer", "ai": "hunter")"),
        std::string(R"("gunner", "ai": "marksman")")}) {
    for (const char* enemy :
         {R"("raider", "ai": "horde")", R"("warlord", "ai": "warlord")", R"("gunner", "ai": "marksman")"}) {
      const auto scenario = lab::parse_scenario(
          R"({"ticks": 2700, "tick_rate": 30, "arena": "courtyard", "units": [{"name": "a", "team": 1, "respawn": 1, "unit": )" +
              fighter + R"(}, {"name": "b", "team": 2, "unit": )" + enemy + "}]}",
          "duel", builtin_pack());
      const auto played = lab::play(*scenario, {.on_tick = [&](const lab::Played&, std::span<const Event> events) {
        for (const Event& event : events) {
          if (event.kind == EventKind::release)
            skills.push_back(scenario->content->description.skills.at(event.subject - 1));
        }
      }});
      if (std::string_view(enemy).starts_with(R"("raider)")) {
        EXPECT_EQ(played->world.units[1].hp, 0) << fighter;
        EXPECT_THAT(played->world.units[0].hp, Gt(0)) << fighter;
      }
    }
  }
  for (const char* skill : {"firebolt", "lightning", "storm", "ward", "raise_shade", "arrow", "volley", "snare",
                            "rifle_shot", "rifle_burst", "grenade"})
    EXPECT_THAT(skills, Contains(skill));
}

}  // namespace
}  // namespace riposte::test
