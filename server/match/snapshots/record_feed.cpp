#include "match/snapshots/record_feed.hpp"

#include <bit>

#include "core/prefetch.hpp"

namespace riposte::match {

bool RecordFeed::has(std::uint32_t id) const {
  // Until one leaves, ids are places.
  if (id - 1 < tracked_.size() && tracked_[id - 1].id == id) return tracked_[id - 1].left == Tick{};
  const auto found = std::ranges::lower_bound(tracked_, id, {}, &Tracked::id);
  return found != tracked_.end() && found->id == id && found->left == Tick{};
}

void RecordFeed::update_view(const ViewRing& ring, const std::function<bool(std::size_t, bool)>& is_in_view) {
  const Tick now = ring.newest().tick;
  const wire::Rows& rows = rows_of(ring.newest(), list_);
  thread_local std::vector<Tracked> next;
  next.clear();
  saw_all_at_ = is_in_view ? Tick{} : now;
  departures_ = 0;
  const auto leave = [&](const Tracked& record) {
    ++departures_;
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
  tracked_.reserve(std::bit_ceil(next.size()));
  tracked_ = next;
}

void RecordFeed::see_all(const ViewRing& ring) {
  if (saw_all_at_ == Tick{} || saw_all_at_ < ring.ids_changed_at(list_)) update_view(ring, {});
}

void RecordFeed::list_due(SnapshotCache& cache, SnapshotSlot slot, std::vector<DueRecord>& due,
                          std::vector<std::uint32_t>& departures) {
  const ViewRing& ring = cache.ring();
  const std::span<const SnapshotCache::Spot> spots = cache.spots(list_);
  for (std::uint32_t i = 0; i < tracked_.size(); ++i) {
    Tracked& record = tracked_[i];
    if (record.left != Tick{}) {
      departures.push_back(record.id);
      continue;
    }
    const bool may_be_baseline = !slot.is_repeat || (record.exact & slot.bit) != 0;
    const UnitId lock = spots[record.place].lock;
    const bool hides_lock = lock != UnitId::none && !has(number(lock));
    record.exact &= ~slot.bit;
    if (!hides_lock && record.acknowledged >= ring.changed_at(list_, record.place)) {
      note_sent({.may_be_baseline = may_be_baseline, .tracked = i}, slot);
      continue;
    }
    // Filled in place: a copy would wait for each store to its source to land.
    DueRecord& entry = due.emplace_back();
    entry.list = list_;
    entry.may_be_baseline = may_be_baseline && !hides_lock;
    entry.id = record.id;
    entry.place = record.place;
    entry.tracked = i;
    entry.acknowledged = record.acknowledged;
    entry.waited = static_cast<Ticks>(slot.tick - record.last_sent);
    if (!hides_lock) continue;
    // What the client has of it is then in no view.
    record.acknowledged = {};
    record.exact = 0;
    entry.changes = cache.without_lock(record.place);
  }
}

void RecordFeed::acknowledge(SnapshotSlot slot) {
  if (departures_ > 0) {
    departures_ -= std::erase_if(
        tracked_, [&](const Tracked& record) { return record.left != Tick{} && record.left <= slot.tick; });
  }
  for (Tracked& record : tracked_)
    record.acknowledged = (record.exact & slot.bit) != 0 ? slot.tick : record.acknowledged;
}

void RecordFeed::prefetch() const {
  riposte::prefetch(tracked_.data(), std::min<std::size_t>(tracked_.size(), 32) * sizeof(Tracked));
}

Tick RecordFeed::oldest_baseline(Tick newest) const {
  // Less one, a tick of 0 is the greatest.
  std::uint32_t least = number(newest) - 1;
  for (const Tracked& record : tracked_) least = std::min(least, number(record.acknowledged) - 1);
  return Tick{least + 1};
}

}  // namespace riposte::match
