#pragma once

#include <cstddef>
#include <cstdint>

#include "core/decimal.hpp"

namespace riposte::replay {

/// Raised by any change to the file that an earlier release could not ignore.
inline constexpr std::uint32_t format_version = 2;

/// Blocks a second, at the least. A crash loses one block's play and what is on its way to the disk, which together
/// are to stay under a quarter second.
inline constexpr int blocks_per_second = 5;

/// Seconds between keyframes: the most that is simulated again to reach any tick.
inline constexpr int keyframe_seconds = 10;

/// Seconds between a recording's views.
inline constexpr Decimal snapshot_seconds{500};

/// Events after which a block ends early, so that a brawl cannot grow one past the next limit.
inline constexpr std::size_t block_events = 100'000;

/// Bytes in a block, unpacked. It bounds the memory that reading any file can take.
inline constexpr std::size_t max_block_bytes = std::size_t{256} << 20;

/// Bytes in a level that even a server's recordings hold, rather than name.
inline constexpr std::size_t small_level_bytes = std::size_t{64} << 10;

/// The requests for acts whose ids a match remembers. Each keyframe holds them.
inline constexpr std::size_t max_act_ids = 256;

/// Bytes of the notes between two ticks that a reader gives. It passes over the rest.
inline constexpr std::size_t most_loose_note_bytes = std::size_t{64} << 20;

/// Worlds that `replay view` keeps to seek back to. A longer recording has them further apart.
inline constexpr std::size_t max_bookmarks = 256;

}  // namespace riposte::replay
