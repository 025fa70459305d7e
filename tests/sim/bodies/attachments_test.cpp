#include <cmath>
#include <numbers>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// `cast` grabs the nearest enemy within 2 m. The hold lasts a second, in which its socket goes from 1 m ahead to 1 m
/// to the right and 1 m up.
class Holds : public CastingTest {
 protected:
  Holds() {
    b.position = {0, 0, 1.5};
    tables.add("attachments", "id=grab");
    inflict("seize", "action=attach, attachment=grab");
    tables.set("skills", "id=spell", "target_range=2");
    tables.add("states", "id=hold, duration=1, on_end=idle").add("states", "id=held, duration=5, on_end=stay");
    tables.add("track_keys", "track=lift, time=0.5, base_x=0, base_y=0, base_z=1, tip_x=0, tip_y=0, tip_z=0");
    tables.add("track_keys", "track=lift, time=0.75, base_x=1, base_y=1, base_z=0, tip_x=0, tip_y=1, tip_z=0");
    tables.add("sockets", "state=hold, attachment=grab, track=lift");
    tables.add("transitions", "state=spell, trigger=carrying:grab, target=hold")
        .add("transitions", "state=hold, trigger=lost:grab, target=recoil");
    tables.add("transitions", "state=*, trigger=attached:grab, target=held")
        .add("transitions", "state=held, trigger=detached:grab, target=idle");
    press(1, "a", "cast");
  }

  Lines starts() const { return play().log("attach", "tick parent unit"); }
  Lines ends() const { return play().log("detach", "tick cause"); }
};

TEST_F(Holds, StartBothOnOneTickAlignThemAndCarryTheVictim) {
  b.yaw = 90;
  const Outcome outcome = play();
  EXPECT_THAT(outcome.states("a"), ElementsAre("1 spell", "1 hold", "61 idle"));
  EXPECT_THAT(outcome.states("b"), ElementsAre("1 held", "61 idle"));
  EXPECT_EQ(outcome.position("b", 4), (Point{0, 0, 1.25}));
  EXPECT_EQ(outcome.position("b", 7), (Point{0, 0, 1}));
  EXPECT_EQ(outcome.yaw("b", 7), 180);
  EXPECT_EQ(outcome.position("b", 50), (Point{1, 1, 0}));
  EXPECT_EQ(outcome.yaw("b", 50), 270);
  EXPECT_EQ(outcome.position("b"), (Point{1, 0, 0}));
  EXPECT_THAT(outcome.log("detach", "tick cause"), ElementsAre("61 lapsed"));
}

TEST_F(Holds, FailOnAVictimWithNoOpenRow) {
  tables.add("transitions", "state=guard, trigger=attached:grab, target=stay");
  hold(1, "b", "guard");
  EXPECT_THAT(starts(), IsEmpty());
  EXPECT_THAT(play().states("a"), ElementsAre("1 spell", "6 idle"));
}

TEST_F(Holds, ByABladeCauseNoFlinch) {
  inputs.clear();
  tables.add("skill_effects", "skill=thrust, occasion=hit, effect=seize")
      .set("transitions", "trigger=carrying:grab", "state=thrust");
  press(1, "a", "thrust");
  EXPECT_THAT(play().states("b"), ElementsAre("31 held", "91 idle"));
}

TEST_F(Holds, ByABladeAreAnOrdinaryHitOnAVictimWithNoOpenRow) {
  inputs.clear();
  tables.add("transitions", "state=idle, trigger=attached:grab, target=stay");
  const Lines usual = press(1, "a", "thrust").play().states("b");
  ASSERT_THAT(usual, testing::Not(IsEmpty()));
  tables.add("skill_effects", "skill=thrust, occasion=hit, effect=seize")
      .set("transitions", "trigger=carrying:grab", "state=thrust");
  EXPECT_EQ(play().states("b"), usual);
}

TEST_F(Holds, ByABladeCanTurnOnWhatTheirOwnHitDoes) {
  inputs.clear();
  tables.add("skill_effects", "skill=thrust, occasion=hit, effect=seize")
      .set("transitions", "trigger=carrying:grab", "state=thrust");
  tables.set("transitions", "trigger=attached:grab", "when=source.hp < source.max_hp");
  press(1, "a", "thrust");
  EXPECT_THAT(starts(), ElementsAre("31 a b"));
}

