#include "match/limits.hpp"
#include "match/match.hpp"
#include "replicate/view.hpp"

// The part of a Match that sends each client the events and the snapshots that it may see.

namespace riposte::match {

void Match::update_visibility(std::span<const Event> events, Output& output) {
  has_new_audience_ = false;
  visibility_.clear_audience();
  Ticks round_trip = 0;
  for (const auto& entry : clients_) {
    if (const auto team = team_of(entry.second)) visibility_.add_audience(*team);
    if (entry.second.seat != 0) round_trip = std::max(round_trip, entry.second.client_view.round_trip());
  }
  const Ticks lead = round_trip + 2 * hosting_.snapshot_interval + sim::to_ticks(sight_margin_seconds, tick_rate());
  output.untested_sights +=
      visibility_.update(world_, events, std::min(lead, sim::to_ticks(longest_sight_lead_seconds, tick_rate())));
}

/// Whose sight it has, if it does not see all.
std::optional<std::uint16_t> Match::team_of(const AdmittedClient& client) const {
  return client.seat == 0 ? client.team : seats_.at(client.seat).team;
}

const TeamSight* Match::sight_of(const AdmittedClient& client) const {
  const std::optional<std::uint16_t> team = team_of(client);
  return team ? visibility_.of(*team) : nullptr;
}

void Match::share_events(std::span<const Event> events, Output& output) {
  for (const Event& event : events) {
    if (event.kind == EventKind::overflow) output.overflows += event.amount;
    if (event.kind == EventKind::team) note_team(event, output);
  }
  update_visibility(events, output);
  thread_local PackedEvents packed;
  packed.start(events);
  std::vector<ClientId> too_slow;
  for (auto& entry : clients_) {
    if (const auto added = entry.second.client_view.add_events(packed, world_, sight_of(entry.second)); !added) {
      output.send(entry.first, wire::Refusal{wire::ErrorCode::too_slow, added.error().message});
      too_slow.push_back(entry.first);
    }
  }
  for (const ClientId client : too_slow) drop(client);
}

void Match::show_if_due(Output& output) {
  const bool is_due = (world_.tick - Tick{}) % hosting_.snapshot_interval == 0;
  if ((is_due || is_waiting()) && (!world_.is_over || hosting_.is_practice)) show(is_waiting(), output);
}

void Match::show(bool reliable, Output& output) {
  const auto is_behind = [&](const auto& entry) { return entry.second.client_view.is_owed(world_.tick, reliable); };
  if (std::ranges::none_of(clients_, is_behind)) return;
  if (has_new_audience_) update_visibility({}, output);
  const sim::Definitions& definitions = content_->definitions;
  const wire::VisibleWorld* view = recorded_view_;
  if (thread_local wire::VisibleWorld unrecorded; view == nullptr) {
    replicate::view_of(world_, definitions, unrecorded);
    view = &unrecorded;
  }
  thread_local SnapshotCache cache;
  cache.start(views_, *view, recorder_.names());
  Tick oldest = world_.tick;
  for (auto& entry : clients_) {
    AdmittedClient& client = entry.second;
    if (is_behind(entry)) client.client_view.show(cache, own_part(client), tick_rate(), reliable, output);
    oldest = std::min(oldest, client.client_view.oldest_baseline());
  }
  views_.forget_before(oldest);
}

OwnPart Match::own_part(const AdmittedClient& client) {
  OwnPart part{.waiting = is_waiting(), .sight = sight_of(client)};
  if (client.seat == 0) return part;
  SeatState& seat = seats_.at(client.seat);
  part.frame_ack = seat.inputs.received();
  part.slack = std::exchange(seat.slack, std::nullopt);
  if (const sim::Unit* unit = world_.find(seat.unit)) {
    thread_local wire::Own own;
    own = replicate::own_view_of(*unit, world_, content_->definitions, std::move(own));
    part.own = &own;
    own.frame_applied = seat.inputs.applied();
    own.frames_late = seat.inputs.misses();
  }
  if (client.predicts) {
    part.world = &world_;
    part.definitions = &content_->definitions;
  }
  return part;
}

void Match::show_all(Output& output) {
  recorded_view_ = nullptr;
  show(true, output);
}

}  // namespace riposte::match
