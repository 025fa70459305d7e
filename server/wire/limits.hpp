#pragma once

#include <cstddef>
#include <cstdint>

namespace riposte::wire {

/// Raised by any change that an existing client could not ignore.
inline constexpr std::uint32_t protocol_version = 2;

/// Bytes in a message from a client: room for the most input frames, or for a long token.
inline constexpr std::size_t max_client_message_bytes = std::size_t{8} << 10;
/// Bytes in a message from the server. The largest is the description of a pack.
inline constexpr std::size_t max_server_message_bytes = std::size_t{256} << 20;

/// Bytes in a message that goes as a datagram: 1,200 less a packet's header and seal.
inline constexpr std::size_t max_datagram_message_bytes = 1167;
/// Bytes in one that goes over the WebSocket. A longer one goes in parts, since Godot's default buffer has 64 KiB.
inline constexpr std::size_t max_part_bytes = std::size_t{48} << 10;

/// Rows in a table of replicated fields, and bytes in a field's name.
inline constexpr std::size_t max_fields = 1024;
inline constexpr std::size_t max_field_name_bytes = 255;
/// Values in the state that a predictor starts from.
inline constexpr std::size_t max_owner_values = std::size_t{1} << 16;

/// Seconds by which a client's input clock may lead its newest snapshot, on the slowest network. The server allows
/// twice that.
inline constexpr int max_lead_seconds = 3;

/// Input frames in one message: half a second unacknowledged at the highest tick rate.
inline constexpr std::size_t max_input_frames = 120;

/// Frames that wait on the server: nearly three seconds of them at the highest tick rate.
inline constexpr std::size_t max_waiting_frames = 640;

/// Bytes in the name of a player or of a scenario's unit. Every client is sent them all.
inline constexpr std::size_t max_name_bytes = 64;
/// Likewise in any name that a client is sent, which may be made from the id of a unit's type. A longer one is cut.
inline constexpr std::size_t max_shown_name_bytes = 1024;

/// Bytes in the text of a custom message. One that is for all is sent to every client.
inline constexpr std::size_t max_custom_message_bytes = 512;

/// Snapshots that each side keeps as baselines: 1.6 s at the default rate. Past it, the server sends records
/// whole.
inline constexpr std::size_t max_baselines = 32;

/// A recording's fastest playback, as a percentage.
inline constexpr std::uint32_t max_playback_speed = 1600;
/// Marks of each kind on a timeline.
inline constexpr std::size_t max_marks = 20'000;

/// Units in a visible world: as many as a match can hold.
inline constexpr std::size_t max_visible_units = 10'000;
/// Likewise projectiles and pickups together, and the effects on one unit with its passives.
inline constexpr std::size_t max_visible_things = 8192 + 1024;
inline constexpr std::size_t max_visible_effects = 65;

/// Tags, variables and timers in a description: as many as a pack can have.
inline constexpr std::size_t most_described_tags = 4096;
inline constexpr std::size_t most_described_variables = 256;
inline constexpr std::size_t most_described_timers = 256;

/// Parts of one unit.
inline constexpr std::size_t most_described_parts = 64;

}  // namespace riposte::wire
