#include <algorithm>

#include <gtest/gtest.h>

#include "net/udp/paths.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;
using net::Message;
using net::PacketKind;
using net::Sealer;

constexpr net::Key key{1, 2, 3};
constexpr net::Clock::time_point start{1h};

class Packets : public testing::Test {
 protected:
  Message next() { return client.seal(PacketKind::message, Message{4, 5, 6}); }

  Sealer client{7, key, Sealer::End::client};
  Sealer server{7, key, Sealer::End::server};
};

TEST_F(Packets, AreTheBytesThatTheProtocolSpecifies) {
  // Worked out with Python's `cryptography`, from docs/reference/protocol.md.
  EXPECT_EQ(next(), (Message{7,  0,   0,   0,  0,   0,   0,   0,   1,   0,   0,   0,   0,   0,   0,   0,  158, 54,
                             42, 230, 187, 68, 178, 170, 123, 120, 110, 107, 251, 167, 160, 160, 228, 51, 138, 63}));
}

TEST_F(Packets, DoNotOpenWithAnyBitChangedOrAnyEndCutOff) {
  const Message packet = next();
  for (std::size_t bit = 0; bit < packet.size() * 8; ++bit) {
    Message changed = packet;
    changed[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    ASSERT_FALSE(server.open(changed)) << bit;
    ASSERT_FALSE(server.open(net::Octets(packet).first(bit / 8)));
  }
  EXPECT_FALSE(Sealer(7, {9}, Sealer::End::server).open(packet));
  EXPECT_FALSE(client.open(packet));
  EXPECT_TRUE(std::ranges::equal(server.open(packet).value_or(Sealer::Opened{}).body, Message{4, 5, 6}));
}

TEST_F(Packets, OpenOnceEachInAnyOrderWithinTheWindow) {
  std::vector<Message> packets(300);
  std::ranges::generate(packets, [&] { return next(); });
  for (const std::size_t place : {10U, 3U, 299U, 44U, 298U}) {
    EXPECT_TRUE(server.open(packets[place])) << place;
    EXPECT_FALSE(server.open(packets[place])) << place;
  }
  EXPECT_FALSE(server.open(packets[43]));
}

TEST_F(Packets, HoldAMessageOfUpTo1167Bytes) {
  EXPECT_EQ(client.seal(PacketKind::message, Message(1167)).size(), 1200U);
  EXPECT_THROW(client.seal(PacketKind::message, Message(1168)), std::logic_error);
}

class Paths : public testing::Test {
 protected:
  /// What the client answers the server's challenge with.
  Message response_from(const net::Address& address) {
    now += 1s;
    return client.take(server.take(client.ping_if_due(now), address).reply, now).reply;
  }

  net::ClientPath client{7, key};
  net::ServerPath server{7, key};
  net::Clock::time_point now = start;
};

TEST_F(Paths, SendAStrangerNothingAndAnUnprovenAddressNoMoreThanItSent) {
  const Message ping = client.ping_if_due(now);
  EXPECT_TRUE(server.take(Message(100, 7), "stranger").reply.empty());
  EXPECT_TRUE(server.take(client.seal(Message(3)), "home").reply.empty());
  const Message later = client.seal(Message(8));
  EXPECT_EQ(server.take(later, "home").reply.size(), later.size());
  EXPECT_FALSE(server.take(later, "eavesdropper").is_genuine);
  EXPECT_TRUE(server.take(ping, "straggler").reply.empty());
  EXPECT_EQ(server.address(), "");
}

TEST_F(Paths, TrustOnlyTheAddressThatWasChallenged) {
  server.take(response_from("home"), "victim");
  EXPECT_EQ(server.address(), "");
  EXPECT_FALSE(client.is_up(now));
  client.take(server.take(response_from("home"), "home").reply, now);
  EXPECT_EQ(server.address(), "home");
  EXPECT_TRUE(client.is_up(now + 1s));
  EXPECT_FALSE(client.is_up(now + 2s));
}

TEST_F(Paths, KeepToTheOldAddressUntilANewOneHasProvedItself) {
  server.take(response_from("home"), "home");
  const Message response = response_from("train");
  EXPECT_EQ(server.address(), "home");
  server.take(response, "train");
  EXPECT_EQ(server.address(), "train");
}

}  // namespace
}  // namespace riposte::test
