#pragma once

#include <cstddef>
#include <cstdint>

namespace riposte::lab {

/// Bytes in a scenario's file. It bounds the memory that one can take.
inline constexpr std::size_t max_scenario_bytes = std::size_t{64} << 20;

/// Ticks in a scenario: over half a year at 60 Hz, and well inside a tick's 32 bits.
inline constexpr std::int64_t max_scenario_ticks = 1'000'000'000;

/// Seconds for which a recorded match plays on past its end, if on other tables it has no result by then.
inline constexpr int max_overtime_seconds = 600;

/// Expectations in a scenario. Each is tried on every event.
inline constexpr std::size_t max_expectations = 1000;

/// In a balance run: sides, units on one, values in a sweep, and matches of one matchup. They bound its report, and
/// its memory.
inline constexpr std::size_t max_sides = 64;
inline constexpr int max_side_units = 1000;
inline constexpr std::size_t max_sweep_values = 64;
inline constexpr int max_balance_matches = 10'000'000;

/// Bots in one process. Each takes up to five file descriptors, of the usual 1,024.
inline constexpr int max_bots = 200;

/// Shards of one run: as many as a Kubernetes Job can have with an index each.
inline constexpr std::size_t max_shards = 100'000;
/// Bytes in the report of one.
inline constexpr std::size_t max_shard_bytes = std::size_t{128} << 20;

}  // namespace riposte::lab
