#include "bake/draft/draft.hpp"

#include <gmock/gmock.h>

#include "content/baking.hpp"
#include "pack/load/source_cells.hpp"
#include "support/host/admin.hpp"
#include "support/host/process.hpp"
#include "support/sheets.hpp"

// `riposte content draft`.

namespace riposte::test {
namespace {

using testing::HasSubstr;

/// The arm of `Baking` swings from 0.3 to 0.5 of each clip, after a slow wind-up.
class Drafting : public Baking {
 protected:
  Drafting() { animate(1, "rotation", "LINEAR", {0, 0.3F, 0.5F, 1}, yaws({-60, -80, 80, 20})); }

  void name_clips(const Lines& names) {
    const nlohmann::json clip = gltf["animations"][0];
    gltf["animations"].clear();
    for (const std::string& name : names) gltf["animations"].emplace_back(clip)["name"] = name;
  }

  /// A stick that reaches that far along the hand's y.
  void hold(std::size_t hand, const std::string& name, float reach) {
    const std::size_t places =
        add_accessor(std::vector<float>{0, -0.1F, 0, 0.01F, reach, 0, -0.01F, reach, 0}, "VEC3", 5126);
    gltf["meshes"].push_back({{"primitives", {{{"attributes", {{"POSITION", places}}}}}}});
    gltf["nodes"][hand]["children"].push_back(gltf["nodes"].size());
    gltf["nodes"].push_back({{"name", name}, {"mesh", gltf["meshes"].size() - 1}});
  }

  Result<bake::Draft> draft() { return bake::draft_unit(*model_as(true), asked); }

  static Lines plays(const bake::Draft& made) {
    Lines lines;
    for (const bake::Draft::State& state : made.states) lines.push_back(state.id + '=' + state.clip);
    return lines;
  }

  static std::string first_cell(const bake::Draft& made, const char* name, const char* column) {
    const pack::SourceTable& table = *std::ranges::find(made.tables, name, &pack::SourceTable::name);
    return std::string(cell_of(table, table.rows.front(), column));
  }

