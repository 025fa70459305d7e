#include "pack/load/read_sheets.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "pack/load/cells.hpp"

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
  SheetReader(const SourceTable& source, std::size_t order, Sheet& sheet, Findings& findings)
      : source_(source),
        origin_(std::make_shared<const Origin>(
            Origin{source.file, source.shorthand, order, source.is_stored, source.inherited_columns})),
        sheet_(sheet),
        table_(*sheet.table),
        findings_(findings) {}

  void read() {
    sheet_.incomplete = sheet_.incomplete || source_.incomplete;
    if (source_.lacks_rows) sheet_.files_lacking_rows.push_back(source_.file);
    if (source_.header.cells.size() > max_columns || source_.rows.size() > max_table_rows) {
      return give_up(too_large_a_table());
    }
    if (sheet_.width() > max_columns) {
      return give_up(fmt::format("has more than {} columns, with those that it leaves out", max_columns));
    }
    if (!read_header()) return;
    if (sheet_.rows.size() + source_.rows.size() > max_table_rows) {
      return give_up(fmt::format("brings the table {} to more than {} rows", table_.name, max_table_rows));
    }
    for (const SourceRow& row : source_.rows) read_row(row);
  }

 private:
  static constexpr std::size_t unnamed = max_columns * 2;  ///< In `places_`: the header is blank.
  static constexpr std::size_t refused = unnamed + 1;      ///< In `places_`: the header has been reported.

  void report(const SourceRow& row, std::string_view column, std::string_view value, Refusal refusal) {
    findings_.add(*origin_, {"", source_.name, row.number, std::string(column), std::string(value),
                             std::move(refusal.message), std::move(refusal.suggestion)});
  }

  void give_up(std::string message) {
    report(source_.header, "", "", {std::move(message)});
    sheet_.incomplete = true;
  }

  bool read_header() {
    std::vector<std::string> names;
    names.reserve(source_.header.cells.size());
    for (const std::string& cell : source_.header.cells) names.push_back(header_name(cell));
    if (names.empty()) return false;
    if (std::ranges::none_of(names, [&](const std::string& name) { return table_.find(name).has_value(); })) {
      give_up(fmt::format("must name the table's columns, such as {} and {}, but starts with {}",
                          table_.columns[0].name, table_.columns[1].name, in_quotes(source_.header.cells[0])));
      return false;
    }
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
      const char* or_stat = table_.name == "attributes" ? ", nor an id in stats" : "";
      report(source_.header, "", name,
             {fmt::format("is not a column of this table{}, nor a note that starts with #", or_stat),
              nearest_of(name, table_.columns)});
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
    Row row{&table_, source.number, std::vector<std::string>(sheet_.width()), !source.faulty, origin_};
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
      if (table_.columns[place].required && row.cells[place].empty()) row.is_valid = false;
    }
    if (table_.name == "settings" && row.is_valid) read_setting(row, source);
    if (table_.name == "states" && row.text("animation") == row.text("id")) {
      row.cells[table_.index_of("animation")].clear();
    }
    sheet_.rows.push_back(std::move(row));
  }

  void read_into(Row& row, std::size_t place, std::string_view text, const SourceRow& source) {
    static const Column client_column{.type = Type::text};
    const Column& column = place < table_.columns.size() ? table_.columns[place] : client_column;
    if (text.empty()) {
      if (column.required && !source.faulty) report(source, column.name, "", {"is required, but the cell is blank"});
    } else if (auto cell = read_cell(column, text)) {
      row.cells[place] = *std::move(cell);
    } else {
      report(source, sheet_.column_name(place), text, cell.error());
      row.is_valid = false;
    }
  }

  /// A setting's value has the type of its key.
  void read_setting(Row& row, const SourceRow& source) {
    const Column& key = setting_keys()[row.cells[0]];
    if (auto cell = read_cell(key, row.cells[1])) {
      row.cells[1] = cell->empty() ? std::string(key.fallback) : *std::move(cell);
    } else {
      report(source, "value", row.cells[1], cell.error());
      row.is_valid = false;
    }
  }

  const SourceTable& source_;
  std::shared_ptr<const Origin> origin_;
  Sheet& sheet_;
  const Table& table_;
  Findings& findings_;
  std::vector<std::size_t> places_;  ///< For each of the source's columns, its place in a row's cells.
};

