
#include "support/sim/solo.hpp"

namespace riposte::test {
namespace {

using Passes = Solo;
using Switches = Solo;
using Speeds = Solo;

TEST_F(Passes, ACueForTheFirstPassIsLeftOutOfLoopsButNotOfANewEntry) {
  tables.add("cues", "state=run, time=0, name=dust, first_pass=1").add("cues", "state=run, time=0.5, name=step");
  move(1, "a", 1, 0).move(80, "a", 0, 0).move(130, "a", 1, 0);
  EXPECT_EQ(play().cues(), (Lines{"1 a dust", "25 a step", "73 a step", "130 a dust"}));
}

TEST_F(Passes, APartRepeatsWithItsStrikesCuesAndMotions) {
  b.position = {0, 0, 1.9};
  tables.set("states", "id=thrust", "repeat_from=0.5, repeat_to=0.75, repeats=2");
  tables.add("cues", "state=thrust, time=0.5, name=each")
      .add("cues", "state=thrust, time=0.6, name=once, first_pass=1");
  tables.add("cues", "state=thrust, time=0.75, name=after, first_pass=1")
      .add("motions", "state=thrust, opens=0.5, closes=0.75, z=0.1");
  const Outcome outcome = press(1, "a", "thrust").play();
  EXPECT_EQ(outcome.ticks_of(EventKind::hit), (std::vector{31, 46, 61}));
  EXPECT_EQ(outcome.cues(), (Lines{"31 a each", "37 a once", "46 a each", "61 a each", "76 a after"}));
  EXPECT_EQ(outcome.states("a"), (Lines{"1 thrust", "90 idle"}));
  EXPECT_EQ(outcome.position("a")[2], 0.3);
  tables.set("attributes", "id=red", "skill_speed=7");
  for (const int rate : {10, 240}) EXPECT_EQ(play(rate).victims().size(), 3U) << rate;
}

TEST_F(Switches, StaySetForALateJoinerToSee) {
  tables.add("cues", "state=burst, time=0.5, name=shield, switch=on")
      .add("cues", "state=burst, time=0, name=aura, switch=on");
  tables.add("cues", "state=roll, time=0, name=shield, switch=off");
  const Outcome outcome = press(1, "a", "skill").press(100, "a", "roll").play();
  EXPECT_EQ(outcome.content().description.switches, (Lines{"aura", "shield"}));
  EXPECT_EQ(outcome.seen("a", 15).switches, 0b01U);
  EXPECT_EQ(outcome.seen("a", 16).switches, 0b11U);
  EXPECT_EQ(outcome.seen("a", 99).switches, 0b11U);
  EXPECT_EQ(outcome.seen("a", 100).switches, 0b01U);
}

TEST_F(Speeds, ComeFromTheAttributeThatAStateNamesOrFromNone) {
  tables.set("attributes", "id=red", "skill_speed=2, attack_speed=3, cast_speed=0.5, move_speed=6");
  press(1, "a", "attack");
  for (const auto& [speed, last] :
       {std::pair{"auto", "30"}, {"none", "60"}, {"attack_speed", "20"}, {"cast_speed", "120"}, {"move_speed", "10"}}) {
    tables.set("states", "id=slash", std::string("speed=") + speed);
    EXPECT_EQ(play().states("a").back(), last + std::string(" idle")) << speed;
  }
}

/// Light attacks add a step, and the heavy one that follows depends on how many there were.
class Combos : public Solo {
 protected:
  Combos() {
    tables.add("settings", "key=combo_time, value=0.5");
    tables.add("states", "id=light, duration=0.2, on_end=idle, combo=add")
        .add("transitions", "state=idle, trigger=press:l, target=light");
    tables.add("states", "id=heavy, duration=0.2, on_end=idle, combo=add")
        .add("transitions", "state=idle, trigger=press:h, target=heavy");
    tables.add("states", "id=finisher, duration=0.2, on_end=idle, combo=reset");
    tables.add("transitions", "state=idle, trigger=press:h, step=2, target=finisher, priority=1");
  }
};

TEST_F(Combos, ShareOneCounterBetweenLightAndHeavyAttacks) {
  const Outcome outcome = press(1, "a", "h").press(20, "a", "l").press(40, "a", "h").press(60, "a", "h").play();
  EXPECT_EQ(outcome.states("a"),
            (Lines{"1 heavy", "12 idle", "20 light", "31 idle", "40 finisher", "51 idle", "60 heavy", "71 idle"}));
}

TEST_F(Combos, StartOverAfterTheirTime) {
  press(1, "a", "l").press(20, "a", "l");
  EXPECT_EQ(copy().press(61, "a", "h").play().states("a").at(4), "61 finisher");
  EXPECT_EQ(copy().press(62, "a", "h").play().states("a").at(4), "62 heavy");
}

TEST_F(Combos, ARowWhoseConditionFailsHidesNothing) {
  tables.add("transitions", "state=idle, trigger=press:x, holding=guard, target=stay")
      .add("transitions", "state=*, trigger=press:x, target=roll");
  EXPECT_EQ(copy().press(5, "a", "x").play().states("a").front(), "5 roll");
  EXPECT_EQ(hold(5, "a", "guard").press(5, "a", "x").play().states("a").front(), "5 guard");
}

class OneButton : public Solo {
 protected:
  OneButton() {
    tables.add("transitions", "state=idle, trigger=tap:x, target=slash")
        .add("transitions", "state=idle, trigger=charge:x, target=burst");
  }
};

TEST_F(OneButton, IsATapUntilTheHoldTimeAndAChargeFromThenOn) {
  EXPECT_EQ(copy().press(10, "a", "x").play().states("a").front(), "10 slash");
  hold(10, "a", "x");
  EXPECT_EQ(copy().release(24, "a", "x").play().states("a"), (Lines{"24 slash", "83 idle"}));
  EXPECT_EQ(copy().release(25, "a", "x").play().states("a"), Lines{});
  EXPECT_EQ(copy().release(26, "a", "x").play().states("a"), (Lines{"25 burst", "54 idle"}));
}

class Sequences : public Solo {
 protected:
  Sequences() {
    tables.add("sequences", "id=dash, steps=move:forward move:forward press:attack, within=0.2");
    tables.add("transitions", "state=*, trigger=sequence:dash, target=burst")
        .add("transitions", "state=burst, trigger=press:attack, target=roll");
    a.yaw = 90;
  }
  static std::string reached(const Fight& fight) {
    for (const std::string& line : fight.play().states("a")) {
      if (!line.ends_with("run") && !line.ends_with("idle")) return line;
    }
    return "";
  }
};

TEST_F(Sequences, BeatAndUseUpThePressThatEndsThem) {
  move(1, "a", 1, 0).move(5, "a", 0, 0).move(13, "a", 1, 0.5).move(15, "a", 0, 0).press(25, "a", "attack");
  EXPECT_EQ(play().states("a"), (Lines{"1 run", "5 idle", "13 run", "15 idle", "25 burst", "54 idle"}));
}

TEST_F(Sequences, NeedEachStepInTimeInOrderAndAheadOfTheUnit) {
  move(1, "a", 1, 0).move(5, "a", 0, 0).move(20, "a", 0, 0);
  EXPECT_EQ(reached(copy().move(14, "a", 1, 0).press(22, "a", "attack")), "22 slash");
  EXPECT_EQ(reached(copy().move(13, "a", 1, 0).press(26, "a", "attack")), "26 slash");
  EXPECT_EQ(reached(copy().move(13, "a", 0, 1).press(22, "a", "attack")), "22 slash");
  EXPECT_EQ(reached(copy().move(13, "a", 1, 0).press(13, "a", "attack")), "13 burst");
}

}  // namespace
}  // namespace riposte::test
