#include "sim/combat/senses.hpp"

namespace riposte::sim {
namespace {

Angle bearing_to(const Unit& unit, const Unit& other) { return heading(other.position - unit.position); }

/// In a crowd, a lock first looks this far either side of one bearing.
constexpr Angle narrow_look = Angle::degrees(10);

/// Locks onto the enemy in sight, other than the present lock, whose bearing is the least turn from `from`. `way` is 1
/// to turn only to the right, -1 to turn only to the left, and 0 to turn either way.
void lock_onto(const TickContext& ctx, Unit& unit, Angle from, int way) {
  const auto turn_to = [&](Angle bearing) {
    return way == 0 ? abs(turn_between(from, bearing)) : wrapped(way > 0 ? bearing - from : from - bearing);
  };
  // The narrow look covers every bearing whose turn is at most `narrow_turn`.
  const Angle middle = from + Angle{narrow_look.raw * way};
  const Angle narrow_turn = turn_to(middle) + narrow_look;
  const Fixed range = lock_range_of(ctx, unit);
  // An ally will fail the test, so it is spared the bearing.
  const auto rank = [&](const Unit& other) {
    return (other.team == unit.team ? full_turn : turn_to(bearing_to(unit, other))).raw;
  };
  const auto is_another_in_sight = [&](const Unit& other) {
    return other.team != unit.team && other.id != unit.lock && !ctx.is_prop(other) && can_see(ctx, unit, other);
  };
  const auto look_narrowly = [&](auto visit) {
    const Vec3 half = forward(middle) * (range / 2);
    ctx.grid().for_each_along(unit.position + half, half, range * radians(narrow_look),
                              [&](std::size_t place) { visit(ctx.world.units[place]); });
  };
  const Unit* found =
      is_crowd(ctx) ? best_unit_of(ctx, unit.position, range, rank, is_another_in_sight, look_narrowly) : nullptr;
  if (found == nullptr || rank(*found) > narrow_turn.raw)
    found = best_unit(ctx, unit.position, range, rank, is_another_in_sight);
  if (found != nullptr) unit.lock = found->id;
}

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
  if ((pressed & (lock_on.toggle | lock_on.next | lock_on.previous)) == 0) return;
  const Unit* locked = ctx.world.find(unit.lock);
  if ((pressed & lock_on.toggle) != 0) {
    unit.lock = UnitId::none;
    if (locked == nullptr) lock_onto(ctx, unit, unit.yaw, 0);
  } else if (locked != nullptr) {
    lock_onto(ctx, unit, bearing_to(unit, *locked), (pressed & lock_on.next) != 0 ? 1 : -1);
  }
}

void check_lock_on(const TickContext& ctx, Unit& unit) {
  // A little further than it can be gained, so that a target at the edge does not come and go.
  Fixed range = ctx.type_of(unit).lock_on.range * Fixed::ratio(5, 4);
  // A unit that a player can see stays visible until it is 10% beyond the radius.
  if (unit.seat != 0 && ctx.world.sight != zero) range = std::min(range, ctx.world.sight * Fixed::ratio(11, 10));
  const Unit* locked = ctx.living(unit.lock);
  if (!unit.alive() || locked == nullptr || !within(locked->position - unit.position, range) ||
      is_concealed(unit, *locked)) {
    unit.lock = UnitId::none;
  }
}

}  // namespace riposte::sim
