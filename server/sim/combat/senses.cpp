#include "sim/combat/senses.hpp"

namespace riposte::sim {
namespace {

Angle bearing_to(const Unit& unit, const Unit& other) { return heading(other.position - unit.position); }

}  // namespace

Vec3 eyes_of(const TickContext& ctx, const Unit& unit) {
  return unit.position + Vec3{.y = ctx.body_of(unit).height * Fixed::ratio(9, 10)};
}

Vec3 chest_of(const TickContext& ctx, const Unit& unit) {
  return unit.position + Vec3{.y = ctx.body_of(unit).height * 2 / 3};
}

bool can_see(const TickContext& ctx, const Unit& unit, const Unit& other) {
  return !is_concealed(unit, other) &&
         (!ctx.arena.has_obstacles() || ctx.collision.is_clear(eyes_of(ctx, unit), eyes_of(ctx, other), blocks_sight));
}

bool is_within_arc(const Unit& unit, const Vec3& point, Angle half_arc) {
  return half_arc >= half_turn || flat(point - unit.position) == Vec3{} ||
         abs(turn_between(unit.yaw, heading(point - unit.position))) <= half_arc;
}

void work_lock_on(const TickContext& ctx, Unit& unit, Buttons pressed) {
  const LockOn& lock_on = ctx.type_of(unit).lock_on;
  const auto is_another_in_sight = [&](const Unit& other) {
    return other.team != unit.team && other.id != unit.lock && !ctx.is_prop(other) && can_see(ctx, unit, other);
  };
  const auto lock_onto = [&](auto rank) {
    // An ally will fail the test, so it is spared the bearing.
    const auto rank_of = [&](const Unit& other) { return other.team == unit.team ? full_turn.raw : rank(other); };
    if (const Unit* found = best_unit(ctx, unit.position, lock_range_of(ctx, unit), rank_of, is_another_in_sight))
      unit.lock = found->id;
  };
  const Unit* locked = ctx.world.find(unit.lock);
  if ((pressed & lock_on.toggle) != 0) {
    unit.lock = UnitId::none;
    if (locked == nullptr)
      lock_onto([&](const Unit& other) { return abs(turn_between(unit.yaw, bearing_to(unit, other))).raw; });
  } else if (locked != nullptr && (pressed & (lock_on.next | lock_on.previous)) != 0) {
    const Angle from = bearing_to(unit, *locked);
    const bool clockwise = (pressed & lock_on.next) != 0;
    lock_onto([&](const Unit& other) {
      return wrapped(clockwise ? bearing_to(unit, other) - from : from - bearing_to(unit, other)).raw;
    });
  }
}

void check_lock_on(const TickContext& ctx, Unit& unit) {
  // A little further than it can be gained, so that a target at the edge does not come and go.
  Fixed range = ctx.type_of(unit).lock_on.range * Fixed::ratio(5, 4);
  // What a player has seen stays visible for a tenth further.
  if (unit.seat != 0 && ctx.world.sight != zero) range = std::min(range, ctx.world.sight * Fixed::ratio(11, 10));
  const Unit* locked = ctx.living(unit.lock);
  if (!unit.alive() || locked == nullptr || !within(locked->position - unit.position, range) ||
      is_concealed(unit, *locked)) {
    unit.lock = UnitId::none;
  }
}

}  // namespace riposte::sim
