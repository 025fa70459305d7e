#pragma once

#include <optional>

#include "import/sheets/grid.hpp"
#include "import/xlsx/package.hpp"

// What a worksheet's cells hold, by the workbook's shared strings and number formats (ECMA-376, part 1, 18.3 and 18.8).

namespace riposte::import {

struct Place {
  std::size_t row = 0;     ///< From 1.
  std::size_t column = 0;  ///< From 0.
};

/// Such as `C7`.
std::optional<Place> parse_place(std::string_view text);

struct Area {
  Place first;
  Place last;
};

std::vector<Area> merged_areas(pugi::xml_node worksheet);

/// Text that XML cannot hold is written `_x000D_`, so text of that shape needs the same treatment.
std::string escaped_for_cell(std::string_view text);

class CellReader {
 public:
  void read_book(pugi::xml_node workbook);
  void read_strings(pugi::xml_node table);
  void read_styles(pugi::xml_node styles);

  GridCell read(pugi::xml_node cell) const;

 private:
  enum class CellFormat : std::uint8_t { plain, percentage, date };

  static CellFormat look_of(std::string_view code);
  GridCell read_number(std::string_view text, std::size_t style) const;

  std::vector<std::string> strings_;
  std::vector<CellFormat> looks_;  ///< By style.
  bool counts_from_1904_ = false;
  bool is_uncalculated_ = false;
};

}  // namespace riposte::import
