#include "import/sheets/csv.hpp"

#include <algorithm>
#include <utility>

#include <csv.h>

#include "core/decimal.hpp"
#include "core/text.hpp"
#include "import/sheets/encoding.hpp"
#include "import/sheets/layout.hpp"
#include "pack/limits.hpp"
#include "pack/load/read_sheets.hpp"

namespace riposte::import {
namespace {

/// Whether a spreadsheet would take `text`, less any leading apostrophes, for a formula. A plain number is safe, and
/// so is a plain `@group`, which calls nothing.
bool looks_like_formula(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of('\'')));
  if (text.starts_with('@')) {
    return ascii_lower(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", 1) != std::string::npos;
  }
  const bool is_number = parse_decimal(text) || text.find_first_not_of("0123456789,", 1) == std::string::npos;
  return text.starts_with('=') || (text.find_first_of("+-") == 0 && !is_number);
}

/// libcsv takes a separator of one byte, so this stands in for the full-width comma.
constexpr char wide_separator = '\x1F';
constexpr std::string_view wide_comma = "\uFF0C";

/// Receives libcsv's cells and line ends.
class CsvCollector {
 public:
  CsvCollector(Grid& grid, std::size_t most_rows) : grid_(grid), most_rows_(most_rows) {}

  static void on_cell(void* data, std::size_t size, void* self) {
    static_cast<CsvCollector*>(self)->add_cell({static_cast<const char*>(data), size});
  }
  static void on_line_end(int character, void* self) { static_cast<CsvCollector*>(self)->end_row(character); }

  /// Whether the text ended within a row that is narrower than the one before it.
  bool is_cut_short() const { return is_cut_short_; }
  std::size_t row_number() const { return row_.number; }
  bool is_over_limit() const { return too_wide_ || grid_.rows.size() > most_rows_; }

 private:
  void add_cell(std::string_view text) {
    text = trimmed(text);
    if (row_.cells.size() == pack::max_columns) {
      too_wide_ = too_wide_ || !text.empty();  // Spreadsheets can pad rows with any number of blanks.
      return;
    }
    if (text.starts_with('\'') && looks_like_formula(text)) text.remove_prefix(1);
    row_.cells.push_back(
        {grid_.separator == wide_separator ? replaced(text, {&wide_separator, 1}, wide_comma) : std::string(text)});
  }

  void end_row(int character) {
    const bool second_half_of_crlf = character == '\n' && last_end_ == '\r' && row_.cells.empty();
    last_end_ = character;
    if (second_half_of_crlf || is_over_limit()) return;
    const std::size_t width = row_.cells.size();
    while (!row_.cells.empty() && row_.cells.back().text.empty()) row_.cells.pop_back();
    if (!row_.cells.empty()) {
      grid_.rows.push_back(row_);
      if (!is_note(row_.cells.front().text))
        is_cut_short_ = std::exchange(last_width_, width) > width && character == end_of_text;
    }
    row_.cells.clear();
    ++row_.number;
  }

  static constexpr int end_of_text = -1;  ///< What libcsv gives in place of a line end.

