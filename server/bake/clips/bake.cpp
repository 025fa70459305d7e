#include "bake/clips/bake.hpp"

#include <fmt/core.h>

#include "bake/clips/root_path.hpp"
#include "bake/clips/rows.hpp"
#include "core/text.hpp"
#include "pack/limits.hpp"

namespace riposte::bake {
namespace {

std::string point_text(const Point& point) {
  return fmt::format("{},{},{}", cell_text(point.x), cell_text(point.y), cell_text(point.z));
}

/// The request's blade in the node's own space. An armature's scale, such as Mixamo's 0.01, must not change its size.
Result<Blade> blade_in(const NodeSampler& hand, const BakeRequest& request) {
  const Point scale = hand.usual_scale();
  const double least = std::min({scale.x, scale.y, scale.z});
  if (least < 1e-9) return Error{fmt::format("scales {} to nothing all through the clip", in_quotes(request.node))};
  const double given = std::max(length(request.blade.base), length(request.blade.tip));
  const double metres = given * request.scale;
  if (metres > 10 && least < 0.1) {
    return Error{
        fmt::format("would have a blade that reaches {} m; --base and --tip are not multiplied by the scale of "
                    "{}, which is {}",
                    cell_text(metres), in_quotes(request.node), cell_text(least))};
  }
  if (metres > 0 && metres < 0.05 && request.scale < 0.1) {
    return Error{fmt::format("would have a blade that reaches only {} m; --scale applies to --base and --tip too",
                             cell_text(metres))};
  }
  return Blade{divided(request.blade.base, scale), divided(request.blade.tip, scale)};
}

Result<pack::SourceTable> track_of(const BakeRequest& request, const NodeSampler& hand, const RootPath& root) {
  const Result<Blade> held = blade_in(hand, request);
  if (!held) return held.error();
  if (!hand.moves(*held)) {
    const Blade still = root.in_unit_space(hand.carry(*held, 0), 0);
    return Error{
        fmt::format("has a clip that never moves {}; choose another --node or --clip. A blade that is meant to "
                    "stay still needs one row of track_keys, with its base at {} and its tip at {}",
                    in_quotes(request.node), point_text(still.base), point_text(still.tip))};
  }
  const auto keys = root.follow(hand, *held, Search::every_time);
  if (!keys) return keys.error();
  pack::SourceTable table = track_table();
  add_track(table, request.track, *keys);
  return table;
}

/// A row for each straight stretch, so that a path which bends, or comes back, is kept too.
Result<pack::SourceTable> motion_of(const BakeRequest& request, const RootPath& root) {
  pack::SourceTable table{.name = "motions",
                          .header = {1, {"moveset", "state", "opens", "closes", "x", "y", "z", "turn"}}};
  const std::vector<RootKey>& keys = root.keys();
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const RootKey& from = keys[i - 1];
    const RootKey& to = keys[i];
    const Point way = to.travel - from.travel;
    // A clip that stays put still gives a row, to take the place of an earlier bake's.
    if (length(way) == 0 && to.turn == from.turn && keys.size() > 2) continue;
    append_row(table, {request.moveset, request.state, to_string(from.time), to_string(to.time), cell_text(way.x),
                       cell_text(way.y), cell_text(way.z), cell_text(to.turn - from.turn)});
  }
  if (table.rows.size() <= pack::max_rows_per_state) return table;
  return Error{fmt::format("has a root whose path needs {} rows of motions, and a state can have {}", table.rows.size(),
                           pack::max_rows_per_state)};
}

}  // namespace

Result<Baked> bake(const Model& model, const BakeRequest& request) {
  const Result<std::size_t> clip = model.find_clip(request.clip);
  if (!clip) return clip.error();
  const Result<RootPath> root = RootPath::of(model, *clip, request);
  if (!root) return root.error();
  std::vector<Result<pack::SourceTable>> tables;
  if (!request.track.empty()) {
    const Result<NodeSampler> hand = NodeSampler::of(model, request.node, *clip, request.scale);
    if (!hand) return hand.error();
    tables.push_back(track_of(request, *hand, *root));
  }
  if (!request.state.empty()) tables.push_back(motion_of(request, *root));
  Baked baked{model.clips()[*clip]};
  for (Result<pack::SourceTable>& table : tables) {
    if (!table) return table.error();
    if (const Result<> fit = check_cells(*table); !fit) return fit.error();
    baked.tables.push_back(*std::move(table));
  }
  baked.is_in_place = !request.state.empty() && std::ranges::all_of(root->keys(), [](const RootKey& key) {
    return length(key.travel) == 0 && key.turn == 0;
  });
  if (!request.state.empty()) baked.travel = length(root->keys().back().travel);
  return baked;
}

}  // namespace riposte::bake
