#include <csignal>
#include <regex>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/host/admin.hpp"
#include "support/host/process.hpp"
#include "support/recordings.hpp"
#include "support/sim/fight.hpp"

// The real program, run as a user runs it.

namespace riposte::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Pair;

class Commands : public testing::Test {
 protected:
  Commands() {
    std::filesystem::copy(source_path("tests/packs/duel"), pack);
    write_text(scenario, Fight().press(10, "a", "attack").move(100, "a", -0.6, -0.8).json());
  }

  Finished record() const { return riposte({"run", scenario, "--content", pack, "--record", recording}); }

  TempFolder folder;
  std::string pack = folder / "pack";
  std::string database = folder / "pack.db";
  std::string scenario = folder / "duel.json";
  std::string recording = folder / "duel.rpl";
};

TEST_F(Commands, RunPrintsJsonLinesAndReplayEventsPrintsTheSame) {
  const Finished run = record();
  const std::string hash = json::parse(riposte({"replay", "info", recording, "--json"}).out).at("hash");
  const std::string end = R"({"tick":150,"event":"end","hash":")" + hash +
                          R"(","units":[{"name":"a","state":"run","hp":100,"position":[-2.55,0,-3.4],"yaw":0},)"
                          R"({"name":"b","state":"idle","hp":60,"position":[0,0,1.5],"yaw":180}]})"
                          "\n";
  EXPECT_EQ(run.exit, 0);
  EXPECT_EQ(run.out, R"({"tick":10,"event":"state","unit":"a","from":"idle","to":"slash"}
{"tick":26,"event":"hit","attacker":"a","victim":"b","damage":40,"crit":false,"state":"slash","point":[-0.382,1.2,1.38],"normal":[-0.954,0,-0.3]}
{"tick":26,"event":"state","unit":"b","from":"idle","to":"flinch_front"}
{"tick":56,"event":"state","unit":"b","from":"flinch_front","to":"idle"}
{"tick":69,"event":"state","unit":"a","from":"slash","to":"idle"}
{"tick":100,"event":"state","unit":"a","from":"idle","to":"run"}
)" + end);
  EXPECT_EQ(riposte({"run", scenario, "--content", pack, "--quiet"}).out, end);
  std::filesystem::remove_all(pack);
  EXPECT_EQ(riposte({"replay", "events", recording}).out, run.out);
}

TEST_F(Commands, VerifyExitsOneAndNamesTheTickOfAPlantedInput) {
  record();
  EXPECT_EQ(riposte({"replay", "verify", recording}).exit, 0);
  change_tick(recording, 100, [](replay::TickRecord& record) { record.commands.inputs.at(0).input.move_z *= -1; });
  const Finished verify = riposte({"replay", "verify", folder.path()});
  EXPECT_EQ(verify.exit, 1);
  EXPECT_THAT(verify.out, HasSubstr("duel.rpl: differs at tick 100"));
  EXPECT_EQ(json::parse(riposte({"replay", "verify", recording, "--json"}).out)["recordings"][0]["differing_tick"],
            100);
}

TEST_F(Commands, EachReplayCommandReportsDamageWithTheLastGoodTick) {
  record();
  std::vector<replay::Block> blocks = read_blocks(recording);
  blocks.resize(6);
  write_blocks(recording, blocks);
  std::filesystem::resize_file(recording, std::filesystem::file_size(recording) - 3);
  for (const char* command : {"verify", "events", "info"}) {
    const Finished finished = riposte({"replay", command, recording});
    EXPECT_EQ(finished.exit, 2) << command;
    EXPECT_THAT(finished.err, HasSubstr("the last good tick is 36")) << command;
  }
  EXPECT_THAT(riposte({"replay", "events", recording}).out, HasSubstr(R"("event":"hit")"));
}

