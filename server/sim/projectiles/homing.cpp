#include "sim/combat/senses.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

/// Both have length 1. With the goal dead behind, it turns to the right.
Vec3 turned_toward(const TickContext& ctx, const Vec3& direction, const Vec3& goal, Angle most) {
  const Fixed cosine = dot(direction, goal);
  Vec3 aside = goal - direction * cosine;
  if (angle_of(length(aside), cosine) <= most) return goal;
  if (within(aside, millimetres(1))) {
    aside = ctx.arena.plane == Plane::none ? forward(heading(direction) + quarter_turn)
                                           : direction_of(heading(direction), pitch_of(direction) + quarter_turn);
  }
  const Rotation by = rotation(most);
  return normalized(direction * by.cos + normalized(aside) * by.sin);
}

/// One that has chained goes straight for its next victim, whatever its turn rate.
void home(const TickContext& ctx, Projectile& projectile) {
  const ProjectileType& type = type_of(ctx, projectile);
  if (projectile.chained == 0 && (type.turn == Angle{} || projectile.age <= type.homing_delay)) return;
  const Unit* target = ctx.living(projectile.target);
  if (target == nullptr || find_victim(projectile, target->id) != nullptr) target = seek(ctx, projectile);
  projectile.target = target == nullptr ? UnitId::none : target->id;
  const Vec3 goal = target == nullptr ? Vec3{} : normalized(chest_of(ctx, *target) - projectile.position);
  if (goal != Vec3{})
    projectile.heading =
        turned_toward(ctx, projectile.heading, goal, projectile.chained > 0 ? half_turn : type.turn * pace_of(ctx));
}

/// With its owner dead or gone, it holds its heading.
FlightSegment return_segment(const TickContext& ctx, Projectile& projectile) {
  const Fixed stride = projectile.speed * pace_of(ctx) / ctx.definitions.tick_rate;
  const Unit* owner = ctx.living(projectile.source.unit);
  if (owner == nullptr) return {projectile.heading * stride};
  const Vec3 offset = chest_of(ctx, *owner) - projectile.position;
  if (offset != Vec3{}) projectile.heading = normalized(offset);
  const Fixed gap = length(offset) - ctx.type_of(*owner).radius;
  if (gap > stride) return {projectile.heading * stride};
  return {projectile.heading * stride, share_of(gap.raw, stride.raw), ImpactKind::caught};
}

}  // namespace

const Unit* seek(const TickContext& ctx, const Projectile& projectile) {
  const Fixed range = type_of(ctx, projectile).seek_range;
  return nearest_unit(ctx, projectile.position, range, [&](const Unit& unit) {
    const bool is_friend = type_of(ctx, projectile).affects == Side::enemies && unit.team == projectile.source.team;
    const bool is_stealthy = unit.attributes().stealth.raw > 0 && unit.team != projectile.source.team;
    const bool is_bystander = ctx.is_prop(unit);
    return !is_friend && !is_stealthy && !is_bystander && find_victim(projectile, unit.id) == nullptr &&
           affects(ctx, projectile, unit) && ctx.collision.is_clear(projectile.position, chest_of(ctx, unit));
  });
}

/// The mean of its velocities before and after puts it on the true curve at any tick rate.
FlightSegment plan_segment(const TickContext& ctx, Projectile& projectile) {
  const ProjectileType& type = type_of(ctx, projectile);
  if (type.kind == ProjectileKind::hitscan) return {projectile.heading * type.range};
  if (projectile.stage == Stage::returning) return return_segment(ctx, projectile);
  home(ctx, projectile);
  const Vec3 before = projectile.heading * projectile.speed;
  if (type.acceleration != zero)
    projectile.speed = std::clamp(projectile.speed + type.acceleration * pace_of(ctx), zero,
                                  std::max(projectile.speed, type.max_speed));
  Vec3 after = projectile.heading * projectile.speed;
  if (type.gravity != zero && projectile.chained == 0) {
    after.y -= type.gravity * pace_of(ctx);
    projectile.speed = std::min(length(after), max_fall_speed);
    if (after != Vec3{}) projectile.heading = normalized(after);
  }
  return {way_between(ctx, before, after)};
}

}  // namespace riposte::sim
