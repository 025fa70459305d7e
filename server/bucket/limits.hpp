#pragma once

#include <chrono>
#include <cstddef>

namespace riposte::bucket {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Milliseconds = std::chrono::milliseconds;

/// Between a server's heartbeats, and between its looks at the others'.
inline constexpr Milliseconds heartbeat_interval{1000};

/// A server is gone once its heartbeat has stood still for this long, in the sight of one that can reach the store.
inline constexpr Milliseconds takeover_time{5000};

/// A server that has not seen its own heartbeat change for this long is cut off from the store.
inline constexpr Milliseconds cut_off_time{3500};

/// One that has been cut off gives the others this much longer, as they may have been cut off too.
inline constexpr Milliseconds outage_grace{10'000};

/// Between tries at a request that has failed.
inline constexpr Milliseconds retry_pause{500};

/// The time allowed for a request, and then a second more for each of so many bytes that it sends.
inline constexpr Milliseconds request_patience{5000};
inline constexpr std::size_t least_bytes_a_second = std::size_t{128} << 10;

/// The longest interval between a journal's entries that a server can be given.
inline constexpr Milliseconds max_store_interval{60'000};

/// Bytes of a recording in one entry of its journal. A backlog goes in several.
inline constexpr std::size_t most_entry_bytes = std::size_t{4} << 20;

/// Bytes in an object that is read, and in a journal.
inline constexpr std::size_t max_object_bytes = std::size_t{1} << 30;

/// Matches that a server adopts at a time of its own accord, and entries that it fetches at a time for each.
inline constexpr std::size_t adoptions_at_once = 16;
inline constexpr std::size_t fetches_at_once = 16;

}  // namespace riposte::bucket
