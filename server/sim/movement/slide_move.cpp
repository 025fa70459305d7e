#include "sim/movement/slide_move.hpp"

#include <utility>

#include "sim/movement/surroundings.hpp"

namespace riposte::sim {
namespace {

/// How far beyond a body's own radius a ledge may be.
constexpr Fixed arms_length = millimetres(300);

/// A body that cannot slide down by this much is wedged.
constexpr Fixed least_slip = millimetres(10);

Body without_step(const Body& body) { return {body.radius, body.height}; }

/// Where one stride of length `size` ends, if it can be taken. Unless it `climbs`, all that is above its feet is a
/// wall.
std::optional<Vec3> try_stride(const CollisionWorld& world, const Vec3& at, const Vec3& stride, Fixed size,
                               const Body& body, bool grounded, bool climbs) {
  Vec3 next = in_bounds(world.arena, at + stride);
  const Surroundings around =
      climbs ? push_clear(world, next, body, size) : push_clear(world, next, without_step(body), zero);
  // A stride that walls turn back is not taken, so that no unit shakes between them.
  if (!around.is_clear || !within(next - at, size + size / 8 + contact_slack) || exact_dot(next - at, stride) < 0)
    return std::nullopt;
  const Fixed steepest = world.arena.level ? size * std::max(one, world.arena.max_gradient) + skin : size;
  if (around.ground > next.y ||
      (grounded && next.y - around.ground <= std::max(body.step, steepest) + contact_slack * 2))
    next.y = around.ground;
  // A body that is lower than its step must not come up through a thin ceiling.
  const Fixed rise = next.y - at.y;
  const bool is_shut_in = rise * 2 > body.height && world.headroom(at, body, rise * 2) <= rise;
  return next.y > world_reach || is_shut_in ? std::nullopt : std::optional(next);
}

/// Where a body on steep ground is when it has slid down by `depth`, if it can.
std::optional<Vec3> slip(const CollisionWorld& world, const Vec3& at, const Body& body, Fixed depth) {
  Vec3 next{at.x, std::max(at.y - depth, world.footing_under(at, body)), at.z};
  const Surroundings around = push_clear(world, next, without_step(body), zero);
  next.y = std::max(next.y, around.ground);
  const Fixed aside = length(flat(next - at));
  const bool is_downhill = (aside - skin * 3) * world.arena.max_gradient <= at.y - next.y && aside <= body.radius / 2;
  return around.is_clear && is_downhill && next.y < at.y ? std::optional(next) : std::nullopt;
}

bool has_footing(const CollisionWorld& world, const Vec3& at, const Body& body) {
  constexpr Fixed unevenness = millimetres(100);
  return at.y - world.footing_under(at, body) <= body.step + unevenness;
}

/// How many radii away room is looked for. At first only the nearest rings are tried.
constexpr std::array room_rings{1, 2, 3, 4, 5, 6, 8, 11, 15, 20, 27, 36, 48, 64};
constexpr std::size_t nearest_rings = 6;

/// A place on one of `rings` that the body fits in, and that nothing in `walls` cuts off from `at`.
std::optional<Vec3> room_on_rings(const CollisionWorld& world, const CollisionWorld& walls, const Vec3& at,
                                  const Body& body, std::span<const int> rings, int places_on_ring) {
  const Vec3 waist{.y = body.height / 2};
  for (const int radii : rings) {
    for (int i = 0; i < places_on_ring; ++i) {
      Vec3 tried = in_bounds(world.arena, at + forward({full_turn.raw * i / places_on_ring}) * (body.radius * radii));
      const Fixed ground = world.ground_under(tried, body, body.height / 2);
      tried.y = std::max(tried.y, ground);
      if (ground > world.arena.kill_height && world.fits(tried, body) &&
          walls.is_clear(at + waist, tried + waist, blocks_bodies))
        return tried;
    }
  }
  return std::nullopt;
}

/// The highest top of all that a body overlaps.
Fixed top_of_overlaps(const CollisionWorld& world, const Vec3& at, const Body& body) {
  Fixed highest = at.y;
  world.for_each_solid_under(at, body.radius, [&](const Solid& solid) {
    if (solid.base.y < at.y + body.height) highest = std::max(highest, solid.top_under(at, body.radius));
  });
  if (!world.arena.level) return highest;
  const Column column(at, body.radius);
  const GridBox box = GridBox::around(at, at + Vec3{.y = body.height}, {body.radius, zero, body.radius});
  world.arena.level->any_in(box, blocks_bodies, [&](const Triangle& triangle) {
    highest = std::max(highest, column.top_of(triangle).value_or(highest));
    return false;
  });
  return highest;
}

}  // namespace

Vec3 slide_move(const CollisionWorld& world, Vec3 at, const Vec3& way, const Body& body, bool grounded) {
  const Vec3 end = in_bounds(world.arena, at + flat(way));
  if (end == at || is_in_the_open(world.arena, at, end, body)) return end;
  const Vec3 whole = end - at;
  const Fixed distance = length(whole);
  const std::int64_t count = distance.raw / (body.radius / 2).raw + 1;
  const Fixed size = distance / count;
  Vec3 covered;
  for (std::int64_t i = 1; i <= count; ++i) {
    const Vec3 so_far = i == count ? whole : whole * Fixed::ratio(i, count);
    const Vec3 stride = so_far - std::exchange(covered, so_far);
    std::optional<Vec3> next = try_stride(world, at, stride, size, body, grounded, true);
    // A step with no room on top of it is a wall to slide along.
    if (!next && world.arena.level) next = try_stride(world, at, stride, size, body, grounded, false);
    if (!next) break;
    at = *next;
  }
  return at;
}

Vec3 drop_by(const CollisionWorld& world, Vec3 at, Fixed depth, const Body& body) {
  constexpr int most_slips = 32;
  const Fixed goal = at.y - depth;
  Fixed longest = std::min(body.radius / 4 * std::min(one, world.arena.max_gradient), body.height / 2);
  for (int slips = 0;; ++slips) {
    const Ground ground = world.ground_at(at, body);
    at.y = std::max(goal, ground.height);
    if (at.y == goal || !ground.is_steep || slips == most_slips || has_footing(world, at, body)) return at;
    const std::optional<Vec3> next = slip(world, at, body, std::min(at.y - goal, longest));
    if (!next && longest <= least_slip) return at;
    if (!next) longest = std::max(least_slip, longest / 4);
    at = next.value_or(at);
  }
}

bool is_slipping(const CollisionWorld& world, const Vec3& at, const Body& body) {
  return !has_footing(world, at, body) && slip(world, at, body, std::min(least_slip, body.height / 2));
}

std::optional<Vec3> find_ledge(const CollisionWorld& world, const Vec3& at, const Vec3& ahead, const Body& body,
                               Fixed reach) {
  const Vec3 grip = in_bounds(world.arena, at + ahead * arms_length);
  const Fixed height = world.footing_under(grip, body, reach) - at.y;
  if (height <= body.step + contact_slack || world.headroom(at, body, height + body.height) < height + body.height)
    return std::nullopt;
  const Vec3 top = slide_move(world, at + Vec3{.y = height}, ahead * (arms_length + body.radius), body, false);
  // A brick that stands out of a level's wall is no ledge.
  const bool is_on_it = world.arena.level ? world.ground_under(top, {body.radius / 2}) + body.step >= top.y
                                          : world.ground_under(top, body) + contact_slack >= top.y;
  return is_on_it ? std::optional(top) : std::nullopt;
}

Vec3 make_room(const CollisionWorld& world, Vec3 at, const Body& body) {
  at = in_bounds(world.arena, at);
  Vec3 beside = at;
  // A point on a slope is lower than a body stands there, by up to its radius times the gradient.
  const Surroundings around = push_clear(world, beside, body, body.radius + millimetres(10));
  beside.y = std::max(beside.y, around.ground);
  const Vec3 waist{.y = body.height / 2};
  const Level* level = world.arena.level.get();
  const auto is_through_level = [&](const Vec3& to) {
    const auto stops = [&](const Triangle& triangle) { return triangle.entry(at + waist, to + waist).has_value(); };
    return level != nullptr && level->any_along({at + waist, to + waist, zero}, blocks_bodies, stops);
  };
  if (world.fits(beside, body) && !is_through_level(beside)) return beside;
  // On top of a level may be its roof.
  const std::span<const int> nearest = std::span(room_rings).first(nearest_rings);
  if (const auto nearby = level != nullptr ? room_on_rings(world, world, at, body, nearest, 12) : std::nullopt)
    return *nearby;
  Vec3 above = at;
  // Each turn clears at least one thing for good. Nothing reaches the top of the world.
  while (!world.fits(above, body)) above.y = top_of_overlaps(world, above, body);
  const CollisionWorld walls = world.without_movers();
  if (walls.is_clear(at + waist, above + waist, blocks_bodies)) return above;
  return room_on_rings(world, walls, at, body, room_rings, 48).value_or(above);
}

}  // namespace riposte::sim
