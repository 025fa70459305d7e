#include "cli/content/bake_pack.hpp"

#include <csignal>
#include <thread>

#include <fmt/format.h>

#include "bake/clips/bake.hpp"
#include "bake/clips/clip_table.hpp"
#include "bake/limits.hpp"
#include "cli/content/content.hpp"
#include "cli/content/write_rows.hpp"
#include "import/assets.hpp"
#include "import/folder.hpp"
#include "import/generated/generated.hpp"
#include "import/generated/merge.hpp"
#include "import/generated/stamp.hpp"
#include "import/layers.hpp"
#include "import/save_watch.hpp"
#include "io/files.hpp"
#include "io/folder_lock.hpp"
#include "pack/check/checks.hpp"
#include "pack/load/read_formulas.hpp"
#include "pack/load/read_sheets.hpp"
#include "pack/load/write_sheets.hpp"
#include "report/json.hpp"
#include "report/text_table.hpp"

namespace riposte::cli {
namespace {

namespace fs = std::filesystem;
using import::Generated;

constexpr std::chrono::milliseconds look_interval{150};

pack::Source read_unbaked(const std::string& layer, const std::string& encoding) {
  if (!has_generated_rows(layer)) return read_source({{layer}, encoding});
  pack::Source source = import::read_typed(layer, encoding);
  import::add_generated(source, layer, Generated::imports);
  return source;
}

/// A pack as the bake of its last layer sees it. The rest of the pack need not be valid: it may be waiting for this
/// bake.
class BakeInput {
 public:
  explicit BakeInput(const PackChoice& choice) : layer_(choice.layers.back()) {
    const std::vector<std::string> below(choice.layers.begin(), choice.layers.end() - 1);
    pack::Source source = below.empty() ? pack::Source() : read_source({below, choice.encoding});
    first_table_ = source.tables.size();
    import::add_layer(source, read_unbaked(layer_, choice.encoding));
    pack::Findings findings;
    sheets_ = pack::read_sheets(source.tables, findings);
    pack::read_formulas(sheets_, findings);
    pack::check_references(sheets_, findings);
    problems_ = std::move(source.problems);
    std::ranges::copy_if(std::move(findings).take(), std::back_inserter(problems_), [](const pack::Problem& problem) {
      return problem.table == "clips" || problem.table == "models";
    });
    folders_ = std::move(source.folders);
  }

  /// As if it were one layer.
  explicit BakeInput(const pack::Pack& whole)
      : sheets_(whole.sheets()), folders_(whole.folders().begin(), whole.folders().end()) {}

  const std::string& layer() const { return layer_; }
  const pack::Problems& problems() const { return problems_; }
  bake::ClipTable table() const { return {sheets_, first_table_}; }
  Result<bake::ClipTable::Outcome, pack::Problems> bake() const {
    return table().bake([&](const std::string& name) { return bake::Model::open(path_of(name)); });
  }
  bool has_nothing_to_bake() const {
    return table().is_empty() && import::generated_folders(layer_, Generated::clips).empty();
  }

  /// Where a file that `models` names is, or is expected.
  fs::path path_of(const std::string& name) const {
    return import::find_asset(folders_, name).value_or(import::folder_of(layer_) / name);
  }

  /// The models, and the buffers that they keep beside them.
  std::set<std::string> files() const {
    std::set<std::string> files = table().files();
    for (const std::string& model : std::set(files)) {
      if (ascii_lower(model).ends_with(".fbx")) continue;
      for (const std::string& reference : import::references_in_gltf(path_of(model))) {
        if (ascii_lower(reference).ends_with(".bin"))
          files.insert((fs::path(model).parent_path() / reference).lexically_normal().generic_string());
      }
    }
    return files;
  }

  import::Stamp stamp() const {
    import::Stamp stamp{import::content_hash(table().inputs(), true)};
    for (const std::string& name : files()) {
      std::error_code absent;
      const auto bytes =
          fs::is_regular_file(path_of(name), absent) ? io::read_file(path_of(name), bake::max_model_bytes) : Error{};
      if (bytes)
        stamp.files[name] =
            import::content_hash(*bytes, !bytes->starts_with("glTF") && bytes->find('\0') == std::string::npos);
    }
    return stamp;
  }

