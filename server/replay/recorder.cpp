#include "replay/recorder.hpp"

#include <bit>
#include <utility>

#include "core/prefetch.hpp"
#include "core/version.hpp"
#include "replay/format/buffer_pool.hpp"
#include "replay/format/views.hpp"
#include "replay/limits.hpp"
#include "replay/names.hpp"
#include "replay/players.hpp"
#include "replicate/view.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/world_hash.hpp"

namespace riposte::replay {

Block header_block(const Content& content, const sim::World& world, Labels labels, std::optional<Hosting> hosting,
                   LevelPlace place) {
  const sim::Definitions& definitions = content.definitions;
  const ByteView pack = content.pack.canonical();
  Header header{sim::rules_version,
                std::string(release_version),
                std::move(labels),
                world.seed,
                definitions.tick_rate,
                world.friendly_fire,
                {pack.begin(), pack.end()},
                content.description,
                definitions.arenas[world.arena].id,
                definitions.modes[world.mode].id,
                world.shared_hit_stop,
                world.keeps_pose_history,
                world.sight,
                std::move(hosting),
                view_fields()};
  const std::shared_ptr<const sim::Level>& level = definitions.arenas[world.arena].level;
  if (!level) return to_block(header);
  header.level_name = content.pack["arenas"].starting_with(header.arena).front().text("level");
  const bool is_within = place == LevelPlace::within || level->bytes().size() <= small_level_bytes;
  if (is_within) header.level.assign(level->bytes().begin(), level->bytes().end());
  Block block = to_block(header);
  if (!is_within) block.level = level;
  return block;
}

Recorder::Recorder(std::shared_ptr<const Content> content, const sim::World& world, Labels labels,
                   std::optional<Hosting> hosting)
    : content_(std::move(content)) {
  const LevelPlace place = hosting ? LevelPlace::beside : LevelPlace::within;
  blocks_.push_back(header_block(*content_, world, std::move(labels), std::move(hosting), place));
}

Recorder::Recorder(std::shared_ptr<const Content> content, wire::Names names, Players players,
                   std::vector<std::string> act_ids)
    : content_(std::move(content)),
      names_(std::move(names)),
      players_(std::move(players)),
      act_ids_(std::move(act_ids)),
      has_header_(false) {}

void Recorder::prefetch(Tick tick) const {
  if (ticks_in_block_ < ticks_.size()) riposte::prefetch(&ticks_[ticks_in_block_], sizeof(TickRecord));
  if ((tick - Tick{}) % snapshot_interval(content_->definitions.tick_rate) == 0) last_flat_.prefetch();
  if (ticks_in_block_ + 1 < ticks_.size()) return;
  for (const TickRecord& record : ticks_) {
    riposte::prefetch(&record, sizeof(record));
    riposte::prefetch(record.commands.inputs.data(), record.commands.inputs.size() * sizeof(sim::UnitInput));
    riposte::prefetch(record.events.data());
  }
}

const wire::VisibleWorld* Recorder::add(const sim::World& world, const sim::Commands& commands,
                                        std::span<const Event> events) {
  const int tick_rate = content_->definitions.tick_rate;
  const auto is_due = [&](Ticks interval) { return (world.tick - Tick{}) % interval == 0; };
  track_names(names_, commands, events, content_->description);

  const bool is_keyframe =
      std::exchange(wants_keyframe_, false) || is_due((has_away_changed_ ? 1 : keyframe_seconds) * tick_rate);
  if (is_keyframe) flush();
  ticks_.resize(std::max(ticks_.size(), ticks_in_block_ + 1));
  TickRecord& record = ticks_[ticks_in_block_];
  record.tick = world.tick;
  record.hash = sim::hash(world);
  record.commands.inputs.reserve(commands.inputs.capacity());
  record.commands = commands;
  record.events.clear();
  record.events.reserve(std::bit_ceil(std::max(events.size(), players_.size() / 2)));
  record.events.assign(events.begin(), events.end());
  record.notes = std::exchange(notes_, {});
  track_players(players_, record, world);
  track_act_ids(act_ids_, record.notes);
  if (is_keyframe) {
    record.keyframe =
        Keyframe{sim::save(world), names_, players_, sim::rules_version, is_in_lobby_, away_, {}, pause_, act_ids_};
    if (!has_header_) record.keyframe->fields = view_fields();
    has_away_changed_ = false;
    last_flat_.clear();
  }
  const bool has_view = is_keyframe || is_due(snapshot_interval(tick_rate));
  thread_local wire::VisibleWorld view;
  if (has_view) {
    replicate::view_of(world, content_->definitions, view);
    thread_local wire::FlatWorld flat;
    wire::flatten_recorded(view, flat);
    record.view = encode_view(last_flat_, flat);
    last_flat_.copy(flat);
  }
  ++ticks_in_block_;
  events_in_block_ += events.size();
  // A keyframe has its block to itself, so that a recording can be cut back to it.
  if (is_keyframe || std::cmp_greater_equal(ticks_in_block_, tick_rate / blocks_per_second) ||
      events_in_block_ >= block_events)
    flush();
  return has_view ? &view : nullptr;
}

void Recorder::set_away(std::uint16_t seat, bool is_away) {
  const auto place = std::ranges::lower_bound(away_, seat);
  if ((place != away_.end() && *place == seat) == is_away) return;
  has_away_changed_ = true;
  if (is_away) {
    away_.insert(place, seat);
  } else {
    away_.erase(place);
  }
}

void Recorder::flush() {
  try {
    if (ticks_in_block_ > 0) blocks_.push_back(to_block(std::span<const TickRecord>(ticks_).first(ticks_in_block_)));
  } catch (const std::exception&) {
    // Ticks that cannot be made into a block are let go, so that salvaging the match does not meet the same fault.
    forget_ticks();
    throw;
  }
  forget_ticks();
}

/// It keeps their memory, but not that of a tick on which a crowd arrived or struck at once.
void Recorder::forget_ticks() {
  constexpr std::size_t most_kept_events = 4096;
  for (TickRecord& record : ticks_) {
    if (record.view) recycle(*std::move(record.view));
    record.view.reset();
    record.keyframe.reset();
    if (!record.commands.spawns.empty() || record.events.capacity() > most_kept_events) record = {};
  }
  ticks_in_block_ = events_in_block_ = 0;
}

bool Recorder::waits_for_tick() const { return std::ranges::any_of(notes_, &Note::needs_tick); }

bool Recorder::has_act_id(const std::string& id) const {
  const auto has_it = [&](const Note& note) { return note.kind == NoteKind::acts && note.text == id; };
  return std::ranges::count(act_ids_, id) > 0 || std::ranges::any_of(notes_, has_it);
}

void Recorder::flush_notes(Tick last) {
  if (notes_.empty() || waits_for_tick()) return;
  flush();
  track_connections(players_, notes_, last);
  blocks_.push_back(notes_block(std::exchange(notes_, {})));
}

void Recorder::close(const sim::World& world) {
  flush_notes(world.tick);
  flush();
  blocks_.push_back(to_block(ending_of(world, content_->definitions)));
}

std::vector<Block> Recorder::take_blocks(std::vector<Block> spare) {
  spare.clear();
  return std::exchange(blocks_, std::move(spare));
}

}  // namespace riposte::replay
