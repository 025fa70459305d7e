#include <cmath>

#include <fmt/format.h>

#include "bake/clips/rows.hpp"
#include "cli/content/content.hpp"
#include "cli/content/write_rows.hpp"
#include "core/text.hpp"
#include "import/folder.hpp"
#include "import/generated/generated.hpp"
#include "import/generated/merge.hpp"
#include "pack/load/levels.hpp"
#include "pack/load/source_cells.hpp"
#include "report/json.hpp"

namespace riposte::cli {
namespace {

report::Json level_json(const bake::BakedLevel& baked, const ModelCopy& copy) {
  const auto metres = [](double value) { return report::to_json(Decimal{std::llround(value * 1000) * 10}); };
  report::Json json{{"level", pack::level_name(baked.bytes)},
                    {"size", {metres(baked.size.x), metres(baked.size.y), metres(baked.size.z)}},
                    {"triangles", baked.triangles},
                    {"dropped_triangles", baked.dropped},
                    {"bytes", baked.bytes.size()},
                    {"model", report::text_or_null(copy.file)},
                    {"warnings", baked.warnings}};
  for (const pack::SourceTable& table : baked.tables) json["rows"][table.name] = table.rows.size();
  return json;
}

std::string level_summary(const bake::BakedLevel& baked) {
  std::string text = fmt::format("{:.1f} m wide, {:.1f} m high and {:.1f} m deep; {} triangles", baked.size.x,
                                 baked.size.y, baked.size.z, baked.triangles);
  if (baked.dropped > 0) text += fmt::format(", without {} that were doubled or had no area", baked.dropped);
  for (const pack::SourceTable& table : std::span(baked.tables).subspan(1)) {
    if (!table.rows.empty())
      text += fmt::format("; {} row{} of {}", table.rows.size(), table.rows.size() == 1 ? "" : "s", table.name);
  }
  return text;
}

/// Names the level's model in the rows, if a client can draw it and is to. It gives the files to copy for that.
Result<ModelCopy> add_model(const LevelOptions& options, bake::BakedLevel& baked) {
  pack::SourceTable& arenas = baked.tables.front();
  set_cell(arenas, arenas.rows.front(), "model", "");
  const bool is_obj = ascii_lower(options.model).ends_with(".obj");
  if (!options.texture.empty() && is_obj)
    return Error{"is an OBJ file, which clients do not draw, so it takes no --texture"};
  if (options.has_no_model || is_obj) return ModelCopy();
  if (options.correction.is_z_up) {
    baked.warnings.emplace_back(
        "clients would draw it on its side, so they get only its triangles; export it with y up");
    return ModelCopy();
  }
  const std::string id = import::level_model_id(options.request.arena);
  Result<ModelCopy> copy = plan_copy(options.model, options.texture, import::folder_of(options.into), id);
  if (!copy) return Error{copy.error().message + ". With --no-model, clients get only its triangles"};
  if (!copy->warning.empty()) baked.warnings.push_back(copy->warning);
  set_cell(arenas, arenas.rows.front(), "model", id);
  pack::SourceTable models{.name = "models"};
  add_row(models, {{"id", id},
                   {"file", copy->file},
                   {"scale", bake::cell_text(options.correction.scale)},
                   {"hide", fmt::format("{}", fmt::join(baked.marker_meshes, "; "))},
                   {"texture", copy->texture}});
  if (const Result<> fit = bake::check_cells(models); !fit) return fit.error();
  baked.tables.push_back(std::move(models));
  return copy;
}

Result<ModelCopy> write_level(const LevelOptions& options, bake::BakedLevel baked, std::vector<std::string>& warnings) {
  // A new folder is a layer for another pack. The name of a pack's file is of one that should have been there.
  const std::string extension = ascii_lower(std::filesystem::path(options.into).extension().string());
  const bool names_a_file = import::format_of(options.into) != import::Format::other || extension == ".db" ||
                            extension.starts_with(".sqlite");
  if (std::error_code taken; !names_a_file) std::filesystem::create_directories(options.into, taken);
  Result<ModelCopy> copy = add_model(options, baked);
  if (!copy) return Error{options.model + ": " + copy.error().message};
  warnings = baked.warnings;
  for (pack::SourceTable& table : baked.tables) table.file = options.model;
  const Result<> written = write_rows(options.into, baked.tables, baked.bytes, *copy);
  return written ? copy : written.error();
}

}  // namespace

Exit content_level(const LevelOptions& options) {
  const Result<bake::Scene> scene = bake::read_scene(options.model, options.correction);
  if (!scene) return refuse(options.model, scene.error());
  Result<bake::BakedLevel> baked = bake::bake_level(*scene, options.request);
  if (!baked) return refuse(options.model, baked.error());
  const Result<ModelCopy> copy = options.into.empty() ? ModelCopy() : write_level(options, *baked, baked->warnings);
  for (const std::string& warning : baked->warnings)
    complain(fmt::format("warning: {}: {}", printable(options.model), warning));
  if (!copy) return refuse(copy.error());
  const std::string where = options.into.empty() ? "; nothing is written without --into"
                                                 : "; written into " + printable(options.into) +
                                                       ", which is ready for `riposte content check`";
  print(options.json
            ? report::to_line(level_json(*baked, *copy))
            : fmt::format("the arena {} is {}{}", in_quotes(options.request.arena), level_summary(*baked), where));
  if (!options.json && !copy->file.empty())
    print(
        fmt::format("its model is {}, which players can download; --no-model leaves that out", printable(copy->file)));
  return Exit::success;
}

}  // namespace riposte::cli
