#include "sim/state/keyframe.hpp"

#include "sim/state/derived_stats.hpp"
#include "sim/state/fields.hpp"
#include "sim/state/validate.hpp"

namespace riposte::sim {
namespace {

template <class Record>
void put_record(Bytes& out, const Record& record) {
  visit_values(record, [&](const Field& field, std::uint32_t place, std::int64_t value) {
    if (value == 0) return;
    put_varint(out, field_code(field, place));
    put_varint(out, zigzag(value));
  });
  visit_inner_lists(record, [&](const Field& list, const auto& parts) {
    if (parts.empty()) return;
    put_varint(out, field_code(list, 0));
    put_varint(out, parts.size());
    for (const auto& part : parts) put_record(out, part);
  });
  put_varint(out, 0);
}

template <class Record>
bool take_record(ByteView& in, Record& record);

template <class Record>
bool take_records(ByteView& in, std::uint64_t count, std::vector<Record>& records) {
  constexpr bool are_small =
      std::is_same_v<Record, HitRecord> || std::is_same_v<Record, Score> || std::is_same_v<Record, VariableValue>;
  const std::size_t most = are_small ? max_variables * 65'536 : max_units;
  if (count > std::min(most, in.size())) return false;
  records.resize(static_cast<std::size_t>(count));
  return std::ranges::all_of(records, [&](Record& record) { return take_record(in, record); });
}

template <class Record>
bool take_record(ByteView& in, Record& record) {
  for (;;) {
    const auto code = take_varint(in);
    if (!code) return false;
    if (*code == 0) return true;
    const auto value = take_varint(in);
    if (!value) return false;
    bool taken = assign(record, *code, unzigzag(*value));
    visit_inner_lists(record, [&, wanted = *code, count = *value](const Field& list, auto& parts) {
      if (field_code(list, 0) == wanted) taken = take_records(in, count, parts);
    });
    if (!taken) return false;
  }
}

bool take_list(ByteView& in, std::uint64_t tag, World& world) {
  bool taken = false;
  visit_lists(world, [&](const Field& list, auto& records) {
    if (list.tag == tag) taken = take_records(in, take_varint(in).value_or(~0ULL), records);
  });
  return taken;
}

}  // namespace

Bytes save(const World& world) {
  Bytes out;
  put_record(out, world);
  visit_lists(world, [&](const Field& list, const auto& records) {
    if (records.empty()) return;
    put_varint(out, list.tag);
    put_varint(out, records.size());
    for (const auto& record : records) put_record(out, record);
  });
  return out;
}

Result<World> restore(ByteView bytes, const Definitions& definitions) {
  World world;
  bool whole = take_record(bytes, world);
  while (whole && !bytes.empty()) {
    const auto tag = take_varint(bytes);
    whole = tag && take_list(bytes, *tag, world);
  }
  if (!whole) return Error{"the keyframe is cut short, or has a field that this release does not know"};
  if (auto sound = validate(world, definitions); !sound) return sound.error();
  for (Unit& unit : world.units) derive_stats(unit, definitions, unit.derived);
  for (Unit& unit : world.retired) derive_stats(unit, definitions, unit.derived);
  return world;
}

}  // namespace riposte::sim
