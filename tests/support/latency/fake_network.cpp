#include "support/latency/fake_network.hpp"

#include <fmt/core.h>

namespace riposte::test {
namespace {

lab::Scenario scenario_for(const Trial& trial, std::uint64_t seed) {
  std::string units;
  int count = 0;
  for (const std::string& seat : trial.seats())
    units += fmt::format(R"({0}{{"name": "p{1}", "player": "p{1}", {2}}})", units.empty() ? "" : ",", ++count, seat);
  const std::string arena = trial.arena().empty() ? "" : fmt::format(R"("arena": "{}", )", trial.arena());
  return scenario_of(fmt::format(R"({{"seed": {}, "ticks": 0, {}"units": [{}]}})", seed, arena, units), trial.pack());
}

}  // namespace

Weather rough_weather(int round_trip_ms, bool udp) { return {round_trip_ms + 20, 20, udp ? 2 : 0}; }

FakeTrial::FakeTrial(Trial& trial, Weather weather, bool udp, std::uint64_t seed, std::optional<std::size_t> thin_seat)
    : fake(scenario_for(trial, seed), {.snapshot_interval = 3}, weather, seed) {
  for (std::size_t seat = 0; seat < trial.seats().size(); ++seat) {
    fake.predicts = thin_seat != seat;
    FakeClient& joined = *clients.emplace_back(&fake.join(static_cast<std::uint16_t>(seat + 1), udp));
    client::History& history = histories_.emplace_back();
    joined.on_world = [&](const wire::VisibleWorld&) { history.add(joined.session); };
    joined.controls = [this, &trial, &history, seat, start = fake.now()](FakeClient& client) {
      client::Session& session = client.session;
      client.selector->repeat_controls(fake.now());
      std::optional<client::Picture> picture = session.predicted_picture(fake.now());
      if (!picture) picture = history.at(session.clock().draw_tick(fake.now()), session);
      return play_frame(trial, seat, session, *picture, std::exchange(client.events, {}), start, fake.now());
    };
  }
}

}  // namespace riposte::test
