#include <csignal>
#include <future>

#include <gmock/gmock.h>

#include "bucket/keys.hpp"
#include "support/host/cluster.hpp"
#include "support/host/event_stream.hpp"
#include "support/levels/mesh.hpp"

// Real servers on a real SeaweedFS. `./dev bench failover` does the same at full size, and times it.

namespace riposte::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Failovers : public testing::Test {
 protected:
  void SetUp() override {
    if (!Seaweed::is_installed()) GTEST_SKIP() << "there is no SeaweedFS; `./dev test` installs it with micromamba";
    cluster = std::make_unique<Cluster>();
  }

  void await_adoption(const std::string& match, const ClusterServer* from = nullptr) const {
    ASSERT_TRUE(eventually([&] { return cluster->owner_of(match, from) != nullptr; }));
  }
  static int readiness_of(const ClusterServer& server) { return request(server.admin_port, "GET /readyz").status; }
  static constexpr const char* tonic =
      R"({"id": "gift", "acts": [{"act": "give", "item": "tonic", "recipient": {"player": "ada"}}]})";

  std::unique_ptr<Cluster> cluster;
};

TEST_F(Failovers, GoOnAfterAServerAndItsFolderAreLostWithEveryEventAndCommand) {
  ClusterServer& first = cluster->add_server();
  cluster->add_server();
  cluster->create(first, "a", R"("arena": "hall")");
  cluster->create(first, "b");
  ASSERT_TRUE(cluster->players.are_playing());
  std::vector<Json> events = EventReader(first.admin_port, "b/events").until("hit");
  ASSERT_EQ(first.call("POST /v1/matches/b/acts", tonic).status, 201);
  EXPECT_THAT(cluster->run({"replay", "info", Seaweed::url() + "/replays/b.rpl"}).out, HasSubstr("gift"));
  EXPECT_EQ(cluster->run({"replay", "verify", Seaweed::url() + "/replays/b.rpl"}).exit, 0);

  cluster->remove_server(first, SIGKILL);
  await_adoption("a");
  await_adoption("b");
  ASSERT_TRUE(cluster->players.are_playing());
  const ClusterServer& second = cluster->servers.front();
  EXPECT_EQ(second.call("POST /v1/matches/b/acts", tonic).json()["repeated"], true);
  EventReader later(second.admin_port, "b/events",
                    "Last-Event-ID: " + events.back()["cursor"].get<std::string>() + "\r\n");
  cluster->end_and_verify();

  std::ranges::copy(later.until("finished"), std::back_inserter(events));
  EXPECT_EQ(events, EventReader(second.admin_port, "b/events").until("finished"));
  const Json& ada = events.back().at("players").at("ada");
  EXPECT_THAT(ada.at("inventory").dump(), HasSubstr(R"("item":"tonic","count":1)"));
  EXPECT_EQ(ada.at("left"), false);
}

TEST_F(Failovers, HaveAServerThatWasStoppedGiveUpItsMatchAndTellNoOneAResult) {
  ClusterServer& first = cluster->add_server();
  const ClusterServer& second = cluster->add_server();
  cluster->create(first, "a");
  ASSERT_TRUE(cluster->players.are_playing());
  first.process.signal(SIGSTOP);
  await_adoption("a", &first);
  // It waits in the socket, and so is the first thing that the server does when it wakes.
  auto ending = std::async(std::launch::async, [&] { return first.call("POST /v1/matches/a/end"); });
  ASSERT_TRUE(cluster->players.are_playing());
  first.process.signal(SIGCONT);
  const Answer refused = ending.get();
  EXPECT_EQ(refused.status, 409) << refused.body;
  EXPECT_EQ(refused.json()["address"], second.url);
  EXPECT_TRUE(
      eventually([&] { return first.matches().empty() && !std::filesystem::exists(*first.data / "replays/a.rpl"); }));
  EXPECT_EQ(first.metric("matches_lost_total"), 1);
  EXPECT_THAT(first.call("GET /v1/results").json()["results"], IsEmpty());
  EXPECT_THAT(cluster->webhook.requests(), IsEmpty());
  cluster->end_and_verify();
  EXPECT_EQ(first.call("GET /v1/matches/a/result").body, second.call("GET /v1/matches/a/result").body);
}

TEST_F(Failovers, PlayOnThroughAnOutageOfTheStoreAndHoldAResultUntilItIsBack) {
  const ClusterServer& first = cluster->add_server();
  const ClusterServer& second = cluster->add_server();
  cluster->create(first, "a");
  ASSERT_EQ(first.call("POST /v1/matches", R"({"id": "short"})").status, 201);
  cluster->matches.emplace_back("short");
  cluster->store.set_frozen(true);
  EXPECT_TRUE(eventually([&] { return readiness_of(first) == 503 && second.metric("store_failing") == 1; }));
  EXPECT_EQ(first.call("POST /v1/matches", "{}").json()["error"], "store_failing");
  EXPECT_EQ(first.call("POST /v1/matches/a/acts", tonic).status, 202);
  EXPECT_EQ(first.call("POST /v1/matches/short/end").json()["state"], "finishing");
  EXPECT_EQ(first.call("GET /v1/matches/short/recording").status, 503);
  EXPECT_TRUE(cluster->players.are_playing());
  EXPECT_THAT(cluster->webhook.requests(), IsEmpty());

  cluster->store.set_frozen(false);
  EXPECT_TRUE(eventually([&] { return readiness_of(first) == 200 && cluster->webhook.requests().size() == 1; }));
  cluster->end_and_verify();
  EXPECT_EQ(second.metric("matches_adopted_total"), 0);
  for (const Players::Sight& sight : cluster->players.sights()) EXPECT_EQ(sight.reconnections, 0);
}

