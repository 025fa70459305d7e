#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>
#include <netinet/in.h>

#include "core/version.hpp"
#include "host/limits.hpp"
#include "host/runtime/loop_thread.hpp"
#include "host/storage/webhook.hpp"
#include "net/http/listener.hpp"
#include "net/udp/udp.hpp"
#include "support/host/admin.hpp"
#include "support/host/backend.hpp"
#include "support/host/certificate.hpp"
#include "support/host/process.hpp"
#include "support/host/raw_socket.hpp"

namespace riposte::test {
namespace {

using client::Client;
using testing::HasSubstr;

std::string text_of(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }

class Connections : public ServerTest {
 protected:
  /// Whether it is still given new worlds.
  static bool plays_on(Client& client) {
    while (client.poll()) continue;
    return client.wait(patience()) && client.wait(patience()) && client.reconnections() == 0;
  }
  double count(const std::string& name) const { return metric(server->admin_port(), name); }
};

TEST_F(Connections, OverTlsNeedACertificateThatTheClientTrustsForThatHost) {
  options.tls_cert = options.tls_key = write_certificate(folder / "tls.pem");
  start();
  const std::string port = ':' + std::to_string(server->port());
  Client trusting = *Client::connect("wss://127.0.0.1" + port, {.udp = true}, {.trusted = options.tls_cert});
  EXPECT_TRUE(eventually([&] { return trusting.poll() && trusting.is_on_udp(); }));
  trusting.leave();
  EXPECT_EQ(see_out(trusting).reason(), "left");

  Client wary = *Client::connect("wss://127.0.0.1" + port, {});
  Client misled = *Client::connect("wss://localhost" + port, {}, {.trusted = options.tls_cert});
  Client plain = connect();
  EXPECT_THAT(see_out(wary).reason(), HasSubstr("certificate verify failed"));
  EXPECT_THAT(see_out(misled).reason(), HasSubstr("certificate verify failed"));
  EXPECT_EQ(see_out(plain).status(), client::Status::failed);
}

TEST_F(Connections, OverTlsAreOpenToTheHealthCommandWhateverTheCertificate) {
  options.tls_cert = options.tls_key = write_certificate(folder / "tls.pem");
  options.admin_tls = true;
  options.bind = options.admin_bind = "0.0.0.0";
  start();
  EXPECT_EQ(riposte({"health", "--admin-tls", "--admin-port", std::to_string(server->admin_port())}).out, "ok\n");
}

TEST_F(Connections, MoveToUdpIfAskedAndIfTheServerHasIt) {
  start();
  Client client = connect({.udp = true});
  EXPECT_TRUE(eventually([&] {
    if (client.poll()) client.send({.move_x = wire::full_move});
    return count(R"(riposte_sent_bytes_total{transport="udp"})") > 2000;
  }));
  EXPECT_TRUE(plays_on(client));
  stop();

  options.udp = false;
  start();
  Client fallen_back = connect({.udp = true});
  EXPECT_TRUE(plays_on(fallen_back));
  EXPECT_TRUE(fallen_back.session().welcome().udp.key.empty());
}

TEST_F(Connections, AreAnsweredByUdpFromTheAddressThatTheySentTo) {
  options.bind = "0.0.0.0";
  options.trusted_network = true;
  options.practice = true;
  start();
  Client client = connect({.udp = true});
  ASSERT_TRUE(client.wait(patience()));
  const wire::UdpOffer offer = client.session().welcome().udp;
  net::Key key{};
  std::ranges::copy(offer.key, key.begin());
  net::ClientPath path(offer.id, key);
  // Like a firewall, a connected socket takes packets from that one address alone.
  const int guarded = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  const sockaddr_in second{AF_INET, htons(server->port()), {htonl(INADDR_LOOPBACK + 1)}};
  ASSERT_EQ(::connect(guarded, reinterpret_cast<const sockaddr*>(&second), sizeof(second)), 0);
  const auto send_if_any = [&](const Bytes& packet) {
    return packet.empty() || send(guarded, packet.data(), packet.size(), 0) > 0;
  };
  EXPECT_TRUE(eventually([&] {
    const net::Clock::time_point now = net::Clock::now();
    send_if_any(path.is_up(now) ? path.seal(wire::encode(wire::Inputs{.epoch = 1})) : path.ping_if_due(now));
    Bytes packet(net::max_packet_bytes);
    packet.resize(static_cast<std::size_t>(std::max<ssize_t>(0, recv(guarded, packet.data(), packet.size(), 0))));
    const net::Received received = path.take(packet, now);
    return send_if_any(received.reply) && received.message.has_value();
  }));
  close(guarded);
}

TEST_F(Connections, ThatNeverFinishTheirHandshakeMakeWayForThoseThatDo) {
  start();
  Client bystander = connect();
  ASSERT_TRUE(plays_on(bystander));
  std::deque<RawSocket> idlers;
  for (std::size_t i = 0; i <= net::max_handshakes; ++i) idlers.emplace_back(server->port());
  EXPECT_EQ(idlers.front().read(1), "");
  Client newcomer = connect();
  EXPECT_TRUE(plays_on(newcomer));
  EXPECT_TRUE(plays_on(bystander));
  EXPECT_EQ(idlers.back().read(1), "");
}

TEST_F(Connections, ThatFloodAreRefusedAndDisturbNoOne) {
  start();
  Client bystander = connect();
  const RawSocket flooder(server->port());
  flooder.upgrade();
  flooder.send_frame(2, text_of(wire::encode(wire::Join{})));
  const std::string inputs = text_of(wire::encode(wire::Inputs{.epoch = 1}));
  std::string burst;
  for (int i = 0; i < 1500; ++i)
    burst += std::string{'\x82', static_cast<char>(0x80 | inputs.size()), 0, 0, 0, 0} + inputs;
  flooder.send(burst);
  EXPECT_TRUE(eventually([&] { return count(R"(riposte_refusals_total{code="bad_message"})") == 1; }));
  EXPECT_TRUE(plays_on(bystander));
}

TEST_F(Connections, AreSentNothingForPacketsThatAreNotAClients) {
  start();
  Client bystander = connect({.udp = true});
  ASSERT_TRUE(plays_on(bystander));
  net::Loop loop;
  const auto probe = net::dial(loop, {"127.0.0.1", std::to_string(server->port()), "/"}, 1, nullptr);
  ASSERT_TRUE(eventually([&] { return loop.poll_one() && !probe->peer().empty(); }));
  const auto stranger = net::UdpSocket::open(loop, probe->peer());
  net::Sealer forger(bystander.session().welcome().udp.id, {}, net::Sealer::End::client);
  for (std::size_t i = 0; i < 50; ++i) {
    stranger->send(forger.seal(net::PacketKind::ping, Bytes(8)));
    stranger->send(Bytes(i * 30, 1));
  }
  EXPECT_TRUE(eventually([&] { return count("riposte_packets_dropped_total") >= 100; }));
  EXPECT_FALSE(stranger->receive());
  EXPECT_TRUE(plays_on(bystander));
}

TEST_F(Connections, ThatStopReadingAreDroppedAndDisturbNoOne) {
  Tables noisy;
  noisy.set("states", "id=idle", "duration=0.01").set("attributes", "", "move_speed=0");
  for (int i = 0; i < 20; ++i) noisy.add("cues", "state=idle, time=0, name=noise");
  start(noisy.pack());
  Client bystander = connect();
  const RawSocket deaf(server->port());
  deaf.upgrade();
  deaf.send_frame(2, text_of(wire::encode(wire::Join{})));
  for (const int clients : {2, 1}) {
    EXPECT_TRUE(eventually([&] {
      while (bystander.poll()) bystander.send({});
      return count("riposte_clients") == clients;
    }));
  }
  EXPECT_TRUE(plays_on(bystander));
}

/// A studio's backend, over TLS.
class Webhooks : public ServerTest {
 protected:
  Webhooks() {
    options.webhook_ca = write_certificate(folder / "tls.pem");
    const auto answer = [this](const net::Request& post, const net::Respond& respond) {
      posts.push_back(post);
      respond({status});
    };
    backend
        .ask([&] {
          listener = std::get<0>(net::Listener::open(
              backend.loop(), "127.0.0.1", 0,
              {.on_request = answer, .tls = std::get<0>(net::server_tls(options.webhook_ca, options.webhook_ca))}));
        })
        .get();
    options.webhook = "https://" + listener->authority() + "/results?studio=1";
    options.webhook_secret.text = token_secret;
  }
  void TearDown() override {
    stop();
    backend.stop();
  }
  std::vector<net::Request> received() {
    return backend.ask([&] { return posts; }).get();
  }

