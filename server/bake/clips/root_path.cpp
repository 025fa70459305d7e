#include "bake/clips/root_path.hpp"

#include <numbers>

namespace riposte::bake {
namespace {

constexpr double radians_in_degree = std::numbers::pi / 180;

double time_of(const RootKey& key) { return static_cast<double>(key.time.raw) / Decimal::scale; }

}  // namespace

Result<RootPath> RootPath::of(const Model& model, std::size_t clip, const BakeRequest& request) {
  RootPath path;
  if (request.root.empty()) return path;
  const Result<NodeSampler> root = NodeSampler::of(model, request.root, clip, request.scale);
  if (!root) return root.error();
  const Point start = root->carry({}, 0).base;
  // A root is seldom right above its model's origin. One that is over a metre away has been placed in a scene.
  if (std::hypot(start.x, start.z) > 1) path.start_ = {start.x, 0, start.z};

  // A motion moves and turns a unit just as a track does a blade that points a metre ahead of it.
  const auto pointer = [&](double time) {
    Point travel = root->carry({}, time).base - start;
    if (!request.lifts) travel.y = 0;
    if (!request.turns) return Blade{travel, travel};
    const double angle = root->turn_at(time) * radians_in_degree;
    return Blade{travel, travel + Point{std::sin(angle), 0, std::cos(angle)}};
  };
  const auto keys = fit_keys(pointer, root->corners());
  if (!keys) return keys.error();
  path.keys_.clear();
  double turn = 0;
  for (const Key& key : *keys) {
    const Point ahead = key.blade.tip - key.blade.base;
    turn += std::remainder(std::atan2(ahead.x, ahead.z) / radians_in_degree - turn, 360);
    // Finer than this, it is only the rounding of the key.
    turn = std::round(turn * 50) / 50;
    path.keys_.push_back({key.time, key.blade.base, turn});
  }
  return path;
}

Blade RootPath::in_unit_space(const Blade& blade, double time) const {
  const auto to = std::ranges::upper_bound(keys_.begin() + 1, keys_.end() - 1, time, {}, time_of);
  const RootKey& from = to[-1];
  const double share = (time - time_of(from)) / (time_of(*to) - time_of(from));
  const Point feet = start_ + from.travel + (to->travel - from.travel) * share;
  const double angle = (from.turn + (to->turn - from.turn) * share) * radians_in_degree;
  const Point ahead{std::sin(angle), 0, std::cos(angle)};
  const auto own = [&](const Point& point) {
    const Point offset = point - feet;
    return Point{offset.x * ahead.z - offset.z * ahead.x, offset.y, dot(offset, ahead)};
  };
  return {own(blade.base), own(blade.tip)};
}

Result<std::vector<Key>> RootPath::follow(const NodeSampler& node, const Blade& blade, Search search) const {
  std::vector<double> corners = node.corners();
  for (std::size_t i = 1; i + 1 < keys_.size(); ++i) corners.push_back(time_of(keys_[i]));
  std::ranges::sort(corners);
  return fit_keys([&](double time) { return in_unit_space(node.carry(blade, time), time); }, corners, search);
}

}  // namespace riposte::bake
