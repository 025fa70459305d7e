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

/// With the table's own cells blank.
std::vector<GridCell> notes_in(const GridRow& row, const GridRow& header) {
  std::vector<GridCell> cells = row.cells;
  for (std::size_t place = 0; place < std::min(cells.size(), header.cells.size()); ++place) {
    if (!is_note(header.cells[place].text)) cells[place] = {};
  }
  return cells;
}

/// By place, what all the rows say alike, such as a `stop_distance`. A curve would bend the new motion, so it is left.
std::map<std::size_t, GridCell> shared_cells(const Layout& layout, const std::vector<const GridRow*>& rows) {
  std::map<std::size_t, GridCell> shared;
  const std::vector<GridCell>& header = layout.header().cells;
  for (std::size_t place = 0; !rows.empty() && place < std::min(header.size(), rows[0]->cells.size()); ++place) {
    const GridCell& cell = rows[0]->cells[place];
    const auto agrees = [&](const GridRow* row) {
      return place < row->cells.size() && row->cells[place].text == cell.text;
    };
    if (!is_note(header[place].text) && layout.place_of("curve") != place && std::ranges::all_of(rows, agrees))
      shared[place] = cell;
  }
  return shared;
}

/// For a file or a sheet that has no header yet.
Result<EditPlan> plan_first_rows(Grid grid, const pack::SourceTable& table) {
  GridRow& header = grid.rows.emplace_back(GridRow{1});
  for (const std::string& column : table.header.cells) header.cells.push_back({column});
  Result<EditPlan> plan = plan_edit(grid, table);
  if (plan) plan->rows[1] = header.cells;
  return plan;
}

}  // namespace

Result<EditPlan> plan_edit(const Grid& grid, const pack::SourceTable& table) {
  const pack::Table& described = *pack::find_table(table.name);
  if (!grid.fault.empty()) return Error{grid.fault};
  EditPlan plan;
  if (grid.rows.empty() && table.rows.empty()) return plan;
  if (grid.rows.empty()) return plan_first_rows(grid, table);
  const Layout layout(described, grid);
  if (columns_named(described, layout.header()) == 0) return Error{"has no header for the table " + table.name};
  plan.decimal_mark = layout.notation().decimal_mark();
  const auto places = table.rows.empty() ? std::vector<std::size_t>() : place_columns(grid, layout, table, plan);

  const Identities given = identities_in(described, table);
  std::vector<std::size_t> vacant;
  std::vector<const GridRow*> old;
  for (const GridRow* row : layout.data()) {
    const auto cell = [&](std::string_view column) { return layout.text_in(*row, column); };
    if (table.imported_arena.empty() ? !given.contains(identity_of(described, cell)) : !is_imported(table, cell))
      continue;
    vacant.push_back(row->number);
    old.push_back(row);
    plan.rows[row->number] = notes_in(*row, layout.header());
  }
  for (std::size_t next = grid.rows.back().number; vacant.size() < table.rows.size();) vacant.push_back(++next);
  const std::map<std::size_t, GridCell> kept =
      shared_cells(layout, table.imported_arena.empty() ? old : decltype(old)());
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    std::vector<GridCell>& cells = plan.rows[vacant[i]];
    cells.resize(std::max({cells.size(), std::ranges::max(places) + 1, kept.empty() ? 0 : kept.rbegin()->first + 1}));
    for (const auto& entry : kept) cells[entry.first] = entry.second;
    for (std::size_t column = 0; column < places.size(); ++column) {
      const auto type = std::ranges::find(described.columns, table.header.cells[column], &pack::Column::name)->type;
      cells[places[column]] = {table.rows[i].cells[column], pack::is_numeric(type) ? CellKind::number : CellKind::text};
    }
  }
  return plan;
}

}  // namespace riposte::import