TEST_F(Commands, ImportExportAndCheckAgreeOnTheHash) {
  const auto hash_from = [](const std::vector<std::string>& arguments) {
    return json::parse(riposte(arguments).out).at("hash");
  };
  const json hash = hash_from({"content", "check", pack, "--json"});
  ASSERT_TRUE(hash.is_string());
  EXPECT_EQ(hash_from({"content", "import", pack, "--out", database, "--json"}), hash);
  EXPECT_EQ(riposte({"content", "export", database, "--out", folder / "again"}).exit, 0);
  EXPECT_EQ(hash_from({"content", "check", folder / "again", "--json"}), hash);
  EXPECT_EQ(riposte({"run", scenario, "--content", database}).out, record().out);
}

TEST_F(Commands, AFailedImportLeavesTheOldDatabaseUntouched) {
  ASSERT_EQ(riposte({"content", "import", pack, "--out", database}).exit, 0);
  const std::string before = read_text(database);
  write_text(pack + "/movesets.csv", "id,initial\nsword,idol\n");
  const Finished import = riposte({"content", "import", pack, "--out", database, "--json"});
  EXPECT_EQ(import.exit, 2);
  EXPECT_THAT(import.err, HasSubstr("movesets.csv, table movesets, row 2, column initial"));
  EXPECT_EQ(json::parse(import.out)["errors"][0]["suggestion"], "idle");
  EXPECT_EQ(read_text(database), before);
}

TEST_F(Commands, BadUsageExitsTwoWithTheCause) {
  const std::vector<std::pair<Lines, std::string>> cases{
      {{}, "a command is required"},
      {{"replay"}, "a command is required"},
      {{"fight"}, "fight"},
      {{"run", "missing.json"}, "missing.json: cannot be opened"},
      {{"run", scenario}, R"("red" is not a unit of the pack)"},
      {{"run", scenario, "--content", "missing"}, "missing: No such file"},
      {{"run", scenario, "--content", ""}, "the path is empty"},
      {{"run", scenario, "--content", pack, "--record", "no/such/folder.rpl"}, "cannot be written"},
      {{"run", scenario, "--content", pack, "--record", scenario}, "is not a recording, so it is not replaced"},
      {{"run", scenario, "--content", pack, "--record", pack + "/skills.csv"}, "is not a recording"},
      {{"run", scenario, "--content", pack, "--record", ""}, "the path is empty"},
      {{"content", "import", pack, "--out", ""}, "the path is empty"},
      {{"content", "export", "--out", "pack.db"}, "`content import` writes SQLite"},
      {{"serve", "--tick-rate", "0300"}, "300 not in range"},
      {{"serve", "--port", "-1"}, "is not a whole number"},
      {{"replay", "verify", scenario}, "is not a Riposte recording"},
      {{"replay", "verify", pack}, "has no recordings"},
      {{"serve", "--port", "70000"}, "--port"},
      {{"serve", "--arena", "cortyard"}, R"(did you mean "courtyard"?)"},
      {{"serve", "--tick-rate", "9"}, "--tick-rate"},
      {{"bot", "127.0.0.1:7777"}, "is not a URL"},
      {{"bot", "ws://127.0.0.1:7777", "--seconds", "nan"}, "--seconds"},
  };
  for (const auto& [arguments, wanted] : cases) {
    const Finished finished = riposte(arguments);
    EXPECT_EQ(finished.exit, 2) << wanted;
    EXPECT_THAT(finished.err, HasSubstr(wanted));
  }
}

class Signals : public Commands, public testing::WithParamInterface<int> {};

