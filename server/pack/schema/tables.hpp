#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "core/decimal.hpp"
#include "pack/formula/place.hpp"

// The one description of the tables. It drives reading, checking, compiling, importing and exporting, and both
// schema/pack.sql and docs/reference/tables.md are printed from it.

namespace riposte::pack {

enum class Type : std::uint8_t {
  id,         ///< Text that names a row. It cannot be a reserved word.
  name,       ///< Text that names something with no row of its own, such as a slot or a cue.
  names,      ///< Names between spaces, in no order.
  text,       ///< Anything.
  file,       ///< A path under the pack's folder, that ends in one of the column's `words`.
  choice,     ///< One of the column's `words`.
  trigger,    ///< Such as `press:attack`.
  steps,      ///< The steps of a sequence, between spaces.
  condition,  ///< A formula that is true or false.
  formula,    ///< One that is a number, and that is always worked out in play.
  decimal,
  whole,
  flag,  ///< 0 or 1.
};

constexpr bool is_numeric(Type type) { return type >= Type::decimal; }

struct Cell;
struct Row;
struct Sheets;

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
  /// What a formula here may name. If it is not set, only constants.
  std::function<Place(const Row&, const Sheets&)> place;
  bool is_plain = false;  ///< It takes a number and no formula, as every key does.
  bool is_open = false;   ///< A choice that also takes the ids of `stats`, which only the whole pack can check.
  bool is_shown = false;  ///< Clients are sent its text, as they are that of a `client_` column.
};

constexpr bool takes_formulas(Type type) { return type >= Type::condition && type != Type::flag; }

/// For a cell's canonical text.
inline bool is_formula(const Column& column, std::string_view text) {
  return takes_formulas(column.type) && !text.empty() && (!is_numeric(column.type) || !parse_decimal(text));
}

struct Table {
  std::string_view name;
  std::string_view about;
  /// How many of the first columns tell one row from another. With 0, rows may repeat.
  std::size_t key_columns = 0;
  std::vector<Column> columns;
  std::size_t stat_columns = 0;  ///< How many of the last are for one pack's own stats.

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

/// What a column of `attributes` is like that has the name of one of the pack's stats.
const Column& stat_column();

/// For a reader that has not seen the pack's `stats`: whether a column that the table does not list may be one of them.
inline bool may_be_stat(const Table& table, std::string_view name) {
  return table.name == "attributes" && !name.empty() && !name.starts_with(client_prefix) && !table.find(name);
}

/// The keys of the `settings` table, each described like a column.
const Table& setting_keys();

}  // namespace riposte::pack