  std::atomic<unsigned> status = 500;
  std::vector<net::Request> posts;
  host::LoopThread backend;
  std::unique_ptr<net::Listener> listener;
};

TEST_F(Webhooks, AreSignedAndTriedUntilAcceptedEvenAcrossARestart) {
  start();
  create(two_seats);
  const Json result = call("POST /v1/matches/m/end").json()["result"];
  ASSERT_TRUE(eventually([&] { return metric(server->admin_port(), "riposte_webhook_failures_total") >= 2; }));
  stop();
  const std::size_t refused = received().size();
  status = 204;
  start();
  ASSERT_TRUE(eventually([&] { return received().size() > refused; }));
  stop();

  const net::Request post = received().back();
  EXPECT_EQ(post.method + ' ' + post.target, "POST /results?studio=1");
  EXPECT_EQ(Json::parse(post.body), result);
  const std::string signature(post.header("riposte-signature"));
  const std::string time = signature.substr(2, signature.find(',') - 2);
  EXPECT_EQ(signature, "t=" + time + ",v1=" + host::signature_of(time + '.' + post.body, token_secret));
  EXPECT_TRUE((*store::Results::open(folder / "results.db"))->undelivered().empty());
}

TEST_F(Webhooks, GetOneResultOfAMatchThatMoves) {
  status = 204;
  start();
  create(two_seats);
  const std::string save = call("POST /v1/matches/m/save", R"({"end": true})").body;
  stop();
  options.data = folder / "next";
  start();
  ASSERT_EQ(call("POST /v1/saves", save).status, 201);
  const Json result = call("POST /v1/matches/m/end").json()["result"];
  stop();
  ASSERT_EQ(received().size(), 1U);
  EXPECT_EQ(Json::parse(received()[0].body), result);
}

TEST_F(Webhooks, GetWhatAnEarlierServerPutOffWhateverTheClockSays) {
  {
    SQLite::Database first((folder / "results.db").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    store::migrate(first, store::results_migrations().first(1));
    first.exec(
        "INSERT INTO results VALUES (1, 'm', 0, '{}'); INSERT INTO deliveries VALUES ('m', 0, unixepoch() + 3600)");
  }
  start();
  EXPECT_TRUE(eventually([&] { return received().size() >= 2; }));
  EXPECT_EQ(received().at(0).body, "{}");
}

TEST_F(Webhooks, TakeTheFinalAnswerAfterInterimOnesAndLongHeadersAndSayWhoPosts) {
  const FakeBackend gateway(
      "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n"
      "HTTP/1.1 200 OK\r\nSet-Cookie: " +
      std::string(9000, 'x') + "\r\n\r\n");
  options.webhook = gateway.url();
  start();
  create(two_seats);
  call("POST /v1/matches/m/end");
  stop();
  EXPECT_THAT(gateway.requests(),
              testing::ElementsAre(HasSubstr("\r\nUser-Agent: Riposte/" + std::string(release_version) + "\r\n")));
  EXPECT_TRUE((*store::Results::open(folder / "results.db"))->undelivered().empty());
}

TEST(WebhookPauses, DoubleUpToFiveMinutesAndThenEnd) {
  EXPECT_EQ(host::pause_after(0), 1);
  EXPECT_EQ(host::pause_after(8), 256);
  EXPECT_EQ(host::pause_after(host::max_webhook_attempts - 2), 300);
  EXPECT_EQ(host::pause_after(host::max_webhook_attempts - 1), std::nullopt);
  // RFC 4231's second test case.
  EXPECT_EQ(host::signature_of("what do ya want for nothing?", "Jefe"),
            "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
}

}  // namespace
}  // namespace riposte::test
