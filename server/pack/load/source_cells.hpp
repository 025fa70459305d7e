#pragma once

#include <set>
#include <utility>

#include "pack/load/source.hpp"

// The cells of a table that has not been checked, by the names of their columns.

namespace riposte::pack {

using CellsByColumn = std::vector<std::pair<std::string, std::string>>;

/// Blank if the table has no such column.
std::string_view cell_of(const SourceTable& table, const SourceRow& row, std::string_view column);

/// Those under a header, blank ones too.
CellsByColumn cells_of(const SourceTable& table, const SourceRow& row);

/// All that one column holds, in the tables of that name.
std::set<std::string> values_in(const std::vector<SourceTable>& tables, std::string_view name, std::string_view column);

/// `row` is one of the table's. The table gains the column if it lacks that.
void set_cell(SourceTable& table, SourceRow& row, const std::string& column, std::string text);

/// Likewise.
SourceRow& add_row(SourceTable& table, const CellsByColumn& cells);

}  // namespace riposte::pack
