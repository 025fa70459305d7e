#include "bake/clips/clip_table.hpp"

#include <fmt/format.h>

#include "bake/clips/hurtboxes.hpp"
#include "bake/clips/rows.hpp"
#include "bake/clips/weapon.hpp"
#include "pack/load/read_sheets.hpp"

namespace riposte::bake {
namespace {

using pack::Row;

std::string clip_in(const Row& row) { return std::string(row.text(row.has("clip") ? "clip" : "state")); }

bool is_same_state(const Row& first, const Row& second) {
  return first.text("moveset") == second.text("moveset") && first.text("state") == second.text("state");
}

/// The messages of a single bake name its flags. Here the same things are cells.
std::string in_terms_of_cells(std::string message) {
  for (const auto& [flag, cell] : {std::pair{"--node or --clip", "blade or clip"},
                                   {"--base and --tip", "its base and its tip"},
                                   {"as --bone", "in models.hurtboxes as"},
                                   {"--bone", "item of models.hurtboxes"},
                                   {"--skip", "models.no_hurtboxes"},
                                   {"--scale", "models.scale"}})
    message = replaced(message, flag, cell);
  return message;
}

BakeRequest request_for(const Row& model) {
  return {.scale = number_in(model, "scale"), .root = std::string(model.text("root"))};
}

}  // namespace

class ClipTable::Baker {
 public:
  Baker(const ClipTable& table, const OpenModel& open) : table_(table), open_(open) {
    outcome_.tables = {{.name = "states", .header = {1, {"moveset", "id", "duration", "animation"}}},
                       track_table(),
                       {.name = "motions"},
                       {.name = "hurtboxes"}};
  }

  Result<Outcome, pack::Problems> run() && {
    const Row* first_of_state = nullptr;
    for (const Row* row : table_.rows_) {
      if (first_of_state == nullptr || !is_same_state(*first_of_state, *row)) first_of_state = row;
      if (check_row(*row, *first_of_state)) bake_row(*row, row == first_of_state);
    }
    // What is wrong with a clip would be told again for each body.
    for (const Body& body : has_failed_ ? std::vector<Body>() : table_.bodies_) bake_unit(body);
    if (has_failed_) return std::move(problems_).take();
    outcome_.warnings = std::move(warnings_).take();
    return std::move(outcome_);
  }

 private:
  void refuse(const Row& row, std::string_view column, std::string message) {
    problems_.add(row, column, std::move(message));
    has_failed_ = true;
  }

  void fail(const Row& row, const Row& model, const Error& error) {
    problems_.add(*row.origin, {.table = std::string(row.table->name),
                                .row = row.number,
                                .message = fmt::format("{} {}", model.text("file"), in_terms_of_cells(error.message))});
    has_failed_ = true;
  }

  /// Only clients use these cells, and they pass over a name that fits nothing.
  void check_nodes(const Row& row, const Model& model) {
    for (const char* column : {"hide", "feet", "upper_body"}) {
      for (const std::string& pattern : split_at(row.text(column), ';')) {
        if (!pattern.empty() && !fits_a_node(pattern, model))
          warnings_.add(row, column, fmt::format("names {}, which fits no node of the model", in_quotes(pattern)));
      }
    }
  }

  /// Null if it cannot be read, which is told once.
  const Model* opened(const Row& model) {
    const std::string file(model.text("file"));
    if (!models_.contains(file)) {
      const Result<Model>& read = models_.emplace(file, open_(file)).first->second;
      if (!read) refuse(model, "file", read.error().message);
    }
    if (models_.at(file) && checked_.insert(&model).second) check_nodes(model, *models_.at(file));
    return models_.at(file) ? &*models_.at(file) : nullptr;
  }

