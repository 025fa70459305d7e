#pragma once

#include <map>
#include <memory>
#include <span>

#include "match/event_feed.hpp"
#include "match/output.hpp"
#include "match/snapshot_prioritizer.hpp"

namespace riposte::match {

using View = std::shared_ptr<const wire::VisibleWorld>;

/// A match as it is at one snapshot. Clients who see all of it from the same baseline share one delta.
class SnapshotCache {
 public:
  SnapshotCache(View world, const wire::Names& names) : whole_(std::move(world)), names_(names) {}
  SnapshotCache(wire::VisibleWorld world, const wire::Names& names)
      : SnapshotCache(std::make_shared<const wire::VisibleWorld>(std::move(world)), names) {}

  const View& whole() const { return whole_; }
  const wire::Names& names() const { return names_; }

  /// Fills in the delta from `baseline` to `view`, and the names that it needs.
  void fill(wire::Snapshot& snapshot, const View& baseline, const View& view);

 private:
  View whole_;
  const wire::Names& names_;
  std::map<View, std::pair<Bytes, wire::Names>> deltas_;
};

/// What one client has been sent and has acknowledged, within one epoch.
class ClientView {
 public:
  /// A spectator has no `unit`. A `radius` of 0 is no limit.
  ClientView(ClientId client, std::uint32_t epoch, UnitId unit, std::int32_t radius);

  std::uint32_t epoch() const { return epoch_; }
  /// Whether it has yet to be shown this tick; or for a `reliable` snapshot, to be shown it where it cannot be lost.
  bool is_owed(Tick now, bool reliable) const {
    return last_tick_ < now || (reliable && last_transport_ == Transport::datagram);
  }

  /// It takes those that are of interest. An error means that the client has fallen too far behind.
  Result<> add_events(std::span<const Event> events, const sim::World& world);

  /// Snapshots follow the client's inputs to their transport. An error means that the client claims something that it
  /// was never sent.
  Result<> acknowledge(const wire::Inputs& inputs, Transport transport, Tick now);

  /// Sends its view of the world in `cache`, and the events that are due. `snapshot` has all else. A snapshot that no
  /// other will soon follow must be `reliable`: it goes over the stream.
  void show(SnapshotCache& cache, wire::Snapshot snapshot, int tick_rate, bool reliable, Output& output);

 private:
  void leave_out_the_same(wire::Own& own, Tick now);
  void stream_events(wire::Snapshot& snapshot, Output& output);
  View fit(SnapshotCache& cache, View wanted, std::size_t budget, wire::Snapshot& snapshot, Bytes& message,
           Output& output);

  ClientId client_;
  std::uint32_t epoch_;
  UnitId unit_;
  std::int32_t radius_;
  Transport transport_ = Transport::stream;
  Transport last_transport_ = Transport::stream;  ///< Of the last snapshot.
  View baseline_;
  std::vector<View> sent_;  ///< Those that may still become the baseline. It is never empty.
  // Those of the baseline and of the last sent, which most inputs need and nothing else of them.
  Tick baseline_tick_{};
  Tick last_tick_{};
  EventFeed feed_;
  SnapshotPrioritizer prioritizer_;
  std::uint32_t sent_at_ = 0;
  Tick read_at_{};
  // Its lists as last sent, and the ticks of the snapshots in which they first were so.
  wire::Own own_;
  Tick skills_since_{};
  Tick items_since_{};
};

}  // namespace riposte::match
