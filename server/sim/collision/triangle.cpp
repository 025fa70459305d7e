#include "sim/collision/triangle.hpp"

#include <algorithm>
#include <bit>

namespace riposte::sim {
namespace {

/// The world is under 2^30 fine steps across, so a sum of a few products of two lengths fits a word.
constexpr int fine_bits = 16;
constexpr std::int64_t fine_per_grid_step = 1 << (fine_bits - grid_bits);

constexpr std::int64_t to_fine(Fixed metres) { return shift_rounded(metres.raw, Fixed::fraction_bits - fine_bits); }
constexpr Fixed from_fine(std::int64_t fine) { return {fine * (Fixed::unit >> fine_bits)}; }

struct FinePoint {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t z = 0;

  friend FinePoint operator-(const FinePoint& a, const FinePoint& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

FinePoint to_fine(const Vec3& at) { return {to_fine(at.x), to_fine(at.y), to_fine(at.z)}; }

std::array<FinePoint, 3> corners_from(const Triangle& triangle, const FinePoint& origin) {
  const auto corner = [&](const GridPoint& at) {
    return FinePoint{at[0] * fine_per_grid_step, at[1] * fine_per_grid_step, at[2] * fine_per_grid_step} - origin;
  };
  return {corner(triangle.corners[0]), corner(triangle.corners[1]), corner(triangle.corners[2])};
}

// Seen from above.
std::int64_t flat_dot(const FinePoint& a, const FinePoint& b) { return a.x * b.x + a.z * b.z; }
std::int64_t flat_cross(const FinePoint& a, const FinePoint& b) { return a.x * b.z - a.z * b.x; }

Wide triple_product(const FinePoint& a, const FinePoint& b, const FinePoint& c) {
  return Wide{a.x} * (b.y * c.z - b.z * c.y) + Wide{a.y} * (b.z * c.x - b.x * c.z) +
         Wide{a.z} * (b.x * c.y - b.y * c.x);
}

template <class Number>
bool agree_in_sign(Number a, Number b, Number c) {
  return (a >= 0 && b >= 0 && c >= 0) || (a <= 0 && b <= 0 && c <= 0);
}

Vec3 direction_of(const std::array<std::int64_t, 3>& v) {
  // Scaled to about a metre, where a Fixed is as exact as it can be.
  const auto size = static_cast<int>(
      std::bit_width(static_cast<std::uint64_t>(std::max({std::abs(v[0]), std::abs(v[1]), std::abs(v[2])}))));
  const auto part = [&](std::int64_t value) { return Fixed{shift_rounded(Wide{value} * Fixed::unit * 2, size + 1)}; };
  return normalized({part(v[0]), part(v[1]), part(v[2])});
}

/// The height at which an edge, followed from `high` down to `low`, first comes within `reach` of the axis. `high`
/// itself is not.
std::optional<std::int64_t> first_within(const FinePoint& high, const FinePoint& low, std::int64_t reach) {
  const FinePoint along = low - high;
  const std::int64_t whole = flat_dot(along, along);
  const std::int64_t nearest = -flat_dot(high, along);
  if (nearest <= 0 || (nearest >= whole && flat_dot(low, low) > reach * reach)) return std::nullopt;
  const std::int64_t aside = flat_cross(high, along);
  const Wide spare = Wide{reach} * reach * whole - Wide{aside} * aside;
  if (spare < 0) return std::nullopt;
  if (along.y == 0) return high.y;
  return high.y + divide_rounded(Wide{along.y} * std::clamp<std::int64_t>(nearest - root(spare).raw, 0, whole), whole);
}

/// The height of the triangle over `at`, if it is over that.
std::optional<std::int64_t> height_over(const std::array<FinePoint, 3>& corners, const FinePoint& at) {
  const auto [a, b, c] = std::array{corners[0] - at, corners[1] - at, corners[2] - at};
  const std::array weights{flat_cross(b, c), flat_cross(c, a), flat_cross(a, b)};
  const std::int64_t area = weights[0] + weights[1] + weights[2];
  if (area == 0 || !agree_in_sign(weights[0], weights[1], weights[2])) return std::nullopt;
  if (a.y == b.y && b.y == c.y) return a.y;
  return divide_rounded(
      Wide{std::abs(weights[0])} * a.y + Wide{std::abs(weights[1])} * b.y + Wide{std::abs(weights[2])} * c.y,
      std::abs(area));
}

/// A triangle that has been cut by up to two level planes.
struct Outline {
  std::array<FinePoint, 5> corners{};
  std::size_t count = 0;

  /// The part that is at `height` or above it, or with `up` -1, below.
  Outline beyond(std::int64_t height, std::int64_t up) const {
    Outline kept;
    for (std::size_t i = 0; i < count; ++i) {
      const FinePoint& a = corners.at(i);
      const FinePoint& b = corners.at(i + 1 == count ? 0 : i + 1);
      const std::int64_t first = (a.y - height) * up;
      const std::int64_t second = (b.y - height) * up;
      if (first >= 0) kept.corners.at(kept.count++) = a;
      if ((first >= 0) == (second >= 0)) continue;
      const auto part = [&](std::int64_t from, std::int64_t to) {
        return from + divide_rounded((to - from) * std::abs(first), std::abs(first - second));
      };
      kept.corners.at(kept.count++) = {part(a.x, b.x), height, part(a.z, b.z)};
    }
    return kept;
  }
};

}  // namespace

std::array<std::int64_t, 3> Triangle::normal() const {
  const auto side = [&](std::size_t corner, std::size_t axis) {
    return std::int64_t{corners.at(corner)[axis]} - corners[0][axis];
  };
  const auto part = [&](std::size_t a, std::size_t b) { return side(1, a) * side(2, b) - side(1, b) * side(2, a); };
  const std::array across{part(1, 2), part(2, 0), part(0, 1)};
  const std::int64_t first = across[1] != 0 ? across[1] : across[0] != 0 ? across[0] : across[2];
  return first >= 0 ? across : std::array{-across[0], -across[1], -across[2]};
}

bool Triangle::is_within(Fixed gradient) const {
  const auto [x, y, z] = normal();
  const std::int64_t allowed = (Fixed{y} * gradient).raw;
  return y != 0 && Wide{x} * x + Wide{z} * z <= Wide{allowed} * allowed;
}

Vec3 Triangle::offset_to(const Vec3& point) const {
  const Vec3 up = direction_of(normal());
  std::optional<Vec3> nearest;
  std::array<Wide, 3> sides{};
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 offset = point - from_grid(corners.at(i));
    const Vec3 along = from_grid(corners.at((i + 1) % 3)) - from_grid(corners.at(i));
    const Vec3 from_edge = offset - along * share_of(exact_dot(offset, along), length_squared(along));
    if (!nearest || length_squared(from_edge) < length_squared(*nearest)) nearest = from_edge;
    sides.at(i) = exact_dot(cross(up, along), offset);
  }
  const bool is_over_face = up != Vec3{} && agree_in_sign(sides[0], sides[1], sides[2]);
  return is_over_face ? up * dot(point - from_grid(corners[0]), up) : nearest.value_or(Vec3{});
}

std::optional<RayHit> Triangle::entry(const Vec3& from, const Vec3& to) const {
  const FinePoint start = to_fine(from);
  const FinePoint way = to_fine(to) - start;
  const auto [a, b, c] = corners_from(*this, start);
  const std::array<std::int64_t, 3> up = normal();
  const auto along_normal = [&](const FinePoint& v) {
    return Wide{up[0]} * v.x + Wide{up[1]} * v.y + Wide{up[2]} * v.z;
  };
  const Wide before = -along_normal(a);
  const Wide after = before + along_normal(way);
  if ((before >= 0) == (after >= 0) ||
      !agree_in_sign(triple_product(way, a, b), triple_product(way, b, c), triple_product(way, c, a)))
    return std::nullopt;
  return before >= 0 ? RayHit{share_of(before, before - after), direction_of(up)}
                     : RayHit{share_of(-before, after - before), -direction_of(up)};
}

Column::Column(const Vec3& centre, Fixed radius)
    : x_(to_fine(centre.x)), z_(to_fine(centre.z)), reach_(to_fine(std::max(zero, radius - skin))), radius_(radius) {}

/// Height changes evenly over a triangle. So it is greatest at a corner, or where an edge crosses the column's wall, or
/// at the point of that wall that is furthest uphill.
std::optional<Fixed> Column::furthest(const Triangle& triangle, std::int64_t up) const {
  std::array<FinePoint, 3> corners = corners_from(triangle, {x_, 0, z_});
  for (FinePoint& corner : corners) corner.y *= up;
  if (corners[1].y > corners[0].y) std::swap(corners[0], corners[1]);
  if (corners[2].y > corners[1].y) std::swap(corners[1], corners[2]);
  if (corners[1].y > corners[0].y) std::swap(corners[0], corners[1]);
  const auto& [high, middle, low] = corners;
  const auto holds = [&](const FinePoint& at) { return flat_dot(at, at) <= reach_ * reach_; };
  if (holds(high)) return from_fine(high.y * up);

  std::optional<std::int64_t> found = first_within(high, middle, reach_);
  if (found < high.y) found = std::max(found, first_within(high, low, reach_));
  if (found < middle.y) found = std::max(found, holds(middle) ? middle.y : first_within(middle, low, reach_));
  if (found < high.y && flat_cross(middle - high, low - high) != 0) {
    const std::array<std::int64_t, 3> normal = triangle.normal();
    // That point must be within the column, whatever the rounding. Then if it is off the triangle, an edge is within.
    const std::int64_t tilt = root((Wide{normal[0]} * normal[0] + Wide{normal[2]} * normal[2]) * 65'536).raw + 1;
    const auto uphill = [&](std::int64_t part) {
      return divide_rounded(Wide{-part} * up * std::max<std::int64_t>(0, reach_ - 1) * 256, tilt);
    };
    found = std::max(found, height_over(corners, {uphill(normal[0]), 0, uphill(normal[2])}));
  }
  return found ? std::optional(from_fine(*found * up)) : std::nullopt;
}

Vec3 Column::way_out(const Triangle& triangle, Fixed low, Fixed high) const {
  const auto [a, b, c] = corners_from(triangle, {x_, 0, z_});
  const Outline part = Outline{{a, b, c}, 3}.beyond(to_fine(low), 1).beyond(to_fine(high), -1);
  std::optional<Vec3> nearest;
  for (std::size_t i = 0; i < part.count; ++i) {
    const FinePoint& from = part.corners.at(i);
    const FinePoint along = part.corners.at(i + 1 == part.count ? 0 : i + 1) - from;
    const Fixed share = share_of(-flat_dot(from, along), flat_dot(along, along));
    const Vec3 point{from_fine(from.x) + from_fine(along.x) * share, zero,
                     from_fine(from.z) + from_fine(along.z) * share};
    if (!nearest || length_squared(point) < length_squared(*nearest)) nearest = point;
  }
  const Vec3 offset = nearest.value_or(Vec3{});
  const Fixed distance = length(offset);
  if (distance.raw <= skin.raw || distance >= radius_) return {};
  return offset * ((distance - radius_) / distance);
}

}  // namespace riposte::sim
