#pragma once

#include <cstddef>
#include <cstdint>

namespace riposte::lab {

/// Bytes in a scenario's file. It bounds the memory that one can take.
inline constexpr std::size_t max_scenario_bytes = std::size_t{64} << 20;

/// Ticks in a scenario: over half a year at 60 Hz, and well inside a tick's 32 bits.
inline constexpr std::int64_t max_scenario_ticks = 1'000'000'000;

/// Bots in one process. Each takes up to five file descriptors, of the usual 1,024.
inline constexpr int max_bots = 200;

}  // namespace riposte::lab
