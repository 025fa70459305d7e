#include "sim/movement/cover.hpp"

#include "sim/movement/surroundings.hpp"

namespace riposte::sim {
namespace {

/// The widest gap from which a unit can take cover.
constexpr Fixed cover_reach = millimetres(600);

/// Metres a second at which it closes that gap, and the gap that it leaves.
constexpr Fixed closing_speed = Fixed::whole(5);
constexpr Fixed resting_gap = millimetres(10);

bool has_wall_beside(const TickContext& ctx, const Unit& unit, const CoverWall& wall, const Vec3& offset) {
  const Body body = ctx.body_of(unit);
  const Fixed knee = std::min(body.step + millimetres(50), body.height);
  return std::ranges::any_of(
      std::array{knee, body.height / 2, body.height * 3 / 4, body.height - millimetres(10)}, [&](Fixed height) {
        const Vec3 from = unit.position + offset + Vec3{.y = height};
        return !ctx.collision.is_clear(from, from - wall.normal * (body.radius + cover_reach), blocks_bodies);
      });
}

Vec3 along(const CoverWall& wall, const Vec3& way) { return flat(way) - wall.normal * dot(way, wall.normal); }

}  // namespace

std::optional<CoverWall> find_cover(const TickContext& ctx, const Unit& unit) {
  if (!ctx.arena.has_obstacles()) return std::nullopt;
  Body wide = ctx.body_of(unit);
  wide.radius += cover_reach;
  const Vec3 way_out = flat(way_out_of_walls(ctx.collision, unit.position, wide));
  if (within(way_out, millimetres(1))) return std::nullopt;
  return CoverWall{normalized(way_out), cover_reach - length(way_out)};
}

Vec3 step_in_cover(const TickContext& ctx, const Unit& unit, const CoverWall& wall, const Vec3& step) {
  Vec3 sideways = along(wall, step);
  const Vec3 margin = normalized(sideways) * ctx.body_of(unit).radius;
  // It stops with all of its body behind the wall, and as near to the end as a few halvings get it.
  constexpr int halvings = 4;
  for (int i = 0; sideways != Vec3{} && !has_wall_beside(ctx, unit, wall, sideways + margin); ++i)
    sideways = i < halvings ? sideways * (one / 2) : Vec3{};
  const Fixed most = closing_speed * ctx.scratch_of(unit).pace / ctx.definitions.tick_rate;
  return sideways - wall.normal * std::clamp(wall.gap - resting_gap, zero, most);
}

bool is_at_edge_of_cover(const TickContext& ctx, const Unit& unit) {
  const std::optional<CoverWall> wall = find_cover(ctx, unit);
  const Vec3 sideways = wall ? along(*wall, normalized(unit.move_input)) : Vec3{};
  return wall && !within(sideways, one / 2) &&
         !has_wall_beside(ctx, unit, *wall, normalized(sideways) * (ctx.body_of(unit).radius + millimetres(50)));
}

}  // namespace riposte::sim
