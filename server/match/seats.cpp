#include "match/match.hpp"

// The part of a Match that knows who is in it: its seats, the clients that have them, and who is away.

namespace riposte::match {
namespace {

using replicate::InputQueue;

wire::Seat describe(const SeatState& seat) {
  return {seat.player.seat, seat.unit, seat.team, seat.player.name, seat.player.cosmetic};
}

}  // namespace

std::size_t Match::spectators() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(clients_, [](const auto& entry) { return entry.second.seat == 0; }));
}

std::optional<std::uint16_t> Match::seat_of(ClientId client) const {
  const auto found = clients_.find(client);
  return found == clients_.end() ? std::nullopt : std::optional(found->second.seat);
}

void Match::enlist(sim::Spawn spawn) {
  spawn.id = last_id_ = UnitId{number(std::max(last_id_, world_.last_id)) + 1};
  if (spawn.seat != 0) seat_spawn(spawn);
  commands_.spawns.push_back(std::move(spawn));
}

void Match::seat_spawn(const sim::Spawn& spawn) {
  seats_.emplace(
      spawn.seat,
      SeatState{spawn.id, {spawn.seat, spawn.name, spawn.player, spawn.cosmetic}, spawn.team, InputQueue(tick_rate())});
}

void Match::add_seat(std::vector<sim::Spawn> party, Output& output) {
  const std::uint16_t seat = party.front().seat;
  for (sim::Spawn& spawn : party) enlist(std::move(spawn));
  announce(seats_.at(seat), output);
}

void Match::announce(const SeatState& seat, Output& output) const {
  for (const auto& entry : clients_)
    output.send(entry.first, wire::Roster{entry.second.client_view.epoch(), {describe(seat)}});
}

/// A unit has changed its team. If it is a player's, every client's roster has to follow.
void Match::note_team(const Event& event, Output& output) {
  for (auto& entry : seats_) {
    SeatState& seat = entry.second;
    if (seat.unit != event.unit) continue;
    seat.team = static_cast<std::uint16_t>(event.amount);
    announce(seat, output);
  }
}

void Match::remove_seat(std::uint16_t seat, std::uint32_t companions) {
  for (std::uint32_t i = 0; i <= companions; ++i) {
    const UnitId unit{number(seats_.at(seat).unit) + i};
    const bool never_spawned = std::erase_if(commands_.spawns, [&](const sim::Spawn& s) { return s.id == unit; }) > 0;
    if (!never_spawned) commands_.despawns.push_back(unit);
  }
  seats_.erase(seat);
}

void Match::retire_seat(std::uint16_t seat) {
  SeatState& leaving = seats_.at(seat);
  leaving.is_kicked = true;
  // Units leave before others spawn, so one that is still to spawn leaves a tick later.
  if (world_.find(leaving.unit) != nullptr) commands_.retirements.push_back(leaving.unit);
}

void Match::admit(const Admission& admission, Output& output) {
  UnitId unit{};
  if (admission.seat != 0) {
    SeatState& seat = seats_.at(admission.seat);
    if (const std::optional<ClientId> earlier = seat.client) {
      output.send(*earlier, wire::Refusal{wire::ErrorCode::replaced, "another connection has taken this seat"});
      drop(*earlier);
    }
    unit = seat.unit;
    const sim::Unit* spawned = world_.find(unit);
    const bool is_players = spawned != nullptr && spawned->ai.first_profile == sim::AiIndex::none;
    seat.inputs = InputQueue(tick_rate(), is_players ? spawned->input : sim::Input{});
    seat.client = admission.client;
    seat.absence = 0;
    seat.has_left = false;
    seat.slack.reset();
    recorder_.set_away(admission.seat, false);
  }
  const sim::Definitions& definitions = content_->definitions;
  const replay::ContentMessages& content = content_messages();
  const bool predicts = admission.predicts && admission.seat != 0;
  if (admission.content != content.hash) {
    output.send_shared(admission.client, content.content);
    if (predicts) output.send_shared(admission.client, content.tables);
  }
  const wire::Welcome welcome{.epoch = admission.epoch,
                              .match = id(),
                              .tick_rate = static_cast<std::uint16_t>(tick_rate()),
                              .snapshot_interval = static_cast<std::uint16_t>(hosting_.snapshot_interval),
                              .seat = admission.seat,
                              .content = content.hash,
                              .arena = definitions.arenas[world_.arena].id,
                              .mode = definitions.modes[world_.mode].id,
                              .token = admission.token,
                              .udp = admission.udp,
                              .waiting = is_waiting()};
  output.send(admission.client, welcome);
  wire::Roster roster{admission.epoch};
  roster.seats.reserve(seats_.size());
  for (const auto& entry : seats_) roster.seats.push_back(describe(entry.second));
  output.send(admission.client, roster);
  has_new_audience_ = true;
  clients_.emplace(admission.client, AdmittedClient{admission.seat, predicts,
                                                    ClientView(admission.client, admission.epoch, unit,
                                                               hosting_.interest_radius, admission.team),
                                                    admission.team});
}

void Match::drop(ClientId client) {
  const auto attendee = clients_.find(client);
  if (attendee == clients_.end()) return;
  if (attendee->second.seat != 0) seats_.at(attendee->second.seat).client.reset();
  clients_.erase(attendee);
}

void Match::dismiss_all(const wire::ServerMessage& last, Output& output) {
  while (!clients_.empty()) {
    output.send(clients_.begin()->first, last);
    drop(clients_.begin()->first);
  }
}

/// Whether none is left to wait for.
bool Match::count_absences() {
  bool are_all_in = true;
  for (auto& entry : seats_) {
    if (entry.second.client || entry.second.is_kicked) continue;
    if (!is_paused()) ++entry.second.absence;
    if (!waits_for_players() && !hosting_.is_practice) recorder_.set_away(entry.first, true);
    are_all_in = are_all_in && std::ranges::binary_search(recorder_.away(), entry.first);
  }
  return are_all_in;
}

/// A player who comes back in time after a move or a restart has not been away.
void Match::note_presence(SeatState& seat) {
  const Presence now = seat.client ? Presence::present : Presence::absent;
  if (seat.noted == now || (seat.noted == Presence::expected && !seat.client && waits_for_players())) return;
  if (std::exchange(seat.noted, now) == Presence::expected && seat.client) return;
  const char* cause = seat.has_left ? "left" : "lost";
  if (seat.is_kicked) cause = "kicked";
  note({seat.client ? replay::NoteKind::connected : replay::NoteKind::disconnected, seat.client ? "" : cause,
        seat.player.seat});
}

}  // namespace riposte::match
