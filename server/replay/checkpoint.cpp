#include "replay/checkpoint.hpp"

#include <fmt/core.h>

#include "pack/load/canonical.hpp"
#include "replay/export.hpp"
#include "replay/format/packed_rows.hpp"
#include "replay/format/views.hpp"
#include "replay/names.hpp"
#include "replay/playback/verifying_player.hpp"
#include "replay/players.hpp"
#include "replay/recorder.hpp"
#include "replicate/view.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/world_hash.hpp"

namespace riposte::replay {
namespace {

/// The whole blocks of a recording from its last keyframe on.
struct Tail {
  Keyframe keyframe;
  Tick keyframe_tick{};
  std::uint64_t keyframe_end = 0;  ///< Of its block, in the file.
  std::vector<TickRecord> later;
  std::uint64_t end = 0;
  std::size_t ticks = 0;  ///< After the keyframe. Only so many are in `later` as a block could hold.
  std::size_t rows = 0;
  std::vector<Note> notes;  ///< After the last tick.
};

Tail read_tail(Reader& reader, const std::function<bool()>& is_called_off) {
  Tail tail;
  std::vector<TickRecord> block;
  while (const TickRecord* record = reader.next()) {
    if (is_called_off()) break;
    block.push_back(*record);
    if (!reader.is_at_block_end()) continue;
    for (TickRecord& tick : block) {
      if (tick.keyframe) {
        tail = {*std::move(tick.keyframe), tick.tick, reader.offset()};
      } else {
        ++tail.ticks;
        tail.rows += 1 + tick.events.size() + tick.commands.inputs.size() + tick.commands.spawns.size();
        if (tail.rows <= most_packed_rows) tail.later.push_back(std::move(tick));
      }
    }
    block.clear();
    tail.end = reader.offset();
  }
  if (tail.end != 0 && !reader.loose_notes().empty()) {
    tail.notes = reader.loose_notes();
    tail.end = reader.loose_notes_end();
  }
  return tail;
}

/// Leaves `checkpoint` as it was unless every tick comes out as recorded.
Result<> catch_up(Checkpoint& checkpoint, const Tail& tail, const std::function<bool()>& is_called_off) {
  if (const std::uint32_t rules = tail.keyframe.rules_version; rules != sim::rules_version)
    return Error{fmt::format("under rules version {} in place of {}", sim::rules_version, rules)};
  if (tail.later.size() < tail.ticks)
    return Error{fmt::format("which have over {} events and commands", most_packed_rows)};
  VerifyingPlayer player(checkpoint.content->definitions, checkpoint.world);
  Players players = checkpoint.players;
  for (const TickRecord& record : tail.later) {
    if (is_called_off() || !player.play(record)) return Error{"which did not come out as recorded"};
    track_players(players, record, player.world());
  }
  checkpoint.world = player.world();
  track_connections(players, tail.notes, checkpoint.world.tick);
  checkpoint.players = std::move(players);
  for (const TickRecord& record : tail.later) {
    track_names(checkpoint.names, record.commands, record.events, checkpoint.content->description);
    track_act_ids(checkpoint.act_ids, record.notes);
  }
  return Done{};
}

/// A match relies on each unit having a name, and each player a unit and a seat of its own.
bool is_whole(const Checkpoint& checkpoint) {
  const sim::World& world = checkpoint.world;
  std::map<std::uint16_t, int> seats{{0, 1}};
  return std::ranges::all_of(world.units, [&](const sim::Unit& unit) { return checkpoint.names.contains(unit.id); }) &&
         std::ranges::all_of(checkpoint.players, [&](const auto& entry) {
           return ++seats[entry.second.seat] == 1 && world.find_even_retired(entry.first) != nullptr;
         });
}

}  // namespace

std::vector<Block> blocks_of(const Checkpoint& checkpoint, const std::string& cause, LevelPlace place) {
  const sim::World& world = checkpoint.world;
  const TickRecord record{.tick = world.tick,
                          .hash = sim::hash(world),
                          .view = encode_view(replicate::view_of(world, checkpoint.content->definitions)),
                          .keyframe = Keyframe{sim::save(world),
                                               checkpoint.names,
                                               checkpoint.players,
                                               sim::rules_version,
                                               checkpoint.is_in_lobby,
                                               checkpoint.away,
                                               {},
                                               checkpoint.pause,
                                               checkpoint.act_ids}};
  const auto hosting = checkpoint.hosting.match.empty() ? std::nullopt : std::optional(checkpoint.hosting);
  return {header_block(*checkpoint.content, world, checkpoint.labels, hosting, place), gap_block(cause),
          to_block({&record, 1})};
}

Checkpoint checkpoint_at(const Header& header, std::shared_ptr<const Content> content, Keyframe keyframe,
                         sim::World world) {
  return {std::move(content),
          header.labels,
          header.hosting.value_or(Hosting{}),
          std::move(world),
          std::move(keyframe.names),
          std::move(keyframe.players),
          keyframe.is_in_lobby,
          std::move(keyframe.away),
          std::max(-1, keyframe.pause),
          std::move(keyframe.act_ids)};
}

Result<pack::Pack> pack_of(const Header& header) {
  if (!header.level_name.empty() && header.level.empty()) return lack_of_level(header);
  pack::Source source = pack::read_canonical(header.pack, "its pack");
  source.level_finders.emplace_back([&](const std::string& name) {
    return name == header.level_name ? std::optional<Result<Bytes>>(header.level) : std::nullopt;
  });
  auto pack = pack::Pack::from(std::move(source));
  if (!pack) return Error{pack::describe(pack.error().front())};
  for (const pack::Row& arena : (*pack)["arenas"].starting_with(header.arena)) {
    if (!header.arena.empty() && arena.text("level") != header.level_name)
      return Error{"its header names the wrong level"};
  }
  return *std::move(pack);
}

Result<std::shared_ptr<const Content>> content_of(const Header& header) {
  Result<pack::Pack> pack = pack_of(header);
  if (!pack) return pack.error();
  return make_content(*std::move(pack), header.tick_rate);
}

Result<Recovered> recover(Reader& reader, const ContentSource& source, const std::function<bool()>& is_called_off) {
  const Header& header = reader.header();
  if (!header.hosting) return Error{"is not of a served match"};
  Tail tail = read_tail(reader, is_called_off);
  const Error called_off{"was not read to its end"};
  if (is_called_off()) return called_off;
  if (reader.ending()) return Error{"is of a match that is over"};
  if (tail.end == 0) return reader.damage().value_or(Error{"has no ticks"});
  const auto content = source(header);
  if (!content) return content.error();
  auto world = sim::restore(tail.keyframe.world, (*content)->definitions);
  if (!world) return world.error();

  Recovered recovered{checkpoint_at(header, *content, tail.keyframe, *std::move(world)), tail.end, reader.keyframes()};
  if (const Result<> caught_up = catch_up(recovered.checkpoint, tail, is_called_off); !caught_up) {
    recovered.good_bytes = tail.keyframe_end;
    recovered.caveat =
        fmt::format(", at its last keyframe, undoing {} ticks, {}", tail.ticks, caught_up.error().message);
  }
  if (is_called_off()) return called_off;
  if (!tail.notes.empty() && tail.notes.back().kind == NoteKind::ended)
    recovered.checkpoint.ended_as = tail.notes.back().text;
  std::erase_if(recovered.keyframes, [&](const KeyframePlace& place) { return place.tick > tail.keyframe_tick; });
  if (recovered.checkpoint.world.tick < tail.keyframe_tick || !is_whole(recovered.checkpoint))
    return Error{"has a keyframe that contradicts itself"};
  return recovered;
}

}  // namespace riposte::replay
