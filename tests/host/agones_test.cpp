#include <csignal>
#include <regex>

#include <gmock/gmock.h>

#include "host/auth/tokens.hpp"
#include "host/limits.hpp"
#include "support/host/admin.hpp"
#include "support/host/backend.hpp"
#include "support/host/process.hpp"
#include "support/host/seaweed.hpp"
#include "support/host/sidecar.hpp"

// The real program, beside a fake sidecar.

namespace riposte::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr const char* one_seat = R"({"wait_seconds": 0, "seats": [{"player": "ada", "unit": "knight", "team": 1}]})";

class UnderAgones : public testing::Test {
 protected:
  void TearDown() override { EXPECT_THAT(sidecar->now().faults, IsEmpty()); }

  void launch(Lines flags) {
    flags.insert(flags.begin(), {"serve", "--port", "0", "--admin-port", "0", "--no-practice", "--admin-key", admin_key,
                                 "--token-secret", token_secret});
    Lines environment = store ? store->environment() : Lines();
    environment.push_back("AGONES_SDK_HTTP_PORT=" + std::to_string(sidecar->port()));
    server = std::make_unique<Process>(flags, environment);
    url = server->await_word("ws://");
    admin_port = port_of(server->await_word("http://"));
  }
  void start(Lines flags = {}) {
    sidecar->start();
    launch(std::move(flags));
    ASSERT_TRUE(becomes("Ready"));
    ASSERT_TRUE(eventually([&] { return sidecar->watchers() == 1; }));
  }
  bool becomes(const std::string& state) const {
    return eventually([&] { return sidecar->now().state == state; });
  }
  bool counts(std::int64_t count, std::int64_t capacity) const {
    return eventually([&] {
      const FakeSidecar::State now = sidecar->now();
      return now.count == count && now.capacity == capacity;
    });
  }
  /// The server's answer.
  std::string allocate(const std::string& match, const std::string& request = one_seat) const {
    EXPECT_TRUE(sidecar->allocate(match, request));
    eventually([&] { return sidecar->now().of(match) != request; });
    return sidecar->now().of(match);
  }
  void end(const std::string& match) const {
    EXPECT_EQ(call_api(admin_port, "POST /v1/matches/" + match + "/end").status, 200);
  }

  std::unique_ptr<Seaweed> store;
  std::unique_ptr<FakeSidecar> sidecar = std::make_unique<FakeSidecar>(3);
  std::unique_ptr<Process> server;
  std::string url;
  std::uint16_t admin_port = 0;
};

TEST_F(UnderAgones, AServerWaitsForALateSidecarAndThenIsReadyAndPings) {
  launch({});
  server->await_word("/ready:");
  EXPECT_EQ(request(admin_port, "GET /healthz").status, 200);
  sidecar->start();
  EXPECT_TRUE(becomes("Ready"));
  EXPECT_TRUE(eventually([&] { return sidecar->now().pings >= 3; }));
  server->signal(SIGTERM);
  EXPECT_EQ(server->wait().exit, 0);
  EXPECT_EQ(sidecar->now().state, "Shutdown");
}

TEST_F(UnderAgones, AllocationsFillOneServerWithMatchesThatTheBackendsOwnTokensJoin) {
  start();
  for (const char* match : {"a", "b", "c"}) ASSERT_TRUE(sidecar->allocate(match, one_seat));
  EXPECT_FALSE(sidecar->allocate("d", one_seat));
  ASSERT_TRUE(eventually([&] { return sidecar->now().of("c") == "created"; }));
  client::Client player =
      *client::Client::connect(url, {.token = host::mint_token({"c", 1}, host::unix_now() + 60, token_secret)});
  ASSERT_TRUE(player.wait(patience()));
  EXPECT_EQ(player.session().welcome().match, "c");
  end("a");
  ASSERT_TRUE(counts(2, 3));
  EXPECT_EQ(allocate("d"), "created");
  EXPECT_EQ(metric(admin_port, "riposte_matches"), 3);
}

