#include "sim/navigation/layers.hpp"

#include <algorithm>

namespace riposte::sim {
namespace {

/// What is steeper than this is a wall, and no part of terrain.
constexpr Fixed steepest_terrain = Fixed::whole(20);

GridBox all_heights_round(const Vec3& centre, Fixed reach) {
  return GridBox::around(flat(centre), flat(centre), {reach, world_reach, reach});
}

/// Seen from above, which side of the edge from `a` to `b` the square is on: 0 if the edge's line crosses it.
int side_of(const GridBox& square, const GridPoint& a, const GridPoint& b) {
  const std::int64_t x = b[0] - a[0];
  const std::int64_t z = b[2] - a[2];
  const std::int64_t aside =
      x * (square.least[2] + square.most[2] - 2 * a[2]) - z * (square.least[0] + square.most[0] - 2 * a[0]);
  const std::int64_t width =
      std::abs(x) * (square.most[2] - square.least[2]) + std::abs(z) * (square.most[0] - square.least[0]);
  return aside > width ? 1 : aside < -width ? -1 : 0;
}

void add_triangle(const Triangle& triangle, const GridBox& square, Fixed max_gradient, SquareContents& found) {
  const auto& corners = triangle.corners;
  std::array<int, 3> sides{};
  bool ends_here = false;
  for (std::size_t i = 0; i < 3; ++i) {
    const GridPoint& next = corners.at((i + 1) % 3);
    sides.at(i) = side_of(square, corners.at(i), next);
    GridBox edge{corners.at(i), corners.at(i)};
    edge.add({next, next});
    ends_here |= (triangle.open_edges >> i & 1) != 0 && sides.at(i) == 0 && edge.meets(square);
  }
  const int inward = side_of({corners[2], corners[2]}, corners[0], corners[1]);
  if (std::ranges::any_of(sides, [&](int side) { return side != 0 && side != inward; })) return;

  const bool is_ground = triangle.is_within(max_gradient);
  const GridBox bounds = triangle.bounds();
  found.has_ground |= is_ground;
  found.has_edge |= !is_ground || ends_here;
  found.has_slope |= bounds.least[1] != bounds.most[1];
  found.is_terrain &= !ends_here && (is_ground || triangle.is_within(steepest_terrain));
  found.lowest = std::min(found.lowest, from_grid(bounds.least[1]));
  found.highest = std::max(found.highest, from_grid(bounds.most[1]));
}

void add_solid(const Solid& solid, const Vec3& centre, Fixed half_side, SquareContents& found) {
  const bool moves = solid.variable != VariableIndex::none;
  const Fixed half_diagonal = half_side * Fixed::ratio(1415, 1000);
  if (!solid.meets_disc(centre - solid.travel * (one / 2), half_diagonal + length(flat(solid.travel)) / 2)) return;
  const auto covers = [&](std::int64_t x, std::int64_t z) {
    return solid.meets_disc(centre + Vec3{half_side * x, zero, half_side * z}, zero);
  };
  found.has_ground = true;
  found.has_edge |=
      flat(solid.travel) != Vec3{} || !covers(1, 1) || !covers(1, -1) || !covers(-1, 1) || !covers(-1, -1);
  found.has_slope |= solid.shape == SolidShape::ramp;
  found.has_mover |= moves;
  found.is_terrain = false;
}

}  // namespace

const std::vector<Fixed>& LayerFinder::layers_at(const CollisionWorld& world, const Vec3& spot, const Body& body) {
  const Arena& arena = world.arena;
  spans_.clear();
  layers_.clear();
  if (arena.has_floor) spans_.push_back({});
  world.for_each_solid_under(spot, body.radius, [&](const Solid& solid) {
    spans_.push_back({solid.base.y, solid.top_under(spot, body.radius)});
  });
  if (arena.level) {
    const Column column(spot, body.radius);
    arena.level->any_in(all_heights_round(spot, body.radius), blocks_bodies, [&](const Triangle& triangle) {
      if (const std::optional<Fixed> top = column.top_of(triangle))
        spans_.push_back({column.bottom_of(triangle).value_or(*top), *top, !triangle.is_within(arena.max_gradient)});
      return false;
    });
  }
  std::ranges::sort(spans_, std::ranges::greater{}, &Span::top);

  const Fixed deepest_middle = body.step + body.radius * std::max(one, arena.max_gradient) + contact_slack;
  Fixed ceiling = world_reach * 4;
  for (auto span = spans_.begin(); span != spans_.end(); ceiling = std::min(ceiling, span++->bottom)) {
    const Fixed top = span->top;
    if (ceiling - top + contact_slack < body.height || top < arena.bottom() || top <= arena.kill_height) continue;
    const auto footing = std::find_if(span, spans_.end(), [](const Span& each) { return !each.is_steep; });
    if (footing == spans_.end() || top - footing->top > body.step) continue;
    const Fixed middle = world.ground_under({spot.x, top, spot.z}, {});
    if (top - middle <= deepest_middle && middle > arena.kill_height) layers_.push_back(top);
  }
  return layers_;
}

SquareContents contents_of(const Arena& arena, const Vec3& centre, Fixed half_side) {
  SquareContents found{.has_ground = arena.has_floor};
  arena.solids.any_near(centre, centre, half_side, [&](const Solid& solid) {
    if ((solid.blocks & blocks_bodies) != 0) add_solid(solid, centre, half_side, found);
    return false;
  });
  if (!arena.level) return found;
  const GridBox square = all_heights_round(centre, half_side);
  arena.level->any_in(square, blocks_bodies, [&](const Triangle& triangle) {
    add_triangle(triangle, square, arena.max_gradient, found);
    return found.has_ground && found.has_edge && !found.is_terrain;
  });
  return found;
}

}  // namespace riposte::sim
