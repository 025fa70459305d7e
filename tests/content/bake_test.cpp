#include "content/baking.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

TEST_F(Baking, FollowsALinearSwingWithTheFewestKeysAndMirrorsIt) {
  animate(1, "rotation", "LINEAR", {0, 2}, yaws({-80, 80}));
  const sim::Track baked = track();
  EXPECT_LT(worst_error(baked, [](double time) { return at_yaw(-80 + 160 * time); }), 0.005);
  EXPECT_GT(baked.keys.front().tip.x, one);
  // The base is on a circle of 0.5 m, whose chords stay within 5 mm for up to 16.2 degrees.
  EXPECT_EQ(baked.keys.size(), 11U);
  EXPECT_EQ(bake_as(false)->clip.seconds, 2);
  EXPECT_EQ(bake_as(false)->tables.at(0).rows.at(3).cells, bake_as(true)->tables.at(0).rows.at(3).cells);
}

TEST_F(Baking, KeepsKeysCloseEnoughInAngleThroughASpin) {
  gltf["nodes"][2]["matrix"][14] = 0;
  // The third has the opposite sign, and is the same rotation as 240 degrees.
  animate(1, "rotation", "LINEAR", {0, 1, 2, 3}, yaws({0, 120, 600, 360}));
  const sim::Track baked = track();
  EXPECT_EQ(baked.keys.size(), 4U);
  EXPECT_LT(worst_error(baked,
                        [](double time) {
                          const Blade held = at_yaw(360 * time);
                          return Blade{{0, 1.2, 0}, held.tip - held.base + bake::Point{0, 1.2, 0}};
                        }),
            0.005);
}

TEST_F(Baking, TakesAStepInItsLastTenThousandth) {
  animate(1, "rotation", "STEP", {0.1F, 0.3F, 1}, yaws({0, 90, 90}));
  const sim::Track baked = track();
  ASSERT_EQ(baked.keys.size(), 4U);
  EXPECT_EQ(baked.keys[1].time, Decimal{2999});
  EXPECT_LT(worst_error(baked, [](double time) { return at_yaw(time < 0.3 ? 0 : 90); }), 0.001);
}

TEST_F(Baking, GivesAValidTrackForAStepRightRound) {
  animate(1, "rotation", "STEP", {0, 0.5, 1}, yaws({0, 180, 180}));
  EXPECT_EQ(track().keys.size(), 5U);
}

TEST_F(Baking, FollowsCubicTangentsAndAParentsScale) {
  // z = t^3 over two seconds.
  animate(0, "translation", "CUBICSPLINE", {0, 2}, {0, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9});
  animate(0, "scale", "LINEAR", {0, 2}, {1, 1, 1, 3, 1, 2});
  const std::vector<float> turn = yaws({30});
  gltf["nodes"][1]["rotation"] = turn;
  request.scale = 0.5;
  EXPECT_LT(
      worst_error(track(),
                  [](double time) {
                    const auto moved = [&](const bake::Point& p) {
                      return bake::Point{p.x * (1 + 2 * time), p.y, p.z * (1 + time) + 8 * time * time * time} * 0.5;
                    };
                    return Blade{moved(at_yaw(30).base), moved(at_yaw(30).tip)};
                  }),
      0.005);
}

TEST_F(Baking, ReadsPackedAndSparseRotations) {
  animate(1, "rotation", "LINEAR", {0, 1}, yaws({0, 0}));
  const std::size_t packed = add_accessor<std::int16_t>({0, 0, 0, 32767, 0, 0, 0, 32767}, "VEC4", 5122);
  const std::size_t place = add_accessor<std::uint16_t>({1, 0}, "SCALAR", 5123);
  const std::size_t value = add_accessor<std::int16_t>({0, 23170, 0, 23170}, "VEC4", 5122);
  gltf["accessors"][packed]["sparse"] = {
      {"count", 1}, {"indices", {{"bufferView", place}, {"componentType", 5123}}}, {"values", {{"bufferView", value}}}};
  gltf["animations"][0]["samplers"][0]["output"] = packed;
  EXPECT_LT(worst_error(track(), [](double time) { return at_yaw(90 * time); }), 0.005);
}

TEST_F(Baking, TurnsRootMotionIntoAMotionThatCarriesTheBladeToItsVictim) {
  // The character stands 7 m from the origin of its scene.
  animate(0, "translation", "LINEAR", {0, 0.25, 0.5, 1}, {7, 0, 0, 7, 0, 0, 7, 0.1F, 2, 6, 0, 2});
  request.root = "root";
  request.moveset = "sword";
  request.state = "slash";
  Fight fight{tables()};
  EXPECT_EQ(fight.tables.pack()["motions"].rows.size(), 2U);
  fight.b.position = {0, 0, 3.8};
  fight.others = {{"c", "blue", 2, {0, 0, -2}}};
  const Outcome outcome = fight.press(1, "a", "attack").play();
  EXPECT_EQ(outcome.victims(), Lines{"b"});
  EXPECT_NEAR(outcome.position("a")[0], 1, 0.005);
  EXPECT_NEAR(outcome.position("a")[2], 2, 0.005);
}

