#pragma once

#include <functional>

#include "match/snapshots/snapshot_cache.hpp"

namespace riposte::match {

/// A record that a client may not have as it is now.
struct DueRecord {
  List list{};
  bool is_chosen = true;
  bool may_be_baseline = true;  ///< If it is sent.
  std::uint32_t id = 0;
  std::uint32_t place = 0;    ///< In the newest view.
  std::uint32_t tracked = 0;  ///< In its feed.
  Tick acknowledged{};        ///< The last snapshot that the client is known to have it from, or 0.
  Ticks waited = 0;           ///< Since it was last sent, or came into view.
  // `write` fills in these.
  std::uint32_t from = 0;  ///< The age of its baseline, or 0 for none.
  Bits changes;

  /// Has its changes written, unless they are already. In a crowd, most records that are due never need that.
  void write(SnapshotCache& cache) {
    if (changes.count != 0) return;
    const std::uint8_t baseline = cache.baseline_at(acknowledged);
    from = baseline == SnapshotCache::no_baseline ? 0 : static_cast<std::uint32_t>(cache.world().tick - acknowledged);
    changes = cache.changes(list, place, baseline);
  }
};

/// One of a client's last 32 snapshots.
struct SnapshotSlot {
  Tick tick{};
  std::uint32_t bit = 0;   ///< No other of them has it.
  bool is_repeat = false;  ///< The client has been sent this tick before, and may use either.
};

/// What one client has been sent of one list: for each record in its view, the last snapshot that it is known to have
/// that from, and when the record was last sent.
class RecordFeed {
 public:
  explicit RecordFeed(List list) : list_(list) {}

  /// As of the last `update_view`.
  bool has(std::uint32_t id) const;

  /// `is_in_view` is given a record's place in the newest view, and whether the client could see the record before.
  void update_view(const ViewRing& ring, const std::function<bool(std::size_t, bool)>& is_in_view);
  /// Likewise, for a client from which nothing is kept.
  void see_all(const ViewRing& ring);
  /// Then this adds the records that are due, by id, and the ids of those that the client may still have to remove.
  void list_due(SnapshotCache& cache, SnapshotSlot slot, std::vector<DueRecord>& due,
                std::vector<std::uint32_t>& departures);
  /// For each of those that goes in the snapshot.
  void note_sent(const DueRecord& record, SnapshotSlot slot) {
    Tracked& tracked = tracked_[record.tracked];
    tracked.last_sent = slot.tick;
    if (record.may_be_baseline) tracked.exact |= slot.bit;
  }

  void acknowledge(SnapshotSlot slot);
  /// The oldest baseline of any record, or `newest`.
  Tick oldest_baseline(Tick newest) const;

  void prefetch() const;

 private:
  struct Tracked {
    std::uint32_t id = 0;
    std::uint32_t place = 0;
    Tick acknowledged{};  ///< 0: none.
    Tick last_sent{};
    Tick left{};              ///< When it left the view, or 0.
    std::uint32_t exact = 0;  ///< The bits of the snapshots after which the client has it exactly.
  };

  List list_;
  Tick saw_all_at_{};             ///< The tick of the last update, if that left nothing out.
  std::size_t departures_ = 0;    ///< Of those that it tracks, the ones that have left the view.
  std::vector<Tracked> tracked_;  ///< By id.
};

}  // namespace riposte::match
