#include "pack/read_sheets.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "pack/cells.hpp"

namespace riposte::pack {
namespace {

template <class Described>
std::string nearest_of(std::string_view text, const Described& described) {
  std::vector<std::string_view> names;
  names.reserve(described.size());
  for (const auto& each : described) names.push_back(each.name);
  return std::string(nearest_name(text, names));
}

bool is_client_column(std::string_view name) {
  return name.starts_with(client_prefix) && name.size() > client_prefix.size() && name.size() <= max_id_bytes &&
         !has_control(name);
}

class SheetReader {
 public:
  SheetReader(const SourceTable& source, Sheet& sheet, Findings& findings)
      : source_(source), sheet_(sheet), table_(*sheet.table), findings_(findings) {}

  void read() {
    sheet_.file = source_.file;
    sheet_.incomplete = source_.incomplete;
    if (source_.header.cells.size() > max_columns || source_.rows.size() > max_table_rows) {
      return give_up(fmt::format("has more than {} columns or {} rows", max_columns, max_table_rows));
    }
    if (!read_header()) return;
    for (const SourceRow& row : source_.rows) read_row(row);
    std::ranges::sort(sheet_.rows, {}, [](const Row& row) { return std::tie(row.cells, row.number); });
  }

 private:
  static constexpr std::size_t unnamed = max_columns * 2;  ///< In `places_`: the header is blank.
  static constexpr std::size_t refused = unnamed + 1;      ///< In `places_`: the header has been reported.

  void report(const SourceRow& row, std::string_view column, std::string_view value, Refusal refusal) {
    findings_.add({source_.file, source_.name, row.number, std::string(column), std::string(value),
                   std::move(refusal.message), std::move(refusal.suggestion)});
  }

  void give_up(std::string message) {
    report(source_.header, "", "", {std::move(message)});
    sheet_.incomplete = true;
  }

  bool read_header() {
    std::vector<std::string> names;
    std::set<std::string> client_columns;
    for (const std::string& cell : source_.header.cells) {
      names.push_back(ascii_lower(trimmed(cell)));
      if (is_client_column(names.back())) client_columns.insert(names.back());
    }
    if (names.empty()) return false;
    if (std::ranges::none_of(names, [&](const std::string& name) { return table_.find(name).has_value(); })) {
      give_up(fmt::format("must name the table's columns, such as {} and {}, but starts with {}",
                          table_.columns[0].name, table_.columns[1].name, in_quotes(source_.header.cells[0])));
      return false;
    }
    sheet_.client_columns.assign(client_columns.begin(), client_columns.end());
    for (const std::string& name : names) places_.push_back(name.empty() ? unnamed : place_of(name));
    for (std::size_t place = 0; place < table_.columns.size(); ++place) {
      if (!table_.columns[place].required || has_column(place) || source_.rows.empty()) continue;
      report(source_.header, table_.columns[place].name, "", {"is required, but the table has no such column"});
      sheet_.incomplete = true;
    }
    return true;
  }

  bool has_column(std::size_t place) const { return std::ranges::find(places_, place) != places_.end(); }

  std::size_t place_of(const std::string& name) {
    std::size_t place = 0;
    while (place < sheet_.width() && sheet_.column_name(place) != name) ++place;
    if (place == sheet_.width()) {
      report(source_.header, "", name, {"is not a column of this table", nearest_of(name, table_.columns)});
      return refused;
    }
    if (has_column(place)) {
      report(source_.header, "", name, {"heads two columns"});
      return refused;
    }
    return place;
  }

  void read_row(const SourceRow& source) {
    if (std::ranges::all_of(source.cells, [](const std::string& cell) { return trimmed(cell).empty(); })) return;
    Row row{.table = &table_, .number = source.number, .cells = std::vector<std::string>(sheet_.width())};
    for (std::size_t i = 0; i < std::max(source.cells.size(), places_.size()); ++i) {
      const std::string_view text = i < source.cells.size() ? trimmed(source.cells[i]) : "";
      const std::size_t place = i < places_.size() ? places_[i] : unnamed;
      if (place < unnamed) {
        read_into(row, place, text, source);
      } else if (place == unnamed && !text.empty()) {
        report(source, std::to_string(i + 1), text, {"is under no header; a cell with a comma needs quotes"});
      }
    }
    for (std::size_t place = 0; place < table_.columns.size(); ++place) {
      if (table_.columns[place].required && row.cells[place].empty()) row.sound = false;
    }
    if (table_.name == "settings" && row.sound) read_setting(row, source);
    if (table_.name == "states" && row.text("animation") == row.text("id")) {
      row.cells[table_.find("animation").value_or(0)].clear();
    }
    sheet_.rows.push_back(std::move(row));
  }

  void read_into(Row& row, std::size_t place, std::string_view text, const SourceRow& source) {
    static const Column client_column{.type = Type::text};
    const Column& column = place < table_.columns.size() ? table_.columns[place] : client_column;
    if (text.empty()) {
      if (column.required) report(source, column.name, "", {"is required, but the cell is blank"});
    } else if (auto cell = read_cell(column, text)) {
      row.cells[place] = *std::move(cell);
    } else {
      report(source, sheet_.column_name(place), text, cell.error());
      row.sound = false;
    }
  }

  /// A setting's value has the type of its key.
  void read_setting(Row& row, const SourceRow& source) {
    const Column& key = setting_keys().columns[setting_keys().find(row.cells[0]).value_or(0)];
    if (auto cell = read_cell(key, row.cells[1])) {
      row.cells[1] = cell->empty() ? std::string(key.fallback) : *std::move(cell);
    } else {
      report(source, "value", row.cells[1], cell.error());
      row.sound = false;
    }
  }

  const SourceTable& source_;
  Sheet& sheet_;
  const Table& table_;
  Findings& findings_;
  std::vector<std::size_t> places_;  ///< For each of the source's columns, its place in a row's cells.
};

}  // namespace

Sheets read_sheets(std::span<const SourceTable> sources, Findings& findings) {
  Sheets sheets;
  for (const Table& table : all_tables()) sheets.all.push_back({.table = &table});
  for (const SourceTable& source : sources) {
    const auto sheet = std::ranges::find(sheets.all, find_table(source.name), &Sheet::table);
    if (sheet == sheets.all.end()) {
      findings.add({.file = source.file,
                    .value = source.name,
                    .message = "is not a table",
                    .suggestion = nearest_of(source.name, all_tables())});
    } else if (!sheet->file.empty()) {
      findings.add({.file = source.file, .table = source.name, .message = "is also given by " + sheet->file});
    } else {
      SheetReader(source, *sheet, findings).read();
    }
  }
  return sheets;
}

}  // namespace riposte::pack
