#include "support/host/served_fight.hpp"

#include <cmath>
#include <numbers>

namespace riposte::test {
namespace {

constexpr Ticks served_snapshot_interval = 3;

}  // namespace

wire::InputFrame restless(lab::Bot& bot, const client::Session& session) {
  wire::InputFrame frame = bot.think(session);
  if (frame.move_x != 0 || frame.move_z != 0) return frame;
  const double across = 2 * std::numbers::pi * (0.25 + 1.0 * frame.aim_yaw / wire::input_aim_steps);
  frame.move_x = static_cast<std::int16_t>(std::sin(across) * wire::full_move);
  frame.move_z = static_cast<std::int16_t>(std::cos(across) * wire::full_move);
  return frame;
}

ServedFight::ServedFight(lab::Scenario scenario, match::Transport transport, Weather weather, int ticks)
    : scenario_(std::move(scenario)), transport_(transport) {
  FakeMatch fake(scenario_, {.snapshot_interval = served_snapshot_interval}, weather);
  for (FakeClient* client : join_all(fake)) {
    client->controls = [bot = lab::Bot(number(client->id))](FakeClient& self) mutable {
      // The server goes on sending what a predictor needs.
      if (self.session.is_predicting()) self.session.stop_predicting();
      self.events.clear();
      return restless(bot, self.session);
    };
  }
  std::vector<Arrival> arrived;
  fake.on_receive = [&](match::ClientId client, ByteView message, match::Transport way) {
    arrived.push_back({client, way, messages_.size(), message.size()});
    messages_.insert(messages_.end(), message.begin(), message.end());
  };
  double living = 0;
  fake.around_tick = [&](const std::function<void()>& tick) {
    arrivals_.push_back(std::exchange(arrived, {}));
    std::vector<Vec3> before;
    for (const auto& entry : fake.match().seats()) before.push_back(fake.unit(entry.first).position);
    tick();
    for (std::size_t place = 0; const auto& entry : fake.match().seats()) {
      const sim::Unit& unit = fake.unit(entry.first);
      living += unit.alive() ? 1 : 0;
      moving_ += unit.alive() && unit.position != before[place] ? 1 : 0;
      ++place;
    }
  };
  fake.run(ticks);
  moving_ /= living;
  records_ = fake.records();
}

std::vector<FakeClient*> ServedFight::join_all(FakeMatch& fake) const {
  std::vector<FakeClient*> clients;
  const auto seats = static_cast<std::uint16_t>(fake.match().seats().size());
  for (std::uint16_t seat = 1; seat <= seats; ++seat)
    clients.push_back(&fake.join(seat, transport_ == match::Transport::datagram));
  return clients;
}

ServedFight::Run::Run(const ServedFight& fight)
    : fight_(fight), fake_(fight.scenario_, {.snapshot_interval = served_snapshot_interval}, {.round_trip_ms = 1}) {
  fight.join_all(fake_);
}

void ServedFight::Run::tick() {
  match::Output& output = fake_.output;
  for (const Arrival& arrival : fight_.arrivals_.at(next_++))
    fake_.room->receive(arrival.client, ByteView(fight_.messages_).subspan(arrival.first_byte, arrival.size),
                        arrival.transport, output);
  fake_.room->tick(output);
  output.clear();
}

}  // namespace riposte::test
