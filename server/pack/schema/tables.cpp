#include "pack/schema/tables.hpp"

#include <algorithm>
#include <array>

#include "pack/schema/columns.hpp"

namespace riposte::pack {

using namespace columns;

std::optional<std::size_t> Table::find(std::string_view column) const {
  const auto found = std::ranges::find(columns, column, &Column::name);
  if (found == columns.end()) return std::nullopt;
  return static_cast<std::size_t>(found - columns.begin());
}

const Column& Table::operator[](std::string_view column) const {
  return columns.at(find(column).value_or(columns.size()));
}

std::span<const Table> all_tables() {
  static const std::vector<Table> tables = [] {
    std::vector<Table> all;
    for (const std::vector<Table>& some :
         {unit_tables(), moveset_tables(), skill_tables(), effect_tables(), item_tables(), match_tables()})
      all.insert(all.end(), some.begin(), some.end());
    return all;
  }();
  return tables;
}

const Table* find_table(std::string_view name) {
  const auto tables = all_tables();
  const auto found = std::ranges::find(tables, name, &Table::name);
  return found == tables.end() ? nullptr : &*found;
}

const Table& setting_keys() {
  static const Table keys{
      .name = "settings",
      .columns = {
          decimal("input_buffer", "0.1", between(0, 60), "Seconds for which a press or a release stays usable."),
          whole("min_damage", "1", points, "The least damage of a hit."),
          decimal("gravity", "20", between(0, 1000), "Metres a second, each second."),
          decimal("hold_time", "0.25", positive_to(60),
                  "Seconds for which a button is down before it is a `charge` and no `tap`."),
          decimal("combo_time", "1", positive_to(3600),
                  "Seconds outside a state that adds a step, after which a combo starts over."),
          whole("max_attackers", "0", between(0, 10'000),
                "The most AI units that attack one target at once. With 0, no limit."),
          decimal("drop_time", "60", period, "Seconds that a dropped item lies there. With 0, for ever."),
          decimal("max_rewind", "0.3", between(0, 1), "The most seconds by which lag compensation looks back."),
          reference("practice_unit", "units", "What a practice match gives its guests. Blank: the first unit by id."),
          reference("practice_opponent", "units", "What it sets against them. Blank: the same as `practice_unit`.")}};
  return keys;
}

std::span<const std::string_view> flick_names() {
  static constexpr auto names =
      std::to_array<std::string_view>({"move:forward", "move:right", "move:back", "move:left"});
  return names;
}

std::span<const std::string_view> trigger_names() {
  static constexpr auto names = std::to_array<std::string_view>({"tag",
                                                                 "sequence",
                                                                 "press",
                                                                 "tap",
                                                                 "release",
                                                                 "charge",
                                                                 "hold",
                                                                 "free",
                                                                 "ledge",
                                                                 "land",
                                                                 "fall",
                                                                 "move",
                                                                 "stop",
                                                                 "no_tag",
                                                                 "death_front",
                                                                 "death_back",
                                                                 "launch_front",
                                                                 "launch_back",
                                                                 "air_hit",
                                                                 "knockdown_front",
                                                                 "knockdown_back",
                                                                 "hit_front",
                                                                 "hit_back",
                                                                 "guard_break",
                                                                 "parried",
                                                                 "recoil_front",
                                                                 "recoil_back",
                                                                 "parry_success",
                                                                 "guard_success"});
  return names;
}

}  // namespace riposte::pack
