#pragma once

#include <array>
#include <optional>

#include "core/bytes.hpp"
#include "core/ids.hpp"
#include "core/result.hpp"

namespace riposte::wire {

inline constexpr int full_move = 10'000;
inline constexpr int input_aim_steps = 65'536;

/// What a player points at.
struct Cursor {
  std::array<std::int32_t, 3> point{};  ///< In millimetres. It counts only with `has_point`.
  bool has_point = false;
  UnitId unit{};

  friend bool operator==(const Cursor&, const Cursor&) = default;
};

/// One tick's controls.
struct InputFrame {
  std::int16_t move_x = 0;  ///< Up to `full_move`.
  std::int16_t move_z = 0;
  std::uint32_t held = 0;
  std::uint32_t pressed = 0;
  std::uint16_t aim_yaw = 0;  ///< In `input_aim_steps` to a turn.
  std::int16_t aim_pitch = 0;
  Tick view_tick{};  ///< The tick that the player was looking at. A client fills it in if it is 0.
  Cursor cursor;
  friend bool operator==(const InputFrame&, const InputFrame&) = default;
};

/// A frame, and the tick that it belongs to.
struct TickFrame {
  Tick tick{};
  InputFrame frame;
  friend bool operator==(const TickFrame&, const TickFrame&) = default;
};

struct Inputs {
  std::uint32_t epoch = 0;
  std::vector<TickFrame> frames;  ///< By tick.
  Tick snapshot_ack{};
  std::uint32_t event_ack = 0;
  std::optional<std::uint16_t> sent_at;  ///< The client's clock, in milliseconds.
  friend bool operator==(const Inputs&, const Inputs&) = default;
};

struct PackedInputs {
  Bytes message;
  std::size_t frames = 0;  ///< How many of the first it had room for.
};

/// It fits a datagram. A `view_tick` that is 0, or after its frame's tick, goes as that tick.
PackedInputs pack_inputs(const Inputs& inputs);

/// Any bytes are safe. It uses the memory of `inputs` again.
Result<> unpack_inputs(ByteView message, Inputs& inputs);

}  // namespace riposte::wire
