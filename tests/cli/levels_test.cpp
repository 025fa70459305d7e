#include "pack/load/levels.hpp"

#include <gmock/gmock.h>

#include "support/fbx.hpp"
#include "support/host/admin.hpp"
#include "support/host/process.hpp"
#include "support/levels/mesh.hpp"
#include "support/sheets.hpp"

// `riposte content level`, and what becomes of a level afterwards.

namespace riposte::test {
namespace {

using testing::HasSubstr;

class LevelImport : public testing::Test {
 protected:
  LevelImport() { std::filesystem::copy(source_path("tests/packs/duel"), pack); }

  /// A glTF file with these nodes at its root. Mesh 0 is a level square that reaches 1 each way.
  std::string gltf(const std::string& nodes) const {
    const std::array<float, 18> square{-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, -1, 1, 0, 1, -1, 0, 1};
    write_text(folder / "model.bin", {reinterpret_cast<const char*>(square.data()), sizeof square});
    Json model = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-1, 0, -1], "max": [1, 0, 1]}],
      "bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{"uri": "model.bin", "byteLength": 72}]})");
    model["nodes"] = Json::parse(R"([{"name": "ground", "mesh": 0, "scale": [10, 1, 10]})" + nodes + "]");
    for (std::size_t i = 0; i < model["nodes"].size(); ++i) model["scenes"][0]["nodes"].push_back(i);
    return saved("model.gltf", model.dump());
  }

  std::string saved(const std::string& name, const std::string& text) const {
    write_text(folder / name, text);
    return folder / name;
  }

  static Finished import(const std::string& model, std::vector<std::string> more) {
    more.insert(more.begin(), {"content", "level", model, "--arena", "keep"});
    return riposte(more);
  }

  static Json report_of(const std::string& model, std::vector<std::string> more = {}) {
    more.emplace_back("--json");
    const Finished done = import(model, more);
    EXPECT_EQ(done.exit, 0) << done.err;
    return Json::parse(done.out);
  }

  /// The level's name, as a test would have made it.
  static std::string name_of(const Mesh& mesh) { return pack::level_name(mesh.bytes()); }

  std::string rows_of(const char* table) const {
    return read_text(fmt::format("{}/generated/imports/{}.csv", pack, table));
  }
  pack::Pack read_back() const { return checked(riposte::import::read_folder(pack)); }

  /// A unit runs toward +x for a second.
  std::string walk() const {
    return saved("walk.json", R"({"ticks": 60, "arena": "keep", "inputs": [{"tick": 1, "unit": "a", "move": [1, 0]}],
      "units": [{"name": "a", "unit": "red", "team": 1, "position": [0, 0, 0]}]})");
  }
  double walk_on(const std::string& content) const {
    const Finished run = riposte({"run", walk(), "--content", content, "--quiet"});
    EXPECT_EQ(run.err, "");
    return Json::parse(run.out)["units"][0]["position"][0];
  }

  TempFolder folder;
  std::string pack = folder / "pack";
  Mesh room = Mesh().floor(10).wall(3, -9, 3, 9);
};

TEST_F(LevelImport, PlacesEachInstanceWithXNegatedAndReportsTheSize) {
  const std::string model = gltf(R"(, {"name": "shelf", "mesh": 0, "translation": [4, 2, 5]})");
  const Json report = report_of(model);
  const Mesh same = Mesh()
                        .quad({10, 0, -10}, {-10, 0, -10}, {-10, 0, 10}, {10, 0, 10})
                        .quad({-3, 2, 4}, {-5, 2, 4}, {-5, 2, 6}, {-3, 2, 6});
  EXPECT_EQ(report["level"], name_of(same));
  EXPECT_EQ(report_of(saved("same.obj", same.obj()))["level"], name_of(same));
  EXPECT_THAT(import(model, {}).out,
              HasSubstr("20.0 m wide, 2.0 m high and 20.0 m deep; 4 triangles; nothing is written"));
}

