#include "lab/scenario/expectations.hpp"

#include <gmock/gmock.h>

#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

/// `a` hits `b` for 40 on ticks 26 and 116.
class Expectations : public testing::Test, public Fight {
 protected:
  Expectations() { press(10, "a", "attack").press(100, "a", "attack"); }

  /// Its failure, or its problems, or nothing.
  std::string verdict(const std::string& expectation) {
    more = R"("expect": [)" + expectation + "]";
    const auto script = lab::parse_scenario(json(), "s", tables.pack());
    if (!script) return script.error().message;
    const Lines unmet = lab::unmet_expectations(*script);
    return unmet.empty() ? "" : unmet.at(0);
  }
};

TEST_F(Expectations, AreMetByEventsUnitsAndTheEnding) {
  for (
      const char* expectation :
      {R"({"event": "hit"})",
       R"({"event": "hit", "attacker": "a", "victim": "b", "damage": 40, "state": "slash", "crit": false, "times": 2})",
       R"({"event": "hit", "tick": {"min": 20, "max": 30}, "point": [null, 1.2, {"min": 1}], "times": 1})",
       R"({"event": "death", "times": 0})",
       R"({"unit": "b", "hp": 20, "position": [0, 0, 1.5], "weapon": null, "tags": []})",
       R"({"unit": "b", "tick": 26, "state": "flinch_front", "hp": {"max": 60}, "cooldowns": {"slash": 0}})",
       R"({"outcome": "unfinished", "winner": null, "ticks": 150})"}) {
    EXPECT_EQ(verdict(expectation), "") << expectation;
  }
}

TEST_F(Expectations, KnowAKillerThatHasLeftByItsName) {
  tables.add("effects", "id=bleed, action=damage, amount=99, duration=1, period=1");
  tables.add("skill_effects", "skill=slash, occasion=hit, effect=bleed");
  inputs = {inputs.front(), R"({"tick": 30, "unit": "a", "leave": true})"};
  EXPECT_EQ(verdict(R"({"event": "death", "unit": "b", "killer": "a", "tick": 86})"), "");
}

TEST_F(Expectations, ThatFailSayWhatWasWantedAndWhatHappened) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"event": "hit", "damage": 44, "tick": 116})",
       "wanted at least 1 hit with damage 44, tick 116, but found none; the nearest was at tick 116, a hit b for 40: "
       "damage 40, not 44"},
      {R"({"event": "hit", "times": 0})", "wanted 0 hit, but found 2, at tick 26, 116"},
      {R"({"event": "parry"})", "wanted at least 1 parry, but found none of that kind at all"},
      {R"({"unit": "b", "hp": {"min": 21, "max": 30}, "state": "run"})",
       "at tick 150, b has hp 20, not from 21 to 30; state idle, not run"},
      {R"({"unit": "a", "tick": 0, "position": [0, 0, 0.002]})", "at tick 0, a has position [0,0,0], not [0,0,0.002]"},
      {R"({"winner": 1})", "the match ended with winner none, not 1"},
  };
  for (const auto& [expectation, wanted] : cases) EXPECT_EQ(verdict(expectation), "expect[0]: " + wanted);
}

TEST_F(Expectations, OfATickThatNeverCameFail) {
  tables.add("modes", "id=brief, kind=last_team, countdown=0, time_limit=1");
  more = R"("mode": "brief", "expect": [{"unit": "a", "tick": 100, "hp": 100}])";
  EXPECT_EQ(lab::unmet_expectations(scenario()), Lines{"expect[0]: the match ended at tick 60, before tick 100"});
}

TEST_F(Expectations, ThatCouldOnlyPassBySlipOfThePenAreRefused) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"event": "hti", "times": 0})", R"(expect[0].event: "hti" is not an event; did you mean "hit"?)"},
      {R"({"event": "hit", "unit": "a", "times": 0})", R"("unit" is not a key here)"},
      {R"({"event": "hit", "victim": "c", "times": 0})", "is not the name of a unit in this scenario"},
      {R"({"event": "state", "to": "slsh", "times": 0})", R"(did you mean "slash"?)"},
      {R"({"event": "refusal", "reason": "cooldwn", "times": 0})", R"(did you mean "cooldown"?)"},
      {R"({"event": "hit", "damage": "40", "times": 0})", "must be a number"},
      {R"({"event": "hit", "damage": {"min": 5, "max": 4}})", "in that order"},
      {R"({"event": "hit", "damage": {}})", "must have a min"},
      {R"({"unit": "a", "cooldowns": {"slsh": 0}})", "is not a key here"},
      {R"({"unit": "a", "tick": 151, "hp": 1})", "from 0 to 150"},
      {R"({"event": "death", "tick": 151, "times": 0})", "from 0 to 150"},
      {R"({"event": "death", "tick": {"min": 151}, "times": 0})", "from 0 to 150"},
      {R"({"unit": "a"})", "must say something of the unit"},
      {R"({"event": "hit", "times": {"min": 0}})", "so it tests nothing"},
      {R"({"unit": "a", "effects": {}})", "so it tests nothing"},
      {R"({"unit": "a", "position": [null, null, null]})", "so it tests nothing"},
      {"{}", "must have one of"},
      {"7", "must be an object"},
  };
  for (const auto& [expectation, wanted] : cases) EXPECT_THAT(verdict(expectation), HasSubstr(wanted));
}

}  // namespace
}  // namespace riposte::test