 private:
  std::string layer_;
  std::size_t first_table_ = 0;
  pack::Sheets sheets_;
  pack::Problems problems_;
  std::vector<fs::path> folders_;
};

void print_states(const bake::ClipTable::Outcome& baked, const fs::path& folder, BakeReport form) {
  const auto number = [](double value) { return report::to_json(Decimal{std::llround(value * Decimal::scale)}); };
  report::Json json{{"states", report::Json::array()}, {"folder", folder.string()}};
  std::vector<report::TextRow> rows{{"moveset", "state", "clip", "seconds", "blade keys", "travel"}};
  for (const bake::ClipTable::BakedState& state : baked.states) {
    rows.push_back({state.moveset, state.state, state.clip.name, bake::cell_text(state.clip.seconds),
                    state.blade_keys == 0 ? "" : std::to_string(state.blade_keys),
                    state.travel == 0 ? "" : fmt::format("{:.2f} m", state.travel)});
    json["states"].push_back({{"moveset", state.moveset},
                              {"state", state.state},
                              {"clip", state.clip.name},
                              {"duration", number(state.clip.seconds)},
                              {"blade_keys", state.blade_keys},
                              {"travel", number(state.travel)}});
  }
  for (const pack::SourceTable& table : baked.tables) json["rows"][table.name] = table.rows.size();
  if (form == BakeReport::json) return print(report::to_line(json));
  std::vector<std::string> lines;
  report::add_table(std::move(rows), lines);
  for (const std::string& line : lines) print(line);
  print(fmt::format("baked {} state{} into {}", baked.states.size(), baked.states.size() == 1 ? "" : "s",
                    printable(folder.string())));
}

Exit refuse_all(const pack::Problems& problems) {
  for (const pack::Problem& problem : problems) complain(pack::describe(problem));
  return Exit::bad_input;
}

/// `stamp` was taken before this, so a model that is saved meanwhile leaves the rows stale.
Exit bake_from(const BakeInput& input, const import::Stamp& stamp, BakeReport form) {
  if (!input.problems().empty()) return refuse_all(input.problems());
  if (input.has_nothing_to_bake())
    return refuse(input.layer(), {"has no rows in the table clips, so there is nothing to bake; `riposte content "
                                  "draft` makes some from a model"});
  const auto baked = input.bake();
  if (!baked) return refuse_all(baked.error());
  warn_of(baked->warnings);
  const io::FolderLock turn(folder_to_lock(input.layer()));
  if (const Result<> written = tell_of_copies(import::write_baked_clips(input.layer(), baked->tables, stamp)); !written)
    return refuse(written.error());
  if (form != BakeReport::nothing)
    print_states(*baked, import::generated_folder(input.layer(), Generated::clips), form);
  return Exit::success;
}

/// As it would be typed.
std::string bake_command(const PackChoice& choice) {
  std::string command = "riposte content bake " + choice.layers.back();
  for (const std::string& layer : std::span(choice.layers).first(choice.layers.size() - 1))
    command += " --content " + layer;
  return command;
}

bool is_same_pack(pack::Source parts, const pack::Pack& whole) {
  const auto joined = pack::Pack::from(std::move(parts));
  return joined && joined->hash() == whole.hash();
}

/// For a pack of one layer, whose generated rows are copied as they are, even if they are stale.
std::optional<import::BakedApart> apart_as_kept(const PackChoice& choice, const pack::Pack& whole) {
  if (choice.layers.size() != 1 || !has_generated_rows(choice.layers.front())) return std::nullopt;
  const std::string& layer = choice.layers.front();
  Result<import::BakedFiles> files = import::read_baked_files(layer);
  if (!files) return std::nullopt;
  pack::Findings ignored;
  pack::Sheets sheets = pack::read_sheets(read_unbaked(layer, choice.encoding).tables, ignored);
  pack::read_formulas(sheets, ignored);
  import::BakedApart apart{pack::write_sheets(sheets), *std::move(files)};
  pack::Source again = whole.to_source();
  again.tables = apart.tables;
  import::add_generated(again, layer, Generated::clips);
  return is_same_pack(std::move(again), whole) ? std::optional(std::move(apart)) : std::nullopt;
}

/// For any other pack: its baked rows are those that a bake gives.
std::optional<import::BakedApart> apart_by_baking(const pack::Pack& whole) {
  const BakeInput input(whole);
  const auto baked = input.bake();
  if (!baked) return std::nullopt;
  import::BakedApart apart{whole.to_tables(), import::baked_files(baked->tables, input.stamp())};
  import::take_out_baked(apart.tables, baked->tables);
  pack::Source again = whole.to_source();
  again.tables = apart.tables;
  std::vector<pack::SourceTable> generated = baked->tables;
  for (pack::SourceTable& table : generated) table.is_generated = true;
  // A track that differs tells that the pack was stale. Its other old rows would pass for typed ones.
  if (!import::merge_generated(again.tables, std::move(generated), import::Winner::typed).empty()) return std::nullopt;
  return is_same_pack(std::move(again), whole) ? std::optional(std::move(apart)) : std::nullopt;
}

}  // namespace

Exit bake_pack(const PackChoice& choice, BakeReport report) {
  const BakeInput input(choice);
  return bake_from(input, input.stamp(), report);
}

void watch_and_bake(const PackChoice& choice, BakeReport report) {
  // Rows that are left half replaced do not fit their stamp, so a stop at any time leaves them known to be stale.
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, [](int) { std::_Exit(0); }));
  import::SaveWatch tables(choice.layers);
  for (bool is_first = true;; is_first = false) {
    const BakeInput input(choice);
    std::vector<std::string> paths;
    for (const std::string& name : input.files()) paths.push_back(input.path_of(name).string());
    import::SaveWatch models(paths);
    const import::Stamp stamp = input.stamp();
    if (!input.problems().empty() || !import::why_stale(input.layer(), stamp).empty()) bake_from(input, stamp, report);
    if (is_first) complain(fmt::format("watching {} and its models", input.layer()));
    std::cout.flush();
    while (!tables.poll() && !models.poll()) std::this_thread::sleep_for(look_interval);
  }
}

