#include "sim/movement/surroundings.hpp"

#include <algorithm>
#include <tuple>

#include "sim/movement/slide_move.hpp"

namespace riposte::sim {
namespace {

/// Enough to settle into a corner, and on a level, into one with mouldings. A stride that needs more is not taken.
constexpr int pushes_among_solids = 3;
constexpr int pushes_on_level = 6;

/// How much higher than its feet the ground may be, for a body that has just taken a stride. Whatever the body's step,
/// a slope and what it leads onto rise by no more than the stride times the gradient, which for a ramp is 1.
Fixed climb_at(const CollisionWorld& world, const Vec3& at, const Body& body, Fixed stride) {
  const Arena& arena = world.arena;
  Fixed climb = body.step;
  const auto is_ramp_underfoot = [&](const Solid& solid) {
    return solid.shape == SolidShape::ramp && solid.meets_disc(at, body.radius) &&
           solid.top_under(at, body.radius) >= at.y;
  };
  if (stride >= climb && world.any_solid_near(at, at, body.radius, blocks_bodies, is_ramp_underfoot))
    climb = stride + contact_slack;
  const Fixed rise = stride * arena.max_gradient;
  if (!arena.level || rise <= climb) return climb;
  const auto is_slope_underfoot = [&, column = Column(at, body.radius)](const Triangle& triangle) {
    const GridBox bounds = triangle.bounds();
    return bounds.least[1] < bounds.most[1] && triangle.is_within(arena.max_gradient) && column.top_of(triangle) > at.y;
  };
  const GridBox box = GridBox::around(at, at + Vec3{.y = rise}, {body.radius, zero, body.radius});
  return arena.level->any_in(box, blocks_bodies, is_slope_underfoot) ? rise + skin : climb;
}

/// Ties go the same way in whatever order the walls come.
void note_wall(Surroundings& found, const Vec3& way_out) {
  const auto depth = [](const Vec3& v) { return std::tuple{length_squared(v), v.x, v.z}; };
  if (depth(way_out) > depth(found.way_out)) found.way_out = way_out;
  found.is_clear = false;
}

Surroundings survey(const CollisionWorld& world, const Vec3& at, const Body& body, Fixed stride) {
  Fixed climb = climb_at(world, at, body, stride);
  Ground ground = world.ground_at(at, body, climb);
  if (ground.is_steep && ground.height > at.y + contact_slack) {
    // It gets a step up a steep face, which takes it over a bevel or a rounded kerb, and no further.
    climb = std::clamp(world.footing_under(at, body, climb) + climb - at.y, zero, climb);
    if (ground.height > at.y + climb + contact_slack) ground = world.ground_at(at, body, climb);
  }
  Surroundings found{.ground = ground.height};
  const Fixed limit = at.y + climb + contact_slack;
  const Fixed head = std::max(at.y, ground.height) + body.height - contact_slack;
  world.for_each_solid_under(at, body.radius, [&](const Solid& solid) {
    if (solid.top_under(at, body.radius) <= limit || solid.base.y >= head) return;
    // What would only be in the way after the step up is a ceiling, and is not pushed out of.
    note_wall(found, solid.base.y + contact_slack < at.y + body.height ? solid.way_out(at, body.radius) : Vec3{});
  });
  if (!world.arena.level) return found;

  const Column column(at, body.radius);
  const GridBox box = GridBox::around({at.x, limit, at.z}, {at.x, head, at.z}, {body.radius, zero, body.radius});
  world.arena.level->any_in(box, blocks_bodies, [&](const Triangle& triangle) {
    const std::optional<Fixed> top = column.top_of(triangle);
    if (top && *top > limit && column.bottom_of(triangle).value_or(*top) < head)
      note_wall(found, column.way_out(triangle, std::min(limit - skin, head), head + skin));
    return false;
  });
  return found;
}

/// The way out of one wall that keeps a body against another, which `earlier` has just taken it out of. Going straight
/// out would overshoot the corner of the two, to one side and then to the other.
Vec3 along_wall(const Vec3& earlier, const Vec3& way_out) {
  const Vec3 first = normalized(earlier);
  const Vec3 second = normalized(way_out);
  const Vec3 along = second - first * dot(first, second);
  const Fixed gain = dot(along, second);
  constexpr Fixed nearly_parallel = Fixed::ratio(1, 1000);
  return gain < nearly_parallel ? way_out : along * (length(way_out) / gain);
}

}  // namespace

Vec3 way_out_of_walls(const CollisionWorld& world, const Vec3& at, const Body& body) {
  return survey(world, at, body, zero).way_out;
}

Surroundings push_clear(const CollisionWorld& world, Vec3& at, const Body& body, Fixed stride) {
  const bool is_on_level = world.arena.level != nullptr;
  Surroundings around = survey(world, at, body, stride);
  Vec3 earlier;
  for (int i = 0; i < (is_on_level ? pushes_on_level : pushes_among_solids) && around.way_out != Vec3{}; ++i) {
    // A level's wall is many faces that push much the same way, and going straight out of one then clears the last too.
    const bool is_straight = i == 0 || (is_on_level && exact_dot(earlier, around.way_out) > 0);
    at = in_bounds(world.arena, at + (is_straight ? around.way_out : along_wall(earlier, around.way_out)));
    earlier = around.way_out;
    around = survey(world, at, body, stride);
  }
  return around;
}

}  // namespace riposte::sim
