#include <gmock/gmock.h>

#include "host/runtime/loop_thread.hpp"
#include "net/http/listener.hpp"
#include "support/host/admin.hpp"
#include "support/host/certificate.hpp"
#include "support/host/raw_socket.hpp"
#include "support/host/udp_pair.hpp"

// How a connection and a channel pass between their loop and their owner, which here is the test's own thread.

namespace riposte::test {
namespace {

/// Keeps a loop from doing anything, for as long as it lives.
class Stall {
 public:
  explicit Stall(host::LoopThread& thread) {
    std::promise<void> begun;
    thread.loop().post([&begun, ended = end_.get_future().share()] {
      begun.set_value();
      ended.wait();
    });
    begun.get_future().wait();
  }

 private:
  std::promise<void> end_;
};

class Sockets : public testing::Test {
 protected:
  void listen(const std::shared_ptr<net::TlsContext>& tls = {}) {
    const net::Service service{.on_connection = [this](auto connection) { accepted.set_value(std::move(connection)); },
                               .max_message_bytes = 1000,
                               .tls = tls};
    listener =
        server.ask([&] { return std::get<0>(net::Listener::open(server.loop(), "127.0.0.1", 0, service)); }).get();
  }
  void TearDown() override {
    server.stop();
    client.stop();
  }

  static net::Message next_message(net::Connection& from) {
    net::Message message;
    EXPECT_TRUE(eventually([&] {
      from.poll();
      return from.receive_into(message);
    }));
    return message;
  }

  host::LoopThread server;
  host::LoopThread client;
  std::promise<std::shared_ptr<net::Connection>> accepted;
  std::unique_ptr<net::Listener> listener;
};

class WebSockets : public Sockets, public testing::WithParamInterface<bool> {
 protected:
  WebSockets() {
    const std::string pem = write_certificate(folder / "tls.pem");
    listen(GetParam() ? std::get<0>(net::server_tls(pem, pem)) : nullptr);
    const net::Url url{"127.0.0.1", std::to_string(listener->port()), "/", GetParam()};
    near =
        client.ask([&] { return net::dial(client.loop(), url, 1 << 20, GetParam() ? net::trusting_tls() : nullptr); })
            .get();
    near->send(net::Message{0});
    far = accepted.get_future().get();
  }

  /// Its first message still waits, so that each poll finds one. That makes its owner the reader.
  void take_over_reading() {
    for (int i = 0; i < 8; ++i) far->poll();
    server.ask([] {}).get();
  }

