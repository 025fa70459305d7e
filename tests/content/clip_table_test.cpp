#include <csignal>

#include <gmock/gmock.h>

#include "import/save_watch.hpp"
#include "support/host/admin.hpp"
#include "support/host/process.hpp"
#include "support/sheets.hpp"

// `riposte content bake PACK`, and how generated rows go with typed ones.

namespace riposte::test {
namespace {

using testing::HasSubstr;

class ClipTables : public testing::Test {
 protected:
  ClipTables() {
    std::filesystem::create_directory(pack);
    write_text(model, read_text(source_path("docs/tutorial/fencer.gltf")));
    type("attributes", "id,hp\nfencer,100");
    type("units", "id,attributes,moveset,model\nfencer,fencer,rapier,fencer");
    type("movesets", "id,initial\nrapier,idle");
    type_states("");
    type("skills", "id\nlunge");
    type("unit_skills", "unit,slot,skill\nfencer,main,lunge");
    type("hitboxes", "moveset,state,track\nrapier,lunge,arc");
    type("models", "id,file,root\nfencer,fencer.gltf,root");
    type_clips("rapier,lunge,fencer,Lunge,arc,hand.r,1");
  }

  void type(const std::string& table, const std::string& text) const {
    write_text(pack + '/' + table + ".csv", text + '\n');
  }
  void type_states(const std::string& duration) const {
    type("states", "moveset,id,duration,on_end,slot,on_press:attack\nrapier,idle,1,,,lunge\nrapier,lunge," + duration +
                       ",idle,main,");
  }
  void type_clips(const std::string& rows) const {
    type("clips", "moveset,state,model,clip,track,blade,tip_z\n" + rows);
  }
  void raise_the_arm() const { write_text(model, replaced(read_text(model), "1.3, 0]", "1.5, 0]")); }

  static void bake(const std::string& path) {
    const Finished done = riposte({"content", "bake", path});
    EXPECT_EQ(done.exit, 0) << done.err;
  }
  static std::string check(const std::string& path) { return riposte({"content", "check", path}).err; }

  /// Of the last row whose first cell is `first`.
  static std::string cell(const std::string& path, const char* table, const char* first, const char* column) {
    const pack::Pack read =
        checked(path.ends_with(".xlsx") ? import::read_spreadsheet(path) : import::read_folder(path));
    const auto rows = read[table].starting_with(first);
    return rows.empty() ? "no row" : std::string(rows.back().text(column));
  }

