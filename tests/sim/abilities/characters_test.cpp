#include <gmock/gmock.h>

#include "lab/scenario/scenario.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

class Characters : public testing::Test, public Fight {
 protected:
  Characters() {
    tables.add("items", "id=ring, kind=gear, equip_slot=finger").add("items", "id=band, kind=gear, equip_slot=finger");
    tables.add("effects", "id=cure, action=heal, amount=10")
        .add("items", "id=tonic, kind=consumable, stack=3, effect=cure");
    tables.add("resources", "id=mana, max=50").add("unit_resources", "unit=red, resource=mana");
    press(1, "a", "attack");
  }
  std::string problem_with(const std::string& keys) {
    a.more = keys;
    return lab::parse_scenario(json(), "s", tables.pack()).error().message;
  }
};

TEST_F(Characters, HaveTheirOwnAttributesUnderTheirLevelsGrowth) {
  tables.add("growth", "attributes=red, attribute=hp, per_level=10");
  a.more = R"("level": 3, "attributes": {"hp": 300, "move_speed": 6, "skill_speed": 2})";
  const Outcome outcome = move(40, "a", 0, -1).play();
  EXPECT_EQ(outcome.hp("a"), 320);
  EXPECT_EQ(outcome.seen("a", 1).hp_bonus, 220);
  EXPECT_LT(outcome.ticks_of(EventKind::hit).at(0), 12);
  EXPECT_NEAR(outcome.position("a", 140)[2] - outcome.position("a", 80)[2], -6, 0.001);
}

TEST_F(Characters, PutOtherSkillsInTheirSlotsOrEmptyThem) {
  tables.add("skills", "id=heavy, phy_damage=50, atk_scale=0").add("skill_levels", "skill=heavy, level=2, power=1.5");
  tables.set("attributes", "", "phy_def=0");
  const std::string slot = "first";
  a.more = R"("skills": {")" + slot + R"(": "heavy"})";
  EXPECT_EQ(play().hp("b"), 50);
  a.more = R"("skills": {")" + slot + R"(": {"skill": "heavy", "level": 2}})";
  EXPECT_EQ(play().hp("b"), 25);
  a.more = R"("skills": {")" + slot + R"(": null})";
  EXPECT_EQ(play().log("refusal", "reason"), Lines{"no_skill"});
}

TEST_F(Characters, GetAnItemsModifiersOnlyWhileItIsInUse) {
  const std::string match =
      R"({"item": "ring", "modifiers": [{"attribute": "phy_atk", "value": 7}, {"attribute": "hp", "operation": "multiply", "value": 1.5}]})";
  a.more = R"("items": [)" + match + "]";
  EXPECT_EQ(play().hp("b"), 53);
  EXPECT_EQ(play().hp("a"), 150);
  a.more = R"("items": [)" + match + R"(, {"item": "band", "equipped": true}])";
  EXPECT_EQ(play().hp("b"), 60);
  EXPECT_EQ(play().hp("a"), 100);
}

TEST_F(Characters, StartWithTheirHpAndResourcesOnceButTheirBuildInEveryLife) {
  a.more =
      R"("hp": 30, "resources": {"mana": 12.5}, "attributes": {"hp": 70}, "items": [{"item": "tonic", "count": 2}], "respawn": 1)";
  const Outcome outcome = press(1, "b", "attack").play();
  EXPECT_EQ(outcome.unit("a", 0).hp, 30);
  EXPECT_EQ(outcome.own("a", 0).resources.at(0).amount, 125'000);
  EXPECT_EQ(outcome.log("respawn", "unit"), Lines{"a"});
  EXPECT_EQ(outcome.hp("a"), 70);
  EXPECT_EQ(outcome.own("a").resources.at(0).amount, 500'000);
  EXPECT_EQ(outcome.own("a").items.at(0).count, 2);
}

TEST_F(Characters, WithAPlayerKeepFiguresAndTalliesEvenWithNoMode) {
  tables.add("acts", "state=slash, act=use");
  a.more = R"("player": "ada", "hp": 50, "items": [{"item": "tonic"}])";
  b.more = R"("hp": 15)";
  const Outcome outcome = play();
  const sim::Unit& ada = outcome.unit("a");
  EXPECT_EQ(std::tuple(ada.seat, ada.match_stats.kills, ada.match_stats.hits, ada.match_stats.damage_dealt),
            std::tuple(1, 1, 1, 15));
  ASSERT_EQ(ada.counters.size(), 2U);
  EXPECT_EQ(outcome.content().definitions.items.at(ada.counters[0].subject).id, "tonic");
  EXPECT_EQ(outcome.content().definitions.unit_types.at(ada.counters[1].subject).id, "blue");
  EXPECT_EQ(outcome.unit("b").match_stats.deaths, 0);
}

TEST_F(Characters, AreRefusedWithThePathAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("attributes": {"hpp": 1})",
       R"(units[0].attributes: "hpp" is not an attribute that a character can have; did you mean "hp"?)"},
      {R"("attributes": {"hp": 0})", "units[0].attributes.hp: must be a number from 1 to 1000000000, not 0"},
      {R"("attributes": {"hp": 1.5})", "must be a whole number"},
      {R"("attributes": [])", "must be an object"},
      {R"("skills": {"nowhere": "slash"})", "is not a slot of the pack"},
      {R"("hp": 101)", "units[0].hp: must be a whole number from 1 to 100"},
      {R"("resources": {"mana": 51})", "must be a number from 0 to 50"},
      {R"("resources": {"rage": 1})", "is not a resource of this unit"},
      {R"("items": [{"item": "tonic", "count": 4}])", "units[0].items[0].count: must be a whole number from 1 to 3"},
      {R"("items": [{"item": "ring"}, {"item": "ring"}])", "is given twice"},
      {R"("items": [{"item": "ring", "equipped": true}, {"item": "band", "equipped": true}])", "already in use"},
      {R"("items": [{"item": "tonic", "equipped": true}])", "only a weapon or gear"},
      {R"("items": [{"item": "tonic", "modifiers": [{"attribute": "hp", "value": 1}]}])", "only a weapon or gear"},
      {R"("items": [{"item": "ring", "modifiers": [{"attribute": "hp", "operation": "multiply", "value": -1}]}])",
       "from 0 to 1000"},
      {R"("cosmetic": ")" + std::string(2049, 'x') + '"', "at most 2048 bytes"},
      {R"("player": "")", "from 1 to 128 bytes"},
  };
  for (const auto& [keys, wanted] : cases) EXPECT_THAT(problem_with(keys), HasSubstr(wanted));
}

}  // namespace
}  // namespace riposte::test
