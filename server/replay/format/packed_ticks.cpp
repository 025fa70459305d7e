#include "replay/format/packed_ticks.hpp"

#include <map>

#include "replay/format/buffer_pool.hpp"
#include "replay/format/packed_rows.hpp"

namespace riposte::replay {
namespace {

using Row = std::span<const std::int64_t>;

/// Follows the first column of a table: the ticks since the row before, or since the block's first.
class TickFinder {
 public:
  explicit TickFinder(std::span<TickRecord> ticks) : ticks_(ticks) {}

  TickRecord* advance(std::int64_t delay) {
    if (delay < 0 || delay >= std::ssize(ticks_)) return nullptr;
    ticks_ = ticks_.subspan(static_cast<std::size_t>(delay));
    return &ticks_.front();
  }

 private:
  std::span<TickRecord> ticks_;
};

/// A client aims in whole steps, so an angle is kept as the nearest step and a rest, which is then 0.
constexpr std::int64_t aim_steps = 65'536;
std::int64_t steps_in(Angle angle) { return divide_rounded(angle.raw * aim_steps, full_turn.raw); }
Angle angle_at(std::int64_t steps) { return Angle{steps * full_turn.raw} / aim_steps; }

using Parts = std::array<std::int32_t, 9>;
using CursorParts = std::array<std::int32_t, 5>;
constexpr std::size_t input_width = 2 + std::tuple_size_v<Parts>;

Parts parts_of(const sim::Input& input) {
  const auto part = [](std::int64_t value) { return static_cast<std::int32_t>(value); };
  const Angle yaw{part(input.aim_yaw.raw)};
  const Angle pitch{part(input.aim_pitch.raw)};
  return {input.move_x,          input.move_z,
          part(input.held),      part(input.pressed),
          part(steps_in(yaw)),   part((yaw - angle_at(steps_in(yaw))).raw),
          part(steps_in(pitch)), part((pitch - angle_at(steps_in(pitch))).raw),
          input.rewind};
}

sim::Input input_of(const Parts& parts) {
  return {parts[0],
          parts[1],
          static_cast<sim::Buttons>(parts[2]),
          static_cast<sim::Buttons>(parts[3]),
          angle_at(parts[4]) + Angle{parts[5]},
          angle_at(parts[6]) + Angle{parts[7]},
          parts[8]};
}

/// In the order of their columns, which come after the delay and the two halves of the amount.
template <class Record, class Visit>
constexpr void visit_columns(Record& event, Visit visit) {
  visit(event.kind);
  visit(event.unit);
  visit(event.other);
  visit(event.subject);
  visit(event.from);
  visit(event.crit);
  visit(event.hit_effect);
  for (auto& axis : event.point) visit(axis);
  for (auto& axis : event.normal) visit(axis);
  visit(event.layer);
  visit(event.projectile);
  visit(event.thing);
}

constexpr std::size_t event_width = [] {
  std::size_t width = 3;
  const Event event;
  visit_columns(event, [&](const auto&) { ++width; });
  return width;
}();

/// An empty table, in memory that this thread keeps unless a heap of blades has made it huge.
std::vector<std::int64_t>& empty_cells() {
  constexpr std::size_t most_kept = std::size_t{1} << 18;
  thread_local std::vector<std::int64_t> cells;
  cells.clear();
  if (cells.capacity() > most_kept) cells.shrink_to_fit();
  return cells;
}

/// What each unit's last row in a block had, in memory that this thread keeps.
template <class Values>
class LastRows {
 public:
  static LastRows& for_block(std::span<const TickRecord> ticks) {
    thread_local LastRows last;
    last.ids_.clear();
    for (const TickRecord& record : ticks) {
      for (const sim::UnitInput& each : record.commands.inputs) last.ids_.push_back(each.unit);
    }
    std::ranges::sort(last.ids_);
    last.ids_.erase(std::ranges::unique(last.ids_).begin(), last.ids_.end());
    last.rows_.clear();
    last.rows_.resize(last.ids_.size());
    return last;
  }

  Values& operator[](UnitId unit) {
    return rows_[static_cast<std::size_t>(std::ranges::lower_bound(ids_, unit) - ids_.begin())];
  }