TEST_F(Holds, LoseAVictimThatIsTooWideForWhereTheHolderBlinksTo) {
  tables.set("units", "id=blue", "radius=0.6");
  for (const char* x : {"x=-1.45", "x=1.45"}) build(std::string(x) + ", z=7, width=2, depth=6, height=4");
  tables.add("effects", "id=warp, action=blink, amount=7")
      .add("effect_triggers", "effect=timer, occasion=end, applies=warp, recipient=bearer");
  bestow("timer", "duration=0.2");
  const Outcome outcome = play();
  EXPECT_THAT(outcome.log("detach", "tick cause"), ElementsAre("13 blocked"));
  EXPECT_EQ(outcome.position("b")[1], 0);
  EXPECT_LT(outcome.position("b")[2], 4);
}

TEST_F(Holds, OfEachOtherBothFail) {
  press(1, "b", "cast");
  EXPECT_THAT(starts(), IsEmpty());
}

TEST_F(Holds, OfOneVictimGoToTheNearer) {
  others = {{"c", "red", 1, {0, 0, 2.9}, 180}};
  press(1, "c", "cast");
  EXPECT_THAT(starts(), ElementsAre("1 c b"));
  spawn_reversed = true;
  EXPECT_THAT(starts(), ElementsAre("1 c b"));
}

TEST_F(Holds, CanBeEscapedInAWindow) {
  tables.add("states", "id=wriggle, duration=0.2, on_end=idle").add("effects", "id=free, action=detach");
  tables.add("state_effects", "state=wriggle, occasion=enter, effect=free");
  tables.add("transitions", "state=held, trigger=press:roll, target=wriggle, closes=0.05");
  EXPECT_THAT(copy().press(17, "b", "roll").play().log("detach", "tick cause"), ElementsAre("61 lapsed"));
  press(16, "b", "roll");
  EXPECT_THAT(ends(), ElementsAre("16 escaped"));
  EXPECT_THAT(play().states("a"), testing::Contains("16 recoil"));
}

TEST_F(Holds, EndInAThrowThatIsCreditedToTheHolder) {
  tables.add("skills", "id=throw, targeting=held").add("unit_skills", "unit=red, slot=throw, skill=throw");
  tables.set("states", "id=hold", "slot=throw").add("acts", "state=hold, opens=0.8");
  for (const std::string action : {"detach", "push", "damage"}) {
    tables.add("effects", fmt::format("id={0}, action={0}{1}", action, action == "detach" ? "" : ", amount=3"));
    tables.add("skill_effects", "skill=throw, occasion=release, effect=" + action);
  }
  const Outcome outcome = play();
  EXPECT_THAT(outcome.log("detach", "tick cause"), ElementsAre("50 thrown"));
  EXPECT_THAT(outcome.log("damage", "unit source amount"), ElementsAre("b a 3"));
  EXPECT_EQ(outcome.position("b"), (Point{4, 0, 0}));
}

TEST_F(Holds, LetAThirdPartyHurtTheVictimButFreeItOnlyIfTheySaySo) {
  add_skill("bolt");
  shoot("ray", "kind=hitscan", "", "bolt");
  others = {{"c", "red", 1, {5, 0, 1}, 270}};
  press(20, "c", "bolt");
  EXPECT_EQ(play().hp("b"), 80);
  EXPECT_THAT(ends(), ElementsAre("61 lapsed"));
  tables.set("attachments", "id=grab", "knocks_off=1");
  EXPECT_THAT(ends(), ElementsAre("20 hit"));
}

TEST_F(Holds, EndWhenTheHolderFlinchesOrEitherDiesOrLeaves) {
  add_skill("bolt");
  shoot("ray", "kind=hitscan", "", "bolt");
  others = {{"c", "blue", 2, {5, 0, 0}, 270}, {"d", "red", 1, {5, 0, 1}, 270}};
  const auto end_after = [](Fight& fight) { return fight.play().log("detach", "tick cause"); };
  EXPECT_THAT(end_after(copy().press(20, "c", "bolt")), ElementsAre("20 lapsed"));
  tables.set("skills", "id=bolt", "phy_damage=1000");
  EXPECT_THAT(end_after(copy().press(20, "c", "bolt")), ElementsAre("20 died"));
  EXPECT_THAT(end_after(copy().press(20, "d", "bolt")), ElementsAre("20 died"));
  for (const std::string unit : {"a", "b"}) {
    Fight fight = copy();
    fight.inputs.push_back(R"({"tick": 20, "leave": true, "unit": ")" + unit + "\"}");
    EXPECT_THAT(end_after(fight), ElementsAre("20 gone"));
  }
}

TEST_F(Holds, NeverPutTheVictimInAWall) {
  build("x=1.4, z=0, width=1, height=5, depth=10");
  EXPECT_THAT(play().position("b", 50)[0], testing::DoubleNear(0.5, 0.002));
  EXPECT_THAT(ends(), ElementsAre("61 lapsed"));
  tables.set("attachments", "id=grab", "slack=0.3");
  EXPECT_THAT(play().log("detach", "cause"), ElementsAre("blocked"));
}

