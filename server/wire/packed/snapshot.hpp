#pragma once

#include <optional>

#include "core/ids.hpp"
#include "wire/bits.hpp"

// What a Snapshot and an Events message begin with.

namespace riposte::wire {

/// How early the least early input frame came, of those since the last snapshot.
struct Slack {
  Tick frame{};
  Ticks ticks = 0;  ///< 0 is just in time, and less is late.
  friend bool operator==(const Slack&, const Slack&) = default;
};

struct SnapshotHeader {
  std::uint32_t epoch = 0;
  Tick tick{};
  std::uint32_t back = 0;  ///< The age of the baseline, or 0 if there is none.
  bool waiting = false;    ///< The match stands still until its players are in.
  /// The last `Inputs::sent_at`, plus the milliseconds since it was read.
  std::optional<std::uint16_t> echo;
  Tick frame_ack{};  ///< The last input frame received, or 0.
  std::optional<Slack> slack;
  friend bool operator==(const SnapshotHeader&, const SnapshotHeader&) = default;
};

// Each of these has the message's first byte too.
void write_snapshot_header(BitWriter& out, const SnapshotHeader& header);
SnapshotHeader read_snapshot_header(BitReader& in);
void write_events_header(BitWriter& out, std::uint32_t epoch, Tick tick);

/// Of a Snapshot or an Events message. It reads nothing more of it.
std::pair<std::uint32_t, Tick> read_epoch_and_tick(BitReader& in);

// The orders of the codes in a list of events.
inline constexpr int first_event_order = 8;
inline constexpr int event_count_order = 1;
inline constexpr int event_age_order = 1;

}  // namespace riposte::wire