TEST_P(Signals, CloseTheRecordingOfAMatchThatBotsFoughtInAndExitZero) {
  Process server({"serve", "--port", "0"}, {"RIPOSTE_ADMIN_PORT=0", "RIPOSTE_DATA=" + folder.path().string()});
  const std::string url = server.await_word("ws://");
  const Finished bots = riposte({"bot", url, "--count", "2", "--seconds", "3", "--json"});
  EXPECT_EQ(bots.exit, 0) << bots.err;
  const json figures = json::parse(bots.out);
  EXPECT_EQ(figures.at("joined"), 2);
  EXPECT_EQ(figures.at("errors"), 0);
  for (const char* key : {"snapshots", "bytes_received", "hits_seen"}) EXPECT_GT(figures.at(key), 0) << key;

  server.signal(GetParam());
  EXPECT_EQ(server.wait().exit, 0);
  const Finished verify = riposte({"replay", "verify", folder / "replays", "--json"});
  EXPECT_EQ(verify.exit, 0);
  EXPECT_EQ(json::parse(verify.out)["recordings"][0]["verdict"], "same");
}

INSTANTIATE_TEST_SUITE_P(IntAndTerm, Signals, testing::Values(SIGINT, SIGTERM));

TEST_F(Commands, HealthAsksTheServerThatTheEnvironmentDescribes) {
  Process server({"serve", "--port", "0", "--admin-port", "0", "--drain-seconds", "600", "--admin-key", admin_key});
  const std::uint16_t port = port_of(server.await_word("http://"));
  const auto health = [&](Lines flags) {
    flags.insert(flags.begin(), "health");
    const Finished run =
        Process(flags, {"RIPOSTE_ADMIN_BIND=0.0.0.0", "RIPOSTE_ADMIN_PORT=" + std::to_string(port)}).wait();
    return std::pair(run.exit, run.out);
  };
  EXPECT_THAT(health({"--ready"}), Pair(0, "ok\n"));
  EXPECT_EQ(health({"--admin-tls"}).first, 1);
  call_api(port, "POST /v1/matches", "{}");
  server.signal(SIGTERM);
  server.await_word("to finish");
  EXPECT_THAT(health({"--json"}), Pair(0, HasSubstr(R"("ok":true)")));
  EXPECT_THAT(health({"--ready"}), Pair(1, HasSubstr("/readyz: it answered 503")));
  server.signal(SIGTERM);
  server.wait();
  EXPECT_THAT(health({}), Pair(1, HasSubstr("Connection refused")));
}

TEST_F(Commands, EachHaveAnExampleInTheirHelp) {
  const std::regex listed(R"(\n  ([a-z]+)  )");
  int count = 0;
  for (std::vector<Lines> waiting{{"--help"}}; !waiting.empty(); ++count) {
    const Lines command = waiting.back();
    waiting.pop_back();
    const std::string help = riposte(command).out;
    if (command.size() > 1) {
      EXPECT_THAT(help,
                  HasSubstr(fmt::format("Example: riposte {}", fmt::join(command.begin(), command.end() - 1, " "))));
    }
    const std::string list = help.substr(std::min(help.find("Subcommands:"), help.size()));
    for (std::sregex_iterator name(list.begin(), list.end(), listed), end; name != end; ++name) {
      Lines& next = waiting.emplace_back(command);
      next.insert(next.end() - 1, name->str(1));
    }
  }
  EXPECT_GE(count, 25);
}

TEST_F(Commands, ABadVariableIsNamedByItsOption) {
  const Finished finished = Process({"serve"}, {"RIPOSTE_PRACTICE=banana"}).wait();
  EXPECT_EQ(finished.exit, 2);
  EXPECT_THAT(finished.err, HasSubstr(R"(--practice: "banana" is not true or false)"));
}

TEST_F(Commands, BotsThatCannotJoinSayWhy) {
  Process server({"serve", "--port", "0", "--admin-port", "0"}, {"RIPOSTE_PRACTICE=false"});
  const Finished bots = riposte({"bot", server.await_word("ws://"), "--json"});
  EXPECT_EQ(bots.exit, 2);
  EXPECT_THAT(bots.err, HasSubstr("this server has no practice match"));
  EXPECT_EQ(json::parse(bots.out).at("errors"), 1);
}

}  // namespace
}  // namespace riposte::test