TEST_F(Holds, ShareHitStopsSoThatBothStayInStep) {
  tables.add("hit_stops", "state=hold, time=0.2, duration=0.25");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.unit("a", 50).machine.time, outcome.unit("b", 50).machine.time);
  EXPECT_THAT(outcome.log("detach", "tick"), ElementsAre("76"));
}

TEST_F(Holds, AndRidesMakeNoChainLongerThanTheLimit) {
  // Each gets on the one before it.
  inputs.clear();
  tables.set("attachments", "id=grab", "kind=ride")
      .set("skills", "id=spell", "targeting=chosen, targets=all, target_range=30");
  tables.add("sockets", "state=*, attachment=grab, y=1");
  b.position = {9, 0, 9};
  for (int i = 0; i <= sim::max_attachment_depth; ++i) {
    const std::string name = "r" + std::to_string(i);
    inputs.push_back(fmt::format(R"({{"tick": {}, "unit": "{}", "press": "cast", "target": "{}"}})", 10 * i + 1, name,
                                 i == 0 ? "a" : others.back().name));
    others.push_back({name, "red", 1, {i + 1.0, 0, 0}});
  }
  EXPECT_THAT(starts(), ElementsAre("1 a r0", "11 r0 r1", "21 r1 r2", "31 r2 r3"));
  EXPECT_EQ(play().position("r3"), (Point{0, 4, 0}));
}

TEST_F(Holds, AimAtTheVictimFromTheirFirstTickThoughTheHolderCarriesAFlag) {
  tables.add("attachments", "id=flag, kind=hold").add("sockets", "state=*, attachment=flag, z=-1");
  tables.add("transitions", "state=*, trigger=attached:flag, target=held")
      .add("transitions", "state=held, trigger=detached:flag, target=idle");
  tables.add("units", "id=flag, attributes=red, moveset=sword, kind=prop");
  add_skill("lift", "targets=props");
  inflict("lift", "action=attach, attachment=flag", "lift");
  tables.add("skills", "id=choke, targeting=held, needs_target=1")
      .add("unit_skills", "unit=red, slot=choke, skill=choke")
      .set("states", "id=hold", "slot=choke");
  tables.add("effects", "id=choke, action=damage, amount=5")
      .add("skill_effects", "skill=choke, occasion=begin, effect=choke");
  others = {{"flag", "flag", 0, {0, 0, -1}}};
  inputs.clear();
  press(1, "a", "lift").press(20, "a", "cast");
  EXPECT_THAT(starts(), ElementsAre("1 a flag", "20 a b"));
  EXPECT_THAT(play().log("damage", "tick unit"), ElementsAre("20 b"));
}

TEST_F(Holds, LeaveNoTraceInTheNextRound) {
  tables.add("modes", "id=rounds, kind=custom, countdown=0")
      .add("rules", "mode=rounds, id=again, occasion=attach, subject=grab");
  tables.add("rule_acts", "mode=rounds, rule=again, step=1, act=round, time=0.1")
      .set("transitions", "trigger=detached:grab", "state=*, target=recoil");
  more += R"(, "mode": "rounds")";
  const Outcome outcome = play();
  EXPECT_THAT(outcome.log("round", "round"), ElementsAre("2"));
  EXPECT_THAT(outcome.log("detach", "cause"), IsEmpty());
  EXPECT_THAT(outcome.states("b"), ElementsAre("1 held"));
}

TEST_F(Holds, NeedAWayOut) {
  EXPECT_THAT(tables.remove("transitions", "trigger=detached:grab").problems(),
              ElementsAre(testing::HasSubstr("needs a row of this moveset with the trigger detached:grab")));
}

/// A car of 4 m by 2 m stands 2 m to the right of `a`. It reaches 10 m/s in a second, and turns on a radius of 5 m.
/// `cast` takes its wheel, or else its other seat, and `roll` gets off.
class Vehicles : public CastingTest {
 protected:
  Vehicles() {
    b.position = {50, 0, 0};
    tables.add("attributes", "id=car, hp=500, phy_atk=30, move_speed=10, acceleration=10, mass=1000")
        .add("movesets", "id=car, initial=roll");
    tables.add("states", "moveset=car, id=roll, duration=1, move=1, slot=ram")
        .add("skills", "id=ram")
        .add("unit_skills", "unit=car, slot=ram, skill=ram");
    tables.add("units",
               "id=car, attributes=car, moveset=car, kind=prop, radius=1, height=2, length=4, turning_radius=5");
    tables.add("states", "id=seated, duration=1").add("states", "id=leaving, duration=0.1, on_end=idle");
    tables.add("effects", "id=leave, action=detach")
        .add("state_effects", "state=leaving, occasion=enter, effect=leave");
    tables.add("transitions", "state=seated, trigger=press:roll, target=leaving");
    add_seat("wheel", "kind=drive, priority=1", "z=0.5");
    add_seat("back", "kind=ride", "z=-0.5");
    tables.set("skills", "id=spell", "targets=props, target_range=3");
    others = {{"car", "car", 0, {2, 0, 0}}};
    seconds = 6;
    press(1, "a", "cast");
  }

