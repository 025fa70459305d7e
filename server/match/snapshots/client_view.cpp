#include "match/snapshots/client_view.hpp"

#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "core/prefetch.hpp"
#include "match/limits.hpp"
#include "match/sight/interest.hpp"
#include "match/snapshots/snapshot_prioritizer.hpp"
#include "replicate/owner_state.hpp"
#include "wire/packed/lists.hpp"

namespace riposte::match {
namespace {

/// Room that the records always get. A snapshot that then overfills a datagram goes over the stream.
constexpr std::size_t least_room_bits = std::size_t{8} * 256;

/// Memory that is kept for the next snapshots. A client that was slow to acknowledge gives the rest back.
constexpr std::size_t most_spare_snapshots = 2;

/// How much of each new reading of the round trip is believed.
constexpr double round_trip_smoothing = 0.125;

}  // namespace

/// The pieces of the snapshot being written. One serves all of a thread's clients, so that its memory stays in the
/// cache.
struct ClientView::Draft {
  std::uint32_t back = 0;
  wire::BitWriter out;
  wire::BitWriter singles;  ///< The scoreboard and `own`.
  wire::BitWriter owner_state;
  std::array<std::vector<std::uint32_t>, 2> departures;
  std::vector<DueRecord> due;  ///< The units first.
  std::size_t due_units = 0;
  std::vector<const DueRecord*> chosen;

