#include <cmath>
#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "import/folder.hpp"
#include "pack/compile/compile.hpp"
#include "support/sim/fight.hpp"

// Every attack of the built-in heroes, at several tick rates.

namespace riposte::test {
namespace {

constexpr std::array tick_rates{20, 30, 60, 64, 120};

struct Step {
  double time;
  const char* input;  ///< Keys of an input, as JSON.
};

struct Attack {
  const char* name;
  const char* hero;
  double distance;
  std::vector<Step> steps;
  const char* weapon = nullptr;
  bool is_answer = false;  ///< The victim swings first.
  int victim_mass = 1000;

  friend std::ostream& operator<<(std::ostream& out, const Attack& attack) { return out << attack.name; }
};

constexpr const char* light = R"("press":"light")";
constexpr const char* heavy = R"("press":"heavy")";
constexpr const char* special = R"("press":"special")";
constexpr const char* hold_light = R"("hold":"light")";
constexpr const char* let_go = R"("release":"light")";

/// Pressed ten times a second, so that one press is always buffered.
std::vector<Step> mashed(const char* input, double from, double to, std::vector<Step> steps = {}) {
  for (int tenth = 0; from + tenth / 10.0 < to; ++tenth) steps.push_back({from + tenth / 10.0, input});
  return steps;
}

std::vector<Attack> attacks() {
  const std::vector<Step> flicks{{0, R"("move":[0,1])"},
                                 {0.05, R"("move":[0,0])"},
                                 {0.1, R"("move":[0,1])"},
                                 {0.15, R"("move":[0,0])"},
                                 {0.2, light}};
  const std::vector<Step> parry = mashed(light, 0.75, 1, {{0.55, R"("press":"guard")"}});
  return {{"chain", "knight", 1.3, mashed(light, 0, 1.4)},
          {"cleave", "knight", 1.3, {{0, heavy}}},
          {"rising_cut", "knight", 1.3, mashed(light, 0, 0.5, mashed(heavy, 0.6, 0.9))},
          {"whirlwind", "knight", 1.3, mashed(light, 0, 0.85, mashed(heavy, 1, 1.3))},
          {"smash", "knight", 1.5, {{0, R"("hold":"heavy")"}}},
          {"dash", "knight", 3, flicks},
          {"air_cut", "knight", 1.3, {{0, R"("press":"jump")"}, {0.05, light}}},
          {"sword_riposte", "knight", 1.3, parry, nullptr, true},
          {"jabs_and_flurry", "lancer", 1.8, mashed(light, 0, 0.9)},
          {"sweep", "lancer", 1.8, {{0, heavy}}},
          {"vault", "lancer", 4, {{0, special}}},
          {"grab", "knight", 1.2, {{0, special}}, nullptr, false, 1},
          {"mounted_jab", "lancer", 4, {{0, R"("press":"ability_1")"}, {0.8, R"("press":"take")"}, {1.5, light}}},
          {"spear_riposte", "lancer", 1.3, parry, nullptr, true},
          {"firebolt", "mage", 6, {{0, light}}},
          {"lightning", "mage", 6, {{0, heavy}}},
          {"storm", "mage", 6, {{0, R"("aim":[0,-15], "press":"special")"}}},
          {"ward", "mage", 1.3, {{0, R"("press":"guard")"}}, nullptr, true},
          {"drain", "mage", 6, {{0, R"("hold":"ability_3")"}, {2.1, R"("release":"ability_3")"}}},
          {"arrow_tapped", "archer", 6, {{0, light}}},
          {"arrow_drawn", "archer", 6, {{0, hold_light}, {1.5, let_go}}},
          {"volley", "archer", 1.5, {{0, heavy}}},
          {"snare", "archer", 6, {{0, special}}},
          {"hook", "archer", 6, {{0, R"("press":"ability_1")"}}},
          {"chakram", "archer", 6, {{0, hold_light}, {1, let_go}}, "chakram"},
          {"rifle", "gunner", 3, {{0, hold_light}, {1.55, let_go}}},
          {"burst", "gunner", 3, {{0, heavy}}},
          {"pistol", "gunner", 3, {{0, light}}, "pistol"},
          {"shotgun", "gunner", 2, {{0, light}}, "shotgun"},
          {"grenade", "gunner", 6, {{0, R"("aim":[0,-15], "press":"ability_1")"}}}};
}

/// On a raider that neither dies, flinches nor moves.
Fight fight_of(const Attack& attack, int tick_rate, std::uint64_t seed, double seconds) {
  Fight fight{.tables = Tables(import::builtin_source()), .seed = seed, .seconds = seconds};
  fight.a = {.name = "a", .unit = attack.hero, .team = 1};
  if (attack.weapon != nullptr) fight.a.more = fmt::format(R"("items": [{{"item": "{}"}}])", attack.weapon);
  fight.b = {"b", "raider",
             2,   {0, 0, attack.distance},
             180, fmt::format(R"("attributes": {{"hp": 100000, "poise": 100000, "mass": {}}})", attack.victim_mass)};
  if (attack.is_answer) fight.press(1, "b", "light");
  for (const Step& step : attack.steps) {
    fight.inputs.push_back(
        fmt::format(R"({{"tick": {}, "unit": "a", {}}})", 1 + std::lround(step.time * tick_rate), step.input));
  }
  return fight;
}

class HeroAttacks : public testing::TestWithParam<Attack> {};

TEST_P(HeroAttacks, DealTheSameTotalAtEveryTickRate) {
  for (const std::uint64_t seed : {1U, 2U}) {
    std::vector<int> totals;
    totals.reserve(tick_rates.size());
    for (const int rate : tick_rates)
      totals.push_back(100'000 - fight_of(GetParam(), rate, seed, 6).play(rate).hp("b"));
    EXPECT_GT(totals.front(), 0);
    EXPECT_THAT(totals, testing::Each(totals.front())) << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, HeroAttacks, testing::ValuesIn(attacks()), testing::PrintToStringParamName());

TEST(TheAttacksPlayed, AreAllThatTheHeroesHave) {
  std::set<std::string> left;
  const sim::Definitions definitions = pack::compile(builtin_pack(), 60);
  for (const sim::State& state : definitions.states) {
    const bool releases = std::ranges::count(state.acts, sim::ActKind::release, &sim::Act::kind) > 0;
    if ((releases || !state.hitboxes.empty()) && state.moveset != "club" && state.moveset != "maul")
      left.insert(state.moveset + '.' + state.id);
  }
  for (const Attack& attack : attacks()) {
    const Outcome outcome = fight_of(attack, 20, 1, 3).play(20);
    for (const Event& event : outcome.events()) {
      if (event.kind != EventKind::state || event.unit != outcome.unit("a").id) continue;
      const sim::State& state = outcome.content().definitions.states.at(event.subject);
      left.erase(state.moveset + '.' + state.id);
    }
  }
  // The one deals no damage, and the shades of the other are left to their AI.
  EXPECT_THAT(left, testing::ElementsAre("spells.blink", "spells.summon"));
}

class HeroAttacksKeptUp : public testing::TestWithParam<Attack> {};

TEST_P(HeroAttacksKeptUp, LandWithinOneHitOfEachOtherInTenSeconds) {
  std::vector<std::size_t> hits;
  hits.reserve(tick_rates.size());
  for (const int rate : tick_rates) hits.push_back(fight_of(GetParam(), rate, 1, 10).play(rate).hits().size());
  EXPECT_GT(std::ranges::min(hits), 10U);
  EXPECT_LE(std::ranges::max(hits) - std::ranges::min(hits), 1U) << testing::PrintToString(hits);
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, HeroAttacksKeptUp,
                         testing::Values(Attack{"knight", "knight", 1.3, mashed(light, 0, 10)},
                                         Attack{"lancer", "lancer", 1.8, mashed(light, 0, 10)},
                                         Attack{"mage", "mage", 6, mashed(light, 0, 10)},
                                         Attack{"archer", "archer", 6, mashed(light, 0, 10)},
                                         Attack{"rifle", "gunner", 3, {{0, hold_light}}},
                                         Attack{"pistol", "gunner", 3, mashed(light, 0, 10), "pistol"}),
                         testing::PrintToStringParamName());

/// A built-in hero taps a button once, 5 m from its enemy.
Outcome tap(const char* hero, const char* button, const char* enemy = "knight") {
  Fight fight{.tables = Tables(import::builtin_source())};
  fight.a.unit = hero;
  fight.b = {"b", enemy, 2, {0, 0, 5}, 180};
  return fight.press(1, "a", button).play();
}

TEST(ATap, FiresOneRoundOfTheRifleAndIsNotRefused) {
  const Outcome outcome = tap("gunner", "light");
  EXPECT_EQ(outcome.log("release", "tick skill"), Lines{"1 rifle_shot"});
  EXPECT_EQ(outcome.log("refusal", "reason"), Lines{});
}

TEST(ATap, LoosesAnArrow) { EXPECT_EQ(tap("archer", "light").log("release", "tick skill"), Lines{"16 arrow"}); }

TEST(ATap, RaisesAGuard) {
  EXPECT_EQ(tap("knight", "guard").states("a"), (Lines{"1 guard_raise", "9 guard", "10 idle"}));
}

TEST(TheHook, ReelsInEveryHeroButNotTheWarlord) {
  for (const char* hero : {"knight", "archer", "sentry"})
    EXPECT_LT(tap("archer", "ability_1", hero).position("b")[2], 2) << hero;
  EXPECT_EQ(tap("archer", "ability_1", "warlord").position("b"), (Point{0, 0, 5}));
}

TEST(TheGrenade, BurstsAtTheEndOfItsFuseWhereverItIsThrown) {
  for (const double pitch : {-89, -30, -5}) {
    Fight fight{.tables = Tables(import::builtin_source())};
    fight.a.unit = "gunner";
    fight.b = {"b", "knight", 2, {0, 0, -50}};
    EXPECT_EQ(fight.aim(1, "a", 0, pitch).press(1, "a", "ability_1").play().log("launch", "tick projectile"),
              (Lines{"19 grenade", "102 blast"}))
        << pitch;
  }
}

}  // namespace
}  // namespace riposte::test
