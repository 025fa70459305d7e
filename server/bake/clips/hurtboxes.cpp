#include "bake/clips/hurtboxes.hpp"

#include <set>

#include <fmt/format.h>

#include "bake/clips/root_path.hpp"
#include "bake/clips/rows.hpp"
#include "core/text.hpp"

namespace riposte::bake {
namespace {

/// Whether the node goes much as the motions take their unit, by the end of any of them.
bool goes_with(const NodeSampler& node, std::span<const pack::Row> motions) {
  constexpr double least_metres = 0.2;
  constexpr double least_degrees = 20;
  constexpr double leeway = 0.25;
  return std::ranges::any_of(motions, [&](const pack::Row& last) {
    const double time = number_in(last, "closes");
    Point travel;
    double turn = 0;
    for (const pack::Row& row : motions) {
      if (number_in(row, "closes") > time) continue;
      travel = travel + Point{number_in(row, "x"), number_in(row, "y"), number_in(row, "z")};
      turn = std::remainder(turn + number_in(row, "turn"), 360);
    }
    const Point own = node.carry({}, time).base - node.carry({}, 0).base;
    return (length(travel) > least_metres && length(own - travel) < leeway * length(travel)) ||
           (std::abs(turn) > least_degrees &&
            std::abs(std::remainder(node.turn_at(time) - turn, 360)) < leeway * std::abs(turn));
  });
}

class BodyBaker {
 public:
  BodyBaker(const Model& model, const BakeRequest& request, const std::string& unit, const pack::Sheets& sheets,
            std::vector<BoneCapsule> capsules)
      : model_(model), request_(request), unit_(unit), sheets_(sheets), baked_{std::move(capsules)} {}

  Result<BakedBody> bake(const ClipPlan& plan) && {
    std::vector<std::string> prefixes;
    for (const PlannedState& state : plan.states) {
      Result<std::string> prefix = add_tracks(state);
      if (!prefix) return prefix.error();
      prefixes.push_back(*std::move(prefix));
    }
    pack::SourceTable rows{.name = "hurtboxes", .header = {1, {"unit", "part", "state", "moveset", "track", "radius"}}};
    for (const BoneCapsule& capsule : baked_.capsules) {
      for (std::size_t i = 0; i < prefixes.size(); ++i) {
        append_row(rows, {unit_, capsule.part, plan.states[i].state, plan.states[i].moveset,
                          prefixes[i] + model_.nodes()[capsule.node].name, cell_text(capsule.radius)});
      }
    }
    baked_.tables = {std::move(rows), std::move(tracks_)};
    for (const pack::SourceTable& table : baked_.tables) {
      if (const Result<> fit = check_cells(table); !fit) return fit.error();
    }
    if (!plan.without_clips.empty()) {
      baked_.warnings.push_back(
          fmt::format("these states have no clip, and so no baked hurtboxes: {}; --play '*=CLIP' gives them one",
                      fmt::join(plan.without_clips, ", ")));
    }
    warn_of_earlier_parts();
    return std::move(baked_);
  }

 private:
  /// It returns what their ids start with. States that play a clip in the same way share its tracks.
  Result<std::string> add_tracks(const PlannedState& state) {
    const std::span<const pack::Row> motions = state.moveset.empty()
                                                   ? std::span<const pack::Row>()
                                                   : sheets_["motions"].starting_with(state.moveset, state.state);
    const auto motions_have = [&](std::string_view column) {
      return !request_.root.empty() &&
             std::ranges::any_of(motions, [&](const pack::Row& row) { return number_in(row, column) != 0; });
    };
    if (const Result<> once = check_counted_once(state, motions); !once) return once.error();
    BakeRequest own = request_;
    own.lifts = own.lifts || state.lifts || motions_have("y");
    own.turns = own.turns || state.turns || motions_have("turn");
    const std::string& clip = model_.clips()[state.clip].name;
    std::string prefix = fmt::format("{}.{}{}{}.", unit_, clip, own.lifts ? ".lift" : "", own.turns ? ".turn" : "");
    if (!made_.insert(prefix).second) return prefix;
    if (std::ranges::count(baked_.clips, clip) == 0) baked_.clips.push_back(clip);

    const Result<RootPath> root = RootPath::of(model_, state.clip, own);
    if (!root) return root.error();
    for (const BoneCapsule& capsule : baked_.capsules) {
      const std::string& name = model_.nodes()[capsule.node].name;
      const Result<NodeSampler> bone = NodeSampler::of(model_, name, state.clip, own.scale);
      if (!bone) return bone.error();
      const auto keys = root->follow(*bone, capsule.local, Search::quick);
      if (!keys) return keys.error();
      add_track(tracks_, prefix + name, *keys);
    }
    return prefix;
  }

  /// With no root, a clip's travel stays in its tracks. If the state's motions have it too, the body leaves its unit.
  Result<> check_counted_once(const PlannedState& state, std::span<const pack::Row> motions) const {
    if (!request_.root.empty() || motions.empty()) return Done{};
    const auto depth_of = [&](const BoneCapsule& capsule) { return model_.at_rest(capsule.node)->joints.size(); };
    std::vector<Joint> joints = model_.at_rest(std::ranges::min(baked_.capsules, {}, depth_of).node)->joints;
    std::ranges::reverse(joints);
    for (const Joint& joint : joints) {
      const std::string& name = model_.nodes()[joint.node].name;
      const Result<NodeSampler> node = NodeSampler::of(model_, name, state.clip, request_.scale);
      if (!node || !goes_with(*node, motions)) continue;
      return Error{
          fmt::format("moves {} in the clip {} as the motions of the state {} move the unit, so that would be "
                      "counted twice; give --root",
                      in_quotes(name), in_quotes(model_.clips()[state.clip].name), in_quotes(state.state))};
    }
    return Done{};
  }

  bool makes(std::string_view part) const { return std::ranges::count(baked_.capsules, part, &BoneCapsule::part) > 0; }

  /// Rows are replaced part by part, so those of a part that has been dropped or renamed stay.
  void warn_of_earlier_parts() {
    std::set<std::string> parts;
    for (const pack::Row& old : sheets_["hurtboxes"].starting_with(unit_)) {
      if (!makes(old.text("part")) && old.text("track").starts_with(unit_ + '.'))
        parts.insert(in_quotes(old.text("part")));
    }
    if (parts.empty()) return;
    baked_.warnings.push_back(
        fmt::format("an earlier bake made these parts, which this one does not; they can be hit until you delete their "
                    "rows of hurtboxes: {}",
                    fmt::join(parts, ", ")));
  }

  const Model& model_;
  const BakeRequest& request_;
  const std::string& unit_;
  const pack::Sheets& sheets_;
  BakedBody baked_;
  pack::SourceTable tracks_ = track_table();
  std::set<std::string> made_;  ///< What the ids of the tracks start with.
};

}  // namespace

Result<BakedBody> bake_body(const Model& model, const BakeRequest& request, const BodyRequest& body,
                            const ClipPlan& plan, const pack::Sheets& sheets) {
  auto capsules = choose_capsules(model, body.bones, body.skipped, request.scale);
  if (!capsules) return capsules.error();
  return BodyBaker(model, request, body.unit, sheets, *std::move(capsules)).bake(plan);
}

}  // namespace riposte::bake
