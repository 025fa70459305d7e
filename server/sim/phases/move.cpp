#include <algorithm>

#include "sim/attachments/attachments.hpp"
#include "sim/combat/fall_credit.hpp"
#include "sim/movement/bounces.hpp"
#include "sim/movement/movement.hpp"
#include "sim/movement/movers.hpp"
#include "sim/movement/slide_move.hpp"
#include "sim/movement/vehicles.hpp"
#include "sim/phases/phases.hpp"

namespace riposte::sim {
namespace {

/// How many units deep a wall's resistance is felt within one tick.
constexpr int push_passes = 5;

/// A body lowers at once, but rises only as far as there is room.
void take_height(const TickContext& ctx, Unit& unit) {
  const Fixed full = ctx.type_of(unit).height;
  const Fixed wanted = full - full * ctx.state_of(unit).height;
  if (wanted < unit.crouch_depth) {
    unit.crouch_depth =
        std::clamp(full - ctx.collision.headroom(unit.position, ctx.body_of(unit), full), wanted, unit.crouch_depth);
  } else {
    unit.crouch_depth = wanted;
  }
}

/// Returns the height gained. The mean of the two speeds puts the unit on the true parabola at any tick rate.
Fixed fall(const TickContext& ctx, Unit& unit, Fixed pace) {
  const Fixed before = unit.velocity_y;
  unit.velocity_y = std::max(-max_fall_speed, before - ctx.definitions.gravity * pace);
  return (before + unit.velocity_y) * pace / (2 * std::int64_t{ctx.definitions.tick_rate});
}

/// Up or down, as far as a ceiling or the ground.
void lift(const TickContext& ctx, Unit& unit, const Body& body, Fixed by) {
  Vec3& at = unit.position;
  if (by > zero) {
    const Fixed room = room_to_rise(ctx.collision, at, body, by);
    if (room < by) unit.velocity_y = std::min(unit.velocity_y, zero);
    at.y += room;
  } else if (by < zero) {
    at = drop_by(ctx.collision, at, -by, body);
  }
}

void snap_to_ground(const TickContext& ctx, Unit& unit, const Body& body, bool is_lifted) {
  const auto [ground, is_steep] = ctx.collision.ground_at(unit.position, body);
  const bool is_held_up = is_lifted && unit.position.y > ground;
  unit.airborne = unit.velocity_y > zero || unit.position.y > ground + contact_slack || is_held_up ||
                  (is_steep && is_slipping(ctx.collision, unit.position, body));
  if (unit.airborne) return;
  unit.position.y = ground;
  unit.velocity_y = zero;
  unit.air_jumps = 0;
}

/// A unit rises before it goes forward and falls after, so that it clears a ledge that its arc clears.
void move_among_solids(const TickContext& ctx, Unit& unit, const Vec3& way) {
  const Body body = ctx.body_of(unit);
  if (way.y > zero) lift(ctx, unit, body, way.y);
  unit.position =
      slide_move(ctx.collision, unit.position, way, body, !unit.airborne && !ctx.scratch_of(unit).holds_height);
  if (way.y < zero) lift(ctx, unit, body, way.y);
  snap_to_ground(ctx, unit, body, way.y > zero);
  ctx.scratch_of(unit).path.to = unit.position;
}

/// On the floor with nothing near, all of that comes to an addition.
inline void move_unit(const TickContext& ctx, Unit& unit, const Vec3& way) {
  if (way == Vec3{} && !unit.airborne) return;
  const Vec3 end = in_bounds(ctx.arena, {unit.position.x + way.x, zero, unit.position.z + way.z});
  const bool is_on_floor = !unit.airborne && way.y == zero && unit.position.y == zero && unit.velocity_y == zero;
  if (!is_on_floor || ctx.scratch.brute_force ||
      !(ctx.is_on_open_floor ||
        (ctx.arena.has_floor && is_in_the_open(ctx.arena, unit.position, end, ctx.body_of(unit)))))
    return move_among_solids(ctx, unit, way);
  unit.position = end;
  unit.air_jumps = 0;
  ctx.scratch_of(unit).path.to = end;
}

/// Its speed into whatever has held it back by `shortfall` is lost.
void lose_speed(const TickContext& ctx, Unit& unit, const Vec3& shortfall) {
  constexpr Fixed rounding = Fixed::ratio(1, 10'000);
  if (within(shortfall, rounding)) return;
  const Vec3 into = normalized(ctx.arena.on_plane(shortfall));
  if (!ctx.type_of(unit).turning_radius) {
    unit.stride = unit.stride - into * std::max(zero, dot(unit.stride, into));
  } else if (exact_dot(unit.stride, into) > 0) {
    // A vehicle goes on pointing into the wall, so it would lose that share again on every tick.
    const Vec3 ahead = normalized(unit.stride);
    unit.stride = limited(unit.stride, unit.attributes().stride * length(ahead - into * dot(ahead, into)));
  }
}

bool is_long(const TickContext& ctx, const Unit& unit) {
  return ctx.definitions.has_large_bodies && ctx.type_of(unit).half_span != zero;
}

void move_by_itself(const TickContext& ctx, Unit& unit) {
  const Vec3& way = ctx.scratch_of(unit).way;
  const Vec3 wanted = unit.position + way;
  const auto fall_speed = unit.airborne ? std::optional(-unit.velocity_y) : std::nullopt;
  move_unit(ctx, unit, way);
  if (is_long(ctx, unit)) fit_long_body(ctx, unit);
  if (unit.stride != Vec3{}) lose_speed(ctx, unit, flat(wanted - unit.position));
  if (fall_speed || ctx.scratch_of(unit).is_knocked_back) note_impact(ctx, unit, wanted, fall_speed);
}

/// A body that it can hardly shift stops a unit as a wall does.
void move_by_push(const TickContext& ctx, Unit& unit) {
  const UnitScratch& unit_scratch = ctx.scratch_of(unit);
  const bool had_footing = !ctx.is_on_open_floor && !is_over_the_edge(ctx, unit);
  move_unit(ctx, unit, unit_scratch.way);
  if (is_long(ctx, unit)) fit_long_body(ctx, unit);
  const Vec3 into = -unit_scratch.way;
  if (exact_dot(unit.position - unit_scratch.path.from, into) * 10 < exact_dot(unit.stride, into) &&
      unit.stride != Vec3{})
    lose_speed(ctx, unit, into);
  if (had_footing && is_over_the_edge(ctx, unit)) credit_push(ctx, unit);
}

/// A unit that a wall stops cannot take its share of a push, so on the next pass those who press on it take it all,
/// and then those who press on them.
void push_apart(const TickContext& ctx) {
  Scratch& scratch = ctx.scratch;
  bool any_pinned = true;
  for (int pass = 0; pass < push_passes && any_pinned; ++pass) {
    scratch.grid_is_fresh = false;
    plan_pushes(ctx);
    any_pinned = false;
    Fixed furthest;
    for (Unit& unit : ctx.units_at(scratch.work.pushed)) {
      UnitScratch& unit_scratch = ctx.scratch_of(unit);
      const Vec3 from = unit.position;
      move_by_push(ctx, unit);
      furthest = std::max(furthest, Path{from, unit.position}.ground_covered());
      const Vec3 shortfall = flat(from + unit_scratch.way - unit.position);
      const bool is_stopped = !within(shortfall, millimetres(1));
      if (!is_stopped && !unit_scratch.gives_way) continue;
      unit_scratch.barred = is_stopped ? shortfall : -unit_scratch.way;
      any_pinned = true;
    }
    // Pushes are short, so the grid can go on serving.
    scratch.grid.loosen(furthest);
    scratch.widest += furthest;
  }
}

}  // namespace

void move(const TickContext& ctx) {
  if (!ctx.definitions.following_variables.empty() && !ctx.world.is_over) follow_variables(ctx);
  for (Unit& unit : ctx.units_at(ctx.scratch.work.crouchers)) take_height(ctx, unit);
  for (Unit& unit : ctx.world.units) {
    look_ahead(ctx.world, unit, &Unit::freeze, [&](const Unit& next) { prefetch(likely_unit(ctx.world, next.lock)); });
    if (ctx.is_frozen(unit)) continue;
    UnitScratch& unit_scratch = ctx.scratch_of(unit);
    unit_scratch.way = locomotion(ctx, unit);
    if (unit.parent != UnitId::none) {
      unit_scratch.way = unit.stride = unit.knockback = {};
      unit.knockback_left = 0;
      // A jump is kept for its first tick, in case its state also gets off.
      if (unit.machine.before > 0) unit.velocity_y = zero;
      unit.airborne = false;
      continue;
    }
    unit_scratch.is_knocked_back = unit.knockback_left != 0;
    if (unit_scratch.has_motions || unit.knockback_left != 0 || unit.mantles)
      unit_scratch.way += root_motion(ctx, unit);
    if (unit_scratch.holds_height) {
      unit.velocity_y = zero;
    } else if (unit.airborne) {
      unit_scratch.way.y += fall(ctx, unit, unit_scratch.pace);
    }
  }
  for (Unit& unit : ctx.world.units) {
    if (!ctx.is_frozen(unit) && unit.parent == UnitId::none) move_by_itself(ctx, unit);
  }
  push_apart(ctx);
  if (!ctx.scratch.carried.empty()) place_children(ctx);
}

}  // namespace riposte::sim
