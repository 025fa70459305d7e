#include <gmock/gmock.h>

#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::Contains;
using testing::Each;

/// `b` is an AI, and `a` is a target that neither flinches nor dies.
class AiAim : public CastingTest {
 protected:
  AiAim() {
    tables.set("states", "id=run", "turn=720").set("states", "id=idle", "turn=720, facing=aim");
    tables.set("attributes", "", "hp=100000")
        .remove("transitions", "trigger=hit_front")
        .remove("transitions", "trigger=hit_back");
    tables.add("ai", "id=test, sight=60, hunts=1, reaction=0, attack_pause=0.3, attack_buttons=cast");
    tables.set("skills", "id=spell", "targeting=aim");
    b.more = R"("ai": "test")";
    seconds = 12;
  }

  /// Of its attacks, those that hit and those that it made.
  std::pair<std::size_t, std::size_t> tally(const char* state, int tick_rate = 60) const {
    const Outcome outcome = play(tick_rate);
    const Lines states = outcome.states("b");
    return {outcome.victims().size(),
            std::ranges::count_if(states, [&](const std::string& line) { return line.ends_with(state); })};
  }
};

TEST_F(AiAim, LeadsATargetThatWalksByAsMuchAsTheTableSays) {
  shoot("bolt", "speed=20, lifetime=2");
  tables.set("attributes", "id=blue", "move_speed=0").set("skills", "id=spell", "range=30");
  a.position = {-9, 0, -2};
  move(1, "a", 0.3, 0);
  for (const char* cells : {"gravity=0", "gravity=0.5", "gravity=0, speed=8, acceleration=30, max_speed=60"}) {
    tables.set("projectiles", "id=bolt", cells);
    for (const int rate : {20, 60}) {
      const auto [hits, shots] = tally("spell", rate);
      EXPECT_GT(shots, 15U) << cells;
      EXPECT_GE(hits + 3, shots) << cells << " at " << rate;
    }
  }
  tables.set("ai", "id=test", "lead=0");
  EXPECT_EQ(tally("spell").first, 0U);
}

TEST_F(AiAim, SwingsWhenATargetThatWalksAwayWillStillBeInReach) {
  tables.set("ai", "id=test", "attack_buttons=thrust");
  b.position = {0, 0, 3};
  for (const double pace : {0.3, 0.5}) {
    inputs.clear();
    move(1, "a", 0, -pace);
    const auto [hits, swings] = tally("thrust");
    EXPECT_GE(swings, 3U) << pace;
    EXPECT_GE(hits + 1, swings) << pace;
  }
}

TEST_F(AiAim, PicksOnlyAttacksThatReachItsTargetsBearing) {
  tables.set("ai", "id=test", "attack_buttons=attack thrust").set("track_keys", "track=point", "tip_z=-2");
  EXPECT_EQ(tally("thrust").second, 0U);
  EXPECT_GT(tally("slash").first, 4U);
  tables.set("ai", "id=test", "attack_buttons=thrust");
  EXPECT_GT(tally("thrust").first, 4U);
}

TEST_F(AiAim, MovesOrAimsPastCoverRatherThanShootIntoIt) {
  shoot("bolt", "speed=40");
  build("z=1, width=10, depth=0.4");
  for (const char* cells : {"height=1.3", "y=1, height=0.45", "y=0, height=1.55", "y=0.3, height=1.3"}) {
    tables.set("solids", "", cells);
    const Outcome outcome = play();
    EXPECT_GT(outcome.victims().size(), 5U) << cells;
    EXPECT_THAT(outcome.log("impact", "outcome"), Each("unit")) << cells;
  }
}

TEST_F(AiAim, FiresFromItsRangeWhateverItsSpacingWhenItMustWaitItsTurn) {
  shoot("ray", "kind=hitscan, range=20");
  tables.add("settings", "key=max_attackers, value=2").set("ai", "id=test", "spacing=6");
  b.position = {0, 0, 30};
  EXPECT_GT(tally("spell").first, 5U);
}

TEST_F(AiAim, StepsAsideRatherThanShootThroughAnAlly) {
  shoot("bolt", "speed=40");
  others.push_back({"c", "blue", 2, {0, 0, 6}});
  EXPECT_GT(std::abs(play().position("b")[0]), 0.5);
  more += R"(, "friendly_fire": true)";
  EXPECT_THAT(play().victims(), testing::AllOf(Contains("a"), Each("a")));
}

}  // namespace
}  // namespace riposte::test
