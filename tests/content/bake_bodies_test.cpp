#include "bake/clips/hurtboxes.hpp"
#include "content/baking.hpp"
#include "support/host/process.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

/// A trunk 1 m long from a height of 0.8 m, a head 1.1 m along it, and a nose on that. Each has a tube of skin, along
/// its y. The clip is `Swing`, which the state `roll` plays.
class BakingBodies : public Baking {
 protected:
  BakingBodies() {
    gltf["nodes"] = nlohmann::json::parse(R"([
      {"name": "root", "children": [1]}, {"name": "rig:Trunk", "translation": [0, 0.8, 0], "children": [2]},
      {"name": "head.top", "translation": [0, 1.1, 0], "children": [3]}, {"name": "nose", "translation": [0, 0.3, 0]},
      {"name": "body", "mesh": 0, "skin": 0}])");
    std::vector<float> places;
    std::vector<std::uint8_t> joints;
    std::vector<float> weights;
    std::vector<float> binds{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    std::uint8_t joint = 0;
    for (const auto& [from, span, radius] : {std::array{0.8F, 1.F, 0.1F}, {1.9F, 0.2F, 0.05F}, {2.2F, 0.05F, 0.05F}}) {
      ++joint;
      binds.insert(binds.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -from, 0, 1});
      for (int i = 0; i < 16; ++i) {
        const auto angle = static_cast<float>(i * pi / 4);
        places.insert(places.end(), {radius * std::cos(angle), from + (i < 8 ? 0 : span), radius * std::sin(angle)});
        joints.insert(joints.end(), {0, joint, 0, 0});
        weights.insert(weights.end(), {0.25F, 0.75F, 0, 0});
      }
    }
    nlohmann::json& attributes = gltf["meshes"][0]["primitives"][0]["attributes"];
    attributes["POSITION"] = add_accessor(places, "VEC3", 5126);
    attributes["JOINTS_0"] = add_accessor(joints, "VEC4", 5121);
    gltf["accessors"].back().erase("normalized");
    attributes["WEIGHTS_0"] = add_accessor(weights, "VEC4", 5126);
    gltf["skins"][0] = {{"joints", {0, 1, 2, 3}}, {"inverseBindMatrices", add_accessor(binds, "MAT4", 5126)}};
    gltf["accessors"].back()["count"] = 4;
    request = {};
    before.set("states", "id=roll", "animation=Swing, duration=1").remove("windows", "state=roll");
  }

  /// The trunk bows forward until it is level, over 0.2 s, and stays so.
  void bow() {
    const auto half = static_cast<float>(std::sqrt(0.5));
    animate(1, "rotation", "LINEAR", {0, 0.2F, 1}, {0, 0, 0, 1, half, 0, 0, half, half, 0, 0, half});
  }

  Result<bake::BakedBody> bake_body() {
    const Result<bake::Model> model = model_as(true);
    if (!model) return model.error();
    const pack::Pack pack = before.pack();
    const Result<bake::ClipPlan> plan = bake::plan_states(*model, pack.sheets(), body, request.moveset);
    return plan ? bake::bake_body(*model, request, body, *plan, pack.sheets()) : plan.error();
  }

  Tables after() {
    const Result<bake::BakedBody> baked = bake_body();
    if (!baked) throw std::runtime_error(baked.error().message);
    return with_rows(before, baked->tables);
  }

  /// "part radius base_y tip_y" for each, or the error.
  Lines capsules() {
    const Result<bake::BakedBody> baked = bake_body();
    if (!baked) return {baked.error().message};
    Lines lines;
    for (const bake::BoneCapsule& each : baked->capsules)
      lines.push_back(
          fmt::format("{} {:.2f} {:.2f} {:.2f}", each.part, each.radius, std::abs(each.axis.base.y), each.axis.tip.y));
    return lines;
  }

  sim::Track track_named(const std::string& id) {
    for (const sim::Track& each : pack::compile(after().pack(), 60).tracks) {
      if (each.id == id) return each;
    }
    throw std::runtime_error("there is no track " + id);
  }

  Tables before;
  bake::BodyRequest body{.unit = "blue"};
};

TEST_F(BakingBodies, FitsACapsuleToEachBonesSkinAndGivesSmallOnesToTheirParents) {
  bow();
  const Lines fitted{"trunk 0.10 0.00 1.00", "head_top 0.05 0.00 0.35"};
  EXPECT_EQ(capsules(), fitted);
  gltf["nodes"][0]["scale"] = {100, 100, 100};
  request.scale = 0.01;
  EXPECT_EQ(capsules(), fitted);
}

