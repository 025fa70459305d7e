#include "support/fbx.hpp"

#include <numbers>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "bake/clips/bones.hpp"
#include "bake/clips/weapon.hpp"
#include "support/paths.hpp"

// FBX characters, against FBX's own formula and against the same character as glTF.

namespace riposte::test {
namespace {

using bake::Point;
using testing::HasSubstr;

/// In centimetres, with z up. In the take, from 1 s to 3 s, the arm turns 90 degrees about z.
std::string fbx_of_an_arm(const std::string& properties, const std::string& hand = "hand") {
  return fbx_header() + R"(Objects:  {
  Model: 1, "Model::arm", "LimbNode" {
    Version: 232
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,120
)" + properties +
         R"(
    }
  }
  Model: 2, "Model::)" +
         hand + R"(", "LimbNode" {
    Version: 232
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,-50,10
    }
  }
  AnimationStack: 3, "AnimStack::Rig|Swing", "" {
    Properties70:  {
      P: "LocalStart", "KTime", "Time", "",46186158000
      P: "LocalStop", "KTime", "Time", "",138558474000
    }
  }
  AnimationLayer: 4, "AnimLayer::Base", "" {
  }
  AnimationCurveNode: 5, "AnimCurveNode::R", "" {
    Properties70:  {
    }
  }
  AnimationCurve: 6, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 46186158000,138558474000
    }
    KeyValueFloat: *2 {
      a: 0,90
    }
  }
}
Connections:  {
  C: "OO",1,0
  C: "OO",2,1
  C: "OO",4,3
  C: "OO",5,4
  C: "OP",5,1, "Lcl Rotation"
  C: "OP",6,5, "d|Z"
}
)";
}

Point turned_about(const Point& axis, double degrees, const Point& point) {
  const double angle = degrees * std::numbers::pi / 180;
  return point * std::cos(angle) + cross(axis, point) * std::sin(angle) +
         axis * (dot(axis, point) * (1 - std::cos(angle)));
}

Result<bake::Model> fbx_model(const std::string& text) {
  const TempFolder folder;
  write_text(folder / "model.FBX", text);
  return bake::Model::open(folder / "model.FBX");
}

TEST(Fbx, IsPosedInMetresWithTheAxesThePivotsAndTheFixedTurnsThatItStates) {
  struct Pivots {
    double before = 0;  ///< Degrees about x.
    double after = 0;   ///< About y.
    double shift = 0;   ///< Along x.
  };
  for (const Pivots& each : {Pivots{}, {30}, {0, 20}, {30, 20}, {0, 0, 10}, {30, 20, 10}}) {
    const auto model = fbx_model(fbx_of_an_arm(fmt::format(R"(P: "PreRotation", "Vector3D", "Vector", "",{},0,0
      P: "PostRotation", "Vector3D", "Vector", "",0,{},0
      P: "RotationPivot", "Vector3D", "Vector", "",{},0,0)",
                                                           each.before, each.after, each.shift)));
    ASSERT_TRUE(model) << model.error().message;
    EXPECT_EQ(model->nodes().size(), 2U);
    EXPECT_EQ(model->clips().at(0).name, "Swing");
    EXPECT_NEAR(model->clips().at(0).seconds, 2, 1e-6);
    const auto error_at = [&](const bake::Chain& hand, double seconds) {
      const Point pivot{each.shift, 0, 0};
      Point at = turned_about({0, 1, 0}, -each.after, Point{0, -50, 10} - pivot);
      at = turned_about({1, 0, 0}, each.before, turned_about({0, 0, 1}, 45 * seconds, at)) + pivot + Point{0, 0, 120};
      return length(hand.carry({}, seconds).base - Point{at.x, at.z, -at.y} * 0.01);
    };
    SCOPED_TRACE(fmt::format("{} {} {}", each.before, each.after, each.shift));
    EXPECT_LT(error_at(*model->at_rest(1), 0), 1e-5);
    for (const double seconds : {0.0, 0.7, 2.0}) EXPECT_LT(error_at(*model->chain(1, 0), seconds), 1e-5) << seconds;
  }
}