TEST_F(Baking, TurnsTheUnitAsItsRootTurnsAndKeepsTheBladeWhereTheClipHasIt) {
  // It spins 450 degrees to the model's left, on a path that bends.
  animate(0, "rotation", "LINEAR", {0, 0.25, 0.5, 1}, yaws({0, 150, 300, 450}));
  animate(0, "translation", "LINEAR", {0, 0.5, 1}, {0, 0, 0, 0, 0, 1, 2, 0, 1});
  request.root = "root";
  request.turns = true;
  request.moveset = "sword";
  request.state = "slash";
  Fight fight{tables()};
  // The arm never moves on the body, so in the unit's turned space the blade is still.
  EXPECT_LT(worst_error(track(), [](double) { return at_yaw(0); }), 0.01);
  fight.b.position = {-3.2, 0, 1};
  fight.others = {{"c", "blue", 2, {0, 0, 4}}};
  const Outcome outcome = fight.press(1, "a", "attack").play();
  EXPECT_EQ(outcome.victims(), Lines{"b"});
  EXPECT_NEAR(std::remainder(outcome.yaw("a", 15) + 150, 360), 0, 0.3);
  EXPECT_NEAR(std::remainder(outcome.yaw("a") + 450, 360), 0, 0.02);
  EXPECT_NEAR(outcome.position("a")[0], -2, 0.001);
  EXPECT_NEAR(outcome.position("a")[2], 1, 0.001);
}

TEST_F(Baking, TurnsOnTheSpotWhicheverAxisOfTheRootIsUpAndOnlyIfAsked) {
  // The root lies on its back, as one from a z-up program does, and turns 90 degrees about the vertical.
  const auto half = static_cast<float>(std::sqrt(0.5));
  animate(0, "rotation", "LINEAR", {0, 1}, {-half, 0, 0, half, -0.5, -0.5, -0.5, 0.5});
  request = {.root = "root", .moveset = "sword", .state = "slash"};
  EXPECT_TRUE(bake_as(true)->is_in_place);
  request.turns = true;
  EXPECT_FALSE(bake_as(true)->is_in_place);
  EXPECT_EQ(keys(), Lines{"sword,slash,0,1,0,0,0,90"});
}

TEST_F(Baking, GivesTheSameBladeWhateverTheScaleOfTheArmature) {
  animate(1, "rotation", "LINEAR", {0, 1}, yaws({0, 90}));
  const auto truth = [](double time) { return at_yaw(90 * time); };
  gltf["nodes"][1]["translation"][1] = 120;
  gltf["nodes"][2]["matrix"][14] = 50;
  gltf["nodes"][0]["scale"] = {0.01, 0.01, 0.01};
  EXPECT_LT(worst_error(track(), truth), 0.005);
  request.blade.tip.y = 100;
  EXPECT_THAT(keys().front(), HasSubstr("reaches 100 m; --base and --tip are not multiplied by the scale"));

  gltf["nodes"][0].erase("scale");
  request.scale = 0.01;
  EXPECT_LT(worst_error(track(), truth), 0.005);
  request.blade.tip.y = 1;
  EXPECT_THAT(keys().front(), HasSubstr("reaches only 0.01 m; --scale applies to --base and --tip too"));

  request.scale = 1;
  animate(0, "scale", "STEP", {0}, {0.01F, 0.01F, 0.01F});
  EXPECT_LT(worst_error(track(), truth), 0.005);
}

TEST_F(Baking, ReadsAChannelThatIsGivenByAPointerAndPassesOverOnlyThoseThatMoveNothing) {
  animate(1, "rotation", "LINEAR", {0, 1}, yaws({0, 90}));
  const Lines plain = keys();
  ASSERT_GT(plain.size(), 2U);
  nlohmann::json& channels = gltf["animations"][0]["channels"];
  channels[0]["target"] = pointer_to("/nodes/1/rotation");
  EXPECT_EQ(keys(), plain);
  gltf["nodes"].push_back({{"name", "cape"}});
  for (const char* place : {"/materials/0/alphaCutoff", "/nodes/1/weights", "/nodes/3/matrix"}) {
    channels[1] = {{"sampler", 0}, {"target", pointer_to(place)}};
    EXPECT_EQ(keys(), plain) << place;
  }
  for (const nlohmann::json& target :
       {pointer_to("/nodes/0/translation/1"), pointer_to("/extensions/ACME_rig/reach"), pointer_to("/nodes/9/scale"),
        nlohmann::json{{"path", "rotation"}}, nlohmann::json{{"node", 1}, {"path", "shear"}}}) {
    channels[1]["target"] = target;
    EXPECT_THAT(keys().front(), HasSubstr(R"(that Riposte cannot read, and that may move "hand")")) << target;
  }
}

