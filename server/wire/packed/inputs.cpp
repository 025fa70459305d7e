#include "wire/packed/inputs.hpp"

#include "wire/bits.hpp"
#include "wire/limits.hpp"
#include "wire/packed/kinds.hpp"

namespace riposte::wire {
namespace {

/// No header or frame takes more.
constexpr std::size_t most_header_bytes = 32;
constexpr std::size_t most_frame_bytes = 80;

std::int64_t rewind_of(const TickFrame& entry) {
  return entry.frame.view_tick == Tick{} ? 0 : std::max<std::int64_t>(0, entry.tick - entry.frame.view_tick);
}

/// A point goes as its difference from the last one, or from the origin if the last frame had none.
void write_cursor(BitWriter& out, const Cursor& from, const Cursor& to) {
  out.number(number(to.unit), 2);
  if (!out.flag(to.has_point)) return;
  for (std::size_t axis = 0; axis < 3; ++axis)
    out.signed_number(std::int64_t{to.point.at(axis)} - (from.has_point ? from.point.at(axis) : 0), 7);
}

Cursor read_cursor(BitReader& in, const Cursor& from) {
  Cursor cursor{.unit = UnitId{in.number_as<std::uint32_t>(2)}};
  cursor.has_point = in.flag();
  for (std::size_t axis = 0; axis < 3 && cursor.has_point; ++axis)
    cursor.point.at(axis) = in.narrowed<std::int32_t>(from.point.at(axis) + in.signed_number(7));
  return cursor;
}

void write_frame(BitWriter& out, const TickFrame& last, const TickFrame& next) {
  const InputFrame& from = last.frame;
  const InputFrame& to = next.frame;
  const bool moves = to.move_x != from.move_x || to.move_z != from.move_z;
  const bool aims = to.aim_yaw != from.aim_yaw || to.aim_pitch != from.aim_pitch;
  const bool rewinds = rewind_of(next) != rewind_of(last);
  const bool points = to.cursor != from.cursor;
  if (!out.flag(next.tick - last.tick != 1 || moves || aims || rewinds || points || to.held != from.held ||
                to.pressed != 0))
    return;
  out.signed_number(next.tick - last.tick - 1, 0);
  if (out.flag(moves)) {
    out.signed_number(to.move_x, 12);
    out.signed_number(to.move_z, 12);
  }
  if (out.flag(to.held != from.held)) out.number(to.held, 3);
  if (out.flag(to.pressed != 0)) out.number(to.pressed, 3);
  if (out.flag(aims)) {
    out.signed_number(static_cast<std::int16_t>(to.aim_yaw - from.aim_yaw), 7);
    out.signed_number(to.aim_pitch - from.aim_pitch, 7);
  }
  if (out.flag(rewinds)) out.number(static_cast<std::uint64_t>(rewind_of(next)), 2);
  if (out.flag(points)) write_cursor(out, from.cursor, to.cursor);
}

/// `rewind` is the last frame's, and becomes this one's.
TickFrame read_frame(BitReader& in, const TickFrame& last, std::uint32_t& rewind) {
  TickFrame next = last;
  InputFrame& frame = next.frame;
  frame.pressed = 0;
  const bool differs = in.flag();
  next.tick =
      Tick{in.narrowed<std::uint32_t>(number(last.tick) + std::int64_t{1} + (differs ? in.signed_number(0) : 0))};
  if (differs && in.flag()) {
    frame.move_x = in.narrowed<std::int16_t>(in.signed_number(12));
    frame.move_z = in.narrowed<std::int16_t>(in.signed_number(12));
  }
  if (differs && in.flag()) frame.held = in.number_as<std::uint32_t>(3);
  if (differs && in.flag()) frame.pressed = in.number_as<std::uint32_t>(3);
  if (differs && in.flag()) {
    frame.aim_yaw = static_cast<std::uint16_t>(frame.aim_yaw + in.signed_number(7));
    frame.aim_pitch = in.narrowed<std::int16_t>(frame.aim_pitch + in.signed_number(7));
  }
  if (differs && in.flag()) rewind = in.number_as<std::uint32_t>(2);
  if (differs && in.flag()) frame.cursor = read_cursor(in, frame.cursor);
  frame.view_tick = Tick{number(next.tick) > rewind ? number(next.tick) - rewind : 1};
  return next;
}

}  // namespace

PackedInputs pack_inputs(const Inputs& inputs) {
  BitWriter frames;
  std::size_t count = 0;
  TickFrame last{inputs.snapshot_ack};
  for (; count < std::min(inputs.frames.size(), max_input_frames); ++count) {
    if (most_header_bytes + frames.bytes().size() + most_frame_bytes > max_datagram_message_bytes) break;
    write_frame(frames, last, inputs.frames[count]);
    last = inputs.frames[count];
  }
  BitWriter out;
  out.bits(number(PackedKind::inputs), 8);
  out.number(inputs.epoch, 0);
  out.number(number(inputs.snapshot_ack), 14);
  out.number(inputs.event_ack, 8);
  if (out.flag(inputs.sent_at.has_value())) out.number(inputs.sent_at.value_or(0), 16);
  out.number(count, 2);
  out.append(frames.span());
  return {out.finish(), count};
}

Result<> unpack_inputs(ByteView message, Inputs& inputs) {
  BitReader in(message);
  in.bits(8);
  inputs.frames.clear();
  inputs.epoch = in.number_as<std::uint32_t>(0);
  inputs.snapshot_ack = Tick{in.number_as<std::uint32_t>(14)};
  inputs.event_ack = in.number_as<std::uint32_t>(8);
  inputs.sent_at = in.flag() ? std::optional(in.number_as<std::uint16_t>(16)) : std::nullopt;
  const std::uint64_t count = in.number(2);
  if (count > max_input_frames)
    return Error{"the message has over " + std::to_string(max_input_frames) + " input frames"};
  TickFrame last{inputs.snapshot_ack};
  std::uint32_t rewind = 0;
  while (inputs.frames.size() < count && !in.failed()) {
    last = read_frame(in, last, rewind);
    if (last.tick <= (inputs.frames.empty() ? Tick{} : inputs.frames.back().tick)) in.fail();
    inputs.frames.push_back(last);
  }
  if (in.failed()) return Error{"the message is not a valid Inputs"};
  return Done{};
}

}  // namespace riposte::wire
