#pragma once

#include "match/snapshots/client_view.hpp"
#include "support/sim/scenes.hpp"
#include "wire/packed/snapshot_reader.hpp"

namespace riposte::test {

struct SnapshotSizes {
  double bytes = 0;  ///< Of all that it is sent for one snapshot, on average.
  double whole = 0;  ///< The share of snapshots after which it had every unit and thing as they were.
  std::vector<wire::VisibleWorld> worlds;
};

/// One client, which is shown worlds and reads them. Its snapshots count once it has acknowledged one.
class SnapshotMeter {
 public:
  /// With no `own` unit it is a spectator. Its acknowledgements are so many snapshots old.
  SnapshotMeter(UnitId own, bool predicts, bool udp, std::size_t acknowledgement_age);

  void add_events(std::span<const Event> events, const sim::World& world);
  void show(const sim::World& world, const sim::Definitions& definitions);
  SnapshotSizes sizes() &&;

 private:
  UnitId own_;
  bool predicts_;
  bool udp_;
  std::size_t acknowledgement_age_;
  match::ClientView client_view_;
  match::ViewRing ring_;
  wire::SnapshotReader reader_;
  std::vector<wire::Inputs> acknowledgements_;
  SnapshotSizes sums_;
};

/// What the player of the scene's first unit is sent 20 times a second, once it has acknowledged a snapshot. Its
/// acknowledgements are 100 ms old, and only UDP repeats events, or leaves units out for want of room.
SnapshotSizes snapshot_sizes(const Scene& scene, bool predicts, bool udp = false);

}  // namespace riposte::test
