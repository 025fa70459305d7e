#include "replay/recorder.hpp"

#include <utility>

#include "core/version.hpp"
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

void Recorder::add(const sim::World& world, const sim::Commands& commands, std::span<const Event> events) {
  const int tick_rate = content_->definitions.tick_rate;
  const auto is_due = [&](Ticks interval) { return (world.tick - Tick{}) % interval == 0; };
  track_names(names_, commands, events, content_->description);

  TickRecord record{world.tick, sim::hash(world), commands, {events.begin(), events.end()}};
  record.notes = std::exchange(notes_, {});
  track_players(players_, record, world);
  track_act_ids(act_ids_, record.notes);
  const bool is_keyframe =
      std::exchange(wants_keyframe_, false) || is_due((has_away_changed_ ? 1 : keyframe_seconds) * tick_rate);
  if (is_keyframe) {
    flush();
    record.keyframe =
        Keyframe{sim::save(world), names_, players_, sim::rules_version, is_in_lobby_, away_, {}, pause_, act_ids_};
    if (!has_header_) record.keyframe->fields = view_fields();
    has_away_changed_ = false;
    last_flat_.clear();
  }
  if (is_keyframe || is_due(snapshot_interval(tick_rate))) {
    replicate::view_of(world, content_->definitions, view_);
    thread_local wire::FlatWorld flat;
    wire::flatten_recorded(view_, flat);
    record.view = encode_view(last_flat_, flat);
    std::swap(last_flat_, flat);
  }
  ticks_.push_back(std::move(record));
  events_in_block_ += events.size();
  // A keyframe has its block to itself, so that a recording can be cut back to it.
  if (is_keyframe || std::ssize(ticks_) >= tick_rate / blocks_per_second || events_in_block_ >= block_events) flush();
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
  events_in_block_ = 0;
  try {
    if (!ticks_.empty()) blocks_.push_back(to_block(ticks_));
  } catch (const std::exception&) {
    // Ticks that cannot be made into a block are let go, so that salvaging the match does not meet the same fault.
    ticks_.clear();
    throw;
  }
  ticks_.clear();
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

std::vector<Block> Recorder::take_blocks() { return std::exchange(blocks_, {}); }

}  // namespace riposte::replay
