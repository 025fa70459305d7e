#pragma once

#include <algorithm>

#include "core/ensure.hpp"
#include "core/ids.hpp"
#include "pack/load/rows.hpp"

// From rows to the simulation's records, as each column's description binds it.

namespace riposte::pack {

struct Linker;
class Names;

/// What some conversions need beyond their cell.
struct Context {
  const Linker* linker = nullptr;
  Ticks state_ticks = 0;          ///< Of the state that the row belongs to.
  const Names* routes = nullptr;  ///< Of its arena.
};

/// A cell that is not blank, or a column's default.
struct Cell {
  const Row& row;
  const Column& column;
  std::string_view text;
  const Context& context;

  Decimal decimal() const { return parse_decimal(text).value_or(Decimal{}); }
  Fixed fixed() const { return Fixed::from(decimal()); }
  const Linker& linker() const {
    ensure(context.linker != nullptr, "a table with names or seconds is read with a linker");
    return *context.linker;
  }
};

/// Stores each cell in the members that it is bound to, from left to right. A blank cell whose column has no default
/// leaves them as they are in `record`.
template <class Record>
Record read_record(const Row& row, const Context& context = {}, Record record = {}) {
  for (std::size_t i = 0; i < row.table->columns.size(); ++i) {
    const Cell cell{row, row.table->columns[i], row.text_at(i), context};
    for (const Binding& binding : cell.column.bindings) {
      ensure(*binding.record == typeid(Record), "a table's columns are all bound to the record that it is read as");
      if (!cell.text.empty()) binding.store(cell, &record);
    }
  }
  return record;
}

/// In the order of `sorted_rows`.
template <class Record>
std::vector<Record> read_records(std::span<const Row> rows, const Context& context = {}) {
  std::vector<Record> records;
  for (const Row* row : sorted_rows(rows)) records.push_back(read_record<Record>(*row, context));
  return records;
}

}  // namespace riposte::pack