  void add_seat(const std::string& id, const std::string& cells, const std::string& place) {
    tables.add("attachments", "id=" + id + ", " + cells)
        .add("sockets", "moveset=car, state=*, y=0.5, attachment=" + id + ", " + place);
    tables.add("transitions", "state=spell, target=seated, trigger=attached:" + id)
        .add("transitions", "state=seated, target=idle, trigger=detached:" + id);
    inflict(id, "action=attach, attachment=" + id);
  }
};

TEST_F(Vehicles, SeatOneDriverAndOneRiderOfItsTeam) {
  others.insert(others.end(), {{"c", "red", 1, {4.2, 0, 0}}, {"d", "red", 1, {4.2, 0, 1}}});
  b.position = {4.2, 0, -1};
  press(10, "b", "cast").press(20, "c", "cast").press(30, "d", "cast");
  const Outcome outcome = play();
  EXPECT_THAT(outcome.log("attach", "unit attachment"), ElementsAre("a wheel", "c back"));
  EXPECT_EQ(outcome.unit("car").team, 1);
  EXPECT_EQ(outcome.position("c"), (Point{2, 0.5, -0.5}));
}

TEST_F(Vehicles, SpeedUpCoastAndReverse) {
  move(10, "a", 0, 1).move(130, "a", 0, -1);
  const Outcome outcome = play();
  const auto speed_at = [&](int tick) {
    return (outcome.position("car", tick + 6)[2] - outcome.position("car", tick)[2]) * 10;
  };
  EXPECT_NEAR(speed_at(36), 5, 0.1);
  EXPECT_NEAR(speed_at(100), 10, 0.01);
  EXPECT_NEAR(speed_at(300), -5, 0.01);
  EXPECT_EQ(outcome.yaw("car"), 0);
  EXPECT_NEAR(outcome.position("a")[2] - outcome.position("car")[2], 0.5, 0.001);
}

TEST_F(Vehicles, TurnNoTighterThanTheirRadius) {
  move(10, "a", 1, 0);
  for (const int rate : {30, 120}) {
    const Outcome outcome = play(rate);
    EXPECT_EQ(outcome.yaw("car"), 90);
    EXPECT_NEAR(outcome.position("car")[2], 5, 0.2);
  }
}

TEST_F(Vehicles, StopWhenTheDriverGetsOff) {
  move(10, "a", 0, 1).press(100, "a", "roll").move(100, "a", 0, 0);
  const Outcome outcome = play();
  EXPECT_THAT(outcome.log("detach", "tick cause"), ElementsAre("100 escaped"));
  EXPECT_EQ(outcome.position("car", 200), outcome.position("car"));
  EXPECT_EQ(outcome.position("a")[1], 0);
}

TEST_F(Vehicles, KeepTheirWholeLengthOutOfWalls) {
  build("x=0, z=20.5, width=200, height=3, depth=1");
  move(10, "a", 0, 1);
  EXPECT_NEAR(play().position("car")[2], 18, 0.01);
  move(100, "a", 0.5, 1);
  const Outcome outcome = play();
  for (int tick = 100; tick < 360; ++tick) {
    const double nose =
        outcome.position("car", tick)[2] + std::abs(std::cos(outcome.yaw("car", tick) * std::numbers::pi / 180));
    ASSERT_LT(nose, 19.01) << tick;
  }
}

TEST_F(Vehicles, AreKeptOutOfWallsWhenTheyArePlaced) {
  inputs.clear();
  build("x=2, z=1.55, width=20, depth=0.1, height=3");
  EXPECT_NEAR(play().position("car", 1)[2], -0.5, 0.01);
  // Across a lane that is narrower than they are long, they turn.
  build("x=2, z=-1.15, width=20, depth=0.1, height=3");
  EXPECT_EQ(play().yaw("car", 1), 90);
}

