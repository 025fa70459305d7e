#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "wire/description.hpp"
#include "wire/limits.hpp"

// The protocol's messages as plain values. proto/client.fbs and proto/server.fbs say what each field means.

namespace riposte::wire {

struct Join {
  std::uint32_t version = protocol_version;
  std::string name;
  std::string unit;
  std::string match;
  std::string token;
  bool spectate = false;
  bool udp = false;
  std::uint32_t epoch = 0;
  friend bool operator==(const Join&, const Join&) = default;
};

inline constexpr int full_move = 10'000;
inline constexpr int input_aim_steps = 65'536;

struct InputFrame {
  std::int16_t move_x = 0;  ///< Up to `full_move`.
  std::int16_t move_z = 0;
  std::uint32_t held = 0;
  std::uint32_t pressed = 0;
  std::uint16_t aim_yaw = 0;  ///< In `input_aim_steps` to a turn.
  std::int16_t aim_pitch = 0;
  Tick view_tick{};
  friend bool operator==(const InputFrame&, const InputFrame&) = default;
};

struct Inputs {
  std::uint32_t epoch = 0;
  std::uint32_t first_frame = 0;
  std::vector<InputFrame> frames;
  Tick snapshot_ack{};
  std::uint32_t event_ack = 0;
  std::uint32_t sent_at = 0;
  friend bool operator==(const Inputs&, const Inputs&) = default;
};

struct Leave {
  friend bool operator==(const Leave&, const Leave&) = default;
};

enum class Action : std::uint8_t { none, play, pause, seek, speed, inspect };

struct PlaybackControl {
  Action action{};
  std::uint32_t value = 0;
  friend bool operator==(const PlaybackControl&, const PlaybackControl&) = default;
};

using ClientMessage = std::variant<Join, Inputs, Leave, PlaybackControl>;

/// What a client needs to move its game traffic to UDP. The key is empty if it cannot.
struct UdpOffer {
  std::uint64_t id = 0;
  Bytes key;
  friend bool operator==(const UdpOffer&, const UdpOffer&) = default;
};

struct Welcome {
  std::uint32_t version = protocol_version;
  std::uint32_t epoch = 0;
  std::string match;
  std::uint16_t tick_rate = 0;
  std::uint16_t snapshot_interval = 0;
  std::uint16_t seat = 0;
  Description description;
  std::string arena;
  std::string mode;
  std::string token;
  UdpOffer udp;
  bool waiting = false;
  friend bool operator==(const Welcome&, const Welcome&) = default;
};

struct Seat {
  std::uint16_t seat = 0;
  UnitId unit{};
  std::uint16_t team = 0;
  std::string name;
  std::string cosmetic;
  friend bool operator==(const Seat&, const Seat&) = default;
};

struct Roster {
  std::uint32_t epoch = 0;
  std::vector<Seat> seats;
  friend bool operator==(const Roster&, const Roster&) = default;
};

struct Events {
  std::uint32_t epoch = 0;
  std::uint32_t first_event = 0;
  std::vector<Event> events;
  friend bool operator==(const Events&, const Events&) = default;
};

struct OwnResource {
  std::uint32_t resource = 0;
  std::int64_t amount = 0;
  std::int64_t max = 0;
  friend bool operator==(const OwnResource&, const OwnResource&) = default;
};

struct OwnSkill {
  std::uint32_t slot = 0;
  std::uint32_t skill = 0;
  std::int32_t level = 0;
  std::int32_t charges = 0;
  Ticks ready_in = 0;
  friend bool operator==(const OwnSkill&, const OwnSkill&) = default;
};

struct OwnItem {
  std::uint32_t item = 0;
  std::int32_t count = 0;
  std::int32_t loaded = 0;
  bool equipped = false;
  friend bool operator==(const OwnItem&, const OwnItem&) = default;
};

struct Own {
  UnitId unit{};
  std::uint32_t frame_applied = 0;
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t z = 0;
  std::int64_t rise = 0;
  std::int32_t yaw = 0;
  std::int64_t stride_x = 0;
  std::int64_t stride_z = 0;
  std::int32_t air_jumps = 0;
  std::int32_t combo = 0;
  std::int32_t poise = 0;
  std::int32_t guard_points = 0;
  std::vector<OwnResource> resources;
  std::vector<OwnSkill> skills;
  std::vector<OwnItem> items;
  std::int32_t charge = 0;
  std::int32_t move_speed = 0;
  bool same_skills = false;
  bool same_items = false;
  friend bool operator==(const Own&, const Own&) = default;
};

/// Whether every index in `own` points into the description.
bool covers(const Description& description, const Own& own);

struct Snapshot {
  std::uint32_t epoch = 0;
  Tick tick{};
  Tick baseline{};
  Bytes delta;
  Names names;
  std::uint32_t first_event = 0;
  std::vector<Event> events;
  std::uint32_t frame_ack = 0;
  std::optional<Own> own;
  std::uint32_t echo = 0;
  bool waiting = false;
  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

enum class ErrorCode : std::uint8_t {
  unknown,
  bad_message,
  wrong_version,
  no_such_match,
  match_full,
  bad_join,
  too_slow,
  internal,
  bad_token,
  replaced,
  kicked,
  unavailable,
};

/// For logs and metrics, in the order of the codes.
inline constexpr std::array error_code_names{"unknown",    "bad_message", "wrong_version", "no_such_match",
                                             "match_full", "bad_join",    "too_slow",      "internal",
                                             "bad_token",  "replaced",    "kicked",        "unavailable"};

/// The protocol's `Error`.
struct Refusal {
  ErrorCode code{};
  std::string message;
  friend bool operator==(const Refusal&, const Refusal&) = default;
};

struct Goodbye {
  std::string reason;
  bool resumable = false;
  friend bool operator==(const Goodbye&, const Goodbye&) = default;
};

enum class MarkKind : std::uint8_t { note, hit, death, parting };

struct Mark {
  Tick tick{};
  MarkKind kind{};
  std::string text;
  friend bool operator==(const Mark&, const Mark&) = default;
};

struct Timeline {
  Tick first_tick{};
  Tick last_tick{};
  bool compared = false;
  std::vector<Mark> marks;
  friend bool operator==(const Timeline&, const Timeline&) = default;
};

inline constexpr std::uint32_t normal_speed = 100;

struct Playback {
  bool playing = false;
  std::uint32_t speed = normal_speed;
  UnitId inspected{};
  friend bool operator==(const Playback&, const Playback&) = default;
};

/// A kind of message from a later release, which a client passes over.
struct Unknown {
  friend bool operator==(const Unknown&, const Unknown&) = default;
};

using ServerMessage = std::variant<Welcome, Snapshot, Refusal, Goodbye, Roster, Events, Timeline, Playback, Unknown>;

Bytes encode(const ClientMessage& message);
Bytes encode(const ServerMessage& message);
/// The same bytes, without copying it into a message first.
Bytes encode(const Snapshot& snapshot);

/// A large pack's description is slow to encode, so that is done once, and each Welcome takes a copy of the bytes in
/// place of its own `description`.
Bytes encode_description(const Description& description);
Bytes encode_welcome(const Welcome& welcome, ByteView description);

// Any bytes, at any alignment, are safe.
Result<ClientMessage> decode_client_message(ByteView bytes);
Result<ServerMessage> decode_server_message(ByteView bytes);

}  // namespace riposte::wire
