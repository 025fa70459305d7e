#include <fmt/core.h>

#include "cli/content/bake_pack.hpp"
#include "cli/content/content.hpp"
#include "cli/content/write_rows.hpp"
#include "import/folder.hpp"
#include "import/generated/generated.hpp"
#include "import/layers.hpp"
#include "import/sheets/csv.hpp"
#include "pack/load/read_formulas.hpp"
#include "pack/load/read_sheets.hpp"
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

Json with_tables(Json json, const std::vector<pack::SourceTable>& tables) {
  for (const pack::SourceTable& table : tables) {
    const pack::Table& described = *pack::find_table(table.name);
    Json& rows = json[table.name];
    for (const pack::SourceRow& row : table.rows) {
      Json& cells = rows.emplace_back();
      for (std::size_t i = 0; i < row.cells.size(); ++i) {
        const std::string& column = table.header.cells[i];
        const bool is_number = pack::is_numeric(described[column].type) && !row.cells[i].empty();
        cells[column] = is_number ? number_json(row.cells[i]) : report::text_or_null(row.cells[i]);
      }
    }
  }
  return json;
}

Json to_json(const bake::Baked& baked) {
  return with_tables({{"clip", baked.clip.name}, {"duration", number_json(bake::cell_text(baked.clip.seconds))}},
                     baked.tables);
}

std::string row_counts(const std::vector<pack::SourceTable>& tables) {
  std::string text;
  for (const pack::SourceTable& table : tables)
    text += fmt::format("; {} row{} of {}", table.rows.size(), table.rows.size() == 1 ? "" : "s", table.name);
  return text;
}

std::string summary_of(const bake::Baked& baked) {
  return fmt::format("{} lasts {} s{}", in_quotes(baked.clip.name), bake::cell_text(baked.clip.seconds),
                     row_counts(baked.tables));
}

void print_body(const bake::BakedBody& baked, const bake::Model& model, const BakeOptions& options) {
  const auto metres = [](double value) { return number_json(bake::cell_text(value)); };
  const auto point = [&](const bake::Point& at) { return Json::array({metres(at.x), metres(at.y), metres(at.z)}); };
  Json json{{"clips", baked.clips}, {"capsules", Json::array()}};
  std::vector<report::TextRow> rows{{"bone", "part", "radius", "length"}};
  for (const bake::BoneCapsule& capsule : baked.capsules) {
    const std::string& bone = model.nodes()[capsule.node].name;
    rows.push_back({bone, capsule.part, bake::cell_text(capsule.radius),
                    bake::cell_text(length(capsule.axis.tip - capsule.axis.base))});
    json["capsules"].push_back({{"bone", bone},
                                {"part", capsule.part},
                                {"radius", metres(capsule.radius)},
                                {"base", point(capsule.axis.base)},
                                {"tip", point(capsule.axis.tip)}});
  }
  if (options.json) return print(report::to_line(with_tables(std::move(json), baked.tables)));
  std::vector<std::string> lines;
  report::add_table(std::move(rows), lines);
  for (const std::string& line : lines) print(line);
  print(fmt::format(
      "{} clip{}{}{}", baked.clips.size(), baked.clips.size() == 1 ? "" : "s", row_counts(baked.tables),
      options.into.empty() ? "; nothing is written without --into" : ", written into " + printable(options.into)));
}

/// They are not checked: rows of `parts` may be waiting for this very bake. An empty error has been told already.
Result<pack::Sheets> sheets_for(const BakeOptions& options) {
  pack::Source source = options.content.empty() ? pack::Source() : read_source({options.content, options.encoding});
  if (!options.into.empty()) {
    pack::Source top = read_source({{options.into}, options.encoding});
    // Beside --content, it may be a layer that has nothing in it yet.
    if (options.content.empty() || !top.tables.empty()) import::add_layer(source, std::move(top));
  }
  for (const pack::Problem& problem : source.problems) complain(pack::describe(problem));
  if (!source.problems.empty()) return Error{};
  pack::Findings ignored;
  pack::Sheets sheets = pack::read_sheets(source.tables, ignored);
  pack::read_formulas(sheets, ignored);
  return sheets;
}

