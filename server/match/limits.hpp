#pragma once

#include <cstddef>

#include "core/decimal.hpp"

namespace riposte::match {

/// Guests in the practice match. Each sees every unit, so its cost grows with their square.
inline constexpr std::size_t max_guests = 64;

/// Seats that any other match may ever have, and spectators at a time. Each is sent its own snapshots.
inline constexpr std::size_t max_seats = 256;
inline constexpr std::size_t max_spectators = 64;

/// Seconds of play after which the practice match starts afresh, with a new recording.
inline constexpr int practice_seconds = 3600;

/// Bytes of its ticks, before compression, after which it starts afresh too. A recording cannot be pruned while it is
/// open, and guests decide how fast it grows.
inline constexpr std::size_t max_practice_recording_bytes = std::size_t{128} << 20;

/// Seconds that the practice match's dead lie before they come back.
inline constexpr Decimal practice_respawn_seconds = Decimal::whole(3);

/// Seconds for which a practice match with a mode shows its result, before it starts afresh.
inline constexpr int practice_result_seconds = 5;

/// Seconds for which a guest that has lost its connection keeps its seat, and a resumed match waits for its players.
inline constexpr int return_seconds = 10;

/// Seconds for which a finished match's clients wait for its result to be stored. Then they go without it.
inline constexpr int max_result_wait_seconds = 8;

/// Seconds that a client may rewind beyond the round trip that the server measures and the two snapshots that a client
/// draws behind. It covers jitter, and the margin by which inputs come early.
inline constexpr Decimal rewind_allowance_seconds{800};

/// Seconds by which the test of what a player could see looks further ahead than its client runs, and the most that
/// it looks ahead in all. A client that delays its acknowledgements gains no more than that.
inline constexpr Decimal sight_margin_seconds{500};
inline constexpr Decimal longest_sight_lead_seconds{6'000};

/// Seconds beyond that for which an enemy stays in view with no further test.
inline constexpr Decimal sight_hold_seconds{5'000};

/// Tests of whether a player could see something, in one tick. It bounds what a crowd among walls costs.
inline constexpr std::int64_t max_sight_tests = 64;

/// Seconds without a new input frame after which an AI takes the seat, where the match has that.
inline constexpr int stand_in_seconds = 2;

/// Bytes in a snapshot that goes over a WebSocket. A second of them about fills its mailbox.
inline constexpr std::size_t max_stream_snapshot_bytes = std::size_t{48} << 10;

/// Events that a client may leave unacknowledged before it is refused as too slow: half a minute of a full match.
inline constexpr std::size_t max_unacknowledged_events = 16'384;

/// Custom messages a second from one seat, and from the backend to one match. Two seconds' worth may come at once.
inline constexpr int max_player_messages = 5;
inline constexpr int max_backend_messages = 100;

/// Seconds by which a spectator can be behind the match. The ticks between are held in memory.
inline constexpr int max_spectator_delay = 600;

/// Seconds of late ticks that are run back to back. After a longer stall, the rest of the lost time is let go.
inline constexpr Decimal max_catch_up_seconds{2'500};

}  // namespace riposte::match
