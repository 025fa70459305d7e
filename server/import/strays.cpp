#include "import/strays.hpp"

#include <algorithm>
#include <fstream>

#include "core/text.hpp"
#include "import/folder.hpp"
#include "import/sheets/csv.hpp"
#include "import/sheets/layout.hpp"
#include "io/files.hpp"

namespace riposte::import {
namespace {

namespace fs = std::filesystem;

/// Whether a spreadsheet's extension is anywhere in the name. Plain text may be anything, so `.txt` is none.
bool names_spreadsheet(std::string_view name) {
  return std::ranges::any_of(std::initializer_list<const char*>{".csv", ".tsv", ".xls", ".ods", ".fods", ".numbers"},
                             [&](const char* extension) { return name.find(extension) != std::string_view::npos; });
}

bool starts_like(const fs::path& file, const pack::Table& table) {
  std::error_code unknown;
  if (!fs::is_regular_file(file, unknown)) return false;
  std::string start(std::size_t{1} << 12, '\0');
  std::ifstream stream(file, std::ios::binary);
  start.resize(static_cast<std::size_t>(stream.read(start.data(), std::ssize(start)).gcount()));
  if (start.starts_with(io::utf8_bom)) start.erase(0, io::utf8_bom.size());
  return std::ranges::any_of(read_csv(start, "", std::string(table.name)).rows, [&](const GridRow& row) {
    return columns_named(table, row) >= std::min<std::size_t>(2, row.cells.size());
  });
}

}  // namespace

std::optional<Stray> stray_in(const fs::path& file) {
  std::string name = ascii_lower(file.filename().string());
  if (name.starts_with('.')) name.erase(0, 1);
  const std::string fault =
      "is not read, and nothing else here gives what it holds; rename it once it is whole, or start its name with #";
  const pack::Table* table = pack::find_table(name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_")));
  if (table != nullptr && format_of(file) == Format::unread)
    return Stray{std::string(table->name), "is not read; save it as .xlsx or .csv"};
  if (table != nullptr && (names_spreadsheet(name) || starts_like(file, *table)))
    return Stray{std::string(table->name), fault};
  const std::size_t extension = std::min(name.find(".xlsx"), name.find(".xlsm"));
  if (extension == std::string::npos) return std::nullopt;
  return Stray{name.substr(0, extension), fault};
}

}  // namespace riposte::import
