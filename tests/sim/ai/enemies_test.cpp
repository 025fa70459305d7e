#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "support/sim/in_arena.hpp"

namespace riposte::test {
namespace {

using sim::AiAlertness;
using testing::Contains;
using testing::EndsWith;
using testing::Not;

/// `b` is driven by the AI `test`, whose cells are the defaults until a test sets them.
class Enemy : public InArena {
 protected:
  Enemy() {
    tables.add("ai", "id=test, guard_button=guard, dodge_button=roll, attack_buttons=attack");
    tables.set("states", "id=run", "turn=720").set("states", "id=idle", "turn=720").set("attributes", "", "hp=10000");
    b.more = R"("ai": "test")";
    b.position = {0, 0, 10};
  }
  void ai_has(const std::string& cells) { tables.set("ai", "id=test", cells); }
  static int count_entries(const Outcome& outcome, const std::string& unit, const std::string& state) {
    return static_cast<int>(std::ranges::count_if(
        outcome.states(unit), [&](const std::string& line) { return line.ends_with(' ' + state); }));
  }
};
using Noticing = Enemy;
using Posts = Enemy;
using Rules = Enemy;
using Ways = Enemy;

TEST_F(Noticing, IsFollowedByAChaseAfterTheReactionDelay) {
  ai_has("reaction=0.5");
  EXPECT_EQ(play().states("b").front(), "31 run");
  EXPECT_EQ(play().victims(), Lines{"a"});
}

TEST_F(Noticing, IsFollowedByAStepToTurnIfTheEnemyIsInReachAndStandingCannotTurn) {
  tables.set("states", "id=idle", "turn=0");
  ai_has("hunts=1");
  b.position = {0, 0, 0.8};
  for (const double yaw : {0, 90, 270}) {
    b.yaw = yaw;
    EXPECT_THAT(play().victims(), Contains("a")) << yaw;
  }
}

TEST_F(Noticing, NeedsRangeFieldOfViewAndALineOfSight) {
  const auto notices = [&] { return play().unit("b", 1).ai.alertness == AiAlertness::alert; };
  ai_has("sight=10, field_of_view=90");
  b.yaw = 135;
  EXPECT_TRUE(notices());
  b.yaw = 134.9;
  EXPECT_FALSE(notices());
  ai_has("hearing=10");
  EXPECT_TRUE(notices());
  ai_has("sight=9.99");
  EXPECT_FALSE(notices());
  ai_has("sight=10");
  build("z=5, height=1.7");
  EXPECT_FALSE(notices());
  tables.set("solids", "", "height=1.6");
  EXPECT_TRUE(notices());
}

TEST_F(Noticing, AndLosingATargetPressTheirButtons) {
  ai_has("sight=11, memory=0.5, reaction=0, notice_button=skill, lose_button=roll");
  tables.set("attributes", "id=blue", "move_speed=0").add("transitions", "state=run, trigger=press:roll, target=roll");
  // It looks every 15 ticks. Its target is out of sight on 46, 61 and 76: then for longer than its memory.
  EXPECT_EQ(move(25, "a", 0, -1).play().states("b"), (Lines{"1 burst", "30 idle", "31 run", "76 roll", "105 idle"}));
}

TEST_F(Noticing, ComesFromBeingHitOnlyIfItRetaliates) {
  ai_has("hearing=0, attack_first=0");
  b.position = {0, 0, 1.5};
  b.yaw = 0;
  seconds = 4;
  EXPECT_EQ(press(10, "a", "attack").play().victims(), (Lines{"b", "a"}));
  ai_has("retaliates=0");
  EXPECT_EQ(play().victims(), Lines{"b"});
}

TEST_F(Posts, APatrolWalksItsStopsInOrderAndPausesAtEach) {
  tables.add("patrol_stops", "arena=test, route=beat, stop=10, x=4, z=10, pause=1")
      .add("patrol_stops", "arena=test, route=beat, stop=9, z=10");
  tables.add("patrol_stops", "arena=test, route=beat, stop=11, x=4, z=14");
  b.more += R"(, "route": "beat")";
  a.position = {0, 0, -100};
  seconds = 9;
  const Outcome outcome = play();
  // It walks at 2 m/s, and has arrived within its radius and a stride.
  EXPECT_EQ(outcome.states("b").at(1), "108 idle");
  EXPECT_EQ(outcome.states("b").at(2), "168 run");
  EXPECT_NEAR(outcome.position("b", 275)[2], 13.5, 0.1);
  EXPECT_LT(outcome.position("b", 420)[0], 0.6);
}

TEST_F(Posts, ItGoesHomePastItsLeashAndTakesNoNoticeOnTheWay) {
  ai_has("leash=5, field_of_view=360, reaction=0");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.unit("b", 60).ai.alertness, AiAlertness::fighting);
  EXPECT_EQ(outcome.unit("b", 62).ai.alertness, AiAlertness::returning);
  EXPECT_EQ(outcome.unit("b", 110).ai.alertness, AiAlertness::returning);
  EXPECT_GT(outcome.position("b", 117)[2], 9.5);
  EXPECT_EQ(outcome.victims(), Lines{});
}

TEST_F(Posts, OncePulledBackItWaitsForAnEnemyToComeWithinItsLeash) {
  ai_has("leash=5, field_of_view=360, reaction=0");
  seconds = 10;
  const Outcome outcome = move(400, "a", 0, 1).move(465, "a", 0, 0).play();
  EXPECT_EQ(outcome.position("b", 455), outcome.position("b", 130));
  EXPECT_THAT(outcome.victims(), Contains("a"));
}

TEST_F(Posts, PatrolsThatMeetHeadOnStepRoundEachOther) {
  tables.add("patrol_stops", "arena=test, route=south, stop=1")
      .add("patrol_stops", "arena=test, route=north, stop=1, z=10");
  a = {"a", "blue", 2, {}, 0, b.more + R"(, "route": "north")"};
  b.more += R"(, "route": "south")";
  seconds = 6;
  EXPECT_GT(play().position("a")[2], 9.4);
  EXPECT_LT(play().position("b")[2], 0.6);
}

TEST_F(Enemy, AttacksFromTheSkillsRange) {
  tables.set("skills", "id=slash", "range=3");
  const Outcome outcome = play();
  ASSERT_THAT(outcome.states("b"), Contains(EndsWith("slash")));
  EXPECT_NEAR(outcome.position("b")[2], 3.4, 0.09);
}

/// `a` slashes 200 times, at a `b` that never attacks first.
class Answers : public Enemy {
 protected:
  Answers() {
    ai_has("attack_first=0, retaliates=0, reaction=0.1");
    b.position = {0, 0, 1.5};
    tables.set("attributes", "", "move_speed=0");
    seconds = 400;
    for (int i = 0; i < 200; ++i) press(30 + 120 * i, "a", "attack");
  }
};

TEST_F(Answers, ToAnAttackComeAtTheirChances) {
  ai_has("guard=50, dodge=25, trade=10");
  const Outcome outcome = play();
  // Each within four standard deviations.
  EXPECT_NEAR(count_entries(outcome, "b", "guard_hit"), 100, 28);
  EXPECT_NEAR(count_entries(outcome, "b", "roll"), 50, 24);
  EXPECT_NEAR(count_entries(outcome, "b", "slash"), 20, 17);
}

TEST_F(Answers, WaitForTheReactionDelayAndForAStateThatAllowsThem) {
  ai_has("guard=100");
  seconds = 2;
  EXPECT_EQ(play().states("b").front(), "36 guard");
  tables.set("states", "id=idle", "ai_allows=attack dodge trade circle");
  EXPECT_EQ(play().states("b").front(), "46 flinch_front");
}

TEST_F(Enemy, CirclesAtItsSpacingIfItDoesNotAttackFirst) {
  ai_has("attack_first=0, circle=100, spacing=3");
  seconds = 10;
  const Outcome outcome = play();
  double widest = 0;
  for (int tick = 150; tick <= 600; ++tick) {
    const Point at = outcome.position("b", tick);
    widest = std::max(widest, std::abs(at[0]));
    ASSERT_NEAR(std::hypot(at[0], at[2]), 3.4, 0.5) << tick;
  }
  EXPECT_GT(widest, 1);
  EXPECT_EQ(outcome.victims(), Lines{});
  tables.set("states", "", "ai_allows=attack");
  EXPECT_EQ(play().position("b")[0], 0);
}

TEST_F(Enemy, FollowsUpAnAttackAtItsComboChance) {
  seconds = 8;
  EXPECT_THAT(play().states("b"), Not(Contains(EndsWith("thrust"))));
  ai_has("combo=100");
  const Outcome outcome = play();
  EXPECT_EQ(std::stoi(outcome.states("b").at(3)) - std::stoi(outcome.states("b").at(2)), 48);
  EXPECT_THAT(outcome.states("b").at(3), EndsWith("thrust"));
}

TEST_F(Enemy, WaitsItsTurnWhenEnoughAreAttackingUnlessItIsABoss) {
  ai_has("hunts=1, attack_pause=0.2");
  for (int i = 0; i < 5; ++i)
    others.push_back({std::to_string(i), "blue", 2, {6 * std::sin(i + 1), 0, 6 * std::cos(i + 1)}, 0, b.more});
  seconds = 20;
  const auto most_at_once = [&] {
    const Outcome outcome = play();
    std::int64_t most = 0;
    for (int tick = 0; tick <= 1200; ++tick) {
      const auto is_attacking = [&](const sim::Unit& unit) {
        return outcome.content().definitions.states[unit.machine.state].id == "slash";
      };
      most = std::max(most, std::ranges::count_if(outcome.world(tick).units, is_attacking));
    }
    for (const Fighter& each : others) EXPECT_GT(count_entries(outcome, each.name, "slash"), 0) << each.name;
    return most;
  };
  tables.add("settings", "key=max_attackers, value=2");
  EXPECT_EQ(most_at_once(), 2);
  tables.set("units", "id=blue", "kind=boss");
  EXPECT_GT(most_at_once(), 2);
}

TEST_F(Rules, KeepARangedEnemyAtItsDistanceAndFireOffCooldown) {
  ai_has("attack_first=0, spacing=11.6, reaction=0, sight=30");
  tables.set("states", "id=run", "facing=aim");
  tables.set("skills", "id=burst", "cooldown=2");
  tables.add("ai_rules", "ai=test, priority=2, max_distance=11, action=retreat");
  tables.add("ai_rules", "ai=test, priority=1, min_distance=10, ready=special, action=press, button=skill");
  seconds = 3;
  EXPECT_EQ(play().states("b"), (Lines{"1 run", "23 idle", "24 burst", "53 idle", "144 burst", "173 idle"}));
}

TEST_F(Rules, AnswerTheTargetsStateWithTheirOwnCooldown) {
  ai_has("attack_first=0, spacing=20");
  tables.set("states", "id=roll", "groups=evading");
  tables.add("ai_rules", "ai=test, target_state=@evading, action=hold, button=guard, duration=0.25, cooldown=1.5");
  press(30, "a", "roll").press(70, "a", "roll").press(110, "a", "roll");
  EXPECT_EQ(play().states("b"), (Lines{"31 guard", "46 idle", "121 guard", "136 idle"}));
}

TEST_F(Rules, MoveABossToItsNextPhaseAtItsHpAndBackOnRespawning) {
  tables.add("ai", "id=enraged, attack_first=0, retaliates=0")
      .add("ai_rules", "ai=enraged, action=press, button=roll, once=1");
  tables.add("ai_rules", "ai=test, max_hp=60, action=wait, become=enraged").set("attributes", "id=blue", "hp=100");
  ai_has("attack_first=0, retaliates=0");
  b.position = {0, 0, 1.5};
  b.more += R"(, "respawn": 0.5)";
  seconds = 5;
  const Outcome outcome = press(10, "a", "attack").press(100, "a", "attack").press(170, "a", "attack").play();
  const auto phase = [&](int tick) { return outcome.content().definitions.ais[outcome.unit("b", tick).ai.profile].id; };
  EXPECT_EQ(phase(26), "test");
  EXPECT_EQ(phase(27), "enraged");
  EXPECT_EQ(outcome.states("b").at(2), "57 roll");
  EXPECT_EQ(count_entries(outcome, "b", "roll"), 1);
  EXPECT_EQ(phase(300), "test");
}

TEST_F(Rules, ChangeTheAiEvenIfTheyAreCutShort) {
  ai_has("leash=1, reaction=0");
  tables.add("ai", "id=next").add("ai_rules", "ai=test, action=approach, duration=2, once=1, become=next");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.content().definitions.ais[outcome.unit("b", 20).ai.profile].id, "next");
}

