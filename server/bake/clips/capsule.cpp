#include "bake/clips/capsule.hpp"

#include <vector>

namespace riposte::bake {
namespace {

/// The shares of the points that are left outside the radius, and beyond each end.
constexpr double left_beside = 0.1;
constexpr double left_beyond = 0.03;
/// Metres. A flat piece of skin still gets a capsule.
constexpr double least_radius = 0.005;

/// The value that all but `share` of them are at or below.
double all_but(double share, std::vector<double> values) {
  const auto place = values.end() - 1 - static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, place);
  return *place;
}

/// The direction in which they are spread widest, by power iteration.
Point widest_direction(std::span<const Point> points) {
  Point mean;
  for (const Point& point : points) mean = mean + point * (1 / static_cast<double>(points.size()));
  Point direction{0.48, 0.64, 0.6};
  for (int round = 0; round < 32; ++round) {
    Point next;
    for (const Point& point : points) next = next + (point - mean) * dot(point - mean, direction);
    if (length(next) < 1e-12) break;
    direction = next * (1 / length(next));
  }
  return direction;
}

FittedCapsule capsule_along(const Point& direction, std::span<const Point> points) {
  const Point across = cross(direction, std::abs(direction.x) < 0.7 ? Point{1, 0, 0} : Point{0, 1, 0});
  const Point u = across * (1 / length(across));
  const Point v = cross(direction, u);
  std::vector<Point> turned_points;
  turned_points.reserve(points.size());
  for (const Point& point : points) turned_points.push_back({dot(point, u), dot(point, v), dot(point, direction)});
  // A mean would be drawn to wherever the mesh is finest, such as a face.
  const Blade box = bounds_of(turned_points);
  const Point centre = (box.base + box.tip) * 0.5;
  std::vector<double> distances;
  distances.reserve(points.size());
  for (const Point& point : turned_points) distances.push_back(std::hypot(point.x - centre.x, point.y - centre.y));
  const double radius = std::max(least_radius, all_but(left_beside, distances));

  // How far the axis must reach, each way, for its cap to hold each point.
  std::vector<double> ahead;
  std::vector<double> behind;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double cap = std::sqrt(std::max(0.0, radius * radius - distances[i] * distances[i]));
    ahead.push_back(turned_points[i].z - cap);
    behind.push_back(-turned_points[i].z - cap);
  }
  double from = -all_but(left_beyond, std::move(behind));
  double to = all_but(left_beyond, std::move(ahead));
  // An axis this short is no better than a sphere, and its direction would hang on the rounding of its keys.
  if (to - from < least_radius) from = to = (from + to) / 2;
  const Point origin = u * centre.x + v * centre.y;
  return {{origin + direction * from, origin + direction * to}, radius};
}

}  // namespace

Blade bounds_of(std::span<const Point> points) {
  Blade box{points.front(), points.front()};
  for (const Point& point : points) {
    for (double Point::*axis : {&Point::x, &Point::y, &Point::z}) {
      box.base.*axis = std::min(box.base.*axis, point.*axis);
      box.tip.*axis = std::max(box.tip.*axis, point.*axis);
    }
  }
  return box;
}

FittedCapsule fit_capsule(std::span<const Point> points) {
  std::vector<FittedCapsule> tried;
  for (const Point& direction : {Point{0, 1, 0}, Point{1, 0, 0}, Point{0, 0, 1}, widest_direction(points)})
    tried.push_back(capsule_along(direction, points));
  return std::ranges::min(tried, {}, [](const FittedCapsule& each) {
    return each.radius * each.radius * (length(each.axis.tip - each.axis.base) + each.radius * 4 / 3);
  });
}

}  // namespace riposte::bake