  Grid& grid_;
  std::size_t most_rows_;
  GridRow row_{.number = 1};
  int last_end_ = 0;
  std::size_t last_width_ = 0;
  bool is_cut_short_ = false;
  bool too_wide_ = false;
};

class Parser {
 public:
  explicit Parser(char separator) {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    if (separator == '\t') csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() { csv_free(&parser_); }

  /// False at a misplaced quote. It stops early once `collector` is over a limit.
  bool parse(std::string_view text, CsvCollector& collector) {
    constexpr std::size_t chunk_bytes = 1 << 12;
    csv_set_blk_size(&parser_, 1 << 16);
    while (!text.empty() && !collector.is_over_limit()) {
      const std::size_t size = std::min(text.size(), chunk_bytes);
      if (csv_parse(&parser_, text.data(), size, CsvCollector::on_cell, CsvCollector::on_line_end, &collector) !=
          size) {
        return false;
      }
      text.remove_prefix(size);
    }
    return csv_fini(&parser_, CsvCollector::on_cell, CsvCollector::on_line_end, &collector) == 0;
  }

 private:
  csv_parser parser_{};
};

/// It stops after `most_rows`, or a row that is too wide, and keeps those before.
void parse(std::string_view text, std::size_t most_rows, Grid& grid) {
  CsvCollector collector(grid, most_rows);
  const bool parsed = grid.separator == wide_separator
                          ? Parser(grid.separator).parse(replaced(text, wide_comma, {&wide_separator, 1}), collector)
                          : Parser(grid.separator).parse(text, collector);
  grid.fault_row = collector.row_number();
  if (collector.is_over_limit()) {
    grid.fault = pack::too_large_a_table();
  } else if (!parsed) {
    grid.fault = R"(has a misplaced or unclosed quote; inside a quoted cell, write " as "")";
  } else if (collector.is_cut_short()) {
    grid.fault_row = grid.rows.back().number;
    grid.rows.pop_back();
    grid.fault =
        "stops in the middle of a row, as a half-saved file does; if the row is whole, add a line break after it";
  }
}

/// Excel's own way to name the separator: a first line that it does not count as a row. Empty if there is none.
std::string_view sep_line(std::string_view text) {
  const std::size_t start = text.starts_with('"') ? 1 : 0;
  const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
  if (ascii_lower(text.substr(start, 4)) != "sep=" || end < start + 5 || (text[start + 4] & 0x80) != 0) return {};
  return text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
}

char likeliest_separator(std::string_view text, const Grid& empty) {
  const pack::Table* table = pack::find_table(empty.table);
  if (table == nullptr) return ',';
  return std::ranges::max({',', ';', '\t', '|', wide_separator}, {}, [&](char separator) {
    Grid top{.separator = separator};
    parse(text.substr(0, 1 << 20), pack::max_title_rows, top);
    std::size_t most = 0;
    for (const GridRow& row : top.rows) most = std::max(most, columns_named(*table, row));
    return most;
  });
}

}  // namespace

Grid read_csv(std::string_view text, const std::string& file, const std::string& table) {
  Grid grid{file, table};
  if (text.ends_with('\x1A')) text.remove_suffix(1);  // How some old programs end a file.
  const std::string_view named = sep_line(text);
  text.remove_prefix(named.size());
  grid.separator = named.empty() ? likeliest_separator(text, grid) : named[named.find('=') + 1];
  constexpr std::size_t most_rows = pack::max_table_rows + 2 * pack::max_title_rows;
  parse(text, most_rows, grid);
  if (grid.rows.size() > most_rows) grid.rows.clear();
  return grid;
}

std::vector<std::string_view> csv_records(std::string_view text) {
  std::vector<std::string_view> records{sep_line(text)};
  text.remove_prefix(records.front().size());
  bool is_quoted = false;
  for (std::size_t start = 0, at = 0; at < text.size(); ++at) {
    is_quoted = is_quoted != (text[at] == '"');
    const bool ends_line = text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"));
    if ((is_quoted || !ends_line) && at + 1 < text.size()) continue;
    records.push_back(text.substr(start, at + 1 - start));
    start = at + 1;
  }
  return records;
}

std::string csv_line(std::span<const std::string> cells, char separator) {
  // A spreadsheet may split at any of the usual separators, but leaves a decimal comma alone among semicolons.
  const std::string special = std::string(separator == ';' ? "" : ",") + ";\t\"\r\n" + separator;
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += separator == wide_separator ? wide_comma : std::string_view(&separator, 1);
    const std::string text = looks_like_formula(cell) ? '\'' + cell : cell;
    if (text.find_first_of(special) == std::string::npos &&
        (separator != wide_separator || text.find(wide_comma) == std::string::npos)) {
      line += text;
    } else {
      std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
      csv_write(quoted.data(), quoted.size(), text.data(), text.size());
      line += quoted;
    }
  }
  return line;
}

std::string write_csv(const pack::SourceTable& table) {
  std::string out = csv_line(table.header.cells, ',') + '\n';
  for (const pack::SourceRow& row : table.rows) out.append(csv_line(row.cells, ',')).push_back('\n');
  return marked_as_utf8(out);
}

}  // namespace riposte::import
