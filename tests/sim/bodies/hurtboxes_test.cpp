#include <gmock/gmock.h>

#include "support/sim/casting.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// `b` has a body up to 1.4 m, and a head of 0.15 m at 1.6 m that takes double damage. `a` casts a ray that does 20.
class Hurtboxes : public CastingTest {
 protected:
  Hurtboxes() {
    tables.add("hurtboxes", "unit=blue, part=body, radius=0.3, base_y=0.3, tip_y=1.1");
    tables.add("hurtboxes", "unit=blue, part=head, radius=0.15, base_y=1.6");
    tables.add("parts", "unit=blue, part=head, damage_scale=2");
    shoot("ray", "kind=hitscan, radius=0", "y=1.6");
  }

  Lines struck() const { return play().log("hit", "part damage"); }
  void fire_from(const std::string& offset) { tables.set("shots", "skill=spell", offset); }

  /// 0.5 m ahead of its chest.
  void give_shield(const std::string& cells) {
    tables.add("hurtboxes", "unit=blue, part=shield, radius=0.3, base_y=1.2, base_z=0.6");
    tables.add("parts", "unit=blue, part=shield, blocks=1" + cells);
    fire_from("y=1.2");
  }
};

TEST_F(Hurtboxes, NameThePartAndScaleItsDamage) {
  press(1, "a", "cast");
  EXPECT_THAT(struck(), ElementsAre("head 40"));
  fire_from("y=1");
  EXPECT_THAT(struck(), ElementsAre("body 20"));
  fire_from("y=1.6, x=0.2");
  EXPECT_THAT(struck(), IsEmpty());
}

TEST_F(Hurtboxes, CountTheFirstThatABladeTouches) {
  // The slash comes from the attacker's left, which is its victim's right.
  b.position = {0, 0, 1.5};
  tables.add("hurtboxes", "unit=blue, part=right_arm, radius=0.1, base_x=0.5, base_y=1.2");
  tables.add("hurtboxes", "unit=blue, part=left_arm, radius=0.1, base_x=-0.5, base_y=1.2");
  press(1, "a", "attack");
  EXPECT_THAT(struck(), ElementsAre("right_arm 40"));
  b.yaw = 0;
  EXPECT_THAT(struck(), ElementsAre("left_arm 40"));
}

TEST_F(Hurtboxes, AreTouchedByABoxToo) {
  b.position = {0, 0, 1.5};
  tables.remove("hurtboxes", "part=body").set("hitboxes", "state=thrust", "shape=box, width=0.2, height=0.52");
  press(1, "a", "thrust");
  EXPECT_THAT(struck(), ElementsAre("head 50"));
  tables.set("hitboxes", "state=thrust", "height=0.48");
  EXPECT_THAT(struck(), IsEmpty());
}

TEST_F(Hurtboxes, ComeDownWithACrouch) {
  tables.set("states", "id=guard", "height=0.6").remove("windows", "state=guard");
  hold(1, "b", "guard").press(5, "a", "cast");
  EXPECT_THAT(struck(), IsEmpty());
  fire_from("y=1.04");
  EXPECT_THAT(struck(), ElementsAre("head 40"));
}

TEST_F(Hurtboxes, AreNoTallerThanAProneBody) {
  tables.add("hurtboxes", "unit=blue, part=whole")
      .set("states", "id=guard", "height=0.25")
      .remove("windows", "state=guard");
  hold(1, "b", "guard").press(5, "a", "cast");
  fire_from("y=0.46");
  EXPECT_THAT(struck(), IsEmpty());
  fire_from("y=0.44");
  EXPECT_THAT(struck(), testing::SizeIs(1));
}

TEST_F(Hurtboxes, OfAStateHideThoseOfItsGroupAndTheUsualOnes) {
  tables.set("states", "id=guard", "groups=busy")
      .set("states", "id=thrust", "groups=busy")
      .remove("windows", "state=guard");
  tables.add("hurtboxes", "unit=blue, part=head, state=@busy, radius=0.15, base_x=1, base_y=1.6");
  tables.add("hurtboxes", "unit=blue, part=head, state=guard, radius=0.15, base_x=2, base_y=1.6");
  const auto is_hit = [&](const std::string& button, int x) {
    Fight fight = copy();
    fight.tables.set("shots", "skill=spell", "x=" + std::to_string(-x));
    return !fight.hold(1, "b", button).press(5, "a", "cast").play().hits().empty();
  };
  EXPECT_THAT((std::array{is_hit("thrust", 0), is_hit("thrust", 1), is_hit("thrust", 2)}),
              ElementsAre(false, true, false));
  EXPECT_THAT((std::array{is_hit("guard", 0), is_hit("guard", 1), is_hit("guard", 2)}),
              ElementsAre(false, false, true));
}

