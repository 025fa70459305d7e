#include <fmt/core.h>
#include <gmock/gmock.h>

#include "sim/limits.hpp"
#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class AbilityChecks : public CastingTest {
 protected:
  AbilityChecks() {
    tables.add("effects", "id=instant, action=heal, amount=1").add("effects", "id=timed, duration=1, tags=burning");
    tables.add("items", "id=axe, kind=weapon").add("items", "id=nails, kind=ammo, stack=5").add("resources", "id=mana");
    tables.add("projectiles", "id=bolt");
  }
};

TEST_F(AbilityChecks, NameTheCellOfARowThatCouldNeverWork) {
  ASSERT_EQ(tables.problems(), Lines{});
  struct Case {
    const char* table;
    const char* cells;
    const char* column;
    const char* words;
  };
  for (const Case& each : {
           Case{"effects", "id=x, action=damage", "action", "needs an amount"},
           Case{"effects", "id=x, amount=5", "amount", "has no use unless there is an action"},
           Case{"effects", "id=x, action=resource, amount=1", "action", "needs the column resource"},
           Case{"effects", "id=x, unit=red", "unit", "has no use unless action is summon"},
           Case{"effects", "id=x, action=heal, amount=1, period=1", "period",
                "has no use unless the effect has a duration"},
           Case{"effects", "id=x, action=heal, amount=1, period=2, duration=1", "period", "would never pulse"},
           Case{"effects", "id=x, time=2", "time", "duration is how long an effect lasts"},
           Case{"effects", "id=x, action=shield, amount=1", "action", "needs a duration"},
           Case{"effects", "id=x, duration=1, endless=1", "endless", "contradicts"},
           Case{"effects", "id=x, cleanses=burnin", "cleanses", R"(did you mean "burning"?)"},
           Case{"modifiers", "effect=instant, attribute=hp, value=1", "effect", "is instant"},
           Case{"modifiers", "effect=timed, attribute=hp, operation=multiply, value=-1", "value", "0 to 1000"},
           Case{"effect_triggers", "effect=instant, occasion=hit, applies=timed, recipient=other", "effect",
                "is instant"},
           Case{"effect_triggers", "effect=timed, occasion=death, applies=instant, recipient=bearer", "applies",
                "would go to a dead unit"},
           Case{"effect_skills", "effect=timed, slot=frist", "slot", R"(did you mean "first"?)"},
           Case{"transitions", "state=idle, trigger=tag:stunned, target=run", "trigger", R"(did you mean "stun"?)"},
           Case{"transitions", "state=idle, trigger=tag, target=run", "trigger", "needs a tag"},
           Case{"skills", "id=x, weapon=nails", "weapon", "is not a weapon"},
           Case{"skills", "id=x, charge_power=3", "charge_power", "has no use unless there is a charge_time"},
           Case{"skill_links", "skill=spell, linked=spell", "linked", "is the skill itself"},
           Case{"acts", "state=roll", "state", "needs a slot"},
           Case{"acts", "state=roll, act=equip", "act", "needs the column item"},
           Case{"acts", "state=roll, act=use, item=axe", "item", "is not a consumable"},
           Case{"projectiles", "id=x, splash=x", "splash", "round in a circle"},
           Case{"projectiles", "id=x, kind=area, speed=5", "speed", "has no use unless its kind is missile"},
           Case{"projectiles", "id=x, falloff=0.5", "falloff", "needs a falloff_end"},
           Case{"items", "id=x, kind=gear", "kind", "needs the column equip_slot"},
           Case{"items", "id=x, kind=consumable", "kind", "needs the column effect"},
           Case{"items", "id=x, kind=weapon, ammo=axe", "ammo", "is not of the kind ammo"},
           Case{"items", "id=x, kind=weapon, passive=timed", "passive", "must be an endless effect"},
           Case{"unit_items", "unit=red, item=nails, count=6", "item", "has a stack that is less"},
           Case{"pickups", "arena=test, item=axe, y=-1", "y", "under the floor"},
       }) {
    EXPECT_THAT(Tables(tables).add(each.table, each.cells).problems(),
                ElementsAre(AllOf(HasSubstr(fmt::format("{}.csv", each.table)),
                                  HasSubstr(fmt::format("column {}:", each.column)), HasSubstr(each.words))))
        << each.cells;
  }
}

TEST_F(AbilityChecks, CatchASkillThatNothingReleases) {
  tables.add("shots", "skill=spell, projectile=bolt")
      .remove("acts", "state=spell")
      .remove("unit_skills", "unit=blue, slot=spell");
  EXPECT_THAT(tables.problems(), ElementsAre(HasSubstr("no state of this slot has a row in acts")));
}

TEST_F(AbilityChecks, CatchACostThatWouldNeverBePaid) {
  tables.remove("unit_skills", "unit=blue");
  for (const Tables& each :
       {Tables(tables).set("skills", "id=burst", "paid_at=release"), Tables(tables).set("skills", "id=slash", "ammo=1"),
        Tables(tables).add("skill_costs", "skill=slash, resource=mana, amount=1, per=release")}) {
    EXPECT_THAT(each.problems(), ElementsAre(HasSubstr("pays something on release")));
  }
  EXPECT_EQ(tables.set("skills", "id=slash", "paid_at=release").problems(), Lines{});
}

TEST_F(AbilityChecks, HoldAnInventoryAndTheTagsToTheirLimits) {
  for (std::size_t i = 1; i < sim::max_tags - 4; ++i) tables.add("effects", fmt::format("id=e{0}, tags=t{0}", i));
  EXPECT_EQ(tables.problems(), Lines{});
  EXPECT_THAT(Tables(tables).add("effects", "id=last, tags=too_many").problems(),
              ElementsAre(HasSubstr("one tag too many")));
  tables.set("units", "id=red", "inventory=0").add("unit_items", "unit=red, item=axe");
  EXPECT_THAT(tables.problems(), ElementsAre(HasSubstr("is less than its 1 rows of unit_items")));
}

}  // namespace
}  // namespace riposte::test
