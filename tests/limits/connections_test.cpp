#include <future>

#include <sys/resource.h>

#include "host/runtime/loop_thread.hpp"
#include "limits/limit.hpp"
#include "net/http/listener.hpp"
#include "support/host/admin.hpp"
#include "support/host/raw_socket.hpp"
#include "support/host/udp_pair.hpp"

// The network's limits, on loopback. Its times are kept by Asio, which has no clock to fake.

namespace riposte::test {
namespace {

using namespace std::chrono_literals;
using net::Clock;
using std::size_t;

/// The server then waits for its body.
void begin_request(const RawSocket& socket) {
  socket.send(fmt::format(
      "POST /v1/matches HTTP/1.1\r\nAuthorization: Bearer {}\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n",
      admin_key));
}

std::string with_strangers(size_t count) {
  net::Loop loop;
  const auto listener = std::get<0>(net::Listener::open(loop, "127.0.0.1", 0, {}));
  std::deque<RawSocket> strangers;
  for (size_t i = 0; i < count; ++i) {
    strangers.emplace_back(listener->port());
    loop.poll();
  }
  return strangers.front().hears_within(0ms) ? "the oldest is dropped" : "";
}

/// A client's packets come to a server that does not get round to them.
std::string with_packets(size_t count, size_t bytes) {
  net::Loop loop;
  size_t dropped = 0;
  const UdpPair udp = open_udp_pair(loop, 1, [&] { ++dropped; });
  const auto channel = udp.port->add_channel(0);
  net::ClientPath path(channel->id(), channel->key());
  for (size_t i = 0; i < count; ++i) {
    // No longer one can be sealed.
    net::Message packet = path.seal(net::Message(std::min(bytes, net::max_packet_bytes) - net::packet_overhead_bytes));
    packet.resize(bytes);
    udp.socket->send(packet);
    channel->poll(Clock::time_point(std::chrono::seconds(i + 1)));
  }
  size_t taken = 0;
  for (net::Message message; channel->receive_into(message);) ++taken;
  return taken == count ? "" : fmt::format("{} dropped", dropped);
}

std::string from_server(size_t bytes) {
  host::LoopThread thread;
  std::shared_ptr<net::Connection> held;
  const auto answer = [&](std::shared_ptr<net::Connection> connection) {
    held = std::move(connection);
    held->send(wire::encode(wire::ServerMessage(wire::Unknown{})));
    held->send(net::Message(bytes));
  };
  auto listener = thread
                      .ask([&] {
                        return std::get<0>(net::Listener::open(thread.loop(), "127.0.0.1", 0,
                                                               {.on_connection = answer, .max_message_bytes = 1000}));
                      })
                      .get();
  client::Client client = *client::Client::connect("ws://" + listener->authority(), {});
  const std::string reason = see_out(client).reason();
  thread.stop();
  return reason.find(" is over ") == std::string::npos ? "" : reason;
}

std::vector<Limit> connection_limits() {
  return {
      {"max_handshakes", net::max_handshakes, "is dropped", with_strangers},
      {"max_packet_bytes", net::max_packet_bytes, "1 dropped", [](size_t n) { return with_packets(1, n); }},
      {"max_waiting_packets", net::max_waiting_packets, "1 dropped", [](size_t n) { return with_packets(n, 100); }},
      {"max_server_message_bytes", wire::max_server_message_bytes, "is over 268435456", from_server},
  };
}

TEST(Ports, KeepOneConnectionTooManyWaitingUntilAnotherCloses) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  if (files.rlim_max < net::max_connections + 100 || setrlimit(RLIMIT_NOFILE, &files) != 0)
    GTEST_SKIP() << "this system allows too few file descriptors";
  // A request that is never answered holds its place however long the test takes, and the loop runs only when polled.
  net::Loop loop;
  std::deque<net::Respond> unanswered;
  const auto hold = [&](const net::Request&, net::Respond respond) { unanswered.push_back(std::move(respond)); };
  const auto listener = std::get<0>(net::Listener::open(loop, "127.0.0.1", 0, {.on_request = hold}));
  const auto ask = [&] { RawSocket(listener->port()).send("GET / HTTP/1.1\r\n\r\n"); };
  const auto comes_to_hold = [&](size_t count) {
    for (const Clock::time_point deadline = patience(); unanswered.size() < count && Clock::now() < deadline;)
      loop.wait(deadline);
    return unanswered.size() == count;
  };
  for (size_t count = 1; count <= net::max_connections; ++count) {
    ask();
    ASSERT_TRUE(comes_to_hold(count)) << count;
  }
  ask();
  // Its request is already with the system, so a listener with room would have it after two of these rounds.
  for (int round = 0; round < 5; ++round) {
    loop.run_for(60ms);
    loop.poll();
  }
  ASSERT_EQ(unanswered.size(), net::max_connections);
  unanswered.front()({});
  unanswered.pop_front();
  EXPECT_TRUE(comes_to_hold(net::max_connections));
}

/// From before it connects until the server drops it.
Clock::duration time_allowed(std::uint16_t port, const std::function<void(const RawSocket&)>& begin) {
  const Clock::time_point start = Clock::now();
  const RawSocket socket(port);
  begin(socket);
  while (!socket.read(1 << 16).empty()) continue;
  return Clock::now() - start;
}

TEST_F(ServerTest, DropsWhoeverStallsOnceTheirTimeIsUpAndNotBefore) {
  start();
  // It stands still, so that its client is sent nothing.
  const Json match = create(R"({"wait_seconds": 600, "seats": [{"player": "a", "unit": "mage", "team": 1},
                                                               {"player": "b", "unit": "mage", "team": 2}]})");
  const Bytes join = wire::encode(wire::Join{.token = match["seats"][0]["token"]});
  auto idle = std::async(std::launch::async, time_allowed, server->port(), [&](const RawSocket& socket) {
    socket.upgrade();
    socket.send_frame(2, std::string(join.begin(), join.end()));
  });
  auto transfer = std::async(std::launch::async, time_allowed, server->admin_port(), begin_request);
  const auto expect_about = [](Clock::duration allowed, Clock::duration limit, Clock::duration slack) {
    EXPECT_GE(allowed, limit);
    EXPECT_LT(allowed, limit + slack);
  };
  expect_about(time_allowed(server->port(), [](const RawSocket& socket) { socket.send("GET"); }), net::handshake_time,
               5s);
  expect_about(transfer.get(), net::transfer_time, 5s);
  expect_about(idle.get(), net::idle_time, 15s);
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Connections, Limits, testing::ValuesIn(connection_limits()));

}  // namespace riposte::test