TEST_F(LevelImport, TakesTheUnitAndTheAxesThatAnFbxFileStates) {
  const std::string model = saved("model.fbx", fbx_header() + R"(Objects:  {
  Geometry: 1, "Geometry::ramp", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,900,0,0,0,800,100
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::ramp", "Mesh" {
    Version: 232
  }
  Model: 3, "Model::spawn", "Null" {
    Version: 232
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",100,200,25
      P: "team", "int", "Integer", "U",2
    }
  }
}
Connections:  {
  C: "OO",2,0
  C: "OO",3,0
  C: "OO",1,2
}
)");
  EXPECT_EQ(report_of(model, {"--into", pack})["level"], name_of(Mesh().triangle({0, 0, 0}, {-9, 0, 0}, {0, 1, -8})));
  EXPECT_THAT(rows_of("spawn_points"), HasSubstr("keep,2,-1,0.25,-2,0,spawn"));
}

TEST_F(LevelImport, WarnsOfALevelOnItsSideThoughItsWallsPassForFloors) {
  for (const double z : {-9, -3, 3, 9}) room.wall(-10, z, 10, z);
  EXPECT_THAT(import(saved("room.obj", room.obj()), {"--up", "z"}).err, HasSubstr("on its side"));
}

TEST_F(LevelImport, RefusesTwoMarkersOfOneNameInAnObjFile) {
  const auto with_second = [&](const std::string& name) {
    return saved("room.obj", room.obj() + "o @spawn\r\nv 0 0 0\nv 1 0 0\nv 0 0 1\nf -3 -2 -1\no " + name +
                                 "\nv 5 0 0\nv 6 0 0\nv 5 0 1\nf -3 -2 -1\n");
  };
  EXPECT_THAT(import(with_second("@spawn"), {}).err, HasSubstr(R"(two objects named "@spawn")"));
  EXPECT_EQ(report_of(with_second("@spawn.001"))["rows"]["spawn_points"], 2);
}

TEST_F(LevelImport, KeepsAKillHeightThatWasTyped) {
  std::filesystem::create_directory(pack);
  write_text(pack + "/arenas.csv", "id,kill_height\nkeep,-3\n");
  report_of(saved("deep.obj", room.floor(50, -60).obj()), {"--into", pack});
  const pack::Pack read = read_back();
  EXPECT_EQ(read["arenas"].rows.at(0).text("kill_height"), "-3");
  EXPECT_EQ(read["arenas"].rows.at(0).text("level"), name_of(room));
}

TEST_F(LevelImport, GivesClientsTheModelWithoutItsMarkersUnlessToldNotTo) {
  const std::string model = gltf(R"(, {"name": "@zone_hill", "mesh": 0})");
  EXPECT_EQ(report_of(model, {"--into", pack, "--scale", "2"})["model"], "models/keep_level/keep_level.gltf");
  EXPECT_EQ(read_text(pack + "/models/keep_level/model.bin"), read_text(folder / "model.bin"));
  const pack::Pack drawn = read_back();
  EXPECT_EQ(drawn["arenas"].rows.at(0).text("model"), "keep_level");
  EXPECT_EQ(drawn["models"].rows.at(0).text("scale"), "2");
  EXPECT_EQ(drawn["models"].rows.at(0).text("hide"), "@*");
  EXPECT_EQ(riposte({"content", "check", pack}).err, "");

  EXPECT_EQ(report_of(model, {"--into", pack, "--no-model"})["model"], Json());
  const pack::Pack bare = read_back();
  EXPECT_FALSE(bare["arenas"].rows.at(0).has("model"));
  EXPECT_TRUE(bare["models"].rows.empty());
}

