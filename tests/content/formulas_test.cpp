#include <gmock/gmock.h>

#include "study/evaluate.hpp"
#include "study/warnings.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Formulas : public testing::Test {
 protected:
  /// Its value, or its error.
  std::string value_of(const std::string& text) const {
    const auto found = study::evaluate(tables.pack(), text, sample);
    if (!found) return found.error().message;
    if (found->is_truth) return found->value.raw != 0 ? "true" : "false";
    return to_string(found->value) + (found->divided_by_zero ? ", by zero" : "");
  }
  std::string problem_with(const std::string& table, const std::string& cells) const {
    const Lines problems = Tables(tables).add(table, cells).problems();
    return problems.size() == 1 ? problems.front() : std::to_string(problems.size()) + " problems";
  }

  Tables tables;
  study::Sample sample{{"red"}, {"blue"}};
};

TEST_F(Formulas, FollowTheUsualPrecedence) {
  EXPECT_EQ(value_of("2 + 3 * 4"), "14");
  EXPECT_EQ(value_of("(2 + 3) * 4"), "20");
  EXPECT_EQ(value_of("10 - 4 - 3"), "3");
  EXPECT_EQ(value_of("24 / 4 / 2"), "3");
  EXPECT_EQ(value_of("-2 * -3"), "6");
  EXPECT_EQ(value_of("true or true and false"), "true");
  EXPECT_EQ(value_of("not 1 > 2 and 3 >= 3"), "true");
}

TEST_F(Formulas, RoundAndBoundAsASpreadsheetDoes) {
  EXPECT_EQ(value_of("floor(-2.5)"), "-3");
  EXPECT_EQ(value_of("ceil(-2.5)"), "-2");
  EXPECT_EQ(value_of("round(-2.5)"), "-3");
  EXPECT_EQ(value_of("mod(-7, 3)"), "2");
  EXPECT_EQ(value_of("mod(300 * (1 / 3), 100)"), "0");
  EXPECT_EQ(value_of("clamp(15, 0, 10) + min(4, 2, 3) + max(-1, -2) + abs(-0.5)"), "11.5");
  EXPECT_EQ(value_of("2 / 3"), "0.6667");
}

TEST_F(Formulas, AreNotThrownByAThirdThatIsNotExact) {
  EXPECT_EQ(value_of("300 * (1 / 3) == 100"), "true");
  EXPECT_EQ(value_of("floor(300 * (1 / 3))"), "100");
  EXPECT_EQ(value_of("0.1 + 0.2 == 0.3"), "true");
  EXPECT_EQ(value_of("0.0001 > 0"), "true");
}

TEST_F(Formulas, TakeADivisionByZeroAsZeroUnlessItIsNeverReached) {
  EXPECT_EQ(value_of("7 + 5 / (source.hp - 100)"), "7, by zero");
  EXPECT_EQ(value_of("mod(5, source.hp - 100)"), "0, by zero");
  EXPECT_EQ(value_of("if(source.hp == 100, 1, 5 / (source.hp - 100))"), "1");
}

TEST_F(Formulas, SaturateAndNeverWrap) {
  EXPECT_EQ(value_of("1000000000 * 1000000000 * 1000000000 * source.hp"), "100000000000000");
  EXPECT_EQ(value_of("-1000000000 * 1000000000 / 0.0001"), "-100000000000000");
}

TEST_F(Formulas, GiveThePlainPacksHashAfterAWordProcessorHasChangedTheirSigns) {
  const auto hash_with = [&](const std::string& when) {
    return Tables(tables).set("skills", "id=slash", "when=" + when).pack().hash();
  };
  const auto plain = hash_with(R"(source.hp - (1 * 2) <= 5 or source.state == "idle" or source.state == 'run')");
  EXPECT_EQ(
      hash_with("source.hp\u00A0\u2013 \uFF08\uFF11 \u00D7 2\uFF09 \u2264 5 or source.state == \u201Cidle\u201D or "
                "source.state == \u2018run\u2019"),
      plain);
  EXPECT_NE(hash_with(R"(source.hp + (1 * 2) <= 5 or source.state == "idle" or source.state == 'run')"), plain);
}

TEST_F(Formulas, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(value_of("IF(Source.HP <> 5 AND 1 = 1; MAX(1; 2); 0)"), "2");
  EXPECT_EQ(value_of("\uFF08\uFF11\uFF0B2\uFF09\u00D7 4 \u2013 2"), "10");
  EXPECT_EQ(value_of("source.state == \u201Cidle\u201D"), "true");
  EXPECT_THAT(value_of("0,5 * source.hp"), HasSubstr("has a comma between digits at position 2"));
  EXPECT_THAT(value_of("25% * source.hp"), HasSubstr("write 25% as 0.25"));
  EXPECT_THAT(value_of("1 < source.hp < 3"), HasSubstr("a < b and b < c"));
}

