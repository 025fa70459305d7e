#include "import/export.hpp"

#include <limits>
#include <map>

#include <fmt/core.h>

#include "core/text.hpp"
#include "import/assets.hpp"
#include "import/folder.hpp"
#include "import/generated/generated.hpp"
#include "import/sheets/csv.hpp"
#include "import/sheets/layout.hpp"
#include "import/xlsx/package.hpp"
#include "import/xlsx/write_workbook.hpp"
#include "io/files.hpp"
#include "pack/load/levels.hpp"

namespace riposte::import {
namespace {

namespace fs = std::filesystem;

std::vector<pack::SourceTable> exported_tables(const pack::Pack& pack, const BakedApart* apart) {
  std::vector<pack::SourceTable> tables = apart == nullptr ? pack.to_tables() : apart->tables;
  for (pack::SourceTable& table : tables) {
    if (!table.rows.empty()) continue;
    table.rows.push_back({2, {std::string(no_rows_note)}});
    table.rows.back().cells.resize(table.header.cells.size());
  }
  return tables;
}

/// Generated rows that are there already would be read along with the export, and change what it says.
Result<> draft_generated(const fs::path& out, const BakedApart* apart, io::Drafts& drafts) {
  std::vector<fs::path> in_the_way = generated_folders(out, Generated::imports);
  std::ranges::copy(generated_folders(out, Generated::clips), std::back_inserter(in_the_way));
  const fs::path clips = generated_folder(out, Generated::clips);
  if (apart != nullptr) std::erase(in_the_way, clips);
  if (!in_the_way.empty())
    return Error{in_the_way.front().string() +
                 ": would be read along with the exported tables; delete it, or export to another place"};
  return apart == nullptr ? Done{} : draft_baked_files(clips, apart->clips, drafts);
}

/// It adds what goes with the tables in `out`.
Result<io::Copies> commit_export(const pack::Pack& pack, const fs::path& out, const BakedApart* apart,
                                 io::Drafts& drafts, Existing existing) {
  const fs::path folder = folder_of(out);
  Result<> beside = draft_generated(out, apart, drafts);
  if (beside) beside = draft_assets(pack, folder, drafts);
  if (!beside) return beside.error();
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

Result<> draft_copy(const fs::path& from, const fs::path& to, io::Drafts& drafts) {
  if (std::error_code absent; fs::equivalent(from, to, absent)) return Done{};
  const Result<std::string> bytes = io::read_file(from, std::numeric_limits<std::size_t>::max());
  return bytes ? draft_in_folders(to, *bytes, drafts) : Error{from.string() + ": " + bytes.error().message};
}

Result<> draft_assets(const pack::Pack& pack, const fs::path& folder, io::Drafts& drafts) {
  for (const auto& [name, path] : assets_of(pack, pack.folders()).files) {
    if (Result<> copied = draft_copy(path, folder / name, drafts); !copied) return copied;
  }
  return Done{};
}

Result<io::Copies> export_folder(const pack::Pack& pack, const fs::path& folder, Existing existing,
                                 const BakedApart* apart) {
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
  for (const pack::SourceTable& table : exported_tables(pack, apart)) {
    const fs::path& file = files.try_emplace(table.name, folder / (table.name + ".csv")).first->second;
    if (const auto draft = drafts.add(file, write_csv(table)); !draft) return draft.error();
  }
  return commit_export(pack, folder, apart, drafts, existing);
}

Result<io::Copies> export_workbook(const pack::Pack& pack, const fs::path& file, Existing existing,
                                   const BakedApart* apart) {
  io::Drafts drafts;
  // Starting the draft shows the system's own reason if it cannot be written.
  const Result<fs::path> draft = drafts.add(file, "");
  if (!draft) return draft.error();
  if (const Result<> written = write_workbook(exported_tables(pack, apart), *draft); !written)
    return Error{fmt::format("{}: cannot be written: {}", file.string(), written.error().message)};
  if (const auto readable = Package::open(*draft); !readable)
    return Error{
        fmt::format("{}: is not written, as it {}; export it as CSV", file.string(), readable.error().message)};
  return commit_export(pack, file, apart, drafts, existing);
}

std::set<std::string> companions_of(const pack::Pack& pack, const fs::path& workbook, bool has_baked_rows) {
  std::set<std::string> names;
  const auto add = [&](const fs::path& relative) { names.insert(relative.begin()->string()); };
  for (const auto& level : pack.levels()) add(pack::level_path({}, level.first));
  for (const auto& asset : assets_of(pack, pack.folders()).files) add(asset.first);
  if (has_baked_rows) names.insert(generated_folder(workbook, Generated::clips).parent_path().filename().string());
  return names;
}

}  // namespace riposte::import
