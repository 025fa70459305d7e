#include <fmt/core.h>
#include <gmock/gmock.h>

#include "import/folder.hpp"
#include "import/layers.hpp"
#include "pack/load/canonical.hpp"
#include "store/pack_file.hpp"
#include "study/warnings.hpp"
#include "support/paths.hpp"
#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class IgnoredCells : public CastingTest {
 protected:
  IgnoredCells() {
    tables.add("effects", "id=mend, action=heal, amount=1").add("items", "id=nails, kind=ammo").add("ai", "id=dull");
    tables.add("projectiles", "id=bolt").add("projectiles", "id=fire, kind=area");
    tables.add("movesets", "id=arms, initial=rest").add("states", "moveset=arms, id=rest, duration=1");
    tables.set("units", "id=red", "layer_1=arms").add("curve_keys", "curve=snap, time=0.5, value=0.9");
    shoot("dart", "");
  }

  static void expect_refusal(const Tables& edited, const std::string& column) {
    EXPECT_THAT(edited.problems(), ElementsAre(AllOf(HasSubstr("column " + column + ':'), HasSubstr("no use"))));
    EXPECT_EQ(edited.stored().problems(), Lines{});
  }
};

TEST_F(IgnoredCells, AreRefusedInTablesAndLetBeInAStoredPack) {
  ASSERT_EQ(tables.problems(), Lines{});
  struct Case {
    const char* table;
    const char* cells;  ///< The last has no use.
  };
  for (const auto& [table, cells] : {
           Case{"states", "id=x, duration=1, repeat_to=0.5"},
           Case{"states", "id=x, duration=1, charging=1"},
           Case{"states", "moveset=arms, id=x, duration=1, move=1"},
           Case{"states", "moveset=arms, id=x, duration=1, height=0.5"},
           Case{"states", "moveset=arms, id=x, duration=1, turn=90"},
           Case{"windows", "state=roll, kind=invulnerable, arc=90"},
           Case{"windows", "state=roll, kind=guard, turn=90"},
           Case{"windows", "moveset=arms, state=rest, kind=mantle"},
           Case{"hitboxes", "state=slash, track=arc, width=2"},
           Case{"hitboxes", "state=slash, track=arc, shape=box, radius=2"},
           Case{"hitboxes", "state=slash, track=arc, ease=0.1"},
           Case{"hitboxes", "state=slash, track=arc, knockback_time=1"},
           Case{"hitboxes", "state=slash, track=arc, unblockable=1, chip=0.5"},
           Case{"motions", "state=roll, y=1, stop_distance=1"},
           Case{"motions", "state=roll, z=1, closes=0, curve=snap"},
           Case{"cues", "state=roll, time=0, name=dust, first_pass=1"},
           Case{"acts", "state=spell, closes=0.5"},
           Case{"skills", "id=x, charges=2"},
           Case{"skill_levels", "skill=spell, level=2, cost_scale=2"},
           Case{"shots", "skill=spell, projectile=bolt, fan=30"},
           Case{"shots", "skill=spell, projectile=fire, spread=30"},
           Case{"projectiles", "id=x, kind=area, pulls=1"},
           Case{"projectiles", "id=x, kind=area, interval=1"},
           Case{"projectiles", "id=x, interval=1"},
           Case{"projectiles", "id=x, seek_range=5"},
           Case{"projectiles", "id=x, falloff_start=5"},
           Case{"projectiles", "id=x, max_speed=5"},
           Case{"projectiles", "id=x, acceleration=5, max_speed=5"},
           Case{"projectiles", "id=x, unblockable=1, reflectable=1"},
           Case{"states", "id=x, duration=1, facing=aim"},
           Case{"effects", "id=x, duration=1, period=1"},
           Case{"projectiles", "id=x, homing_delay=1"},
           Case{"projectiles", "id=x, bounciness=0.5"},
           Case{"projectiles", "id=x, pulls=1, pierce=2"},
           Case{"projectiles", "id=x, whole_match=1"},
           Case{"projectiles", "id=x, harmless=1, knockback=1"},
           Case{"effects", "id=x, max_summons=1"},
           Case{"effects", "id=x, duration=1, refresh=reset"},
           Case{"items", "id=x, kind=weapon, layer=2"},
           Case{"unit_items", "unit=red, item=nails, preferred=1"},
           Case{"arenas", "id=x, kill_height=-3"},
           Case{"solids", "arena=test, shape=pillar, depth=3"},
           Case{"ai", "id=x, hunts=1, field_of_view=90"},
           Case{"ai_rules", "ai=dull, action=retreat, item=nails"},
           Case{"modes", "id=x, kind=last_team, score_limit=5"},
           Case{"modes", "id=x, kind=last_team, wave_pause=5"},
       }) {
    SCOPED_TRACE(fmt::format("{}: {}", table, cells));
    const std::string_view last = std::string_view(cells).substr(std::string_view(cells).rfind(' ') + 1);
    expect_refusal(Tables(tables).add(table, cells), std::string(last.substr(0, last.find('='))));
  }
}

