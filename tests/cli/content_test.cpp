#include <csignal>

#include <gmock/gmock.h>

#include "support/host/admin.hpp"
#include "support/host/process.hpp"

// A designer's commands, run as a designer runs them.

namespace riposte::test {
namespace {

using testing::HasSubstr;

class ContentCommands : public testing::Test {
 protected:
  ContentCommands() {
    std::filesystem::copy(source_path("tests/packs/duel"), pack);
    std::filesystem::create_directory(layer);
  }

  static Json json_of(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    return Json::parse(riposte(arguments).out);
  }
  static Json hash_of(const std::string& path) { return json_of({"content", "check", path}).at("hash"); }

  std::vector<std::string> bake(const std::vector<std::string>& more) const {
    std::vector<std::string> arguments{"content",  "bake",  model,   "--node",  "hand.r", "--base",
                                       "-0.1,0,0", "--tip", "0,0,1", "--track", "arc"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  TempFolder folder;
  std::string pack = folder / "pack";
  std::string layer = folder / "layer";
  std::string workbook = folder / "pack.xlsx";
  std::string database = folder / "pack.db";
  std::string model = source_path("docs/tutorial/fencer.gltf");
};

TEST_F(ContentCommands, WarningsExitZeroUnlessStrict) {
  EXPECT_EQ(riposte({"content", "check", pack, "--strict"}).exit, 0);
  write_text(layer + "/skills.csv", "id\nspare\n");
  const Finished lenient = riposte({"content", "check", pack, layer});
  EXPECT_EQ(lenient.exit, 0);
  EXPECT_THAT(lenient.err,
              HasSubstr("warning: " + layer + R"(/skills.csv, table skills, row 2, column id: "spare" is unused)"));
  const Finished strict = riposte({"content", "check", "--content", pack, "--content", layer, "--strict", "--json"});
  EXPECT_EQ(strict.exit, 1);
  EXPECT_EQ(Json::parse(strict.out)["ok"], false);
  EXPECT_EQ(Json::parse(strict.out)["warnings"][0]["value"], "spare");
}

TEST_F(ContentCommands, EveryCommandTakesAWorkbookLayersAndAnEncoding) {
  ASSERT_EQ(riposte({"content", "export", pack, "--out", workbook}).exit, 0);
  EXPECT_THAT(riposte({"content", "export", workbook, "--out", workbook}).err, HasSubstr("would lose its notes"));
  write_text(layer + "/skills.csv", "id,phy_damage,client_name\nslash,50,\xC9p\xE9\x65\n");
  write_text(folder / "hit.json", R"({"ticks": 60, "inputs": [{"tick": 1, "unit": "a", "press": "attack"}],
    "units": [{"name": "a", "unit": "red", "team": 1, "position": [0, 0, 0]}, {"name": "b", "unit": "red", "team": 2, "position": [0, 0, 1]}],
    "expect": [{"event": "hit", "damage": 70}]})");
  for (std::vector<std::string> command :
       std::vector<std::vector<std::string>>{{"test", folder / "hit.json"},
                                             {"run", folder / "hit.json"},
                                             {"balance", "red", "blue", "--count", "1"},
                                             {"content", "frames"},
                                             {"content", "graph"},
                                             {"content", "import", "--out", database}}) {
    command.insert(command.end(), {"--content", workbook, "--content", layer});
    EXPECT_THAT(riposte(command).err, HasSubstr("--encoding")) << command[0];
    command.insert(command.end(), {"--encoding", "cp1252"});
    EXPECT_EQ(riposte(command).exit, 0) << command[0];
  }
  const Finished diff = riposte({"content", "diff", workbook, database});
  EXPECT_EQ(diff.exit, 1);
  EXPECT_EQ(diff.out, "skills[slash].phy_damage 20 -> 50\nskills[slash].client_name blank -> Épée\n");
  EXPECT_EQ(json_of({"content", "diff", workbook, pack}), (Json{{"same", true}, {"changes", Json::array()}}));
  EXPECT_THAT(riposte({"content", "check", "--encoding", "klingon"}).err, HasSubstr("is not an encoding"));
}

TEST_F(ContentCommands, FramesAreThoseOfTheRulesExample) {
  const Json slash = json_of({"content", "frames", pack})["attacks"][0];
  EXPECT_EQ(
      slash.dump(),
      R"({"moveset":"sword","state":"slash","states":["slash"],"startup":12,"active":12,"recovery":36,"total":60,)"
      R"("active_ticks":[[13,24]],"reach":2.05,"on_hit":-17,"on_guard":-18,"launches":false,"first_touch":13,)"
      R"("round_trip_ms":133,"cancels":[)"
      R"({"trigger":"press:roll","target":"roll","conditional":false,"ticks":[[2,12],[49,60]]},)"
      R"({"trigger":"press:attack","target":"thrust","conditional":false,"ticks":[[49,60]]}]})");
  EXPECT_EQ(json_of({"content", "frames", pack, "--tick-rate", "30"})["attacks"][0]["startup"], 6);
  EXPECT_THAT(riposte({"content", "frames", pack, "--unit", "rde"}).err, HasSubstr(R"(did you mean "red"?)"));
}

TEST_F(ContentCommands, FramesGiveTheRoundTripForASnapshotRateAReactionAndADistance) {
  const auto slash = [&](const char* flag, const char* value) {
    return json_of({"content", "frames", pack, flag, value})["attacks"][0]["round_trip_ms"];
  };
  EXPECT_EQ(slash("--snapshot-rate", "60"), 166);
  EXPECT_EQ(slash("--reaction-ms", "100"), 33);
  EXPECT_EQ(slash("--reaction-ms", "250"), Json());
  EXPECT_THAT(riposte({"content", "frames", pack, "--reaction-ms", "250"}).out,
              testing::AllOf(testing::ContainsRegex("slash .* none "), testing::ContainsRegex("thrust .* 183 ms")));
  EXPECT_NE(riposte({"content", "frames", "--distance", "20"}).out, riposte({"content", "frames"}).out);
}

TEST_F(ContentCommands, ABakeGivesTheSamePackOnStandardOutputAndInEachKindOfFile) {
  riposte({"content", "export", pack, "--out", workbook});
  riposte({"content", "import", pack, "--out", database});
  write_text(layer + "/track_keys.csv", riposte(bake({})).out);
  const Json wanted = json_of({"content", "check", pack, layer}).at("hash");
  ASSERT_NE(wanted, hash_of(pack));
  for (const std::string& into : {pack, workbook, database}) {
    for (int again = 0; again < 2; ++again) EXPECT_EQ(riposte(bake({"--into", into})).exit, 0) << into;
    EXPECT_EQ(hash_of(into), wanted) << into;
  }
  const Finished refused =
      riposte(bake({"--root", "root", "--moveset", "sword", "--state", "slsh", "--into", database}));
  EXPECT_THAT(refused.err, HasSubstr(R"(did you mean "slash"?)"));
  EXPECT_EQ(hash_of(database), wanted);
  EXPECT_EQ(json_of({"content", "bake", model})["clips"].dump(), R"([{"name":"Lunge","duration":0.8}])");
}

TEST_F(ContentCommands, WatchRestartsPracticeWithItsGuestAndKeepsTheLastGoodPack) {
  Process server(
      {"serve", "--content", pack, "--watch", "--port", "0", "--admin-port", "0", "--data", folder / "data"});
  auto guest = client::Client::connect(server.await_word("ws://"), {});
  ASSERT_TRUE(guest);
  const auto comes_to_exceed = [&](int hp) {
    return eventually([&] {
      guest->send({});
      guest->wait(patience());
      const wire::VisibleUnit* own = guest->session().own_unit();
      return own != nullptr && own->hp > hp;
    });
  };
  ASSERT_TRUE(comes_to_exceed(0));

  write_text(pack + "/attributes.csv", "id,hp\nred,5\nblue,lots\n");
  server.await_word(R"("lots" is not a number)");
  ASSERT_TRUE(comes_to_exceed(0));
  EXPECT_EQ(guest->session().welcome().epoch, 1U);

  write_text(pack + "/attributes.csv", "id,hp\nred,5\nblue,500\n");
  ASSERT_TRUE(comes_to_exceed(100));
  EXPECT_EQ(guest->session().welcome().epoch, 2U);
  server.await_word("attributes[blue].hp 100 -> 500");
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait().exit, 0);
  EXPECT_THAT(riposte({"serve", "--watch"}).err, HasSubstr("give --content"));
}

}  // namespace
}  // namespace riposte::test
