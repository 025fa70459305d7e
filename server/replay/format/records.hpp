#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "sim/state/world.hpp"
#include "wire/messages.hpp"

// What a recording's blocks hold, as plain values and as the FlatBuffers of proto/replay.fbs.

namespace riposte::replay {

using Labels = std::map<std::string, std::string>;

/// How a server runs a match. It is in the recording, since that is all that a resumed match has.
struct Hosting {
  std::string match;
  bool is_practice = false;
  Ticks snapshot_interval = 1;
  std::int32_t interest_radius = 0;  ///< In `wire::steps_per_metre`. 0: no limit.
  bool ai_holds_seats = false;
  std::int32_t wait_seconds = 0;     ///< For its players, before it begins.
  std::int32_t abandon_seconds = 0;  ///< With none of them connected, after which it ends. 0: never.
  std::int32_t max_seconds = 0;      ///< Of play, after which it ends. 0: never.
};

enum class Deed : std::uint8_t { ticks, figure, kills, uses };

/// Counts of what a unit has done, by their kind and their subject.
using Deeds = std::map<std::pair<Deed, std::uint32_t>, std::int64_t>;

/// How much of a match a player was there for. replay/players.hpp reads it, and proto/replay.fbs has its fields.
struct Attendance {
  bool is_connected = false;
  std::int64_t connected_ticks = 0;
  std::int32_t disconnections = 0;
  bool is_held_by_ai = false;
  Deeds by_ai;
  friend bool operator==(const Attendance&, const Attendance&) = default;
};

/// Whoever has a seat.
struct Player {
  std::uint16_t seat = 0;
  std::string name;
  std::string id;
  std::string cosmetic;
  Attendance attendance;
  friend bool operator==(const Player&, const Player&) = default;
};

/// By their units, the retired ones too.
using Players = std::map<UnitId, Player>;

enum class NoteKind : std::uint8_t { mark, resumed, kicked, suspended, acts, connected, disconnected, message, ended };

/// Something that the server has to say of a tick. It changes nothing in the world.
struct Note {
  NoteKind kind{};
  std::string text;
  std::uint16_t seat = 0;
  wire::MessageTarget target{};
  std::uint16_t to = 0;

  /// Whether a match that stands still runs a tick for it.
  bool needs_tick() const { return kind < NoteKind::connected; }
};

struct Header {
  std::uint32_t rules_version = 0;
  std::string release;
  Labels labels;
  std::uint64_t seed = 0;
  int tick_rate = 0;
  bool friendly_fire = false;
  Bytes pack;  ///< Its canonical form.
  wire::Description description;
  std::string arena;
  std::string mode;
  bool shared_hit_stop = false;
  bool keeps_pose_history = false;
  Fixed sight;
  std::optional<Hosting> hosting;
  Bytes fields;            ///< The table that its views are in, packed. Empty in format 1.
  std::string level_name;  ///< Of its arena's level, if that has one.
  Bytes level;             ///< Empty if it is kept beside the recording, and has not been found.
};

struct Keyframe {
  Bytes world;
  wire::Names names;
  Players players;
  std::uint32_t rules_version = sim::rules_version;
  bool is_in_lobby = false;
  std::vector<std::uint16_t> away;
  Bytes fields;  ///< If it has any, they take the header's place until the next keyframe.
  Ticks pause = 0;
  std::vector<std::string> act_ids;
};

struct TickRecord {
  Tick tick{};
  std::uint64_t hash = 0;
  sim::Commands commands;
  std::vector<Event> events;
  std::optional<Bytes> view;         ///< A delta against the view before, or against nothing at a keyframe.
  std::optional<Keyframe> keyframe;  ///< Only on a block's first tick.
  std::vector<Note> notes;
};

struct FinalUnit {
  UnitId id{};
  std::uint32_t state = 0;
  std::int32_t hp = 0;
  std::array<Decimal, 3> position{};
  Decimal yaw;
  friend bool operator==(const FinalUnit&, const FinalUnit&) = default;
};

struct Ending {
  Tick tick{};
  std::uint64_t hash = 0;
  std::vector<FinalUnit> units;
  wire::Scoreboard scoreboard;  ///< With every unit's figures.
  friend bool operator==(const Ending&, const Ending&) = default;
};

Ending ending_of(const sim::World& world, const sim::Definitions& definitions);

struct KeyframePlace {
  Tick tick{};
  std::uint64_t offset = 0;
  friend bool operator==(const KeyframePlace&, const KeyframePlace&) = default;
};

using Index = std::vector<KeyframePlace>;

enum class BlockKind : std::uint8_t { header = 1, ticks = 2, ending = 3, index = 4, gap = 5, notes = 6 };

/// A block before it is compressed and framed.
struct Block {
  BlockKind kind{};
  Bytes bytes;
  std::optional<Tick> keyframe;  ///< For the index.
  /// For a header that only names its level: that level, which must be stored before the block is.
  std::shared_ptr<const sim::Level> level;
};

Block to_block(const Header& header);
/// From 1 to 256 ticks in a row.
Block to_block(std::span<const TickRecord> ticks);
Block to_block(const Ending& ending);
Block to_block(const Index& index);
/// It says that ticks are missing before the next block, which must have a keyframe.
Block gap_block(const std::string& cause);
Block notes_block(std::span<const Note> notes);

// Any bytes are safe.
std::optional<Header> decode_header(ByteView bytes);
std::optional<std::vector<TickRecord>> decode_ticks(ByteView bytes);
std::optional<Ending> decode_ending(ByteView bytes);
std::optional<Index> decode_index(ByteView bytes);
std::optional<std::string> decode_gap(ByteView bytes);
std::optional<std::vector<Note>> decode_notes(ByteView bytes);

}  // namespace riposte::replay