  TempFolder folder;
  std::string pack = folder / "pack";
  std::string model = pack + "/fencer.gltf";
  std::string workbook = folder / "book/pack.xlsx";
};

TEST_F(ClipTables, GiveDurationsAnimationsBladesAndMotionsWithoutTouchingATypedFile) {
  EXPECT_THAT(check(pack), testing::AllOf(HasSubstr("column duration: is required"),
                                          HasSubstr("is stale: it has not been baked; run `riposte content bake")));
  const std::string typed = read_text(pack + "/states.csv");
  bake(pack);
  EXPECT_EQ(check(pack), "");
  EXPECT_EQ(read_text(pack + "/states.csv"), typed);
  EXPECT_EQ(cell(pack, "states", "rapier", "duration"), "0.8");
  EXPECT_EQ(cell(pack, "states", "rapier", "animation"), "Lunge");
  EXPECT_EQ(cell(pack, "motions", "rapier", "z"), "0.6");
  const Finished single =
      riposte({"content", "bake", model, "--node", "hand.r", "--tip", "0,0,1", "--track", "arc", "--root", "root"});
  EXPECT_THAT(read_text(pack + "/generated/clips/track_keys.csv"), testing::EndsWith('\n' + single.out));
}

TEST_F(ClipTables, GiveWayToWhatIsTyped) {
  bake(pack);
  type_states("0.5");
  type("motions", "moveset,state,z\nrapier,lunge,2");
  EXPECT_EQ(cell(pack, "states", "rapier", "duration"), "0.5");
  EXPECT_EQ(cell(pack, "motions", "rapier", "z"), "2");
  EXPECT_EQ(check(pack), "");

  type("motions", "moveset,state,stop_distance\nrapier,lunge,0.3");
  EXPECT_EQ(cell(pack, "motions", "rapier", "z"), "0.6");
  EXPECT_EQ(cell(pack, "motions", "rapier", "stop_distance"), "0.3");

  type("track_keys", "track,time,base_x,base_y,base_z,tip_x,tip_y,tip_z\narc,0,0,7,0,0,7,1");
  EXPECT_EQ(cell(pack, "track_keys", "arc", "base_y"), "7");
  EXPECT_THAT(check(pack), HasSubstr(R"(row 2: "arc" hides what the table clips bakes)"));
}

TEST_F(ClipTables, GiveHurtboxesOfWhichTypedOnesTakeThePlaceOfAPart) {
  type("models", "id,file,root,hurtboxes\nfencer,fencer.gltf,root,\"shoulder.r,arm,0.1; hand.r,hand,0.05\"");
  bake(pack);
  EXPECT_EQ(cell(pack, "hurtboxes", "fencer", "track"), "fencer.Lunge.hand.r");
  type("hurtboxes", "unit,part,radius,base_y\nfencer,hand,0.3,1");
  EXPECT_EQ(cell(pack, "hurtboxes", "fencer", "radius"), "0.3");
  EXPECT_EQ(cell(pack, "track_keys", "fencer.Lunge.hand.r", "time"), "no row");
  EXPECT_EQ(cell(pack, "track_keys", "fencer.Lunge.shoulder.r", "time"), "1");
  EXPECT_EQ(check(pack), "");
}

TEST_F(ClipTables, AreStaleByWhatTheFilesHoldAndNotByTheirTimes) {
  bake(pack);
  const std::string states = pack + "/generated/clips/states.csv";
  for (const std::string& file : {model, states, pack + "/generated/clips/stamp.txt"})
    write_text(file, replaced(read_text(file), "\n", "\r\n"));
  type("clips", "#why,tip_z,blade,track,clip,model,state,moveset\nsame,1.0,hand.r,arc,Lunge,fencer,lunge,rapier");
  EXPECT_EQ(check(pack), "");

  const auto time = std::filesystem::last_write_time(model);
  raise_the_arm();
  std::filesystem::last_write_time(model, time);
  EXPECT_THAT(check(pack), HasSubstr("is stale: fencer.gltf has changed since the last bake"));
  EXPECT_EQ(riposte({"content", "check", pack, "--strict"}).exit, 1);
  bake(pack);
  EXPECT_EQ(cell(pack, "track_keys", "arc", "base_y"), "1.5");
  EXPECT_FALSE(std::filesystem::exists(pack + "/generated/clips/.replaced"));

  type_clips("rapier,lunge,fencer,Lunge,arc,hand.r,2");
  EXPECT_THAT(check(pack), HasSubstr("is stale: clips, models or units have changed"));
  bake(pack);
  write_text(states, "moveset,id,duration\nrapier,lunge,9\n");
  EXPECT_THAT(check(pack), HasSubstr("states.csv is not as the last bake wrote it"));
  bake(pack);
  EXPECT_EQ(read_text(pack + "/generated/clips/.replaced/states.csv"), "moveset,id,duration\nrapier,lunge,9\n");
  EXPECT_EQ(check(pack), "");
}

TEST_F(ClipTables, StayGeneratedInAnExportedWorkbookWhichABakeNeverChanges) {
  bake(pack);
  std::filesystem::create_directory(folder / "book");
  ASSERT_THAT(riposte({"content", "export", pack, "--out", workbook}).err,
              HasSubstr("part of the pack: fencer.gltf, pack.generated\n"));
  EXPECT_EQ(riposte({"content", "diff", pack, workbook}).exit, 0);
  EXPECT_EQ(check(workbook), "");
  const std::string before = read_text(workbook);
  model = folder / "book/fencer.gltf";
  raise_the_arm();
  bake(workbook);
  EXPECT_EQ(read_text(workbook), before);
  for (const std::string& path : {workbook, (folder / "book").string()}) {
    EXPECT_EQ(cell(path, "track_keys", "arc", "base_y"), "1.5");
    EXPECT_EQ(check(path), "");
  }
  EXPECT_THAT(riposte({"content", "export", ":builtin", "--out", workbook, "--replace"}).err,
              HasSubstr("pack.generated/clips: would be read along with the exported tables"));
}

TEST_F(ClipTables, GoIntoASqlitePackWithTheirModels) {
  bake(pack);
  const std::string database = folder / "pack.db";
  ASSERT_EQ(riposte({"content", "import", pack, "--out", database}).exit, 0);
  EXPECT_EQ(check(database), "");
  EXPECT_EQ(riposte({"content", "diff", pack, database}).exit, 0);
  EXPECT_THAT(riposte({"content", "bake", database}).err, HasSubstr("bake the tables that it was imported from"));
}

TEST_F(ClipTables, StayGeneratedInTheExportOfAFolderOfLayersOrOfASqlitePack) {
  type("models", "id,file,root,hurtboxes\nfencer,fencer.gltf,root,\"shoulder.r,arm,0.1\"");
  type("motions", "moveset,state,stop_distance\nrapier,lunge,0.3");
  bake(pack);
  const std::string layer = folder / "layer";
  const std::string database = folder / "pack.db";
  std::filesystem::create_directory(layer);
  write_text(layer + "/clips.csv", replaced(read_text(pack + "/clips.csv"), "hand.r,1", "hand.r,2"));
  ASSERT_EQ(riposte({"content", "bake", layer, "--content", pack}).exit, 0);
  ASSERT_EQ(riposte({"content", "import", pack, "--out", database}).exit, 0);
  for (std::vector<std::string> command : {std::vector{pack}, {pack, layer}, {database}}) {
    const TempFolder out;
    const std::string copy = out / "copy";
    command.insert(command.begin(), {"content", "export", "--out", copy});
    EXPECT_EQ(riposte(command).err, "") << command.back();
    EXPECT_EQ(check(copy), "");
    write_text(copy + "/models.csv", "id,file,root,scale,hurtboxes\nfencer,fencer.gltf,root,2,\"shoulder.r,arm,0.2\"");
    bake(copy);
    EXPECT_EQ(cell(copy, "motions", "rapier", "z"), "1.2");
    EXPECT_EQ(cell(copy, "track_keys", "arc", "base_y"), "2.6");
    EXPECT_EQ(cell(copy, "hurtboxes", "fencer", "radius"), "0.2");
    EXPECT_THAT(read_text(copy + "/motions.csv"), command.back() == layer ? HasSubstr("no rows") : HasSubstr("0.3"));
    EXPECT_THAT(read_text(copy + "/states.csv"), testing::Not(HasSubstr("Lunge")));
  }

  std::filesystem::remove(folder / "fencer.gltf");
  EXPECT_THAT(riposte({"content", "export", database, "--out", folder / "frozen"}).err,
              testing::AllOf(HasSubstr("is not in the pack's folder"), HasSubstr("among the typed ones")));
}

TEST_F(ClipTables, WarnOfASingleBakeThatHidesTheirRows) {
  ASSERT_EQ(riposte({"content", "bake", model, "--root", "root", "--moveset", "rapier", "--state", "lunge", "--scale",
                     "2", "--into", pack})
                .exit,
            0);
  bake(pack);
  EXPECT_THAT(check(pack), HasSubstr(R"(imports/motions.csv, table motions, row 3: "lunge" hides what the table)"));
}

TEST_F(ClipTables, OfALayerLeaveNoTracksOfTheHurtboxesThatTheyReplace) {
  type("models", "id,file,root,hurtboxes\nfencer,fencer.gltf,root,\"shoulder.r,arm,0.1\"");
  bake(pack);
  const std::string layer = folder / "layer";
  std::filesystem::create_directory(layer);
  write_text(layer + "/models.csv", "id,hurtboxes\nfencer,\"hand.r,arm,0.1\"\n");
  ASSERT_EQ(riposte({"content", "bake", layer, "--content", pack}).exit, 0);
  EXPECT_EQ(riposte({"content", "check", pack, layer}).err, "");
}

TEST_F(ClipTables, WarnOfNamesThatFitNothing) {
  type("models", "id,file,root,hide\nfencer,fencer.gltf,root,HAND*; cape");
  EXPECT_THAT(riposte({"content", "bake", pack}).err,
              testing::EndsWith("names \"cape\", which fits no node of the model\n"));
  write_text(pack + "/cry.ogg", "");
  type("sounds", "id,occasion,name,file\na,death,fencer,cry.ogg\nb,hit,,cry.ogg");
  EXPECT_EQ(check(pack), "");
  type("sounds", "id,occasion,name,file\na,death,fenser,cry.ogg");
  EXPECT_THAT(check(pack), HasSubstr(R"(is the name of no death, so the sound never plays; did you mean "fencer"?)"));
}

TEST_F(ClipTables, OfALayerChangeOnlyTheStatesThatTheyName) {
  type_states("3");
  const std::string layer = folder / "layer";
  std::filesystem::create_directory(layer);
  std::filesystem::rename(pack + "/clips.csv", layer + "/clips.csv");
  write_text(layer + "/states.csv", "moveset,id,turn\nrapier,idle,90\nrapier,lunge,45\n");
  ASSERT_EQ(riposte({"content", "bake", layer, "--content", pack}).exit, 0);
  EXPECT_EQ(riposte({"content", "check", pack, layer, "--strict"}).exit, 0);
  EXPECT_THAT(riposte({"content", "frames", pack, layer}).out, testing::ContainsRegex("lunge +0 +48 +0 +48 "));
}

TEST_F(ClipTables, NameTheRowThatCannotBeBakedAndKeepTheLastBake) {
  bake(pack);
  const std::string baked = read_text(pack + "/generated/clips/track_keys.csv");
  for (const auto& [rows, wanted] : std::map<std::string, std::string>{
           {"rapier,lunge,fencer,Lung,arc,hand.r,1", R"(row 2: fencer.gltf has no clip "Lung"; did you mean "Lunge"?)"},
           {"rapier,lunge,fencer,Lunge,arc,hand.r,", "so the blade's tip must be given"},
           {"rapier,lunge,fencer,Lunge,arc,,1", "needs the column blade"},
           {"rapier,lung,fencer,Lunge,arc,hand.r,1", R"("lung" is not a state)"},
           {"rapier,lunge,fence,Lunge,arc,hand.r,1", "is not in the table models"},
           {"rapier,lunge,fencer,Lunge,arc,hand.r,1\nrapier,idle,fencer,Lunge,arc,hand.r,1", "another row's track too"},
           {"rapier,lunge,fencer,Lunge,arc,hand.r,1\nrapier,lunge,fencer,Other,b,hand.r,1", "differs from row 2"}}) {
    type_clips(rows);
    const Finished done = riposte({"content", "bake", pack});
    EXPECT_EQ(done.exit, 2) << rows;
    EXPECT_THAT(done.err, HasSubstr(wanted));
  }
  EXPECT_EQ(read_text(pack + "/generated/clips/track_keys.csv"), baked);
  EXPECT_THAT(riposte({"content", "bake", pack, "--scale", "2"}).err, HasSubstr("whose table clips says what to bake"));
}

TEST_F(ClipTables, AreBakedAgainAtEachSaveAndAServerThatWatchesSeesThat) {
  Process watcher({"content", "bake", pack, "--watch"});
  watcher.await_word("watching");
  import::SaveWatch server({pack});
  write_text(model, "{");
  watcher.await_word("is not a glTF");
  write_text(model, replaced(read_text(source_path("docs/tutorial/fencer.gltf")), "1.3, 0]", "1.5, 0]"));
  EXPECT_TRUE(eventually([&] { return server.poll() && cell(pack, "track_keys", "arc", "base_y") == "1.5"; }));
  type("models", "id,file,root,scale\nfencer,fencer.gltf,root,2");
  EXPECT_TRUE(eventually([&] { return cell(pack, "motions", "rapier", "z") == "1.2"; }));
  watcher.signal(SIGTERM);
  EXPECT_EQ(watcher.wait().exit, 0);
}

TEST_F(ClipTables, AreNotNeededForASingleBakeWhichHidesOlderRowsAndKeepsWhatTheySaidAlike) {
  std::filesystem::remove(pack + "/clips.csv");
  type_states("1");
  const std::string typed =
      "moveset,state,z,closes,stop_distance,client_a\nrapier,lunge,1,0.5,0.3,x\nrapier,lunge,2,1,0.3,y";
  type("motions", typed);
  const Finished done = riposte({"content", "bake", model, "--node", "hand.r", "--tip", "0,0,1", "--track", "arc",
                                 "--root", "root", "--moveset", "rapier", "--state", "lunge", "--into", pack});
  for (const std::string& log : {done.err, check(pack)})
    EXPECT_THAT(
        log, HasSubstr(R"(row 2: "lunge" is hidden by the newer rows in )" + pack + "/generated/imports/motions.csv"));
  EXPECT_EQ(read_text(pack + "/motions.csv"), typed + '\n');
  EXPECT_EQ(cell(pack, "motions", "rapier", "z"), "0.6");
  EXPECT_EQ(cell(pack, "motions", "rapier", "stop_distance"), "0.3");
}

}  // namespace
}  // namespace riposte::test
