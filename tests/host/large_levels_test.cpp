#include <cmath>

#include <gmock/gmock.h>

#include "support/host/admin.hpp"
#include "support/host/process.hpp"
#include "support/levels/mesh.hpp"
#include "support/recordings.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

class LargeLevels : public ServerTest {
 protected:
  LargeLevels() {
    Tables tables;
    start(tables.add("arenas", "id=field").set_level("field", level).pack());
  }

  Json create_match(const std::string& id) const {
    return create(fmt::format(R"({{"id": "{}", "arena": "field", "wait_seconds": 0,
      "seats": [{{"player": "ada", "unit": "red", "team": 1, "position": [0, 2, 0]}}]}})",
                              id));
  }

  /// It is over what a client's mailbox holds.
  Bytes level = Mesh().terrain(300, 300, [](double x, double z) { return std::sin(x / 9) * std::cos(z / 7); }).bytes();
};

TEST_F(LargeLevels, AreSentWholeToAClientAndStoredOnceAndYetEachDownloadStandsAlone) {
  client::Client client = take_seat(create_match("a"), 1);
  ASSERT_TRUE(client.wait(patience()));
  EXPECT_EQ(client.session().description().arenas.at(0).level, level);
  create_match("b");
  for (const char* id : {"a", "b"}) ASSERT_EQ(call(fmt::format("POST /v1/matches/{}/end", id)).status, 200);
  const TempFolder elsewhere;
  write_text(elsewhere / "a.rpl", call("GET /v1/matches/a/recording").body);
  stop();

  const std::filesystem::path stored = folder / "replays/b.rpl";
  EXPECT_EQ(files_in(folder / "levels").size(), 1U);
  EXPECT_LT(std::filesystem::file_size(stored), 20'000U);
  EXPECT_EQ(riposte({"replay", "verify", stored}).exit, 0);
  EXPECT_EQ(riposte({"replay", "export", stored, "--out", elsewhere / "b.rpl"}).err, "");
  std::filesystem::remove_all(folder / "levels");
  EXPECT_EQ(riposte({"replay", "verify", elsewhere.path()}).exit, 0);
  const Finished lacking = riposte({"replay", "verify", stored});
  EXPECT_THAT(lacking.out + lacking.err, HasSubstr("riposte replay export"));
}

TEST_F(LargeLevels, GoWithASaveAndOutlastARestartOnAnotherPack) {
  create_match("a");
  Served other;
  other.start();
  const Answer resumed = other.call("POST /v1/saves", call("POST /v1/matches/a/save").body);
  ASSERT_EQ(resumed.status, 201) << resumed.body;
  other.stop();
  other.start();
  // Under TSan on a busy machine, resuming can take longer than a first Join waits.
  ASSERT_TRUE(eventually([&] { return request(other.server->admin_port(), "GET /readyz").status == 200; }));
  client::Client client = other.take_seat(resumed.json(), 1);
  ASSERT_TRUE(client.wait(patience()));
  EXPECT_EQ(client.session().description().arenas.at(0).level, level);
}

}  // namespace
}  // namespace riposte::test
