#include "sim/abilities/targeting.hpp"

#include "sim/attachments/attachments.hpp"
#include "sim/combat/senses.hpp"

namespace riposte::sim {
namespace {

bool is_on_side(const TickContext& ctx, Side side, const Unit& unit, const Unit& other) {
  if (!other.alive() || other.id == unit.id || ctx.is_prop(other) != (side == Side::props)) return false;
  return side >= Side::all || (side == Side::allies) == (other.team == unit.team);
}

const Unit* nearest_target(const TickContext& ctx, const Unit& unit, const Skill& skill) {
  return nearest_unit(ctx, unit.position, within_sight(ctx, unit, skill.target_range), [&](const Unit& other) {
    return is_on_side(ctx, skill.targets, unit, other) && can_see(ctx, unit, other);
  });
}

/// Only an enemy can be locked onto, so an ally or a prop is selected by aiming at it.
const Unit* ally_aimed_at(const TickContext& ctx, const Unit& unit, const Skill& skill) {
  constexpr Angle most_off = Angle::degrees(30);
  const auto off_aim = [&](const Unit& other) {
    return abs(turn_between(unit.input.aim_yaw, heading(other.position - unit.position))).raw;
  };
  return best_unit(ctx, unit.position, skill.target_range, off_aim, [&](const Unit& other) {
    return is_on_side(ctx, skill.targets == Side::props ? Side::props : Side::allies, unit, other) &&
           off_aim(other) <= most_off.raw && can_see(ctx, unit, other);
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

/// One that carries a flag and grabs an enemy holds two.
const Unit* held_by(const TickContext& ctx, const Unit& unit, bool is_prop) {
  for (const Carried& carried : std::ranges::equal_range(ctx.scratch.carried, unit.id, {}, &Carried::parent)) {
    const Unit* child = child_in(ctx, carried);
    if (child != nullptr && attachment_of(ctx, *child).kind == AttachmentKind::hold && ctx.is_prop(*child) == is_prop)
      return child;
  }
  return nullptr;
}

/// Sight is judged before range, so that a refusal tells nothing of where a hidden unit is.
Reason fault_in_choice(const TickContext& ctx, const Unit& unit, const Skill& skill, const Unit* chosen) {
  if (chosen == nullptr) return Reason::no_target;
  const Vec3 offset = chosen->position - unit.position;
  if (!within(offset, within_sight(ctx, unit, world_reach * 4)) || !can_see(ctx, unit, *chosen))
    return Reason::out_of_sight;
  const bool is_itself = chosen == &unit && skill.targets != Side::enemies && skill.targets != Side::props;
  if (!is_itself && !is_on_side(ctx, skill.targets, unit, *chosen)) return Reason::no_target;
  return within(offset, skill.target_range) ? Reason::none : Reason::out_of_range;
}

/// The ground at a cursor's point, and whether that had to be brought nearer.
struct PointInReach {
  Vec3 point;
  Reason fault{};
};

/// A point is in sight if the head of a unit that stood there would be, so one behind a low wall is.
PointInReach point_in_reach(const TickContext& ctx, const Unit& unit, const Cursor& cursor, Fixed range) {
  const Vec3 eyes = eyes_of(ctx, unit);
  const Vec3 up = eyes - unit.position;
  const auto ground_at = [&](const Vec3& head) {
    const Vec3 at = in_reach(head);
    const Fixed ground = ctx.collision.ground_under(at, {});
    return Vec3{at.x, ground > ctx.arena.kill_height ? ground : unit.position.y, at.z};
  };
  Vec3 way = ctx.arena.on_plane(cursor.position() - unit.position);
  const bool is_too_far = !within(flat(way), range);
  if (is_too_far) way = way * (range / length(flat(way)));
  const Vec3 point = ground_at(unit.position + way + up);
  const auto wall = ctx.collision.first_wall(eyes, point + up, zero, blocks_sight);
  if (!wall) return {point, is_too_far ? Reason::out_of_range : Reason::none};
  return {ground_at(lerp(eyes, point + up, wall->share) + wall->normal * millimetres(10)), Reason::out_of_sight};
}

}  // namespace

Reason lack_of_target(const TickContext& ctx, const Unit& unit, const Skill& skill) {
  const Cursor& cursor = unit.input.cursor;
  if (skill.targeting == Targeting::point && cursor.has_point)
    return point_in_reach(ctx, unit, cursor, skill.target_range).fault;
  if (skill.targeting == Targeting::chosen && cursor.unit != UnitId::none)
    return fault_in_choice(ctx, unit, skill, ctx.living(cursor.unit));
  // A `carrying` row is judged just before the hold begins.
  if (skill.targeting == Targeting::held &&
      std::ranges::count(ctx.scratch.attach_claims, unit.id, &Carried::parent) > 0)
    return Reason::none;
  if (find_target(ctx, unit, skill, cursor) != nullptr) return Reason::none;
  const Unit* locked = ctx.living(unit.lock);
  return locked != nullptr && !within(locked->position - unit.position, skill.target_range) ? Reason::out_of_range
                                                                                            : Reason::no_target;
}

const Unit* find_target(const TickContext& ctx, const Unit& unit, const Skill& skill, const Cursor& cursor) {
  if (skill.targeting == Targeting::held) return held_by(ctx, unit, skill.targets == Side::props);
  if (skill.targeting == Targeting::chosen && cursor.unit != UnitId::none) {
    const Unit* chosen = ctx.living(cursor.unit);
    return fault_in_choice(ctx, unit, skill, chosen) == Reason::none ? chosen : nullptr;
  }
  if (skill.targeting == Targeting::self) return &unit;
  if (skill.targeting == Targeting::nearest) return nearest_target(ctx, unit, skill);
  const Unit* locked = ctx.living(unit.lock);
  if (locked != nullptr && is_on_side(ctx, skill.targets, unit, *locked) &&
      within(locked->position - unit.position, skill.target_range) && can_see(ctx, unit, *locked)) {
    return locked;
  }
  if (skill.targeting == Targeting::selected || skill.targeting == Targeting::chosen)
    return skill.targets == Side::enemies ? nullptr : ally_aimed_at(ctx, unit, skill);
  return skill.needs_target ? nearest_target(ctx, unit, skill) : nullptr;
}

Aim aim_of(const TickContext& ctx, const Unit& unit, const Skill& skill, const Cursor& cursor) {
  const Unit* target = find_target(ctx, unit, skill, cursor);
  if (skill.targeting == Targeting::point && cursor.has_point) {
    const Vec3 point = point_in_reach(ctx, unit, cursor, skill.target_range).point;
    const Vec3 way = flat(point - unit.position);
    return {target == nullptr ? UnitId::none : target->id,
            within(way, millimetres(1)) ? forward(unit.yaw) : normalized(way), point, true};
  }
  const bool is_at_ground = skill.targeting == Targeting::ground || skill.targeting == Targeting::point;
  const bool by_input = skill.targeting == Targeting::aim || is_at_ground;
  const bool at_unit = target != nullptr && skill.targeting >= Targeting::selected;
  Vec3 direction = by_input ? direction_of(unit.input.aim_yaw, unit.input.aim_pitch) : forward(unit.yaw);
  if (at_unit) direction = chest_of(ctx, *target) - chest_of(ctx, unit);
  direction = normalized(ctx.arena.on_plane(direction));
  if (direction == Vec3{}) direction = forward(unit.yaw);

  Aim aim{.target = target == nullptr ? UnitId::none : target->id,
          .direction = direction,
          .point = at_unit ? target->position : unit.position,
          .is_at_point = at_unit || is_at_ground};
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
  const Fixed gravity = type.gravity * ctx.definitions.tick_rate;
  const bool is_lobbed = type.kind == ProjectileKind::missile && gravity != zero && type.speed >= millimetres(100);
  if (!is_lobbed) return normalized(offset);
  const Fixed across = length(flat(offset));
  if (across < millimetres(1)) return normalized(offset);
  const Vec3 ahead = flat(offset) / across;
  const auto longest = [&] { return normalized(ahead + Vec3{.y = one}); };
  // Far out of range, the terms below would overflow.
  if (product(gravity, across + abs(offset.y)) > product(type.speed, type.speed) * 64) return longest();
  const Fixed bend = gravity / (type.speed * type.speed);
  const Fixed climb = bend * across * across + offset.y * 2;
  const Fixed spare = one - bend * climb;
  if (spare < zero) return longest();
  return normalized(ahead * (across * (one + root(product(spare, one)))) + Vec3{.y = climb});
}

}  // namespace riposte::sim
