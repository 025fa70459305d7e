#include "support/tables.hpp"

#include <algorithm>
#include <sstream>

#include "core/ensure.hpp"
#include "core/text.hpp"
#include "import/folder.hpp"
#include "pack/load/levels.hpp"
#include "support/paths.hpp"

namespace riposte::test {
namespace {

using Cells = std::vector<std::pair<std::string, std::string>>;

Cells parse_cells(const std::string& text) {
  Cells cells;
  std::istringstream stream(text);
  for (std::string cell; std::getline(stream, cell, ',');) {
    for (std::string more;
         std::ranges::count(cell, '(') > std::ranges::count(cell, ')') && std::getline(stream, more, ',');)
      cell += ',' + more;
    const std::size_t equals = cell.find('=');
    ensure(equals != std::string::npos, "a cell is written column=value");
    cells.emplace_back(trimmed(std::string_view(cell).substr(0, equals)), cell.substr(equals + 1));
  }
  return cells;
}

std::string& cell_of(pack::SourceTable& table, pack::SourceRow& row, const std::string& column) {
  std::vector<std::string>& columns = table.header.cells;
  const auto place = static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin());
  if (place == columns.size()) columns.push_back(column);
  row.cells.resize(columns.size());
  return row.cells[place];
}

bool matches(pack::SourceTable& table, pack::SourceRow& row, const Cells& where) {
  return std::ranges::all_of(where, [&](const auto& cell) { return cell_of(table, row, cell.first) == cell.second; });
}

/// Whether any row matched.
bool set_where(pack::SourceTable& table, const Cells& where, const Cells& cells) {
  bool found = false;
  for (pack::SourceRow& row : table.rows) {
    if (!matches(table, row, where)) continue;
    found = true;
    for (const auto& [column, value] : cells) cell_of(table, row, column) = value;
  }
  return found;
}

}  // namespace

Tables::Tables() : source_(import::read_folder(source_path("tests/packs/duel"))) {
  for (pack::SourceTable& table : source_.tables) table.file = table.name + ".csv";
}

pack::SourceTable& Tables::table_named(const std::string& name) {
  const auto found = std::ranges::find(source_.tables, name, &pack::SourceTable::name);
  if (found != source_.tables.end()) return *found;
  return source_.tables.emplace_back(pack::SourceTable{.file = name + ".csv", .name = name, .header = {.number = 1}});
}

Tables& Tables::set(const std::string& table, const std::string& where, const std::string& cells) {
  const bool found = set_where(table_named(table), parse_cells(where), parse_cells(cells));
  ensure(found, "an edit finds its row");
  return *this;
}

Tables& Tables::add(const std::string& table, const std::string& cells) {
  pack::SourceTable& edited = table_named(table);
  pack::SourceRow row{.number = edited.rows.size() + 2};
  if (const pack::Table* described = pack::find_table(table);
      described != nullptr && described->find("moveset") && table != "items" && table != "hurtboxes") {
    cell_of(edited, row, "moveset") = "sword";
  }
  for (const auto& [column, value] : parse_cells(cells)) cell_of(edited, row, column) = value;
  edited.rows.push_back(std::move(row));
  return *this;
}

Tables& Tables::put(const std::string& row) {
  const std::string table = row.substr(0, row.find(':'));
  const std::string text = row.substr(table.size() + 1);
  const pack::Table* described = pack::find_table(table);
  if (described == nullptr) throw std::runtime_error("there is no table " + table);

  const std::size_t key_columns = table == "hitboxes" ? 2 : described->key_columns;
  Cells key = parse_cells(text);
  const std::string first(described->columns.front().name);
  const bool has_first = first == "moveset" || std::ranges::count(key, first, &Cells::value_type::first) > 0;
  std::erase_if(key,
                [&](const auto& cell) { return described->find(cell.first).value_or(key_columns) >= key_columns; });

  const bool found = key_columns > 0 && set_where(table_named(table), key, parse_cells(text));
  return found ? *this : add(table, has_first ? text : first + "=test," + text);
}

Tables& Tables::remove(const std::string& table, const std::string& where) {
  pack::SourceTable& edited = table_named(table);
  const auto removed =
      std::erase_if(edited.rows, [&](pack::SourceRow& row) { return matches(edited, row, parse_cells(where)); });
  ensure(removed > 0, "an edit finds its row");
  return *this;
}

Tables& Tables::set_level(const std::string& arena, ByteView level) {
  const std::string name = pack::level_name(level);
  source_.level_finders.emplace_back([name, bytes = Bytes(level.begin(), level.end())](const std::string& wanted) {
    return wanted == name ? std::optional<Result<Bytes>>(bytes) : std::nullopt;
  });
  return set("arenas", "id=" + arena, "level=" + name);
}

Tables Tables::stored() const {
  Tables copy = *this;
  for (pack::SourceTable& table : copy.source_.tables) table.is_stored = true;
  return copy;
}

Tables Tables::reversed() const {
  Tables copy = *this;
  for (pack::SourceTable& table : copy.source_.tables) {
    std::ranges::reverse(table.rows);
    for (std::size_t i = 0; i < table.rows.size(); ++i) table.rows[i].number = i + 2;
  }
  return copy;
}

pack::Pack Tables::pack() const { return checked(source_); }
Lines Tables::problems() const { return problems_of(source_); }

pack::Pack checked(pack::Source source) {
  auto pack = pack::Pack::from(std::move(source));
  if (!pack) throw std::runtime_error(pack::describe(pack.error().front()));
  return *std::move(pack);
}

Lines problems_of(pack::Source source) {
  const auto pack = pack::Pack::from(std::move(source));
  Lines lines;
  if (!pack) {
    for (pack::Problem problem : pack.error()) {
      problem.file = std::filesystem::path(problem.file).filename();
      lines.push_back(pack::describe(problem));
    }
  }
  return lines;
}

pack::Pack builtin_pack() { return checked(import::builtin_source()); }

}  // namespace riposte::test
