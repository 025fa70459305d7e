#include <fmt/core.h>

#include "cli/content.hpp"
#include "cli/files.hpp"
#include "cli/write_rows.hpp"
#include "import/csv.hpp"
#include "report/json.hpp"
#include "report/text_table.hpp"

namespace riposte::cli {
namespace {

using report::Json;

Json number_json(const std::string& text) { return report::to_json(parse_decimal(text).value_or(Decimal{})); }

Exit list(const bake::Model& model, const BakeOptions& options) {
  std::span<const bake::Clip> clips = model.clips();
  if (!options.request.clip.empty()) {
    const Result<std::size_t> one = model.find_clip(options.request.clip);
    if (!one) return refuse(options.model, one.error());
    clips = clips.subspan(*one, 1);
  }
  Json json{{"clips", Json::array()}, {"nodes", Json::array()}};
  std::vector<report::TextRow> clip_rows{{"clip", "seconds"}};
  std::vector<report::TextRow> node_rows{{"node", "parent"}};
  for (const bake::Clip& clip : clips) {
    clip_rows.push_back({clip.name, bake::cell_text(clip.seconds)});
    json["clips"].push_back({{"name", clip.name}, {"duration", number_json(clip_rows.back()[1])}});
  }
  for (const bake::Node& node : model.nodes()) {
    node_rows.push_back({node.name, node.parent.has_value() ? model.nodes()[node.parent.value_or(0)].name : ""});
    json["nodes"].push_back({{"name", node.name}, {"parent", report::text_or_null(node_rows.back()[1])}});
  }
  std::vector<std::string> lines;
  report::add_table(std::move(clip_rows), lines);
  report::add_table(std::move(node_rows), lines);
  lines.pop_back();
  for (const std::string& line : options.json ? std::vector{report::to_line(json)} : lines) print(line);
  return Exit::success;
}

Json to_json(const bake::Baked& baked) {
  Json json{{"clip", baked.clip.name}, {"duration", number_json(bake::cell_text(baked.clip.seconds))}};
  for (const pack::SourceTable& table : baked.tables) {
    const std::vector<pack::Column>& columns = pack::find_table(table.name)->columns;
    for (const pack::SourceRow& row : table.rows) {
      Json& cells = json[table.name].emplace_back();
      for (std::size_t i = 0; i < row.cells.size(); ++i)
        cells[table.header.cells[i]] =
            pack::is_numeric(columns[i].type) ? number_json(row.cells[i]) : Json(row.cells[i]);
    }
  }
  return json;
}

std::string summary_of(const bake::Baked& baked) {
  std::string text = fmt::format("{} lasts {} s", in_quotes(baked.clip.name), bake::cell_text(baked.clip.seconds));
  for (const pack::SourceTable& table : baked.tables)
    text += fmt::format("; {} row{} of {}", table.rows.size(), table.rows.size() == 1 ? "" : "s", table.name);
  return text;
}

}  // namespace

Exit content_bake(const BakeOptions& options) {
  const bake::BakeRequest& request = options.request;
  const bool lists = request.track.empty() && request.state.empty();
  if (lists && (!options.into.empty() || !request.root.empty()))
    return refuse({"give --track or --state, to say what to write"});
  if (!request.track.empty() && !request.state.empty() && options.into.empty() && !options.json)
    return refuse({"standard output takes one table: give --into, or bake --track and --state one at a time"});
  const Result<bake::Model> model = bake::Model::open(options.model);
  if (!model) return refuse(options.model, model.error());
  if (lists) return list(*model, options);

  Result<bake::Baked> baked = bake::bake(*model, request);
  if (!baked) return refuse(options.model, baked.error());
  if (baked->is_in_place)
    complain(fmt::format("warning: {} does not travel in this clip, so the motion is 0", in_quotes(request.root)));
  for (pack::SourceTable& table : baked->tables) table.file = options.model;
  if (!options.into.empty()) {
    const Result<io::Copies> written = write_rows(options.into, baked->tables, options.encoding);
    if (!written) return refuse(written.error());
    tell_of(*written);
  }
  if (options.json) {
    print(report::to_line(to_json(*baked)));
  } else if (options.into.empty()) {
    std::cout << import::write_csv(baked->tables.front());
    complain(summary_of(*baked));
  } else {
    print(fmt::format("{}, written into {}", summary_of(*baked), printable(options.into)));
  }
  return Exit::success;
}

}  // namespace riposte::cli