TEST_F(Vehicles, BlinkWithTheirRidersAndStopWithTheirNoseAtAWall) {
  build("x=2, z=8.05, width=20, depth=0.1, height=3");
  tables.add("states", "moveset=car, id=warp, duration=0.1, on_end=roll")
      .add("transitions", "moveset=car, state=roll, trigger=press:skill, target=warp")
      .add("effects", "id=warp, action=blink, amount=20")
      .add("state_effects", "moveset=car, state=warp, occasion=enter, effect=warp");
  const Outcome outcome = press(30, "a", "skill").play();
  EXPECT_NEAR(outcome.position("car", 30)[2], 6, 0.01);
  EXPECT_NEAR(outcome.position("a", 30)[2], 6.5, 0.01);
  EXPECT_THAT(outcome.log("detach", "cause"), IsEmpty());
}

TEST_F(Vehicles, GoBackToTheirOwnTeamWithANewRound) {
  tables.add("modes", "id=test, kind=custom, countdown=0")
      .add("rules", "mode=test, id=next, occasion=attach")
      .add("rule_acts", "mode=test, rule=next, step=1, act=round, time=1");
  more += R"(, "mode": "test")";
  EXPECT_THAT(play().log("team", "tick unit team"), ElementsAre("1 car 1", "61 car 0"));
}

TEST_F(Vehicles, SlideAlongAWallAtOneSpeedWhateverTheTickRate) {
  build("x=5.5, z=0, width=1, height=3, depth=200");
  others[0].yaw = 15;
  move(5, "a", 0.2588, 0.9659);
  for (const int rate : {30, 240}) {
    const Outcome outcome = play(rate);
    EXPECT_NEAR(outcome.position("car", 5 * rate)[2] - outcome.position("car", 4 * rate)[2], 9.5, 0.2);
  }
}

TEST_F(Vehicles, CanBeJumpedOff) {
  tables.set("states", "id=leaving", "jump=5").set("sockets", "attachment=wheel", "y=0, x=-2");
  EXPECT_GT(press(30, "a", "roll").play().position("a", 45)[1], 0.5);
}

TEST_F(Vehicles, PushWithTheirEndsAndCanBeHitThere) {
  b.position = {2, 0, 10};
  move(10, "a", 0, 0.3);
  const Outcome outcome = play();
  EXPECT_NEAR(outcome.position("b")[2] - outcome.position("car")[2], 2.4, 0.01);
  inputs.clear();
  b = {"b", "blue", 2, {4.5, 0, 1.6}, 270};
  EXPECT_THAT(press(1, "b", "thrust").play().victims(), ElementsAre("car"));
}

TEST_F(Vehicles, RunAUnitDownForTheirDriver) {
  tables.add("track_keys", "track=bumper, time=0, base_x=-1, base_y=0.5, base_z=2.2, tip_x=1, tip_y=0.5, tip_z=2.2");
  tables.add("hitboxes", "moveset=car, state=roll, track=bumper, radius=0.2, damage_scale=source.speed");
  b.position = {2, 0, 20};
  move(10, "a", 0, 1);
  const Outcome outcome = play();
  EXPECT_THAT(outcome.log("hit", "attacker victim damage"), ElementsAre("a b 200"));
  EXPECT_THAT(outcome.log("death", "unit killer"), ElementsAre("b a"));
}

TEST_F(Vehicles, LetARiderShootThroughThem) {
  add_skill("bolt");
  shoot("ray", "kind=hitscan", "", "bolt");
  tables.add("transitions", "state=seated, trigger=press:bolt, target=bolt");
  more += R"(, "friendly_fire": true)";
  b.position = {2, 0, 20};
  EXPECT_THAT(press(20, "a", "bolt").play().victims(), ElementsAre("b"));
}

TEST_F(Vehicles, ThatAreSummonedStandStill) {
  add_skill("call");
  bestow("call", "action=summon, amount=1, unit=car", "call");
  inputs.clear();
  b.position = {0, 0, 12};
  others.clear();
  const Outcome outcome = press(1, "a", "call").play();
  EXPECT_EQ(outcome.world().units.at(2).position, outcome.world(10).units.at(2).position);
}

TEST_F(Vehicles, KeepNoTeamInAMatch) {
  tables.add("modes", "id=duel, kind=last_team, countdown=0").set("skills", "id=slash", "phy_damage=1000");
  more += R"(, "mode": "duel")";
  inputs.clear();
  b.position = {0, 0, 1.5};
  others[0].position = {20, 0, 0};
  EXPECT_THAT(press(2, "a", "attack").play().log("result", "winner"), ElementsAre("1"));
}

}  // namespace

}  // namespace riposte::test