TEST_F(UnderAgones, ABadRequestIsAnsweredWithItsCauseAndGivesItsPlaceBack) {
  start();
  EXPECT_THAT(allocate("a", R"({"arena": "nowhere"})"), StartsWith("refused: bad_request: arena: "));
  EXPECT_THAT(allocate("b", "{"), HasSubstr("is not valid JSON"));
  ASSERT_TRUE(counts(0, 3));
  EXPECT_THAT(allocate("c", R"({"id": "other"})"), HasSubstr(R"(id: must be "c")"));
  EXPECT_THAT(allocate("a.b"), HasSubstr("id: must have from 1 to 64"));
  ASSERT_TRUE(counts(0, 3));
  EXPECT_EQ(allocate("a"), "created");
  EXPECT_EQ(allocate("a"), "created");
  EXPECT_TRUE(counts(1, 3));
}

TEST_F(UnderAgones, TheWatchOutlastsNonsenseAndABrokenConnection) {
  start();
  sidecar->say("not JSON\n{\"error\": {}}\n\n");
  sidecar->say(std::string(host::max_watch_line_bytes, 'x') + '\n');
  EXPECT_EQ(allocate("a"), "created");
  EXPECT_EQ(sidecar->watchers(), 1U);
  sidecar->say(std::string(host::max_watch_line_bytes + 1, 'x') + '\n');
  EXPECT_EQ(allocate("b"), "created");
  EXPECT_EQ(sidecar->watchers(), 2U);
  sidecar->drop_watchers();
  EXPECT_EQ(allocate("c"), "created");
}

TEST_F(UnderAgones, AServerOffersNoMoreThanItsOwnLimitAndShutsDownOnceItsMatchesAreOver) {
  start({"--idle-seconds", "0", "--max-matches", "2"});
  ASSERT_TRUE(counts(0, 2));
  ASSERT_EQ(allocate("a"), "created");
  end("a");
  EXPECT_EQ(server->wait().exit, 0);
  EXPECT_EQ(sidecar->now().state, "Shutdown");
  EXPECT_TRUE(counts(0, 0));
}

TEST_F(UnderAgones, AServerWithNoCounterHoldsOneAllocation) {
  sidecar = std::make_unique<FakeSidecar>(std::nullopt);
  start({"--idle-seconds", "0"});
  ASSERT_EQ(allocate("a"), "created");
  end("a");
  EXPECT_EQ(server->wait().exit, 0);
  EXPECT_EQ(sidecar->now().state, "Shutdown");
}

TEST_F(UnderAgones, ADrainKeepsPingingTakesNoAllocationAndWaitsForTheWebhook) {
  // It never starts, so its port refuses every post.
  const FakeSidecar deaf(std::nullopt);
  start({"--drain-seconds", "600", "--webhook", "http://127.0.0.1:" + std::to_string(deaf.port())});
  ASSERT_EQ(allocate("a"), "created");
  server->signal(SIGTERM);
  ASSERT_TRUE(counts(1, 1));
  end("a");
  ASSERT_TRUE(counts(0, 0));
  const int pings = sidecar->now().pings;
  EXPECT_TRUE(eventually([&] { return sidecar->now().pings >= pings + 3; }));
  EXPECT_EQ(sidecar->now().state, "Allocated");
  server->signal(SIGTERM);
  const Finished stopped = server->wait();
  EXPECT_EQ(stopped.exit, 1);
  EXPECT_THAT(stopped.err, HasSubstr(R"(the webhook never took this result: {"match":"a")"));
  EXPECT_EQ(sidecar->now().state, "Shutdown");
}

TEST_F(UnderAgones, MatchesThatOutlastTheDrainAreEndedAndTheirResultsPosted) {
  for (const bool is_cut_short : {false, true}) {
    const FakeBackend backend;
    sidecar = std::make_unique<FakeSidecar>(30);
    start({"--drain-seconds", is_cut_short ? "600" : "0", "--webhook", backend.url()});
    // More than the webhook is sent at once.
    for (int i = 0; i < 20; ++i) ASSERT_EQ(allocate(std::to_string(i), "{}"), "created");
    server->signal(SIGTERM);
    if (is_cut_short) {
      server->await_word("to finish");
      server->signal(SIGTERM);
    }
    EXPECT_EQ(server->wait().exit, 0);
    EXPECT_THAT(backend.requests(),
                testing::AllOf(testing::SizeIs(20), testing::Each(HasSubstr(R"("cause":"shutdown")"))));
  }
}

