#include "wire/packed/snapshot_reader.hpp"

#include "wire/limits.hpp"
#include "wire/packed/kinds.hpp"
#include "wire/packed/lists.hpp"

namespace riposte::wire {

Result<bool> SnapshotReader::take(ByteView message) {
  const std::optional<PackedKind> kind = packed_kind(message);
  if (!records_ || (kind != PackedKind::snapshot && kind != PackedKind::events)) return false;
  BitReader in(message);
  if (kind == PackedKind::events) {
    if (const auto [epoch, tick] = read_epoch_and_tick(in); epoch == epoch_) read_events(in, tick);
    if (in.failed()) return Error{"a list of events is malformed"};
    return false;
  }
  const SnapshotHeader header = read_snapshot_header(in);
  // One that is late or repeated holds nothing that will not come again.
  if (!in.failed() && (header.epoch != epoch_ || header.tick <= world_.tick)) return false;
  read_events(in, header.tick);
  read_world(in, header);
  if (in.failed()) return Error{"a snapshot is malformed, or its baseline was never acknowledged"};
  header_ = header;
  keep_world();
  return true;
}

const OwnerState* SnapshotReader::owner_state() const {
  return baselines_.empty() || baselines_.back().owner_state.empty() ? nullptr : &baselines_.back().owner_state;
}

const SnapshotReader::Baseline* SnapshotReader::find(Tick tick) const {
  const auto found = std::ranges::find(baselines_.rbegin(), baselines_.rend(), tick,
                                       [](const Baseline& baseline) { return baseline.world.tick; });
  return found == baselines_.rend() ? nullptr : &*found;
}

/// A list that has overtaken an earlier one is passed over, since it comes again until it is acknowledged.
void SnapshotReader::read_events(BitReader& in, Tick tick) {
  const Layout& layout = records_->table()[RecordKind::event];
  std::uint64_t next = in.number_as<std::uint32_t>(first_event_order);
  const bool follows_on = next <= events_received_ + 1ULL;
  for (auto left = in.number(event_count_order); left > 0 && !in.failed(); --left) {
    Event event{.tick = Tick{number(tick) - in.number_as<std::uint32_t>(event_age_order, number(tick))}};
    event_row_.clear();
    read_changes(in, layout, layout.blank, 0, event_row_);
    if (next++ <= events_received_ || !follows_on || in.failed()) continue;
    records_->read(event_row_, event);
    events_.push_back(event);
    ++events_received_;
  }
  if (follows_on && !in.failed()) events_through_ = std::max(events_through_, tick);
}

void SnapshotReader::read_world(BitReader& in, const SnapshotHeader& header) {
  const FieldTable& table = records_->table();
  const Baseline nothing;
  const auto find_back = [&](std::int64_t from) {
    return from > number(header.tick) ? nullptr : find(Tick{number(header.tick) - static_cast<std::uint32_t>(from)});
  };
  const Baseline* baseline = header.back == 0 ? &nothing : find_back(header.back);
  if (baseline == nullptr) return in.fail();
  const auto read_single = [&](RecordKind kind, const Values& from, Values& to) {
    read_changes(in, table[kind], from.empty() ? table[kind].blank : from, 0, to);
  };
  next_.world.tick = header.tick;
  next_.world.scoreboard.clear();
  read_single(RecordKind::scoreboard, baseline->world.scoreboard, next_.world.scoreboard);
  next_.own.clear();
  if (in.flag()) read_single(RecordKind::own, baseline->own, next_.own);

  const FlatWorld& newest = (baselines_.empty() ? nothing : baselines_.back()).world;
  const auto read = [&](RecordKind kind, Rows FlatWorld::*list, std::size_t most,
                        std::function<void(std::uint32_t)> on_arrival) {
    const auto find_list = [&](std::int64_t from) {
      const Baseline* found = find_back(from);
      return found == nullptr ? nullptr : &(found->world.*list);
    };
    read_list(in,
              {table[kind], newest.*list, header.tick - newest.tick, header.back, most, std::cref(find_list),
               std::move(on_arrival)},
              next_.world.*list);
  };
  read(RecordKind::unit, &FlatWorld::units, max_visible_units,
       [&](std::uint32_t id) { names_[UnitId{id}] = in.text(max_shown_name_bytes); });
  read(RecordKind::thing, &FlatWorld::things, max_visible_things, {});
  next_.owner_state.clear();
  if (predicts_ && in.flag()) read_owner_state(in, baseline->owner_state, next_.owner_state);
}

void SnapshotReader::keep_world() {
  records_->read(next_.world, world_);
  if (next_.own.empty()) {
    own_.reset();
  } else {
    records_->read(next_.own, own_ ? *own_ : own_.emplace());
  }
  baselines_.push_back(std::exchange(next_, {}));
  if (baselines_.size() > max_baselines) {
    next_ = std::move(baselines_.front());
    baselines_.pop_front();
  }
  if (names_.size() == world_.units.size()) return;
  std::erase_if(names_, [&](const auto& entry) {
    return std::none_of(baselines_.rbegin(), baselines_.rend(), [&](const Baseline& kept) {
      return kept.world.units.place_of(number(entry.first)).has_value();
    });
  });
}

}  // namespace riposte::wire
