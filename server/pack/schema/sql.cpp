#include "pack/schema/sql.hpp"

#include <fmt/format.h>

#include "pack/schema/tables.hpp"

namespace riposte::pack {
namespace {

constexpr std::string_view sql_preface =
    R"(-- A pack's schema, as `riposte content tables --sql` prints it. A test holds it equal to the result of migrations/pack.
-- docs/reference/tables.md says what each column means.
--
-- Numbers are read as decimals with four places. Where a number may be a formula, its column is ANY, and a formula is
-- text. A table may also have TEXT columns named client_..., and attributes has an ANY column for each row of stats.
-- Foreign keys are deferred, since movesets and states refer to each other. Where a cell is either a row's id or a
-- reserved word, a generated column carries its foreign key. Tracks, curves, routes, slots, tags and buttons have no
-- row of their own to refer to, so those are checked when the pack is read, as are the keys and values of settings.

PRAGMA application_id = 0x5249504B;
)";

constexpr std::string_view sql_levels = R"(
-- The file of each level that arenas names, in parts of up to 512 KiB that are numbered from 0.
CREATE TABLE level_files (
  name TEXT NOT NULL,
  part INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (name, part)
) STRICT;
)";

constexpr std::string_view sql_indexes = R"(
-- While a deferred key is unmet, SQLite searches the referring tables on every insert into the table referred to.
-- Without these, importing would take time that grows with the square of the rows.
CREATE INDEX units_by_moveset ON units (moveset);
CREATE INDEX states_by_on_end ON states (moveset, on_end_ref);
CREATE INDEX units_by_ai ON units (ai_ref);
)";

bool holds_formulas(const Column& column) { return takes_formulas(column.type) && !column.is_plain; }

std::string sql_check(const Table& table, const Column& column) {
  if (is_numeric(column.type)) {
    const std::string least = column.floor.column.empty() ? to_string(column.least) : std::string(column.floor.column);
    const std::string unless = !holds_formulas(column) ? ""
                               : column.floor.column.empty()
                                   ? fmt::format("typeof({}) = 'text' OR ", column.name)
                                   : fmt::format("'text' IN (typeof({}), typeof({})) OR ", column.name, least);
    return fmt::format(" CHECK ({}{} BETWEEN {} AND {})", unless, column.name, least, to_string(column.most));
  }
  if (column.type == Type::choice && !column.is_open && table.name != setting_keys().name)
    return fmt::format(" CHECK ({} IN ('{}'))", column.name, fmt::join(column.words, "', '"));
  if (column.type == Type::id && column.refers.empty() && column.words.empty())
    return fmt::format(" CHECK ({} NOT IN ('', '*', 'loop', 'stay'))", column.name);
  return "";
}

std::string sql_column(const Table& table, const Column& column) {
  const bool is_number = is_numeric(column.type);
  const char* number_type = holds_formulas(column) ? "ANY" : column.type == Type::decimal ? "REAL" : "INTEGER";
  // It is a keyword of SQL.
  const std::string_view name = column.name == "when" ? "\"when\"" : column.name;
  std::string sql = fmt::format("{} {}", name, is_number ? number_type : "TEXT");
  if (column.required || !column.fallback.empty()) sql += " NOT NULL";
  if (table.key_columns == 1 && &column == table.columns.data()) sql += " PRIMARY KEY";
  if (!column.fallback.empty()) sql += fmt::format(" DEFAULT {0}{1}{0}", is_number ? "" : "'", column.fallback);
  return sql + sql_check(table, column);
}

/// The cell, unless it is one of the column's reserved words.
std::string sql_id_in(const Column& column) {
  if (column.words.back() == "@")
    return fmt::format("CASE WHEN {0} <> '*' AND substr({0}, 1, 1) <> '@' THEN {0} END", column.name);
  std::string sql(column.name);
  for (const std::string_view word : column.words) sql = fmt::format("nullif({}, '{}')", sql, word);
  return sql;
}

std::string sql_table(const Table& table) {
  std::vector<std::string> columns;
  std::vector<std::string_view> key;
  std::vector<std::string> constraints;
  for (const Column& column : table.columns) {
    columns.push_back(sql_column(table, column));
    if (key.size() < table.key_columns) key.push_back(column.name);
    // A table of keys has many rows for each id, so nothing can refer to one.
    if (column.refers.empty() || column.refers.ends_with("_keys")) continue;
    // The key of a cell that is always a state covers its moveset too.
    if (column.name == "moveset" && table.find("state") && !table["state"].refers.empty() &&
        table["state"].words.empty())
      continue;
    const std::string holder = fmt::format("{}{}", column.name, column.words.empty() ? "" : "_ref");
    if (!column.words.empty()) columns.push_back(fmt::format("{} TEXT AS ({})", holder, sql_id_in(column)));
    const std::string references = fmt::format(" REFERENCES {} DEFERRABLE INITIALLY DEFERRED", column.refers);
    if (column.refers == "states") {
      constraints.push_back(fmt::format("FOREIGN KEY ({}, {}){}", table.columns[0].name, holder, references));
    } else {
      columns.back() += references;
    }
  }
  if (key.size() > 1) columns.push_back(fmt::format("PRIMARY KEY ({})", fmt::join(key, ", ")));
  if (table.name == "units") constraints.emplace_back("CHECK (height >= 2 * radius)");
  columns.insert(columns.end(), constraints.begin(), constraints.end());
  return fmt::format("\nCREATE TABLE {} (\n  {}\n) STRICT;\n", table.name, fmt::join(columns, ",\n  "));
}

}  // namespace

std::string sql_schema() {
  std::string sql(sql_preface);
  for (const Table& table : all_tables()) sql += sql_table(table);
  return sql.append(sql_levels).append(sql_indexes);
}

}  // namespace riposte::pack
