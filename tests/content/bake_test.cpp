#include "bake/bake.hpp"

#include <numbers>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "bake/hurtboxes.hpp"
#include "pack/compile/compile.hpp"
#include "support/host/process.hpp"
#include "support/paths.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

using bake::Blade;
using testing::HasSubstr;

constexpr double pi = std::numbers::pi;

/// A root, an arm at a height of 1.2 m, and a hand 0.5 m along it; and one clip, to be given its channels.
class Baking : public testing::Test {
 protected:
  template <class Number>
  std::size_t add_accessor(const std::vector<Number>& numbers, const std::string& type, int component) {
    const std::size_t width = type == "SCALAR" ? 1 : std::stoul(type.substr(3));
    gltf["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", numbers.size() * sizeof(Number)}});
    gltf["accessors"].push_back({{"bufferView", gltf["bufferViews"].size() - 1},
                                 {"componentType", component},
                                 {"count", numbers.size() / width},
                                 {"type", type},
                                 {"normalized", component != 5126}});
    data.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
    return gltf["accessors"].size() - 1;
  }

  void animate(int node, const std::string& path, const std::string& how, const std::vector<float>& times,
               const std::vector<float>& values) {
    nlohmann::json& clip = gltf["animations"][0];
    const std::size_t input = add_accessor(times, "SCALAR", 5126);
    clip["channels"].push_back({{"sampler", clip["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    clip["samplers"].push_back({{"input", input},
                                {"output", add_accessor(values, path == "rotation" ? "VEC4" : "VEC3", 5126)},
                                {"interpolation", how}});
  }

  static std::vector<float> yaws(std::initializer_list<double> degrees) {
    std::vector<float> values;
    for (const double each : degrees)
      values.insert(values.end(), {0, static_cast<float>(std::sin(each * pi / 360)), 0,
                                   static_cast<float>(std::cos(each * pi / 360))});
    return values;
  }

  /// Where the blade is in the simulation's space, with the arm at that yaw in the model's.
  static Blade at_yaw(double degrees) {
    const bake::Point along{-std::sin(degrees * pi / 180), 0, std::cos(degrees * pi / 180)};
    return {along * 0.5 + bake::Point{0, 1.2, 0}, along * 1.5 + bake::Point{0, 1.2, 0}};
  }

  Result<bake::Model> model_as(bool is_binary) {
    gltf["buffers"][0] = {{"byteLength", data.size()}};
    if (!is_binary) gltf["buffers"][0]["uri"] = "the%20data+.bin";
    std::string text = gltf.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
    write_text(folder / "the data+.bin", data + "padding");
    write_text(folder / "model",
               is_binary ? fmt::format("glTF{}{}{}JSON{}{}BIN{}{}", word(2), word(28 + text.size() + data.size()),
                                       word(text.size()), text, word(data.size()), '\0', data)
                         : text);
    return bake::Model::open(folder / "model");
  }

  Result<bake::Baked> bake_as(bool is_binary) {
    const Result<bake::Model> model = model_as(is_binary);
    return model ? bake::bake(*model, request) : model.error();
  }

  /// Each row of the track.
  Lines keys() {
    const Result<bake::Baked> baked = bake_as(true);
    if (!baked) return {baked.error().message};
    Lines lines;
    for (const pack::SourceRow& row : baked->tables.at(0).rows)
      lines.push_back(fmt::format("{}", fmt::join(row.cells, ",")));
    return lines;
  }

  /// Stores a buffer view as EXT_meshopt_compression does. Its own buffer is then one that has no bytes.
  void compress(std::size_t view, const std::string& bytes, std::size_t stride, const std::string& filter) {
    const std::size_t count = bytes.size() / stride;
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(count, stride));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), bytes.data(), count, stride));
    gltf["buffers"][1] = {{"byteLength", 1 << 20}, {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}};
    gltf["bufferViews"][view] = {{"buffer", 1}, {"byteLength", bytes.size()}};
    gltf["bufferViews"][view]["extensions"]["EXT_meshopt_compression"] = {{"buffer", 0},
                                                                          {"byteOffset", data.size()},
                                                                          {"byteLength", packed.size()},
                                                                          {"byteStride", stride},
                                                                          {"count", count},
                                                                          {"mode", "ATTRIBUTES"},
                                                                          {"filter", filter}};
    data.append(packed.begin(), packed.end());
    gltf["extensionsRequired"] = nlohmann::json::array({"EXT_meshopt_compression"});
  }

  static nlohmann::json pointer_to(const std::string& place) {
    return {{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", place}}}}}};
  }

  /// The duel, with the baked rows as `slash`.
  Tables tables() {
    const Result<bake::Baked> baked = bake_as(true);
    if (!baked) throw std::runtime_error(baked.error().message);
    Tables made;
    made.remove("track_keys", "track=arc").set("hitboxes", "state=slash", "opens=, closes=");
    return with_rows(made, baked->tables);
  }

  static Tables with_rows(Tables made, const std::vector<pack::SourceTable>& baked) {
    for (const pack::SourceTable& table : baked) {
      for (const pack::SourceRow& row : table.rows) {
        std::string cells;
        for (std::size_t i = 0; i < row.cells.size(); ++i)
          cells += fmt::format("{}={},", table.header.cells[i], row.cells[i]);
        made.add(table.name, cells);
      }
    }
    return made;
  }

  sim::Track track() { return pack::compile(tables().pack(), 60).tracks.front(); }

  /// Of the simulation's own blade, at and between the times that a table can hold.
  static double worst_error(const sim::Track& track, const std::function<Blade(double)>& truth) {
    const auto point = [](const Vec3& v) {
      return bake::Point{static_cast<double>(v.x.raw), static_cast<double>(v.y.raw), static_cast<double>(v.z.raw)} *
             (1.0 / Fixed::unit);
    };
    double worst = 0;
    for (std::size_t i = 1; i < track.keys.size(); ++i) {
      const std::int64_t from = 3 * track.keys[i - 1].time.raw;
      const std::int64_t thirds = 3 * track.keys[i].time.raw - from;
      for (std::int64_t third = 0; third < (thirds == 3 ? 1 : thirds); ++third) {
        const sim::Pose pose = track.arcs[i].pose(Fixed::ratio(third, thirds));
        const Blade wanted = truth(static_cast<double>(from + third) / 30'000);
        worst = std::max({worst, length(point(pose.base) - wanted.base), length(point(pose.tip()) - wanted.tip)});
      }
    }
    return worst;
  }

  TempFolder folder;
  nlohmann::json gltf =
      nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "animations": [{"name": "Swing"}], "nodes": [
    {"name": "root", "children": [1]}, {"name": "arm", "translation": [0, 1.2, 0], "children": [2]},
    {"name": "hand", "matrix": [1,0,0,0, 0,0,1,0, 0,-1,0,0, 0,0,0.5,1]}]})");
  std::string data;
  bake::BakeRequest request{.track = "arc", .node = "hand", .blade = {{}, {0, 1, 0}}};
};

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
  EXPECT_EQ(bake_into(tables, "head").err.find("warning"), std::string::npos);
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
