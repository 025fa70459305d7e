#pragma once

#include "match/output.hpp"
#include "match/sight/visibility.hpp"
#include "match/snapshots/event_feed.hpp"
#include "match/snapshots/record_feed.hpp"
#include "sim/state/world.hpp"
#include "wire/packed/owner_state.hpp"
#include "wire/packed/snapshot.hpp"

namespace riposte::match {

/// What a snapshot has that is not the same for every client.
struct OwnPart {
  bool waiting = false;
  Tick frame_ack{};
  std::optional<wire::Slack> slack;
  const wire::Own* own = nullptr;
  /// For a client that predicts: the world that `own` is of, and its tables.
  const sim::World* world = nullptr;
  const sim::Definitions* definitions = nullptr;
  const TeamSight* sight = nullptr;  ///< If anything is kept from its team.
};

/// What one client has been sent and has acknowledged, within one epoch.
class ClientView {
 public:
  /// A spectator has no `unit`, and sees all unless it has a `team`. A `radius` of 0 is no limit.
  ClientView(ClientId client, std::uint32_t epoch, UnitId unit, std::int32_t radius,
             std::optional<std::uint16_t> team = {})
      : client_(client), epoch_(epoch), unit_(unit), radius_(radius), team_(team) {}

  std::uint32_t epoch() const { return epoch_; }
  /// Whether it has yet to be shown this tick; or for a `reliable` snapshot, to be shown it where it cannot be lost.
  bool is_owed(Tick now, bool reliable) const {
    return last_tick_ < now || (reliable && last_transport_ == Transport::datagram);
  }
  /// The oldest view that it may still need.
  Tick oldest_baseline() const { return oldest_baseline_; }
  /// From a snapshot to its acknowledgement, on average, in ticks.
  Ticks round_trip() const;
  /// A tick's time has passed with no tick.
  void note_standstill() { ++stood_still_; }

  /// Asks for the memory that a tick will need, and a snapshot too if it `shows` one.
  void prefetch(bool shows) const;

  /// It takes those that are of interest. An error means that the client has fallen too far behind.
  Result<> add_events(PackedEvents& events, const sim::World& world, const TeamSight* sight);

  /// Snapshots follow the client's inputs to their transport. An error means that the client claims something that it
  /// was never sent.
  Result<> acknowledge(const wire::Inputs& inputs, Transport transport, Tick now);

  /// Sends its view of the world in `cache`, and the events that are due. A snapshot that no other will soon follow
  /// must be `reliable`: it goes over the stream.
  void show(SnapshotCache& cache, const OwnPart& part, int tick_rate, bool reliable, Output& output);

 private:
  /// A snapshot that may be a baseline.
  struct Sent {
    SnapshotSlot slot;
    std::uint32_t last_event = 0;
    wire::Values own;  ///< Empty if it had none.
    wire::OwnerState owner_state;
  };
  struct Draft;

  Sent& start_snapshot(Tick now);
  void update_view(const SnapshotCache& cache, const TeamSight* sight);
  void write_own_part(const ViewRing& ring, const OwnPart& part, Sent& sent, Draft& draft);
  void fit_to_packet(SnapshotCache& cache, Draft& draft, std::size_t budget, bool reliable, Output& output);
  void stream_events(Tick now, Output& output);
  static void write_list(RecordFeed& feed, List list, const SnapshotCache& cache, SnapshotSlot slot, Draft& draft);

  ClientId client_;
  std::uint32_t epoch_;
  UnitId unit_;
  std::int32_t radius_;
  std::optional<std::uint16_t> team_;
  Transport transport_ = Transport::stream;
  Transport last_transport_ = Transport::stream;  ///< Of the last snapshot.
  bool was_cut_ = false;                          ///< That had no room for all that was due.
  Tick acknowledged_{};
  Tick last_tick_{};
  Tick oldest_baseline_{};
  std::optional<std::uint16_t> sent_at_;
  Tick read_at_{};
  std::int64_t stood_still_ = 0;  ///< Ticks' time since then in which the match has not run.
  std::optional<double> round_trip_;
  std::vector<Sent> sent_;  ///< The oldest first, from the acknowledged one. Those past `kept_` are only spare memory.
  std::size_t kept_ = 0;
  std::uint32_t next_bit_ = 1;
  RecordFeed units_{List::units};
  RecordFeed things_{List::things};
  EventFeed events_;
};

}  // namespace riposte::match