TEST_F(Formulas, NameConstantsAndCurves) {
  tables.add("constants", "id=half, value=0.5").add("constants", "id=wounds, value=target.max_hp - target.hp");
  tables.add("level_curves", "curve=bolt, level=1, value=60").add("level_curves", "curve=bolt, level=5, value=140");
  sample.given = {"target.hp=40"};
  EXPECT_EQ(value_of("half * wounds"), "30");
  sample.given = {};
  EXPECT_EQ(value_of("bolt(3)"), "100");
  EXPECT_EQ(value_of("bolt(0) + bolt(18)"), "200");
}

TEST_F(Formulas, OfConstantsStandInAnyColumnOfNumbers) {
  tables.add("constants", "id=tough, value=120").set("attributes", "id=red", "hp=tough * 1.5");
  EXPECT_EQ(value_of("source.max_hp"), "180");
  EXPECT_THAT(problem_with("attributes", "id=x, hp=tough / 7"), HasSubstr("comes to 17.1429"));
  EXPECT_THAT(problem_with("attributes", "id=x, hp=source.hp"), HasSubstr("takes only numbers and constants"));
  EXPECT_THAT(problem_with("attributes", "id=x, hp=1 + 1 / (tough - 120)"), HasSubstr("divides by zero"));
}

TEST_F(Formulas, ThatAreWrongAreRefusedWithTheCellThePositionAndASuggestion) {
  const std::string misspelt = problem_with("effects", "id=e, action=damage, amount=40 + target.max_hpp");
  for (const char* part : {"effects.csv", "row 2", "amount", "\"max_hpp\" at position 13", "did you mean \"max_hp\""})
    EXPECT_THAT(misspelt, HasSubstr(part));
  EXPECT_THAT(problem_with("effects", "id=e, action=damage, amount=target.hp > 3"),
              HasSubstr("where a number is needed"));
  EXPECT_THAT(problem_with("effects", "id=e, when=target.hp"), HasSubstr("where a condition is needed"));
  EXPECT_THAT(problem_with("effects", "id=e, when=target.has_tag(stunn)"), HasSubstr("did you mean \"stun\""));
  EXPECT_THAT(problem_with("skills", "id=s, cooldown=target.hp"), HasSubstr("no meaning here: there is no target"));
  EXPECT_THAT(problem_with("skills", "id=s, phy_damage=hit.taken"), HasSubstr("that is not known yet"));
  EXPECT_THAT(problem_with("skills", "id=s, phy_damage=count(each.alive)"), HasSubstr("only for the rules of a mode"));
  EXPECT_THAT(problem_with("constants", "id=ring, value=1 + ring"), HasSubstr("defined by way of itself"));
  EXPECT_THAT(problem_with("effects", "id=jab, action=damage, amount=target.stacks(jab)"),
              HasSubstr("never has stacks"));
}

TEST_F(Formulas, ThatNameTheAttackAreWarnedOfUnlessTheSkillSaysHowItIsScaled) {
  const auto warnings = [&] {
    Lines lines;
    for (const pack::Problem& problem : study::warnings_of(tables.pack())) {
      if (problem.table == "skills") lines.push_back(problem.message);
    }
    return lines;
  };
  tables.set("skills", "id=slash", "phy_damage=5 + 0.5 * source.phy_atk");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("which a blank atk_scale adds once more")));
  tables.set("skills", "id=slash", "atk_scale=0");
  EXPECT_EQ(warnings(), Lines{});
}

TEST_F(Formulas, ThatReadAHitAreWarnedOfWhereASkillAppliesThemWithNone) {
  const auto is_warned = [&] {
    return std::ranges::count(study::warnings_of(tables.pack()), "skill_effects", &pack::Problem::table) > 0;
  };
  tables.add("effects", "id=drink, action=heal, amount=hit.taken")
      .add("skill_effects", "skill=slash, occasion=hit, effect=drink, recipient=self");
  EXPECT_FALSE(is_warned());
  tables.set("skill_effects", "effect=drink", "occasion=begin");
  EXPECT_TRUE(is_warned());
}

TEST_F(Formulas, ThatAreTriedSayWhatTheyLack) {
  sample = {};
  EXPECT_THAT(value_of("target.hp"), HasSubstr("give --target UNIT"));
  EXPECT_THAT(value_of("hit.taken"), HasSubstr("--set each of its values"));
  sample.given = {"target.hp = 12.5", "hit.crit=true"};
  EXPECT_EQ(value_of("if(hit.crit, 2, 1) * target.hp"), "25");
  EXPECT_THAT(value_of("if(hit.crit, 2, 1) * target.max_hp"),
              HasSubstr("\"target.hp\", which the formula does not name"));
}

}  // namespace
}  // namespace riposte::test
