#include "match/match.hpp"

#include "core/prefetch.hpp"
#include "sim/state/prefetch.hpp"

namespace riposte::match {
namespace {

/// One for all of a thread's matches, so that its working memory stays in the cache.
sim::Stepper& stepper() {
  thread_local sim::Stepper shared;
  return shared;
}

sim::World with_sight(sim::World world, const replay::Hosting& hosting) {
  world.sight = std::clamp(Fixed::ratio(hosting.interest_radius, wire::steps_per_metre), zero, sim::world_reach);
  return world;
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
                             .inputs = replicate::InputQueue(tick_rate(), unit.input),
                             .is_kicked = world_.find(unit.id) == nullptr,
                             .noted = entry.second.attendance.is_connected ? Presence::expected : Presence::absent});
  }
  recorder_.set_in_lobby(checkpoint.is_in_lobby);
  for (const std::uint16_t seat : checkpoint.away) {
    if (seats_.contains(seat)) recorder_.set_away(seat, true);
  }
  if (ended_as_.empty()) note({replay::NoteKind::resumed, account});
}

void Match::order(std::span<const sim::OrderedAct> acts, const std::string& id) {
  commands_.acts.insert(commands_.acts.end(), acts.begin(), acts.end());
  note({replay::NoteKind::acts, id});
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
