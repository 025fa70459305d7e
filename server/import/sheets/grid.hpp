#pragma once

#include <cstdint>
#include <string>
#include <vector>

// A sheet as its file holds it, with its titles and notes, before anything is made of it.

namespace riposte::import {

enum class CellKind : std::uint8_t {
  text,
  number,   ///< Stored as one. Its text has a decimal point, and ends in % if it is shown so.
  date,     ///< Stored as a number, and shown as a date or a time.
  error,    ///< A formula that failed.
  unsaved,  ///< A formula with no saved value.
};

struct GridCell {
  std::string text;  ///< Trimmed.
  CellKind kind = CellKind::text;
};

struct GridRow {
  std::size_t number = 0;       ///< From 1.
  std::vector<GridCell> cells;  ///< Up to the last that is not blank.
};

struct Grid {
  std::string file;
  std::string table;
  char separator = ',';       ///< It hints at how numbers are written.
  std::vector<GridRow> rows;  ///< Without the blank ones.
  std::string fault;          ///< Why it was not read to its end.
  std::size_t fault_row = 0;
};

}  // namespace riposte::import