TEST_F(Failovers, HandOverOnADrainWithNoTickUndoneAndMoveBackWhenTold) {
  const ClusterServer& first = cluster->add_server();
  const ClusterServer& second = cluster->add_server();
  const Json made = cluster->create(first, "a");
  ASSERT_TRUE(cluster->players.are_playing());
  // The only address that they have is that in a Goodbye.
  cluster->players.send_to("");
  EventReader stream(first.admin_port, "a/events?kinds=mark");
  EXPECT_EQ(second.call("POST /v1/matches", R"({"id": "a"})").json()["error"], "conflict");
  EXPECT_EQ(second.call("GET /v1/matches/a").json()["address"], first.url);
  EXPECT_EQ(second.call("POST /v1/matches/a/adopt").status, 201);
  EXPECT_EQ(second.call("POST /v1/matches/a/adopt").status, 200);
  EXPECT_EQ(second.call("POST /v1/matches/none/adopt").status, 404);
  EXPECT_EQ(port_of(stream.next().at("admin_url")), second.admin_port);
  ASSERT_TRUE(cluster->players.are_playing());

  client::Client late = *client::Client::connect(first.url, {.token = made.at("spectator_token")});
  EXPECT_TRUE(late.wait(patience())) << late.session().reason();
  EXPECT_EQ(cluster->remove_server(second, SIGTERM).exit, 0);
  await_adoption("a");
  ASSERT_TRUE(cluster->players.are_playing());
  for (const Players::Sight& sight : cluster->players.sights()) {
    EXPECT_EQ(sight.reconnections, 2);
    EXPECT_EQ(sight.most_ticks_back, 0);
  }
  cluster->end_and_verify();
  EXPECT_EQ(first.call("GET /v1/matches/a/result").json()["players"]["bo"]["disconnections"], 0);
}

TEST_F(Failovers, LeaveTheMatchesOfALastServerForTheNextOnAnyFolder) {
  std::shared_ptr<TempFolder> folder = cluster->add_server().data;
  cluster->create(cluster->servers.front(), "a");
  for (const int signal : {SIGKILL, SIGTERM}) {
    ASSERT_TRUE(cluster->players.are_playing());
    cluster->remove_server(cluster->servers.front(), signal);
    cluster->add_server({}, std::exchange(folder, nullptr));
    await_adoption("a");
  }
  ASSERT_TRUE(cluster->players.are_playing());
  cluster->end_and_verify();
}

TEST_F(Failovers, PostTheResultOfAServerThatDiedBeforeItsWebhookTookIt) {
  const FakeBackend refusing("HTTP/1.1 500 No\r\nContent-Length: 0\r\n\r\n");
  const ClusterServer& first =
      cluster->servers.emplace_back(cluster->store, std::vector<std::string>{"--webhook", refusing.url()}, nullptr);
  cluster->add_server();
  cluster->create(first, "a");
  ASSERT_EQ(first.call("POST /v1/matches/a/end").status, 200);
  cluster->remove_server(first, SIGKILL);
  cluster->end_and_verify();
  EXPECT_THAT(cluster->webhook.requests(), SizeIs(1));
}

TEST_F(Failovers, CarryALargeLevelOnceAndVerifyACorpusInShards) {
  const TempFolder layer;
  Mesh ground;
  // They stand close together, so that the navigation mesh is quick to build.
  for (int x = 0; x < 100; ++x) {
    for (int z = 0; z < 100; ++z) ground.wall(10 + x * 0.04, 10 + z * 0.04, 10.02 + x * 0.04, 10.02 + z * 0.04);
  }
  write_text(layer / "ground.obj", ground.floor(30).obj());
  ASSERT_EQ(riposte({"content", "level", layer / "ground.obj", "--arena", "wide", "--into", layer / "pack"}).exit, 0);
  const ClusterServer& first = cluster->add_server({"--content", ":builtin", "--content", layer / "pack"});
  const ClusterServer& second = cluster->add_server({"--no-adopt"});
  for (const char* id : {"a", "b", "c"}) cluster->create(first, id, R"("arena": "wide")");
  EXPECT_THAT(cluster->store.store().ask({bucket::Verb::list, "levels/"}).listed, SizeIs(1));
  ASSERT_EQ(second.call("POST /v1/matches/b/adopt").status, 201);
  cluster->end_and_verify();

  const std::string corpus = Seaweed::url() + "/replays";
  const std::string reports = Seaweed::url() + "/reports";
  for (const char* shard : {"0/2", "1/2"}) {
    EXPECT_THAT(cluster->run({"replay", "verify", "--merge", reports}).exit, 2);
    EXPECT_EQ(cluster->run({"replay", "verify", corpus, "--shard", shard, "--out", reports}).exit, 0);
  }
  EXPECT_EQ(cluster->run({"replay", "verify", "--merge", reports, "--json"}).out,
            cluster->run({"replay", "verify", corpus, "--json"}).out);
  ASSERT_EQ(cluster->run({"replay", "export", corpus + "/b.rpl", "--out", layer / "b.rpl"}).exit, 0);
  EXPECT_EQ(cluster->run({"replay", "diff", corpus + "/b.rpl", layer / "b.rpl"}).exit, 0);
  EXPECT_THAT(cluster->run({"replay", "events", corpus + "/z.rpl"}).err,
              HasSubstr("/replays/z.rpl: is not in the store"));
}

}  // namespace
}  // namespace riposte::test
