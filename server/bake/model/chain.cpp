#include "bake/model/chain.hpp"

namespace riposte::bake {
namespace {

Point point_of(const Value& value) { return {value[0], value[1], value[2]}; }

Point by_matrix(const std::array<double, 16>& m, const Point& point) {
  return Point{m[0], m[1], m[2]} * point.x + Point{m[4], m[5], m[6]} * point.y + Point{m[8], m[9], m[10]} * point.z +
         Point{m[12], m[13], m[14]};
}

Point turned(const Point& point, const Value& quaternion) {
  const Point axis = point_of(quaternion);
  const Point twice = cross(axis, point) * 2;
  return point + twice * quaternion[3] + cross(axis, twice);
}

}  // namespace

Blade Chain::carry(Blade blade, double seconds) const {
  for (const Joint& joint : joints) {
    if (const std::optional<std::array<double, 16>> matrix = joint.matrix) {
      blade = {by_matrix(*matrix, blade.base), by_matrix(*matrix, blade.tip)};
      continue;
    }
    const Value scale = joint.scale.at(seconds);
    const Value rotation = joint.rotation.at(seconds);
    const Point translation = point_of(joint.translation.at(seconds));
    for (Point* point : {&blade.base, &blade.tip}) {
      const Point scaled{point->x * scale[0], point->y * scale[1], point->z * scale[2]};
      *point = turned(scaled, rotation) + translation;
    }
  }
  return blade;
}

Point Chain::scale_at(double seconds) const {
  const auto along = [&](const Point& axis) {
    const Blade carried = carry({{}, axis}, seconds);
    return length(carried.tip - carried.base);
  };
  return {along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1})};
}

Chain Chain::up_to(std::size_t node) const { return {{joints.begin(), std::ranges::find(joints, node, &Joint::node)}}; }

std::vector<double> Chain::keyframes() const {
  std::vector<double> times;
  for (const Joint& joint : joints) {
    for (const Channel* channel : {&joint.translation, &joint.rotation, &joint.scale})
      times.insert(times.end(), channel->times.begin(), channel->times.end());
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

}  // namespace riposte::bake
