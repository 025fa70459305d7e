#include "sim/abilities/targeting.hpp"
#include "sim/attachments/attachments.hpp"
#include "sim/collision/pose_history.hpp"
#include "sim/combat/senses.hpp"
#include "sim/effects/effects.hpp"
#include "sim/formulas/evaluate.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

/// A fan lies flat, but stands upright where play is held to a plane. One of 360 degrees is an even ring.
Vec3 fanned(const TickContext& ctx, const Vec3& direction, const Shot& shot, std::int32_t count, std::int32_t place) {
  if (count == 1 || shot.fan == Angle{}) return direction;
  const Angle off = shot.fan == full_turn
                        ? Angle{full_turn.raw * place} / count
                        : Angle{shot.fan.raw * (2 * place - count + 1)} / (2 * std::int64_t{count - 1});
  if (ctx.arena.plane == Plane::none) return rotated(direction, rotation(off));
  return direction_of(heading(direction), pitch_of(direction) + off);
}

Vec3 kicked(const TickContext& ctx, const Vec3& direction, Angle yaw, Angle pitch) {
  if (yaw == Angle{} && pitch == Angle{}) return direction;
  return direction_of(heading(direction) + (ctx.arena.plane == Plane::none ? yaw : Angle{}),
                      pitch_of(direction) + pitch);
}

/// Evenly over the cone's cross-section.
Vec3 scattered(const TickContext& ctx, UnitId shooter, const Vec3& direction, Angle half_spread) {
  Unit* unit = half_spread == Angle{} || ctx.is_predicted() ? nullptr : ctx.world.find(shooter);
  if (unit == nullptr) return direction;
  RollStream rolls = ctx.world.rolls(*unit, RollKind::spread);
  const Rotation off = rotation(half_spread * root(product({rolls.below(Fixed::unit)}, one)));
  const Rotation round = rotation({rolls.below(full_turn.raw)});
  const Vec3 right = forward(heading(direction) + quarter_turn);
  const Vec3 aside = right * round.cos + cross(direction, right) * round.sin;
  const Vec3 result = normalized(ctx.arena.on_plane(direction * off.cos + aside * off.sin));
  return result == Vec3{} ? direction : result;
}

/// A muzzle that reaches past a unit does not fire from behind it.
void stop_short_of_bodies(const TickContext& ctx, Projectile& projectile, const Vec3& chest) {
  if (projectile.position == chest) return;
  find_path_hits(ctx, projectile, chest, projectile.position, one, one);
  if (!ctx.scratch.path_hits.empty())
    projectile.position = in_reach(lerp(chest, projectile.position, ctx.scratch.path_hits.front().share));
}

/// Before any kick, fan or spread.
Vec3 direction_of_shot(const TickContext& ctx, const Unit& unit, const Aim& aim, const Shot& shot, Targeting targeting,
                       const Vec3& from, Vec3 goal) {
  const bool at_point = shot.origin == ShotOrigin::point;
  if (!aim.is_at_point && !at_point) return aim.direction;
  const ProjectileType& type = ctx.definitions.projectiles[shot.projectile];
  // A skillshot passes over its point, as high as it left its unit.
  const bool is_skillshot = targeting == Targeting::point && !at_point && type.gravity == zero;
  if (is_skillshot) goal.y += from.y - unit.position.y;
  const Vec3 direction = direction_to_hit(ctx, type, from, goal);
  const bool is_unaimed = is_skillshot && exact_dot(direction, aim.direction) <= 0;
  return direction == Vec3{} || is_unaimed ? aim.direction : direction;
}

