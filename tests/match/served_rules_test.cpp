#include <gmock/gmock.h>

#include "report/result.hpp"
#include "support/host/fake_match.hpp"
#include "support/sim/ruled.hpp"

namespace riposte::test {
namespace {

class ServedRules : public testing::Test, public Ruled {
 protected:
  ServedRules() {
    a.more = R"("player": "ada")";
    b.more = R"("player": "bo")";
    b.position = {0, 0, 10};
  }
  FakeMatch& open(Weather weather = {}) {
    return *(fake = std::make_unique<FakeMatch>(scenario(), replay::Hosting{.snapshot_interval = 3}, weather));
  }
  void choose(const FakeClient& client, wire::Choose choose) const {
    fake->room->receive(client.id, wire::encode(choose), match::Transport::stream, fake->output);
  }

  /// Each as "id owner value", with "own" for the owner of those that only this player is sent.
  static Lines variables_seen_by(const FakeClient& client) {
    const client::Session& session = client.session;
    Lines lines;
    const auto add = [&](const auto& held, const std::string& owner) {
      lines.push_back(fmt::format("{} {} {}", session.description().variables.at(held.variable - 1).id, owner,
                                  to_string(Decimal{held.value})));
    };
    for (const wire::BoardVariable& held : session.world().scoreboard.variables) add(held, std::to_string(held.owner));
    for (const wire::VisibleUnit& unit : session.world().units) {
      for (const wire::VisibleVariable& held : unit.variables) add(held, std::to_string(number(unit.id)));
    }
    for (const wire::VisibleVariable& held : session.own().value_or(wire::Own{}).variables) add(held, "own");
    return lines;
  }

  /// Has seat 1 run about and press every button, and gives the fields that were mispredicted.
  Lines corrections_in(int ticks) {
    FakeMatch& match = open({.round_trip_ms = 150});
    FakeClient& ada = match.join(1, true);
    match.run(90);
    Dice dice(7);
    wire::InputFrame frame;
    ada.controls = [&](FakeClient& client) {
      if (dice.one_in(20)) frame.move_x = dice.between<std::int16_t>(-wire::full_move, wire::full_move);
      if (dice.one_in(10)) frame.move_x = 0;
      frame.pressed = dice.one_in(8) ? 1U << dice.index(client.session.description().buttons.size()) : 0;
      return frame;
    };
    ada.session.take_corrections();
    match.run(ticks);
    EXPECT_TRUE(ada.session.is_predicting());
    Lines fields;
    for (const client::Correction& correction : ada.session.take_corrections())
      fields.push_back(fmt::format("{} {}", number(correction.tick), correction.field));
    for (const Event& event : ada.events) releases += event.kind == EventKind::release ? 1 : 0;
    return fields;
  }

