#pragma once

#include <deque>
#include <memory>

#include "wire/packed/owner_state.hpp"
#include "wire/packed/records.hpp"
#include "wire/packed/snapshot.hpp"

namespace riposte::wire {

/// Reads one epoch's Snapshot and Events messages, in any order and any number of times. Any bytes are safe, but
/// nothing here checks an index against the pack.
class SnapshotReader {
 public:
  SnapshotReader() = default;
  /// With `predicts`, it reads the predictor's state too.
  SnapshotReader(std::shared_ptr<const RecordReader> records, std::uint32_t epoch, bool predicts)
      : records_(std::move(records)), epoch_(epoch), predicts_(predicts) {}

  /// True if the message gave a newer world. One of another kind or epoch is passed over. After an error, only the
  /// events are to be trusted.
  Result<bool> take(ByteView message);

  // Of the newest snapshot.
  const SnapshotHeader& header() const { return header_; }
  const VisibleWorld& world() const { return world_; }
  const std::optional<Own>& own() const { return own_; }
  /// Null if the snapshot had none.
  const OwnerState* owner_state() const;
  /// Of the units in any world that it keeps.
  const Names& names() const { return names_; }

  /// Those since the last call, each once and in order.
  std::vector<Event> take_events() { return std::exchange(events_, {}); }
  std::uint32_t events_received() const { return events_received_; }
  /// It has had every event up to and of this tick.
  Tick events_through() const { return events_through_; }

 private:
  struct Baseline {
    FlatWorld world;
    Values own;  ///< Empty if it had none.
    OwnerState owner_state;
  };

  const Baseline* find(Tick tick) const;
  void read_events(BitReader& in, Tick tick);
  void read_world(BitReader& in, const SnapshotHeader& header);
  void keep_world();

  std::shared_ptr<const RecordReader> records_;
  std::uint32_t epoch_ = 0;
  bool predicts_ = false;
  std::deque<Baseline> baselines_;  ///< The newest is last.
  Baseline next_;                   ///< The one being read.
  SnapshotHeader header_;
  VisibleWorld world_;
  std::optional<Own> own_;
  Names names_;
  std::vector<Event> events_;
  Values event_row_;
  std::uint32_t events_received_ = 0;
  Tick events_through_{};
};

}  // namespace riposte::wire
