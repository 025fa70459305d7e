#pragma once

#include <cstddef>

namespace riposte::report {

/// How deep the lists and objects of a scenario or a request may nest. It bounds the memory that one can take.
inline constexpr std::size_t max_json_depth = 16;

/// Problems listed for one of them. The rest are counted.
inline constexpr std::size_t max_json_problems = 100;

/// Bytes in a player's id: room for a UUID with a prefix, or an e-mail address's hash.
inline constexpr std::size_t max_player_bytes = 128;

/// Bytes in a seat's cosmetic data. Every client is sent that of every seat, and each keyframe holds it.
inline constexpr std::size_t max_cosmetic_bytes = 2048;

}  // namespace riposte::report
