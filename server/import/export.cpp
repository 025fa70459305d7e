#include "import/export.hpp"

#include <map>

#include <fmt/core.h>

#include "core/text.hpp"
#include "import/csv.hpp"
#include "import/folder.hpp"
#include "import/layout.hpp"
#include "import/package.hpp"
#include "import/write_workbook.hpp"
#include "pack/load/levels.hpp"

namespace riposte::import {
namespace {

namespace fs = std::filesystem;

std::vector<pack::SourceTable> exported_tables(const pack::Pack& pack) {
  std::vector<pack::SourceTable> tables = pack.to_tables();
  for (pack::SourceTable& table : tables) {
    if (!table.rows.empty()) continue;
    table.rows.push_back({2, {std::string(no_rows_note)}});
    table.rows.back().cells.resize(table.header.cells.size());
  }
  return tables;
}

/// The pack's levels go in `folder`.
Result<io::Copies> commit_export(const pack::Pack& pack, const fs::path& folder, io::Drafts& drafts,
                                 Existing existing) {
  for (const auto& entry : pack.levels()) {
    if (const Result<> drafted = pack::draft_level(folder, entry.second->bytes(), drafts); !drafted)
      return drafted.error();
  }
  const std::vector<fs::path> changed = drafts.changed();
  if (changed.empty() || existing == Existing::replace) return drafts.commit();
  std::string message;
  for (const fs::path& file : changed) message += file.string() + ": is there already, and differs from the export\n";
  return Error{message + "nothing was written; export to another place, or give --replace, which keeps copies"};
}

}  // namespace

Result<io::Copies> export_folder(const pack::Pack& pack, const fs::path& folder, Existing existing) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return Error{fmt::format("{}: cannot be written: {}", folder.string(), error.message())};
  const auto present = table_files(folder);
  if (!present) return Error{folder.string() + ": " + present.error().message};
  std::map<std::string, fs::path> files;
  for (const fs::path& file : *present) {
    if (ascii_lower(file.extension().string()) != ".csv")
      return Error{file.string() + ": would be read along with the exported tables; export to another folder"};
    files[table_name(file)] = file;
  }
  io::Drafts drafts;
  for (const pack::SourceTable& table : exported_tables(pack)) {
    const fs::path& file = files.try_emplace(table.name, folder / (table.name + ".csv")).first->second;
    if (const auto draft = drafts.add(file, write_csv(table)); !draft) return draft.error();
  }
  return commit_export(pack, folder, drafts, existing);
}

Result<io::Copies> export_workbook(const pack::Pack& pack, const fs::path& file, Existing existing) {
  io::Drafts drafts;
  // Starting the draft shows the system's own reason if it cannot be written.
  const Result<fs::path> draft = drafts.add(file, "");
  if (!draft) return draft.error();
  if (const Result<> written = write_workbook(exported_tables(pack), *draft); !written)
    return Error{fmt::format("{}: cannot be written: {}", file.string(), written.error().message)};
  if (const auto readable = Package::open(*draft); !readable)
    return Error{
        fmt::format("{}: is not written, as it {}; export it as CSV", file.string(), readable.error().message)};
  return commit_export(pack, file.parent_path(), drafts, existing);
}

}  // namespace riposte::import
