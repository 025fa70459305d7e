#include "sim/world_hash.hpp"

#include <array>
#include <map>

#include "sim/fields.hpp"

namespace riposte::sim {
namespace {

/// Flattened, so that each field's key folds to a constant.
template <class Record>
[[gnu::flatten]] std::uint64_t hash_record(const Record& record, std::uint32_t list) {
  RecordHash sum;
  visit_values(record, [&](const Field& field, std::uint32_t place, std::int64_t value) {
    sum.add(field_code(field, place), value);
  });
  visit_inner_lists(record, [&](const Field& inner, const auto& records) {
    std::uint64_t chain = 0;
    for (const auto& part : records) chain = mix(chain + hash_record(part, inner.tag));
    sum.add(field_code(inner, 0), static_cast<std::int64_t>(chain));
  });
  return sum.finish(list);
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
    for (const auto& record : records) sum += hash_record(record, list.tag);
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