 private:
  std::vector<UnitId> ids_;
  std::vector<Values> rows_;
};

}  // namespace

Bytes pack_inputs(std::span<const TickRecord> ticks) {
  std::vector<std::int64_t>& cells = empty_cells();
  auto& last = LastRows<Parts>::for_block(ticks);
  Tick tick = ticks.front().tick;
  std::int64_t unit = 0;
  for (const TickRecord& record : ticks) {
    for (const sim::UnitInput& each : record.commands.inputs) {
      cells.push_back(record.tick - std::exchange(tick, record.tick));
      cells.push_back(number(each.unit) - std::exchange(unit, number(each.unit)) - 1);
      const Parts now = parts_of(each.input);
      const Parts before = std::exchange(last[each.unit], now);
      for (std::size_t i = 0; i < now.size(); ++i) cells.push_back(std::int64_t{now.at(i)} - before.at(i));
    }
  }
  return pack_rows(cells, input_width);
}

bool unpack_inputs(ByteView bytes, std::span<TickRecord> ticks) {
  TickFinder finder(ticks);
  std::map<UnitId, Parts> last;
  UnitId unit{};
  return unpack_rows(bytes, input_width, [&](Row row) {
    TickRecord* record = finder.advance(row[0]);
    if (record == nullptr) return false;
    unit = UnitId{static_cast<std::uint32_t>(number(unit) + row[1] + 1)};
    Parts& parts = last[unit];
    for (std::size_t i = 0; i < parts.size(); ++i) parts.at(i) = static_cast<std::int32_t>(parts.at(i) + row[2 + i]);
    record->commands.inputs.push_back({unit, input_of(parts)});
    return true;
  });
}

Bytes pack_cursors(std::span<const TickRecord> ticks) {
  const auto has_cursor = [](const sim::UnitInput& each) { return each.input.cursor != sim::Cursor{}; };
  if (std::ranges::none_of(
          ticks, [&](const TickRecord& record) { return std::ranges::any_of(record.commands.inputs, has_cursor); }))
    return {};
  std::vector<std::int64_t>& cells = empty_cells();
  auto& last = LastRows<CursorParts>::for_block(ticks);
  for (const TickRecord& record : ticks) {
    for (const sim::UnitInput& each : record.commands.inputs) {
      const auto& [point, has_point, unit] = each.input.cursor;
      const CursorParts now{point[0], point[1], point[2], has_point ? 1 : 0, static_cast<std::int32_t>(unit)};
      const CursorParts before = std::exchange(last[each.unit], now);
      for (std::size_t i = 0; i < now.size(); ++i) cells.push_back(std::int64_t{now.at(i)} - before.at(i));
    }
  }
  return pack_rows(cells, std::tuple_size_v<CursorParts>);
}

bool unpack_cursors(ByteView bytes, std::span<TickRecord> ticks) {
  std::map<UnitId, CursorParts> last;
  std::size_t place = 0;
  return unpack_rows(bytes, std::tuple_size_v<CursorParts>, [&](Row row) {
    for (; !ticks.empty() && place == ticks.front().commands.inputs.size(); place = 0) ticks = ticks.subspan(1);
    if (ticks.empty()) return false;
    sim::UnitInput& each = ticks.front().commands.inputs[place++];
    CursorParts& parts = last[each.unit];
    for (std::size_t i = 0; i < parts.size(); ++i) parts.at(i) = static_cast<std::int32_t>(parts.at(i) + row[i]);
    each.input.cursor = {{parts[0], parts[1], parts[2]}, parts[3] != 0, static_cast<UnitId>(parts[4])};
    return true;
  });
}

Bytes pack_events(std::span<const TickRecord> ticks) {
  std::vector<std::int64_t>& cells = empty_cells();
  Tick tick = ticks.front().tick;
  for (const TickRecord& record : ticks) {
    for (const Event& event : record.events) {
      const auto low = static_cast<std::int32_t>(event.amount);
      cells.insert(cells.end(),
                   {record.tick - std::exchange(tick, record.tick), low, (event.amount >> 32) - (low >> 31)});
      visit_columns(event, [&](auto value) { cells.push_back(static_cast<std::int64_t>(value)); });
    }
  }
  return pack_rows(cells, event_width);
}

bool unpack_events(ByteView bytes, std::span<TickRecord> ticks) {
  TickFinder finder(ticks);
  return unpack_rows(bytes, event_width, [&](Row row) {
    TickRecord* record = finder.advance(row[0]);
    if (record == nullptr) return false;
    Event& event = record->events.emplace_back();
    event.tick = record->tick;
    event.amount =
        static_cast<std::int64_t>(static_cast<std::uint64_t>(row[1]) + (static_cast<std::uint64_t>(row[2]) << 32));
    std::size_t column = 3;
    visit_columns(event, [&]<class Value>(Value& value) { value = static_cast<Value>(row[column++]); });
    return true;
  });
}

Bytes pack_views(std::span<const TickRecord> ticks) {
  thread_local Bytes bytes;
  bytes.clear();
  Tick tick = ticks.front().tick;
  for (const TickRecord& record : ticks) {
    if (!record.view) continue;
    put_varint(bytes, static_cast<std::uint64_t>(record.tick - std::exchange(tick, record.tick)));
    put_varint(bytes, record.view->size());
    bytes.insert(bytes.end(), record.view->begin(), record.view->end());
  }
  return pooled_copy(bytes);
}

bool unpack_views(ByteView bytes, std::span<TickRecord> ticks) {
  TickFinder finder(ticks);
  while (!bytes.empty()) {
    const std::optional<std::uint64_t> delay = take_varint(bytes);
    const std::optional<std::uint64_t> size = take_varint(bytes);
    if (!delay || !size || *size > bytes.size()) return false;
    TickRecord* record = finder.advance(static_cast<std::int64_t>(*delay));
    if (record == nullptr) return false;
    const ByteView view = bytes.first(*size);
    record->view = Bytes(view.begin(), view.end());
    bytes = bytes.subspan(view.size());
  }
  return true;
}

}  // namespace riposte::replay
