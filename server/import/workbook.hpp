#pragma once

#include "import/xlsx_cells.hpp"

namespace riposte::import {

/// An xlsx file, opened for its tables. Errors continue a sentence about the file.
class Workbook {
 public:
  struct Sheet {
    std::string table;  ///< What its name says that it is.
    std::string part;
  };

  /// `name` is the file's. If that is a table's and no sheet's is, the first sheet is that table.
  static Result<Workbook> open(const std::filesystem::path& file, const std::string& name);

  /// Without those that are notes.
  const std::vector<Sheet>& sheets() const { return sheets_; }
  Result<Grid> read(const Sheet& sheet);

  Package& package() { return package_; }
  /// The part that lists the sheets.
  const std::string& main_part() const { return main_part_; }

 private:
  Workbook(std::filesystem::path file, Package package) : file_(std::move(file)), package_(std::move(package)) {}

  Result<> read_main_part();
  void read_rows(pugi::xml_node worksheet, Grid& grid);
  void fill(const Area& merged, Grid& grid);
  bool place(GridCell cell, GridRow& row, std::size_t column, Grid& grid);

  std::filesystem::path file_;
  Package package_;
  std::string main_part_;
  std::vector<Sheet> sheets_;
  CellReader cells_;
  std::size_t bytes_placed_ = 0;
};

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

}  // namespace riposte::import