  TempFolder folder;
  std::shared_ptr<net::Connection> near;  ///< The client's end.
  std::shared_ptr<net::Connection> far;
};

TEST_P(WebSockets, ThatAreBusyAreReadAndWrittenByTheirOwnerAlone) {
  take_over_reading();
  const Stall stall(server);
  near->send(net::Message{1});
  far->send(net::Message{2});
  EXPECT_EQ(next_message(*near), net::Message{2});
  client.ask([] {}).get();
  EXPECT_EQ(next_message(*far), net::Message{0});
  EXPECT_EQ(next_message(*far), net::Message{1});
}

TEST_P(WebSockets, ThatFallQuietAreReadByTheLoopAgain) {
  take_over_reading();
  EXPECT_EQ(next_message(*far), net::Message{0});
  for (int i = 0; i < 40; ++i) far->poll();
  near->send(net::Message{1});
  EXPECT_TRUE(eventually([&] { return far->receive() == net::Message{1}; }));
  near->close();
  EXPECT_TRUE(eventually([&] { return far->stopped().has_value(); }));
}

TEST_P(WebSockets, SendAllThatDidNotFitInOrderBeforeTheyClose) {
  take_over_reading();
  std::vector<net::Message> sent;
  {
    const Stall deaf(client);
    for (std::uint8_t i = 0; i < 100; ++i) sent.emplace_back(200'000, i);
    far->send(net::Message{1});
    far->send_shared(std::make_shared<const std::vector<net::Message>>(sent));
    far->send(net::Message{2});
    far->close();
  }
  EXPECT_EQ(next_message(*near), net::Message{1});
  for (const net::Message& message : sent) ASSERT_TRUE(next_message(*near) == message);
  EXPECT_EQ(next_message(*near), net::Message{2});
  ASSERT_TRUE(eventually([&] { return near->stopped().has_value(); }));
  EXPECT_EQ(near->stopped().value_or(net::Stop{}).reason, "the connection was closed");
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutTls, WebSockets, testing::Bool());

TEST_F(Sockets, AnswerAHandshakeAPingAndACloseAsRfc6455Says) {
  listen();
  const RawSocket raw(listener->port());
  raw.send(
      "GET / HTTP/1.1\r\nHost: a\r\nUpgrade: WebSocket\r\nConnection: keep-alive, Upgrade\r\n"
      "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n");
  std::string header;
  while (!header.ends_with("\r\n\r\n")) header += raw.read(1).at(0);
  EXPECT_THAT(header, testing::HasSubstr("\r\nSec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"));
  raw.send_frame(9, "there?");
  const RawSocket::Frame pong = raw.read_frame();
  EXPECT_EQ(std::pair(pong.opcode, pong.payload), std::pair(10, std::string("there?")));
  raw.send_frame(8, "");
  EXPECT_EQ(raw.read_frame().opcode, 8);
  EXPECT_EQ(raw.read(1), "");
}

TEST_F(Sockets, AnswerOnlyTheLastOfThePingsThatComeTogetherAndLeaveAFloodOfThemToTheLoop) {
  listen();
  const RawSocket raw(listener->port());
  raw.upgrade();
  raw.send_frame(2, "hello");
  const std::shared_ptr<net::Connection> far = accepted.get_future().get();
  for (int i = 0; i < 8; ++i) far->poll();
  server.ask([] {}).get();

  std::string flood;
  for (int i = 0; i < 1000; ++i) flood += client_frame(9, "a");
  raw.send(flood + client_frame(9, "z"));
  // Its owner reads a part, and the loop the rest.
  ASSERT_TRUE(eventually([&] {
    far->poll();
    return raw.hears_within({});
  }));
  EXPECT_EQ(raw.read_frame().payload, "a");
  EXPECT_EQ(raw.read_frame().payload, "z");
}

TEST_F(Sockets, RefuseAHandshakeOfAnotherVersionOrWithNoKey) {
  listen();
  const auto status_for = [&](const std::string& more) {
    const RawSocket raw(listener->port());
    raw.send("GET / HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" + more + "\r\n\r\n");
    return raw.read(12);
  };
  EXPECT_EQ(status_for("Sec-WebSocket-Key: a\r\nSec-WebSocket-Version: 8"), "HTTP/1.1 426");
  EXPECT_EQ(status_for("Sec-WebSocket-Version: 13"), "HTTP/1.1 400");
}

/// Until its loop is run, only polls read it.
class UdpPorts : public testing::Test {
 protected:
  static constexpr std::size_t workers = 3;
  std::atomic<int> drops = 0;
  net::Loop loop;
  UdpPair udp = open_udp_pair(loop, workers, [this] { ++drops; });
};

TEST_F(UdpPorts, GiveEachWorkerThePacketsOfItsOwnClientsAndNoOthers) {
  std::vector<std::shared_ptr<net::UdpChannel>> channels;
  for (std::uint8_t worker = 0; worker < workers; ++worker) {
    const auto channel = channels.emplace_back(udp.port->add_channel(worker));
    udp.socket->send(net::ClientPath(channel->id(), channel->key()).seal(net::Message{worker}));
  }
  for (std::uint8_t worker = 0; worker < workers; ++worker) {
    net::Message message;
    EXPECT_FALSE(channels[worker]->receive_into(message));
    EXPECT_TRUE(eventually([&] {
      channels[worker]->poll(net::Clock::now());
      return channels[worker]->receive_into(message);
    }));
    EXPECT_EQ(message, net::Message{worker});
  }
}

TEST_F(UdpPorts, LeaveAFloodToTheLoopAndStillHearTheirClients) {
  const auto channel = udp.port->add_channel(0);
  const net::Clock::time_point start = net::Clock::now();
  // In small lots, which any system holds.
  for (int lot = 0; lot < 7; ++lot) {
    for (int i = 0; i < 64; ++i) udp.socket->send(net::Message(40, 0));
    channel->poll(start + std::chrono::milliseconds(lot));
  }
  EXPECT_EQ(drops, 5 * 64);

  udp.socket->send(net::ClientPath(channel->id(), channel->key()).seal(net::Message{1}));
  const std::jthread running([&] { loop.run(); });
  net::Message message;
  EXPECT_TRUE(eventually([&] { return channel->receive_into(message); }));
  EXPECT_EQ(drops, 7 * 64);
  loop.stop();
}

TEST_F(UdpPorts, AreNotSharedWithAnotherServer) {
  const auto second = net::UdpPort::open(loop, "127.0.0.1", udp.number, workers, [] {});
  ASSERT_EQ(second.index(), 1U);
  EXPECT_EQ(std::get<1>(second), "Address already in use");
}

}  // namespace
}  // namespace riposte::test
