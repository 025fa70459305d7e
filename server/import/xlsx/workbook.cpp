#include "import/xlsx/workbook.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "import/sheets/layout.hpp"
#include "pack/limits.hpp"
#include "pack/load/read_sheets.hpp"

namespace riposte::import {
namespace {

/// Until `visit(cell, place)` gives false. A row or a cell that does not say where it is follows the one before.
template <class Visit>
void for_each_cell(pugi::xml_node worksheet, Visit visit) {
  Place place;
  for (const pugi::xml_node row : children_named(child_named(worksheet, "sheetData"), "row")) {
    place = {row.attribute("r").as_ullong(place.row + 1), 0};
    for (const pugi::xml_node cell : row) {
      if (local_name(cell.name()) != "c") continue;
      place.column = parse_place(cell.attribute("r").value()).value_or(place).column;
      if (!visit(cell, place)) return;
      ++place.column;
    }
  }
}

}  // namespace

Result<Workbook> Workbook::open(const std::filesystem::path& file, const std::string& name) {
  Result<Package> package = Package::open(file);
  if (!package) return package.error();
  Workbook book(file, *std::move(package));
  if (const Result<> read = book.read_main_part(); !read) return read.error();
  const auto is_table = [](const Sheet& sheet) { return pack::find_table(sheet.table) != nullptr; };
  if (!book.sheets_.empty() && pack::find_table(name) != nullptr && std::ranges::none_of(book.sheets_, is_table))
    book.sheets_.front().table = name;
  return book;
}

Result<> Workbook::read_main_part() {
  const Error other_format{"is not an xlsx workbook; save it as .xlsx"};
  std::string main_part = "xl/workbook.xml";
  if (const auto roots = package_.relationships_of("")) {
    for (const auto& entry : *roots) {
      if (entry.second.kind == "officeDocument") main_part = entry.second.part;
    }
  }
  if (!package_.has(main_part) || main_part.ends_with(".bin")) return other_format;
  const Result<Xml> main = package_.read(main_part);
  if (!main) return main.error();
  const pugi::xml_node book = (*main)->document_element();
  if (local_name(book.name()) != "workbook") return other_format;
  auto related = package_.relationships_of(main_part);
  if (!related) return related.error();
  cells_.read_book(book);
  for (const auto& entry : *related) {
    const bool is_styles = entry.second.kind == "styles";
    if (!is_styles && entry.second.kind != "sharedStrings") continue;
    const Result<Xml> part = package_.read(entry.second.part);
    if (!part) return part.error();
    is_styles ? cells_.read_styles((*part)->document_element()) : cells_.read_strings((*part)->document_element());
  }
  for (const pugi::xml_node sheet : children_named(child_named(book, "sheets"), "sheet")) {
    const std::string name = pack::header_name(sheet.attribute("name").value());
    const auto id = sheet.find_attribute([](pugi::xml_attribute each) { return local_name(each.name()) == "id"; });
    const Relationship& link = (*related)[id.value()];
    // WPS keeps pictures in a hidden sheet of its own.
    if (!is_note(name) && link.kind != "chartsheet" && !name.starts_with("wpsreserved_"))
      sheets_.push_back({name, link.part});
  }
  return Done{};
}

Result<Grid> Workbook::read(const Sheet& sheet) {
  const Result<Xml> xml = package_.read(sheet.part);
  if (!xml) return xml.error();
  Grid grid{file_.string(), sheet.table};
  read_rows((*xml)->document_element(), grid);
  for (const Area& merged : merged_areas((*xml)->document_element())) fill(merged, grid);
  if (bytes_placed_ > pack::max_workbook_bytes)
    return Error{fmt::format("has more than {} bytes of text in its cells", pack::max_workbook_bytes)};
  if (!grid.fault.empty()) grid.rows.clear();
  return grid;
}

/// False once a limit is passed. Blank cells before it count too, as they take room.
bool Workbook::place(GridCell cell, GridRow& row, std::size_t column, Grid& grid) {
  if (column >= pack::max_columns || grid.rows.size() > pack::max_table_rows + 2 * pack::max_title_rows) {
    grid.fault = pack::too_large_a_table();
    grid.fault_row = row.number;
    return false;
  }
  const std::size_t width = std::max(row.cells.size(), column + 1);
  bytes_placed_ += cell.text.size() + 4 * std::max<std::size_t>(1, width - row.cells.size());
  row.cells.resize(width);
  row.cells[column] = std::move(cell);
  return bytes_placed_ <= pack::max_workbook_bytes;
}

void Workbook::read_rows(pugi::xml_node worksheet, Grid& grid) {
  for_each_cell(worksheet, [&](pugi::xml_node node, Place at) {
    GridCell cell = cells_.read(node);
    if (cell.text.empty()) return true;
    if (grid.rows.empty() || grid.rows.back().number != at.row) grid.rows.push_back({at.row});
    return place(std::move(cell), grid.rows.back(), at.column, grid);
  });
  std::ranges::stable_sort(grid.rows, {}, &GridRow::number);
}

/// Each of its cells gets the value that the whole shows, in the rows that have anything else. What is hidden under
/// the merge is lost.
void Workbook::fill(const Area& merged, Grid& grid) {
  auto row = std::ranges::lower_bound(grid.rows, merged.first.row, {}, &GridRow::number);
  const bool is_shown =
      row != grid.rows.end() && row->number == merged.first.row && merged.first.column < row->cells.size();
  const GridCell shown = is_shown ? row->cells[merged.first.column] : GridCell{};
  for (; row != grid.rows.end() && row->number <= merged.last.row; ++row) {
    const std::size_t end = shown.text.empty() ? row->cells.size() : pack::max_columns;
    bytes_placed_ += 1;
    for (std::size_t column = merged.first.column; column <= merged.last.column && column < end; ++column)
      place(shown, *row, column, grid);
    if (bytes_placed_ > pack::max_workbook_bytes) return;
  }
}

}  // namespace riposte::import
