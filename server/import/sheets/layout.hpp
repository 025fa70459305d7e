#pragma once

#include <span>

#include "core/text.hpp"
#include "import/sheets/grid.hpp"
#include "import/sheets/notation.hpp"
#include "pack/load/source.hpp"

// Finds the table in a designer's sheet: its header, its notes and its data.

namespace riposte::import {

/// Whether a file, sheet, column or row that starts with this text is only a note.
bool is_note(std::string_view text);

/// A note that starts so says that its table is meant to be empty.
inline constexpr std::string_view no_rows_note = "# no rows";

/// How many of the table's columns the row names.
std::size_t columns_named(const pack::Table& table, const GridRow& row);

class Layout {
 public:
  /// The grid must have a row, and outlive this.
  Layout(const pack::Table& table, const Grid& grid);

  const GridRow& header() const { return grid_.rows[header_]; }
  /// Those below the header that are neither notes nor blank.
  const std::vector<const GridRow*>& data() const { return data_; }
  const Notation& notation() const { return notation_; }
  /// Where the column of this name is.
  std::optional<std::size_t> place_of(std::string_view name) const;
  std::string_view text_in(const GridRow& row, std::string_view name) const;

  /// With numbers made plain, and columns of notes blank.
  pack::SourceTable to_table(pack::Problems& problems) const;

 private:
  struct Heading {
    std::string name;
    const pack::Column* column = nullptr;
    bool is_note = false;
  };

  /// A choice, in the case in which the tables' description has it.
  std::string word_in(const GridRow& row, std::string_view name) const {
    return ascii_lower(pack::narrowed(text_in(row, name)));
  }
  std::optional<pack::Column> numeric_column(const GridRow& row, std::size_t place) const;
  Result<std::string, pack::Refusal> read(const GridRow& row, std::size_t place) const;
  bool is_data(const GridRow& row) const;
  bool ends_in_totals() const;
  bool is_stray(const GridRow& row) const;
  std::size_t checked_cells(const GridRow& row) const;
  bool reads_well(const GridRow& row) const;

  const pack::Table& table_;
  const Grid& grid_;
  std::size_t header_ = 0;
  std::vector<Heading> headings_;
  std::vector<const GridRow*> data_;
  Notation notation_;
};

/// Adds the grid's table to `source`, with any transitions that it has in shorthand, and its problems.
void add_table(const Grid& grid, pack::Source& source);

}  // namespace riposte::import
