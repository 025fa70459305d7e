#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace riposte::host {

/// Bytes of blocks that may wait for a slow disk, and again for one that fails: many minutes of a full practice match.
inline constexpr std::size_t max_archive_backlog_bytes = std::size_t{64} << 20;

/// From a write until its sync begins. With a block's 0.2 s and the sync itself, a power cut then takes under a second.
inline constexpr std::chrono::milliseconds sync_interval{500};

/// Messages read from one WebSocket in a tick. A flood then fills its own mailbox, and takes no one else's time.
inline constexpr std::size_t max_tick_messages = 32;

/// The share of a worker's time, planned or measured, at which it takes no more matches. The rest is for fights that
/// flare up together.
inline constexpr double max_worker_load = 0.7;

/// Units, with its largest wave, in a match that begins on a shared worker. In a heap, their first tick takes about
/// 25 ms, which the other matches there can make up.
inline constexpr std::size_t max_shared_units = 200;

/// Bytes in a request to the API: room for the most seats with full characters. A save also holds its pack.
inline constexpr std::size_t max_request_bytes = std::size_t{8} << 20;
inline constexpr std::size_t max_save_bytes = std::size_t{128} << 20;

/// Bytes in a match's id, which names its file.
inline constexpr std::size_t max_match_id_bytes = 64;

/// Labels on a match, and bytes in a label, a mark, a reason or a request's key.
inline constexpr std::size_t max_labels = 32;
inline constexpr std::size_t max_note_bytes = 256;

/// Seconds that a match may last, or wait, and that the server's own tokens last. Ticks and ids stay within 32 bits.
inline constexpr std::int32_t max_match_seconds = 86'400;

/// Results in one page.
inline constexpr int max_page_results = 1000;

/// A simulated round trip, and its jitter. What a stall lets go at once still fits a mailbox.
inline constexpr std::chrono::milliseconds max_simulated_delay{1000};
/// A simulated loss, in per cent.
inline constexpr std::int64_t max_simulated_loss = 50;

/// Bytes in a token.
inline constexpr std::size_t max_token_bytes = 4096;

/// Seconds by which the clock of a backend that mints tokens may differ from the server's.
inline constexpr std::int64_t max_clock_skew_seconds = 30;

/// Bytes in a secret. HS256 asks for 32 at the least.
inline constexpr std::size_t min_secret_bytes = 32;
inline constexpr std::size_t max_secret_bytes = 1024;
/// Lines in one. A token that is refused has been tried with each.
inline constexpr std::size_t max_secret_lines = 8;

/// Acts in one request.
inline constexpr std::size_t max_request_acts = 256;

/// Streams of events that are open at a time. Each holds a file and a connection.
inline constexpr std::size_t max_event_streams = 2000;

/// Different delays among one match's spectators. The match is simulated again for each, on a thread of its own.
inline constexpr std::size_t max_match_delays = 4;

/// How long a draining server waits for another to take one more of its matches.
inline constexpr std::chrono::seconds hand_over_patience{10};

/// How long the API waits for an adoption, and a stopping server for its store.
inline constexpr std::chrono::seconds adoption_wait{25};
inline constexpr std::chrono::seconds store_patience{5};

/// Tries at the webhook for one result. The pause doubles from a second to five minutes, so they span about a day.
inline constexpr int max_webhook_attempts = 300;

/// Bytes of answered annotations at which a server under Agones takes no more matches. They cannot be removed, and
/// Kubernetes allows an object 256 KiB.
inline constexpr std::size_t max_answered_bytes = std::size_t{64} << 10;

/// Bytes in one line of the sidecar's watch: all the annotations that there can be, escaped.
inline constexpr std::size_t max_watch_line_bytes = std::size_t{2} << 20;

/// How long a server under Agones keeps a place for an allocation whose match has not come by the API yet.
inline constexpr std::chrono::seconds reservation_time{30};

/// How long a server under Agones stays, once its drain is over, for the webhook to take its last results.
inline constexpr std::chrono::seconds last_results_time{20};

/// How long the API waits for the disk, and the server for the webhook's answer.
inline constexpr std::chrono::seconds disk_patience{5};
inline constexpr std::chrono::seconds webhook_patience{5};

}  // namespace riposte::host