TEST_F(Hurtboxes, AreRewoundToThePoseThatThePlayerSaw) {
  // In its thrust, the head of `b` goes 2 m to its left in a second.
  for (const char* key : {"time=0, base_x=0, tip_x=0", "time=1, base_x=-2, tip_x=-2"})
    tables.add("track_keys", std::string("track=weave, base_y=1.6, tip_y=1.6, base_z=0, tip_z=0, ") + key);
  tables.add("hurtboxes", "unit=blue, part=head, state=thrust, track=weave, radius=0.02");
  fire_from("x=1");
  press(1, "b", "thrust").press(39, "a", "cast");
  const auto with_rewind = [&](int ticks) {
    Fight fight = copy();
    fight.inputs.push_back(R"({"tick": 1, "unit": "a", "rewind": )" + std::to_string(ticks) + "}");
    return fight.play().log("hit", "part");
  };
  EXPECT_THAT(with_rewind(9), ElementsAre("head"));
  EXPECT_THAT(with_rewind(8), IsEmpty());
  EXPECT_THAT(with_rewind(10), IsEmpty());
}

TEST_F(Hurtboxes, BreakOffAndTellTheirUnit) {
  tables.set("attributes", "id=blue", "hp=1000").add("effects", "id=dazed, endless=1, tags=dazed");
  tables.set("parts", "part=head", "hp=70, applies=dazed");
  press(1, "a", "cast").press(11, "a", "cast").press(21, "a", "cast");
  const Outcome outcome = play();
  EXPECT_THAT(outcome.log("break", "tick unit part attacker"), ElementsAre("11 b head a"));
  EXPECT_THAT(outcome.log("effect", "tick unit effect"), ElementsAre("11 b dazed"));
  EXPECT_EQ(outcome.hp("b"), 920);
  tables.set("parts", "part=head", "when_broken=stays, damage_scale=if(target.is_broken(head), 5, 2)");
  EXPECT_THAT(struck(), ElementsAre("head 40", "head 40", "head 100"));
}

TEST_F(Hurtboxes, ThatBreakSetOffRules) {
  tables.set("parts", "part=head", "hp=10").add("modes", "id=hunt, kind=custom, countdown=0");
  tables.add("rules", "mode=hunt, id=trophy, occasion=break, subject=head, when=target.part_hp(head) == 0");
  tables.add("rule_acts", "mode=hunt, rule=trophy, step=1, act=score, value=3");
  more += R"(, "mode": "hunt")";
  press(2, "a", "cast");
  EXPECT_THAT(play().log("score", "team points"), ElementsAre("1 3"));
}

TEST_F(Hurtboxes, ThatBlockGuardUntilTheyBreak) {
  give_shield(", hp=30");
  press(1, "a", "cast").press(21, "a", "cast").press(41, "a", "cast");
  const Outcome outcome = play();
  EXPECT_THAT(outcome.log("guard", "tick part damage"), ElementsAre("1 shield 0", "21 shield 0"));
  EXPECT_THAT(outcome.log("hit", "tick part"), ElementsAre("41 body"));
}

TEST_F(Hurtboxes, ThatBlockStopNeitherWhatIsUnblockableNorWhatComesFromBehind) {
  give_shield("");
  press(1, "a", "cast");
  b.yaw = 0;
  EXPECT_THAT(struck(), ElementsAre("body 20"));
  b.yaw = 180;
  tables.set("projectiles", "id=ray", "unblockable=1");
  EXPECT_THAT(struck(), ElementsAre("body 20"));
}

TEST_F(Hurtboxes, AreNamedInFormulas) {
  tables.add("effects", "id=stun, duration=1")
      .add("skill_effects", "skill=spell, occasion=hit, effect=stun, when=hit.part == head");
  press(1, "a", "cast");
  EXPECT_THAT(play().log("effect", "effect"), ElementsAre("stun"));
  fire_from("y=1");
  EXPECT_THAT(play().log("effect", "effect"), IsEmpty());
}

TEST_F(Hurtboxes, LetABlastReachAFarPartAndGiveItNoScale) {
  tables.set("projectiles", "id=ray", "kind=area, radius=2").set("hurtboxes", "part=head", "base_z=8");
  press(1, "a", "cast");
  EXPECT_THAT(play().hits(), ElementsAre("1 a>b 20"));
}

TEST_F(Hurtboxes, WithNamesThatLeadNowhereAreRefused) {
  const auto problem_with = [&](const std::string& table, const std::string& cells) {
    return Tables(tables).add(table, cells).problems();
  };
  using testing::HasSubstr;
  EXPECT_THAT(problem_with("parts", "unit=blue, part=haed"), ElementsAre(HasSubstr("is not a part of that unit")));
  EXPECT_THAT(problem_with("hurtboxes", "unit=blue, part=arm, state=gaurd"),
              ElementsAre(HasSubstr("is not a state or a group")));
  EXPECT_THAT(problem_with("hurtboxes", "unit=blue, part=arm, track=arc"),
              ElementsAre(HasSubstr("needs the column radius")));
  EXPECT_THAT(problem_with("hurtboxes", "unit=blue, part=arm, radius=0.1, base_x=(0.5)"),
              ElementsAre(HasSubstr("may mean as negative")));
  EXPECT_THAT(problem_with("skills", "id=x, phy_damage=if(part == haed, 1, 2)"),
              ElementsAre(HasSubstr("a part in the table hurtboxes")));
}

}  // namespace

}  // namespace riposte::test
