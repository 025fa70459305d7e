#include "import/folder.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/text.hpp"
#include "import/csv.hpp"
#include "import/drafts.hpp"
#include "import/encoding.hpp"
#include "import/layout.hpp"
#include "import/workbook.hpp"
#include "io/embedded.hpp"
#include "io/files.hpp"
#include "pack/limits.hpp"

namespace riposte::import {

namespace fs = std::filesystem;

std::span<const io::EmbeddedFile> builtin_files();

namespace {

/// Gathers the tables of one layer, in which each can be given only once.
class Reader {
 public:
  explicit Reader(std::string encoding) : encoding_(std::move(encoding)) {}

  void read(const fs::path& file) {
    std::error_code unknown;
    const Format format = format_of(file);
    Result<> done = Error{"is not a plain file"};
    if (format == Format::unread) {
      done = Error{"is not read; save it as .xlsx or .csv"};
    } else if (fs::is_regular_file(file, unknown)) {
      done = format == Format::workbook ? read_workbook(file) : read_text(file);
    }
    if (!done) give_up(file, done.error().message);
  }

  pack::Source take(const fs::path& whole, const std::string& if_empty) && {
    if (source_.tables.empty()) source_.problems.push_back({.file = whole.string(), .message = if_empty});
    return std::move(source_);
  }

 private:
  Result<> read_text(const fs::path& file) {
    Result<std::string> bytes = io::read_file(file, pack::max_file_bytes);
    if (!bytes) return bytes.error();
    const Result<std::string> decoded = decode(*std::move(bytes), encoding_);
    if (!decoded) return decoded.error();
    add(read_csv(*decoded, file.string(), table_name(file)));
    return Done{};
  }

  Result<> read_workbook(const fs::path& file) {
    Result<Workbook> book = Workbook::open(file, table_name(file));
    if (!book) return book.error();
    for (const Workbook::Sheet& sheet : book->sheets()) {
      const Result<Grid> grid = book->read(sheet);
      if (!grid) return grid.error();
      // New workbooks come with spare sheets.
      if (!grid->rows.empty() || !grid->fault.empty() || pack::find_table(grid->table) != nullptr) add(*grid);
    }
    return Done{};
  }

  void add(const Grid& grid) {
    const auto earlier = files_.emplace(grid.table, grid.file);
    if (earlier.second) return add_table(grid, source_);
    source_.problems.push_back({grid.file, grid.table, 0, "", "", "is also given by " + earlier.first->second});
  }

  /// What the file may have held counts as incomplete, so that references to it raise no errors of their own.
  void give_up(const fs::path& file, std::string message) {
    const bool is_text = format_of(file) == Format::text;
    source_.problems.push_back({file.string(), is_text ? table_name(file) : "", 0, "", "", std::move(message)});
    for (const pack::Table& table : pack::all_tables()) {
      if (!is_text || table.name == table_name(file))
        source_.tables.push_back({.file = file.string(), .name = std::string(table.name), .incomplete = true});
    }
  }

  std::string encoding_;
  pack::Source source_;
  std::map<std::string, std::string> files_;  ///< By table.
};

}  // namespace

Format format_of(const fs::path& file) {
  static const std::map<std::string, Format> formats{
      {".csv", Format::text},      {".tsv", Format::text},      {".txt", Format::text},
      {".xlsx", Format::workbook}, {".xlsm", Format::workbook}, {".xls", Format::unread},
      {".xlsb", Format::unread},   {".ods", Format::unread},    {".et", Format::unread}};
  const auto found = formats.find(ascii_lower(file.extension().string()));
  return found == formats.end() ? Format::other : found->second;
}

std::string table_name(const fs::path& file) { return pack::header_name(file.stem().string()); }

Result<std::vector<fs::path>> table_files(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> files;
  std::set<std::string> readable;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const Format format = format_of(name);
    if (format == Format::other || name.starts_with('.') || name.starts_with("~$") || is_note(name)) continue;
    const bool must_be_named = format == Format::unread || ascii_lower(name).ends_with(".txt");
    if (must_be_named && pack::find_table(table_name(name)) == nullptr) continue;
    files.push_back(entry->path());
    if (format != Format::unread) readable.insert(table_name(name));
  }
  if (error) return Error{"cannot be read: " + error.message()};
  // A table in a format that is not read must not pass for a missing, and so empty, table. Beside its export it may.
  std::erase_if(files, [&](const fs::path& file) {
    return format_of(file) == Format::unread && readable.contains(table_name(file));
  });
  std::ranges::sort(files);
  return files;
}

pack::Source read_folder(const fs::path& folder, const std::string& encoding) {
  const auto files = table_files(folder);
  if (!files) return {.problems = {{.file = folder.string(), .message = files.error().message}}};
  Reader reader(encoding);
  for (const fs::path& file : *files) reader.read(file);
  return std::move(reader).take(folder, "has no tables: no CSV, TSV or xlsx files");
}

pack::Source read_spreadsheet(const fs::path& file, const std::string& encoding) {
  Reader reader(encoding);
  reader.read(file);
  return std::move(reader).take(file, "has no sheet that is named for a table");
}

Result<> write_folder(const pack::Pack& pack, const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return Error{fmt::format("{}: cannot be written: {}", folder.string(), error.message())};
  const auto present = table_files(folder);
  if (!present) return Error{folder.string() + ": " + present.error().message};
  std::map<std::string, fs::path> files;
  for (const fs::path& file : *present) {
    if (ascii_lower(file.extension().string()) != ".csv" && format_of(file) != Format::unread)
      return Error{file.string() + ": would be read along with the exported tables; export to another folder"};
    if (format_of(file) == Format::text) files[table_name(file)] = file;
  }
  Drafts drafts;
  for (const pack::SourceTable& table : pack.to_tables()) {
    const fs::path& file = files.try_emplace(table.name, folder / (table.name + ".csv")).first->second;
    if (const auto draft = drafts.add(file, write_csv(table)); !draft) return draft.error();
  }
  return drafts.commit();
}

pack::Source builtin_source() {
  pack::Source source;
  for (const io::EmbeddedFile& file : builtin_files()) {
    const std::string_view text = file.text.substr(file.text.starts_with(io::utf8_bom) ? io::utf8_bom.size() : 0);
    add_table(read_csv(text, fmt::format("built-in {}", file.name), table_name(file.name)), source);
  }
  return source;
}

}  // namespace riposte::import
