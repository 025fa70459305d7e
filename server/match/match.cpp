#include "match/match.hpp"

#include "replay/view.hpp"

namespace riposte::match {

Match::Match(std::shared_ptr<const replay::Content> content, Setting setting, Identity identity, std::uint32_t epoch)
    : content_(std::move(content)),
      id_(std::move(identity.id)),
      epoch_(epoch),
      world_{.seed = identity.seed, .arena = setting.arena, .mode = setting.mode},
      recorder_(content_, world_, std::move(identity.labels)) {
  const auto events = stepper_.start(world_, content_->definitions, {});
  recorder_.add(world_, {}, events);
}

void Match::seat(ClientId client, std::vector<sim::Spawn> party, Output& output) {
  const int tick_rate = content_->definitions.tick_rate;
  const wire::Welcome welcome{.epoch = epoch_,
                              .match = id_,
                              .tick_rate = static_cast<std::uint16_t>(tick_rate),
                              .snapshot_interval = static_cast<std::uint16_t>(replay::snapshot_interval(tick_rate)),
                              .seat = party.front().seat,
                              .arena = content_->definitions.arenas[world_.arena].id,
                              .mode = content_->definitions.modes[world_.mode].id};
  output.letters.push_back({client, wire::encode_welcome(welcome, content_->encoded_description)});
  Seat seat{.inputs = InputQueue(tick_rate)};
  for (sim::Spawn& spawn : party) {
    spawn.id = last_id_ = UnitId{number(std::max(last_id_, world_.last_id)) + 1};
    seat.party.push_back(spawn.id);
    commands_.spawns.push_back(std::move(spawn));
  }
  seats_.emplace(client, std::move(seat));
}

void Match::unseat(ClientId client) {
  const auto seat = seats_.find(client);
  if (seat == seats_.end()) return;
  for (const UnitId unit : seat->second.party) {
    const bool never_spawned = std::erase_if(commands_.spawns, [&](const sim::Spawn& s) { return s.id == unit; }) > 0;
    if (!never_spawned) commands_.despawns.push_back(unit);
  }
  seats_.erase(seat);
}

Result<> Match::receive(ClientId client, const wire::Inputs& inputs) {
  if (inputs.epoch != epoch_) return Done{};
  Seat& seat = seats_.at(client);
  if (auto acknowledged = seat.viewer.acknowledge(inputs); !acknowledged) return acknowledged;
  return seat.inputs.receive(inputs);
}

void Match::tick(Output& output) {
  for (auto& entry : seats_) {
    Seat& seat = entry.second;
    if (const auto input = seat.inputs.next()) commands_.inputs.push_back({seat.party.front(), *input});
  }
  const auto events = stepper_.step(world_, content_->definitions, commands_);
  recorder_.add(world_, commands_, events);
  replay::track_names(names_, commands_, events, content_->description);
  commands_.clear();

  share_events(events, output);
  if (is_snapshot_due()) send_snapshots(output);
  if (is_idle()) recorder_.flush();
  pass_on_blocks(output);
}

void Match::end(Output& output) {
  if (!is_snapshot_due()) send_snapshots(output);
  recorder_.close(world_);
  pass_on_blocks(output);
}

void Match::salvage(Output& output) {
  recorder_.flush();
  pass_on_blocks(output);
  output.abandoned.push_back(id_);
}

bool Match::is_snapshot_due() const {
  return (world_.tick - Tick{}) % replay::snapshot_interval(content_->definitions.tick_rate) == 0;
}

void Match::share_events(std::span<const Event> events, Output& output) {
  std::vector<ClientId> too_slow;
  for (auto& [client, seat] : seats_) {
    if (const auto added = seat.viewer.add_events(events, seat.party.front()); !added) {
      output.send(client, wire::Refusal{wire::ErrorCode::too_slow, added.error().message});
      too_slow.push_back(client);
    }
  }
  for (const ClientId client : too_slow) unseat(client);
}

void Match::send_snapshots(Output& output) {
  baselines_.add(replay::view_of(world_, content_->definitions));
  for (auto& entry : seats_) {
    Seat& seat = entry.second;
    wire::Snapshot snapshot = seat.viewer.snapshot(baselines_, names_);
    snapshot.epoch = epoch_;
    snapshot.frame_ack = seat.inputs.received();
    if (const sim::Unit* unit = world_.find(seat.party.front())) {
      wire::Own own = replay::own_view_of(*unit, content_->definitions);
      own.frame_applied = seat.inputs.applied();
      snapshot.own = std::move(own);
    }
    output.send(entry.first, std::move(snapshot));
  }
}

void Match::pass_on_blocks(Output& output) {
  for (replay::Block& block : recorder_.take_blocks()) output.blocks.push_back({id_, std::move(block)});
}

}  // namespace riposte::match
