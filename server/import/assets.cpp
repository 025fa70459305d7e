#include "import/assets.hpp"

#include <array>
#include <cstring>
#include <fstream>

#include <boost/url/pct_string_view.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "pack/limits.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/findings.hpp"

namespace riposte::import {
namespace {

/// The JSON of a glTF or GLB file. It is discarded if the file is damaged, which a client will then say.
nlohmann::json gltf_json_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::array<char, 20> glb_head{};
  file.read(glb_head.data(), glb_head.size());
  if (std::string_view(glb_head.data(), 4) != "glTF") {
    file.clear();
    file.seekg(0);
    return nlohmann::json::parse(file, nullptr, false);
  }
  std::uint32_t length = 0;
  std::memcpy(&length, &glb_head[12], sizeof length);
  std::string text(std::min<std::size_t>(length, pack::max_file_bytes), '\0');
  file.read(text.data(), std::ssize(text));
  return nlohmann::json::parse(text, nullptr, false);
}

/// A model that was downloaded from anywhere must not make the server give out the pack's tables, or any other file.
void add_references(const pack::Row& row, const std::filesystem::path& model, Assets& assets,
                    pack::Findings& findings) {
  static const pack::Column kinds{.type = pack::Type::file, .words = {".bin", ".png", ".jpg", ".jpeg", ".webp"}};
  const std::filesystem::path folder = std::filesystem::path(row.text("file")).parent_path();
  for (const std::string& reference : references_in_gltf(model)) {
    const auto name = pack::read_cell(kinds, (folder / reference).lexically_normal().string());
    const std::filesystem::path path = model.parent_path() / reference;
    std::error_code unknown;
    if (name && std::filesystem::is_regular_file(path, unknown)) {
      assets.files.emplace(*name, path);
    } else {
      findings.add(
          row, "file",
          fmt::format("needs {}, which {}", in_quotes(reference), name ? "is not there" : name.error().message));
    }
  }
}

void add_named(std::span<const std::filesystem::path> folders, const pack::Row& row, std::string_view column,
               Assets& assets, pack::Findings& findings) {
  const std::optional<std::filesystem::path> path = find_asset(folders, row.text(column));
  if (!path) return findings.add(row, column, "is not in the pack's folder, so clients will do without it");
  assets.files.emplace(row.text(column), *path);
  if (ascii_lower(path->extension().string()).starts_with(".gl")) add_references(row, *path, assets, findings);
}

}  // namespace

std::vector<std::string> references_in_gltf(const std::filesystem::path& path) {
  const nlohmann::json model = gltf_json_of(path);
  std::vector<std::string> references;
  for (const char* list : {"buffers", "images"}) {
    if (!model.contains(list)) continue;
    for (const nlohmann::json& item : model[list]) {
      const std::string uri = item.contains("uri") && item["uri"].is_string() ? item["uri"].get<std::string>() : "";
      if (uri.empty() || uri.starts_with("data:")) continue;
      const auto encoded = boost::urls::make_pct_string_view(uri);
      references.push_back(encoded ? encoded->decode() : uri);
    }
  }
  return references;
}

std::optional<std::filesystem::path> find_asset(std::span<const std::filesystem::path> folders, std::string_view name) {
  std::optional<std::filesystem::path> uppermost;
  for (const std::filesystem::path& folder : folders) {
    if (std::error_code unknown; std::filesystem::is_regular_file(folder / name, unknown)) uppermost = folder / name;
  }
  return uppermost;
}

Assets assets_of(const pack::Pack& pack, std::span<const std::filesystem::path> folders) {
  Assets assets;
  pack::Findings findings;
  for (const pack::Sheet& sheet : pack.sheets().all) {
    for (const pack::Column& column : sheet.table->columns) {
      if (column.type != pack::Type::file) continue;
      for (const pack::Row& row : sheet.rows) {
        if (row.has(column.name)) add_named(folders, row, column.name, assets, findings);
      }
    }
  }
  assets.warnings = std::move(findings).take();
  return assets;
}

}  // namespace riposte::import
