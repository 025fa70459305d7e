#include "import/edit_plan.hpp"

#include <algorithm>
#include <set>

#include "import/layers.hpp"
#include "import/layout.hpp"

namespace riposte::import {
namespace {

using Identities = std::set<std::vector<std::string>>;

Identities identities_in(const pack::Table& described, const pack::SourceTable& table) {
  Identities identities;
  for (const pack::SourceRow& row : table.rows) {
    identities.insert(identity_of(described, [&](std::string_view column) -> std::string_view {
      const auto& names = table.header.cells;
      return row.cells.at(static_cast<std::size_t>(std::ranges::find(names, column) - names.begin()));
    }));
  }
  return identities;
}

/// Where each of the table's columns is. Those that the sheet lacks are added past everything else.
std::vector<std::size_t> place_columns(const Grid& grid, const Layout& layout, const pack::SourceTable& table,
                                       EditPlan& plan) {
  std::size_t width = 0;
  for (const GridRow& row : grid.rows) width = std::max(width, row.cells.size());
  std::vector<std::size_t> places;
  for (const std::string& column : table.header.cells) {
    places.push_back(layout.place_of(column).value_or(width));
    if (places.back() < width) continue;
    auto& header = plan.rows.try_emplace(layout.header().number, layout.header().cells).first->second;
    header.resize(++width);
    header.back().text = column;
  }
  return places;
}

}  // namespace

Result<EditPlan> plan_edit(const Grid& grid, const pack::SourceTable& table) {
  const pack::Table& described = *pack::find_table(table.name);
  if (!grid.fault.empty()) return Error{grid.fault};
  EditPlan plan;
  if (grid.rows.empty()) {
    Grid headed = grid;
    GridRow& header = headed.rows.emplace_back(GridRow{1});
    for (const std::string& column : table.header.cells) header.cells.push_back({column});
    Result<EditPlan> fresh = plan_edit(headed, table);
    if (fresh) fresh->rows[1] = header.cells;
    return fresh;
  }
  const Layout layout(described, grid);
  if (columns_named(described, layout.header()) == 0) return Error{"has no header for the table " + table.name};
  plan.decimal_mark = layout.notation().decimal_mark();
  const std::vector<std::size_t> places = place_columns(grid, layout, table, plan);

  const Identities given = identities_in(described, table);
  std::vector<std::size_t> vacant;
  for (const GridRow* row : layout.data()) {
    const auto cell = [&](std::string_view column) { return layout.text_in(*row, column); };
    if (!given.contains(identity_of(described, cell))) continue;
    vacant.push_back(row->number);
    std::vector<GridCell>& cells = plan.rows[row->number] = row->cells;
    for (std::size_t place = 0; place < std::min(cells.size(), layout.header().cells.size()); ++place) {
      if (!is_note(layout.header().cells[place].text)) cells[place] = {};
    }
  }
  for (std::size_t next = grid.rows.back().number; vacant.size() < table.rows.size();) vacant.push_back(++next);
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    std::vector<GridCell>& cells = plan.rows[vacant[i]];
    cells.resize(std::max(cells.size(), std::ranges::max(places) + 1));
    for (std::size_t column = 0; column < places.size(); ++column) {
      const auto type = std::ranges::find(described.columns, table.header.cells[column], &pack::Column::name)->type;
      cells[places[column]] = {table.rows[i].cells[column], pack::is_numeric(type) ? CellKind::number : CellKind::text};
    }
  }
  return plan;
}

}  // namespace riposte::import
