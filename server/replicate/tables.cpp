#include "replicate/tables.hpp"

#include "sim/defs/packed_definitions.hpp"
#include "wire/packed/kinds.hpp"

namespace riposte::replicate {

Bytes tables_message(const sim::Definitions& definitions, sim::ArenaIndex arena) {
  wire::BitWriter out;
  out.bits(number(wire::PackedKind::tables), 8);
  out.number(static_cast<std::uint64_t>(definitions.tick_rate), 6);
  wire::write_fields(out, wire::replicated_fields());
  Bytes message = out.finish();
  const Bytes packed = sim::pack_definitions(definitions, arena);
  message.insert(message.end(), packed.begin(), packed.end());
  return message;
}

Result<Tables> read_tables(ByteView message) {
  wire::BitReader in(message);
  in.bits(8);
  const auto tick_rate = in.number_as<int>(6, std::numeric_limits<std::uint16_t>::max());
  if (tick_rate == 0) return Error{"the tables are malformed"};
  auto fields = wire::read_fields(in);
  if (!fields) return fields.error();
  return Tables{tick_rate, *std::move(fields), sim::unpack_definitions(in.rest())};
}

}  // namespace riposte::replicate
