#pragma once

#include "import/xlsx/xlsx_cells.hpp"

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

 private:
  Workbook(std::filesystem::path file, Package package) : file_(std::move(file)), package_(std::move(package)) {}

  Result<> read_main_part();
  void read_rows(pugi::xml_node worksheet, Grid& grid);
  void fill(const Area& merged, Grid& grid);
  bool place(GridCell cell, GridRow& row, std::size_t column, Grid& grid);

  std::filesystem::path file_;
  Package package_;
  std::vector<Sheet> sheets_;
  CellReader cells_;
  std::size_t bytes_placed_ = 0;
};

}  // namespace riposte::import
