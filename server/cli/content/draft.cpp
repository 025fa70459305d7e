#include <fmt/format.h>

#include "cli/content/bake_pack.hpp"
#include "cli/content/content.hpp"
#include "cli/content/write_rows.hpp"
#include "import/append.hpp"
#include "import/folder.hpp"
#include "import/generated/generated.hpp"
#include "import/xlsx/write_workbook.hpp"
#include "io/folder_lock.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/source_cells.hpp"
#include "report/json.hpp"
#include "report/text_table.hpp"

namespace riposte::cli {
namespace {

namespace fs = std::filesystem;

bool is_new_workbook(const std::string& pack) {
  std::error_code absent;
  return ascii_lower(pack).ends_with(".xlsx") && !fs::exists(pack, absent);
}

Result<> check_draft_target(const std::string& pack) {
  std::error_code absent;
  const bool is_new_folder = !fs::exists(pack, absent) && import::format_of(pack) == import::Format::other &&
                             !ascii_lower(pack).ends_with(".db");
  if (fs::is_directory(pack, absent) || is_new_folder || is_new_workbook(pack)) return Done{};
  return Error{
      fmt::format("{}: a draft goes into a folder or a new .xlsx workbook. To add a unit to another kind of pack, "
                  "draft it into a new folder, and give that as a layer",
                  pack)};
}

/// Nothing if the pack is new. An empty error has been told already.
Result<std::optional<pack::Pack>> pack_so_far(const DraftOptions& options) {
  std::error_code absent;
  if (!fs::is_directory(options.into, absent)) return std::optional<pack::Pack>();
  const pack::Source typed = import::read_typed(options.into, options.encoding);
  // The rows of a level alone may name what only another layer has, and nothing is added to their files.
  if (typed.tables.empty() && typed.problems.empty()) return std::optional<pack::Pack>();
  auto pack = open_pack(PackChoice{{options.into}, options.encoding});
  if (!pack)
    return Error{options.into +
                 ": a draft is added only to a whole pack with no errors; mend it, or give a new folder"};
  return std::optional(*std::move(pack));
}

Result<> check_ids_are_free(const bake::Draft& draft, const pack::Pack& pack, const std::string& into) {
  for (const pack::SourceTable& table : draft.tables) {
    for (const pack::SourceRow& row : table.rows) {
      const std::string track(table.name == "clips" ? cell_of(table, row, "track") : "");
      const bool has_track = !track.empty() && !pack["track_keys"].starting_with(track).empty();
      if (!has_track && pack[table.name].starting_with(row.cells.front()).empty()) continue;
      return Error{fmt::format(
          "{}: has {} in the table {} already, so nothing was written; choose another id with --unit, or bake again "
          "with `riposte content bake {}`",
          into, in_quotes(has_track ? track : row.cells.front()), has_track ? "track_keys" : table.name, into)};
    }
  }
  return Done{};
}

/// The first unit that is drafted is the practice match's, and the second is its opponent.
void add_practice_setting(const std::optional<pack::Pack>& pack, const std::string& unit, bake::Draft& draft) {
  for (const char* key : {"practice_unit", "practice_opponent"}) {
    if (pack && !(*pack)["settings"].starting_with(key).empty()) continue;
    add_row(draft.tables.emplace_back(pack::SourceTable{.name = "settings"}), {{"key", key}, {"value", unit}});
    return;
  }
}

Result<> draft_tables(const DraftOptions& options, const bake::Draft& draft, io::Drafts& drafts) {
  if (!is_new_workbook(options.into)) return import::append_rows(options.into, draft.tables, options.encoding, drafts);
  const Result<fs::path> file = drafts.add(options.into, "");
  if (!file) return file.error();
  const Result<> written = import::write_workbook(draft.tables, *file);
  return written ? written : Error{fmt::format("{}: cannot be written: {}", options.into, written.error().message)};
}

Result<> write_draft(const DraftOptions& options, const std::string& unit, bake::Draft& draft, const ModelCopy& copy) {
  std::error_code error;
  if (!is_new_workbook(options.into)) fs::create_directories(options.into, error);
  if (error) return Error{fmt::format("{}: cannot be written: {}", options.into, error.message())};
  const io::FolderLock turn(folder_to_lock(options.into));
  const auto pack = pack_so_far(options);
  if (!pack) return pack.error();
  if (const std::optional<pack::Pack>& earlier = *pack) {
    if (Result<> free = check_ids_are_free(draft, *earlier, options.into); !free) return free;
  }
  add_practice_setting(*pack, unit, draft);
  io::Drafts drafts;
  if (Result<> copied = draft_copies(copy, drafts); !copied) return copied;
  if (const std::vector<fs::path> others = drafts.changed(); !others.empty())
    return Error{others.front().string() + ": is another file, so nothing was written; choose another id with --unit"};
  if (Result<> drafted = draft_tables(options, draft, drafts); !drafted) return drafted;
  // Rows are only added, so there is no earlier version to keep.
  return drafts.commit_without_copies();
}

void print_draft(const bake::Draft& draft, const bake::DraftRequest& request, const DraftOptions& options) {
  const auto rounded = [](double value) { return report::to_json(Decimal{std::llround(value * 100) * 100}); };
  report::Json json{{"unit", request.unit},
                    {"model", request.file},
                    {"height", rounded(draft.height)},
                    {"radius", rounded(draft.radius)},
                    {"blade", draft.blade},
                    {"blade_length", rounded(draft.blade_length)},
                    {"warnings", draft.warnings}};
  std::vector<report::TextRow> rows{{"state", "clip", "button", "hits from"}};
  for (const bake::Draft::State& state : draft.states) {
    const bool attacks = !state.button.empty();
    rows.push_back({state.id, state.clip, state.button,
                    attacks ? fmt::format("{:.2f} to {:.2f}", state.opens, state.closes) : ""});
    json["states"].push_back({{"state", state.id},
                              {"clip", state.clip},
                              {"button", report::text_or_null(state.button)},
                              {"opens", attacks ? rounded(state.opens) : report::Json()},
                              {"closes", attacks ? rounded(state.closes) : report::Json()}});
  }
  if (options.json) return print(report::to_line(json));
  std::vector<std::string> lines;
  report::add_table(std::move(rows), lines);
  for (const std::string& line : lines) print(line);
  print(fmt::format("the unit {} is {:.2f} m tall, with a blade of {:.2f} m on {}; written into {}",
                    in_quotes(request.unit), draft.height, draft.blade_length, in_quotes(draft.blade),
                    printable(options.into)));
  print(fmt::format("its model is {}, which players can download", printable(request.file)));
}

}  // namespace

Exit content_draft(const DraftOptions& options) {
  if (const Result<> fit = check_draft_target(options.into); !fit) return refuse(fit.error());
  const Result<bake::Model> model = bake::Model::open(options.model);
  if (!model) return refuse(options.model, model.error());
  bake::DraftRequest request = options.request;
  if (request.unit.empty()) request.unit = bake::id_from(fs::path(options.model).stem().string());
  if (request.unit.empty() || !pack::read_cell({.type = pack::Type::id}, request.unit))
    return refuse(options.model, {"has a name that will not do as an id; give one with --unit"});
  const fs::path folder = is_new_workbook(options.into) ? fs::path(options.into).parent_path() : fs::path(options.into);
  const Result<ModelCopy> copy = plan_copy(options.model, options.texture, folder, request.unit);
  if (!copy) return refuse(options.model, copy.error());
  request.file = copy->file;
  request.texture = copy->texture;
  Result<bake::Draft> draft = bake::draft_unit(*model, request);
  if (!draft) return refuse(options.model, draft.error());
  if (!copy->warning.empty()) draft->warnings.push_back(copy->warning);
  if (const Result<> written = write_draft(options, request.unit, *draft, *copy); !written)
    return refuse(written.error());
  for (const std::string& warning : draft->warnings) complain(fmt::format("warning: {}: {}", options.model, warning));
  if (bake_pack({{options.into}, options.encoding}, BakeReport::nothing) != Exit::success)
    return refuse({fmt::format("the draft is written, but not baked; mend that, and run `riposte content bake {}`",
                               options.into)});
  print_draft(*draft, request, options);
  return Exit::success;
}

}  // namespace riposte::cli
