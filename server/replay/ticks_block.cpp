#include <limits>

#include "core/ensure.hpp"
#include "replay/flat_spawns.hpp"

namespace riposte::replay {
namespace {

using wire::Builder;
using wire::get;
using wire::Offset;
using wire::put;

/// An input's delay is one byte.
constexpr std::size_t max_block_ticks = 256;
constexpr std::size_t hash_bytes = sizeof(std::uint64_t);

template <class Table>
auto put_offsets(Builder& b, const std::vector<Offset<Table>>& offsets) {
  return wire::put_each(b, offsets, [](Offset<Table> offset) { return offset; });
}

/// A column of zeros is left out.
template <class Scalar, class Read>
auto put_column(Builder& b, std::span<const TickRecord> ticks, Read read) {
  std::vector<Scalar> column;
  for (const TickRecord& record : ticks) {
    for (const sim::UnitInput& input : record.commands.inputs)
      column.push_back(static_cast<Scalar>(read(record, input)));
  }
  if (std::ranges::all_of(column, [](Scalar value) { return value == 0; })) column.clear();
  return put(b, column);
}

Offset<proto::InputColumns> put_inputs(Builder& b, std::span<const TickRecord> ticks) {
  using In = const sim::UnitInput&;
  using At = const TickRecord&;
  const auto units = put_column<std::uint32_t>(b, ticks, [](At, In in) { return in.unit; });
  if (units.IsNull()) return {};
  const auto delays = put_column<std::uint8_t>(b, ticks, [&](At at, In) { return at.tick - ticks.front().tick; });
  const auto move_x = put_column<std::int32_t>(b, ticks, [](At, In in) { return in.input.move_x; });
  const auto move_z = put_column<std::int32_t>(b, ticks, [](At, In in) { return in.input.move_z; });
  const auto held = put_column<std::uint32_t>(b, ticks, [](At, In in) { return in.input.held; });
  const auto pressed = put_column<std::uint32_t>(b, ticks, [](At, In in) { return in.input.pressed; });
  const auto aim_yaw = put_column<std::int32_t>(b, ticks, [](At, In in) { return in.input.aim_yaw.raw; });
  const auto aim_pitch = put_column<std::int32_t>(b, ticks, [](At, In in) { return in.input.aim_pitch.raw; });
  const auto rewind = put_column<std::int32_t>(b, ticks, [](At, In in) { return in.input.rewind; });
  return proto::CreateInputColumns(b, delays, units, move_x, move_z, held, pressed, aim_yaw, aim_pitch, rewind);
}

template <class Scalar>
Scalar cell(const flatbuffers::Vector<Scalar>* column, flatbuffers::uoffset_t row) {
  return column != nullptr && row < column->size() ? column->Get(row) : Scalar{};
}

bool get_inputs(const proto::InputColumns* in, std::vector<TickRecord>& ticks) {
  if (in == nullptr || in->units() == nullptr) return true;
  for (flatbuffers::uoffset_t i = 0; i < in->units()->size(); ++i) {
    if (cell(in->delays(), i) >= ticks.size()) return false;
    const sim::Input input{cell(in->move_x(), i),  cell(in->move_z(), i),    cell(in->held(), i),
                           cell(in->pressed(), i), {cell(in->aim_yaw(), i)}, {cell(in->aim_pitch(), i)},
                           cell(in->rewind(), i)};
    ticks[cell(in->delays(), i)].commands.inputs.push_back({UnitId{cell(in->units(), i)}, input});
  }
  return true;
}

}  // namespace

Block to_block(std::span<const TickRecord> ticks) {
  ensure(!ticks.empty() && ticks.size() <= max_block_ticks, "a block has from 1 to 256 ticks");
  Builder b;
  Bytes hashes;
  std::vector<Offset<proto::Despawn>> despawns;
  std::vector<Offset<proto::Spawn>> spawns;
  std::vector<Offset<proto::View>> views;
  std::vector<Offset<proto::Handover>> handovers;
  std::vector<Offset<proto::Note>> notes;
  std::vector<Event> events;
  for (const TickRecord& record : ticks) {
    put_little_endian(hashes, record.hash);
    const std::uint32_t tick = number(record.tick);
    for (const UnitId unit : record.commands.despawns) despawns.push_back(proto::CreateDespawn(b, tick, number(unit)));
    for (const UnitId unit : record.commands.retirements)
      despawns.push_back(proto::CreateDespawn(b, tick, number(unit), true));
    for (const sim::Handover& h : record.commands.handovers)
      handovers.push_back(proto::CreateHandover(b, tick, number(h.unit), number(h.ai)));
    for (const Note& note : record.notes)
      notes.push_back(proto::CreateNote(b, tick, proto::NoteKind{number(note.kind)}, put(b, note.text)));
    for (const sim::Spawn& spawn : record.commands.spawns) spawns.push_back(put_spawn(b, record.tick, spawn));
    if (record.view) views.push_back(proto::CreateView(b, tick, put(b, *record.view)));
    events.insert(events.end(), record.events.begin(), record.events.end());
  }

  const TickRecord& first = ticks.front();
  Offset<proto::Keyframe> keyframe;
  if (first.keyframe) {
    const auto world = put(b, first.keyframe->world);
    const auto names = put(b, first.keyframe->names);
    keyframe =
        proto::CreateKeyframe(b, world, names, put_players(b, first.keyframe->players), first.keyframe->rules_version);
  }
  const auto hash_list = put(b, hashes);
  const auto despawn_list = put_offsets(b, despawns);
  const auto spawn_list = put_offsets(b, spawns);
  const auto inputs = put_inputs(b, ticks);
  const auto event_list = put(b, events);
  const auto view_list = put_offsets(b, views);
  const auto handover_list = put_offsets(b, handovers);
  const auto note_list = put_offsets(b, notes);
  const auto root = proto::CreateTicksBlock(b, number(first.tick), hash_list, despawn_list, spawn_list, inputs,
                                            event_list, view_list, keyframe, handover_list, note_list);
  return {BlockKind::ticks, wire::finish(b, root), first.keyframe ? std::optional(first.tick) : std::nullopt};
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
  for (std::uint32_t i = 0; i < count; ++i) {
    ticks.push_back({Tick{first + i}, little_endian_at<std::uint64_t>(hashes, i * hash_bytes)});
  }

  bool whole = get_inputs(block->inputs(), ticks);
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
  each(block->notes(), [&](const proto::Note& n) {
    at(n.tick()).notes.push_back({NoteKind{number(n.kind())}, get(n.text())});
  });
  each(block->spawns(), [&](const proto::Spawn& s) { at(s.tick()).commands.spawns.push_back(get_spawn(s)); });
  each(block->views(), [&](const proto::View& v) { at(v.tick()).view = get(v.units()); });
  for (const Event& event : get(block->events())) at(number(event.tick)).events.push_back(event);
  if (const proto::Keyframe* keyframe = block->keyframe()) {
    ticks.front().keyframe = Keyframe{get(keyframe->world()), get(keyframe->names()), get_players(keyframe->players()),
                                      keyframe->rules_version()};
  }
  return whole ? std::optional(std::move(ticks)) : std::nullopt;
}

}  // namespace riposte::replay
