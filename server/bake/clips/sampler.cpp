#include "bake/clips/sampler.hpp"

#include <numbers>

#include <fmt/core.h>

#include "core/decimal.hpp"
#include "core/text.hpp"

namespace riposte::bake {

Result<NodeSampler> NodeSampler::of(const Model& model, const std::string& node, std::size_t clip, double scale) {
  const Result<std::size_t> found = model.find_node(node);
  if (!found) return found.error();
  if (model.nodes()[*found].is_skinned)
    return Error{fmt::format("has {} as a skinned mesh, which its bones move; give one of those", in_quotes(node))};
  Result<Chain> chain = model.chain(*found, clip);
  if (!chain) return chain.error();
  return NodeSampler(*std::move(chain), model.at_rest(*found)->scale_at(0), model.clips()[clip].seconds, scale);
}

Blade NodeSampler::carry(const Blade& blade, double time) const {
  const Blade carried = chain_.carry(blade, time * seconds_);
  // glTF is right-handed and the simulation is not.
  const auto ours = [&](const Point& point) { return Point{-point.x, point.y, point.z} * scale_; };
  return {ours(carried.base), ours(carried.tip)};
}

/// It is the turn that brings the node's three axes nearest to where they now are, so any of them may point up.
double NodeSampler::turn_at(double time) const {
  const auto direction = [&](const Point& axis, double when) {
    const Blade carried = carry({{}, axis}, when);
    return (carried.tip - carried.base) * (1 / std::max(1e-12, length(carried.tip - carried.base)));
  };
  double sine = 0;
  double cosine = 0;
  for (const Point& axis : {Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}}) {
    const Point first = direction(axis, 0);
    const Point now = direction(axis, time);
    sine += now.x * first.z - now.z * first.x;
    cosine += now.x * first.x + now.z * first.z;
  }
  // Upside down in a somersault both are 0, and their rounding must not pass for a turn.
  return std::atan2(sine, cosine + 1e-6) * 180 / std::numbers::pi;
}

Point NodeSampler::usual_scale() const {
  constexpr int samples = 100;
  Point usual;
  for (double Point::*axis : {&Point::x, &Point::y, &Point::z}) {
    std::array<double, samples + 1> sizes{};
    for (std::size_t i = 0; i < sizes.size(); ++i)
      sizes.at(i) = chain_.scale_at(seconds_ * static_cast<double>(i) / samples).*axis;
    const auto range = std::ranges::minmax(sizes);
    // A weapon that is hidden until it is drawn has a scale of 0.
    usual.*axis = rest_scale_.*axis > 1e-9 ? std::clamp(rest_scale_.*axis, range.min, range.max) : range.max;
  }
  return usual;
}

bool NodeSampler::moves(const Blade& blade) const {
  const Blade start = carry(blade, 0);
  for (int step = 1; step <= Decimal::scale; ++step) {
    const Blade now = carry(blade, static_cast<double>(step) / Decimal::scale);
    if (!(std::max(length(now.base - start.base), length(now.tip - start.tip)) < 1e-4)) return true;
  }
  return false;
}

std::vector<double> NodeSampler::corners() const {
  std::vector<double> times;
  for (const double keyframe : chain_.keyframes()) {
    if (keyframe > 0 && keyframe < seconds_) times.push_back(keyframe / seconds_);
  }
  return times;
}

}  // namespace riposte::bake
