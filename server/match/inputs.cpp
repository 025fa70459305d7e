#include <fmt/core.h>

#include "match/limits.hpp"
#include "match/match.hpp"

// The part of a Match that turns what its players send into the commands of a tick.

namespace riposte::match {

Result<> Match::receive(ClientId client, const wire::Inputs& inputs, Transport transport) {
  AdmittedClient& attendee = clients_.at(client);
  if (inputs.epoch != attendee.client_view.epoch()) return Done{};
  if (auto acknowledged = attendee.client_view.acknowledge(inputs, transport, world_.tick); !acknowledged)
    return acknowledged;
  if (attendee.seat == 0) return Done{};
  SeatState& seat = seats_.at(attendee.seat);
  seat.most_rewind = attendee.client_view.round_trip() + 2 * hosting_.snapshot_interval +
                     sim::to_ticks(rewind_allowance_seconds, tick_rate());
  return take_frames(seat, inputs.frames);
}

Result<> Match::receive(ClientId client, const wire::Choose& choose) {
  const AdmittedClient& attendee = clients_.at(client);
  if (choose.epoch != attendee.client_view.epoch() || attendee.seat == 0) return Done{};
  if (!wire::is_numbered(choose.loadout, content_->description.loadouts))
    return Error{fmt::format("it chooses loadout {}, but the pack has {}", choose.loadout,
                             content_->description.loadouts.size())};
  seats_.at(attendee.seat).choice = sim::LoadoutIndex{choose.loadout};
  return Done{};
}

Result<> Match::take_frames(SeatState& seat, std::span<const wire::TickFrame> frames) {
  for (const wire::TickFrame& entry : frames) {
    const std::int64_t early = entry.tick - world_.tick - 1;
    if (early >= std::int64_t{2} * wire::max_lead_seconds * tick_rate())
      return Error{fmt::format("an input frame is for tick {}, but the match is at {}", number(entry.tick),
                               number(world_.tick))};
    const auto ticks = static_cast<Ticks>(std::max<std::int64_t>(early, -std::numeric_limits<Ticks>::max()));
    if (seat.inputs.push(entry) && (!seat.slack || ticks < seat.slack->ticks)) seat.slack = {entry.tick, ticks};
  }
  return Done{};
}

void Match::take_inputs() {
  const sim::Definitions& definitions = content_->definitions;
  const Ticks most_rewind = world_.most_rewind(definitions);
  for (auto& entry : seats_) {
    SeatState& seat = entry.second;
    if (seat.is_kicked) continue;
    const auto input = seat.inputs.next(world_.tick + 1, std::min(most_rewind, seat.most_rewind));
    const sim::Unit* unit = world_.find(seat.unit);
    const bool is_away = !seat.client || seat.inputs.silence() > stand_in_seconds * tick_rate();
    const bool has_ai = unit != nullptr && unit->ai.first_profile != sim::AiIndex::none;
    const bool wants_ai = hosting_.ai_holds_seats && is_away && (has_ai || !waits_for_players());
    if (unit != nullptr && wants_ai != has_ai)
      commands_.handovers.push_back({seat.unit, wants_ai ? definitions.unit_types[unit->type].ai : sim::AiIndex::none});
    if (seat.choice != sim::LoadoutIndex::none)
      commands_.choices.push_back({seat.unit, std::exchange(seat.choice, {})});
    if (input && !wants_ai) commands_.inputs.push_back({seat.unit, *input});
  }
}

}  // namespace riposte::match