TEST_F(LevelImport, TakesThePlaceOfTheModelThatAnExportOrASqlitePackHolds) {
  const std::string model = gltf("");
  report_of(model, {"--into", pack, "--scale", "2"});
  for (const auto& [command, copy] : {std::pair{"export", folder / "copy"}, {"import", folder / "pack.db"}}) {
    ASSERT_EQ(riposte({"content", command, pack, "--out", copy}).exit, 0);
    report_of(model, {"--into", copy, "--scale", "3"});
    EXPECT_THAT(riposte({"content", "diff", pack, copy}).out, HasSubstr("models[keep_level].scale 2 -> 3"));
    report_of(model, {"--into", copy, "--no-model"});
    EXPECT_THAT(riposte({"content", "diff", pack, copy}).out,
                testing::AllOf(HasSubstr("arenas[keep].model"), HasSubstr("models[keep_level] removed")));
  }
}

TEST_F(LevelImport, GivesAPackWhoseExportedWorkbookNamesItsFolderOfLevels) {
  ASSERT_EQ(import(saved("room.obj", room.obj()), {"--into", pack}).exit, 0);
  EXPECT_THAT(riposte({"content", "export", pack, "--out", folder / "pack.xlsx"}).err,
              HasSubstr("part of the pack: levels\n"));
}

TEST_F(LevelImport, MakesTheFolderOfANewLayerButNoFileOfAPack) {
  const std::string model = saved("room.obj", room.obj());
  for (const char* layer : {"pack.v2", "my pack 1.1", "new/layer"})
    EXPECT_EQ(import(model, {"--into", folder / layer}).exit, 0) << layer;
  for (const char* file : {"lost.db", "lost.xlsx"})
    EXPECT_THAT(import(model, {"--into", folder / file}).err, HasSubstr("No such file"));
}

TEST_F(LevelImport, WarnsOfAScaleOrAnAxisThatLooksWrongAndCanCorrectThem) {
  const std::string model = saved("room.obj", room.obj());
  EXPECT_EQ(import(model, {}).err, "");
  EXPECT_THAT(import(model, {"--scale", "100"}).err, HasSubstr("--scale 0.01"));
  EXPECT_THAT(import(model, {"--scale", "0.01"}).err, HasSubstr("only 0.20 m across"));
  EXPECT_THAT(import(model, {"--up", "z"}).err, HasSubstr("much taller than it is deep"));
  const Finished vast = import(model, {"--scale", "1000", "--into", pack});
  EXPECT_THAT(vast.err, HasSubstr("A level keeps within 4000 m"));
  EXPECT_NE(vast.exit, 0);
  EXPECT_FALSE(std::filesystem::exists(pack + "/generated"));
}

TEST_F(LevelImport, MakesRowsOfNamedNodesAndReplacesOnlyThoseNextTime) {
  write_text(pack + "/items.csv", "id,kind\nmedkit,ammo\n");
  write_text(pack + "/variables.csv", "id\ngate\n");
  write_text(pack + "/spawn_points.csv", "arena,x,# why\nkeep,7,typed by hand\n");
  const std::string model = gltf(R"(,
    {"name": "Spawn_Team2.001", "translation": [1, 0, 2], "rotation": [0, 0.7071068, 0, 0.7071068]},
    {"name": "zone_hill", "translation": [0, 1, 0], "scale": [2, 1, 3]},
    {"name": "pickup_medkit", "translation": [3, 0, 3], "extras": {"respawn": 20}},
    {"name": "route_beat_2", "translation": [5, 0, 0]}, {"name": "route_beat_10", "translation": [6, 0, 0]},
    {"name": "trapdoor", "mesh": 0, "translation": [0, 3, 8], "extras": {"variable": "gate"}},
    {"name": "spawn_room", "mesh": 0, "translation": [0, 5, 0]})");
  EXPECT_EQ(report_of(model, {"--into", pack})["triangles"], 4);
  EXPECT_EQ(riposte({"content", "check", pack}).exit, 0);
  EXPECT_THAT(rows_of("spawn_points"), HasSubstr("keep,2,-1,0,2,-90,Spawn_Team2.001"));
  EXPECT_THAT(rows_of("zones"), HasSubstr("keep,hill,box,0,0,0,0,4,2,6,zone_hill"));
  EXPECT_THAT(rows_of("pickups"), HasSubstr("keep,medkit,-3,0,3,20,pickup_medkit"));
  EXPECT_THAT(rows_of("patrol_stops"), HasSubstr("keep,beat,10,-6,0,0,route_beat_10"));
  EXPECT_THAT(rows_of("solids"), HasSubstr("gate,trapdoor"));

  EXPECT_EQ(import(gltf(""), {"--into", pack}).exit, 0);
  const pack::Pack read = read_back();
  ASSERT_EQ(read["spawn_points"].rows.size(), 1U);
  EXPECT_EQ(read["spawn_points"].rows.at(0).text("x"), "7");
  EXPECT_EQ(riposte({"content", "check", pack}).exit, 0);
}