TEST_F(IgnoredCells, AreFoundByHowTheirMovesetOrSkillIsUsed) {
  expect_refusal(Tables(tables).set("movesets", "id=arms", "lock_button=lock"), "lock_button");
  expect_refusal(Tables(tables).set("movesets", "id=sword", "next_button=next"), "next_button");
  expect_refusal(Tables(tables).set("skills", "id=spell", "charge_time=1"), "charge_time");
  expect_refusal(Tables(tables).set("skills", "id=spell", "hit_max=2"), "hit_max");
  EXPECT_EQ(
      Tables(tables).set("skills", "id=spell", "hit_max=2").set("projectiles", "id=dart", "splash=fire").problems(),
      Lines{});
  EXPECT_THAT(Tables(tables).add("skill_effects", "skill=spell, occasion=kill, effect=mend").problems(),
              ElementsAre(HasSubstr("would go to a dead unit")));
}

TEST_F(IgnoredCells, OfAPassiveAreThoseThatSayWhenItIsApplied) {
  tables.add("effects", "id=luck, endless=1, chance=50").set("units", "id=red", "passive=luck");
  expect_refusal(tables, "chance");
  EXPECT_EQ(tables.add("skill_effects", "skill=spell, occasion=release, effect=luck").problems(), Lines{});
}

TEST_F(IgnoredCells, OfASkillThatNeverHitsAreWarnedOf) {
  const auto warnings = [&] {
    Lines lines;
    for (const pack::Problem& problem : study::warnings_of(tables.pack())) {
      if (problem.column == "phy_damage") lines.push_back(problem.message);
    }
    return lines;
  };
  tables.set("skills", "id=spell", "phy_damage=5");
  EXPECT_EQ(warnings(), Lines{});
  tables.set("projectiles", "id=dart", "harmless=1");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("no shot that makes a contact")));
}

TEST(ALayer, CanSwitchOffAFeatureWhoseOtherColumnsItLacks) {
  const auto problems = [](Lines header, Lines cells) {
    pack::Source source = import::builtin_source();
    import::add_layer(
        source,
        {{{.file = "layer", .name = "skills", .header = {1, std::move(header)}, .rows = {{2, std::move(cells)}}}}});
    return problems_of(std::move(source));
  };
  EXPECT_EQ(problems({"id", "cooldown"}, {"blink", "0"}), Lines{});
  EXPECT_THAT(problems({"id", "cooldown", "charges"}, {"blink", "0", "2"}), ElementsAre(HasSubstr("no use")));
}

TEST_F(IgnoredCells, DoNotKeepARecordingsPackOrAPackFileFromOpening) {
  const pack::Pack pack = tables.add("projectiles", "id=x, kind=area, pulls=1").stored().pack();
  EXPECT_EQ(problems_of(pack::read_canonical(pack.canonical(), "a recording")), Lines{});
  const TempFolder folder;
  ASSERT_TRUE(store::write_pack_file(pack, folder / "pack.db"));
  EXPECT_EQ(problems_of(store::read_pack_file(folder / "pack.db")), Lines{});
}

}  // namespace
}  // namespace riposte::test
