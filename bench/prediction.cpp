#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/measure.hpp"
#include "predict/riposte.h"
#include "sim/state/world_hash.hpp"
#include "support/latency/correction_trials.hpp"
#include "support/latency/fake_network.hpp"

namespace riposte::bench {
namespace {

constexpr int fight_ticks = 3600;
constexpr int fight_rounds = 9;

/// Something that a player's predictor was given: a message, or else the controls of a frame.
struct Given {
  double now = 0;
  Bytes message;
  riposte_controls controls{};
};

/// Ten players' fight, as the server ran it and as one of them met it.
struct RecordedFight {
  std::shared_ptr<const replay::Content> content;
  sim::World world;
  std::vector<replay::TickRecord> records;
  std::vector<Given> given;
  double serving_seconds = 0;
};

RecordedFight record_fight() {
  RecordedFight fight;
  test::BrawlTrial trial(1);
  test::FakeTrial run(trial, test::rough_weather(150, true), true);
  fight.world = run.fake.world();
  test::FakeClient& first = *run.clients.front();
  first.on_message = [&](ByteView message) {
    fight.given.push_back({client::seconds_of(run.fake.now()), {message.begin(), message.end()}});
  };
  first.controls = [&, play = first.controls](test::FakeClient& client) {
    const wire::InputFrame frame = play(client);
    constexpr double degrees = 360.0 / wire::input_aim_steps;
    fight.given.push_back({client::seconds_of(run.fake.now()),
                           {},
                           {1.0 * frame.move_x / wire::full_move,
                            1.0 * frame.move_z / wire::full_move,
                            frame.aim_yaw * degrees,
                            frame.aim_pitch * degrees,
                            {},
                            0,
                            0,
                            frame.held,
                            frame.pressed}});
    return frame;
  };
  run.fake.around_tick = [&](const std::function<void()>& tick) { fight.serving_seconds += cpu_seconds_of(tick); };
  run.fake.run(fight_ticks);
  fight.content = run.fake.match().checkpoint(run.fake.output).content;
  fight.records = run.fake.records();
  return fight;
}

double simulation_seconds(const RecordedFight& fight) {
  sim::World world = fight.world;
  sim::Stepper stepper;
  const double seconds = cpu_seconds_of([&] {
    for (const replay::TickRecord& record : std::span(fight.records).subspan(1)) {
      stepper.step(world, fight.content->definitions, record.commands);
      require(sim::hash(world) == record.hash, "the fight went otherwise");
    }
  });
  return seconds / static_cast<double>(fight.records.size() - 1);
}

/// All that a game asks of riposte.h, with a picture for each tick.
double predictor_seconds(const RecordedFight& fight) {
  const std::unique_ptr<riposte_predictor, void (*)(riposte_predictor*)> owner(riposte_create(), riposte_destroy);
  riposte_predictor* predictor = owner.get();
  const auto first_snapshot = std::ranges::find_if(
      fight.given, [](const Given& given) { return wire::packed_kind(given.message) == wire::PackedKind::snapshot; });
  std::uint32_t drawn = 0;
  const auto give = [&](const Given& given) {
    if (!given.message.empty()) {
      riposte_receive(predictor, given.message.data(), static_cast<std::uint32_t>(given.message.size()), given.now);
      return;
    }
    std::array<std::uint8_t, RIPOSTE_INPUTS_BYTES> inputs{};
    std::array<riposte_unit, 16> units{};
    riposte_update(predictor, &given.controls, given.now);
    riposte_inputs(predictor, given.now, 0, inputs.data());
    riposte_draw(predictor, given.now);
    drawn += riposte_units(predictor, units.data(), units.size());
    for (riposte_event event; riposte_take_event(predictor, &event) != 0;) continue;
  };
  std::for_each(fight.given.begin(), first_snapshot, give);
  const double seconds = cpu_seconds_of([&] { std::for_each(first_snapshot, fight.given.end(), give); });
  require(drawn > 9 * fight_ticks, "it did not predict");
  return seconds / fight_ticks;
}

}  // namespace

Table prediction() {
  const RecordedFight fight = record_fight();
  const std::vector<double> seconds =
      medians_of(fight_rounds, {[&] { return predictor_seconds(fight); }, [&] { return simulation_seconds(fight); }});
  const auto row = [&](const char* name, double each) {
    return report::TextRow{name, fmt::format("{:.1f}", each * 1e6), at_most(seconds[0] / each, 5)};
  };
  return {{"for each tick", "us", "the predictor takes this many"},
          {"the predictor", fmt::format("{:.1f}", seconds[0] * 1e6), ""},
          row("the server's tick, with its recording and snapshots", fight.serving_seconds / fight_ticks),
          row("its simulation and hash alone", seconds[1])};
}

}  // namespace riposte::bench
