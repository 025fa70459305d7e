#include "import/folder.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/text.hpp"
#include "import/generated/generated.hpp"
#include "import/sheets/csv.hpp"
#include "import/sheets/encoding.hpp"
#include "import/sheets/layout.hpp"
#include "import/strays.hpp"
#include "import/xlsx/workbook.hpp"
#include "io/embedded.hpp"
#include "io/files.hpp"
#include "pack/limits.hpp"
#include "pack/load/levels.hpp"

namespace riposte::import {

namespace fs = std::filesystem;

std::span<const io::EmbeddedFile> builtin_files();
std::span<const io::EmbeddedFile> builtin_levels();

namespace {

/// Gathers the tables of one layer, in which each can be given only once.
class Reader {
 public:
  /// `folder` is where its levels and models are kept.
  Reader(const fs::path& folder, std::string encoding)
      : encoding_(std::move(encoding)), source_{.level_finders = {pack::levels_in(folder)}, .folders = {folder}} {}

  void read(const fs::path& file) {
    std::error_code unknown;
    const Format format = format_of(file);
    Result<> done = Error{"is not a plain file"};
    if (format == Format::unread) {
      done = Error{"is not read; save it as .xlsx or .csv"};
    } else if (fs::is_regular_file(file, unknown)) {
      done = format == Format::workbook ? read_workbook(file) : read_text(file);
    }
    if (format == Format::workbook) workbooks_.insert(table_name(file));
    if (!done) give_up(file, format == Format::text ? table_name(file) : "", done.error().message);
  }

  /// A table in a file that is not read must not pass for a missing, and so empty, table. Beside the table itself,
  /// such a file is only a backup or the source of an export. So this comes after all reading.
  void pass_over(const fs::path& file) {
    const std::optional<Stray> stray = stray_in(file);
    if (!stray) return;
    const auto gives_it = [&](const pack::SourceTable& table) {
      return table.name == stray->name && table.shorthand.empty();
    };
    const bool is_table = pack::find_table(stray->name) != nullptr;
    if (is_table ? std::ranges::none_of(source_.tables, gives_it) : !workbooks_.contains(stray->name))
      give_up(file, is_table ? stray->name : "", stray->fault);
  }

  pack::Source take() && { return std::move(source_); }

 private:
  Result<> read_text(const fs::path& file) {
    Result<std::string> bytes = io::read_file(file, pack::max_file_bytes);
    if (!bytes) return bytes.error();
    const Result<std::string> decoded = decode(*std::move(bytes), encoding_);
    if (!decoded) return decoded.error();
    const Grid grid = read_csv(*decoded, file.string(), table_name(file));
    if (grid.rows.empty() && grid.fault.empty())
      return Error{"is empty, as a file is when saving it has failed; save it again, or delete it"};
    add(grid);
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

  /// What the file may have held counts as incomplete, so that references to it raise no errors of their own. With no
  /// `name`, that is any table.
  void give_up(const fs::path& file, const std::string& name, std::string message) {
    source_.problems.push_back({file.string(), name, 0, "", "", std::move(message)});
    for (const pack::Table& table : pack::all_tables()) {
      if (name.empty() || table.name == name)
        source_.tables.push_back({.file = file.string(), .name = std::string(table.name), .incomplete = true});
    }
  }

  std::string encoding_;
  pack::Source source_;
  std::map<std::string, std::string> files_;  ///< By table.
  std::set<std::string> workbooks_;           ///< By name, without their extensions.
};

pack::Source read_with_generated(const fs::path& pack, const std::string& encoding, const char* if_empty) {
  pack::Source source = read_typed(pack, encoding);
  for (const Generated kind : {Generated::imports, Generated::clips}) add_generated(source, pack, kind);
  if (source.tables.empty() && source.problems.empty())
    source.problems.push_back({.file = pack.string(), .message = if_empty});
  return source;
}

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

Result<std::vector<fs::path>> files_in(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> files;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    // iCloud leaves a hidden stub in the place of a file that it has taken off the disk.
    const bool is_hidden = name.starts_with('.') && !name.ends_with(".icloud");
    if (!is_hidden && !name.starts_with("~$") && !is_note(name)) files.push_back(entry->path());
  }
  if (error) return Error{"cannot be read: " + error.message()};
  std::ranges::sort(files);
  return files;
}

bool is_table_file(const fs::path& file) {
  if (ascii_lower(file.extension().string()) == ".txt") return pack::find_table(table_name(file)) != nullptr;
  return format_of(file) == Format::text || format_of(file) == Format::workbook;
}

Result<std::vector<fs::path>> table_files(const fs::path& folder) {
  Result<std::vector<fs::path>> files = files_in(folder);
  if (files) std::erase_if(*files, std::not_fn(is_table_file));
  return files;
}

pack::Source read_typed(const fs::path& pack, const std::string& encoding) {
  Reader reader(folder_of(pack), encoding);
  if (std::error_code absent; !fs::is_directory(pack, absent)) {
    reader.read(pack);
    return std::move(reader).take();
  }
  const auto files = files_in(pack);
  if (!files) return {.problems = {{.file = pack.string(), .message = files.error().message}}};
  for (const fs::path& file : *files) {
    if (is_table_file(file)) reader.read(file);
  }
  for (const fs::path& file : *files) {
    if (!is_table_file(file)) reader.pass_over(file);
  }
  return std::move(reader).take();
}

pack::Source read_folder(const fs::path& folder, const std::string& encoding) {
  if (const auto files = files_in(folder); !files)
    return {.problems = {{.file = folder.string(), .message = files.error().message}}};
  return read_with_generated(folder, encoding, "has no tables: no CSV, TSV or xlsx files");
}

pack::Source read_spreadsheet(const fs::path& file, const std::string& encoding) {
  return read_with_generated(file, encoding, "has no sheet that is named for a table");
}

pack::Source builtin_source() {
  const auto find = [](const std::string& name) -> std::optional<Result<Bytes>> {
    const auto found =
        std::ranges::find(builtin_levels(), pack::level_path({}, name).filename().string(), &io::EmbeddedFile::name);
    if (found == builtin_levels().end()) return std::nullopt;
    return Bytes(found->text.begin(), found->text.end());
  };
  pack::Source source{.level_finders = {find}};
  for (const io::EmbeddedFile& file : builtin_files()) {
    const std::string_view text = file.text.substr(file.text.starts_with(io::utf8_bom) ? io::utf8_bom.size() : 0);
    add_table(read_csv(text, fmt::format("built-in {}", file.name), table_name(file.name)), source);
  }
  return source;
}

}  // namespace riposte::import