bool has_clips(const pack::Source& source) {
  return std::ranges::any_of(
      source.tables, [](const pack::SourceTable& table) { return table.name == "clips" && !table.rows.empty(); });
}

pack::Problems warnings_of_generated(const PackChoice& choice, bool with_clips) {
  pack::Problems warnings;
  PackChoice so_far{{}, choice.encoding};
  for (const std::string& layer : choice.layers) {
    so_far.layers.push_back(layer);
    if (!has_generated_rows(layer)) continue;
    const bool is_baked = !import::generated_folders(layer, Generated::clips).empty();
    if (is_baked || !import::generated_folders(layer, Generated::imports).empty()) {
      pack::Source source = import::read_typed(layer, choice.encoding);
      for (const Generated kind : {Generated::imports, Generated::clips})
        std::ranges::move(import::add_generated(source, layer, kind), std::back_inserter(warnings));
    }
    if (!is_baked && !with_clips) continue;
    const BakeInput input(so_far);
    const bool can_be_baked = input.problems().empty() && !input.has_nothing_to_bake();
    const std::string cause = !can_be_baked ? "" : import::why_stale(layer, input.stamp());
    if (!cause.empty())
      warnings.push_back(
          {.file = layer, .message = fmt::format("is stale: {}; run `{}`", cause, bake_command(so_far))});
  }
  return warnings;
}

std::optional<import::BakedApart> baked_apart(const PackChoice& choice, const pack::Pack& whole) {
  if (whole["clips"].rows.empty()) return std::nullopt;
  std::optional<import::BakedApart> apart = apart_as_kept(choice, whole);
  return apart ? apart : apart_by_baking(whole);
}

}  // namespace riposte::cli
