#include "match/viewer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "match/limits.hpp"
#include "wire/delta.hpp"

namespace riposte::match {

void Baselines::add(wire::VisibleWorld view) {
  if (views_.size() == wire::max_baselines) views_.pop_front();
  views_.push_back(std::move(view));
  deltas_.clear();
}

void Baselines::fill(wire::Snapshot& snapshot, Tick acknowledged, const wire::Names& names) {
  const wire::VisibleWorld nothing;
  const auto kept = std::ranges::find(views_, acknowledged, &wire::VisibleWorld::tick);
  const wire::VisibleWorld& baseline = kept == views_.end() ? nothing : *kept;
  const wire::VisibleWorld& latest = views_.back();

  const auto [delta, is_new] = deltas_.try_emplace(baseline.tick);
  if (is_new) {
    delta->second.first = wire::encode_delta(baseline, latest);
    for (const wire::VisibleUnit& unit : latest.units) {
      if (baseline.find(unit.id) == nullptr) delta->second.second.emplace(unit.id, names.at(unit.id));
    }
  }
  snapshot.tick = latest.tick;
  snapshot.baseline = baseline.tick;
  std::tie(snapshot.units, snapshot.names) = delta->second;
}

Result<> Viewer::add_events(std::span<const Event> events, UnitId own) {
  if (events_.size() + events.size() > max_unacknowledged_events) {
    return Error{fmt::format("over {} events are unacknowledged", max_unacknowledged_events)};
  }
  std::ranges::copy_if(events, std::back_inserter(events_),
                       [&](const Event& event) { return !is_private(event.kind) || event.unit == own; });
  return Done{};
}

Result<> Viewer::acknowledge(const wire::Inputs& inputs) {
  if (inputs.snapshot_ack > sent_ || inputs.event_ack > events_sent_) {
    return Error{"it acknowledges a snapshot or an event that has not been sent"};
  }
  acknowledged_ = std::max(acknowledged_, inputs.snapshot_ack);
  for (; events_acknowledged_ < inputs.event_ack; ++events_acknowledged_) events_.pop_front();
  return Done{};
}

wire::Snapshot Viewer::snapshot(Baselines& baselines, const wire::Names& names) {
  wire::Snapshot snapshot;
  baselines.fill(snapshot, acknowledged_, names);
  sent_ = snapshot.tick;
  if (const auto count = static_cast<std::uint32_t>(std::min(events_.size(), max_snapshot_events)); count > 0) {
    snapshot.first_event = events_acknowledged_ + 1;
    snapshot.events.assign(events_.begin(), events_.begin() + count);
    events_sent_ = events_acknowledged_ + count;
  }
  return snapshot;
}

}  // namespace riposte::match
