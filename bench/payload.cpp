#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/colyseus.hpp"
#include "support/host/snapshot_sizes.hpp"

namespace riposte::bench {
namespace {

using report::Json;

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

}  // namespace

Table payload() {
  Table table{{"units", "@colyseus/schema", "Riposte, thin", "share"}};
  for (const int units : {10, 100}) {
    const test::SnapshotSizes sizes = test::snapshot_sizes(test::stroll(units, 1800), false);
    Json snapshots = Json::array();
    for (const wire::VisibleWorld& world : sizes.worlds) snapshots.push_back(for_colyseus(world));
    const test::TempFolder folder;
    test::write_text(folder / "snapshots.json", Json{{"snapshots", snapshots}}.dump());
    test::Process encoder = run_colyseus("payload", {folder / "snapshots.json"});
    const double peer = figures_from(encoder).at("bytes");
    table.push_back({std::to_string(units), fmt::format("{:.0f}", peer), fmt::format("{:.0f}", sizes.bytes),
                     units == 10 ? fmt::format("{:.2f}", sizes.bytes / peer) : at_most(sizes.bytes / peer, 0.5)});
  }
  return table;
}

Table fighting() {
  Table table{{"units", "transport", "thin", "with prediction's state", "snapshots that are whole", "target", "share"}};
  for (const auto& [units, target] : {std::pair{10, 200}, std::pair{100, 1200}}) {
    const test::Scene scene = test::battle(units, 3600);
    for (const bool udp : {false, true}) {
      const test::SnapshotSizes sizes = test::snapshot_sizes(scene, true, udp);
      table.push_back({std::to_string(units), udp ? "UDP" : "WebSocket",
                       fmt::format("{:.0f}", test::snapshot_sizes(scene, false, udp).bytes),
                       fmt::format("{:.0f}", sizes.bytes), fmt::format("{:.0f}%", 100 * sizes.whole),
                       std::to_string(target), at_most(sizes.bytes / target, 1)});
    }
  }
  return table;
}

}  // namespace riposte::bench
