#include "match/match.hpp"

#include <fmt/core.h>

#include "core/prefetch.hpp"
#include "match/limits.hpp"
#include "replicate/view.hpp"
#include "sim/state/prefetch.hpp"

namespace riposte::match {
namespace {

using replicate::InputQueue;

/// One for all of a thread's matches, so that its working memory stays in the cache.
sim::Stepper& stepper() {
  thread_local sim::Stepper shared;
  return shared;
}

wire::Seat describe(const SeatState& seat) {
  return {seat.player.seat, seat.unit, seat.team, seat.player.name, seat.player.cosmetic};
}

}  // namespace

bool needs_pose_history(const sim::Definitions& definitions) {
  const auto is_hitscan = [&](const sim::Shot& shot) {
    return definitions.projectiles[shot.projectile].kind == sim::ProjectileKind::hitscan;
  };
  return definitions.max_rewind > 0 && std::ranges::any_of(definitions.skills, [&](const sim::Skill& skill) {
           return skill.compensation == sim::LagCompensation::on ||
                  (skill.compensation == sim::LagCompensation::hitscan && std::ranges::any_of(skill.shots, is_hitscan));
         });
}

namespace {

sim::World with_sight(sim::World world, const replay::Hosting& hosting) {
  world.sight = std::clamp(Fixed::ratio(hosting.interest_radius, wire::steps_per_metre), zero, sim::world_reach);
  return world;
}

}  // namespace

Match::Match(replay::Checkpoint initial, std::vector<sim::Spawn> spawns)
    : content_(std::move(initial.content)),
      labels_(std::move(initial.labels)),
      hosting_(std::move(initial.hosting)),
      world_(with_sight(std::move(initial.world), hosting_)),
      recorder_(content_, world_, labels_, hosting_) {
  content_messages();  // A worker must not wait for the arena's navigation meshes.
  for (sim::Spawn& spawn : spawns) enlist(std::move(spawn));
  recorder_.set_in_lobby(hosting_.wait_seconds > 0 && !seats_.empty());
  const auto events = stepper().start(world_, content_->definitions, commands_);
  recorder_.add(world_, commands_, events);
  commands_.clear();
}

Match::Match(replay::Checkpoint checkpoint, const std::string& account)
    : content_(std::move(checkpoint.content)),
      labels_(std::move(checkpoint.labels)),
      hosting_(std::move(checkpoint.hosting)),
      world_(std::move(checkpoint.world)),
      recorder_(content_, std::move(checkpoint.names), std::move(checkpoint.players), std::move(checkpoint.act_ids)),
      pause_(checkpoint.pause),
      ended_as_(std::move(checkpoint.ended_as)) {
  content_messages();
  for (const auto& entry : recorder_.players()) {
    const sim::Unit& unit = *world_.find_even_retired(entry.first);
    seats_.emplace(entry.second.seat,
                   SeatState{.unit = unit.id,
                             .player = entry.second,
                             .team = unit.team,
                             .inputs = InputQueue(tick_rate(), unit.input),
                             .is_kicked = world_.find(unit.id) == nullptr,
                             .noted = entry.second.attendance.is_connected ? Presence::expected : Presence::absent});
  }
  recorder_.set_in_lobby(checkpoint.is_in_lobby);
  for (const std::uint16_t seat : checkpoint.away) {
    if (seats_.contains(seat)) recorder_.set_away(seat, true);
  }
  if (ended_as_.empty()) note({replay::NoteKind::resumed, account});
}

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

void Match::order(std::span<const sim::OrderedAct> acts, const std::string& id) {
  commands_.acts.insert(commands_.acts.end(), acts.begin(), acts.end());
  note({replay::NoteKind::acts, id});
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

void Match::prefetch() const {
  riposte::prefetch(this, sizeof(Match));
  for (const auto& entry : clients_) riposte::prefetch(&entry, sizeof(entry));
  for (const auto& entry : seats_) riposte::prefetch(&entry, sizeof(entry));
  sim::prefetch_if_small(world_);
  for (const auto& entry : seats_) entry.second.inputs.prefetch();
  const bool shows = (world_.tick + 1 - Tick{}) % hosting_.snapshot_interval == 0;
  recorder_.prefetch(world_.tick + 1);
  visibility_.prefetch();
  if (shows) views_.prefetch();
  // In a crowd, they would have left the cache again by their turn.
  constexpr std::size_t most_clients = 32;
  if (clients_.size() > most_clients) return;
  for (const auto& entry : clients_) entry.second.client_view.prefetch(shows);
}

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

void Match::tick(Output& output) {
  ++periods_;
  recorded_view_ = nullptr;
  wait_ = count_absences() ? 0 : std::max<std::int64_t>(0, wait_ - 1);
  if (!waits_for_players()) recorder_.set_in_lobby(false);
  if (!hosting_.is_practice) {
    for (auto& entry : seats_) note_presence(entry.second);
  }
  const bool has_commands = has_pending_commands();
  // No snapshot can be of tick 0.
  if (!is_waiting() || has_commands || world_.tick == Tick{}) {
    step(output);
  } else {
    stand_still();
  }
  show_if_due(output);
  // These may be the last ticks for a while, or someone waits to hear that they are recorded.
  if (is_waiting() || has_commands || (hosting_.is_practice && seats_.empty())) recorder_.flush();
  pass_on_blocks(output);
}

void Match::stand_still() {
  recorder_.flush_notes(world_.tick);
  for (auto& entry : clients_) entry.second.client_view.note_standstill();
  if (is_paused()) ++paused_for_;
  if (pause_ > 0) --pause_;
}

void Match::show_if_due(Output& output) {
  const bool is_due = (world_.tick - Tick{}) % hosting_.snapshot_interval == 0;
  if ((is_due || is_waiting()) && (!world_.is_over || hosting_.is_practice)) show(is_waiting(), output);
}

void Match::step(Output& output) {
  paused_for_ = 0;
  take_inputs();
  simulate(output);
  for (auto& entry : seats_) {
    if (entry.second.is_kicked) retire_seat(entry.first);
  }
}

void Match::simulate(Output& output) {
  const auto events = stepper().step(world_, content_->definitions, commands_);
  for (const Event& event : events) {
    // Anyone can be a guest, so no guest may hold up the others.
    if (event.kind == EventKind::pause && !hosting_.is_practice) pause_ = static_cast<Ticks>(event.amount);
  }
  recorder_.set_pause(pause_);
  recorded_view_ = recorder_.add(world_, commands_, events);
  commands_.clear();
  share_events(events, output);
}

void Match::repeat(const replay::TickRecord& record, bool is_last_for_now, Output& output) {
  for (const sim::Spawn& spawn : record.commands.spawns) {
    if (spawn.seat == 0) continue;
    seat_spawn(spawn);
    announce(seats_.at(spawn.seat), output);
  }
  for (const replay::Note& each : record.notes) {
    if (each.kind == replay::NoteKind::message) relay({each.target, each.to, each.text, each.seat}, output);
  }
  commands_ = record.commands;
  pause_ = 0;
  simulate(output);
  pause_ = is_last_for_now ? -1 : 0;
  show_if_due(output);
  recorder_.take_blocks();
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

/// A unit has changed its team. If it is a player's, every client's roster has to follow.
void Match::note_team(const Event& event, Output& output) {
  for (auto& entry : seats_) {
    SeatState& seat = entry.second;
    if (seat.unit != event.unit) continue;
    seat.team = static_cast<std::uint16_t>(event.amount);
    announce(seat, output);
  }
}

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

void Match::dismiss_all(const wire::ServerMessage& last, Output& output) {
  while (!clients_.empty()) {
    output.send(clients_.begin()->first, last);
    drop(clients_.begin()->first);
  }
}

replay::Checkpoint Match::checkpoint(Output& output) {
  while (has_pending_commands() && !world_.is_over) step(output);
  recorder_.flush_notes(world_.tick);
  pass_on_blocks(output);
  return {content_,         labels_, hosting_,           world_, recorder_.names(), recorder_.players(), is_in_lobby(),
          recorder_.away(), pause_,  recorder_.act_ids()};
}

replay::Block Match::close(Output& output) {
  recorder_.close(world_);
  pass_on_blocks(output);
  replay::Block ending = std::move(output.blocks.back().block);
  output.blocks.pop_back();
  return ending;
}

void Match::suspend(const std::string& cause, Output& output) {
  recorder_.ask_for_keyframe();
  note({replay::NoteKind::suspended, cause});
  step(output);
  salvage(output);
}

void Match::salvage(Output& output) {
  recorder_.flush();
  pass_on_blocks(output);
  output.left_open.push_back(id());
}

void Match::pass_on_blocks(Output& output) {
  if (!recorder_.has_blocks()) return;
  thread_local std::vector<replay::Block> ready;
  ready = recorder_.take_blocks(std::move(ready));
  for (replay::Block& block : ready) output.record(id(), std::move(block));
}

}  // namespace riposte::match