TEST(Fbx, SaysWhyItCannotBeRead) {
  EXPECT_THAT(fbx_model("nothing").error().message, HasSubstr("cannot be read as a model"));
  const std::string whole = read_text(source_path("tests/content/models/duelist.fbx"));
  EXPECT_THAT(fbx_model(whole.substr(0, whole.size() / 2)).error().message, HasSubstr("cut short"));
  EXPECT_EQ(fbx_model("").error().message, "is empty");
  EXPECT_THAT(fbx_model("version https://git-lfs.github.com/spec/v1\n").error().message, HasSubstr("git lfs pull"));
  EXPECT_THAT(fbx_model(read_text(source_path("docs/tutorial/duelist.glb"))).error().message,
              HasSubstr("name it .glb"));
  const TempFolder folder;
  write_text(folder / "misnamed.glb", whole);
  EXPECT_THAT(bake::Model::open(folder / "misnamed.glb").error().message, HasSubstr("name it .fbx"));
  EXPECT_THAT(fbx_model(fbx_of_an_arm("", "arm"))->chain(1, 0).error().message, HasSubstr(R"(two nodes named "arm")"));
}

class TheDuelistAsFbx : public testing::Test {
 protected:
  static bake::Blade sword_in(const bake::Model& model, const std::string& clip, double seconds) {
    const std::size_t sword = *model.find_node("sword");
    const Point scale = model.at_rest(sword)->scale_at(0);
    const bake::Blade blade = *bake::blade_of(model, sword);
    return model.chain(sword, *model.find_clip(clip))
        ->carry({divided(blade.base, scale), divided(blade.tip, scale)}, seconds);
  }

  bake::Model fbx = *bake::Model::open(source_path("tests/content/models/duelist.fbx"));
  bake::Model glb = *bake::Model::open(source_path("docs/tutorial/duelist.glb"));
};

TEST_F(TheDuelistAsFbx, SwingsItsSwordWithinACentimetreOfTheGlbs) {
  for (const char* clip : {"Slash", "rig|Thrust"}) {
    const double seconds = glb.clips()[*glb.find_clip(clip)].seconds;
    EXPECT_NEAR(fbx.clips()[*fbx.find_clip(clip)].seconds, seconds, 1e-4);
    double worst = 0;
    for (int step = 0; step <= 40; ++step) {
      const bake::Blade one = sword_in(fbx, clip, seconds * step / 40);
      const bake::Blade other = sword_in(glb, clip, seconds * step / 40);
      worst = std::max({worst, length(one.base - other.base), length(one.tip - other.tip)});
    }
    EXPECT_LT(worst, 0.01) << clip;
  }
  // The sword is a metre long from the middle of a hand, whose wrist is 5 cm from there.
  const bake::Blade lunge = sword_in(fbx, "Thrust", 0.6);
  EXPECT_NEAR(length(lunge.tip - lunge.base), 1.03, 0.005);
  EXPECT_GT(lunge.tip.z, 2.2);
}

TEST_F(TheDuelistAsFbx, HasTheSameBonesForHurtboxes) {
  const auto radii_of = [](const bake::Model& model) {
    std::map<std::string, double> radii;
    const auto capsules = bake::choose_capsules(model, {}, {}, 1);
    for (const bake::BoneCapsule& capsule : *capsules) radii[capsule.part] = capsule.radius;
    return radii;
  };
  const std::map<std::string, double> radii = radii_of(fbx);
  EXPECT_EQ(radii.size(), 16U);
  for (const auto& [part, radius] : radii_of(glb)) EXPECT_NEAR(radii.at(part), radius, 0.03) << part;
}

}  // namespace
}  // namespace riposte::test