  std::unique_ptr<FakeMatch> fake;
  int releases = 0;
};

TEST_F(ServedRules, SendEachVariableOnlyToThoseWhoMaySeeItAndAllToTheResult) {
  tables.add("modes", "id=other, kind=last_team").add("variables", "id=elsewhere, mode=other");
  for (const char* cells :
       {"id=ring, start=1.5", "id=plot, seen_by=none, start=9", "id=fame, scope=team",
        "id=purse, scope=team, seen_by=owner", "id=bounty, scope=unit, start=2", "id=gold, scope=unit, seen_by=owner"})
    tables.add("variables", cells);
  rule("occasion=start",
       {"act=set, variable=gold, recipient=each, value=10 * each.team",
        "act=set, variable=purse, recipient=each, value=each.team + 0.5", "act=set, variable=fame, team=2, value=-3"});
  FakeMatch& match = open();
  const FakeClient& ada = match.join(1);
  const FakeClient& watcher = match.join(0);
  match.run(10);
  Lines open_to_all{"fame 1 0", "fame 2 -3", "ring 0 1.5", "bounty 1 2", "bounty 2 2"};
  EXPECT_EQ(variables_seen_by(watcher), open_to_all);
  open_to_all.insert(open_to_all.end(), {"gold own 10", "purse own 1.5"});
  EXPECT_EQ(variables_seen_by(ada), open_to_all);
  const report::Json result = report::result_of(match.match().checkpoint(match.output));
  EXPECT_EQ(result["variables"].dump(), R"({"plot":9,"ring":1.5})");
  EXPECT_EQ(result["scores"][1]["variables"].dump(), R"({"fame":-3,"purse":2.5})");
  EXPECT_EQ(result["players"]["bo"]["variables"].dump(), R"({"bounty":2,"gold":20})");
}

TEST_F(ServedRules, SendATeamsVariablesInAMatchThatHasNoMode) {
  more = "";
  tables.add("variables", "id=fame, scope=team, start=4");
  FakeMatch& match = open();
  const FakeClient& ada = match.join(1);
  match.run(10);
  EXPECT_EQ(variables_seen_by(ada), (Lines{"fame 1 4", "fame 2 4"}));
}

TEST_F(ServedRules, TakeAChoiceOfLoadoutRecordItAndRefuseOneThatIsNotThere) {
  mode_has("countdown=1, loadouts=round");
  tables.add("loadouts", "id=swap, unit=blue");
  FakeMatch& match = open();
  const FakeClient& ada = match.join(1);
  match.run(5);
  choose(ada, {ada.session.welcome().epoch + 1, 1});
  match.run(5);
  EXPECT_EQ(match.unit(1).loadout, sim::LoadoutIndex::none);
  choose(ada, {ada.session.welcome().epoch, 1});
  match.run(30);
  EXPECT_EQ(ada.session.world().units[0].type, ada.session.world().units[1].type);
  EXPECT_EQ(ada.session.own().value_or(wire::Own{}).loadout, 1U);
  EXPECT_EQ(std::ranges::count_if(match.records(),
                                  [](const replay::TickRecord& tick) { return !tick.commands.choices.empty(); }),
            1);
  choose(ada, {ada.session.welcome().epoch, 2});
  match.run(5);
  EXPECT_THAT(ada.session.reason(), testing::HasSubstr("it chooses loadout 2, but the pack has 1"));
}

TEST_F(ServedRules, TellEveryRosterOfAPlayerWhoChangesTeam) {
  rule("occasion=tick, when=time == 0.5", {"act=team, team=7, recipient=each, when=each.team == 2"});
  FakeMatch& match = open();
  const FakeClient& ada = match.join(1);
  match.run(20);
  EXPECT_EQ(ada.session.seats().at(2).team, 2);
  match.run(20);
  EXPECT_EQ(ada.session.seats().at(2).team, 7);
}

TEST_F(ServedRules, ArePredictedWithNoCorrectionWhereFormulasReadWhatThePlayerIsSent) {
  tables.add("stats", "id=haste, base=0.2").add("variables", "id=tempo, start=1");
  tables.add("variables", "id=souls, scope=unit, seen_by=owner").add("variables", "id=fame, scope=team, seen_by=owner");
  tables.add("variables", "id=curse, scope=unit").add("effects", "id=brand, endless=1, max_stacks=5");
  rule("occasion=start",
       {"act=set, variable=tempo, value=0.7", "act=set, variable=fame, team=1, value=2", "act=score, team=1, value=3",
        "act=set, variable=curse, recipient=each, value=4, when=each.team == 2",
        "act=effect, effect=brand, recipient=each, when=each.team == 2"});
  tables.set("skills", "id=spell", "cooldown=tempo * (1 - source.haste) / source.fame + source.score / 100")
      .set("skills", "id=spell", "when=target.curse == 4 and target.stacks(brand) == 1");
  tables.set("units", "id=red", "passive=drive").set("movesets", "", "lock_range=1000");
  bestow("reap", "action=variable, variable=souls, amount=1");
  bestow("blur", "duration=0.2 + mod(source.souls, 3) / 10");
  tables.add("modifiers", "effect=blur, attribute=time_scale, value=0.6, operation=multiply");
  tables.add("effects", "id=drive, endless=1")
      .add("modifiers", "effect=drive, attribute=move_speed, value=mod(target.souls, 4)");
  tables.add("effects", "id=focus, action=slow_match, amount=0.5, time=0.3")
      .add("state_effects", "state=roll, occasion=leave, effect=focus, cooldown=2");
  tables.set("transitions", "state=idle, trigger=press:thrust", "when=mod(source.souls, 2) == 0");
  b.position = {0, 0, 30};
  EXPECT_EQ(corrections_in(3600), Lines{});
  EXPECT_GT(releases, 10);
}

TEST_F(ServedRules, AreCorrectedWhereAFormulaReadsWhatThePlayerIsNotSent) {
  tables.add("variables", "id=tempo, start=1, seen_by=none").set("skills", "id=spell", "cooldown=tempo");
  rule("occasion=start", {"act=set, variable=tempo, value=0.7"});
  EXPECT_THAT(corrections_in(3600), testing::Contains(testing::HasSubstr("cooldowns")));
}

}  // namespace
}  // namespace riposte::test
