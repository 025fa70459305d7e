#include "sim/world_hash.hpp"

#include <map>
#include <tuple>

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
  return sum.finish(list);
}

/// By list, record and field code.
using Values = std::map<std::tuple<std::uint32_t, std::size_t, std::uint32_t>, Difference>;

void collect(const World& world, std::int64_t Difference::*side, Values& values) {
  const auto add = [&](const auto& record, std::uint32_t list, std::size_t index, const std::string& prefix) {
    visit_values(record, [&](const Field& field, std::uint32_t place, std::int64_t value) {
      if (value == 0) return;
      Difference& entry = values[{list, index, field_code(field, place)}];
      entry.field = prefix + std::string(field.name) + (place > 0 ? '[' + std::to_string(place) + ']' : "");
      entry.*side = value;
    });
  };
  add(world, 0, 0, "");
  visit_lists(world, [&](const Field& list, const auto& records) {
    for (std::size_t i = 0; i < records.size(); ++i) {
      add(records[i], list.tag, i, std::string(list.name) + '[' + std::to_string(i) + "].");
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
