#include "import/append.hpp"

#include <algorithm>

#include "import/folder.hpp"
#include "import/sheets/csv.hpp"
#include "import/sheets/encoding.hpp"
#include "import/sheets/layout.hpp"
#include "import/xlsx/workbook.hpp"
#include "io/files.hpp"
#include "pack/limits.hpp"

namespace riposte::import {
namespace {

namespace fs = std::filesystem;

Error in(const fs::path& file, const Error& error) { return {file.string() + ": " + error.message}; }

std::string as_sheet_writes(std::string number, char decimal_mark, char separator) {
  // With exactly three decimals, 1,125 could be read as over a thousand.
  if (number.size() > 4 && number[number.size() - 4] == '.' && (decimal_mark == ',' || separator != ',')) number += '0';
  std::ranges::replace(number, '.', decimal_mark);
  return number;
}

/// The table's cells as they go under the sheet's header, which gains the columns that it lacks past everything else.
std::vector<std::vector<std::string>> rows_under(const Grid& grid, const Layout& layout, const pack::SourceTable& table,
                                                 std::vector<std::string>& header) {
  std::size_t width = 0;
  for (const GridRow& row : grid.rows) width = std::max(width, row.cells.size());
  std::vector<std::vector<std::string>> rows(table.rows.size());
  for (std::size_t column = 0; column < table.header.cells.size(); ++column) {
    if (std::ranges::all_of(table.rows, [&](const pack::SourceRow& row) { return row.cells[column].empty(); }))
      continue;
    const std::string& name = table.header.cells[column];
    const std::size_t place = layout.place_of(name).value_or(width);
    if (place == width) {
      header.resize(++width);
      header.back() = name;
    }
    const bool is_number = pack::is_numeric((*pack::find_table(table.name))[name].type);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::string& text = table.rows[i].cells[column];
      rows[i].resize(header.size());
      rows[i][place] = is_number ? as_sheet_writes(text, layout.notation().decimal_mark(), grid.separator) : text;
    }
  }
  return rows;
}

/// It keeps the separator, the decimal mark and the line ends, and becomes UTF-8.
Result<std::string> with_rows(const std::string& old, const pack::SourceTable& table) {
  const pack::Table& described = *pack::find_table(table.name);
  const Grid grid = read_csv(old, "", table.name);
  if (!grid.fault.empty()) return Error{grid.fault};
  if (std::ranges::none_of(grid.rows, [&](const GridRow& row) { return columns_named(described, row) > 0; }))
    return Error{"has no header for the table " + table.name + "; give it one, or delete it"};
  const Layout layout(described, grid);
  std::vector<std::string> header;
  for (const GridCell& cell : layout.header().cells) header.push_back(cell.text);
  const std::vector<std::vector<std::string>> rows = rows_under(grid, layout, table, header);
  const std::string line_end = old.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  const std::vector<std::string_view> records = csv_records(old);
  std::string text;
  for (std::size_t row = 0; row < records.size(); ++row) {
    const bool has_grown = row == layout.header().number && header.size() > layout.header().cells.size();
    text += has_grown ? csv_line(header, grid.separator) : std::string(records[row]);
    if (!text.empty() && !text.ends_with('\n') && !text.ends_with('\r')) text += line_end;
  }
  for (const std::vector<std::string>& row : rows) text += csv_line(row, grid.separator) + line_end;
  return marked_as_utf8(text);
}

/// The file of a folder that has the table, or else a new one.
Result<fs::path> file_for(const fs::path& folder, const std::string& table) {
  const auto files = table_files(folder);
  if (!files) return in(folder, files.error());
  for (const fs::path& file : *files) {
    if (format_of(file) != Format::workbook) {
      if (table_name(file) == table) return file;
      continue;
    }
    const Result<Workbook> book = Workbook::open(file, table_name(file));
    if (!book) return in(file, book.error());
    if (std::ranges::count(book->sheets(), table, &Workbook::Sheet::table) > 0)
      return in(file, {"has the table " + table +
                       ", and a workbook is never changed; give a new folder, and use that as a layer"});
  }
  return folder / (table + ".csv");
}

/// A spreadsheet that has the file open would undo the change at its next save. Excel and WPS show that they have by
/// one name of lock file, and LibreOffice by another.
Result<> refuse_if_open(const fs::path& file) {
  const std::string name = file.filename().string();
  for (const std::string& lock : {"~$" + name, ".~lock." + name + '#'}) {
    if (std::error_code absent; fs::exists(file.parent_path() / lock, absent))
      return in(file, {"is open in a spreadsheet; close it there, or if it is closed, delete " + lock});
  }
  return Done{};
}

Result<std::string> appended_text(const fs::path& file, const pack::SourceTable& table, const std::string& encoding) {
  if (std::error_code absent; !fs::exists(file, absent)) return write_csv(table);
  Result<std::string> text = io::read_file(file, pack::max_file_bytes);
  if (text) text = decode(*std::move(text), encoding);
  return text ? with_rows(*text, table) : text;
}

}  // namespace

Result<> append_rows(const fs::path& folder, std::span<const pack::SourceTable> tables, const std::string& encoding,
                     io::Drafts& drafts) {
  for (const pack::SourceTable& table : tables) {
    const Result<fs::path> file = file_for(folder, table.name);
    if (!file) return file.error();
    if (Result<> closed = refuse_if_open(*file); !closed) return closed;
    const Result<std::string> text = appended_text(*file, table, encoding);
    if (!text) return in(*file, text.error());
    if (const Result<fs::path> draft = drafts.add(*file, *text); !draft) return draft.error();
  }
  return Done{};
}

}  // namespace riposte::import
