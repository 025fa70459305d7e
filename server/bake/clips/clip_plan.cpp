#include "bake/clips/clip_plan.hpp"

#include <set>

#include <fmt/format.h>

#include "core/text.hpp"
#include "pack/load/readings.hpp"

namespace riposte::bake {
namespace {

Result<const pack::Row*> row_with_id(const pack::Sheet& sheet, const std::string& id, const char* noun) {
  if (const auto rows = sheet.starting_with(id); !rows.empty()) return &rows.front();
  std::vector<std::string_view> ids;
  ids.reserve(sheet.rows.size());
  for (const pack::Row& row : sheet.rows) ids.push_back(row.text("id"));
  return Error{
      fmt::format("the pack has no {} {}{}", noun, in_quotes(id),
                  ids.empty() ? "; if --into is only a layer, give the rest with --content" : did_you_mean(id, ids))};
}

Result<std::set<std::string_view>> movesets_of(const pack::Sheets& sheets, const std::string& unit,
                                               const std::string& only) {
  const auto type = row_with_id(sheets["units"], unit, "unit");
  if (!type) return type.error();
  if (!only.empty()) {
    const auto moveset = row_with_id(sheets["movesets"], only, "moveset");
    if (!moveset) return moveset.error();
    return std::set<std::string_view>{(*moveset)->text("id")};
  }
  std::set<std::string_view> movesets{(*type)->text("moveset")};
  for (const pack::Row& item : sheets["items"].rows) {
    if (item.whole("layer") == 0) movesets.insert(item.text("moveset"));
  }
  return movesets;
}

/// By the name that --play gives a state.
using GivenClips = std::map<std::string, std::size_t>;

Result<GivenClips> given_clips(const Model& model, const BodyRequest& request,
                               const std::vector<const pack::Row*>& states) {
  std::set<std::string> known{"*"};
  for (const pack::Row* state : states) {
    for (const std::string& name : pack::names_of_state(*state)) known.insert(name);
  }
  GivenClips given;
  for (const StateClip& each : request.clips) {
    if (!known.contains(each.state)) {
      const std::vector<std::string_view> names(known.begin(), known.end());
      return Error{fmt::format("--play: {} has no state or group {}{}", in_quotes(request.unit), in_quotes(each.state),
                               did_you_mean(each.state, names))};
    }
    const Result<std::size_t> clip = model.find_clip(each.clip);
    if (!clip) return Error{"--play: the model " + clip.error().message};
    if (!given.emplace(each.state, *clip).second)
      return Error{fmt::format("--play: {} is given twice", in_quotes(each.state))};
  }
  return given;
}

std::optional<std::size_t> clip_of(const pack::Row& state, const Model& model, const GivenClips& given) {
  for (const std::string& name : pack::names_of_state(state)) {
    if (const auto found = given.find(name); found != given.end()) return found->second;
  }
  const Result<std::size_t> found =
      model.find_clip(std::string(state.text(state.has("animation") ? "animation" : "id")));
  return found ? std::optional(*found) : std::nullopt;
}

}  // namespace

Result<ClipPlan> plan_states(const Model& model, const pack::Sheets& sheets, const BodyRequest& request,
                             const std::string& moveset) {
  const auto movesets = movesets_of(sheets, request.unit, moveset);
  if (!movesets) return movesets.error();
  std::vector<const pack::Row*> states;
  for (const pack::Row& state : sheets["states"].rows) {
    if (movesets->contains(state.text("moveset"))) states.push_back(&state);
  }
  const Result<GivenClips> given = given_clips(model, request, states);
  if (!given) return given.error();
  ClipPlan plan;
  const auto otherwise = given->find("*");
  if (otherwise != given->end()) plan.states.push_back({.clip = otherwise->second});
  for (const pack::Row* state : states) {
    if (const std::optional<std::size_t> clip = clip_of(*state, model, *given)) {
      plan.states.push_back({std::string(state->text("moveset")), std::string(state->text("id")), *clip});
    } else if (otherwise == given->end()) {
      plan.without_clips.push_back(in_quotes(state->text("id")));
    }
  }
  if (!plan.states.empty()) return plan;
  return Error{
      fmt::format("no state of {} has a clip of the model as its animation; fill in that column, or give "
                  "--play STATE=CLIP",
                  in_quotes(request.unit))};
}

Result<ClipPlan> plan_every_clip(const Model& model) {
  if (model.clips().empty()) return Error{"the model has no clips"};
  ClipPlan plan;
  for (const Clip& clip : model.clips()) plan.states.push_back({"", clip.name, plan.states.size()});
  return plan;
}

}  // namespace riposte::bake
