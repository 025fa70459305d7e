#include "import/folder.hpp"

#include <fstream>
#include <set>

#include <fmt/core.h>

#include "core/text.hpp"
#include "import/csv.hpp"
#include "pack/embedded.hpp"
#include "pack/files.hpp"
#include "pack/limits.hpp"

namespace riposte::import {

namespace fs = std::filesystem;

std::span<const pack::EmbeddedFile> builtin_files();

namespace {

std::string table_name(const fs::path& file) { return ascii_lower(file.stem().string()); }

bool is_hidden(const fs::path& file) {
  const std::string name = file.filename().string();
  return name.starts_with('.') || name.starts_with("~$");
}

void read_table(const fs::path& file, pack::Source& source) {
  std::error_code unknown;
  auto text = fs::is_regular_file(file, unknown) ? pack::read_file(file, pack::max_file_bytes)
                                                 : Result<std::string>(Error{"is not a plain file"});
  if (text) return read_csv(*text, file.string(), table_name(file), source);
  source.problems.push_back({.file = file.string(), .table = table_name(file), .message = text.error().message});
  source.tables.push_back({.file = file.string(), .name = table_name(file), .incomplete = true});
}

/// A table in a format that is not read must not pass for a missing, and so empty, table.
void refuse_if_table(const fs::path& file, const std::set<fs::path>& files, pack::Source& source) {
  const std::set<std::string> spreadsheets{".xlsx", ".xls", ".ods", ".tsv", ".txt"};
  if (pack::find_table(table_name(file)) == nullptr || !spreadsheets.contains(ascii_lower(file.extension().string())) ||
      files.contains(fs::path(file).replace_extension(".csv"))) {
    return;
  }
  source.problems.push_back({.file = file.string(), .message = "is not read; save it as " + table_name(file) + ".csv"});
  source.tables.push_back({.file = file.string(), .name = table_name(file), .incomplete = true});
}

/// The file that already holds a table, in whatever case it is named, or else the usual one.
fs::path file_for(const fs::path& folder, const std::string& table) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (ascii_lower(entry->path().filename().string()) == table + ".csv") return entry->path();
  }
  return folder / (table + ".csv");
}

}  // namespace

pack::Source read_folder(const fs::path& folder) {
  std::error_code error;
  std::set<fs::path> files;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!is_hidden(entry->path())) files.insert(entry->path());
  }
  if (error) return {.problems = {{.file = folder.string(), .message = "cannot be read: " + error.message()}}};

  pack::Source source;
  for (const fs::path& file : files) {
    if (ascii_lower(file.extension().string()) == ".csv") {
      read_table(file, source);
    } else {
      refuse_if_table(file, files, source);
    }
  }
  if (source.tables.empty())
    source.problems.push_back({.file = folder.string(), .message = "has no <table>.csv files"});
  return source;
}

Result<> write_folder(const pack::Pack& pack, const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  std::vector<std::pair<fs::path, fs::path>> drafts;
  for (const pack::SourceTable& table : pack.to_tables()) {
    if (error) break;
    drafts.emplace_back(folder / fmt::format(".{}.csv.new", table.name), file_for(folder, table.name));
    std::ofstream file(drafts.back().first, std::ios::binary);
    file << write_csv(table);
    file.close();
    if (!file) error.assign(errno, std::generic_category());
  }
  for (const auto& [draft, final] : drafts) {
    if (!error) fs::rename(draft, final, error);
    std::error_code ignored;
    fs::remove(draft, ignored);
  }
  if (error) return Error{fmt::format("{}: cannot be written: {}", folder.string(), error.message())};
  return Done{};
}

pack::Source builtin_source() {
  pack::Source source;
  for (const pack::EmbeddedFile& file : builtin_files()) {
    read_csv(file.text, fmt::format("built-in {}", file.name), table_name(file.name), source);
  }
  return source;
}

}  // namespace riposte::import
