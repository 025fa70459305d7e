#include "lab/balance/balance.hpp"

#include <gmock/gmock.h>

#include "lab/balance/statistics.hpp"
#include "pack/diff/changes.hpp"
#include "replay/compare/verify.hpp"
#include "replay/playback/replay_position.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

using report::Json;
using testing::DoubleNear;

lab::BalancePlan plan_for(const Lines& sides, const std::vector<pack::Pack>& packs,
                          const lab::MatchSettings& settings = {}) {
  lab::BalancePlan plan{.settings = settings, .count = 40, .threads = 2};
  for (const pack::Pack& pack : packs) {
    const auto content = replay::make_content(pack, 30);
    plan.sides.clear();
    for (const std::string& side : sides) plan.sides.push_back(*lab::parse_side(side, content->definitions));
    plan.variants.emplace_back(std::to_string(plan.variants.size()),
                               *lab::BalanceMatch::open(content, settings, plan.sides));
  }
  return plan;
}

Json first_matchup(const lab::BalancePlan& plan, std::size_t variant = 0) {
  return lab::run_balance(plan, {})["variants"][variant]["matchups"][0];
}

TEST(Intervals, AreWilsonsAndAgrestiAndMins) {
  // Worked out apart from this code, from the formulas as published.
  EXPECT_THAT(lab::rate_interval(81, 263).low, DoubleNear(0.2553, 1e-4));
  EXPECT_THAT(lab::rate_interval(81, 263).high, DoubleNear(0.3662, 1e-4));
  EXPECT_THAT(lab::rate_interval(0, 20).low, DoubleNear(0, 1e-9));
  EXPECT_THAT(lab::rate_interval(0, 20).high, DoubleNear(0.1611, 1e-4));
  EXPECT_THAT(lab::change_interval(12, 2, 50).low, DoubleNear(0.0560, 1e-4));
  EXPECT_THAT(lab::change_interval(12, 2, 50).high, DoubleNear(0.3286, 1e-4));
}

TEST(Times, GiveTheMeanAndTheLeastTimeThatEachShareIsWithin) {
  lab::Times times;
  EXPECT_EQ(times.to_json(10).dump(), R"({"count":0,"mean":null,"p10":null,"median":null,"p90":null})");
  for (int ticks = 1; ticks <= 20; ++ticks) times.add(ticks);
  EXPECT_EQ(times.to_json(10).dump(), R"({"count":20,"mean":1.05,"p10":0.2,"median":1.0,"p90":1.8})");
}

TEST(Balance, WeighsEachOpponentAlikeInTheStandingsHoweverOftenItWasPlayed) {
  lab::BalancePlan plan = plan_for({"raider", "raider", "knight*3"}, {builtin_pack()});
  plan.count = 150;
  plan.precision = 0.05;
  const Json variant = lab::run_balance(plan, {})["variants"][0];
  const Json& close = variant["matchups"][0];
  const Json& hopeless = variant["matchups"][1];
  ASSERT_GT(close["matches"], hopeless["matches"]);
  ASSERT_EQ(hopeless["sides"][0]["wins"], 0);
  ASSERT_GT(close["sides"][0]["wins"], 30);
  EXPECT_NEAR(variant["standings"][0]["win_rate"].get<double>(), close["sides"][0]["win_rate"].get<double>() / 2, 1e-4);
}

TEST(Balance, GivesTheSameOnAnyNumberOfThreads) {
  lab::BalancePlan plan = plan_for({"knight", "lancer", "raider*2+mage@3"},
                                   {builtin_pack(), *pack::with_cell(builtin_pack(), "attributes[knight].hp", "300")});
  plan.count = 60;
  plan.precision = 0.1;
  plan.threads = 1;
  const std::string alone = lab::run_balance(plan, {}).dump();
  for (const int threads : {2, 7}) {
    plan.threads = threads;
    EXPECT_EQ(lab::run_balance(plan, {}).dump(), alone);
  }
}

/// How far below 0 the hp of a unit that died would have gone.
double overkill(const std::filesystem::path& recording, const Event& death) {
  replay::Reader reader = *replay::Reader::open(recording);
  std::int64_t hp = replay::go_to(reader, death.tick + -1)->checkpoint.world.find(death.unit)->hp;
  for (const Event& event : recorded_events(recording)) {
    if (event.tick != death.tick || event.other != death.unit) continue;
    if (is_contact(event.kind) || event.kind == EventKind::damage) hp -= event.amount;
    if (event.kind == EventKind::absorb || event.kind == EventKind::heal) hp += event.amount;
  }
  return static_cast<double>(std::max<std::int64_t>(-hp, 0));
}

TEST(Balance, CountsNoDamageBeyondAVictimsHp) {
  const pack::Pack pack =
      Tables().set("attributes", "id=red", "phy_atk=1000000").set("attributes", "id=blue", "phy_atk=0, hp=70").pack();
  const lab::BalancePlan plan = plan_for({"red", "blue"}, {pack});
  const lab::BalanceMatch::Outcome outcome = *plan.variants[0].second.play(plan.sides[0], plan.sides[1], 1);
  ASSERT_EQ(outcome.winner, 0U);
  ASSERT_EQ(outcome.damage[0].size(), 1U);
  EXPECT_DOUBLE_EQ(outcome.damage[0].begin()->second, 70);
}