TEST_F(LevelImport, KnowsTheNamesThatToolsGiveToCopiesAndWhatASolidIsToBlock) {
  std::string nodes =
      R"(, {"name": "@solid_fence", "mesh": 0}, {"name": "@solid_ghost", "mesh": 0, "extras": {"blocks": "none"}})";
  for (const char* name :
       {"SpawnPoint", "SpawnPoint (1)", "spawn1", "Spawn01", "level:spawn_team1", "spawner", "respawn"})
    nodes += fmt::format(R"(, {{"name": "{}"}})", name);
  const Json rows = report_of(gltf(nodes), {"--only-bodies", "*fence", "--into", pack})["rows"];
  EXPECT_EQ(rows["spawn_points"], 5);
  EXPECT_EQ(rows["solids"], 1);
  EXPECT_THAT(rows_of("solids"), HasSubstr("bodies,@solid_fence"));
}

TEST_F(LevelImport, LeavesOutNodesOrHasThemBlockOnlyBodiesOrShots) {
  const std::string model = gltf(R"(, {"name": "Leaves.1", "mesh": 0, "translation": [0, 1, 0]},
    {"name": "net", "mesh": 0, "translation": [0, 2, 0]}, {"name": "field", "mesh": 0, "translation": [0, 3, 0]},
    {"name": "glass", "mesh": 0, "translation": [0, 4, 0], "extras": {"blocks": "bodies, shots"}})");
  Mesh same = Mesh().quad({10, 0, -10}, {-10, 0, -10}, {-10, 0, 10}, {10, 0, 10});
  for (const auto& [y, blocks] : {std::pair{2.0, 1}, {3.0, 2}, {4.0, 3}}) {
    same.blocks = static_cast<sim::Blocks>(blocks);
    same.quad({1, y, -1}, {-1, y, -1}, {-1, y, 1}, {1, y, 1});
  }
  EXPECT_EQ(report_of(model, {"--skip", "leaves*", "--only-bodies", "net", "--only-shots", "field"})["level"],
            name_of(same));
  EXPECT_THAT(import(model, {"--skip", "glas"}).err,
              HasSubstr(R"(has no node that matches "glas"; did you mean "glass"?)"));
}

TEST_F(LevelImport, SaysWhatIsWrongWithAModelAndWritesNothing) {
  const auto fault_in = [&](const std::string& model) {
    const Finished done = import(model, {"--into", pack});
    EXPECT_NE(done.exit, 0);
    EXPECT_FALSE(std::filesystem::exists(pack + "/levels"));
    return done.err;
  };
  EXPECT_THAT(fault_in(saved("a.blend", "BLENDER")), HasSubstr("give a .glb, .gltf, .fbx or .obj file"));
  EXPECT_THAT(fault_in(saved("a.fbx", "nothing")), HasSubstr("cannot be read as a model"));
  EXPECT_THAT(fault_in(saved("a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 nan\nf 1 2 3\n")), HasSubstr("not a number"));
  EXPECT_THAT(fault_in(gltf(R"(, {"name": "spawn", "extras": {"team": 1.5}})")),
              HasSubstr(R"(the node "spawn" gives the team "1.5")"));
  EXPECT_THAT(fault_in(gltf(R"(, {"name": "a", "mesh": 0, "extras": {"blocks": "arrows"}})")),
              HasSubstr("give bodies, shots, sight"));
}

