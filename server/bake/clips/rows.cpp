#include "bake/clips/rows.hpp"

#include <fmt/core.h>

#include "bake/clips/bake.hpp"
#include "core/text.hpp"
#include "pack/limits.hpp"
#include "pack/load/cells.hpp"

namespace riposte::bake {

std::string cell_text(double value) {
  return to_string(Decimal{std::llround(std::clamp(value, -1e12, 1e12) * Decimal::scale)});
}

double number_in(const pack::Row& row, std::string_view column) {
  return static_cast<double>(row.decimal(column).raw) / Decimal::scale;
}

void append_row(pack::SourceTable& table, std::vector<std::string> cells) {
  table.rows.push_back({table.rows.size() + 2, std::move(cells)});
}

pack::SourceTable track_table() {
  return {.name = "track_keys",
          .header = {1, {"track", "time", "base_x", "base_y", "base_z", "tip_x", "tip_y", "tip_z"}}};
}

void add_track(pack::SourceTable& table, const std::string& track, const std::vector<Key>& keys) {
  for (const Key& key : keys) {
    std::vector<std::string> cells{track, to_string(key.time)};
    for (const Point& point : {key.blade.base, key.blade.tip})
      cells.insert(cells.end(), {cell_text(point.x), cell_text(point.y), cell_text(point.z)});
    append_row(table, std::move(cells));
  }
}

Result<> check_cells(const pack::SourceTable& table) {
  if (table.rows.size() > pack::max_table_rows) {
    return Error{fmt::format("needs {} rows of {}, and a table can have {}; bake fewer bones or fewer states",
                             table.rows.size(), table.name, pack::max_table_rows)};
  }
  const pack::Table& described = *pack::find_table(table.name);
  for (std::size_t i = 0; i < table.header.cells.size(); ++i) {
    const pack::Column& column = described[table.header.cells[i]];
    for (const pack::SourceRow& row : table.rows) {
      const std::string& cell = row.cells[i];
      if (cell.empty()) continue;
      const auto read = pack::read_cell(column, cell);
      if (read) continue;
      if (!pack::is_numeric(column.type))
        return Error{fmt::format("gives the {} {}, which {}", column.name, in_quotes(cell), read.error().message)};
      return Error{fmt::format("gives {} {}, which {}; if its unit is not the metre, give --scale", column.name, cell,
                               read.error().message)};
    }
  }
  return Done{};
}

}  // namespace riposte::bake