TEST(Balance, CountsWinsKillsAndDamageAsTheRecordingOfEachMatchHasThem) {
  const TempFolder folder;
  lab::BalancePlan plan = plan_for({"mage", "gunner"}, {builtin_pack()}, {"courtyard", "duel"});
  plan.count = 6;
  std::array<int, 2> wins{};
  std::array<double, 2> damage{};
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    ASSERT_TRUE(plan.variants[0].second.play(plan.sides[0], plan.sides[1], seed, folder / "m.rpl"));
    ASSERT_EQ(replay::verify(folder / "m.rpl").verdict, replay::Verdict::same);
    // Unit 1 is of team 1, and the gunner has that on odd seeds. Any other unit is the mage's summons.
    const auto side_of = [&](UnitId unit) { return number(unit) > 2 ? 0 : (number(unit) + seed + 1) % 2; };
    for (const Event& event : recorded_events(folder / "m.rpl")) {
      if (event.kind == EventKind::death) damage.at(1 - side_of(event.unit)) -= overkill(folder / "m.rpl", event) / 6;
      if (event.kind == EventKind::result && event.amount > 0) ++wins.at(side_of(static_cast<UnitId>(event.amount)));
      if ((is_contact(event.kind) || event.kind == EventKind::damage) && side_of(event.unit) != side_of(event.other))
        damage.at(side_of(event.unit)) += static_cast<double>(event.amount) / 6;
    }
  }
  const Json sides = first_matchup(plan)["sides"];
  for (const std::size_t side : {0U, 1U}) {
    double sum = 0;
    for (const auto& item : sides[side]["damage_by_skill"].items()) {
      EXPECT_TRUE(sim::find_id(plan.variants[0].second.content().definitions.skills, item.key())) << item.key();
      sum += item.value().get<double>();
    }
    EXPECT_THAT(sum, DoubleNear(damage.at(side), 0.01));
    EXPECT_GT(sum, 0);
    EXPECT_EQ(sides[side]["wins"], wins.at(side));
    EXPECT_GE(sides[side]["time_to_kill"]["count"], wins.at(side));
  }
}

TEST(Balance, PlaysTheSameMatchWhicheverSideIsGivenFirst) {
  const lab::BalancePlan plan = plan_for({"knight", "mage"}, {builtin_pack()});
  for (const std::uint64_t seed : {7U, 8U}) {
    const lab::BalanceMatch::Outcome one = *plan.variants[0].second.play(plan.sides[0], plan.sides[1], seed);
    const lab::BalanceMatch::Outcome other = *plan.variants[0].second.play(plan.sides[1], plan.sides[0], seed);
    EXPECT_EQ(one.ticks, other.ticks);
    EXPECT_EQ(one.damage[0], other.damage[1]);
  }
}

TEST(Balance, FindsNoChangeBetweenAPackAndItselfAndAClearOneForAStrongerUnit) {
  const lab::BalancePlan plan =
      plan_for({"knight", "lancer"},
               {builtin_pack(), builtin_pack(), *pack::with_cell(builtin_pack(), "attributes[knight].hp", "2000")});
  const Json same = first_matchup(plan, 1)["sides"][0]["change"];
  EXPECT_EQ(std::tuple(same["win_rate"], same["gained"], same["lost"]), std::tuple(0, 0, 0));
  const Json stronger = first_matchup(plan, 2)["sides"][0];
  EXPECT_EQ(stronger["wins"], 40);
  EXPECT_GT(stronger["change"]["low"], 0);
}

TEST(Balance, StopsAtTheFirstBatchThatIsPreciseEnoughOrSaysThatNoneWas) {
  lab::BalancePlan plan = plan_for({"knight", "knight"}, {builtin_pack()});
  plan.count = 1000;
  plan.precision = 0.09;
  const Json even = first_matchup(plan);
  EXPECT_EQ(std::pair(even["matches"], even["precise"]), std::pair(Json(150), Json(true)));
  EXPECT_LT(even["sides"][0]["low"], 0.5);
  EXPECT_GT(even["sides"][0]["high"], 0.5);
  plan.count = 70;
  EXPECT_EQ(first_matchup(plan)["precise"], false);
}

TEST(Balance, CallsAMatchThatRunsOutOfTimeADraw) {
  const Json matchup = first_matchup(plan_for({"knight", "lancer"}, {builtin_pack()}, {.seconds = 1}));
  EXPECT_EQ(matchup["draws"], 40);
  EXPECT_EQ(matchup["first_draw_seed"], 1);
  EXPECT_EQ(matchup["length"]["median"], Json());
}

TEST(SweptValues, TakeAListOrARange) {
  EXPECT_EQ(*lab::sweep_values("10, 20,,front"), (Lines{"10", "20", "", "front"}));
  EXPECT_EQ(*lab::sweep_values("min(1, a),max(2, (b))"), (Lines{"min(1, a)", "max(2, (b))"}));
  EXPECT_EQ(*lab::sweep_values("0.1:0.35:0.1"), (Lines{"0.1", "0.2", "0.3"}));
  EXPECT_EQ(lab::sweep_values("1:64:1")->size(), 64U);
  for (const char* bad : {"1:65:1", "1:2:0", "2:1:1", "a:b:c", "0:100000000000:0.0001"})
    EXPECT_FALSE(lab::sweep_values(bad)) << bad;
}

}  // namespace
}  // namespace riposte::test
