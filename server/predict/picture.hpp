#pragma once

#include <string_view>

#include "core/event.hpp"
#include "wire/own.hpp"
#include "wire/visible.hpp"

// What a game is given to draw and to play, whether or not it is predicted.

namespace riposte::predict {

/// What an animator needs for one of a unit's state machines.
struct Animation {
  bool running = false;
  std::uint32_t state = 0;   ///< An index into the description's states, which have the animations' names.
  std::uint8_t entries = 0;  ///< When it changes, jump to `time`.
  double time = 0;           ///< From 0 to 1.
  double rate = 0;           ///< What a second adds to that: 0 in hit-stop.
};

struct DrawnUnit {
  /// As in a snapshot. In a predicted picture, its place, machines, `grounded`, `stoop`, `switches`, `lock`,
  /// `parent`, `attachment` and `weapon` are predicted too.
  wire::VisibleUnit unit;
  std::array<double, 3> position{};  ///< In metres.
  double yaw = 0;                    ///< In degrees, as are the next two.
  double aim_yaw = 0;
  double aim_pitch = 0;
  std::array<Animation, 3> animations{};
};

/// The id of a projectile that the server has not told of yet is this or more.
inline constexpr std::uint32_t first_predicted_id = 0x8000'0000;

struct DrawnThing {
  wire::VisibleThing thing;
  std::array<double, 3> position{};
  EntityId key = thing.id;  ///< Its first id, which it keeps when the server confirms it.
};

/// A part of one of the own unit's present states in which a button leads to another state.
struct CancelWindow {
  std::uint8_t layer = 0;
  std::uint8_t button = 0;
  std::uint32_t target = 0;
  double opens = 0;  ///< From 0 to 1.
  double closes = 0;
  bool is_open = false;  ///< For the next frame.
};

struct Picture {
  double tick = 0;
  std::vector<DrawnUnit> units;
  std::vector<DrawnThing> things;
  bool is_predicted = false;
  std::optional<wire::Own> own;  ///< The player's cooldowns, resources and ammunition, at this tick if it is predicted.
  std::vector<CancelWindow> cancel_windows;  ///< Only if it is predicted.
  std::uint32_t refused_buttons = 0;         ///< Likewise. A bit for each button that would do nothing now.
};

/// Play a sound or a spark for `predicted` and `unforeseen`, and none is ever played twice.
enum class Verdict : std::uint8_t {
  predicted,  ///< It is in the picture now. One of the next two follows, with the same id.
  confirmed,  ///< The server agrees. The event is now the server's, with its damage.
  withdrawn,
  unforeseen,  ///< The server tells of one that was not predicted.
};

/// The kinds of event that are predicted.
constexpr bool is_predictable(EventKind kind) { return kind == EventKind::cue || has_point(kind); }

struct PredictedEvent {
  std::uint32_t id = 0;
  Verdict verdict{};
  Event event;
};

/// A snapshot disagreed with what had been predicted of the player's own unit.
struct Correction {
  Tick tick{};
  /// The first that differed, such as `position.x` or `cooldowns.left`. It is `others` if none did, and what the
  /// snapshot told of other units has moved the own one.
  std::string field;
  double distance = 0;  ///< How far it moved the unit in the picture, before smoothing, in metres.
  bool was_input_late = false;
};

}  // namespace riposte::predict
