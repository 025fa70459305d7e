#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/fixed.hpp"
#include "pack/schema/tables.hpp"
#include "sim/collision/level.hpp"

namespace riposte::pack {

/// Where some rows were written, as their SourceTable says.
struct Origin {
  std::string file;
  std::string shorthand;
  std::size_t order = 0;  ///< Among the source's tables.
  bool is_stored = false;
  std::vector<std::string> inherited_columns;
};

/// A row whose cells are canonical text: one spelling for each value, and blank for a default.
struct Row {
  const Table* table = nullptr;
  std::size_t number = 0;          ///< In its source.
  std::vector<std::string> cells;  ///< The table's columns, then its sheet's client columns.
  bool is_valid = true;            ///< If not, a cell was refused and left blank.
  std::shared_ptr<const Origin> origin;
  std::vector<std::string> values;  ///< Beside the cells, if any is a formula of constants: what that comes to.

  /// The cell, or the column's default, or what a formula of constants comes to. The column must exist.
  std::string_view text(std::string_view column) const;
  std::string_view text_at(std::size_t i) const {
    return values.empty() || values[i].empty() ? written_at(i) : values[i];
  }
  /// Likewise, with a formula as it was written.
  std::string_view written(std::string_view column) const { return written_at(table->index_of(column)); }
  std::string_view written_at(std::size_t i) const { return cells[i].empty() ? table->columns[i].fallback : cells[i]; }
  /// Whether it is a formula that is worked out in play. As a number it is then 0.
  bool varies(std::string_view column) const { return is_formula((*table)[column], text(column)); }
  bool may_be_positive(std::string_view column) const { return varies(column) || decimal(column).raw > 0; }
  /// A blank cell with no default is 0.
  Decimal decimal(std::string_view column) const;
  std::int32_t whole(std::string_view column) const { return static_cast<std::int32_t>(decimal(column).whole_part()); }
  bool flag(std::string_view column) const { return whole(column) != 0; }
  bool has(std::string_view column) const { return !text(column).empty(); }
  /// Whether the cell itself is filled, and not left to the column's default.
  bool sets(std::string_view column) const { return !cells.at(table->index_of(column)).empty(); }
  Fixed fixed(std::string_view column) const { return Fixed::from(decimal(column)); }
};

/// Rows of one table, by the column that `sorts` it if there is one, and otherwise as they are.
std::vector<const Row*> sorted_rows(std::span<const Row> rows);

/// One table's rows, sorted by their cells. So those of a table with an id are sorted by it.
struct Sheet {
  const Table* table = nullptr;
  std::vector<std::string> client_columns;  ///< Sorted.
  std::vector<Row> rows;
  bool incomplete = false;                ///< Rows or their ids may be missing, so references to them cannot be judged.
  std::shared_ptr<const void> own_table;  ///< Keeps `table`, if that has columns for the pack's stats.
  std::vector<std::string> files_lacking_rows;  ///< Of its sources that `lacks_rows`.

  std::size_t width() const { return table->columns.size() + client_columns.size(); }
  std::string_view column_name(std::size_t column) const;
  /// The rows whose first cells are `first`, and `second` if it is given.
  std::span<const Row> starting_with(std::string_view first, std::string_view second = {}) const;
};

using Levels = std::map<std::string, std::shared_ptr<const sim::Level>, std::less<>>;

/// A sheet for each of `all_tables()`, in that order.
struct Sheets {
  std::vector<Sheet> all;
  Levels levels;  ///< Those that arenas name, as far as they have been found.

  /// The table must exist.
  const Sheet& operator[](std::string_view table) const;
};

}  // namespace riposte::pack
