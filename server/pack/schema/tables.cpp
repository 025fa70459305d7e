#include "pack/schema/tables.hpp"

#include <algorithm>

#include "core/ensure.hpp"
#include "pack/schema/columns.hpp"

namespace riposte::pack {

using namespace columns;

namespace {

Column camera() {
  Column column = choice("camera", {"orbit", "shoulder", "first_person", "top_down", "side"},
                         "Where the browser client puts a player's [camera](content/looks.md#the-camera).")
                      .shown();
  column.fallback = column.words.front();
  return column;
}

}  // namespace

std::optional<std::size_t> Table::find(std::string_view column) const {
  const auto found = std::ranges::find(columns, column, &Column::name);
  if (found == columns.end()) return std::nullopt;
  return static_cast<std::size_t>(found - columns.begin());
}

std::size_t Table::index_of(std::string_view column) const {
  const std::optional<std::size_t> index = find(column);
  if (!index) throw_bug("the table has this column");
  return *index;
}

std::span<const Table> all_tables() {
  static const std::vector<Table> tables = [] {
    std::vector<Table> all;
    for (const std::vector<Table>& some :
         {unit_tables(), moveset_tables(), body_tables(), skill_tables(), effect_tables(), item_tables(),
          formula_tables(), match_tables(), mode_tables(), look_tables()})
      all.insert(all.end(), some.begin(), some.end());
    for (Table& table : all) {
      for (Column& key : std::span(table.columns).first(table.key_columns)) key.is_plain = true;
    }
    return all;
  }();
  return tables;
}

const Table* find_table(std::string_view name) {
  const auto tables = all_tables();
  const auto found = std::ranges::find(tables, name, &Table::name);
  return found == tables.end() ? nullptr : &*found;
}

const Column& stat_column() {
  static const Column column = decimal("", "", signed_points, "One of the pack's stats. Blank: its `base`.");
  return column;
}

const Table& setting_keys() {
  using T = sim::Definitions;
  static const Table keys{
      .name = "settings",
      .columns = {
          decimal("input_buffer", "0.1", between(0, 60), "Seconds for which a press or a release stays usable.")
              .to(&T::input_buffer, ticks),
          whole("min_damage", "1", points, "The least damage of a hit.").to(&T::min_damage),
          decimal("gravity", "20", between(0, 1000), "Metres a second, each second.").to(&T::gravity, per_tick),
          decimal("hold_time", "0.25", positive_to(60),
                  "Seconds for which a button is down before it is a `charge` and no `tap`.")
              .to(&T::hold_time, ticks),
          decimal("combo_time", "1", positive_to(3600),
                  "Seconds outside a state that adds a step, after which a combo starts over.")
              .to(&T::combo_time, ticks),
          whole("max_attackers", "0", between(0, 10'000),
                "The most AI units that attack one target at once. With 0, no limit.")
              .to(&T::max_attackers),
          decimal("drop_time", "60", period, "Seconds that a dropped item lies there. With 0, for ever.")
              .to(&T::drop_time, ticks),
          decimal("max_rewind", "0.3", between(0, 1), "The most seconds by which lag compensation looks back.")
              .to(&T::max_rewind, ticks),
          decimal("assist_time", "10", between(0, 3600),
                  "Seconds after harming an enemy within which its death earns an assist. With 0, none does.")
              .to(&T::assist_time, ticks),
          flag("line_of_sight", "Whether a player is sent only the enemies that its team could see or hear.", "1")
              .to(&sim::SightSettings::walls_hide)
              .in(&T::sight),
          decimal("camera_distance", "6", between(0, 100), "The most metres from a unit's head to its player's camera.")
              .to(&sim::SightSettings::camera_distance)
              .in(&T::sight),
          decimal("hearing", "4", distance, "Metres within which a player hears any enemy, through walls.")
              .to(&sim::SightSettings::hearing)
              .in(&T::sight),
          decimal("noise_range", "15", distance, "Likewise, an enemy that releases a skill or lands a blow.")
              .to(&sim::SightSettings::noise_range)
              .in(&T::sight),
          camera(),
          reference("practice_unit", "units", "What a practice match gives its guests. Blank: the first unit by id."),
          reference("practice_opponent", "units", "What it sets against them. Blank: the same as `practice_unit`.")}};
  return keys;
}

}  // namespace riposte::pack