TEST_F(UnderAgones, AllocationsWithNoAnnotationKeepTheirPlacesAndTheApiHoldsToTheFleetsCapacity) {
  start();
  for (int i = 0; i < 3; ++i) ASSERT_TRUE(sidecar->allocate());
  const int pings = sidecar->now().pings;
  ASSERT_TRUE(eventually([&] { return sidecar->now().pings > pings + 1; }));
  EXPECT_FALSE(sidecar->allocate());
  for (const int status : {201, 201, 201, 503})
    EXPECT_EQ(call_api(admin_port, "POST /v1/matches", "{}").status, status);
  EXPECT_TRUE(counts(3, 3));
}

TEST_F(UnderAgones, AServerThatItsFleetNoLongerWantsTakesNoMoreAndLeavesAfterItsLastMatch) {
  const std::string fleet = read_text(source_path("docker/agones/fleet.yaml"));
  std::smatch label;
  ASSERT_TRUE(std::regex_search(fleet, label, std::regex(R"re(allocationOverflow:\s+labels:\s+(\S+): "(\S+)")re")));
  start({"--idle-seconds", "0"});
  ASSERT_EQ(allocate("a"), "created");
  sidecar->label(label[1], label[2]);
  ASSERT_TRUE(counts(1, 1));
  end("a");
  EXPECT_EQ(server->wait().exit, 0);
}

TEST_F(UnderAgones, AnIdleServerLeavesALocalSidecarToo) {
  sidecar = std::make_unique<FakeSidecar>(3, FakeSidecar::Kind::local);
  start({"--idle-seconds", "0"});
  ASSERT_EQ(allocate("a"), "created");
  end("a");
  ASSERT_TRUE(becomes("Shutdown"));
  EXPECT_EQ(server->wait().exit, 0);
}

TEST_F(UnderAgones, TheManifestsAllocationMakesAMatchThatASecondAllocationAdopts) {
  if (!Seaweed::is_installed()) GTEST_SKIP() << "there is no SeaweedFS; `./dev test` installs it with micromamba";
  store = std::make_unique<Seaweed>();
  const std::string fleet = read_text(source_path("docker/agones/fleet.yaml"));
  const std::regex flag(R"(- (--\S+))");
  Lines flags(std::sregex_token_iterator(fleet.begin(), fleet.end(), flag, 1), {});
  EXPECT_THAT(flags, testing::Contains(StartsWith("--store=")));
  flags.emplace_back("--no-adopt");
  start(flags);
  const std::string allocation = read_text(source_path("docker/agones/allocation.yaml"));
  std::smatch annotation;
  ASSERT_TRUE(std::regex_search(allocation, annotation, std::regex(R"(agones.dev/sdk-match-(\S+): >-([^]*))")));
  ASSERT_EQ(allocate(annotation[1], annotation[2]), "created");

  server->signal(SIGKILL);
  server->wait();
  sidecar = std::make_unique<FakeSidecar>(3);
  start(flags);
  EXPECT_THAT(allocate("none", "adopt"), StartsWith("refused: no_such_match"));
  EXPECT_EQ(allocate(annotation[1], "adopt"), "created");
  EXPECT_TRUE(counts(1, 3));
  const Json match = call_api(admin_port, "GET /v1/matches/" + annotation[1].str()).json();
  EXPECT_EQ(match["seats"][1]["player"], "u-2077");
  EXPECT_EQ(match["address"], "wss://127.0.0.1:7010");
}

TEST_F(UnderAgones, ABadPortIsNamed) {
  for (const char* port : {"http", "0", "65536", "80x"}) {
    const Finished run = Process({"serve"}, {std::string("AGONES_SDK_HTTP_PORT=") + port}).wait();
    EXPECT_EQ(run.exit, 2);
    EXPECT_THAT(run.err, StartsWith("AGONES_SDK_HTTP_PORT: "));
  }
}

}  // namespace
}  // namespace riposte::test
