#include <tuple>

#include "wire/delta_codes.hpp"

namespace riposte::wire::codes {
namespace {

using Triple = std::array<std::int32_t, 3>;

void write_triple(BitWriter& out, const Triple& from, const Triple& to) {
  if (!out.flag(to != from)) return;
  for (std::size_t axis = 0; axis < to.size(); ++axis) out.signed_number(to.at(axis) - from.at(axis), position_order);
}

void read_triple(BitReader& in, Triple& triple) {
  if (!in.flag()) return;
  for (std::int32_t& value : triple) read_change(in, value, position_order, -furthest, furthest);
}

}  // namespace

void write_changes(BitWriter& out, const VisibleThing& from, const VisibleThing& to) {
  write_triple(out, from.position, to.position);
  write_triple(out, from.velocity, to.velocity);
  const auto identity = [](const VisibleThing& t) { return std::tuple{t.stage, t.type, t.owner, t.team, t.count}; };
  if (!out.flag(identity(to) != identity(from))) return;
  std::apply([&](auto... values) { (out.number(static_cast<std::uint64_t>(values), index_order), ...); }, identity(to));
}

void read_changes(BitReader& in, VisibleThing& thing) {
  read_triple(in, thing.position);
  read_triple(in, thing.velocity);
  if (!in.flag()) return;
  thing.stage = ThingStage{read_number<std::uint8_t>(in, index_order, number(ThingStage::pickup))};
  thing.type = read_number<std::uint32_t>(in, index_order);
  thing.owner = UnitId{read_number<std::uint32_t>(in, index_order)};
  thing.team = read_number<std::uint16_t>(in, index_order);
  thing.count = read_number<std::int32_t>(in, index_order);
}

}  // namespace riposte::wire::codes
