#include "pack/load/source_cells.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pack/load/cells.hpp"

namespace riposte::pack {
namespace {

std::size_t place_in_header(const SourceTable& table, std::string_view column) {
  const std::vector<std::string>& names = table.header.cells;
  const auto is_it = [&](const std::string& name) { return name == column || header_name(name) == column; };
  return static_cast<std::size_t>(std::ranges::find_if(names, is_it) - names.begin());
}

}  // namespace

std::string_view cell_of(const SourceTable& table, const SourceRow& row, std::string_view column) {
  const std::size_t place = place_in_header(table, column);
  return place < std::min(table.header.cells.size(), row.cells.size()) ? trimmed(row.cells[place]) : "";
}

CellsByColumn cells_of(const SourceTable& table, const SourceRow& row) {
  CellsByColumn cells;
  for (std::size_t place = 0; place < table.header.cells.size(); ++place) {
    if (std::string column = header_name(table.header.cells[place]); !column.empty())
      cells.emplace_back(std::move(column), place < row.cells.size() ? trimmed(row.cells[place]) : "");
  }
  return cells;
}

std::set<std::string> values_in(const std::vector<SourceTable>& tables, std::string_view name,
                                std::string_view column) {
  std::set<std::string> values;
  for (const SourceTable& table : tables) {
    if (table.name != name) continue;
    for (const SourceRow& row : table.rows) values.emplace(cell_of(table, row, column));
  }
  return values;
}

void set_cell(SourceTable& table, SourceRow& row, const std::string& column, std::string text) {
  std::vector<std::string>& header = table.header.cells;
  std::size_t place = place_in_header(table, column);
  if (place == header.size()) {
    // A stray cell under no header must not be taken for one of the new column.
    for (const SourceRow& each : table.rows) place = std::max(place, each.cells.size());
    header.resize(place + 1);
    header.back() = column;
    for (SourceRow& each : table.rows) each.cells.resize(header.size());
  }
  row.cells.resize(std::max(row.cells.size(), header.size()));
  row.cells[place] = std::move(text);
}

SourceRow& add_row(SourceTable& table, const CellsByColumn& cells) {
  SourceRow& row = table.rows.emplace_back(SourceRow{table.rows.size() + 2});
  for (const auto& [column, text] : cells) set_cell(table, row, column, text);
  return row;
}

}  // namespace riposte::pack
