#include <gmock/gmock.h>

#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

std::string errors_in(const std::string& json) {
  const auto scenario = lab::parse_scenario(json, "duel.json", Tables().pack());
  return scenario ? "" : scenario.error().message;
}

class Scenarios : public testing::Test, public Fight {};

TEST_F(Scenarios, ListEveryProblemWithItsKeyAndTheNearestName) {
  b.unit = "dragon";
  a.more = R"("yew": 3)";
  press(0, "a", "atack").press(1, "bb", "roll");
  EXPECT_EQ(errors_in(json()),
            "duel.json: units[0]: \"yew\" is not a key here; did you mean \"yaw\"?\n"
            "duel.json: units[1].unit: \"dragon\" is not a unit of the pack; did you mean \"red\"?\n"
            "duel.json: inputs[0].tick: must be a whole number from 1 to 1000000000, not 0\n"
            "duel.json: inputs[0].press: \"atack\" is not a button of the pack; did you mean \"attack\"?\n"
            "duel.json: inputs[1].unit: \"bb\" is not the name of a unit in this scenario; did you mean \"b\"?");
}

TEST_F(Scenarios, RefuseWhatIsMalformed) {
  const auto with_unit = [](const std::string& keys) {
    return R"({"ticks": 1, "units": [{"name": "a", "unit": "red", )" + keys + "}]}";
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "is not valid JSON"},
      {"{\n\"ticks\": 1,\n}", "line 3"},
      {"[]", "must be an object, not a list of 0"},
      {"{}", "ticks: is required"},
      {R"({"ticks": 1, "ticks": 2})", R"(the key "ticks" is given twice)"},
      {std::string(100'000, '['), "nests deeper than 16 levels"},
      {R"({"ticks": 1.5, "units": []})", "ticks: must be a whole number"},
      {R"({"ticks": 1, "seed": -1, "units": []})", "seed: must be a whole number"},
      {R"({"ticks": 1, "tick_rate": 241, "units": []})", "tick_rate: must be a whole number from 10 to 240, not 241"},
      {R"({"ticks": "1", "units": {}})", "units: must be a list, not an object"},
      {with_unit(R"("position": [0, 0, 0])"), "units[0].team: is required"},
      {with_unit(R"("team": 1, "position": [0, 0])"), "position: must be a list of 3 numbers"},
      {with_unit(R"("team": 1, "position": [4000.001, 0, 0])"), "position[0]: must be a number from -4000 to 4000"},
      {with_unit(R"("team": 1, "position": [0, -1, 0])"), "is under the floor"},
      {with_unit(R"("team": 1, "position": [0, 0, 0], "ai": "simpel")"), R"(did you mean "simple"?)"},
  };
  for (const auto& [text, wanted] : cases) EXPECT_THAT(errors_in(text), HasSubstr(wanted)) << text.substr(0, 200);
}

TEST_F(Scenarios, JudgePlacesByTheirArena) {
  tables.add("arenas", "id=pit").add("solids", "arena=pit");
  const auto errors = [&] { return lab::parse_scenario(json(), "duel.json", tables.pack()).error().message; };
  more = R"("arena": "pit")";
  b.roams = true;
  EXPECT_EQ(errors(), "duel.json: units[0].position: is inside a solid\nduel.json: units[1].position: is required");
  more = R"("arena": "pot")";
  EXPECT_EQ(errors(), R"(duel.json: arena: "pot" is not an arena of the pack; did you mean "pit"?)");
}

TEST_F(Scenarios, RefuseWhatIsAmbiguous) {
  EXPECT_THAT(errors_in(Fight().move(3, "a", 1, 0).move(3, "a", 0, 1).json()),
              HasSubstr("inputs[1].move: differs from another"));
  b.name = "a";
  EXPECT_THAT(errors_in(json()), HasSubstr(R"(units[1].name: "a" is already the name of units[0])"));
}

TEST_F(Scenarios, TakeAByteOrderMarkWholeFloatsAndTheLargestSeed) {
  EXPECT_EQ(errors_in("\xEF\xBB\xBF"
                      R"({"ticks": 60.0, "seed": 18446744073709551615, "units": []})"),
            "");
}

TEST_F(Scenarios, HoldAndReleaseOnOneTickEndAsTheButtonBegan) {
  tables.add("transitions", "state=guard, trigger=press:guard, opens=0.2, target=guard_hit");
  hold(2, "a", "roll").release(2, "a", "roll");
  hold(40, "a", "guard").hold(60, "a", "guard").hold(80, "a", "guard").release(80, "a", "guard");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.states("a"), (Lines{"2 roll", "31 idle", "40 guard", "80 guard_hit", "91 guard"}));
  EXPECT_EQ(outcome.unit("a", 2).input.held, 0U);
}

}  // namespace
}  // namespace riposte::test