/// It does nothing without --into.
Result<> write_into(const BakeOptions& options, std::vector<pack::SourceTable>& tables) {
  if (options.into.empty()) return Done{};
  for (pack::SourceTable& table : tables) table.file = options.model;
  Result<> written = write_rows(options.into, tables);
  if (written && has_generated_rows(options.into)) {
    pack::Source typed = import::read_typed(options.into, options.encoding);
    warn_of(import::add_generated(typed, options.into, import::Generated::imports));
  }
  return written;
}

Exit bake_table(const BakeOptions& options) {
  if (options.has_flags_for_model)
    return refuse(
        options.model,
        {"is a pack, whose table clips says what to bake; it takes only --content, --watch, --encoding and --json"});
  PackChoice choice{options.content, options.encoding};
  choice.layers.push_back(options.model);
  const BakeReport form = options.json ? BakeReport::json : BakeReport::table;
  if (options.watches) watch_and_bake(choice, form);
  return bake_pack(choice, form);
}

Exit bake_hurtboxes(const bake::Model& model, const BakeOptions& options) {
  const bool has_pack = !options.into.empty() || !options.content.empty();
  if (!has_pack && (!options.body.clips.empty() || !options.request.moveset.empty()))
    return refuse({"--play and --moveset need a pack: give --into or --content"});
  const Result<pack::Sheets> sheets = sheets_for(options);
  if (!sheets) return refuse(sheets.error());
  const Result<bake::ClipPlan> plan = has_pack
                                          ? bake::plan_states(model, *sheets, options.body, options.request.moveset)
                                          : bake::plan_every_clip(model);
  if (!plan) return refuse(plan.error());
  Result<bake::BakedBody> baked = bake::bake_body(model, options.request, options.body, *plan, *sheets);
  if (!baked) return refuse(options.model, baked.error());
  for (const std::string& warning : baked->warnings) complain("warning: " + warning);
  if (const Result<> written = write_into(options, baked->tables); !written) return refuse(written.error());
  print_body(*baked, model, options);
  return Exit::success;
}

Exit bake_model(const BakeOptions& options) {
  const bake::BakeRequest& request = options.request;
  const bool makes_body = !options.body.unit.empty();
  if (options.watches)
    return refuse(options.model, {"is no pack; --watch bakes a folder or a workbook that has the table clips"});
  if (!options.content.empty() && !makes_body) return refuse({"--content requires --hurtboxes, or a pack to bake"});
  if (!request.moveset.empty() && request.state.empty() && !makes_body)
    return refuse({"--moveset requires --state or --hurtboxes"});
  const bool lists = request.track.empty() && request.state.empty() && !makes_body;
  if (lists && (!options.into.empty() || !request.root.empty()))
    return refuse({"give --track, --state or --hurtboxes, to say what to write"});
  if (!request.track.empty() && !request.state.empty() && options.into.empty() && !options.json)
    return refuse({"standard output takes one table: give --into, or bake --track and --state one at a time"});
  const Result<bake::Model> model = bake::Model::open(options.model);
  if (!model) return refuse(options.model, model.error());
  if (lists) return list(*model, options);
  if (makes_body) return bake_hurtboxes(*model, options);

  Result<bake::Baked> baked = bake::bake(*model, request);
  if (!baked) return refuse(options.model, baked.error());
  if (baked->is_in_place)
    complain(fmt::format("warning: {} does not travel in this clip, so the motion is 0", in_quotes(request.root)));
  if (const Result<> written = write_into(options, baked->tables); !written) return refuse(written.error());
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

}  // namespace

Exit content_bake(const BakeOptions& options) {
  if (ascii_lower(options.model).ends_with(".db"))
    return refuse(options.model,
                  {"is a SQLite pack, which has no generated rows; bake the tables that it was imported from"});
  return has_generated_rows(options.model) ? bake_table(options) : bake_model(options);
}

}  // namespace riposte::cli
