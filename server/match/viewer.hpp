#pragma once

#include <deque>
#include <map>
#include <span>

#include "wire/messages.hpp"

namespace riposte::match {

/// A match's latest views, which its viewers' deltas are made against.
class Baselines {
 public:
  void add(wire::VisibleWorld view);

  /// Fills in the latest view, as a delta against the one at `acknowledged`, or in full if that is not kept.
  /// Viewers on the same baseline share the work.
  void fill(wire::Snapshot& snapshot, Tick acknowledged, const wire::Names& names);

 private:
  std::deque<wire::VisibleWorld> views_;
  std::map<Tick, std::pair<Bytes, wire::Names>> deltas_;  ///< Of the latest view, by baseline.
};

/// What one client has been sent and has acknowledged.
class Viewer {
 public:
  /// It leaves out those that are private to a unit other than `own`. An error means that the client has fallen too far
  /// behind.
  Result<> add_events(std::span<const Event> events, UnitId own);

  /// An error means that the client claims something that it was never sent.
  Result<> acknowledge(const wire::Inputs& inputs);

  /// The latest view, and the events that it has not acknowledged.
  wire::Snapshot snapshot(Baselines& baselines, const wire::Names& names);

 private:
  Tick sent_{};
  Tick acknowledged_{};
  std::deque<Event> events_;
  std::uint32_t events_acknowledged_ = 0;
  std::uint32_t events_sent_ = 0;
};

}  // namespace riposte::match