TEST_F(Rules, GoOnAgainstAnAttackerWhenTheirTargetLeavesAndThenChangeTheAi) {
  ai_has("sight=1.5, reaction=0");
  tables.add("ai", "id=next, sight=1.5").add("ai_rules", "ai=test, action=wait, duration=2, become=next");
  b.position = {0, 0, 1};
  // `c` strikes from out of its sight, just as its target goes.
  others.push_back({"c", "red", 1, {0, 0, 3}, 180});
  const int struck = press(10, "c", "attack").play().ticks_of(EventKind::hit).at(0);
  inputs.push_back(R"({"unit": "a", "leave": true, "tick": )" + std::to_string(struck + 1) + '}');
  const Outcome outcome = play();
  const sim::AiState& ai = outcome.unit("b", struck + 1).ai;
  EXPECT_EQ(ai.target, outcome.unit("c").id);
  EXPECT_EQ(ai.plan, sim::Plan::rule);
  EXPECT_EQ(outcome.content().definitions.ais[outcome.unit("b").ai.profile].id, "next");
  EXPECT_NE(outcome.unit("b").ai.plan, sim::Plan::rule);
}

TEST_F(Ways, GoRoundAFenceThatItCanSeeOverAndDownOffAPlatform) {
  build("z=0.6, width=4, depth=0.1, height=1.4");
  b.position = {0, 0, 1.2};
  seconds = 5;
  EXPECT_THAT(play().victims(), Contains("a"));
  tables.set("solids", "", "z=2.5, depth=4, height=1.6");
  b.position[1] = 1.6;
  EXPECT_THAT(play().victims(), Contains("a"));
}

