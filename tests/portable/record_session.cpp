#include <iostream>

#include <fmt/core.h>

#include "host/latency/delay_line.hpp"
#include "predict/riposte.h"
#include "support/host/fake_match.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;

constexpr int session_ticks = 30 * sim::default_tick_rate;
constexpr match::ClientId recorded_client{1};

/// The player's hero among nine that fight by themselves.
lab::Scenario ten_fighters() {
  std::string units = R"({"name": "hero", "unit": "mage", "team": 1, "player": "p", "respawn": 1})";
  for (const char* type : {"knight", "lancer", "archer", "gunner"}) {
    for (const int team : {1, 2})
      units += fmt::format(R"(, {{"name": "{0}{1}", "unit": "{0}", "team": {1}, "ai": "simple", "respawn": 1}})", type,
                           team);
  }
  units += R"(, {"name": "raider", "unit": "raider", "team": 2, "ai": "simple", "respawn": 1})";
  return scenario_of(fmt::format(R"({{"ticks": 1, "arena": "courtyard", "units": [{}]}})", units), builtin_pack());
}

/// As play_session.c reads it.
void write_entry(double now, bool is_message, const void* payload, std::size_t size) {
  const std::array<std::uint32_t, 2> words{is_message ? 1U : 0U, static_cast<std::uint32_t>(size)};
  std::cout.write(reinterpret_cast<const char*>(&now), sizeof(now));
  std::cout.write(reinterpret_cast<const char*>(words.data()), sizeof(words));
  std::cout.write(static_cast<const char*>(payload), static_cast<std::streamsize>(size));
}

void change_at_random(riposte_controls& controls, Dice& dice, std::size_t buttons) {
  controls.pressed = dice.one_in(10) ? 1U << dice.index(buttons) : 0;
  controls.aim_yaw += dice.between<double>(-40, 60) / 10;
  if (!dice.one_in(25)) return;
  controls.move_x = dice.between<double>(-10, 10) / 10;
  controls.move_z = dice.between<double>(-10, 10) / 10;
  controls.aim_pitch = dice.between<double>(-15, 15);
  controls.held = 1U << dice.index(buttons);
}

void record_session(std::uint64_t seed) {
  FakeMatch fake(ten_fighters(), {.snapshot_interval = 3});
  const std::size_t buttons = fake.match().content().definitions.buttons.size();
  const host::NetworkConditions network{150ms, 20ms, Decimal::whole(2)};
  host::DelayLine to_server(network, host::DelayLine::Kind::stream, seed);
  host::DelayLine to_client(network, host::DelayLine::Kind::stream, ~seed);
  const std::unique_ptr<riposte_predictor, void (*)(riposte_predictor*)> predictor(riposte_create(), riposte_destroy);
  Dice dice(seed);
  riposte_controls controls{};

  const match::JoinRequest request{.client = recorded_client, .claims = match::TokenClaims{"m", 1}};
  fake.room->join(request, fake.output);
  for (int tick = 1; tick <= session_ticks; ++tick) {
    const auto time = host::DelayLine::Time(tick * 1'000'000us / sim::default_tick_rate);
    const double now = std::chrono::duration<double>(time.time_since_epoch()).count();
    while (const auto message = to_server.take(time))
      fake.room->receive(recorded_client, *message, match::Transport::stream, fake.output);
    fake.room->tick(fake.output);
    for (match::OutMessage& out : take_messages(fake.output)) to_client.put(std::move(out.message), time);

    while (const auto message = to_client.take(time)) {
      write_entry(now, true, message->data(), message->size());
      riposte_receive(predictor.get(), message->data(), static_cast<std::uint32_t>(message->size()), now);
    }
    change_at_random(controls, dice, buttons);
    write_entry(now, false, &controls, sizeof(controls));
    riposte_update(predictor.get(), &controls, now);
    Bytes inputs(RIPOSTE_INPUTS_BYTES);
    inputs.resize(riposte_inputs(predictor.get(), now, 1, inputs.data()));
    if (!inputs.empty()) to_server.put(std::move(inputs), time);
  }
}

}  // namespace
}  // namespace riposte::test

/// Plays a real match through riposte.h, over a seeded network with a round trip of 150 ms. It writes all that the
/// predictor was given to standard output.
int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: riposte_record_session SEED\n";
    return 2;
  }
  riposte::test::record_session(std::stoull(argv[1]));
  return std::cout.flush() ? 0 : 1;
}