void shoot(const TickContext& ctx, const Unit& unit, const Source& source, const Aim& aim, const Shot& shot) {
  const auto situation = [&] { return situation_of(unit, nullptr, source.skill, source.level); };
  const auto count = static_cast<std::int32_t>(number_of(ctx, shot.count, situation).whole_part());
  // Effects can cast tens of thousands of times in a tick.
  if (ctx.world.projectiles.size() >= max_projectiles) return ctx.count_overflow(Pool::projectiles, count);
  const ProjectileType& type = ctx.definitions.projectiles[shot.projectile];
  if (type.kind == ProjectileKind::hitscan && ctx.is_predicted() && source.unit != ctx.scratch.predicted_for) return;
  const Angle yaw = flat(aim.direction) == Vec3{} ? unit.yaw : heading(aim.direction);
  const bool at_point = shot.origin == ShotOrigin::point;
  const Vec3 from = at_point ? in_reach(aim.point + ctx.arena.on_plane(rotated(shot.offset, rotation(yaw))))
                             : muzzle_of(ctx, unit, shot, yaw);
  const Skill& skill = ctx.definitions.skills[source.skill];
  const Targeting targeting = skill.targeting;
  const Unit* target = aim.target == unit.id ? nullptr : ctx.living(aim.target);
  const bool at_unit = target != nullptr && targeting >= Targeting::selected;
  const Vec3 goal = at_unit && !at_point ? chest_of(ctx, *target) : aim.point;
  Vec3 direction = direction_of_shot(ctx, unit, aim, shot, targeting, from, goal);
  if (type.shape != AreaShape::sphere) direction = forward(yaw);
  const auto degrees = [&](const Amount& amount) { return Angle::from(number_of(ctx, amount, situation)); };
  direction = kicked(ctx, direction, degrees(shot.yaw), degrees(shot.pitch));
  const Angle half_spread = degrees(shot.spread) / 2;

  Projectile projectile{.type = shot.projectile,
                        .source = source,
                        .position = from,
                        .target = target == nullptr ? UnitId::none : target->id};
  // What the simulation aims, it aims at where bodies are now.
  const bool aims_itself =
      at_unit || type.turn > Angle{} || (targeting == Targeting::forward && unit.lock != UnitId::none);
  if (!aims_itself) projectile.rewind = rewind_of(ctx, unit, skill, type.kind == ProjectileKind::hitscan);
  if (type.kind == ProjectileKind::aura) {
    const Unit& host = at_unit && at_point ? *target : unit;
    projectile.target = host.id;
    projectile.offset = from - host.position;
  }
  if (!at_point && !type.is_area()) stop_short_of_bodies(ctx, projectile, chest_of(ctx, unit));
  for (std::int32_t i = 0; i < count; ++i) {
    projectile.heading = scattered(ctx, unit.id, fanned(ctx, direction, shot, count, i), half_spread);
    projectile.wait = ctx.ticks({shot.stagger.raw * i});
    add_projectile(ctx, projectile);
  }
}

void cast(const TickContext& ctx, Unit& unit, const PendingCast& released) {
  Source source = credited_to_driver(ctx, released.source);
  if (ctx.definitions.numbers_casts) source.cast = cast_of_release(++unit.releases_made);
  const Skill& skill = ctx.definitions.skills[source.skill];
  const Aim aim = aim_of(ctx, unit, skill, released.cursor);
  ctx.emit({.kind = EventKind::release, .unit = unit.id, .other = aim.target, .subject = number(source.skill)});
  for (const Shot& shot : skill.shots) shoot(ctx, unit, source, aim, shot);
  post_triggers(ctx, skill.effects, TriggerEvent::release, unit.id,
                {.target = aim.target, .source = source, .origin = unit.position, .aim = aim, .hit = hit_by(source)});
}

}  // namespace

void cast_all(const TickContext& ctx) {
  for (const PendingCast& released : ctx.scratch.casts) cast(ctx, ctx.world.units[released.place], released);
  ctx.scratch.casts.clear();
}

void add_projectile(const TickContext& ctx, Projectile projectile) {
  World& world = ctx.world;
  if (world.projectiles.size() >= max_projectiles || !world.has_entity_ids())
    return ctx.count_overflow(Pool::projectiles);
  const ProjectileType& type = type_of(ctx, projectile);
  projectile.id = world.next_entity();
  projectile.wait += type.delay;
  projectile.speed = type.speed;
  world.projectiles.push_back(std::move(projectile));
}

}  // namespace riposte::sim
