#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "core/decimal.hpp"

// The one description of the tables. It drives reading, checking, compiling, importing and exporting, and both
// schema/pack.sql and docs/reference/tables.md are printed from it.

namespace riposte::pack {

enum class Type : std::uint8_t {
  id,       ///< Text that names a row. It cannot be a reserved word.
  name,     ///< Text that names something with no row of its own, such as a slot or a cue.
  names,    ///< Names between spaces, in no order.
  text,     ///< Anything.
  choice,   ///< One of the column's `words`.
  trigger,  ///< Such as `press:attack`.
  steps,    ///< The steps of a sequence, between spaces.
  decimal,
  whole,
  flag,  ///< 0 or 1.
};

constexpr bool is_numeric(Type type) { return type >= Type::decimal; }

struct Cell;

/// Stores a cell in a member of one type of record.
struct Binding {
  const std::type_info* record = nullptr;
  std::function<void(const Cell&, void* record)> store;
};

enum class Order : std::uint8_t { none, rising, falling };

struct Column {
  std::string_view name;
  Type type{};
  bool required = false;
  std::string_view fallback;  ///< What a blank cell means, in canonical text.
  Decimal least;
  Decimal most;
  /// The table whose id a cell gives. A state is looked up in the row's moveset.
  std::string_view refers;
  /// The choices, or the names allowed; or for a reference, the reserved words that it takes besides. `@` stands for
  /// any group.
  std::vector<std::string_view> words;
  std::string_view about;
  bool is_percentage = false;  ///< It counts in hundredths, so `25%` is 25 here and not 0.25.
  /// Another column of the row that it may not be under, and the words for when it is.
  struct {
    std::string_view column;
    std::string_view fault;
  } floor;
  Order order{};
  std::vector<Binding> bindings;
};

struct Table {
  std::string_view name;
  std::string_view about;
  /// How many of the first columns tell one row from another. With 0, rows may repeat.
  std::size_t key_columns = 0;
  std::vector<Column> columns;

  std::optional<std::size_t> find(std::string_view column) const;
  /// For these two, the column must exist.
  std::size_t index_of(std::string_view column) const;
  const Column& operator[](std::string_view column) const { return columns[index_of(column)]; }
  /// The table whose ids are in the first column.
  std::string_view owner() const { return columns.front().refers.empty() ? name : columns.front().refers; }
};

/// Columns that start with this hold text for clients, in any table.
inline constexpr std::string_view client_prefix = "client_";

std::span<const Table> all_tables();
const Table* find_table(std::string_view name);

/// The keys of the `settings` table, each described like a column.
const Table& setting_keys();

}  // namespace riposte::pack
