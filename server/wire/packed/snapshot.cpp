#include "wire/packed/snapshot.hpp"

#include <tuple>

#include "wire/packed/kinds.hpp"

namespace riposte::wire {
namespace {

void write_start(BitWriter& out, PackedKind kind, std::uint32_t epoch, Tick tick) {
  out.bits(number(kind), 8);
  out.number(epoch, 0);
  out.number(number(tick), 14);
}

Tick tick_from(BitReader& in, std::int64_t tick) { return Tick{in.narrowed<std::uint32_t>(tick)}; }

}  // namespace

void write_snapshot_header(BitWriter& out, const SnapshotHeader& header) {
  write_start(out, PackedKind::snapshot, header.epoch, header.tick);
  out.number(header.back, 2);
  out.flag(header.waiting);
  if (out.flag(header.echo.has_value())) out.number(header.echo.value_or(0), 16);
  if (out.flag(header.frame_ack != Tick{})) out.signed_number(header.frame_ack - header.tick, 3);
  out.flag(header.slack.has_value());
  if (header.slack) {
    out.signed_number(header.slack->ticks, 1);
    out.number(static_cast<std::uint64_t>(header.frame_ack - header.slack->frame), 0);
  }
}

SnapshotHeader read_snapshot_header(BitReader& in) {
  SnapshotHeader header;
  std::tie(header.epoch, header.tick) = read_epoch_and_tick(in);
  header.back = in.number_as<std::uint32_t>(2, number(header.tick));
  header.waiting = in.flag();
  if (in.flag()) header.echo = in.number_as<std::uint16_t>(16);
  if (in.flag()) header.frame_ack = tick_from(in, number(header.tick) + in.signed_number(3));
  if (in.flag()) {
    const auto ticks = static_cast<Ticks>(unzigzag(in.number_as<std::uint32_t>(1)));
    header.slack = {tick_from(in, number(header.frame_ack) - in.number_as<std::int64_t>(0)), ticks};
  }
  return header;
}

void write_events_header(BitWriter& out, std::uint32_t epoch, Tick tick) {
  write_start(out, PackedKind::events, epoch, tick);
}

std::pair<std::uint32_t, Tick> read_epoch_and_tick(BitReader& in) {
  in.bits(8);
  const auto epoch = in.number_as<std::uint32_t>(0);
  return {epoch, Tick{in.number_as<std::uint32_t>(14)}};
}

}  // namespace riposte::wire
