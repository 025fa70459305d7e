#include "sim/abilities/targeting.hpp"

#include "sim/combat/senses.hpp"

namespace riposte::sim {
namespace {

bool is_on_side(Side side, const Unit& unit, const Unit& other) {
  return other.alive() && other.id != unit.id &&
         (side == Side::all || (side == Side::allies) == (other.team == unit.team));
}

const Unit* nearest_target(const TickContext& ctx, const Unit& unit, const Skill& skill) {
  return nearest_unit(ctx, unit.position, within_sight(ctx, unit, skill.target_range), [&](const Unit& other) {
    return is_on_side(skill.targets, unit, other) && can_see(ctx, unit, other);
  });
}

/// Only an enemy can be locked onto, so an ally is selected by aiming at it.
const Unit* ally_aimed_at(const TickContext& ctx, const Unit& unit, const Skill& skill) {
  constexpr Angle most_off = Angle::degrees(30);
  const auto off_aim = [&](const Unit& other) {
    return abs(turn_between(unit.input.aim_yaw, heading(other.position - unit.position))).raw;
  };
  return best_unit(ctx, unit.position, skill.target_range, off_aim, [&](const Unit& other) {
    return is_on_side(Side::allies, unit, other) && off_aim(other) <= most_off.raw && can_see(ctx, unit, other);
  });
}

/// The ground under where a look along `direction` ends: at a wall, at the floor, or at `range` from the unit.
Vec3 point_along(const TickContext& ctx, const Unit& unit, const Vec3& direction, Fixed range) {
  const Vec3 eyes = eyes_of(ctx, unit);
  Vec3 way = direction * (range * 2 + eyes.y - unit.position.y);
  if (!within(flat(way), range)) way = way * (range / length(flat(way)));
  Vec3 point = eyes + way;
  if (const auto wall = ctx.collision.first_wall(eyes, point))
    point = eyes + way * wall->share + wall->normal * millimetres(10);
  point = in_reach(point);
  const Fixed ground = ctx.collision.ground_under(point, {});
  return {point.x, ground > ctx.arena.kill_height ? ground : unit.position.y, point.z};
}

}  // namespace

const Unit* find_target(const TickContext& ctx, const Unit& unit, const Skill& skill) {
  if (skill.targeting == Targeting::self) return &unit;
  if (skill.targeting == Targeting::nearest) return nearest_target(ctx, unit, skill);
  const Unit* locked = ctx.living(unit.lock);
  if (locked != nullptr && is_on_side(skill.targets, unit, *locked) &&
      within(locked->position - unit.position, skill.target_range) && can_see(ctx, unit, *locked)) {
    return locked;
  }
  if (skill.targeting == Targeting::selected)
    return skill.targets == Side::enemies ? nullptr : ally_aimed_at(ctx, unit, skill);
  return skill.needs_target ? nearest_target(ctx, unit, skill) : nullptr;
}

Aim aim_of(const TickContext& ctx, const Unit& unit, const Skill& skill) {
  const Unit* target = find_target(ctx, unit, skill);
  const bool by_input = skill.targeting == Targeting::aim || skill.targeting == Targeting::ground;
  const bool at_unit = target != nullptr && skill.targeting >= Targeting::selected;
  Vec3 direction = by_input ? direction_of(unit.input.aim_yaw, unit.input.aim_pitch) : forward(unit.yaw);
  if (at_unit) direction = chest_of(ctx, *target) - chest_of(ctx, unit);
  direction = normalized(ctx.arena.on_plane(direction));
  if (direction == Vec3{}) direction = forward(unit.yaw);

  Aim aim{.target = target == nullptr ? UnitId::none : target->id,
          .direction = direction,
          .point = at_unit ? target->position : unit.position,
          .is_at_point = at_unit || skill.targeting == Targeting::ground};
  if (!at_unit && skill.targeting != Targeting::self) aim.point = point_along(ctx, unit, direction, skill.target_range);
  return aim;
}

Vec3 muzzle_of(const TickContext& ctx, const Unit& unit, const Shot& shot, Angle yaw) {
  const Vec3 chest = chest_of(ctx, unit);
  Vec3 muzzle = unit.position + ctx.arena.on_plane(rotated(shot.offset, rotation(yaw)));
  muzzle.y =
      shot.at_chest ? chest.y : unit.position.y + shot.offset.y * (one - unit.crouch_depth / ctx.type_of(unit).height);
  // A muzzle that is pressed through a wall, or through a slit, does not fire from the far side.
  const ProjectileType& type = ctx.definitions.projectiles[shot.projectile];
  const Fixed radius = type.is_area() ? zero : std::min(type.radius, ctx.type_of(unit).radius * 3 / 4);
  const auto wall = muzzle == chest ? std::nullopt : ctx.collision.first_wall(chest, muzzle, radius);
  return in_reach(wall ? lerp(chest, muzzle, wall->share) + wall->normal * millimetres(1) : muzzle);
}

Vec3 direction_to_hit(const TickContext& ctx, const ProjectileType& type, const Vec3& from, const Vec3& to) {
  const Vec3 offset = to - from;
  const Fixed across = length(flat(offset));
  const Fixed gravity = type.gravity * ctx.definitions.tick_rate;
  if (type.kind != ProjectileKind::missile || gravity == zero || across < millimetres(1) ||
      type.speed < millimetres(100))
    return normalized(offset);
  const Vec3 ahead = flat(offset) / across;
  const Vec3 longest = normalized(ahead + Vec3{.y = one});
  // Far out of range, the terms below would overflow.
  if (product(gravity, across + abs(offset.y)) > product(type.speed, type.speed) * 64) return longest;
  const Fixed bend = gravity / (type.speed * type.speed);
  const Fixed climb = bend * across * across + offset.y * 2;
  const Fixed spare = one - bend * climb;
  if (spare < zero) return longest;
  return normalized(ahead * (across * (one + root(product(spare, one)))) + Vec3{.y = climb});
}

}  // namespace riposte::sim
