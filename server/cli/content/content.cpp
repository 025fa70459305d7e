#include "cli/content/content.hpp"

#include <set>

#include <fmt/format.h>

#include "cli/content/bake_pack.hpp"
#include "cli/content/write_rows.hpp"
#include "cli/files.hpp"
#include "core/hash.hpp"
#include "import/assets.hpp"
#include "import/export.hpp"
#include "import/folder.hpp"
#include "lab/regression/blame.hpp"
#include "pack/diff/changes.hpp"
#include "pack/schema/reference.hpp"
#include "pack/schema/sql.hpp"
#include "report/json.hpp"
#include "store/pack_file.hpp"
#include "study/graph.hpp"
#include "study/warnings.hpp"
#include "wire/packed/records.hpp"

namespace riposte::cli {
namespace {

namespace fs = std::filesystem;
using report::Json;
using report::text_or_null;

Json to_json(const pack::Problems& problems) {
  Json list = Json::array();
  for (const pack::Problem& problem : problems) {
    list.push_back({{"file", problem.file},
                    {"table", text_or_null(problem.table)},
                    {"row", problem.row == 0 ? Json() : Json(problem.row)},
                    {"column", text_or_null(problem.column)},
                    {"value", text_or_null(problem.value)},
                    {"message", problem.message},
                    {"suggestion", text_or_null(problem.suggestion)}});
  }
  return list;
}

/// What `check`, `import` and `export` have in common.
class Outcome {
 public:
  explicit Outcome(const ContentOptions& options) : Outcome(options, read_source(options.pack)) {}

  const Result<pack::Pack, pack::Problems>& pack() const { return pack_; }

  void warn(const pack::Problems& more) {
    warn_of(more);
    warnings_.insert(warnings_.end(), more.begin(), more.end());
  }

  void warn_of_generated() { warn(warnings_of_generated(options_.pack, has_clips_)); }

  Exit fail(const pack::Problems& problems) const {
    if (options_.json) {
      print(report::to_line(
          {{"ok", false}, {"hash", nullptr}, {"errors", to_json(problems)}, {"warnings", to_json(warnings_)}}));
    }
    return Exit::bad_input;
  }

  Exit succeed(const std::string& what) const {
    Json rows = Json::object();
    std::size_t total = 0;
    for (const pack::Sheet& sheet : pack_->sheets().all) {
      rows[std::string(sheet.table->name)] = sheet.rows.size();
      total += sheet.rows.size();
    }
    const bool passes = warnings_.empty() || !options_.strict;
    const std::string hash = to_hex(pack_->hash());
    const std::string but =
        warnings_.empty() ? "" : fmt::format(", with {} warning{}", warnings_.size(), warnings_.size() == 1 ? "" : "s");
    print(options_.json ? report::to_line({{"ok", passes},
                                           {"hash", hash},
                                           {"errors", Json::array()},
                                           {"warnings", to_json(warnings_)},
                                           {"rows", rows}})
                        : fmt::format("{}{}: {} rows, hash {}", printable(what), but, total, hash));
    return passes ? Exit::success : Exit::difference;
  }

 private:
  Outcome(const ContentOptions& options, pack::Source source)
      : options_(options), has_clips_(has_clips(source)), pack_(open_pack(std::move(source))) {}

