#include <gmock/gmock.h>

#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

/// Beside `sword`, units run `arms`, in which `jab` holds a blade out from 0.5 to 0.7 of a second.
class Layers : public CastingTest {
 protected:
  Layers() {
    tables.add("movesets", "id=arms, initial=rest").set("units", "moveset=sword", "layer_1=arms");
    tables.add("states", "moveset=arms, id=rest, duration=1")
        .add("states", "moveset=arms, id=jab, duration=1, on_end=rest, slot=second");
    tables.add("hitboxes", "moveset=arms, state=jab, track=point, opens=0.5, closes=0.7");
    arms("state=rest, trigger=press:jab, target=jab");
  }
  void arms(const std::string& cells) { tables.add("transitions", "moveset=arms, " + cells); }
  Lines changes() const { return play().log("state", "tick unit layer to"); }
};

TEST_F(Layers, LetAUnitAttackWhileItRuns) {
  b.position = {0, 0, 5};
  const Outcome outcome = move(1, "a", 0, 1).press(5, "a", "jab").move(40, "a", 0, 0).play();
  EXPECT_EQ(outcome.states("a"), (Lines{"1 run", "5 jab", "40 idle", "64 rest"}));
  EXPECT_EQ(outcome.log("hit", "tick state layer damage"), Lines{"35 jab 1 25"});
  const wire::VisibleUnit seen = outcome.seen("a", 10);
  EXPECT_EQ(seen.machines[0].time, 100'000);
  EXPECT_EQ(seen.machines[1].time, 60'000);
  EXPECT_FALSE(seen.machines[2].running);
}

TEST_F(Layers, StrikeEachForThemselves) {
  b.position = {0, 0, 1.5};
  tables.remove("transitions", "trigger=hit_front");
  EXPECT_EQ(press(5, "a", "jab").press(5, "a", "thrust").play().hits(), (Lines{"35 a>b 25", "35 a>b 25"}));
}

TEST_F(Layers, ShareOnePressWhichTheLowestTakes) {
  arms("state=rest, trigger=press:roll, target=jab");
  press(5, "a", "roll").press(15, "a", "roll");
  EXPECT_EQ(changes(), (Lines{"5 a - roll", "15 a 1 jab", "34 a - idle", "74 a 1 rest"}));
}

TEST_F(Layers, GateAndInterruptEachOtherByTagsOnTheSameTick) {
  tables.set("states", "id=roll", "tags=rolling").set("transitions", "trigger=press:jab", "forbids=rolling");
  arms("state=jab, trigger=tag:rolling, target=rest");
  press(5, "a", "jab").press(10, "a", "roll").press(20, "a", "jab").press(38, "a", "jab");
  EXPECT_EQ(changes(), (Lines{"5 a 1 jab", "10 a - roll", "10 a 1 rest", "39 a - idle", "40 a 1 jab", "99 a 1 rest"}));
}

TEST_F(Layers, CanSlowTheLegsTurnTheBodyAndGuard) {
  tables.set("states", "id=jab", "move_scale=0.5, facing=aim, turn=5400")
      .add("windows", "moveset=arms, state=jab, kind=guard");
  aim(1, "a", 90, 0).move(1, "a", 0, -1).press(1, "a", "jab");
  EXPECT_EQ(play().position("a", 60), (Point{0, 0, -2.5}));
  EXPECT_EQ(play().yaw("a", 1), 90);
  inputs.clear();
  b.position = {0, 0, 1.5};
  EXPECT_EQ(press(1, "a", "jab").press(1, "b", "attack").play().guards(), Lines{"17 b>a"});
}

TEST_F(Layers, EachTakeTheirOwnReactionAndStopAtADeathForWhichTheyHaveNoRow) {
  b.position = {0, 0, 1.5};
  press(10, "a", "attack").press(20, "b", "jab");
  EXPECT_EQ(play().hits(), (Lines{"26 a>b 40", "50 b>a 25"}));
  tables.set("attributes", "id=blue", "hp=40");
  const Outcome killed = play();
  EXPECT_EQ(killed.hits(), Lines{"26 a>b 40"});
  EXPECT_EQ(killed.seen("b", 30).machines[1].speed, 0);
  tables.set("attributes", "id=blue", "hp=100");
  arms("state=jab, trigger=hit_front, target=rest");
  EXPECT_EQ(play().states("b"), (Lines{"20 jab", "26 flinch_front", "26 rest", "56 idle"}));
}

TEST_F(Layers, AllThreeRunAndFreezeTogether) {
  b.position = {0, 0, 1.5};
  tables.set("units", "id=red", "layer_2=arms").set("hitboxes", "state=slash", "hit_stop=0.1");
  const Outcome outcome = press(10, "a", "attack").play();
  for (const wire::VisibleMachine& machine : outcome.seen("a", 28).machines) {
    EXPECT_TRUE(machine.running);
    EXPECT_EQ(machine.speed, 0);
  }
  EXPECT_EQ(outcome.seen("a", 33).machines[2].time, 270'000);
}

}  // namespace
}  // namespace riposte::test