std::vector<std::string> client_columns_of(const Table& table, std::span<const SourceTable> sources) {
  std::set<std::string> names;
  for (const SourceTable& source : sources) {
    if (source.name != table.name) continue;
    for (const std::string& cell : source.header.cells) {
      if (const std::string name = header_name(cell); is_client_column(name)) names.insert(name);
    }
  }
  return {names.begin(), names.end()};
}

/// `LOOP` is the word `loop`, unless it is the id of a row, which only the whole pack can tell. Such words stand where
/// a state of the row's moveset could. It gives whether any cell changed.
bool read_reserved_words(Sheet& sheet, const Sheets& sheets) {
  bool has_changed = false;
  for (std::size_t place = 0; place < sheet.table->columns.size(); ++place) {
    const Column& column = sheet.table->columns[place];
    if (column.refers != "states" || column.words.empty()) continue;
    for (Row& row : sheet.rows) {
      std::string& cell = row.cells[place];
      const std::string word = ascii_lower(cell);
      if (word == cell || std::ranges::count(column.words, word) == 0) continue;
      if (!sheets["states"].starting_with(row.cells[0], cell).empty()) continue;
      cell = word == column.fallback ? "" : word;
      has_changed = true;
    }
  }
  return has_changed;
}

/// The table `attributes` with a column for each of a pack's stats.
struct AttributesTable {
  std::set<std::string> stats;
  Table table = *find_table("attributes");
};

void add_stat_columns(Sheet& attributes, const Sheet& stats) {
  const auto own = std::make_shared<AttributesTable>();
  for (const Row& stat : stats.rows) {
    const std::string& id = stat.cells.front();
    if (!id.empty() && !own->table.find(id) && !id.starts_with(client_prefix) && own->stats.size() < sim::max_stats)
      own->stats.insert(header_name(id));
  }
  for (const std::string& id : own->stats) own->table.columns.emplace_back(stat_column()).name = id;
  own->table.stat_columns = own->stats.size();
  attributes.table = &own->table;
  attributes.own_table = own;
}

void sort_rows(Sheet& sheet) {
  std::ranges::sort(sheet.rows, {}, [](const Row& row) { return std::tie(row.cells, row.origin->order, row.number); });
}

}  // namespace

std::string too_large_a_table() {
  return fmt::format("has more than {} columns or {} rows", max_columns, max_table_rows);
}

Sheets read_sheets(std::span<const SourceTable> sources, Findings& findings) {
  Sheets sheets;
  for (const Table& table : all_tables()) sheets.all.push_back({&table, client_columns_of(table, sources)});
  const auto sheet_of = [&](std::string_view name) {
    return std::ranges::find(sheets.all, name, [](const Sheet& sheet) { return sheet.table->name; });
  };
  for (std::size_t order = 0; order < sources.size(); ++order) {
    if (sources[order].name == "stats") SheetReader(sources[order], order, *sheet_of("stats"), findings).read();
  }
  add_stat_columns(*sheet_of("attributes"), sheets["stats"]);
  for (std::size_t order = 0; order < sources.size(); ++order) {
    const SourceTable& source = sources[order];
    if (const auto sheet = sheet_of(source.name); sheet == sheets.all.end()) {
      findings.add({.file = source.file,
                    .value = source.name,
                    .message = "is not a table, nor a note that starts with #",
                    .suggestion = nearest_of(source.name, all_tables())});
    } else if (source.name != "stats") {
      SheetReader(source, order, *sheet, findings).read();
    }
  }
  for (Sheet& sheet : sheets.all) sort_rows(sheet);
  for (Sheet& sheet : sheets.all) {
    if (read_reserved_words(sheet, sheets)) sort_rows(sheet);
  }
  return sheets;
}

}  // namespace riposte::pack
