#pragma once

#include <functional>

#include "match/snapshot_cache.hpp"

namespace riposte::match {

/// A record that a client may not have as it is now.
struct DueRecord {
  List list{};
  bool is_chosen = true;
  bool may_be_baseline = true;  ///< If it is sent.
  std::uint32_t id = 0;
  std::uint32_t place = 0;    ///< In the newest view.
  std::uint32_t tracked = 0;  ///< In its feed.
  std::uint32_t from = 0;     ///< The age of its baseline, or 0 for none.
  Ticks waited = 0;           ///< Since it was last sent, or came into view.
  Bits changes;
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
  /// Then this adds the records that are due, by id, and the ids of those that the client may still have to remove.
  void list_due(SnapshotCache& cache, SnapshotSlot slot, std::vector<DueRecord>& due,
                std::vector<std::uint32_t>& departures);
  /// For each of those that goes in the snapshot.
  void note_sent(const DueRecord& record, SnapshotSlot slot);

  void acknowledge(SnapshotSlot slot);
  /// The oldest baseline of any record, or `newest`.
  Tick oldest_baseline(Tick newest) const;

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
  std::vector<Tracked> tracked_;  ///< By id.
};

}  // namespace riposte::match
