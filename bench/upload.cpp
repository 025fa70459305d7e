#include <cmath>

#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/measure.hpp"
#include "support/host/served_fight.hpp"
#include "support/sim/scenes.hpp"

namespace riposte::bench {
namespace {

constexpr int upload_seconds = 60;
// Of IPv4 and UDP; and of IPv4, TCP with timestamps, and a client's WebSocket frame.
constexpr double udp_header_bytes = 20 + 8;
constexpr double stream_header_bytes = 20 + 32 + 6;

/// A mouse and a stick that are never at rest, so that both change in every frame.
void add_tremor(wire::InputFrame& frame, int count) {
  const double sway = std::sin(count / 5.0);
  frame.aim_yaw = static_cast<std::uint16_t>(frame.aim_yaw + std::lround(500 * sway));
  frame.aim_pitch = static_cast<std::int16_t>(300 * std::cos(count / 7.0));
  frame.move_x = static_cast<std::int16_t>(frame.move_x * 0.9 + 500 * sway);
  frame.move_z = static_cast<std::int16_t>(frame.move_z * 0.9 - 500 * sway);
}

/// Without the network's headers, and with them.
std::pair<double, double> kilobytes_a_second(bool udp, int round_trip, bool trembles) {
  test::FakeMatch fake(test::ten_heroes(1, true), {.snapshot_interval = 3}, {round_trip});
  std::vector<const test::FakeClient*> clients;
  for (std::uint16_t seat = 1; seat <= 10; ++seat) {
    test::FakeClient& client = fake.join(seat, udp);
    client.controls = [bot = lab::Bot(seat), trembles, count = 0](test::FakeClient& self) mutable {
      wire::InputFrame frame = bot.think(self.session);
      if (trembles) add_tremor(frame, ++count);
      return frame;
    };
    clients.push_back(&client);
  }
  fake.run(upload_seconds * 60);
  double bytes = 0;
  double headers = 0;
  for (const test::FakeClient* client : clients) {
    require(client->uploads.at(udp ? 1 : 0) > std::size_t{57} * upload_seconds, "a client did not send on every tick");
    bytes += static_cast<double>(client->uploaded_bytes[0] + client->uploaded_bytes[1]);
    headers += static_cast<double>(client->uploads[0]) * stream_header_bytes +
               static_cast<double>(client->uploads[1]) * udp_header_bytes;
  }
  const double scale = 1000.0 * upload_seconds * static_cast<double>(clients.size());
  return {bytes / scale, (bytes + headers) / scale};
}

}  // namespace

Table upload() {
  Table table{{"transport", "round trip", "a bot", "with headers", "controls that never rest", "with headers"}};
  for (const auto& [udp, round_trip] : {std::pair{true, 20}, {true, 80}, {true, 150}, {false, 80}}) {
    const auto bot = kilobytes_a_second(udp, round_trip, false);
    const auto hand = kilobytes_a_second(udp, round_trip, true);
    table.push_back({udp ? "UDP" : "WebSocket", fmt::format("{} ms", round_trip), at_most(bot.first, 4),
                     fmt::format("{:.2f}", bot.second), at_most(hand.first, 4), fmt::format("{:.2f}", hand.second)});
  }
  return table;
}

}  // namespace riposte::bench
