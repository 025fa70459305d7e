#include "match/record_feed.hpp"

namespace riposte::match {

bool RecordFeed::has(std::uint32_t id) const {
  const auto found = std::ranges::lower_bound(tracked_, id, {}, &Tracked::id);
  return found != tracked_.end() && found->id == id && found->left == Tick{};
}

void RecordFeed::update_view(const ViewRing& ring, const std::function<bool(std::size_t, bool)>& is_in_view) {
  const Tick now = ring.newest().tick;
  const wire::Rows& rows = rows_of(ring.newest(), list_);
  thread_local std::vector<Tracked> next;
  next.clear();
  const auto leave = [&](const Tracked& record) {
    next.push_back({.id = record.id, .left = record.left == Tick{} ? now : record.left});
  };
  auto old = tracked_.begin();
  for (std::uint32_t place = 0; place < rows.size(); ++place) {
    const std::uint32_t id = rows.id(place);
    for (; old != tracked_.end() && old->id < id; ++old) leave(*old);
    const Tracked* before = old != tracked_.end() && old->id == id ? &*old++ : nullptr;
    const bool was_in_view = before != nullptr && before->left == Tick{};
    if (!is_in_view || is_in_view(place, was_in_view)) {
      next.push_back(was_in_view ? *before : Tracked{.id = id, .last_sent = now});
      next.back().place = place;
    } else if (before != nullptr) {
      leave(*before);
    }
  }
  std::for_each(old, tracked_.end(), leave);
  tracked_ = next;
}

void RecordFeed::list_due(SnapshotCache& cache, SnapshotSlot slot, std::vector<DueRecord>& due,
                          std::vector<std::uint32_t>& departures) {
  const ViewRing& ring = cache.ring();
  for (std::uint32_t i = 0; i < tracked_.size(); ++i) {
    Tracked& record = tracked_[i];
    if (record.left != Tick{}) {
      departures.push_back(record.id);
      continue;
    }
    DueRecord entry{.list = list_,
                    .may_be_baseline = !slot.is_repeat || (record.exact & slot.bit) != 0,
                    .id = record.id,
                    .place = record.place,
                    .tracked = i,
                    .waited = static_cast<Ticks>(slot.tick - record.last_sent)};
    record.exact &= ~slot.bit;
    const UnitId lock = list_ == List::units ? cache.world().units[record.place].lock : UnitId::none;
    if (lock != UnitId::none && !has(number(lock))) {
      // What the client has of it is then in no view.
      record.acknowledged = {};
      record.exact = 0;
      entry.may_be_baseline = false;
      entry.changes = cache.without_lock(record.place);
    } else if (record.acknowledged >= ring.changed_at(list_, record.place)) {
      note_sent(entry, slot);
      continue;
    } else {
      const bool is_older = record.acknowledged != Tick{} && record.acknowledged < slot.tick;
      const std::optional<std::size_t> baseline = is_older ? ring.place_of(record.acknowledged) : std::nullopt;
      entry.from = baseline ? static_cast<std::uint32_t>(slot.tick - record.acknowledged) : 0;
      entry.changes = cache.changes(list_, record.place, baseline);
    }
    due.push_back(entry);
  }
}

void RecordFeed::note_sent(const DueRecord& record, SnapshotSlot slot) {
  Tracked& tracked = tracked_[record.tracked];
  tracked.last_sent = slot.tick;
  if (record.may_be_baseline) tracked.exact |= slot.bit;
}

void RecordFeed::acknowledge(SnapshotSlot slot) {
  std::erase_if(tracked_, [&](const Tracked& record) { return record.left != Tick{} && record.left <= slot.tick; });
  for (Tracked& record : tracked_) {
    if ((record.exact & slot.bit) != 0) record.acknowledged = slot.tick;
  }
}

Tick RecordFeed::oldest_baseline(Tick newest) const {
  for (const Tracked& record : tracked_) {
    if (record.acknowledged != Tick{}) newest = std::min(newest, record.acknowledged);
  }
  return newest;
}

}  // namespace riposte::match
