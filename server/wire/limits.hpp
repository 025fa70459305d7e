#pragma once

#include <cstddef>
#include <cstdint>

namespace riposte::wire {

/// Raised by any change that an existing client could not ignore.
inline constexpr std::uint32_t protocol_version = 1;

/// Bytes in a message from a client: room for the most input frames, or for a long token.
inline constexpr std::size_t max_client_message_bytes = std::size_t{8} << 10;
/// Bytes in a message from the server. The largest is the description of a pack.
inline constexpr std::size_t max_server_message_bytes = std::size_t{256} << 20;

/// Bytes in a message that goes as a datagram: 1,200 less a packet's header and seal.
inline constexpr std::size_t max_datagram_message_bytes = 1167;
/// Input frames that fit one.
inline constexpr std::size_t max_datagram_frames = 54;

/// Input frames in one message: half a second unacknowledged at the highest tick rate.
inline constexpr std::size_t max_input_frames = 120;

/// Frames that wait on either side, each with a button going down or up. No hand makes so many within a stall.
inline constexpr std::size_t max_waiting_frames = 128;

/// Bytes in the name of a player or of a scenario's unit. Every client is sent them all.
inline constexpr std::size_t max_name_bytes = 64;

/// Snapshots that each side keeps as baselines: 1.6 s at the default rate. Past it, the server keeps to the last
/// that was acknowledged.
inline constexpr std::size_t max_baselines = 32;

/// A recording's fastest playback, as a percentage.
inline constexpr std::uint32_t max_playback_speed = 1600;
/// Hits that a timeline marks, and likewise deaths and notes.
inline constexpr std::size_t max_marks = 20'000;

/// Units in a visible world: as many as a match can hold.
inline constexpr std::size_t max_visible_units = 10'000;
/// Likewise projectiles and pickups together, and the effects on one unit with its passives.
inline constexpr std::size_t max_visible_things = 8192 + 1024;
inline constexpr std::size_t max_visible_effects = 65;

}  // namespace riposte::wire
