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
#include "wire/packed/inputs.hpp"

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
  std::uint64_t content = 0;
  bool predict = true;
  UnitId take_over{};
  Tick at_tick{};
  bool against_ai = false;
  friend bool operator==(const Join&, const Join&) = default;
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

struct Choose {
  std::uint32_t epoch = 0;
  std::uint32_t loadout = 0;

  friend bool operator==(const Choose&, const Choose&) = default;
};

enum class MessageTarget : std::uint8_t { backend, all, team, seat };

struct CustomMessage {
  MessageTarget target{};
  std::uint16_t to = 0;
  std::string text;
  std::uint16_t sender = 0;
  bool dropped = false;
  friend bool operator==(const CustomMessage&, const CustomMessage&) = default;
};

/// A kind of message from a later release, which is passed over.
struct Unknown {
  friend bool operator==(const Unknown&, const Unknown&) = default;
};

using ClientMessage = std::variant<Join, Inputs, Leave, PlaybackControl, Choose, CustomMessage, Unknown>;

/// What a client needs to move its game traffic to UDP. The key is empty if it cannot.
struct UdpOffer {
  std::uint64_t id = 0;
  Bytes key;
  std::string host;
  std::uint16_t port = 0;
  friend bool operator==(const UdpOffer&, const UdpOffer&) = default;
};

struct Content {
  std::uint64_t hash = 0;
  Description description;
  Bytes fields;
  friend bool operator==(const Content&, const Content&) = default;
};

struct Welcome {
  std::uint32_t version = protocol_version;
  std::uint32_t epoch = 0;
  std::string match;
  std::uint16_t tick_rate = 0;
  std::uint16_t snapshot_interval = 0;
  std::uint16_t seat = 0;
  std::uint64_t content = 0;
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
  std::string address;
  friend bool operator==(const Goodbye&, const Goodbye&) = default;
};

enum class MarkKind : std::uint8_t { note, hit, death, parting, guard, damage, heal };

struct Mark {
  Tick tick{};
  MarkKind kind{};
  std::string text;
  UnitId unit{};
  UnitId other{};
  std::vector<std::string> details;
  friend bool operator==(const Mark&, const Mark&) = default;
};

struct Timeline {
  Tick first_tick{};
  Tick last_tick{};
  bool compared = false;
  std::vector<Mark> marks;
  std::string name;
  std::vector<std::string> caveats;
  std::vector<std::string> comparison;
  bool simulated = false;
  friend bool operator==(const Timeline&, const Timeline&) = default;
};

inline constexpr std::uint32_t normal_speed = 100;

struct Playback {
  bool playing = false;
  std::uint32_t speed = normal_speed;
  UnitId inspected{};
  friend bool operator==(const Playback&, const Playback&) = default;
};

/// The packed ones are not among these, since they cannot be read without those before them. They decode as `Unknown`.
using ServerMessage =
    std::variant<Welcome, Content, Refusal, Goodbye, Roster, Timeline, Playback, CustomMessage, Unknown>;

Bytes encode(const ClientMessage& message);
Bytes encode(const ServerMessage& message);

// Any bytes, at any alignment, are safe.
Result<ClientMessage> decode_client_message(ByteView bytes);
Result<ServerMessage> decode_server_message(ByteView bytes);
/// If the message is an `Inputs`, it takes the memory of `spare`.
Result<ClientMessage> decode_client_message_reusing(ByteView bytes, Inputs&& spare);

}  // namespace riposte::wire
