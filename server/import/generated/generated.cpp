#include "import/generated/generated.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "import/folder.hpp"
#include "import/generated/merge.hpp"
#include "import/layers.hpp"
#include "import/sheets/csv.hpp"
#include "io/files.hpp"
#include "pack/load/source_cells.hpp"

namespace riposte::import {
namespace {

namespace fs = std::filesystem;

fs::path own_generated_folder(const fs::path& pack, Generated kind) {
  std::error_code absent;
  const bool is_folder = fs::is_directory(pack, absent) || format_of(pack) == Format::other;
  return (is_folder ? pack / "generated" : fs::path(pack).replace_extension(".generated")) /
         (kind == Generated::clips ? "clips" : "imports");
}

pack::Source read_generated(const fs::path& folder) {
  pack::Source source = read_typed(folder, "");
  for (pack::SourceTable& table : source.tables) {
    table.lacks_rows = false;
    table.is_generated = true;
  }
  return source;
}

/// A level's model is no longer given out once no arena is drawn with it.
void drop_unused_models(std::vector<pack::SourceTable>& tables) {
  const auto arenas = std::ranges::find(tables, "arenas", &pack::SourceTable::name);
  const auto models = std::ranges::find(tables, "models", &pack::SourceTable::name);
  if (arenas == tables.end() || models == tables.end()) return;
  std::erase_if(models->rows, [&](const pack::SourceRow& model) {
    return std::ranges::none_of(arenas->rows, [&](const pack::SourceRow& arena) {
      return cell_of(*arenas, arena, "model") == cell_of(*models, model, "id");
    });
  });
}

}  // namespace

fs::path folder_of(const fs::path& pack) {
  std::error_code absent;
  return fs::is_directory(pack, absent) ? pack : pack.parent_path();
}

std::vector<fs::path> generated_folders(const fs::path& pack, Generated kind) {
  std::vector<fs::path> folders{own_generated_folder(pack, kind)};
  if (const auto files = table_files(pack)) {
    for (const fs::path& file : *files) folders.push_back(own_generated_folder(file, kind));
  }
  std::erase_if(folders, [](const fs::path& folder) {
    std::error_code absent;
    return !fs::is_directory(folder, absent);
  });
  return folders;
}

fs::path generated_folder(const fs::path& pack, Generated kind) {
  const std::vector<fs::path> folders = generated_folders(pack, kind);
  return folders.empty() ? own_generated_folder(pack, kind) : folders.back();
}

pack::Problems add_generated(pack::Source& layer, const fs::path& pack, Generated kind) {
  std::vector<fs::path> folders = generated_folders(pack, kind);
  // The last one is written to, so it must win.
  if (kind == Generated::clips) std::ranges::reverse(folders);
  pack::Problems warnings;
  for (const fs::path& folder : folders) {
    pack::Source generated = read_generated(folder);
    std::ranges::move(generated.problems, std::back_inserter(layer.problems));
    const Winner winner = kind == Generated::clips ? Winner::typed : Winner::generated;
    std::ranges::move(merge_generated(layer.tables, std::move(generated.tables), winner), std::back_inserter(warnings));
  }
  return warnings;
}

std::string generated_text(const pack::SourceTable& table) {
  std::string text = table.rows.empty() ? "" : write_csv(table);
  text.insert(text.starts_with(io::utf8_bom) ? io::utf8_bom.size() : 0,
              "# Riposte generates this file and will write over it. Make your changes in the pack's own tables.\n");
  return text;
}

Result<> draft_imports(const fs::path& pack, std::span<const pack::SourceTable> tables, io::Drafts& drafts) {
  const fs::path folder = generated_folder(pack, Generated::imports);
  std::error_code absent;
  pack::Source kept = fs::is_directory(folder, absent) ? read_generated(folder) : pack::Source();
  if (!kept.problems.empty()) return Error{pack::describe(kept.problems.front())};
  const std::size_t earlier = kept.tables.size();
  add_layer(kept, {.tables = {tables.begin(), tables.end()}});
  std::vector<pack::SourceTable> whole;
  for (std::size_t i = 0; i < kept.tables.size(); ++i) {
    const pack::SourceTable& part = kept.tables[i];
    auto table = std::ranges::find(whole, part.name, &pack::SourceTable::name);
    if (table == whole.end() && (i < earlier || !part.rows.empty())) table = whole.insert(table, {.name = part.name});
    for (const pack::SourceRow& row : part.rows) add_row(*table, cells_of(part, row));
  }
  drop_unused_models(whole);
  for (const pack::SourceTable& table : whole) {
    if (Result<> drafted = draft_in_folders(folder / (table.name + ".csv"), generated_text(table), drafts); !drafted)
      return drafted;
  }
  return Done{};
}

Result<> draft_in_folders(const fs::path& file, std::string_view bytes, io::Drafts& drafts) {
  std::error_code error;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  if (error) return Error{fmt::format("{}: cannot be written: {}", file.parent_path().string(), error.message())};
  const Result<fs::path> draft = drafts.add(file, bytes);
  return draft ? Result<>(Done{}) : draft.error();
}

}  // namespace riposte::import