TEST_F(BakingBodies, TakesTheBonesPartsAndRadiiThatItIsGiven) {
  bow();
  body.bones = {{"nose", "head"}, {"HEAD*", "head", 0.3}};
  // The nose is so short that the sphere around it is smaller than the capsule along it.
  EXPECT_EQ(capsules(), (Lines{"head 0.30 0.00 0.20", "head 0.06 0.03 0.03"}));
  body.bones = {{"*", "flesh"}};
  body.skipped = {"head*"};
  EXPECT_EQ(capsules(), Lines{"flesh 0.10 0.00 1.00"});
}

TEST_F(BakingBodies, RunsACapsuleFromABoneToItsChildIfTheSkinCannotBeRead) {
  bow();
  gltf["accessors"][0].erase("bufferView");
  gltf["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"] = nlohmann::json::object();
  EXPECT_THAT(capsules().front(), testing::AllOf(HasSubstr("packed by Draco"), HasSubstr("--bone BONE,PART,RADIUS")));
  body.bones = {{"rig:Trunk", "", 0.2}, {"nose", "", 0.1}};
  EXPECT_EQ(capsules(), (Lines{"trunk 0.20 0.00 1.10", "nose 0.10 0.00 0.00"}));
}

TEST_F(BakingBodies, KeepsACapsuleWithinFiveMillimetresThroughASomersaultACurveAndAStep) {
  const auto third = static_cast<float>(std::sqrt(0.75));
  animate(1, "rotation", "LINEAR", {0, 1, 2, 3}, {0, 0, 0, 1, third, 0, 0, 0.5, third, 0, 0, -0.5, 0, 0, 0, -1});
  // x = t^3 / 9 over three seconds.
  animate(0, "translation", "CUBICSPLINE", {0, 3}, {0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, 0, 0, 0});
  animate(2, "translation", "STEP", {0, 1.5}, {0, 1.1F, 0, 0, 1.4F, 0});
  const auto truth = [](double time) {
    const bake::Point along{0, std::cos(2 * pi * time), std::sin(2 * pi * time)};
    const bake::Point base = bake::Point{-3 * time * time * time, 0.8, 0} + along * (time < 0.5 ? 1.1 : 1.4);
    return Blade{base, base + along * 0.35};
  };
  const sim::Track head = track_named("blue.Swing.head.top");
  EXPECT_LT(worst_error(head, truth), 0.005);
  EXPECT_LT(head.keys.size(), 50U);
}

TEST_F(BakingBodies, LetACutPassOverAUnitThatBowsAndNameThePartOfOneThatIsLate) {
  bow();
  Fight fight{after()};
  fight.press(1, "a", "attack");
  EXPECT_EQ(fight.copy().press(1, "b", "roll").play().hits(), Lines{});
  EXPECT_EQ(fight.copy().press(16, "b", "roll").play().log("hit", "part"), Lines{"trunk"});
  EXPECT_EQ(fight.play().victims(), Lines{"b"}) << "idle has no clip, and so keeps the upright capsule";
}

TEST_F(BakingBodies, GivesStatesTheClipsThatAreNamedForThemAndSharesTheirTracks) {
  bow();
  gltf["animations"][1] = gltf["animations"][0];
  gltf["animations"][1]["name"] = "guard";
  before.set("states", "id=slash", "groups=attacks").set("states", "id=thrust", "groups=attacks");
  body.bones = {{"nose"}};
  EXPECT_THAT(bake_body()->warnings, testing::ElementsAre(HasSubstr(R"("idle", "recoil", "run", "slash")")));
  body.clips = {{"@attacks", "Swing"}, {"thrust", "guard"}, {"*", "guard"}};
  const Result<bake::BakedBody> baked = bake_body();
  Lines rows;
  for (const pack::SourceRow& row : baked->tables.at(0).rows) rows.push_back(row.cells[2] + ' ' + row.cells[4]);
  EXPECT_EQ(rows, (Lines{" blue.guard.nose", "guard blue.guard.nose", "roll blue.Swing.nose", "slash blue.Swing.nose",
                         "thrust blue.guard.nose"}));
  EXPECT_EQ(baked->warnings, Lines{});
  EXPECT_EQ(after().problems(), Lines{});
}

TEST_F(BakingBodies, DoesNotCountTheMotionsOfAStateTwice) {
  animate(0, "translation", "LINEAR", {0, 1}, {0, 0, 0, 0, 1, 2});
  animate(0, "rotation", "LINEAR", {0, 1}, yaws({0, 90}));
  gltf["nodes"][1]["translation"][2] = 0.5;
  request = {.root = "root", .lifts = true, .turns = true, .moveset = "sword", .state = "roll"};
  before = with_rows(before, bake_as(true)->tables);
  request = {};
  EXPECT_THAT(capsules().front(), HasSubstr(R"(motions of the state "roll" move the unit, so that would be counted)"));
  // The state's motions say that it lifts and turns.
  request.root = "root";
  const auto upright = [](double) { return Blade{{0, 0.8, 0.5}, {0, 1.8, 0.5}}; };
  EXPECT_LT(worst_error(track_named("blue.Swing.lift.turn.rig:Trunk"), upright), 0.001);
}