  /// All but the events and the entries.
  std::size_t fixed_bits() const {
    return out.bit_count() + singles.bit_count() + owner_state.bit_count() +
           wire::ListWriter::departures_bits(departures[0]) + wire::ListWriter::departures_bits(departures[1]);
  }
};

Ticks ClientView::round_trip() const { return static_cast<Ticks>(std::ceil(round_trip_.value_or(0))); }

void ClientView::prefetch(bool shows) const {
  riposte::prefetch(sent_.data(), sent_.size() * sizeof(Sent));
  events_.prefetch();
  if (!shows || sent_.empty()) return;
  units_.prefetch();
  things_.prefetch();
  // The baseline, and the spare memory that the next snapshot will go in.
  for (const Sent* each : {&sent_.front(), &sent_[std::min(kept_, sent_.size() - 1)]}) {
    riposte::prefetch(each->own.data(), each->own.size() * sizeof(std::int64_t));
    riposte::prefetch(each->owner_state.data(), each->owner_state.size() * sizeof(wire::OwnerValue));
  }
}

Result<> ClientView::add_events(PackedEvents& events, const sim::World& world, const TeamSight* sight) {
  // One tick's events never count against it, since it has had no chance at them.
  if (events_.unacknowledged() >= max_unacknowledged_events) {
    return Error{fmt::format("{} events are unacknowledged", max_unacknowledged_events)};
  }
  const bool sees_all = radius_ == 0 && sight == nullptr;
  for (std::size_t place = 0; place < events.events().size(); ++place) {
    const Event& event = events.events()[place];
    if (sees_all && !is_private(event.kind)) {
      events_.add(event.tick, events.pack(place));
      continue;
    }
    const std::optional<Event> told = team_ ? as_told_to_team(event, world, *team_, radius_, units_, sight)
                                            : as_told(event, world, unit_, radius_, units_, sight);
    if (told) events_.add(told->tick, events.pack(place, *told));
  }
  return Done{};
}

Result<> ClientView::acknowledge(const wire::Inputs& inputs, Transport transport, Tick now) {
  if (inputs.snapshot_ack > last_tick_ || !events_.acknowledge(inputs.event_ack)) {
    return Error{"it acknowledges a snapshot or an event that has not been sent"};
  }
  transport_ = transport;
  sent_at_ = inputs.sent_at;
  read_at_ = now;
  stood_still_ = 0;
  if (inputs.snapshot_ack <= acknowledged_) return Done{};
  const auto kept = sent_.begin() + static_cast<std::ptrdiff_t>(kept_);
  const auto found =
      std::find_if(sent_.begin(), kept, [&](const Sent& s) { return s.slot.tick == inputs.snapshot_ack; });
  if (found == kept) return Done{};
  acknowledged_ = inputs.snapshot_ack;
  if (inputs.event_ack < found->last_event) events_.doubt_streamed();
  units_.acknowledge(found->slot);
  things_.acknowledge(found->slot);
  kept_ -= static_cast<std::size_t>(found - sent_.begin());
  std::rotate(sent_.begin(), found, kept);
  sent_.resize(std::min(sent_.size(), kept_ + most_spare_snapshots));
  const auto reading = static_cast<double>(now - acknowledged_);
  round_trip_ = std::lerp(round_trip_.value_or(reading), reading, round_trip_smoothing);
  return Done{};
}

void ClientView::show(SnapshotCache& cache, const OwnPart& part, int tick_rate, bool reliable, Output& output) {
  thread_local Draft draft;
  const Tick now = cache.world().tick;
  Sent& sent = start_snapshot(now);
  update_view(cache, part.sight);
  write_own_part(cache.ring(), part, sent, draft);
  draft.due.clear();
  for (std::vector<std::uint32_t>& ids : draft.departures) ids.clear();
  units_.list_due(cache, sent.slot, draft.due, draft.departures[0]);
  draft.due_units = draft.due.size();
  things_.list_due(cache, sent.slot, draft.due, draft.departures[1]);

  wire::SnapshotHeader header{epoch_, now, draft.back, part.waiting, std::nullopt, part.frame_ack, part.slack};
  // Inputs are read just before the tick that follows `read_at_`.
  const std::int64_t held = std::max<std::int64_t>(0, now - read_at_ - 1) + stood_still_;
  // Through a long pause, ticks are too rough a measure of the time.
  if (sent_at_ && stood_still_ <= tick_rate)
    header.echo = static_cast<std::uint16_t>(*sent_at_ + held * 1000 / tick_rate);
  draft.out.clear();
  wire::write_snapshot_header(draft.out, header);

  const bool by_datagram = transport_ == Transport::datagram && !reliable;
  const std::size_t budget = 8 * (by_datagram ? wire::max_datagram_message_bytes : max_stream_snapshot_bytes);
  if (by_datagram || reliable) events_.doubt_streamed();
  fit_to_packet(cache, draft, budget, reliable, output);

  events_.write_due(draft.out, now);
  sent.last_event = events_.sent();
  if (!by_datagram) events_.mark_streamed();
  draft.out.append(draft.singles.span());
  write_list(units_, List::units, cache, sent.slot, draft);
  write_list(things_, List::things, cache, sent.slot, draft);
  draft.out.append(draft.owner_state.span());
  oldest_baseline_ = things_.oldest_baseline(units_.oldest_baseline(sent_.front().slot.tick));
  last_transport_ = by_datagram && draft.out.bit_count() <= budget ? Transport::datagram : Transport::stream;
  output.send_packed(client_, draft.out.bytes(), last_transport_);
}

/// Chooses the records that go in `budget` bits, and sends the events ahead if they would crowd those out.
void ClientView::fit_to_packet(SnapshotCache& cache, Draft& draft, std::size_t budget, bool reliable, Output& output) {
  const Tick now = cache.world().tick;
  const std::size_t fixed = draft.fixed_bits();
  // After one that was cut, this is likely to be too, and no record is then written only to be measured.
  const std::size_t wanted = was_cut_ ? budget + 1 : bits_of(draft.due, draft.back, cache, budget);
  // The client may have a reliable snapshot's tick already, and would then pass over its events.
  std::size_t event_bits = events_.due_bits(now);
  if (reliable || (fixed + wanted + event_bits > budget && event_bits > budget / 4)) {
    stream_events(now, output);
    event_bits = events_.due_bits(now);
  }
  const std::size_t room = std::max(least_room_bits, budget - std::min(budget, fixed + event_bits));
  was_cut_ = wanted > room && !prioritize(draft.due, draft.back, cache, cache.world().find(unit_), room);
}

ClientView::Sent& ClientView::start_snapshot(Tick now) {
  if (std::exchange(last_tick_, now) == now) {
    sent_[kept_ - 1].slot.is_repeat = true;
    return sent_[kept_ - 1];
  }
  if (kept_ == wire::max_baselines) {
    std::rotate(sent_.begin(), sent_.begin() + 1, sent_.end());
    --kept_;
  }
  sent_.resize(std::max(sent_.size(), kept_ + 1));
  Sent& sent = sent_[kept_++];
  static_assert(wire::max_baselines == 32);
  sent.slot = {now, std::exchange(next_bit_, std::rotl(next_bit_, 1))};
  return sent;
}

void ClientView::update_view(const SnapshotCache& cache, const TeamSight* sight) {
  if ((radius_ == 0 && sight == nullptr) || (unit_ == UnitId::none && !team_)) {
    units_.see_all(cache.ring());
    things_.see_all(cache.ring());
    return;
  }
  // A player whose unit is not in the world sees only the scoreboard.
  thread_local std::vector<const wire::VisibleUnit*> eyes;
  eyes.clear();
  if (const wire::VisibleUnit* own = cache.world().find(unit_)) eyes.push_back(own);
  for (const wire::VisibleUnit& unit : team_ ? std::span(cache.world().units) : std::span<const wire::VisibleUnit>()) {
    if (unit.seat != 0 && unit.team == team_) eyes.push_back(&unit);
  }
  const auto update = [&](RecordFeed& feed, const auto& records) {
    const auto test = [&](std::size_t place, bool was) {
      if (sight != nullptr && sight->hides(records[place].id)) return false;
      const auto sees = [&](const wire::VisibleUnit* eye) { return is_in_view(*eye, radius_, records[place], was); };
      return radius_ == 0 || std::ranges::any_of(eyes, sees);
    };
    feed.update_view(cache.ring(), std::cref(test));
  };
  update(units_, cache.world().units);
  update(things_, cache.world().things);
}

void ClientView::write_own_part(const ViewRing& ring, const OwnPart& part, Sent& sent, Draft& draft) {
  static const Sent nothing;
  const bool has_baseline = sent_.front().slot.tick == acknowledged_ && acknowledged_ < sent.slot.tick;
  const std::optional<std::size_t> view = has_baseline ? ring.place_of(acknowledged_) : std::nullopt;
  const Sent& baseline = view ? sent_.front() : nothing;
  draft.back = view ? static_cast<std::uint32_t>(sent.slot.tick - acknowledged_) : 0;

  const wire::Layout& board = wire::replicated_fields()[wire::RecordKind::scoreboard];
  const wire::Layout& own = wire::replicated_fields()[wire::RecordKind::own];
  draft.singles.clear();
  wire::write_changes(draft.singles, board, view ? ring[*view].scoreboard : board.blank, 0, ring.newest().scoreboard);
  sent.own.clear();
  if (draft.singles.flag(part.own != nullptr)) {
    wire::flatten(*part.own, sent.own);
    wire::write_changes(draft.singles, own, baseline.own.empty() ? own.blank : baseline.own, 0, sent.own);
  }

  draft.owner_state.clear();
  sent.owner_state.clear();
  if (!draft.owner_state.flag(part.own != nullptr && part.world != nullptr)) return;
  const replicate::InView in_view{[this](UnitId id) { return units_.has(number(id)); },
                                  [this](EntityId id) { return things_.has(number(id)); }};
  replicate::owner_state_of(*part.world, *part.definitions, *part.world->find(unit_), in_view, sent.owner_state);
  wire::write_owner_state(draft.owner_state, baseline.owner_state, sent.owner_state);
}

void ClientView::stream_events(Tick now, Output& output) {
  if (!events_.has_due()) return;
  thread_local wire::BitWriter out;
  out.clear();
  wire::write_events_header(out, epoch_, now);
  events_.write_due(out, now);
  events_.mark_sent_reliably();
  output.send_packed(client_, out.bytes(), Transport::stream);
}

void ClientView::write_list(RecordFeed& feed, List list, const SnapshotCache& cache, SnapshotSlot slot, Draft& draft) {
  const std::span<const DueRecord> all = draft.due;
  const std::span<const DueRecord> due =
      list == List::units ? all.first(draft.due_units) : all.subspan(draft.due_units);
  wire::ListWriter writer(draft.out, draft.back);
  writer.departures(draft.departures.at(number(list)));
  // With no branch, since no processor could predict which were chosen.
  draft.chosen.resize(due.size());
  std::size_t count = 0;
  for (const DueRecord& record : due) {
    draft.chosen[count] = &record;
    count += record.is_chosen ? 1 : 0;
  }
  writer.entries(count);
  for (const DueRecord* chosen : std::span(draft.chosen).first(count)) {
    const DueRecord& record = *chosen;
    writer.entry(record.id, record.from);
    draft.out.append(cache.span(record.changes));
    feed.note_sent(record, slot);
  }
}

}  // namespace riposte::match
