#include "replay/format/views.hpp"

#include "replay/format/buffer_pool.hpp"
#include "replay/format/views_1.hpp"
#include "replicate/view.hpp"
#include "wire/limits.hpp"
#include "wire/packed/lists.hpp"

namespace riposte::replay {
namespace {

using wire::RecordKind;

wire::Row or_blank(const wire::Values& row, const wire::Layout& layout) { return row.empty() ? layout.blank : row; }

void write_list(wire::BitWriter& out, const wire::Layout& layout, const wire::Rows& last, const wire::Rows& rows,
                std::int64_t elapsed) {
  thread_local std::vector<std::uint32_t> departures;
  struct Entry {
    std::size_t place = 0;
    wire::Row before;
    std::int64_t age = 0;
    std::uint32_t changes = 0;
  };
  thread_local std::vector<Entry> entries;
  departures.clear();
  entries.clear();
  std::size_t old = 0;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    for (; old < last.size() && last.id(old) < rows.id(place); ++old) departures.push_back(last.id(old));
    const bool is_new = old == last.size() || last.id(old) != rows.id(place);
    Entry entry{place, is_new ? layout.blank : last[old++], is_new ? 0 : elapsed};
    entry.changes = wire::changed_groups(layout, entry.before, entry.age, rows[place]);
    if (is_new || entry.changes != 0) entries.push_back(entry);
  }
  for (; old < last.size(); ++old) departures.push_back(last.id(old));

  wire::ListWriter list(out, elapsed);
  list.departures(departures);
  list.entries(entries.size());
  for (const Entry& entry : entries) {
    list.entry(rows.id(entry.place), entry.age);
    wire::write_changes(out, layout, entry.before, entry.age, rows[entry.place], entry.changes);
  }
}

/// The age of the view before, or 0 if there is none.
std::int64_t age_of(const wire::FlatWorld& last, Tick now) { return last.scoreboard.empty() ? 0 : now - last.tick; }

}  // namespace

const Bytes& view_fields() {
  static const Bytes packed = wire::pack_fields(wire::recorded_fields());
  return packed;
}

const Bytes& scoreboard_fields() {
  static const Bytes packed = wire::pack_fields(wire::recorded_fields(), std::array{RecordKind::scoreboard});
  return packed;
}

wire::VisibleWorld recorded_view_of(const sim::World& world, const sim::Definitions& definitions,
                                    wire::VisibleWorld spare) {
  replicate::view_of(world, definitions, spare);
  return wire::as_recorded(std::move(spare));
}

Bytes encode_view(const wire::FlatWorld& last, const wire::FlatWorld& view) {
  const wire::FieldTable& table = wire::recorded_fields();
  const std::int64_t elapsed = age_of(last, view.tick);
  thread_local wire::BitWriter out;
  out.clear();
  const wire::Layout& board = table[RecordKind::scoreboard];
  wire::write_changes(out, board, or_blank(last.scoreboard, board), 0, view.scoreboard);
  write_list(out, table[RecordKind::unit], last.units, view.units, elapsed);
  write_list(out, table[RecordKind::thing], last.things, view.things, elapsed);
  return pooled_copy(out.bytes());
}

Bytes encode_view(const wire::VisibleWorld& view) {
  wire::FlatWorld flat;
  wire::flatten_recorded(view, flat);
  return encode_view({}, flat);
}

Result<> ViewDecoder::restart(const Bytes& fields) {
  view_ = {};
  last_ = {};
  if (fields == fields_) return Done{};
  fields_.clear();
  records_.reset();
  if (fields.empty()) return Done{};
  auto table = wire::unpack_fields(fields);
  if (!table) return table.error();
  fields_ = fields;
  records_ = std::make_shared<const wire::RecordReader>(*std::move(table));
  return Done{};
}

Result<> ViewDecoder::take(Tick tick, ByteView view) {
  if (!records_) {
    auto decoded = wire::format_1::decode_delta(view_, tick, view);
    if (!decoded) return decoded.error();
    view_ = *std::move(decoded);
    return Done{};
  }
  if (tick < last_.tick) return Error{"a view is older than the one before it"};
  const wire::FieldTable& table = records_->table();
  const std::int64_t elapsed = age_of(last_, tick);
  wire::BitReader in(view);
  next_.tick = tick;
  next_.scoreboard.clear();
  const wire::Layout& board = table[RecordKind::scoreboard];
  wire::read_changes(in, board, or_blank(last_.scoreboard, board), 0, next_.scoreboard);
  const auto read = [&](RecordKind kind, const wire::Rows& last, std::size_t most, wire::Rows& rows) {
    const auto find = [&](std::int64_t from) { return from == elapsed ? &last : nullptr; };
    wire::read_list(in, {table[kind], last, elapsed, elapsed, most, find}, rows);
  };
  read(RecordKind::unit, last_.units, wire::max_visible_units, next_.units);
  read(RecordKind::thing, last_.things, wire::max_visible_things, next_.things);
  if (in.failed()) return Error{"a view is malformed"};
  std::swap(last_, next_);
  records_->read(last_, view_);
  return Done{};
}

}  // namespace riposte::replay