  bool check_row(const Row& row, const Row& first_of_state) {
    const auto fails = [&](bool is_wrong, std::string_view column, const std::string& message) {
      if (is_wrong) refuse(row, column, message);
      return is_wrong;
    };
    const auto differs = [&](std::string_view column) {
      return fails(row.text(column) != first_of_state.text(column), column,
                   fmt::format("differs from row {}, which is of the same state", first_of_state.number));
    };
    const auto lacks_root = [&](std::string_view column) {
      return fails(row.flag(column) && (!row.flag("travel") || !table_.model_of(row)->has("root")), column,
                   "needs the column travel, and a root in the table models");
    };
    return std::ranges::none_of(std::array{"model", "clip", "travel", "lift", "turn"}, differs) &&
           std::ranges::none_of(std::array{"lift", "turn"}, lacks_root) &&
           !fails(row.has("track") && !row.has("blade"), "track", "needs the column blade") &&
           !fails(row.has("blade") && !row.has("track"), "blade", "needs the column track") &&
           !fails(row.has("track") && !tracks_.emplace(row.text("track")).second, "track",
                  "is another row's track too");
  }

  static Result<Blade> blade_in_row(const Row& row, const Model& model, double scale) {
    const auto point = [&](const std::string& end) {
      return Point{number_in(row, end + "_x"), number_in(row, end + "_y"), number_in(row, end + "_z")} * (1 / scale);
    };
    const auto gives = [&](const std::string& end) {
      return row.has(end + "_x") || row.has(end + "_y") || row.has(end + "_z");
    };
    if (gives("tip") || !row.has("blade")) return Blade{point("base"), point("tip")};
    const Result<std::size_t> node = model.find_node(std::string(row.text("blade")));
    Result<Blade> fitted = node ? blade_of(model, *node) : node.error();
    if (fitted && gives("base")) fitted->base = point("base");
    return fitted;
  }

  void bake_row(const Row& row, bool is_first_of_state) {
    const Row& model_row = *table_.model_of(row);
    const Model* model = opened(model_row);
    if (model == nullptr) return;
    BakeRequest request = request_for(model_row);
    request.clip = clip_in(row);
    request.track = row.text("track");
    request.node = row.text("blade");
    request.lifts = row.flag("lift");
    request.turns = row.flag("turn");
    request.moveset = row.text("moveset");
    if (is_first_of_state && row.flag("travel") && !request.root.empty()) request.state = row.text("state");
    const Result<Blade> blade = blade_in_row(row, *model, request.scale);
    if (!blade) return fail(row, model_row, blade.error());
    request.blade = *blade;
    const Result<Baked> baked = riposte::bake::bake(*model, request);
    if (!baked) return fail(row, model_row, baked.error());
    if (is_first_of_state) add_state(row, *baked);
    if (has_failed_) return;
    for (const pack::SourceTable& table : baked->tables) {
      if (table.name == "track_keys") outcome_.states.back().blade_keys += table.rows.size();
      if (table.name == "track_keys" || !baked->is_in_place) add_rows(table);
    }
  }

  void add_state(const Row& row, const Baked& baked) {
    const Clip& clip = baked.clip;
    const BakedState& state = outcome_.states.emplace_back(
        BakedState{std::string(row.text("moveset")), std::string(row.text("state")), clip, 0, baked.travel});
    // A single pose has no length, so its state needs a duration of its own.
    const std::string seconds = cell_text(clip.seconds);
    append_row(outcome_.tables.front(), {state.moveset, state.state, seconds == "0" ? "" : seconds, clip.name});
  }

  void add_rows(const pack::SourceTable& from) {
    pack::SourceTable& to = *std::ranges::find(outcome_.tables, from.name, &pack::SourceTable::name);
    to.header = from.header;
    for (const pack::SourceRow& row : from.rows) append_row(to, row.cells);
  }

  /// A client plays each state's clip on the unit's own model, whichever model that state was baked from.
  ClipPlan plan_for(const Body& body, const Model& model) {
    ClipPlan plan;
    const Row* last = nullptr;
    for (const Row* row : body.clips) {
      if (const Row* before = std::exchange(last, row); before != nullptr && is_same_state(*before, *row)) continue;
      if (const Result<std::size_t> clip = model.find_clip(clip_in(*row))) {
        plan.states.push_back({std::string(row->text("moveset")), std::string(row->text("state")), *clip,
                               row->flag("lift"), row->flag("turn")});
      } else {
        warnings_.add(*body.unit, "model",
                      fmt::format("has no clip {}, so in the state {} the unit has no baked hurtboxes",
                                  in_quotes(clip_in(*row)), in_quotes(row->text("state"))));
      }
    }
    return plan;
  }

