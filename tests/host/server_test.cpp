#include "host/server.hpp"

#include <gmock/gmock.h>

#include "lab/bot.hpp"
#include "net/connection.hpp"
#include "net/inbox.hpp"
#include "replay/compare/verify.hpp"
#include "support/dice.hpp"
#include "support/host/admin.hpp"
#include "support/host/raw_socket.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"
#include "support/tables.hpp"

// These use real sockets and the server's real clock, but assert nothing about how long anything takes.

namespace riposte::test {
namespace {

using client::Client;
using client::Status;
using testing::HasSubstr;
using testing::StartsWith;

using Servers = ServerTest;

struct Duellist {
  Client client;
  lab::Bot bot;
  std::vector<wire::VisibleWorld> worlds;
  std::vector<Event> events;

  void play_one_snapshot() {
    ASSERT_TRUE(client.wait(patience())) << client.session().reason();
    worlds.push_back(client.session().world());
    std::ranges::copy(client.session().take_events(), std::back_inserter(events));
    for (int i = 0; i < client.session().welcome().snapshot_interval; ++i) client.send(bot.think(client.session()));
  }

  bool has_hit(const Duellist& other) const {
    const wire::VisibleUnit* self = client.session().own_unit();
    const wire::VisibleUnit* enemy = other.client.session().own_unit();
    return self != nullptr && enemy != nullptr && std::ranges::any_of(events, [&](const Event& event) {
             return event.kind == EventKind::hit && event.unit == self->id && event.other == enemy->id;
           });
  }
};

TEST_F(Servers, TwoClientsFightSeeTheServersWorldAtEverySnapshotAndTheRecordingVerifies) {
  // Their opponents fall at one blow and come too slowly to matter after, so the two guests turn on each other.
  Tables tables;
  tables.set("attributes", "id=blue", "hp=1, move_speed=0.1")
      .set("attributes", "id=red", "hp=100000, move_speed=12, skill_speed=3");
  tables.set("states", "", "turn=1440")
      .remove("transitions", "trigger=hit_front")
      .remove("transitions", "trigger=hit_back");
  tables.add("settings", "key=practice_unit, value=red").add("settings", "key=practice_opponent, value=blue");
  start(tables.pack());

  std::array duellists{Duellist{connect(), lab::Bot(1)}, Duellist{connect(), lab::Bot(2)}};
  while (!duellists[0].has_hit(duellists[1]) || !duellists[1].has_hit(duellists[0])) {
    ASSERT_LT(duellists[0].worlds.size(), 1200U) << "they never came to blows";
    for (Duellist& duellist : duellists) ASSERT_NO_FATAL_FAILURE(duellist.play_one_snapshot());
  }
  stop();

  const auto recordings = files_in(folder / "replays");
  ASSERT_EQ(recordings.size(), 1U);
  EXPECT_EQ(recordings[0].filename(), duellists[0].client.session().welcome().match + ".rpl");
  // Verifying holds each recorded view equal to the simulation's own world on that tick.
  EXPECT_EQ(replay::verify(recordings[0]).verdict, replay::Verdict::unfinished);
  const auto views = recorded_views(recordings[0]);
  const std::vector<Event> events = recorded_events(recordings[0]);
  for (Duellist& duellist : duellists) {
    for (const wire::VisibleWorld& world : duellist.worlds) ASSERT_EQ(wire::as_recorded(world), views.at(world.tick));
    EXPECT_FALSE(std::ranges::search(events, duellist.events).empty());
    EXPECT_TRUE(eventually([&] { return !duellist.client.poll() && duellist.client.session().is_suspended(); }));
    EXPECT_EQ(duellist.client.session().status(), Status::reconnecting);
    EXPECT_EQ(duellist.client.session().reason(), "the server is shutting down");
  }
}

TEST_F(Servers, AnswerHealthChecksOnBothPorts) {
  start();
  for (const std::uint16_t port : {server->port(), server->admin_port()}) {
    EXPECT_THAT(http(port, "GET /healthz?probe=1"),
                testing::AllOf(StartsWith("HTTP/1.1 200"), testing::EndsWith("\r\n\r\nok\n")));
    EXPECT_THAT(http(port, "HEAD /healthz"), testing::AllOf(StartsWith("HTTP/1.1 200"), testing::EndsWith("\r\n\r\n")));
    EXPECT_THAT(http(port, "POST /healthz"), StartsWith("HTTP/1.1 405"));
    EXPECT_THAT(http(port, "GET /nothing"), StartsWith("HTTP/1.1 404"));
    EXPECT_THAT(http(port, "not HTTP at all"), StartsWith("HTTP/1.1 400"));
    EXPECT_THAT(http(port, "GET /" + std::string(20'000, 'x')), StartsWith("HTTP/1.1 431"));
  }
  EXPECT_THAT(RawSocket(server->admin_port()).upgrade(), StartsWith("HTTP/1.1 404"));
}

TEST_F(Servers, GiveABadMessageAnErrorAndCloseOnlyThatConnection) {
  start();
  Client bystander = connect();
  ASSERT_TRUE(bystander.wait(patience()));
  constexpr int text = 1;
  constexpr int binary = 2;
  constexpr int closing = 8;
  const std::vector<std::tuple<int, std::string, std::string>> cases{
      {binary, "", "not a valid ClientMessage"},
      {binary, std::string(8192, '\xFE'), "not a valid ClientMessage"},
      {binary, std::string(8193, '\xFF'), "over 8192 bytes"},
      {text, "hello", "must be binary"},
  };
  for (const auto& [opcode, payload, wanted] : cases) {
    const RawSocket offender(server->port());
    ASSERT_THAT(offender.upgrade(), StartsWith("HTTP/1.1 101"));
    offender.send_frame(opcode, payload);
    const std::string answer = offender.read_frame().payload;
    client::Session session;
    session.receive(Bytes(answer.begin(), answer.end()));
    EXPECT_EQ(session.error_code(), wire::ErrorCode::bad_message);
    EXPECT_THAT(session.reason(), HasSubstr(wanted));
    EXPECT_EQ(offender.read_frame().opcode, closing);
  }
  while (bystander.poll()) continue;
  ASSERT_TRUE(bystander.wait(patience()));
  EXPECT_EQ(bystander.session().world().units.size(), 2U);
}

TEST_F(Servers, AreDialledAgainByAClientWhoseConnectionLapsedWhileItsGameWasLoading) {
  start();
  options.port = server->port();
  client::Client loading = connect();
  // A restart ends the connection as the server's wait for a Join would, only sooner.
  stop();
  start();
  std::this_thread::sleep_for(std::chrono::milliseconds(1100));
  EXPECT_TRUE(loading.wait(patience())) << loading.session().reason();
  EXPECT_EQ(loading.session().welcome().seat, 1);
}

TEST_F(Servers, FreeTheSeatOfAClientThatVanishes) {
  start();
  Client watcher = connect();
  const auto wait_for_units = [&](std::size_t count, Client* other) {
    while (watcher.session().world().units.size() != count && watcher.session().world().tick < Tick{3600}) {
      if (other != nullptr) other->poll();
      if (!watcher.wait(patience())) break;
    }
    return watcher.session().world().units.size();
  };
  {
    Client passing = connect();
    ASSERT_EQ(wait_for_units(4, &passing), 4U);
  }
  EXPECT_EQ(wait_for_units(2, nullptr), 2U);
}

TEST_F(Servers, KeepThePracticeMatchShutOnLoopbackBehindAProxy) {
  for (const bool has_url : {false, true}) {
    options.tls_proxy = !has_url;
    options.public_url = has_url ? "wss://play.example.com/" : "";
    start();
    Client refused = connect();
    EXPECT_FALSE(refused.wait(patience()));
    EXPECT_EQ(refused.session().error_code(), wire::ErrorCode::no_such_match);
    stop();
  }
}

TEST_F(Servers, OpenThePracticeMatchBeyondLoopbackOnlyWhenAsked) {
  options.bind = "0.0.0.0";
  options.trusted_network = true;
  start();
  Client refused = connect();
  EXPECT_FALSE(refused.wait(patience()));
  EXPECT_EQ(refused.session().error_code(), wire::ErrorCode::no_such_match);
  stop();

  options.practice = true;
  start();
  EXPECT_TRUE(connect().wait(patience()));
}

TEST_F(Servers, SpeakInTheClearBeyondLoopbackOnlyOnTheOperatorsWord) {
  using Word = bool host::Options::*;
  const auto failure = [&](std::string host::Options::*bind, Word word) {
    host::Options changed = options;
    changed.*bind = "0.0.0.0";
    if (word != nullptr) changed.*word = true;
    return host::Server::open(changed, builtin_pack()).error().message;
  };
  for (const Word word : {Word{}, &host::Options::admin_trusted})
    EXPECT_THAT(failure(&host::Options::bind, word),
                testing::AllOf(StartsWith("the game port"), HasSubstr("--tls-proxy")));
  for (const Word word : {Word{}, &host::Options::tls_proxy})
    EXPECT_THAT(failure(&host::Options::admin_bind, word), StartsWith("the admin port is on 0.0.0.0"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  for (const Word word : {&host::Options::tls_proxy, &host::Options::trusted_network})
    EXPECT_EQ(failure(&host::Options::bind, word), "");
  for (const Word word : {&host::Options::admin_trusted, &host::Options::trusted_network})
    EXPECT_EQ(failure(&host::Options::admin_bind, word), "");
}

TEST_F(Servers, PlayOnWhenARecordingCannotBeWritten) {
  start();
  std::filesystem::remove(folder / "replays");
  Client guest = connect();
  for (int i = 0; i < 10; ++i) ASSERT_TRUE(guest.wait(patience()));
}

TEST_F(Servers, SayWhyTheyCannotStart) {
  start();
  const auto failure = [&](const host::Options& changed, pack::Pack pack = builtin_pack()) {
    const auto opened = host::Server::open(changed, std::move(pack));
    return opened ? "" : opened.error().message;
  };
  write_text(folder / "file", "");
  EXPECT_THAT(failure({.port = server->port()}), HasSubstr("Address already in use"));
  EXPECT_THAT(failure({.bind = "not an address"}), HasSubstr("is not an IP address"));
  EXPECT_THAT(failure({.port = 0, .admin_port = 0, .data = folder / "file"}),
              HasSubstr("recordings cannot be written there"));
  EXPECT_THAT(failure({.tls_cert = "a"}), HasSubstr("go together"));
  EXPECT_THAT(failure({.tls_cert = folder / "file", .tls_key = "b"}), HasSubstr("cannot be read as a PEM certificate"));
  EXPECT_THAT(failure({.port = 0, .admin_port = 0, .data = folder / "other", .admin_key = {"short"}}),
              HasSubstr("--admin-key: must be one line of text, of from 32"));
  EXPECT_THAT(failure({.port = 0, .admin_port = 0, .data = folder / "other", .webhook = "ftp://a"}),
              HasSubstr("--webhook must be a URL"));
  EXPECT_THAT(failure(options, checked({})), HasSubstr("the pack has no units"));
}

TEST(Urls, GiveAHostAPortAndAPath) {
  const auto parts = [](std::string_view text) {
    const auto url = net::parse_url(text, "ws");
    return url ? url->host + ' ' + url->port + ' ' + url->target : "refused";
  };
  EXPECT_EQ(parts("ws://127.0.0.1:7777"), "127.0.0.1 7777 /");
  EXPECT_EQ(parts("ws://[::1]:1/a:b"), "::1 1 /a:b");
  EXPECT_EQ(parts("ws://localhost?a=%20#b"), "localhost 80 /?a=%20");
  EXPECT_EQ(parts("ws://localhost"), "localhost 80 /");
  EXPECT_EQ(parts("wss://localhost?a"), "localhost 443 /?a");
  for (const char* text : {"localhost:7777", "http://localhost", "ws://", "ws://localhost:0", "ws://localhost:65536",
                           "ws://a\r\nb", "ws://user@localhost"}) {
    EXPECT_EQ(parts(text), "refused") << text;
  }
}

TEST(Inboxes, GiveBackEachMessageWholeAndInOrder) {
  net::Inbox inbox(8);
  std::deque<net::Message> waiting;
  net::Message taken;
  Dice dice(1);
  for (int i = 0; i < 10'000; ++i) {
    if (dice.one_in(2)) {
      const net::Message message(dice.index(dice.one_in(20) ? 6000 : 3), static_cast<std::uint8_t>(i));
      ASSERT_EQ(inbox.put(message), waiting.size() < 8);
      if (waiting.size() < 8) waiting.push_back(message);
    } else if (waiting.empty()) {
      ASSERT_FALSE(inbox.take(taken));
    } else {
      ASSERT_TRUE(inbox.take(taken));
      ASSERT_EQ(taken, waiting.front());
      waiting.pop_front();
    }
  }
}

TEST(Inboxes, AreBoundedInBytesBehindTheirOldest) {
  net::Inbox inbox(8);
  EXPECT_TRUE(inbox.put(net::Message(3 * net::max_mailbox_bytes)));
  EXPECT_TRUE(inbox.put(net::Message(net::max_mailbox_bytes)));
  EXPECT_FALSE(inbox.put(net::Message{1}));
}

TEST(Mailboxes, AreBoundedInMessagesAndInBytes) {
  net::Mailbox many;
  for (std::size_t i = 0; i < net::max_mailbox_messages; ++i) ASSERT_TRUE(many.put({1}));
  EXPECT_FALSE(many.put({1}));
  EXPECT_EQ(many.take(), net::Message{1});
  EXPECT_TRUE(many.put({1}));

  net::Mailbox large;
  EXPECT_TRUE(large.put(net::Message(3 * net::max_mailbox_bytes)));
  EXPECT_TRUE(large.put(net::Message(net::max_mailbox_bytes)));
  EXPECT_FALSE(large.put({1}));
}

TEST(Mailboxes, GiveSharedMessagesInTheirTurnAndCountThemAsOne) {
  const net::Message part(net::max_mailbox_bytes);
  net::Mailbox mailbox;
  ASSERT_TRUE(mailbox.put({1}));
  ASSERT_TRUE(mailbox.put_shared(std::make_shared<const std::vector<net::Message>>(3, part)));
  ASSERT_TRUE(mailbox.put({2}));
  std::vector<std::size_t> sizes;
  while (const std::optional<net::Message> message = mailbox.take()) sizes.push_back(message->size());
  EXPECT_EQ(sizes, (std::vector<std::size_t>{1, part.size(), part.size(), part.size(), 1}));
}

}  // namespace
}  // namespace riposte::test