TEST_F(Baking, NeedsNothingOfTheMeshes) {
  animate(1, "rotation", "LINEAR", {0, 1}, yaws({0, 90}));
  const Lines plain = keys();
  gltf["extensionsRequired"] = nlohmann::json::array({"KHR_draco_mesh_compression", "KHR_texture_basisu"});
  gltf["accessors"].push_back({{"componentType", 5123}, {"count", 3}, {"type", "SCALAR"}});
  gltf["meshes"] = nlohmann::json::parse(R"([{"primitives": [{"attributes": {}, "indices": 2}]}])");
  gltf["buffers"][1] = {{"uri", "left-behind.bin"}, {"byteLength", 4}};
  EXPECT_EQ(keys(), plain);
  EXPECT_GT(plain.size(), 2U);
}

TEST_F(Baking, UnpacksMeshopt) {
  animate(1, "rotation", "LINEAR", {0, 1}, yaws({0, 90}));
  animate(0, "translation", "LINEAR", {0, 1}, {0, 0, 0, 0, 0, 0});
  std::string turns(16, '\0');
  meshopt_encodeFilterQuat(turns.data(), 2, 8, 16, yaws({0, 90}).data());
  std::string rises(24, '\0');
  meshopt_encodeFilterExp(rises.data(), 2, 12, 20, std::vector<float>{0, 0, 0, 0, 0.5, 0}.data());
  compress(0, data.substr(0, 8), 4, "NONE");
  compress(1, turns, 8, "QUATERNION");
  compress(3, rises, 12, "EXPONENTIAL");
  gltf["accessors"][1].update({{"componentType", 5122}, {"normalized", true}});
  const auto truth = [](double time) {
    const bake::Point rise{0, time / 2, 0};
    return Blade{at_yaw(90 * time).base + rise, at_yaw(90 * time).tip + rise};
  };
  EXPECT_LT(worst_error(track(), truth), 0.005);
  nlohmann::json& packing = gltf["bufferViews"][1]["extensions"]["EXT_meshopt_compression"];
  const nlohmann::json sound = packing;
  for (const auto& [key, value] : {std::pair{"byteStride", 6}, {"byteStride", 12}, {"byteLength", 9}, {"count", -1}}) {
    packing = sound;
    packing[key] = value;
    EXPECT_THAT(keys().front(), HasSubstr("does not unpack as meshopt")) << key;
  }
}

TEST_F(Baking, RefusesAClipThatLeavesTheBladeStill) {
  gltf["nodes"].push_back({{"name", "other hand"}});
  animate(3, "rotation", "LINEAR", {0, 1}, yaws({0, 90}));
  animate(1, "rotation", "LINEAR", {0, 1}, yaws({0, 0}));
  EXPECT_THAT(keys().front(), testing::AllOf(HasSubstr(R"(never moves "hand")"),
                                             testing::EndsWith("base at 0,1.2,0.5 and its tip at 0,1.2,1.5")));
}

TEST_F(Baking, NamesWhatIsWrong) {
  animate(1, "rotation", "LINEAR", {0, 1}, yaws({0, 90}));
  const std::vector<std::tuple<std::string, nlohmann::json, std::string>> cases{
      {"/nodes/2/name", "hand.r", R"(has no node "hand"; did you mean "hand.r"?)"},
      {"/nodes/1/name", "hand", R"(did you mean "hand#1"?)"},
      {"/nodes/2/children", nlohmann::json::array({0}), "its own parent"},
      {"/nodes/2/children", nlohmann::json::array({9}), "node 9 is missing"},
      {"/nodes/0/scale", {100, 100, 100}, "give --scale"},
      {"/nodes/0/rotation", {0, 0, 0, 0}, "puts the node nowhere"},
      {"/accessors/1/count", 1000, "accessor 1 does not hold"},
      {"/accessors/1/count", 1, "does not have a value for each time"},
      {"/bufferViews/1/byteOffset", 4000, "buffer view 1 is not within its buffer"},
      {"/nodes/1/translation", {0, 1}, "the transform of node 1 is malformed"},
      {"/nodes/1/children/0", "hand", "the children of node 1 are malformed"},
      {"/animations/0/samplers/0/output", -1, "names no accessor"},
      {"/nodes/2/skin", 0, "a skinned mesh, which its bones move"},
      {"/nodes/0/scale", {0, 0, 0}, R"(scales "hand" to nothing)"},
      {"/extensionsRequired/0", "ACME_rig", R"(requires the extension "ACME_rig")"},
      {"/animations/0/channels/1", gltf["animations"][0]["channels"][0], "two channels"},
      {"/asset/version", "1.0", "is not of glTF 2.0"},
      {"/animations/0/samplers/0/input", 7, "accessor 7 does not hold"},
      {"/animations/0/samplers/0/interpolation", "SMOOTH", "no linear, step or cubic sampler"},
      {"/animations/1", {{"name", "Other"}}, "has 2 clips; choose one with --clip"},
  };
  const nlohmann::json sound = gltf;
  for (const auto& [place, value, wanted] : cases) {
    gltf = sound;
    gltf[nlohmann::json::json_pointer(place)] = value;
    EXPECT_THAT(bake_as(true).error().message, HasSubstr(wanted));
  }
}

}  // namespace
}  // namespace riposte::test