  void bake_unit(const Body& body) {
    const Model* model = opened(*body.model);
    if (model == nullptr) return;
    BodyRequest request{.unit = std::string(body.unit->text("id")),
                        .skipped = split_at(body.model->text("no_hurtboxes"), ';')};
    std::erase(request.skipped, "");
    for (const std::string& item : split_at(body.model->text("hurtboxes"), ';')) {
      if (item.empty()) continue;
      const Result<BoneChoice> choice = parse_bone_choice(item);
      if (!choice) return refuse(*body.model, "hurtboxes", "cannot be read: " + choice.error().message);
      request.bones.push_back(*choice);
    }
    // The rest of the pack is no input of this bake.
    const pack::Sheets nothing_else = pack::read_sheets({}, problems_);
    const Result<BakedBody> baked =
        bake_body(*model, request_for(*body.model), request, plan_for(body, *model), nothing_else);
    if (!baked) return fail(*body.model, *body.model, baked.error());
    for (const pack::SourceTable& table : baked->tables) add_rows(table);
  }

  const ClipTable& table_;
  const OpenModel& open_;
  std::map<std::string, Result<Model>> models_;  ///< By file.
  std::set<const Row*> checked_;                 ///< Of `models`.
  std::set<std::string> tracks_;
  Outcome outcome_;
  pack::Findings problems_;
  pack::Findings warnings_;
  bool has_failed_ = false;
};

ClipTable::ClipTable(const pack::Sheets& sheets, std::size_t first_table) : sheets_(sheets) {
  const auto is_own = [&](const Row* row) { return row->origin->order >= first_table; };
  for (const Row& row : sheets["clips"].rows) {
    if (is_own(&row)) rows_.push_back(&row);
  }
  std::set<std::string_view> of_items;
  for (const Row& item : sheets["items"].rows) {
    if (item.whole("layer") == 0) of_items.insert(item.text("moveset"));
  }
  for (const Row& unit : sheets["units"].rows) {
    Body body{&unit, model_of(unit)};
    if (body.model == nullptr || !body.model->has("hurtboxes")) continue;
    for (const Row& row : sheets["clips"].rows) {
      if (row.text("moveset") == unit.text("moveset") || of_items.contains(row.text("moveset")))
        body.clips.push_back(&row);
    }
    if (!body.clips.empty() && (is_own(&unit) || is_own(body.model) || std::ranges::any_of(body.clips, is_own)))
      bodies_.push_back(std::move(body));
  }
}

const Row* ClipTable::model_of(const Row& row) const {
  const auto found = row.has("model") ? sheets_["models"].starting_with(row.text("model")) : std::span<const Row>();
  return found.empty() ? nullptr : &found.front();
}

std::string ClipTable::inputs() const {
  std::string text;
  const auto add_model = [&](const Row* model, std::initializer_list<const char*> columns) {
    for (const char* column : columns) text += fmt::format("{}\n", model == nullptr ? "" : model->text(column));
  };
  const auto add_clip = [&](const Row* row) {
    text += fmt::format("{}\n", fmt::join(std::span(row->cells).first(row->table->columns.size()), "\t"));
  };
  for (const Row* row : rows_) {
    add_clip(row);
    add_model(model_of(*row), {"file", "scale", "root"});
  }
  for (const Body& body : bodies_) {
    text += fmt::format("{}\n", body.unit->text("id"));
    add_model(body.model, {"file", "scale", "root", "hurtboxes", "no_hurtboxes"});
    std::ranges::for_each(body.clips, add_clip);
  }
  return text;
}

std::set<std::string> ClipTable::files() const {
  std::set<std::string> files;
  for (const Row* row : rows_) {
    if (const Row* model = model_of(*row)) files.emplace(model->text("file"));
  }
  for (const Body& body : bodies_) files.emplace(body.model->text("file"));
  return files;
}

Result<ClipTable::Outcome, pack::Problems> ClipTable::bake(const OpenModel& open) const {
  return Baker(*this, open).run();
}

}  // namespace riposte::bake