TEST_F(Ways, BringTogetherTwoWhoChaseEachOtherRoundAFence) {
  ai_has("hunts=1");
  build("width=4, depth=0.1, height=1.4");
  a = {"a", "blue", 1, {0, 0, -0.6}, 0, b.more};
  b.position = {0, 0, 0.6};
  seconds = 15;
  for (seed = 1; seed <= 5; ++seed) EXPECT_NE(play().victims(), Lines{}) << seed;
}

TEST_F(Ways, ThatDoNotExistSendItAfterAnotherEnemy) {
  ai_has("hunts=1, sight=50");
  build("width=2, depth=2, height=3");
  a.position = {0, 3, 0};
  b.position = {0, 0, 3};
  others = {{"c", "red", 1, {12, 0, 3}}};
  seconds = 8;
  EXPECT_THAT(play().victims(), Contains("c"));
}

TEST_F(Ways, NeverEndInALungeOrAShoveOffAnEdge) {
  ai_has("hunts=1, sight=50");
  tables.set("arenas", "", "floor=0, kill_height=-5, plane=zy").add("motions", "state=slash, z=4");
  build("y=-1, depth=3");
  build("y=-1, z=13, depth=20");
  for (int i = 0; i < 4; ++i) others.push_back({std::to_string(i), "blue", 2, {0, 0, 11.0 + i}, 0, b.more});
  seconds = 10;
  const Outcome outcome = play();
  EXPECT_LT(outcome.position("b")[2], 5);
  EXPECT_EQ(outcome.deaths(), Lines{});
}

