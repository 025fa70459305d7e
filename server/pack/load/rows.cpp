#include "pack/load/rows.hpp"

#include <algorithm>

#include "core/ensure.hpp"

namespace riposte::pack {

std::string_view Row::text(std::string_view column) const { return text_at(table->index_of(column)); }

Decimal Row::decimal(std::string_view column) const { return parse_decimal(text(column)).value_or(Decimal{}); }

std::vector<const Row*> sorted_rows(std::span<const Row> rows) {
  std::vector<const Row*> sorted;
  for (const Row& row : rows) sorted.push_back(&row);
  if (rows.size() < 2) return sorted;
  for (const Column& column : rows.front().table->columns) {
    if (column.order == Order::none) continue;
    const int sign = column.order == Order::rising ? 1 : -1;
    std::ranges::stable_sort(sorted, {}, [&](const Row* row) { return sign * row->decimal(column.name).raw; });
  }
  return sorted;
}

std::string_view Sheet::column_name(std::size_t column) const {
  const std::size_t described = table->columns.size();
  return column < described ? table->columns[column].name : client_columns.at(column - described);
}

std::span<const Row> Sheet::starting_with(std::string_view first, std::string_view second) const {
  using Key = std::pair<std::string_view, std::string_view>;
  const auto found = std::ranges::equal_range(rows, Key{first, second}, {}, [&](const Row& row) {
    return Key{row.cells[0], second.empty() ? second : row.cells[1]};
  });
  return {found.begin(), found.end()};
}

const Sheet& Sheets::operator[](std::string_view table) const {
  const Table* described = find_table(table);
  ensure(described != nullptr, "there is such a table");
  return all.at(static_cast<std::size_t>(std::distance(all_tables().data(), described)));
}

}  // namespace riposte::pack
