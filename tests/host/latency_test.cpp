#include <gmock/gmock.h>

#include "host/latency/latency_simulator.hpp"
#include "support/host/admin.hpp"
#include "support/host/process.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(NetworkConditions, AreARoundTripAndThenJitterAndLossInAnyOrder) {
  EXPECT_EQ(*host::parse_conditions("80ms"), (host::NetworkConditions{80ms}));
  EXPECT_EQ(*host::parse_conditions("150ms,jitter=20ms,loss=2%"), (host::NetworkConditions{150ms, 20ms, {20'000}}));
  EXPECT_EQ(*host::parse_conditions("0 ms, loss = 0.5 %, jitter=5ms"), (host::NetworkConditions{0ms, 5ms, {5'000}}));
}

TEST(NetworkConditions, ThatAreMistypedSayWhatIsWanted) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "the round trip must be from 0ms to 1000ms"},
      {"150", R"(the round trip must be from 0ms to 1000ms, and not "150")"},
      {"-1ms", "from 0ms"},
      {"0.5ms", "whole milliseconds"},
      {"loss=2%", "the round trip must be"},
      {"80ms,jitter=1s", "jitter must be from 0ms"},
      {"80ms,loss=0.02", "loss must be from 0% to 50%"},
      {"80ms,jiter=2ms", "write it like 150ms,jitter=20ms,loss=2%"},
      {"80ms,loss=1%,loss=2%", "repeated"},
      {"80ms,", "write it like"}};
  for (const auto& [text, wanted] : cases) EXPECT_THAT(host::parse_conditions(text).error().message, HasSubstr(wanted));
}

/// What a socket is given, and what it has to give.
struct Wire {
  std::vector<net::Message> sent;
  net::Mailbox waiting;

  bool take(net::Message& message) {
    const std::optional<net::Message> next = waiting.take();
    message = next.value_or(net::Message{});
    return next.has_value();
  }
};

class WiredConnection : public net::Connection, public Wire {
 public:
  void send(net::Octets message) override { sent.emplace_back(message.begin(), message.end()); }
  bool receive_into(net::Message& message) override { return take(message); }
  std::optional<net::Stop> stopped() const override { return stop; }
  void close() override { sent_at_close = sent.size(); }
  std::string peer() const override { return "peer"; }

  std::optional<net::Stop> stop;
  std::optional<std::size_t> sent_at_close;
};

class WiredChannel : public net::UdpChannel, public Wire {
 public:
  std::uint64_t id() const override { return 7; }
  const net::Key& key() const override { return key_; }
  bool send(net::Octets message) override {
    if (is_proven) sent.emplace_back(message.begin(), message.end());
    return is_proven;
  }
  bool receive_into(net::Message& message) override { return take(message); }

  bool is_proven = true;

 private:
  net::Key key_{};
};

class SimulatedLatency : public testing::Test {
 protected:
  /// Of the messages that came, in the order that they did.
  struct Arrivals {
    std::vector<int> sent_at;
    std::vector<int> delays;
  };
  enum Way : std::uint8_t { stream_out, stream_in, datagram_out, datagram_in };
  static constexpr int messages = 2000;

  void begin(const std::string& conditions, std::uint64_t seed = 1) {
    simulator =
        std::make_unique<host::LatencySimulator>(*host::parse_conditions(conditions), seed, [this] { return now; });
    connection = socket;
    udp = channel;
    simulator->interpose(connection, udp);
  }

  void pass(int milliseconds) {
    for (int i = 0; i < milliseconds; ++i) {
      now += 1ms;
      simulator->pump();
    }
  }

  void put(Way way, const net::Message& message) {
    if (way == stream_out) connection->send(message);
    if (way == datagram_out) udp->send(message);
    if (way == stream_in) socket->waiting.put(message);
    if (way == datagram_in) channel->waiting.put(message);
  }

  std::vector<net::Message> take(Way way) {
    if (way == stream_out || way == datagram_out)
      return std::exchange(way == stream_out ? socket->sent : channel->sent, {});
    std::vector<net::Message> taken;
    for (net::Message message; way == stream_in ? connection->receive_into(message) : udp->receive_into(message);)
      taken.push_back(message);
    return taken;
  }

  /// One message every `interval` milliseconds, each holding the time at which it was sent.
  Arrivals carry(Way way, int interval) {
    Arrivals arrivals;
    for (int time = 0; time < messages * interval + 1000; ++time, now += 1ms) {
      Bytes message;
      put_little_endian(message, time);
      if (time % interval == 0 && time < messages * interval) put(way, message);
      simulator->pump();
      for (const net::Message& came : take(way)) {
        arrivals.sent_at.push_back(little_endian_at<int>(came, 0));
        arrivals.delays.push_back(time - arrivals.sent_at.back());
      }
    }
    return arrivals;
  }

  net::Clock::time_point now;
  std::shared_ptr<WiredConnection> socket = std::make_shared<WiredConnection>();
  std::shared_ptr<WiredChannel> channel = std::make_shared<WiredChannel>();
  std::unique_ptr<host::LatencySimulator> simulator;
  std::shared_ptr<net::Connection> connection;
  std::shared_ptr<net::UdpChannel> udp;
};

TEST_F(SimulatedLatency, TakesHalfTheRoundTripEachWayOnBothTransports) {
  begin("150ms");
  for (const Way way : {stream_out, stream_in, datagram_out, datagram_in})
    EXPECT_EQ(carry(way, 1).delays, std::vector(messages, 75)) << way;
}

TEST_F(SimulatedLatency, LosesAndReordersDatagrams) {
  begin("100ms,jitter=20ms,loss=10%");
  for (const Way way : {datagram_out, datagram_in}) {
    const Arrivals arrivals = carry(way, 4);
    EXPECT_NEAR(static_cast<double>(arrivals.delays.size()), messages * 0.9, 50);
    EXPECT_FALSE(std::ranges::is_sorted(arrivals.sent_at));
    EXPECT_THAT(std::ranges::min(arrivals.delays), testing::AnyOf(40, 41));
    EXPECT_EQ(std::ranges::max(arrivals.delays), 60);
  }
}

TEST_F(SimulatedLatency, KeepsAStreamWholeAndInOrder) {
  begin("100ms,jitter=20ms,loss=10%");
  for (const Way way : {stream_out, stream_in}) {
    const Arrivals arrivals = carry(way, 4);
    EXPECT_EQ(arrivals.sent_at.size(), messages);
    EXPECT_TRUE(std::ranges::is_sorted(arrivals.sent_at));
    EXPECT_EQ(std::ranges::max(arrivals.delays), 160);
  }
}

TEST_F(SimulatedLatency, StallsAStreamForOneMoreRoundTripOnALoss) {
  begin("10ms,loss=10%");
  const std::vector<int> delays = carry(stream_out, 20).delays;
  EXPECT_THAT(delays, testing::Each(testing::AnyOf(5, 15)));
  EXPECT_NEAR(static_cast<double>(std::ranges::count(delays, 15)), messages * 0.1, 50);
}

TEST_F(SimulatedLatency, FollowsFromItsSeed) {
  const auto with_seed = [&](std::uint64_t seed) {
    begin("0ms,jitter=20ms,loss=5%", seed);
    return carry(datagram_out, 1).sent_at;
  };
  EXPECT_EQ(with_seed(1), with_seed(1));
  EXPECT_NE(with_seed(1), with_seed(2));
}

TEST_F(SimulatedLatency, ClosesOnlyAfterTheGoodbyeAndThenLetsGoOfTheConnection) {
  begin("100ms");
  connection->send(net::Message{1});
  connection->close();
  connection.reset();
  udp.reset();
  pass(49);
  EXPECT_EQ(socket->sent_at_close, std::nullopt);
  pass(1);
  EXPECT_EQ(socket->sent_at_close, 1);
  EXPECT_EQ(socket.use_count(), 1);
}

TEST_F(SimulatedLatency, TellsOfALostClientOnlyAfterItsLastMessage) {
  begin("100ms");
  socket->waiting.put({1});
  socket->stop = {false, "gone"};
  pass(60);
  EXPECT_FALSE(connection->stopped());
  EXPECT_TRUE(connection->receive());
  EXPECT_EQ(connection->stopped().value_or(net::Stop{}).reason, "gone");
}

TEST_F(SimulatedLatency, LeavesAFloodInTheRealMailbox) {
  begin("100ms");
  for (int round = 0; round < 2; ++round) {
    for (std::size_t i = 0; i < net::max_mailbox_messages; ++i) ASSERT_TRUE(socket->waiting.put({1}));
    pass(1);
  }
  EXPECT_FALSE(socket->waiting.put({1}));
  socket->stop = {true, "too much"};
  pass(1);
  EXPECT_TRUE(connection->stopped());
}

TEST_F(SimulatedLatency, SendsByTheStreamWhatUdpCannotTakeAndAllAtOnceOnAFlush) {
  begin("100ms");
  channel->is_proven = false;
  put(datagram_out, {1});
  put(stream_out, {2});
  simulator->flush();
  EXPECT_THAT(socket->sent, testing::UnorderedElementsAre(net::Message{1}, net::Message{2}));
}

TEST_F(ServerTest, WithSimulatedLatencyAnswersNoSoonerThanTheRoundTripAndStillSaysGoodbye) {
  options.simulated_network = host::NetworkConditions{200ms};
  start();
  client::Client leaver = connect();
  client::Client stayer = connect({.udp = true});
  for (client::Client* client : {&leaver, &stayer}) ASSERT_TRUE(client->wait(patience()));
  const auto began = net::Clock::now();
  leaver.leave();
  see_out(leaver);
  EXPECT_GE(net::Clock::now() - began, 200ms);
  ASSERT_TRUE(eventually([&] { return stayer.poll() && stayer.is_on_udp(); }));
  stop();
  ASSERT_TRUE(eventually([&] { return !stayer.poll() && !stayer.session().reason().empty(); }));
  EXPECT_THAT(stayer.session().reason(), HasSubstr("shutting down"));
}

TEST(SimulateLatency, IsAFlagThatTheLogWarnsOf) {
  const Process server(
      {"serve", "--port", "0", "--admin-port", "0", "--simulate-latency", "150ms,jitter=20ms,loss=2%"});
  server.await_word("SIMULATING");
  EXPECT_THAT(server.log(), HasSubstr("round trip of 150 ms, 20 ms of jitter and 2% loss"));
  const Finished refused = riposte({"serve", "--simulate-latency", "fast"});
  EXPECT_EQ(refused.exit, 2);
  EXPECT_THAT(refused.err, HasSubstr("--simulate-latency: the round trip must be from 0ms"));
}

}  // namespace
}  // namespace riposte::test
