#include "bake/bake.hpp"

#include <fmt/core.h>

#include "bake/fit.hpp"
#include "pack/limits.hpp"
#include "pack/load/cells.hpp"

namespace riposte::bake {
namespace {

/// A node during a clip, in the simulation's space and time.
class NodeSampler {
 public:
  static Result<NodeSampler> of(const Model& model, const std::string& node, std::size_t clip, double scale) {
    const Result<std::size_t> found = model.find_node(node);
    if (!found) return found.error();
    Result<Chain> chain = model.chain(*found, clip);
    if (!chain) return chain.error();
    return NodeSampler(*std::move(chain), model.clips()[clip].seconds, scale);
  }

  /// It stays at the origin.
  NodeSampler() = default;

  /// glTF is right-handed and the simulation is not.
  Blade carry(const Blade& blade, double time) const {
    const Blade carried = chain_.carry(blade, time * seconds_);
    const auto ours = [&](const Point& point) { return Point{-point.x, point.y, point.z} * scale_; };
    return {ours(carried.base), ours(carried.tip)};
  }

  Point travel(double time, bool lifts) const {
    const Point way = carry({}, time).base - carry({}, 0).base;
    return {way.x, lifts ? way.y : 0, way.z};
  }

  std::vector<double> corners() const {
    std::vector<double> times;
    for (const double keyframe : chain_.keyframes()) {
      if (keyframe > 0 && keyframe < seconds_) times.push_back(keyframe / seconds_);
    }
    return times;
  }

 private:
  NodeSampler(Chain chain, double seconds, double scale) : chain_(std::move(chain)), seconds_(seconds), scale_(scale) {}

  Chain chain_;
  double seconds_ = 0;
  double scale_ = 1;
};

void add_row(pack::SourceTable& table, std::vector<std::string> cells, std::initializer_list<Point> points) {
  for (const Point& point : points)
    cells.insert(cells.end(), {cell_text(point.x), cell_text(point.y), cell_text(point.z)});
  table.rows.push_back({table.rows.size() + 2, std::move(cells)});
}

Result<pack::SourceTable> track_of(const BakeRequest& request, const NodeSampler& hand, const NodeSampler& root) {
  const auto swing = [&](double time) {
    const Blade blade = hand.carry(request.blade, time);
    const Point travel = root.travel(time, request.lifts);
    return Blade{blade.base - travel, blade.tip - travel};
  };
  const auto keys = fit_keys(swing, hand.corners());
  if (!keys) return keys.error();
  pack::SourceTable table{.name = "track_keys",
                          .header = {1, {"track", "time", "base_x", "base_y", "base_z", "tip_x", "tip_y", "tip_z"}}};
  for (const Key& key : *keys) add_row(table, {request.track, to_string(key.time)}, {key.blade.base, key.blade.tip});
  return table;
}

/// A row for each straight stretch, so that a path which bends, or comes back, is kept too.
Result<pack::SourceTable> motion_of(const BakeRequest& request, const NodeSampler& root) {
  const auto path = [&](double time) {
    return Blade{root.travel(time, request.lifts), root.travel(time, request.lifts)};
  };
  const auto keys = fit_keys(path, root.corners());
  if (!keys) return keys.error();
  pack::SourceTable table{.name = "motions", .header = {1, {"moveset", "state", "opens", "closes", "x", "y", "z"}}};
  for (std::size_t i = 1; i < keys->size(); ++i) {
    const Key& from = (*keys)[i - 1];
    const Key& to = (*keys)[i];
    const Point way = to.blade.base - from.blade.base;
    // A clip that stays put still gives a row, to take the place of an earlier bake's.
    if (length(way) > 0 || keys->size() == 2)
      add_row(table, {request.moveset, request.state, to_string(from.time), to_string(to.time)}, {way});
  }
  if (table.rows.size() <= pack::max_rows_per_state) return table;
  return Error{fmt::format("has a root whose path needs {} rows of motions, and a state can have {}", table.rows.size(),
                           pack::max_rows_per_state)};
}

Result<> check_ranges(const pack::SourceTable& table) {
  const std::vector<pack::Column>& columns = pack::find_table(table.name)->columns;
  for (const pack::SourceRow& row : table.rows) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const auto read = pack::read_cell(columns[i], row.cells[i]);
      if (read) continue;
      return Error{fmt::format("gives {} {}, which {}; if its unit is not the metre, give --scale", columns[i].name,
                               row.cells[i], read.error().message)};
    }
  }
  return Done{};
}

}  // namespace

std::string cell_text(double value) {
  return to_string(Decimal{std::llround(std::clamp(value, -1e12, 1e12) * Decimal::scale)});
}

Result<Baked> bake(const Model& model, const BakeRequest& request) {
  const Result<std::size_t> clip = model.find_clip(request.clip);
  if (!clip) return clip.error();
  const Result<NodeSampler> root =
      request.root.empty() ? NodeSampler() : NodeSampler::of(model, request.root, *clip, request.scale);
  if (!root) return root.error();
  std::vector<Result<pack::SourceTable>> tables;
  if (!request.track.empty()) {
    const Result<NodeSampler> hand = NodeSampler::of(model, request.node, *clip, request.scale);
    if (!hand) return hand.error();
    tables.push_back(track_of(request, *hand, *root));
  }
  if (!request.state.empty()) tables.push_back(motion_of(request, *root));
  const Point start = root->carry({}, 0).base;
  Baked baked{model.clips()[*clip], {}, std::hypot(start.x, start.z)};
  for (Result<pack::SourceTable>& table : tables) {
    if (!table) return table.error();
    if (const Result<> fit = check_ranges(*table); !fit) return fit.error();
    baked.tables.push_back(*std::move(table));
  }
  return baked;
}

}  // namespace riposte::bake