  const ContentOptions& options_;
  bool has_clips_;
  pack::Problems warnings_;
  Result<pack::Pack, pack::Problems> pack_;
};

Exit convert(const ContentOptions& options,
             const std::function<Result<io::Copies>(const pack::Pack&, Outcome&)>& write) {
  Outcome outcome(options);
  outcome.warn_of_generated();
  if (!outcome.pack()) return outcome.fail(outcome.pack().error());
  // What is written no longer shows that a table had lost its rows.
  outcome.warn(study::lost_rows_of(*outcome.pack()));
  outcome.warn(import::assets_of(*outcome.pack(), outcome.pack()->folders()).warnings);
  const Result<io::Copies> written = write(*outcome.pack(), outcome);
  if (!written) {
    complain(written.error().message);
    return outcome.fail({{.file = options.out, .message = written.error().message}});
  }
  tell_of(*written);
  return outcome.succeed("wrote " + options.out);
}

/// The files that are read for it: a folder's tables, or else itself.
std::vector<fs::path> files_of(const std::string& pack) {
  auto files = import::table_files(pack);
  return files ? *std::move(files) : std::vector<fs::path>{pack};
}

/// No copy makes up for exporting onto the very tables that are read, since the next run would read other ones.
Result<> check_apart(const PackChoice& pack, const std::string& out, bool is_workbook) {
  std::error_code unknown;
  const std::vector<fs::path> targets = files_of(out);
  for (const std::string& layer : pack.layers) {
    for (const fs::path& file : files_of(layer)) {
      if (std::ranges::any_of(targets, [&](const fs::path& target) { return fs::equivalent(file, target, unknown); }))
        return Error{file.string() +
                     ": is being exported, and would lose its notes and formulas; export to another place"};
    }
    if (is_workbook && fs::equivalent(layer, fs::absolute(out, unknown).parent_path(), unknown))
      return Error{out + ": would give each table of its folder a second time"};
  }
  return Done{};
}

/// A workbook looks like the whole pack, so someone could pass it on alone.
void tell_of_companions(const std::set<std::string>& names) {
  if (!names.empty())
    complain(fmt::format("keep these with the workbook, as they are part of the pack: {}", fmt::join(names, ", ")));
}

}  // namespace

Result<const pack::Row*> find_row(const pack::Pack& pack, std::string_view table, const std::string& id) {
  if (const auto found = pack[table].starting_with(id); !found.empty()) return &found.front();
  std::vector<std::string_view> ids;
  ids.reserve(pack[table].rows.size());
  for (const pack::Row& row : pack[table].rows) ids.push_back(row.text("id"));
  return Error{fmt::format("{} is not in the table {}{}", in_quotes(id), table, did_you_mean(id, ids))};
}

Exit content_import(const ContentOptions& options) {
  if (options.pack.layers.empty()) return refuse({"give the tables to import"});
  if (import::format_of(options.out) != import::Format::other)
    return refuse(options.out, {"import writes SQLite; `content export` writes spreadsheets"});
  return convert(options, [&](const pack::Pack& pack, Outcome&) -> Result<io::Copies> {
    io::Drafts assets;
    if (const Result<> drafted = import::draft_assets(pack, fs::path(options.out).parent_path(), assets); !drafted)
      return drafted.error();
    const Result<> stored = tell_of_copies(store::write_pack_file(pack, options.out));
    return stored ? assets.commit() : stored.error();
  });
}

Exit content_export(const ContentOptions& options) {
  const std::string out = ascii_lower(options.out);
  if (out.ends_with(".db")) return refuse(options.out, {"export writes spreadsheets; `content import` writes SQLite"});
  if (import::format_of(out) != import::Format::other && !out.ends_with(".xlsx"))
    return refuse(options.out, {"export writes a workbook named .xlsx, or a folder of CSV files"});
  const bool is_workbook = out.ends_with(".xlsx");
  if (const Result<> apart = check_apart(options.pack, options.out, is_workbook); !apart) return refuse(apart.error());
  return convert(options, [&](const pack::Pack& pack, Outcome& outcome) {
    const import::Existing existing = options.replaces ? import::Existing::replace : import::Existing::refuse;
    const std::optional<import::BakedApart> apart = baked_apart(options.pack, pack);
    if (!apart && !pack["clips"].rows.empty()) {
      outcome.warn({{.file = options.out,
                     .message = "has its baked rows among the typed ones, where no bake replaces them. To keep them "
                                "apart, export a pack that is not stale and has its models beside it"}});
    }
    auto written = (is_workbook ? import::export_workbook : import::export_folder)(pack, options.out, existing,
                                                                                   apart ? &*apart : nullptr);
    if (written && is_workbook) tell_of_companions(import::companions_of(pack, options.out, apart.has_value()));
    return written;
  });
}

Exit content_check(const ContentOptions& options) {
  Outcome outcome(options);
  outcome.warn_of_generated();
  if (!outcome.pack()) return outcome.fail(outcome.pack().error());
  outcome.warn(study::warnings_of(*outcome.pack()));
  outcome.warn(import::assets_of(*outcome.pack(), outcome.pack()->folders()).warnings);
  return outcome.succeed(options.pack.name() + " is valid");
}

Exit content_diff(const ContentOptions& options) {
  const auto first = open_pack(options.pack);
  const auto second = open_pack(PackChoice{options.other, options.pack.encoding});
  if (!first || !second) return Exit::bad_input;
  const std::vector<pack::Change> changes = pack::all_changes_between(*first, *second);
  Json list = Json::array();
  for (const pack::Change& change : changes)
    options.json ? list.push_back(lab::change_json(change)) : print(printable(describe(change)));
  if (options.json) print(report::to_line({{"same", changes.empty()}, {"changes", list}}));
  if (!options.json && changes.empty()) print("no cell differs");
  return changes.empty() ? Exit::success : Exit::difference;
}

Exit content_graph(const ContentOptions& options) {
  const auto pack = open_pack(options.pack);
  if (!pack) return Exit::bad_input;
  std::span<const pack::Row> movesets = (*pack)["movesets"].rows;
  if (!options.moveset.empty()) {
    const auto one = find_row(*pack, "movesets", options.moveset);
    if (!one) return refuse(one.error());
    movesets = {*one, 1};
  }
  std::vector<study::Graph> graphs;
  for (const pack::Row& moveset : movesets) graphs.push_back(study::graph_of(*pack, moveset));
  std::cout << (options.format == "dot" ? study::to_dot(graphs) : study::to_mermaid(graphs));
  return Exit::success;
}

Exit content_tables(bool as_sql) {
  std::cout << (as_sql ? pack::sql_schema() : pack::reference_page());
  return Exit::success;
}

Exit content_fields() {
  std::cout << wire::fields_as_csv(wire::replicated_fields());
  return Exit::success;
}

}  // namespace riposte::cli