TEST_F(LevelImport, WorksInEveryKindOfPackAndInDiff) {
  write_text(pack + "/arenas.csv", "id\nother\n");
  write_text(pack + "/spawn_points.csv", "arena\nother\n");
  const std::string model =
      saved("room.obj", room.obj() + "g group1 @spawn_team1\nv 1 0 1\nv 2 0 1\nv 1 1 2\nf -3 -2 -1\n");
  const std::string workbook = folder / "pack.xlsx";
  const std::string database = folder / "pack.db";
  ASSERT_EQ(riposte({"content", "export", pack, "--out", workbook}).exit, 0);
  ASSERT_EQ(riposte({"content", "import", pack, "--out", database}).exit, 0);
  for (const std::string& each : {pack, workbook, database}) {
    ASSERT_EQ(import(model, {"--into", each}).exit, 0) << each;
    EXPECT_EQ(walk_on(each), 2.6) << each;
  }
  EXPECT_THAT(rows_of("spawn_points"), HasSubstr("@spawn_team1"));
  EXPECT_EQ(riposte({"content", "diff", pack, workbook}).exit, 0);
  EXPECT_EQ(riposte({"content", "diff", pack, database}).exit, 0);
  std::filesystem::create_directory(folder / "elsewhere");
  const std::string copy = folder / "elsewhere/copy";
  ASSERT_EQ(riposte({"content", "export", database, "--out", copy}).exit, 0);
  EXPECT_EQ(walk_on(copy), walk_on(pack));

  ASSERT_EQ(import(saved("room.obj", room.wall(2, -9, 2, 9).obj()), {"--into", copy}).exit, 0);
  EXPECT_THAT(riposte({"content", "diff", database, copy}).out,
              testing::AllOf(HasSubstr("arenas[keep].level"), HasSubstr(name_of(room)), HasSubstr("spawn_points"),
                             HasSubstr("removed")));
}

TEST_F(LevelImport, GivesAPackThatNamesALevelFileWhichIsLostOrChanged) {
  ASSERT_EQ(import(saved("room.obj", room.obj()), {"--into", pack}).exit, 0);
  const std::filesystem::path file = pack::level_path(pack, name_of(room));
  write_text(file, read_text(file) + '\n');
  EXPECT_THAT(riposte({"content", "check", pack}).err, HasSubstr("has been changed or damaged"));
  std::filesystem::remove(file);
  EXPECT_THAT(riposte({"content", "check", pack}).err, HasSubstr("its file is levels/" + name_of(room)));
}

TEST_F(LevelImport, GivesRecordingsThatNeedNoOtherFileAndThatShowAChangeOfLevel) {
  ASSERT_EQ(import(saved("room.obj", room.obj()), {"--into", pack}).exit, 0);
  const std::string recording = folder / "walk.rpl";
  ASSERT_EQ(riposte({"run", walk(), "--content", pack, "--record", recording}).exit, 0);
  std::filesystem::remove_all(pack + "/levels");
  EXPECT_EQ(riposte({"replay", "verify", recording}).exit, 0);
  const std::string branch = folder / "branch";
  ASSERT_EQ(riposte({"replay", "branch", recording, "--tick", "10", "--out", branch}).err, "");
  EXPECT_EQ(Json::parse(riposte({"run", branch, "--quiet"}).out)["units"][0]["position"][0], 2.6);

  ASSERT_EQ(import(saved("room.obj", room.wall(2, -9, 2, 9).obj()), {"--into", pack}).exit, 0);
  const Finished changed = riposte({"replay", "verify", recording, "--content", pack});
  EXPECT_EQ(changed.exit, 1);
  EXPECT_THAT(changed.out, HasSubstr("arenas[keep].level"));
}

TEST_F(LevelImport, OfTheHallsModelGivesTheBuiltInLevel) {
  EXPECT_EQ(report_of(source_path("packs/models/hall.obj"))["level"], pack::level_name(hall_level()->bytes()));
}

}  // namespace
}  // namespace riposte::test
