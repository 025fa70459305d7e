#include <gmock/gmock.h>
#include <proto/server_generated.h>

#include "core/text.hpp"
#include "core/version.hpp"
#include "host/auth/tokens.hpp"
#include "replay/checkpoint.hpp"
#include "replay/compare/verify.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/step.hpp"
#include "support/host/admin.hpp"
#include "support/host/process.hpp"
#include "support/host/transcript.hpp"
#include "support/recordings.hpp"

namespace riposte::test {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;

Lines releases() {
  Lines names;
  for (const fs::path& path : files_in(source_path("tests/releases"))) {
    if (fs::is_directory(path)) names.push_back(path.filename());
  }
  return names;
}

/// What `now` has lost or changed. It may have further keys.
Lines losses(const Json& then, const Json& now) {
  Lines found;
  for (const Json& step : Json::diff(then, now)) {
    if (step.at("op") != "add" || step.at("path").get<std::string>().ends_with("/-")) found.push_back(step.dump());
  }
  return found;
}

Json json_lines(const std::string& text) { return Json::parse('[' + replaced(trimmed(text), "\n", ",") + ']'); }

class Releases : public testing::TestWithParam<std::string>, public Served {
 protected:
  /// A copy, since opening a database may change it.
  Releases() { fs::copy(kept, folder.path(), fs::copy_options::recursive); }

  const fs::path kept = source_path("tests/releases") / GetParam();
  const Json facts = Json::parse(read_text(kept / "facts.json"));
};

TEST_P(Releases, HaveTheirPackOpenWithEveryRow) {
  EXPECT_EQ(Json::parse(riposte({"content", "check", folder / "pack.db", "--json"}).out).at("hash"),
            facts["pack_hash"]);
}

TEST_P(Releases, HaveTheirRecordingTellAllThatHappened) {
  const std::string file = kept / "data/replays/finished.rpl";
  EXPECT_THAT(losses(facts["info"], Json::parse(riposte({"replay", "info", file, "--json"}).out)), IsEmpty());
  EXPECT_THAT(losses(json_lines(read_text(kept / "events.jsonl")), json_lines(riposte({"replay", "events", file}).out)),
              IsEmpty());
  EXPECT_EQ(replay::verify(file).verdict, facts["info"]["rules_version"] == sim::rules_version
                                              ? replay::Verdict::same
                                              : replay::Verdict::other_rules);
}

TEST_P(Releases, HaveTheirDataFolderTakenUpAndTheirSaveResumed) {
  options.data = folder / "data";
  start();
  EXPECT_THAT(losses(Json::array({facts["result"]}), call("GET /v1/results").json().at("results")), IsEmpty());
  const Answer resumed =
      call("POST /v1/saves?id=saved", read_text(kept / "match.save"), "Riposte-Save-Key: the fixture's key\r\n");
  const auto saved = facts["result"]["tick"].get<std::uint32_t>();
  for (const Json& match : {resumed.json(), call("GET /v1/matches/suspended").json()}) {
    EXPECT_THAT(losses(facts["resumed"], match), IsEmpty());
    // Suspending takes a tick, and so does resuming.
    EXPECT_THAT(match.at("tick").get<std::uint32_t>(), testing::AllOf(testing::Gt(saved), testing::Le(saved + 3)));
  }
  client::Client ada = take_seat(resumed.json(), 1);
  client::Client bo = take_seat(resumed.json(), 2);
  EXPECT_TRUE(eventually([&] {
    bo.poll();
    return ada.poll() && ada.session().world().tick > Tick{saved + 30};
  }));
}

TEST_P(Releases, HaveTheirMessagesReadAsTheyWereOrTheirClientsToldHowToUpgrade) {
  const Bytes first = messages_of(read_text(kept / "client.bin")).front();
  const auto join = match::read_join(first);
  if (std::get<wire::Join>(*wire::decode_client_message(first)).version < wire::protocol_version) {
    EXPECT_EQ(join.error().code, wire::ErrorCode::wrong_version);
    EXPECT_THAT(join.error().message, testing::HasSubstr("rebuild the client with the SDK"));
    // The kinds of message that end a session keep their numbers and fields, so that release's client can read this.
    const Bytes last = messages_of(read_text(kept / "server.bin")).back();
    EXPECT_EQ(std::get<wire::Goodbye>(*wire::decode_server_message(last)).reason,
              "the match has moved to another server");
    EXPECT_EQ(number(proto::ServerBody::Error), 3);
    return;
  }
  EXPECT_TRUE(join);
  EXPECT_THAT(read_text(kept / "server.txt"), testing::EndsWith("end the match has moved to another server\n"));
  EXPECT_EQ(transcript_of(read_text(kept / "server.bin")), read_text(kept / "server.txt"));
  EXPECT_EQ(client_transcript_of(read_text(kept / "client.bin")), read_text(kept / "client.txt"));
}

TEST_P(Releases, HaveTheirClientsTokenTaken) {
  const auto join =
      std::get<wire::Join>(*wire::decode_client_message(messages_of(read_text(kept / "client.bin")).front()));
  // As of that match, since it has long expired.
  std::tm finished{};
  strptime(facts["result"]["finished"].get<std::string>().c_str(), "%FT%TZ", &finished);
  const auto pass = host::check_token(join.token, timegm(&finished), token_secret);
  ASSERT_TRUE(pass) << pass.error().message;
  EXPECT_EQ(*pass, (match::TokenClaims{"finished", 1}));
}

INSTANTIATE_TEST_SUITE_P(Kept, Releases, testing::ValuesIn(releases()));

TEST(WavesOfTheFirstRelease, GoOnFromEachKeyframeThroughTheRestToAResult) {
  replay::Reader reader = *replay::Reader::open(source_path("tests/releases/siege-1.0.0.rpl"));
  const auto content = *replay::content_of(reader.header());
  std::set<std::int32_t> resumed_in;
  while (const replay::TickRecord* record = reader.next()) {
    if (!record->keyframe) continue;
    sim::World world = *sim::restore(record->keyframe.value_or(replay::Keyframe{}).world, content->definitions);
    std::int32_t wave = *resumed_in.insert(world.wave).first;
    sim::Stepper stepper;
    while (!world.is_over && world.tick < Tick{20'000}) {
      for (const Event& event : stepper.step(world, content->definitions, {})) {
        if (event.kind != EventKind::wave) continue;
        EXPECT_EQ(event.amount, ++wave);
      }
    }
    EXPECT_EQ(wave, 3) << number(record->tick);
    EXPECT_GT(world.winner, 0) << number(record->tick);
  }
  EXPECT_EQ(resumed_in, (std::set{0, 1, 2, 3}));
}

TEST(ThisRelease, IsKeptToo) { EXPECT_THAT(releases(), testing::Contains(release_version)); }

TEST(Losses, AreAnythingButANewKey) {
  const Json then = Json::parse(R"({"a": [1, {"b": 2}]})");
  EXPECT_THAT(losses(then, Json::parse(R"({"a": [1, {"b": 2, "c": 3}], "d": 4})")), IsEmpty());
  for (const char* now : {R"({"a": [1, {"b": 3}]})", R"({"a": [1]})", R"({"a": [1, {"b": 2}, 3]})", "{}"})
    EXPECT_THAT(losses(then, Json::parse(now)), testing::Not(IsEmpty())) << now;
}

}  // namespace
}  // namespace riposte::test