TEST_F(BakingBodies, NamesWhatIsWrong) {
  bow();
  const std::vector<std::pair<bake::BodyRequest, std::string>> requests{
      {{.unit = "bleu"}, R"(no unit "bleu"; did you mean "blue"?)"},
      {{.unit = "blue", .bones = {{"noze"}}}, R"(no bone "noze"; did you mean "nose"?)"},
      {{.unit = "blue", .bones = {{"root"}}}, R"(no radius can be fitted to "root")"},
      {{.unit = "blue", .bones = {{"*"}, {"head.top"}}}, "fit an earlier --bone"},
      {{.unit = "blue", .bones = {{"body", "", 1}}}, "a skinned mesh, which its bones move"},
      {{.unit = "blue", .skipped = {"cape*"}}, R"(no bone "cape*")"},
      {{.unit = "blue", .skipped = {"*"}}, "no bone left"},
      {{.unit = "blue", .clips = {{"rol", "Swing"}}}, R"(no state or group "rol"; did you mean "roll"?)"},
      {{.unit = "blue", .clips = {{"roll", "Swung"}}}, R"(no clip "Swung")"},
      {{.unit = "blue", .clips = {{"roll", "Swing"}, {"roll", "Swing"}}}, "is given twice"}};
  for (const auto& [each, wanted] : requests) {
    body = each;
    EXPECT_THAT(capsules().front(), HasSubstr(wanted));
  }
  body = {.unit = "blue"};
  const std::vector<std::tuple<std::string, nlohmann::json, std::string>> cases{
      {"/animations/0/name", "Other", "fill in that column, or give --play"},
      {"/nodes/4/skin", nullptr, "has no skinned mesh"},
      {"/nodes/4/skin", 3, "damaged or missing"},
      {"/skins/0/joints", {0, 1}, "damaged or missing"},
      {"/skins/0/joints/2", 77, "damaged or missing"},
      {"/accessors/3/count", 2, "damaged or missing"},
      {"/accessors/2/count", 5, "damaged or missing"},
      {"/nodes/0/scale", {0, 0, 0}, "to nothing at rest"},
      {"/nodes/0/scale", {100, 100, 100}, "give --scale"},
      {"/nodes/1/name", std::string(120, 'a'), "is longer than 128 bytes"}};
  const nlohmann::json sound = gltf;
  for (const auto& [place, value, wanted] : cases) {
    gltf = sound;
    gltf[nlohmann::json::json_pointer(place)] = value;
    EXPECT_THAT(capsules().front(), HasSubstr(wanted)) << place;
  }
}

TEST(BakingTheDuckExample, GivesItsRowsAgainInEachKindOfPack) {
  const TempFolder folder;
  const std::string example = source_path("examples/duck");
  const auto hash_of = [](const std::string& pack) {
    return nlohmann::json::parse(riposte({"content", "check", pack, "--json"}).out).at("hash");
  };
  const auto bake_into = [&](const std::string& pack, const std::string& head) {
    return riposte({"content", "bake", example + "/dummy.gltf", "--hurtboxes", "dummy", "--bone", head, "--bone",
                    "arm.*,arm", "--bone", "thigh.*,leg", "--bone", "shin.*,leg", "--bone", "*,body", "--into", pack});
  };
  // A still head is to be replaced, and `parts` names a leg that has not been baked yet.
  const std::string tables = folder / "pack";
  std::filesystem::copy(example, tables);
  write_text(tables + "/hurtboxes.csv", "unit,part,radius,base_y\ndummy,head,0.2,1.6\n");
  EXPECT_THAT(bake_into(tables, "head").err,
              testing::MatchesRegex("[^\n]*row 2: \"head\" is hidden by the newer rows in [^\n]*\n"));
  EXPECT_EQ(hash_of(tables), hash_of(example));

  const std::string workbook = folder / "pack.xlsx";
  const std::string database = folder / "pack.db";
  riposte({"content", "export", example, "--out", workbook});
  riposte({"content", "import", example, "--out", database});
  for (const std::string& pack : {tables, workbook, database}) {
    EXPECT_EQ(bake_into(pack, "head,head,0.5").exit, 0) << pack;
    EXPECT_NE(hash_of(pack), hash_of(example)) << pack;
    EXPECT_EQ(bake_into(pack, "head").exit, 0) << pack;
    EXPECT_EQ(hash_of(pack), hash_of(example)) << pack;
  }
  EXPECT_THAT(bake_into(tables, "head,skull").err, HasSubstr(R"(until you delete their rows of hurtboxes: "head")"));
  EXPECT_THAT(bake_into(tables, "head,head,0").err, HasSubstr("is not a radius"));
}

}  // namespace
}  // namespace riposte::test
