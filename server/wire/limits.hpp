#pragma once

#include <cstddef>
#include <cstdint>

namespace riposte::wire {

/// Raised by any change that an existing client could not ignore.
inline constexpr std::uint32_t protocol_version = 1;

/// Bytes in a message from a client: twice what the most input frames take.
inline constexpr std::size_t max_client_message_bytes = std::size_t{8} << 10;
/// Bytes in a message from the server. The largest is the description of a pack.
inline constexpr std::size_t max_server_message_bytes = std::size_t{256} << 20;

/// Input frames in one message: half a second unacknowledged at the highest tick rate.
inline constexpr std::size_t max_input_frames = 120;

/// Bytes in the name of a player or of a scenario's unit. Every client is sent them all.
inline constexpr std::size_t max_name_bytes = 64;

/// Snapshots that each side keeps as baselines: 1.6 s at the default rate. Past it, the server sends a full one.
inline constexpr std::size_t max_baselines = 32;

/// Units in a visible world: as many as a match can hold.
inline constexpr std::size_t max_visible_units = 10'000;
/// Likewise projectiles and pickups together, and the effects on one unit with its passives.
inline constexpr std::size_t max_visible_things = 8192 + 1024;
inline constexpr std::size_t max_visible_effects = 65;

}  // namespace riposte::wire