TEST_F(Ways, AnEnemyReachesAPlayerBehindAUShapedWall) {
  ai_has("hunts=1, sight=50");
  build("z=3, width=12, depth=0.4, height=3");
  build("x=-6, z=8, width=0.4, depth=10, height=3");
  build("x=6, z=8, width=0.4, depth=10, height=3");
  seconds = 10;
  // From deep inside the U, and then into it from behind.
  for (const bool swapped : {false, true}) {
    a.position = {0, 0, swapped ? 5.0 : 1.0};
    b.position = {0.3, 0, swapped ? 1.0 : 5.0};
    for (const int rate : {10, 60, 240}) EXPECT_THAT(play(rate).victims(), Contains("a")) << rate << ' ' << swapped;
  }
}

TEST_F(Ways, LeadUpARampAndThroughADoor) {
  ai_has("hunts=1, sight=50");
  build("width=6, depth=6, height=2.5");
  build("shape=ramp, z=-6, width=2, depth=6, height=2.5");
  build("x=-20.7, z=6, width=40, height=4");
  build("x=20.7, z=6, width=40, height=4");
  a.position = {0, 2.5, 0};
  b.position = {7, 0, 10};
  seconds = 12;
  // It takes the ramp from the side, just where its step can.
  for (const int step : {20, 25, 30, 35, 40, 45}) {
    tables.set("units", "id=blue", "step_height=0." + std::to_string(step));
    for (const int rate : {20, 60}) EXPECT_THAT(play(rate).victims(), Contains("a")) << step << " " << rate;
  }
}

TEST_F(Ways, GoRoundAPitAndNeverOverAnEdge) {
  ai_has("hunts=1, sight=50, circle=100, attack_first=50");
  tables.set("arenas", "", "floor=0, kill_height=-5");
  build("y=-1, width=12, depth=3");
  build("y=-1, z=10, width=12, depth=3");
  seconds = 15;
  EXPECT_EQ(play().deaths(), Lines{});
  EXPECT_EQ(play().victims(), Lines{});
  build("y=-1, x=5, z=5, width=1.5, depth=10");
  EXPECT_EQ(play().deaths(), Lines{});
  EXPECT_THAT(play().victims(), Contains("a"));
}

}  // namespace
}  // namespace riposte::test
