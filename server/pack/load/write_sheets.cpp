#include "pack/load/write_sheets.hpp"

#include <algorithm>

namespace riposte::pack {
namespace {

std::vector<const Row*> in_source_order(const Sheet& sheet) {
  std::vector<const Row*> rows;
  rows.reserve(sheet.rows.size());
  for (const Row& row : sheet.rows) rows.push_back(&row);
  std::ranges::stable_sort(rows, {}, [](const Row* row) { return std::pair{row->origin->order, row->number}; });
  return rows;
}

}  // namespace

std::vector<SourceTable> write_sheets(const Sheets& sheets) {
  std::vector<SourceTable> tables;
  for (const Sheet& sheet : sheets.all) {
    SourceTable& table = tables.emplace_back();
    table.name = sheet.table->name;
    for (std::size_t i = 0; i < sheet.width(); ++i) table.header.cells.emplace_back(sheet.column_name(i));
    for (const Row* row : in_source_order(sheet)) {
      SourceRow& written = table.rows.emplace_back(SourceRow{row->number, row->cells});
      for (std::size_t i = 0; i < sheet.table->columns.size(); ++i) {
        if (written.cells[i].empty()) written.cells[i] = sheet.table->columns[i].fallback;
      }
    }
  }
  return tables;
}

}  // namespace riposte::pack
