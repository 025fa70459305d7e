#include <gmock/gmock.h>
#include <unistd.h>

#include "core/text.hpp"
#include "host/auth/tokens.hpp"
#include "support/host/admin.hpp"
#include "support/host/backend.hpp"
#include "support/host/certificate.hpp"
#include "support/host/event_stream.hpp"
#include "support/host/ports.hpp"
#include "support/host/process.hpp"

// A backend that runs a match while it is on, and an operator who replaces secrets meanwhile.

namespace riposte::test {
namespace {

using client::Client;
using testing::ElementsAre;
using testing::HasSubstr;
using wire::MessageTarget;

class LiveMatches : public ServerTest {
 protected:
  Answer act(const std::string& acts) const { return call("POST /v1/matches/m/acts", R"({"acts": [)" + acts + "]}"); }
  EventReader events(const std::string& query) const { return {server->admin_port(), "m/events?" + query}; }
  Json state() const { return call("GET /v1/matches/m").json(); }
  static Lines keys_of(const std::vector<Json>& events, const char* key) {
    Lines values;
    for (const Json& event : events) values.push_back(event.value(key, Json()).dump());
    return values;
  }
  static wire::CustomMessage next_message(Client& client) {
    std::vector<wire::CustomMessage> got;
    eventually([&] { return client.poll(), !(got = client.session().take_messages()).empty(); });
    return got.empty() ? wire::CustomMessage{} : got.front();
  }
  Client watch(match::TokenClaims claims) const {
    claims.match = "m";
    return connect({.token = host::mint_token(claims, host::unix_now() + 60, token_secret)});
  }
};

TEST_F(LiveMatches, TakeTheActsOfRulesRecordThemAndEndWithTheWinnerThatIsNamed) {
  start();
  create(replaced(two_seats, R"("id": "m")", R"("id": "m", "mode": "hill", "arena": "outposts")"));
  EventReader stream = events("kinds=item,effect,spawn,team,result");
  ASSERT_EQ(act(R"({"act": "give", "item": "tonic", "value": 2, "recipient": {"player": "ada"}},
                   {"act": "spawn", "unit": "raider", "team": 3, "recipient": {"seat": 1}},
                   {"act": "team", "team": 1, "recipient": {"name": "player 2"}},
                   {"act": "set", "variable": "hill_holder", "value": 7},
                   {"act": "effect", "effect": "ward", "recipient": {"player": "bo"}})")
                .status,
            201);
  EXPECT_EQ(state()["seats"][1]["team"], 1);
  ASSERT_EQ(act(R"({"act": "end", "team": 3})").status, 201);

  const std::vector<Json> seen = stream.until("finished");
  EXPECT_THAT(keys_of(seen, "kind"),
              ElementsAre(R"("item")", R"("spawn")", R"("team")", R"("effect")", R"("result")", R"("finished")"));
  EXPECT_EQ(seen.at(0).at("players").dump(), R"({"unit":"ada"})");
  EXPECT_EQ(seen.at(3).at("source"), Json());
  EXPECT_EQ(seen.back().at("winner"), 3);
  EXPECT_EQ(seen.back().at("cause"), "result");
  EXPECT_EQ(stream.next(), Json());
  EXPECT_EQ(request(server->admin_port(), "GET /v1/matches/m/events?after=end", "",
                    std::string("Authorization: Bearer ") + admin_key + "\r\n")
                .status,
            204);

  stop();
  const std::string recording = folder / "replays/m.rpl";
  EXPECT_EQ(riposte({"replay", "verify", recording}).exit, 0);
  EXPECT_EQ(
      riposte({"replay", "verify", recording, "--content", ":builtin", "--content", source_path("examples/stealth")})
          .exit,
      0);
  ASSERT_EQ(riposte({"replay", "branch", recording, "--tick", "0", "--out", folder / "branch.json"}).exit, 0);
  EXPECT_THAT(riposte({"run", folder / "branch.json"}).out, HasSubstr(seen.back().at("hash").get<std::string>()));
}

TEST_F(LiveMatches, RefuseActsThatCannotBeDoneAndDoNoneOfThatRequest) {
  start();
  create(two_seats);
  for (const auto& [acts, wanted] : std::map<std::string, std::string>{
           {R"({"act": "giv"})", R"(did you mean \"give\"?)"},
           {R"({"act": "give", "item": "tonic"})", "needs a recipient"},
           {R"({"act": "give", "recipient": "each"})", "acts[1].item: is required"},
           {R"({"act": "give", "item": "tonic", "value": 1.5, "recipient": "each"})", "must be a whole number"},
           {R"({"act": "effect", "effect": "ward", "time": 3, "recipient": "each"})", "time"},
           {R"({"act": "effect", "effect": "ward", "recipient": {"player": "cy"}})", "is not in the match"},
           {R"({"act": "effect", "effect": "ward", "recipient": "ada"})", "an object with one of player"},
           {R"({"act": "set", "variable": "hill_holder"})", "belongs to another mode"},
           {R"({"act": "round"})", "needs a match with a mode"},
           {R"({"act": "end"})", "needs a team or a recipient"},
           {R"({"act": "end", "team": 9})", "acts[1].team: is not in the match"},
           {"7", "acts[1]"}}) {
    const Answer answer = act(R"({"act": "end", "team": 1}, )" + acts);
    EXPECT_EQ(answer.status, 400) << acts;
    EXPECT_THAT(answer.body, HasSubstr(wanted));
  }
  EXPECT_EQ(state()["state"], "playing");
  Client guest = connect();
  ASSERT_TRUE(guest.wait(patience()));
  EXPECT_EQ(call("POST /v1/matches/practice/acts", R"({"acts": [{"act": "pause"}]})").status, 409);
  EXPECT_THAT(call("GET /v1/matches/m/events?kinds=deth").body, HasSubstr("death"));
  EXPECT_EQ(call("GET /v1/matches/m/events?after=7").status, 400);
  EXPECT_EQ(call("POST /v1/matches/m/adopt").json()["error"], "no_store");
  ASSERT_EQ(act(R"({"act": "end", "team": -1})").status, 201);
  EXPECT_EQ(events("kinds=result,finished").until("finished").back().at("outcome"), "draw");
}

TEST_F(LiveMatches, StayPausedThroughARestartAndPassMessagesMeanwhile) {
  start();
  const Json match = create(two_seats);
  const std::string pause = R"({"id": "timeout", "acts": [{"act": "pause"}]})";
  ASSERT_EQ(call("POST /v1/matches/m/acts", pause).status, 201);
  stop();
  start();
  EXPECT_EQ(call("POST /v1/matches/m/acts", pause).json()["repeated"], true);
  Client ada = take_seat(match, 1, true);
  Client bo = take_seat(match, 2);
  ASSERT_TRUE(ada.wait(patience()) && bo.wait(patience()));
  EXPECT_TRUE(ada.session().is_waiting());
  const Json paused = state();
  EXPECT_EQ(paused["state"], "paused");

  EventReader stream = events("kinds=message");
  ASSERT_TRUE(ada.send_message(MessageTarget::backend, "ready\n\"now\""));
  Json heard = stream.next();
  EXPECT_EQ(std::tuple(heard["player"], heard["to"], heard["text"]), std::tuple("ada", "backend", "ready\n\"now\""));
  EXPECT_EQ(call("POST /v1/matches/m/messages", R"({"player": "bo", "text": "you?"})").json()["sent_to"], 1);
  EXPECT_EQ(next_message(bo), (wire::CustomMessage{MessageTarget::seat, 2, "you?"}));
  EXPECT_EQ(events("kinds=message&after=" + heard["cursor"].get<std::string>()).next()["to_player"], "bo");
  EXPECT_EQ(state()["tick"], paused["tick"]);

  ASSERT_EQ(act(R"({"act": "pause", "value": 0})").status, 201);
  EXPECT_TRUE(eventually([&] {
    return ada.poll(), ada.send({.move_x = wire::full_move}), ada.session().own() && ada.session().own()->stride_x > 0;
  }));
  call("POST /v1/matches/m/end");
  EXPECT_EQ(riposte({"replay", "verify", folder / "replays/m.rpl"}).exit, 0);
}

TEST_F(LiveMatches, AreShownLateToASpectatorWithADelayRightUpToTheirEnd) {
  start();
  create(two_seats);
  Client late = watch({.delay = 1});
  ASSERT_TRUE(late.wait(patience())) << late.session().reason();
  for (int look = 0; look < 10 && late.wait(patience()); ++look)
    EXPECT_GE(state()["tick"].get<std::int64_t>() - number(late.session().world().tick), 60);
  // The token that it is given to come back with must not see more.
  EXPECT_EQ(host::check_token(late.session().welcome().token, host::unix_now(), token_secret)->delay, 1);
  act(R"({"act": "end", "team": 2})");
  EXPECT_EQ(see_out(late).status(), client::Status::ended);
  EXPECT_EQ(late.session().world().scoreboard.winner, 2);
  EXPECT_EQ(number(late.session().world().tick), call("GET /v1/matches/m/result").json()["tick"]);
}

TEST_F(LiveMatches, TellAClientWhereToSendUdp) {
  const ReservedPort reserved;
  const std::uint16_t port = reserved.number();
  options.port = port;
  options.udp_address = "127.0.0.1:" + std::to_string(port);
  start();
  Client client = connect({.udp = true});
  EXPECT_TRUE(eventually([&] { return client.poll(), client.send({}), client.is_on_udp(); }));
  EXPECT_EQ(std::tuple(client.session().welcome().udp.host, client.session().welcome().udp.port),
            std::tuple("127.0.0.1", port));
  for (const char* wrong : {"7001", "host", "host:0", "{address}:{port}"})
    EXPECT_EQ(riposte({"serve", "--port", "0", "--udp-address", wrong}).exit, 2) << wrong;
}

class Rotations : public LiveMatches {
 protected:
  static std::string line(char letter) { return std::string(32, letter); }
  bool admits(const std::string& token) const { return connect({.token = token}).wait(patience()); }
  static std::string minted(const std::string& secret) {
    return host::mint_token({"m", 2}, host::unix_now() + 60, secret);
  }
  int status_with(const std::string& key) const {
    return request(server->admin_port(), "GET /v1/pack", "", "Authorization: Bearer " + key + "\r\n").status;
  }
};

TEST_F(Rotations, OfTheTokenSecretLockNoPlayerOutEvenIfTheOldOneIsGoneAtOnce) {
  options.token_secret = {.file = folder / "secret"};
  write_text(folder / "secret", line('a'));
  start();
  Client ada = take_seat(create(two_seats), 1);
  ASSERT_TRUE(ada.wait(patience()));
  const std::string own = ada.session().welcome().token;

  write_text(folder / "secret", line('b') + "\r\n" + line('a') + "\r\n");
  EXPECT_TRUE(eventually([&] { return admits(minted(line('b'))); }));
  EXPECT_TRUE(admits(minted(line('a'))));
  write_text(folder / "secret", line('#') + '\n' + line('c') + "\n# " + line('a'));
  EXPECT_TRUE(eventually([&] { return !admits(minted(line('a'))); }));
  EXPECT_TRUE(admits(minted(line('c'))));
  EXPECT_FALSE(admits(minted(line('#'))));
  EXPECT_TRUE(admits(own));
  stop();
  start();
  EXPECT_TRUE(admits(own));
  EXPECT_FALSE(admits(host::mint_token({"m", 2}, host::unix_now() + 60, line('a'), line('x'))));
}

TEST_F(Rotations, OfTheAdminKeyAndTheWebhookSecretAcceptBothMeanwhileAndOutlastABadFile) {
  const FakeBackend backend;
  options.admin_key = {.file = folder / "key"};
  options.webhook = backend.url();
  options.webhook_secret.text = line('n') + '\n' + line('o');
  write_text(folder / "key", admin_key);
  start();
  write_text(folder / "key", line('k') + '\n' + admin_key);
  EXPECT_TRUE(eventually([&] { return status_with(line('k')) == 200; }));
  write_text(folder / "key", "short");
  create(two_seats);
  call("POST /v1/matches/m/end");
  ASSERT_TRUE(eventually([&] { return !backend.requests().empty(); }));
  const std::string post = backend.requests().front();
  const std::string signed_text = post.substr(post.find(": t=") + 4, 10) + '.' + post.substr(post.find("\r\n\r\n") + 4);
  EXPECT_THAT(post, HasSubstr(",v1=" + host::signature_of(signed_text, line('n')) +
                              ",v1=" + host::signature_of(signed_text, line('o'))));
  write_text(folder / "key", line('k'));
  EXPECT_TRUE(eventually([&] { return status_with(admin_key) == 401; }));
}

TEST_F(Rotations, OfTheCertificateNeedNoRestartAndDropNoClient) {
  options.tls_cert = options.tls_key = write_certificate(folder / "tls.pem");
  start();
  const std::string url = "wss://127.0.0.1:" + std::to_string(server->port());
  Client early = *Client::connect(url, {}, {.trusted = options.tls_cert});
  ASSERT_TRUE(early.wait(patience()));
  const std::string renewed = write_certificate(folder / "new.pem");
  const auto trusts_new = [&] {
    return early.poll(), Client::connect(url, {}, {.trusted = renewed})->wait(patience());
  };
  EXPECT_FALSE(trusts_new());
  write_text(options.tls_cert, read_text(renewed));
  EXPECT_TRUE(eventually(trusts_new));
  EXPECT_TRUE(early.wait(patience()));
  EXPECT_EQ(early.reconnections(), 0);
}

}  // namespace
}  // namespace riposte::test
