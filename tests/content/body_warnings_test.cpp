#include <gmock/gmock.h>

#include "study/warnings.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class BodyWarnings : public testing::Test {
 protected:
  Lines about(std::string_view table) const {
    Lines lines;
    for (const pack::Problem& problem : study::warnings_of(tables.pack())) {
      if (problem.table == table) lines.push_back(problem.message);
    }
    return lines;
  }

  Tables tables;
};

TEST_F(BodyWarnings, TellOfAnAttachmentThatCanNeverBeGranted) {
  tables.add("attachments", "id=grab").add("effects", "id=seize, action=attach, attachment=grab");
  tables.add("skill_effects", "skill=slash, occasion=hit, effect=seize, recipient=self");
  EXPECT_THAT(about("effects"), ElementsAre(HasSubstr("no row in sockets")));
  EXPECT_THAT(about("skill_effects"), ElementsAre(HasSubstr("to itself")));
  tables.add("sockets", "state=slash, attachment=grab").set("skill_effects", "effect=seize", "recipient=target");
  EXPECT_EQ(about("effects"), Lines{});
  EXPECT_EQ(about("skill_effects"), Lines{});
}

TEST_F(BodyWarnings, TellOfAHurtboxForAnUpperLayer) {
  tables.add("movesets", "id=arms, initial=rest").add("states", "moveset=arms, id=rest, duration=1");
  tables.set("units", "id=red", "layer_1=arms").add("hurtboxes", "unit=red, part=head, state=slash, radius=0.2");
  EXPECT_EQ(about("hurtboxes"), Lines{});
  tables.set("hurtboxes", "", "state=rest");
  EXPECT_THAT(about("hurtboxes"), ElementsAre(HasSubstr("base layer")));
}

TEST_F(BodyWarnings, TellOfAUnitThatCouldHaveNothingLeftToHit) {
  tables.add("hurtboxes", "unit=red, part=tail, radius=0.2").add("parts", "unit=red, part=tail, hp=10");
  EXPECT_THAT(about("hurtboxes"), ElementsAre(HasSubstr("only parts that block or break off")));
  tables.add("hurtboxes", "unit=red, part=body");
  EXPECT_EQ(about("hurtboxes"), Lines{});
}

}  // namespace
}  // namespace riposte::test
