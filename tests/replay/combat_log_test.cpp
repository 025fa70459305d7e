#include <fmt/core.h>
#include <gmock/gmock.h>

#include "replay/playback/loaded_replay.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"
#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using wire::MarkKind;

/// `a` and `c` are against `b`, who has 100 hp.
class CombatLogs : public CastingTest {
 protected:
  CombatLogs() { others.push_back({"c", "red", 1, {5, 0, 10}, 270}); }

  void record() { ensure(static_cast<bool>(lab::play(scenario(), {.recording = file})), "it is recorded"); }

  std::vector<wire::Mark> marks_of(MarkKind kind) const {
    std::vector<wire::Mark> marks = replay::load_replay(file, nullptr)->timeline.marks;
    std::erase_if(marks, [&](const wire::Mark& mark) { return mark.kind != kind; });
    return marks;
  }

  Lines texts_of(MarkKind kind) const {
    Lines texts;
    for (const wire::Mark& mark : marks_of(kind)) texts.push_back(mark.text);
    return texts;
  }

  TempFolder folder;
  std::string file = folder / "fight.rpl";
};

TEST_F(CombatLogs, GiveADeathToTheBlowThatIsCreditedAndNotToTheFirstOfItsTick) {
  shoot("dart", "kind=hitscan");
  add_skill("bolt");
  shoot("bolt", "kind=hitscan, damage_scale=4.5", "", "bolt");
  press(1, "a", "cast").press(1, "c", "bolt");
  record();
  EXPECT_THAT(texts_of(MarkKind::hit), ElementsAre("a hits b with spell for 20", "c hits b with bolt for 90"));
  const wire::Mark death = marks_of(MarkKind::death).at(0);
  EXPECT_EQ(death.text, "c kills b with bolt for 90");
  EXPECT_EQ(std::pair(death.unit, death.other), std::pair(UnitId{2}, UnitId{3}));
  EXPECT_EQ(death.details.back(), "damage = 20 * damage_scale 4.5, rounded down to 90");

  // One that cannot be simulated still has its events.
  change_tick(file, 1, [](replay::TickRecord& tick) { tick.commands.inputs.clear(); });
  EXPECT_THAT(texts_of(MarkKind::death), ElementsAre("c kills b with bolt for 90"));
  EXPECT_TRUE(marks_of(MarkKind::death).at(0).details.empty());
}

TEST_F(CombatLogs, NameABurnAndItsSkillAfterTheCasterHasLeft) {
  inflict("burn", "action=damage, amount=60, duration=2, period=0.5");
  press(1, "a", "cast").inputs.emplace_back(R"({"tick": 20, "unit": "a", "leave": true})");
  record();
  EXPECT_THAT(texts_of(MarkKind::damage), testing::Each("a hurts b with burn for 60 (from spell)"));
  EXPECT_THAT(texts_of(MarkKind::death), ElementsAre("a kills b with burn for 60 (from spell)"));
  EXPECT_THAT(marks_of(MarkKind::death).at(0).details, ElementsAre("amount = 60"));
}

TEST_F(CombatLogs, ExplainAFallThatKills) {
  tables.set("units", "id=blue", "fall_damage=30 * (fall_height - 3)");
  b.position = {0, 7.02, 5};
  record();
  EXPECT_THAT(texts_of(MarkKind::death), ElementsAre("b dies of a fall for 120"));
  EXPECT_THAT(marks_of(MarkKind::death).at(0).details,
              ElementsAre(HasSubstr("a height of 7.0"), HasSubstr("fall_damage = 30 * (fall_height - 3) = 120")));
}

TEST_F(CombatLogs, DoNotBlameAFallOutOfTheArenaOnDamageOfTheSameTick) {
  tables.set("arenas", "id=test", "floor=0, kill_height=-10");
  build("y=-1, width=20, depth=21");
  shoot("ram", "kind=hitscan, knockback=3, applies=sting");
  tables.add("effects", "id=sting, action=damage, amount=1, duration=3, period=0.05");
  press(1, "a", "cast").seconds = 3;
  bool has_coincided = false;
  for (const char* height : {"-10", "-10.3", "-10.6", "-10.9"}) {
    tables.set("arenas", "id=test", fmt::format("kill_height={}", height));
    std::filesystem::remove(file);
    record();
    EXPECT_THAT(texts_of(MarkKind::death), ElementsAre("b falls out of the arena, credited to a with spell"));
    has_coincided |= marks_of(MarkKind::damage).back().tick == marks_of(MarkKind::death).at(0).tick;
  }
  EXPECT_TRUE(has_coincided);
}

TEST_F(CombatLogs, TellOfShieldsAndHeals) {
  shoot("dart", "kind=hitscan");
  add_skill("ward");
  bestow("ward", "action=shield, amount=5, duration=2", "ward");
  add_skill("mend");
  bestow("mend", "action=heal, amount=7", "mend");
  press(1, "b", "ward").press(10, "a", "cast").press(60, "b", "mend");
  record();
  EXPECT_THAT(texts_of(MarkKind::guard), ElementsAre("ward shields b from 5"));
  EXPECT_THAT(texts_of(MarkKind::heal), ElementsAre("b is healed by mend for 7"));
}

/// Loading verifies each with a stepper that does not explain, and then plays it with one that does.
TEST(GoldenRecordings, HaveAnExplainedMarkForEachHitAndDeath) {
  for (const char* name : {"brawl", "siege", "bodies", "abilities", "ranged"}) {
    const std::filesystem::path file = source_path(fmt::format("tests/golden/{}.rpl", name));
    const wire::Timeline timeline = replay::load_replay(file, nullptr)->timeline;
    std::vector<std::tuple<Tick, UnitId, UnitId>> recorded;
    std::vector<std::tuple<Tick, UnitId, UnitId>> marked;
    for (const Event& event : recorded_events(file)) {
      if (event.kind == EventKind::hit) recorded.emplace_back(event.tick, event.other, event.unit);
      if (event.kind == EventKind::death) recorded.emplace_back(event.tick, event.unit, event.other);
    }
    for (const wire::Mark& mark : timeline.marks) {
      if (mark.kind != MarkKind::hit && mark.kind != MarkKind::death) continue;
      marked.emplace_back(mark.tick, mark.unit, mark.other);
      EXPECT_NE(mark.details.empty(), mark.text.find("out of the arena") == std::string::npos) << mark.text;
    }
    EXPECT_FALSE(marked.empty()) << name;
    EXPECT_EQ(marked, recorded) << name;
  }
}

}  // namespace
}  // namespace riposte::test
