#include "import/csv.hpp"

#include <algorithm>

#include <csv.h>
#include <fmt/core.h>

#include "core/decimal.hpp"
#include "core/text.hpp"
#include "pack/files.hpp"
#include "pack/limits.hpp"

namespace riposte::import {
namespace {

/// Whether a spreadsheet would take `text`, less any leading apostrophes, for a formula. A plain number is safe, and
/// so is a plain `@group`, which calls nothing.
bool looks_like_formula(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of('\'')));
  if (text.starts_with('@')) {
    return ascii_lower(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", 1) != std::string::npos;
  }
  return text.find_first_of("=+-") == 0 && !parse_decimal(text);
}

/// Receives libcsv's cells and line ends.
class Collector {
 public:
  explicit Collector(pack::SourceTable& table) : table_(table) {}

  static void on_cell(void* data, std::size_t size, void* self) {
    static_cast<Collector*>(self)->add_cell({static_cast<const char*>(data), size});
  }
  static void on_line_end(int character, void* self) { static_cast<Collector*>(self)->end_row(character); }

  std::size_t row_number() const { return row_.number; }
  bool is_over_limit() const { return too_wide_ || table_.rows.size() > pack::max_table_rows; }

 private:
  void add_cell(std::string_view text) {
    if (row_.cells.size() == pack::max_columns) {
      too_wide_ = too_wide_ || !trimmed(text).empty();  // Spreadsheets can pad rows with any number of blanks.
      return;
    }
    if (text.starts_with('\'') && looks_like_formula(text)) text.remove_prefix(1);
    row_.cells.emplace_back(text);
  }

  void end_row(int character) {
    const bool second_half_of_crlf = character == '\n' && last_end_ == '\r' && row_.cells.empty();
    last_end_ = character;
    if (second_half_of_crlf || is_over_limit()) return;
    while (!row_.cells.empty() && trimmed(row_.cells.back()).empty()) row_.cells.pop_back();
    const std::size_t next = row_.number + 1;
    if (!row_.cells.empty())
      (table_.header.cells.empty() ? table_.header : table_.rows.emplace_back()) = std::move(row_);
    row_ = {.number = next};
  }

  pack::SourceTable& table_;
  pack::SourceRow row_{.number = 1};
  int last_end_ = 0;
  bool too_wide_ = false;
};

class Parser {
 public:
  Parser() { csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL); }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() { csv_free(&parser_); }

  /// False at a misplaced quote. It stops early once `collector` is over a limit.
  bool parse(std::string_view text, Collector& collector) {
    constexpr std::size_t chunk_bytes = 1 << 16;
    csv_set_blk_size(&parser_, chunk_bytes);
    while (!text.empty() && !collector.is_over_limit()) {
      const std::size_t size = std::min(text.size(), chunk_bytes);
      if (csv_parse(&parser_, text.data(), size, Collector::on_cell, Collector::on_line_end, &collector) != size) {
        return false;
      }
      text.remove_prefix(size);
    }
    return csv_fini(&parser_, Collector::on_cell, Collector::on_line_end, &collector) == 0;
  }

 private:
  csv_parser parser_{};
};

/// Why `text` is not comma-separated UTF-8, if its start shows that it is not.
std::string_view wrong_dialect(std::string_view text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  if (line.find('\0') != std::string_view::npos || line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
    return "is UTF-16 or not text at all; save it as CSV in UTF-8";
  }
  if (line.find(',') == std::string_view::npos && line.find_first_of(";\t|") != std::string_view::npos) {
    return "separates its cells with something other than commas; save it as comma-separated CSV";
  }
  return {};
}

void write_row(const pack::SourceRow& row, std::string& out) {
  for (const std::string& cell : row.cells) {
    const std::string text = looks_like_formula(cell) ? '\'' + cell : cell;
    if (text.find_first_of(",;\t\"\r\n") == std::string::npos) {
      out += text;
    } else {
      std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
      csv_write(quoted.data(), quoted.size(), text.data(), text.size());
      out += quoted;
    }
    out += &cell == &row.cells.back() ? '\n' : ',';
  }
}

}  // namespace

void read_csv(std::string_view text, const std::string& file, const std::string& table, pack::Source& source) {
  pack::SourceTable& read = source.tables.emplace_back(pack::SourceTable{.file = file, .name = table});
  const auto fail = [&](std::size_t row, std::string message) {
    source.problems.push_back({.file = file, .table = table, .row = row, .message = std::move(message)});
    read.incomplete = true;
  };
  if (text.starts_with(pack::utf8_bom)) text.remove_prefix(pack::utf8_bom.size());
  if (const std::string_view fault = wrong_dialect(text); !fault.empty()) return fail(0, std::string(fault));

  Collector collector(read);
  const bool parsed = Parser().parse(text, collector);
  if (collector.is_over_limit()) {
    read.rows.clear();
    fail(collector.row_number(),
         fmt::format("has more than {} columns or {} rows", pack::max_columns, pack::max_table_rows));
  } else if (!parsed) {
    fail(collector.row_number(), R"(has a misplaced or unclosed quote; inside a quoted cell, write " as "")");
  }
}

std::string write_csv(const pack::SourceTable& table) {
  std::string out;
  write_row(table.header, out);
  for (const pack::SourceRow& row : table.rows) write_row(row, out);
  // Without the mark, Excel reads anything past ASCII in the system's code page.
  const bool ascii = std::ranges::all_of(out, [](char c) { return (c & 0x80) == 0; });
  return ascii ? out : std::string(pack::utf8_bom) + out;
}

}  // namespace riposte::import