  bake::DraftRequest asked{.unit = "hero", .file = "hero.glb"};
};

TEST_F(Drafting, OpensTheWindowWhileTheBladeIsFastAndStandsInForMissingClips) {
  const bake::Draft made = *draft();
  EXPECT_EQ(plays(made), (Lines{"idle=Swing", "run=Swing", "flinch=Swing", "death=Swing", "swing=Swing"}));
  EXPECT_EQ(first_cell(made, "hitboxes", "opens"), "0.3");
  EXPECT_EQ(first_cell(made, "hitboxes", "closes"), "0.5");
  EXPECT_THAT(made.warnings,
              testing::IsSupersetOf({HasSubstr("the blade is a guess"), HasSubstr("named for the state death")}));
}

TEST_F(Drafting, ChoosesClipsByTheirNamesAndOneThingForEachHand) {
  name_clips({"2H_Melee_Attack_Spin", "2H_Melee_Idle", "Block_Attack", "Block_Hit", "Death_A_Pose", "DeathB", "Hit_A",
              "Idle", "Running_Strafe_Left", "Running_A", "Walk", "1H_Melee_Attack_Chop"});
  gltf["nodes"][0]["children"].push_back(3);
  gltf["nodes"].push_back({{"name", "mixamorig:LeftHand"}, {"translation", {0.5, 1, 0}}});
  hold(2, "Mug", 0.2F);
  hold(2, "2H_Axe", 2);
  hold(2, "1H_Axe", 0.8F);
  hold(3, "1H_Axe_Offhand", 0.8F);
  hold(3, "RoundShield", 0.4F);
  const bake::Draft made = *draft();
  EXPECT_EQ(plays(made), (Lines{"idle=Idle", "run=Running_A", "flinch=Hit_A", "death=DeathB",
                                "chop=1H_Melee_Attack_Chop", "spin=2H_Melee_Attack_Spin"}));
  EXPECT_EQ(made.blade, "1H_Axe");
  EXPECT_NEAR(made.blade_length, 0.8, 0.001);
  EXPECT_EQ(first_cell(made, "models", "hide"), "1H_Axe_Offhand; 2H_Axe; Mug");

  asked = {"hero", {"Block_Attack"}, {{"run", "Walk"}}, "2H_Axe", 1, "hero.glb"};
  const bake::Draft chosen = *draft();
  EXPECT_EQ(plays(chosen), (Lines{"idle=Idle", "run=Walk", "flinch=Hit_A", "death=DeathB", "block=Block_Attack"}));
  EXPECT_EQ(first_cell(chosen, "models", "hide"), "1H_Axe; 1H_Axe_Offhand; Mug; RoundShield");
}

TEST(DraftingTheDuelist, SaysWhichWayAScaleIsWrong) {
  const bake::Model model = *bake::Model::open(source_path("docs/tutorial/duelist.glb"));
  EXPECT_THAT(bake::draft_unit(model, {.unit = "hero", .scale = 100}).error().message, HasSubstr("such as 0.01"));
  EXPECT_THAT(bake::draft_unit(model, {.unit = "hero", .scale = 0.01}).error().message, HasSubstr("such as 100"));
}

TEST_F(Drafting, SaysWhatItCannotFind) {
  name_clips({"Idle"});
  EXPECT_THAT(draft().error().message, HasSubstr("no clip that looks like an attack; choose one with --attack"));
  name_clips({"Take 001"});
  EXPECT_EQ(plays(*draft()).back(), "take_001=Take 001");
  asked.attacks = {"Take 1"};
  EXPECT_THAT(draft().error().message, HasSubstr(R"(did you mean "Take 001"?)"));
  gltf["nodes"][2]["name"] = "claw";
  EXPECT_THAT(draft().error().message, HasSubstr("give the one that strikes with --weapon"));
}

TEST_F(Drafting, CopiesTheFilesBesideAModelButNoneFromElsewhere) {
  const std::string pack = folder / "new/pack.xlsx";
  std::filesystem::create_directory(folder / "new");
  const auto draft_with_image = [&](const char* uri) {
    gltf["images"] = {{{"uri", uri}}};
    EXPECT_TRUE(model_as(false));
    std::filesystem::rename(folder / "model", folder / "Big Hero.gltf");
    return riposte({"content", "draft", folder / "Big Hero.gltf", "--into", pack});
  };
  EXPECT_THAT(draft_with_image("../photo.png").err, HasSubstr("which is outside its own folder"));
  EXPECT_TRUE(std::filesystem::is_empty(folder / "new"));
  write_text(folder / "skin.png", "image");
  EXPECT_EQ(draft_with_image("skin.png").exit, 0);
  EXPECT_EQ(read_text(folder / "new/models/big_hero/skin.png"), "image");
  EXPECT_EQ(riposte({"content", "check", pack}).err, "");
  EXPECT_THAT(draft_with_image("skin.png").err, HasSubstr("a draft goes into a folder or a new .xlsx workbook"));
}

TEST(DraftingTheDuelist, AddsAFighterToAPackAndChangesNothingThatWasTyped) {
  const TempFolder folder;
  const std::string pack = folder / "pack";
  std::filesystem::copy(source_path("tests/packs/duel"), pack);
  const Lines command{"content", "draft", source_path("tests/content/models/duelist.fbx"), "--into", pack, "--json"};
  const Finished done = riposte(command);
  ASSERT_EQ(done.err, "");
  const Json report = Json::parse(done.out);
  EXPECT_EQ(report["blade"], "sword");
  EXPECT_NEAR(report["height"].get<double>(), 1.74, 0.02);
  EXPECT_EQ(riposte({"content", "check", pack}).err, "");
  const Json changes = Json::parse(riposte({"content", "diff", source_path("tests/packs/duel"), pack, "--json"}).out);
  for (const Json& change : changes["changes"]) {
    const bool is_new_setting = change["table"] == "settings" && change["was"].is_null();
    EXPECT_TRUE(change["change"] == "added" || is_new_setting) << change;
  }

  // Its AI closes in from 8 m, and kills a unit that stands still.
  write_text(folder / "fight.json",
             R"({"ticks": 900, "expect": [{"event": "death", "times": 1}, {"unit": "b", "state": "death"}],
    "units": [{"name": "a", "unit": "duelist", "team": 1, "position": [0, 0, 0], "ai": "duelist"},
              {"name": "b", "unit": "duelist", "team": 2, "position": [0, 0, 8]}]})");
  const Finished fight = riposte({"test", folder / "fight.json", "--content", pack});
  EXPECT_EQ(fight.exit, 0) << fight.out << fight.err;

  const std::string states = read_text(pack + "/states.csv");
  EXPECT_THAT(riposte(command).err,
              HasSubstr(R"(has "duelist" in the table movesets already, so nothing was written)"));
  EXPECT_EQ(read_text(pack + "/states.csv"), states);
}

}  // namespace
}  // namespace riposte::test
