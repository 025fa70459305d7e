#include "sim/state/world_hash.hpp"

#include <array>
#include <map>

#include "sim/state/fields.hpp"
#include "sim/state/prefetch.hpp"

namespace riposte::sim {
namespace {

template <Group group, class Record>
[[gnu::flatten]] void add_group(RecordHash& sum, const Record& record) {
  visit_values(record, [&](const Field& field, std::uint32_t place, std::int64_t value) {
    if (field.group == group) sum.add(field_code(field, place), value);
  });
}

/// Apart, or the compiler would keep on the stack every field that it had read for the test.
template <Group group, class Record>
[[gnu::noinline]] RecordHash with_group(RecordHash sum, const Record& record) {
  add_group<group>(sum, record);
  return sum;
}

/// Testing a field takes a quarter of the work of hashing it, and a zero adds nothing.
template <Group group, class Record>
void add_unless_zero(RecordHash& sum, const Record& record) {
  // One for each width, so that no field needs widening.
  std::uint64_t words = 0;
  std::uint32_t halves = 0;
  std::uint8_t bytes = 0;
  visit_fields(record, [&]<class Value>(const Field& field, const Value& value) {
    if (field.group != group) return;
    if constexpr (std::is_same_v<Value, Timers>) {
      halves |= value.running();
    } else if constexpr (Array<Value>) {
      for (const auto each : value) halves |= static_cast<std::uint32_t>(std::int32_t{each});
    } else if constexpr (sizeof(Value) == 1) {
      bytes |= static_cast<std::uint8_t>(value);
    } else if constexpr (sizeof(Value) <= 4) {
      halves |= static_cast<std::uint32_t>(value);
    } else {
      words |= static_cast<std::uint64_t>(value);
    }
  });
  if ((words | halves | bytes) != 0) sum = with_group<group>(sum, record);
}

/// Flattened, so that each field's key and group fold to constants.
template <class Record>
[[gnu::flatten]] std::uint64_t hash_record(const Record& record, std::uint32_t list) {
  RecordHash sum;
  add_group<Group::usual>(sum, record);
  add_unless_zero<Group::ai>(sum, record);
  add_unless_zero<Group::combat>(sum, record);
  add_unless_zero<Group::rare>(sum, record);
  visit_inner_lists(record, [&](const Field& inner, const auto& records) {
    if (records.empty()) return;
    std::uint64_t chain = 0;
    for (const auto& part : records) chain = mix(chain + hash_record(part, inner.tag));
    sum.add(field_code(inner, 0), static_cast<std::int64_t>(chain));
  });
  return sum.finish(list);
}

template <class Record>
void look_ahead_of_hash(const World& world, const Field& list, const Record& record) {
  if constexpr (std::is_same_v<Record, Unit>) {
    if (list.name != "units") return;
    look_ahead(world, record, &Unit::derived, prefetch_lists);
  }
}

/// By list, record, inner list, its record, and field code.
using Address = std::array<std::size_t, 5>;
using Values = std::map<Address, Difference>;

std::string element(const Field& list, std::size_t index) {
  return std::string(list.name) + '[' + std::to_string(index) + "].";
}

void collect(const World& world, std::int64_t Difference::*side, Values& values) {
  const auto add = [&](const auto& record, Address address, const std::string& prefix) {
    visit_values(record, [&](const Field& field, std::uint32_t place, std::int64_t value) {
      if (value == 0) return;
      address.back() = field_code(field, place);
      Difference& entry = values[address];
      entry.field = prefix + std::string(field.name) + (place > 0 ? '[' + std::to_string(place) + ']' : "");
      entry.*side = value;
    });
  };
  add(world, {}, "");
  visit_lists(world, [&](const Field& list, const auto& records) {
    for (std::size_t i = 0; i < records.size(); ++i) {
      add(records[i], {list.tag, i}, element(list, i));
      visit_inner_lists(records[i], [&](const Field& inner, const auto& parts) {
        for (std::size_t j = 0; j < parts.size(); ++j)
          add(parts[j], {list.tag, i, inner.tag, j}, element(list, i) + element(inner, j));
      });
    }
  });
}

}  // namespace

std::uint64_t hash(const World& world) {
  std::uint64_t sum = hash_record(world, 0);
  visit_lists(world, [&](const Field& list, const auto& records) {
    for (const auto& record : records) {
      look_ahead_of_hash(world, list, record);
      sum += hash_record(record, list.tag);
    }
  });
  return mix(sum);
}

std::optional<Difference> first_difference(const World& first, const World& second) {
  Values values;
  collect(first, &Difference::first, values);
  collect(second, &Difference::second, values);
  for (const auto& [place, entry] : values) {
    if (entry.first != entry.second) return entry;
  }
  return std::nullopt;
}

}  // namespace riposte::sim
