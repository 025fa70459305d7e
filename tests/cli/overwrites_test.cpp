#include <list>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/host/ulimit.hpp"
#include "support/sim/fight.hpp"

// No command destroys what a person typed, or what cannot be made again.

namespace riposte::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Overwrites : public testing::Test {
 protected:
  Overwrites() {
    fs::copy(source_path("tests/packs/duel"), pack);
    write_text(scenario, Fight().press(10, "a", "attack").json());
  }

  /// No file can grow past 512 bytes, as on a disk that fills up.
  static Finished on_a_full_disk(const Lines& arguments) {
    return riposte_under("trap '' XFSZ; ulimit -f 1", arguments);
  }

  TempFolder folder;
  std::string pack = folder / "pack";
  std::string out = folder / "out";
  std::string scenario = folder / "duel.json";
  std::string recording = folder / "duel.rpl";
};

TEST_F(Overwrites, OfAnEditedExportAreRefusedUnlessAskedForAndThenEveryVersionIsKept) {
  const Lines again{"content", "export", pack, "--out", out};
  for (int time = 0; time < 2; ++time) ASSERT_EQ(riposte(again).exit, 0);
  const std::string exported = read_text(out + "/skills.csv");
  fs::remove(out + "/units.csv");
  write_text(out + "/skills.csv", "id\nfirst\n");
  const Finished refused = riposte(again);
  EXPECT_EQ(refused.exit, 2);
  EXPECT_THAT(refused.err, HasSubstr("skills.csv: is there already, and differs"));
  EXPECT_EQ(read_text(out + "/skills.csv"), "id\nfirst\n");
  EXPECT_FALSE(fs::exists(out + "/units.csv"));

  const Lines replace{"content", "export", pack, "--out", out, "--replace"};
  EXPECT_THAT(riposte(replace).err, HasSubstr("kept as " + out + "/.replaced/skills.csv"));
  write_text(out + "/skills.csv", "id\nsecond\n");
  EXPECT_EQ(riposte(replace).exit, 0);
  EXPECT_EQ(read_text(out + "/skills.csv"), exported);
  EXPECT_EQ(read_text(out + "/.replaced/skills.csv"), "id\nfirst\n");
  EXPECT_EQ(read_text(out + "/.replaced/skills.2.csv"), "id\nsecond\n");

  write_text(folder / "mine.xlsx", "mine");
  EXPECT_EQ(riposte({"content", "export", pack, "--out", folder / "mine.xlsx"}).exit, 2);
  EXPECT_EQ(read_text(folder / "mine.xlsx"), "mine");
}

TEST_F(Overwrites, OfALayerThatIsBeingReadAreRefusedEvenIfAskedFor) {
  const std::string typed = "id,phy_damage,#why\nslash,24,felt weak\n";
  write_text(out + "/skills.csv", typed);
  fs::create_directory(folder / "links");
  fs::create_symlink(out + "/skills.csv", folder / "links/skills.csv");
  for (const std::string& layer : {out, out + "/skills.csv", (folder / "links").string()}) {
    EXPECT_THAT(riposte({"content", "export", pack, layer, "--out", out, "--replace"}).err,
                HasSubstr("is being exported"));
    EXPECT_EQ(read_text(out + "/skills.csv"), typed);
  }
}

TEST_F(Overwrites, OfAnEditedDatabaseKeepACopy) {
  const Lines import{"content", "import", pack, "--out", folder / "pack.db"};
  for (int time = 0; time < 2; ++time) EXPECT_EQ(riposte(import).err, "");
  SQLite::Database editor(folder / "pack.db", SQLite::OPEN_READWRITE);
  editor.exec("UPDATE skills SET phy_damage = 77; CREATE VIEW mine AS SELECT max(phy_damage) FROM skills");
  EXPECT_THAT(riposte(import).err, HasSubstr(".replaced/pack.db"));
  EXPECT_EQ(SQLite::Database(folder / ".replaced/pack.db").execAndGet("SELECT * FROM mine").getInt(), 77);
}

TEST_F(Overwrites, OfAPageOrATableThatIsNoReportAreRefused) {
  for (const char* typed : {"<!DOCTYPE html><p>Mine</p>", "<?xml version=\"1.0\"?><project/>", "variant,mine\n"}) {
    write_text(out, typed);
    for (const Lines& command :
         {Lines{"balance", "--html", out}, {"balance", "--csv", out}, {"test", scenario, "--junit", out}})
      EXPECT_THAT(riposte(command).err, HasSubstr("so it is not replaced"));
    EXPECT_EQ(read_text(out), typed);
  }
}

TEST_F(Overwrites, OfABalanceTableKeepWhatWasAddedToIt) {
  const Lines balance{"balance", "--content", pack, "--count", "1", "--seconds", "1", "--csv", out};
  ASSERT_EQ(riposte(balance).exit, 0);
  const std::string noted = read_text(out) + "blue needs more reach\n";
  write_text(out, noted);
  ASSERT_EQ(riposte(balance).exit, 0);
  EXPECT_EQ(read_text(folder / ".replaced/out"), noted);
}

TEST_F(Overwrites, OfAServedMatchAreRefused) {
  fs::copy(source_path("tests/releases/1.0.0/data/replays/finished.rpl"), recording);
  const std::string before = read_text(recording);
  for (const Lines& command : {Lines{"run", scenario, "--content", pack, "--record", recording},
                               {"balance", "knight", "mage", "--record", recording}})
    EXPECT_THAT(riposte(command).err, HasSubstr("is the recording of a served match"));
  EXPECT_EQ(read_text(recording), before);
}

TEST_F(Overwrites, ThatFailHalfWayLeaveEverythingAsItWas) {
  const Lines record{"run", scenario, "--content", pack, "--quiet", "--record", recording};
  ASSERT_EQ(riposte(record).exit, 0);
  ASSERT_EQ(riposte({"content", "import", pack, "--out", folder / "pack.db"}).exit, 0);
  const auto everything = [&] {
    std::map<fs::path, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
      if (entry.is_regular_file()) files[entry.path()] = read_text(entry.path());
    }
    return files;
  };
  const auto before = everything();
  for (const Lines& command : {record,
                               {"replay", "branch", recording, "--tick", "1", "--out", out},
                               {"content", "export", "--out", pack, "--replace"},
                               {"content", "import", ":builtin", "--out", folder / "pack.db"},
                               {"content", "bake", source_path("docs/tutorial/fencer.gltf"), "--node", "hand.r",
                                "--tip", "0,0,1", "--track", "arc", "--into", pack}}) {
    const Finished finished = on_a_full_disk(command);
    EXPECT_EQ(finished.exit, 2) << command[1];
    EXPECT_THAT(finished.err, HasSubstr("File too large"));
    EXPECT_TRUE(everything() == before) << command[1];
  }
}

TEST_F(Overwrites, ByBakesThatRunAtOnceLoseNoTrack) {
  constexpr int count = 6;
  std::list<Process> bakes;
  for (int i = 0; i < count; ++i) {
    bakes.emplace_back(Lines{"content", "bake", source_path("docs/tutorial/fencer.gltf"), "--node", "hand.r", "--tip",
                             "0,0,1", "--track", fmt::format("t{}", i), "--into", pack});
  }
  for (Process& bake : bakes) EXPECT_EQ(bake.wait().exit, 0);
  for (int i = 0; i < count; ++i)
    EXPECT_THAT(read_text(pack + "/generated/imports/track_keys.csv"), HasSubstr(fmt::format("\nt{},1,", i)));
}

}  // namespace
}  // namespace riposte::test
