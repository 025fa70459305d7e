#include "import/edit.hpp"

#include <algorithm>

#include "import/csv.hpp"
#include "import/edit_plan.hpp"
#include "import/edit_workbook.hpp"
#include "import/encoding.hpp"
#include "import/folder.hpp"
#include "import/strays.hpp"
#include "io/files.hpp"
#include "pack/limits.hpp"
#include "pack/load/levels.hpp"

namespace riposte::import {
namespace {

namespace fs = std::filesystem;

using Tables = std::vector<const pack::SourceTable*>;

Error in(const fs::path& file, const Error& error) { return {file.string() + ": " + error.message}; }

/// With no line end. Empty if all its cells are.
std::string line_of(const std::vector<GridCell>& cells, char decimal_mark, char separator) {
  std::vector<std::string> texts;
  for (const GridCell& cell : cells) {
    std::string& text = texts.emplace_back(cell.text);
    if (cell.kind != CellKind::number) continue;
    // With exactly three decimals, 1,125 could be read as over a thousand.
    if (text.size() > 4 && text[text.size() - 4] == '.' && (decimal_mark == ',' || separator != ',')) text += '0';
    std::ranges::replace(text, '.', decimal_mark);
  }
  return std::ranges::all_of(texts, &std::string::empty) ? "" : csv_line(texts, separator);
}

/// It keeps the separator, the decimal mark and the line ends, and becomes UTF-8. It is empty if nothing is to change.
Result<std::string> edited_text(const fs::path& file, const pack::SourceTable& table, const std::string& encoding) {
  std::error_code unknown;
  Result<std::string> bytes = fs::exists(file, unknown) ? io::read_file(file, pack::max_file_bytes) : std::string();
  if (!bytes) return bytes.error();
  const Result<std::string> old = decode(*std::move(bytes), encoding);
  if (!old) return old.error();
  const Grid grid = read_csv(*old, file.string(), table.name);
  const Result<EditPlan> plan = plan_edit(grid, table);
  if (!plan) return plan.error();
  if (plan->rows.empty()) return std::string();
  const std::string line_end = old->find("\r\n") == std::string::npos ? "\n" : "\r\n";
  const std::vector<std::string_view> records = csv_records(*old);
  std::string text;
  for (std::size_t row = 0; row < records.size() || plan->rows.lower_bound(row) != plan->rows.end(); ++row) {
    const auto changed = plan->rows.find(row);
    if (changed != plan->rows.end()) {
      text += line_of(changed->second, plan->decimal_mark, grid.separator);
    } else if (row < records.size()) {
      text += records[row];
    }
    if (!text.empty() && !text.ends_with('\n') && !text.ends_with('\r')) text += line_end;
  }
  return marked_as_utf8(text);
}

/// The file of a folder that has the table, or else a new one.
Result<fs::path> file_for(const fs::path& folder, const std::string& table) {
  const auto files = files_in(folder);
  if (!files) return in(folder, files.error());
  Result<fs::path> otherwise = folder / (table + ".csv");
  for (const fs::path& file : *files) {
    if (!is_table_file(file)) {
      // A new file would make this one pass for a backup, and its rows would be dropped.
      if (const std::optional<Stray> stray = stray_in(file); stray && stray->name == table)
        otherwise = in(file, {stray->fault});
      continue;
    }
    if (format_of(file) != Format::workbook) {
      if (table_name(file) == table) return file;
      continue;
    }
    const Result<Workbook> book = Workbook::open(file, table_name(file));
    if (!book) return in(file, book.error());
    if (std::ranges::count(book->sheets(), table, &Workbook::Sheet::table) > 0) return file;
  }
  return otherwise;
}

/// The workbook is changed as a copy, so that a folder's files all change or none does.
Result<> draft_workbook(const fs::path& file, const Tables& tables, io::Drafts& drafts) {
  const Result<std::string> bytes = io::read_file(file, pack::max_workbook_bytes);
  if (!bytes) return in(file, bytes.error());
  const Result<fs::path> draft = drafts.add(file, *bytes);
  if (!draft) return draft.error();
  Result<Workbook> book = Workbook::open(*draft, table_name(file));
  Result<> done = book ? edit_workbook(*book, tables) : book.error();
  if (done) done = book->package().save();
  return done ? done : in(file, done.error());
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

Result<> draft_file(const fs::path& file, const Tables& tables, const std::string& encoding, io::Drafts& drafts) {
  if (Result<> closed = refuse_if_open(file); !closed) return closed;
  if (format_of(file) == Format::workbook) return draft_workbook(file, tables, drafts);
  if (format_of(file) != Format::text) return in(file, {"is not read; save it as .xlsx or .csv"});
  if (tables.size() > 1 || tables.front()->name != table_name(file))
    return in(file, {"is not the table " + tables.back()->name + "; give its folder"});
  const Result<std::string> text = edited_text(file, *tables.front(), encoding);
  if (!text) return in(file, text.error());
  if (text->empty()) return Done{};
  const Result<fs::path> draft = drafts.add(file, *text);
  return draft ? Result<>(Done{}) : draft.error();
}

}  // namespace

Result<io::Copies> replace_rows(const fs::path& pack, std::span<const pack::SourceTable> tables,
                                const std::string& encoding, ByteView level) {
  std::map<fs::path, Tables> by_file;
  for (const pack::SourceTable& table : tables) {
    std::error_code unknown;
    const Result<fs::path> file = fs::is_directory(pack, unknown) ? file_for(pack, table.name) : pack;
    if (!file) return file.error();
    by_file[*file].push_back(&table);
  }
  io::Drafts drafts;
  for (const auto& entry : by_file) {
    if (Result<> drafted = draft_file(entry.first, entry.second, encoding, drafts); !drafted) return drafted.error();
  }
  std::error_code unknown;
  const fs::path folder = fs::is_directory(pack, unknown) ? pack : pack.parent_path();
  if (Result<> drafted = level.empty() ? Done{} : pack::draft_level(folder, level, drafts); !drafted)
    return drafted.error();
  return drafts.commit();
}

}  // namespace riposte::import
