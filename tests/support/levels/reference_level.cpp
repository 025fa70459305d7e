#include "support/levels/reference_level.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>
#include <set>

namespace riposte::test::reference {
namespace {

using Polygon = std::vector<Vector>;

Vector minus(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vector between(const Vector& a, const Vector& b, double share) {
  return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share), std::lerp(a.z, b.z, share)};
}
double flat_distance(const Vector& a, const Vector& b) { return std::hypot(a.x - b.x, a.z - b.z); }
double determinant(const Vector& a, const Vector& b, const Vector& c) {
  return a.x * (b.y * c.z - b.z * c.y) - a.y * (b.x * c.z - b.z * c.x) + a.z * (b.x * c.y - b.y * c.x);
}

/// What is above `height`, or with `up` -1, below.
Polygon clipped(const Polygon& polygon, double height, double up) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vector& a = polygon[i];
    const Vector& b = polygon[(i + 1) % polygon.size()];
    const bool is_in = (a.y - height) * up >= 0;
    if (is_in) kept.push_back(a);
    if (is_in != ((b.y - height) * up >= 0)) kept.push_back(between(a, b, (height - a.y) / (b.y - a.y)));
  }
  return kept;
}

/// Seen from above.
bool meets_disc(const Polygon& polygon, const Vector& centre, double radius) {
  double turned = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vector a = minus(polygon[i], centre);
    const Vector b = minus(polygon[(i + 1) % polygon.size()], centre);
    const Vector along = minus(b, a);
    const double share = -(a.x * along.x + a.z * along.z) / std::max(1e-18, along.x * along.x + along.z * along.z);
    if (flat_distance(between(a, b, std::clamp(share, 0.0, 1.0)), {}) < radius) return true;
    turned += std::atan2(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z);
  }
  return std::abs(turned) > 3;
}

bool are_apart(const Vector& least, const Vector& most, const Vector& low, const Vector& high) {
  return most.x < low.x || least.x > high.x || most.z < low.z || least.z > high.z || most.y < low.y || least.y > high.y;
}

std::pair<Vector, Vector> box_round(const Vector& a, const Vector& b, double margin) {
  return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin, std::min(a.z, b.z) - margin},
          {std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin, std::max(a.z, b.z) + margin}};
}

}  // namespace

Level::Level(std::span<const sim::Triangle> triangles) {
  const auto metres = [](const sim::GridPoint& at) { return Vector{at[0] / 1024.0, at[1] / 1024.0, at[2] / 1024.0}; };
  for (const sim::Triangle& triangle : triangles) {
    const std::array corners{metres(triangle.corners[0]), metres(triangle.corners[1]), metres(triangle.corners[2])};
    const auto [least, most] = box_round(corners[0], corners[1], 0);
    faces_.push_back({corners, box_round(least, corners[2], 0).first, box_round(most, corners[2], 0).second});
  }
}

Level Level::near(const Vector& a, const Vector& b, double margin) const {
  const auto [low, high] = box_round(a, b, margin);
  Level part;
  for (const Face& face : faces_) {
    if (!are_apart(face.least, face.most, low, high)) part.faces_.push_back(face);
  }
  return part;
}

bool Level::cuts(const Vector& feet, double radius, double height) const {
  const Vector low{feet.x - radius, feet.y, feet.z - radius};
  const Vector high{feet.x + radius, feet.y + height, feet.z + radius};
  return std::ranges::any_of(faces_, [&](const Face& face) {
    return !are_apart(face.least, face.most, low, high) &&
           meets_disc(clipped(clipped({face.corners.begin(), face.corners.end()}, low.y, 1), high.y, -1), feet, radius);
  });
}

double Level::first_hit(const Vector& from, const Vector& to) const {
  const auto [low, high] = box_round(from, to, 0);
  const Vector back = minus(from, to);
  double first = 2;
  for (const Face& face : faces_) {
    if (are_apart(face.least, face.most, low, high)) continue;
    const Vector side = minus(face.corners[1], face.corners[0]);
    const Vector other = minus(face.corners[2], face.corners[0]);
    const Vector start = minus(from, face.corners[0]);
    const double whole = determinant(back, side, other);
    if (whole == 0) continue;
    const double share = determinant(start, side, other) / whole;
    const double u = determinant(back, start, other) / whole;
    const double v = determinant(back, side, start) / whole;
    if (share >= 0 && share <= 1 && u >= 0 && v >= 0 && u + v <= 1) first = std::min(first, share);
  }
  return first;
}

bool Level::has_way(const Vector& from, const Vector& to, double longest, double rise) const {
  constexpr double spacing = 0.1;
  constexpr double probe = 0.15;
  using Cell = std::array<int, 3>;
  const auto place_of = [&](const Cell& cell) {
    return Vector{from.x + cell[0] * spacing, from.y + cell[1] * spacing, from.z + cell[2] * spacing};
  };
  // The faces near each block of 4 cells a side are listed once.
  std::map<Cell, Level> blocks;
  const auto is_blocked = [&](const Cell& cell, const Vector& at) {
    const Cell block{cell[0] >> 2, cell[1] >> 2, cell[2] >> 2};
    auto found = blocks.find(block);
    if (found == blocks.end()) found = blocks.emplace(block, near(at, at, spacing * 3 + probe + 0.001)).first;
    return found->second.cuts({at.x, at.y - probe, at.z}, probe, probe * 2);
  };
  std::set<Cell> tried{{}};
  std::priority_queue<std::pair<double, Cell>> open;
  for (open.push({0, {}}); !open.empty();) {
    const Cell cell = open.top().second;
    const Vector at = place_of(cell);
    open.pop();
    if (flat_distance(from, at) + flat_distance(at, to) > longest || at.y < std::min(from.y, to.y) - rise ||
        at.y > std::max(from.y, to.y) + rise || is_blocked(cell, at))
      continue;
    if (std::hypot(flat_distance(at, to), at.y - to.y) < spacing) return true;
    for (std::size_t way = 0; way < 6; ++way) {
      Cell next = cell;
      next.at(way / 2) += way % 2 == 0 ? 1 : -1;
      const Vector left = minus(to, place_of(next));
      if (tried.insert(next).second) open.emplace(-std::hypot(left.x, left.y, left.z), next);
    }
  }
  return false;
}

}  // namespace riposte::test::reference
