#include <limits>

#include "core/ensure.hpp"
#include "replay/format/buffer_pool.hpp"
#include "replay/format/flat_spawns.hpp"
#include "replay/format/packed_ticks.hpp"

namespace riposte::replay {
namespace {

using wire::Builder;
using wire::get;
using wire::Offset;
using wire::put;

constexpr std::size_t max_block_ticks = 256;
constexpr std::size_t hash_bytes = sizeof(std::uint64_t);

template <class Table>
auto put_offsets(Builder& b, const std::vector<Offset<Table>>& offsets) {
  return wire::put_each(b, offsets, [](Offset<Table> offset) { return offset; });
}

Offset<proto::Note> put_note(Builder& b, Tick tick, const Note& note) {
  return proto::CreateNote(b, number(tick), proto::NoteKind{number(note.kind)}, put(b, note.text), note.seat,
                           proto::MessageTarget{number(note.target)}, note.to);
}

Note get_note(const proto::Note& n) {
  return {NoteKind{number(n.kind())}, get(n.text()), n.seat(), wire::MessageTarget{number(n.target())}, n.to()};
}

Offset<proto::Keyframe> put_keyframe(Builder& b, const Keyframe& keyframe) {
  const auto world = put(b, keyframe.world);
  const auto names = put(b, keyframe.names);
  const auto away = put(b, keyframe.away);
  const auto fields = put(b, keyframe.fields);
  const auto ids = wire::put_each(b, keyframe.act_ids, [&](const std::string& id) { return b.CreateString(id); });
  return proto::CreateKeyframe(b, world, names, put_players(b, keyframe.players), keyframe.rules_version,
                               keyframe.is_in_lobby, away, fields, keyframe.pause, ids);
}

Keyframe get_keyframe(const proto::Keyframe& k) {
  std::vector<std::uint16_t> away;
  if (const auto* seats = k.away()) away.assign(seats->begin(), seats->end());
  return {get(k.world()),
          get(k.names()),
          get_players(k.players()),
          k.rules_version(),
          k.is_in_lobby(),
          std::move(away),
          get(k.fields()),
          k.pause(),
          wire::get_each(k.act_ids(), [](const flatbuffers::String& id) { return get(&id); })};
}

}  // namespace

Block notes_block(std::span<const Note> notes) {
  Builder b;
  const auto list = wire::put_each(b, notes, [&](const Note& note) { return put_note(b, Tick{}, note); });
  return {BlockKind::notes, wire::finish(b, proto::CreateNotesBlock(b, list))};
}

std::optional<std::vector<Note>> decode_notes(ByteView bytes) {
  const wire::Verified<proto::NotesBlock> block(bytes);
  return block ? std::optional(wire::get_each(block->notes(), get_note)) : std::nullopt;
}

Block to_block(std::span<const TickRecord> ticks) {
  ensure(!ticks.empty() && ticks.size() <= max_block_ticks, "a block has from 1 to 256 ticks");
  thread_local Builder b;
  thread_local Bytes hashes;
  // The memory that a large keyframe took is not kept.
  constexpr std::size_t most_kept = std::size_t{1} << 20;
  b.GetSize() > most_kept ? b.Reset() : b.Clear();
  hashes.clear();
  const auto put_packed = [](Bytes packed) {
    const auto list = put(b, packed);
    recycle(std::move(packed));
    return list;
  };
  std::vector<Offset<proto::Despawn>> despawns;
  std::vector<Offset<proto::Spawn>> spawns;

  std::vector<Offset<proto::Handover>> handovers;
  std::vector<Offset<proto::Note>> notes;
  std::vector<Offset<proto::Choice>> choices;
  std::vector<Offset<proto::OrderedAct>> acts;

  for (const TickRecord& record : ticks) {
    put_little_endian(hashes, record.hash);
    const std::uint32_t tick = number(record.tick);
    for (const UnitId unit : record.commands.despawns) despawns.push_back(proto::CreateDespawn(b, tick, number(unit)));
    for (const UnitId unit : record.commands.retirements)
      despawns.push_back(proto::CreateDespawn(b, tick, number(unit), true));
    for (const sim::Handover& h : record.commands.handovers)
      handovers.push_back(proto::CreateHandover(b, tick, number(h.unit), number(h.ai)));
    for (const sim::Choice& c : record.commands.choices)
      choices.push_back(proto::CreateChoice(b, tick, number(c.unit), number(c.loadout)));
    for (const Note& note : record.notes) notes.push_back(put_note(b, record.tick, note));
    for (const sim::OrderedAct& act : record.commands.acts) acts.push_back(put_act(b, record.tick, act));
    for (const sim::Spawn& spawn : record.commands.spawns) spawns.push_back(put_spawn(b, record.tick, spawn));
  }

  const TickRecord& first = ticks.front();
  const auto keyframe = first.keyframe ? put_keyframe(b, *first.keyframe) : Offset<proto::Keyframe>();
  const auto hash_list = put(b, hashes);
  const auto despawn_list = put_offsets(b, despawns);
  const auto spawn_list = put_offsets(b, spawns);
  const auto inputs = put_packed(pack_inputs(ticks));
  const auto event_list = put_packed(pack_events(ticks));
  const auto view_list = put_packed(pack_views(ticks));
  const auto handover_list = put_offsets(b, handovers);
  const auto note_list = put_offsets(b, notes);
  const auto choice_list = put_offsets(b, choices);
  const auto cursors = put_packed(pack_cursors(ticks));
  const auto act_list = put_offsets(b, acts);
  const auto root =
      proto::CreateTicksBlock(b, number(first.tick), hash_list, despawn_list, spawn_list, inputs, event_list, view_list,
                              keyframe, handover_list, note_list, choice_list, cursors, act_list);
  b.Finish(root);
  return {BlockKind::ticks, pooled_copy({b.GetBufferPointer(), b.GetSize()}),
          first.keyframe ? std::optional(first.tick) : std::nullopt};
}

std::optional<std::vector<TickRecord>> decode_ticks(ByteView bytes) {
  const wire::Verified<proto::TicksBlock> block(bytes);
  if (!block) return std::nullopt;
  const Bytes hashes = get(block->hashes());
  const std::size_t count = hashes.size() / hash_bytes;
  const std::uint32_t first = block->first_tick();
  if (count == 0 || count > max_block_ticks || first > std::numeric_limits<std::uint32_t>::max() - count) {
    return std::nullopt;
  }
  std::vector<TickRecord> ticks;
  ticks.reserve(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    ticks.push_back({Tick{first + i}, little_endian_at<std::uint64_t>(hashes, i * hash_bytes)});
  }

  bool whole = unpack_inputs(get(block->inputs()), ticks) && unpack_cursors(get(block->cursors()), ticks) &&
               unpack_events(get(block->events()), ticks) && unpack_views(get(block->views()), ticks);
  const auto at = [&](std::uint32_t tick) -> TickRecord& {
    whole = whole && tick - first < count;
    return ticks[whole ? tick - first : 0];
  };
  const auto each = [](const auto* list, auto visit) {
    for (flatbuffers::uoffset_t i = 0; list != nullptr && i < list->size(); ++i) visit(*list->Get(i));
  };
  each(block->despawns(), [&](const proto::Despawn& d) {
    sim::Commands& commands = at(d.tick()).commands;
    (d.retires() ? commands.retirements : commands.despawns).push_back(UnitId{d.unit()});
  });
  each(block->handovers(), [&](const proto::Handover& h) {
    at(h.tick()).commands.handovers.push_back({UnitId{h.unit()}, sim::AiIndex{h.ai()}});
  });
  each(block->choices(), [&](const proto::Choice& c) {
    at(c.tick()).commands.choices.push_back({UnitId{c.unit()}, sim::LoadoutIndex{c.loadout()}});
  });
  each(block->notes(), [&](const proto::Note& n) { at(n.tick()).notes.push_back(get_note(n)); });
  each(block->acts(), [&](const proto::OrderedAct& a) { at(a.tick()).commands.acts.push_back(get_act(a)); });
  each(block->spawns(), [&](const proto::Spawn& s) { at(s.tick()).commands.spawns.push_back(get_spawn(s)); });
  if (const proto::Keyframe* keyframe = block->keyframe()) ticks.front().keyframe = get_keyframe(*keyframe);
  return whole ? std::optional(std::move(ticks)) : std::nullopt;
}

}  // namespace riposte::replay
