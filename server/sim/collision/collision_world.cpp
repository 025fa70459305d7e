#include "sim/collision/collision_world.hpp"

#include <algorithm>
#include <tuple>

namespace riposte::sim {
namespace {

/// The radius of the disc with which a point feels for a level's ground.
constexpr Fixed probe_radius = millimetres(50);

Fixed top_near(const Solid& solid, const Vec3& point) { return solid.top_under(point, zero); }
Fixed top_near(const Triangle& triangle, const Vec3& /*point*/) { return from_grid(triangle.bounds().most[1]); }

/// Whether a shape is ground to a ball at `centre`: it lies below, or is no more than a kerb above what does. `offset`
/// is from its nearest point.
template <class Convex>
bool is_ground(const CollisionWorld& world, const Convex& shape, const Vec3& centre, const Vec3& offset) {
  constexpr Fixed kerb = millimetres(350);
  if (offset.y > zero && offset.y >= length(offset) * least_ground_upward) return true;
  const Fixed top = top_near(shape, centre - offset) - contact_slack;
  return top <= centre.y && top <= world.ground_under(centre, {}) + kerb;
}

}  // namespace

std::optional<Solid> CollisionWorld::placed(Solid solid, Decimal value) {
  const Fixed share = Fixed::from(std::clamp(value, Decimal{}, Decimal::whole(1)));
  if (solid.travel == Vec3{} && share * 2 >= one) return std::nullopt;
  solid.base += solid.travel * share;
  return solid;
}

std::optional<Solid> CollisionWorld::placed_now(const Solid& solid) const {
  if (!has_movers_ || solid.variable == left_out_) return std::nullopt;
  if (variables_ == nullptr) return placed(solid, assumed_.value_or(solid.first_value));
  const auto held = std::ranges::lower_bound(*variables_, solid.variable, {}, &VariableValue::variable);
  return placed(solid, held != variables_->end() && held->variable == solid.variable ? held->value : solid.first_value);
}

bool CollisionWorld::fits(const Vec3& at, const Body& body) const {
  return headroom(at, body, body.height) + contact_slack >= body.height;
}

Ground CollisionWorld::find_ground(const Vec3& at, const Body& body, Fixed climb, bool takes_steep) const {
  const Fixed limit = at.y + climb + contact_slack;
  Ground ground{arena.bottom()};
  for_each_solid_under(at, body.radius, [&](const Solid& solid) {
    const Fixed top = solid.top_under(at, body.radius);
    if (top <= limit) ground.height = std::max(ground.height, top);
  });
  if (!arena.level || limit < ground.height) return ground;

  const Fixed radius = std::max(body.radius, probe_radius);
  const Column column(at, radius);
  GridBox box = GridBox::around({at.x, ground.height, at.z}, {at.x, limit, at.z}, {radius, zero, radius});
  // A point on a slope is a little under the top of the disc that feels for it.
  const Fixed highest = body.radius == zero ? limit + probe_radius * arena.max_gradient : limit;
  box.most[1] = to_grid(highest) + 1;
  arena.level->any_in(box, blocks_bodies, [&](const Triangle& triangle) {
    // Of two at one height, the one that can be walked on counts.
    const Fixed beats = ground.is_steep ? ground.height : ground.height + Fixed{1};
    const std::optional<Fixed> top = top_near(triangle, at) < beats ? std::nullopt : column.top_of(triangle);
    if (!top || *top < beats || *top > highest) return false;
    const bool is_steep = !triangle.is_within(arena.max_gradient);
    if (takes_steep || !is_steep) ground = {*top, is_steep};
    box.least[1] = to_grid(ground.height) - 1;
    return false;
  });
  return ground;
}

Fixed CollisionWorld::headroom(const Vec3& at, const Body& body, Fixed most) const {
  const Fixed feet = at.y + contact_slack;
  Fixed room = most;
  for_each_solid_under(at, body.radius, [&](const Solid& solid) {
    if (solid.top_under(at, body.radius) > feet) room = std::min(room, solid.base.y - at.y);
  });
  if (!arena.level || room <= zero) return room;

  const Column column(at, body.radius);
  GridBox box = GridBox::around(at, at + Vec3{.y = room}, {body.radius, zero, body.radius});
  arena.level->any_in(box, blocks_bodies, [&](const Triangle& triangle) {
    const std::optional<Fixed> top = top_near(triangle, at) > feet ? column.top_of(triangle) : std::nullopt;
    if (!top || *top <= feet) return false;
    room = std::clamp(column.bottom_of(triangle).value_or(*top) - at.y, zero, room);
    box.most[1] = to_grid(at.y + room) + 1;
    return room == zero;
  });
  return room;
}

const char* CollisionWorld::fault_in_place(const Vec3& at) const {
  if (arena.has_floor && at.y < zero) return "under the floor, which is at y = 0";
  if (at.y <= arena.kill_height) return "at or under the kill height";
  if (arena.on_plane(at) != at) return "off the plane that play is held to";
  // Designers give heights to a centimetre or so; a body that is that far into the ground is lifted onto it.
  bool is_inside = false;
  for_each_solid_under(at, zero, [&](const Solid& solid) {
    is_inside |= solid.top_under(at, zero) > at.y + millimetres(10) + contact_slack &&
                 solid.base.y + contact_slack < at.y + millimetres(20);
  });
  if (is_inside) return "inside a solid";
  // A level's floor is seldom even.
  const bool is_held =
      !arena.level || ground_under(at, {.radius = millimetres(250)}, millimetres(350)) > arena.kill_height;
  return is_held ? nullptr : "over nothing that a unit could stand on";
}

bool CollisionWorld::is_clear(const Vec3& from, const Vec3& to, Blocks blocks) const {
  const auto stops = [&](const Triangle& triangle) { return triangle.entry(from, to).has_value(); };
  return is_clear_of_solids(from, to, blocks) &&
         !(arena.level && arena.level->any_along({from, to, zero}, blocks, stops));
}

bool CollisionWorld::is_clear_of_solids(const Vec3& from, const Vec3& to, Blocks blocks) const {
  int skimmed = 0;
  const auto stops = [&](const Solid& solid) {
    if (solid.shape == SolidShape::pillar) return solid.stops(from, to);
    if (!solid.entry(from, to)) return false;
    ++skimmed;
    return solid.stops(from, to);
  };
  if (any_solid_near(from, to, millimetres(1), blocks, stops)) return false;
  if (skimmed < 2) return true;
  // It may run along the seam between two solids. If it does, a nudge any way at all takes it into one of them.
  for (int corner = 0; corner < 8; ++corner) {
    const auto part = [&](int axis, std::int64_t tenths) {
      return Fixed::ratio((corner >> axis & 1) != 0 ? tenths : -tenths, 10'000);
    };
    const Vec3 nudge{part(0, 7), part(1, 5), part(2, 3)};
    const auto stops_nudged = [&](const Solid& solid) { return solid.stops(from + nudge, to + nudge); };
    if (!any_solid_near(from, to, millimetres(1), blocks, stops_nudged)) return true;
  }
  return false;
}

std::optional<RayHit> CollisionWorld::first_wall(const Vec3& from, const Vec3& to, Fixed radius, Blocks blocks) const {
  RayHit first{one * 2, {}};
  if (arena.has_floor && to.y < zero) first = {share_of(from.y.raw, (from.y - to.y).raw), {.y = one}};
  const auto order = [](const RayHit& e) {
    return std::tuple{e.share.raw, e.normal.y.raw, e.normal.x.raw, e.normal.z.raw};
  };
  const auto meet = [&](const auto& shape) {
    std::optional<RayHit> ball = radius < millimetres(1) ? std::nullopt : cast_ball(shape, from, to, radius);
    if (ball && order(*ball) >= order(first)) return false;
    if (ball && is_ground(*this, shape, lerp(from, to, ball->share), ball->normal * ball->standoff)) ball.reset();
    const RayHit entry = ball ? *ball : shape.entry(from, to).value_or(first);
    if (order(entry) < order(first)) first = entry;
    return false;
  };
  any_solid_near(from, to, radius + millimetres(1), blocks, meet);
  if (arena.level) {
    GridSegment segment(from, to, radius);
    arena.level->any_along(segment, blocks, [&](const Triangle& triangle) {
      const Fixed before = first.share;
      if (segment(triangle.bounds())) meet(triangle);
      if (first.share < before) segment = {from, lerp(from, to, first.share), radius};
      return false;
    });
  }
  return first.share <= one ? std::optional(first) : std::nullopt;
}

Fixed CollisionWorld::clearance(const Vec3& point, Fixed most) const {
  Fixed least = most;
  const auto measure = [&](const auto& shape) {
    const Vec3 offset = shape.offset_to(point);
    if (within(offset, least) && !is_ground(*this, shape, point, offset)) least = std::min(least, length(offset));
    return false;
  };
  any_solid_near(point, point, most, blocks_shots, measure);
  if (arena.level) arena.level->any_in(GridBox::around(point, point, {most, most, most}), blocks_shots, measure);
  return least;
}

}  // namespace riposte::sim
