#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/colyseus.hpp"
#include "match/client_view.hpp"
#include "replicate/view.hpp"
#include "sim/step.hpp"
#include "support/sim/scenes.hpp"

namespace riposte::bench {
namespace {

using report::Json;

constexpr int snapshot_interval = 3;
/// 100 ms, in snapshots.
constexpr std::size_t acknowledgement_age = 2;

struct Sizes {
  double deltas = 0;
  double messages = 0;
  Json snapshots = Json::array();
};

Json for_colyseus(const wire::VisibleWorld& world) {
  Json units = Json::array();
  for (const wire::VisibleUnit& unit : world.units) {
    units.push_back({{"x", unit.x},
                     {"y", unit.y},
                     {"z", unit.z},
                     {"yaw", unit.yaw},
                     {"hp", unit.hp},
                     {"state", unit.machines[0].state},
                     {"entries", unit.machines[0].entries}});
  }
  return units;
}

/// What the player of the first unit is sent over UDP, once it has acknowledged a snapshot.
Sizes sizes_of(const test::Scene& scene) {
  const sim::Definitions& definitions = scene.content->definitions;
  sim::World world = scene.world;
  sim::Stepper stepper;
  wire::Names names;
  for (const sim::Unit& unit : world.units) names[unit.id] = "knight";
  match::ClientView client_view({}, 1, world.units.front().id, 0);
  std::vector<wire::Inputs> acknowledgements;
  Sizes sizes;
  for (const sim::Commands& commands : scene.ticks) {
    require(client_view.add_events(stepper.step(world, definitions, commands), world));
    if (number(world.tick) % snapshot_interval != 0) continue;
    if (acknowledgements.size() >= acknowledgement_age) {
      const wire::Inputs& inputs = acknowledgements[acknowledgements.size() - acknowledgement_age];
      require(client_view.acknowledge(inputs, match::Transport::datagram, world.tick));
    }
    match::SnapshotCache shown(replicate::view_of(world, definitions), names);
    wire::Snapshot own_part{.frame_ack = number(world.tick)};
    own_part.own.emplace(replicate::own_view_of(world.units.front(), definitions)).frame_applied = number(world.tick);
    match::Output output;
    client_view.show(shown, own_part, definitions.tick_rate, false, output);

    const auto snapshot = std::get<wire::Snapshot>(*wire::decode_server_message(output.messages.back().message));
    const auto events = static_cast<std::uint32_t>(snapshot.events.size());
    const std::uint32_t earlier = acknowledgements.empty() ? 0 : acknowledgements.back().event_ack;
    acknowledgements.push_back({.snapshot_ack = world.tick,
                                .event_ack = events > 0 ? snapshot.first_event + events - 1 : earlier,
                                .sent_at = number(world.tick)});
    if (snapshot.baseline == Tick{}) continue;
    sizes.snapshots.push_back(for_colyseus(*shown.whole()));
    sizes.deltas += static_cast<double>(snapshot.delta.size());
    for (const match::OutMessage& out : output.messages) sizes.messages += static_cast<double>(out.message.size());
  }
  sizes.deltas /= static_cast<double>(sizes.snapshots.size());
  sizes.messages /= static_cast<double>(sizes.snapshots.size());
  return sizes;
}

}  // namespace

Table payload() {
  Table table{{"units", "@colyseus/schema", "Riposte's unit deltas", "share", "its whole message", "share"}};
  for (const int units : {10, 100}) {
    const Sizes sizes = sizes_of(test::stroll(units, 1800));
    const test::TempFolder folder;
    test::write_text(folder / "snapshots.json", Json{{"snapshots", sizes.snapshots}}.dump());
    test::Process encoder = run_colyseus("payload", {folder / "snapshots.json"});
    const double peer = figures_from(encoder).at("bytes");
    table.push_back({std::to_string(units), fmt::format("{:.0f}", peer), fmt::format("{:.0f}", sizes.deltas),
                     at_most(sizes.deltas / peer, 0.5), fmt::format("{:.0f}", sizes.messages),
                     units == 10 ? fmt::format("{:.2f}", sizes.messages / peer) : at_most(sizes.messages / peer, 0.5)});
  }
  return table;
}

}  // namespace riposte::bench
