#include <cmath>

#include <fmt/format.h>

#include "cli/content/content.hpp"
#include "cli/content/write_rows.hpp"
#include "cli/files.hpp"
#include "core/text.hpp"
#include "pack/load/levels.hpp"
#include "report/json.hpp"

namespace riposte::cli {
namespace {

report::Json level_json(const bake::BakedLevel& baked) {
  const auto metres = [](double value) { return report::to_json(Decimal{std::llround(value * 1000) * 10}); };
  report::Json json{{"level", pack::level_name(baked.bytes)},
                    {"size", {metres(baked.size.x), metres(baked.size.y), metres(baked.size.z)}},
                    {"triangles", baked.triangles},
                    {"dropped_triangles", baked.dropped},
                    {"bytes", baked.bytes.size()},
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

}  // namespace

Exit content_level(const LevelOptions& options) {
  const Result<bake::Scene> scene = bake::read_scene(options.model, options.correction);
  if (!scene) return refuse(options.model, scene.error());
  Result<bake::BakedLevel> baked = bake::bake_level(*scene, options.request);
  if (!baked) return refuse(options.model, baked.error());
  for (const std::string& warning : baked->warnings)
    complain(fmt::format("warning: {}: {}", printable(options.model), warning));
  for (pack::SourceTable& table : baked->tables) table.file = options.model;

  if (!options.into.empty()) {
    // A new folder is a layer for another pack. A name with an extension is of a file that should have been there.
    if (std::error_code taken; !std::filesystem::path(options.into).has_extension())
      std::filesystem::create_directory(options.into, taken);
    const Result<io::Copies> written = write_rows(options.into, baked->tables, options.encoding, baked->bytes);
    if (!written) return refuse(written.error());
    tell_of(*written);
  }
  const std::string where = options.into.empty() ? "; nothing is written without --into"
                                                 : "; written into " + printable(options.into) +
                                                       ", which is ready for `riposte content check`";
  print(options.json
            ? report::to_line(level_json(*baked))
            : fmt::format("the arena {} is {}{}", in_quotes(options.request.arena), level_summary(*baked), where));
  return Exit::success;
}

}  // namespace riposte::cli
