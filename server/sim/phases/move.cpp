#include <algorithm>

#include "sim/movement/movement.hpp"
#include "sim/movement/slide_move.hpp"

namespace riposte::sim {
namespace {

/// How many units deep a wall's resistance is felt within one tick.
constexpr int push_passes = 5;

/// A body lowers at once, but rises only as far as there is room.
void take_height(const Turn& turn, Unit& unit) {
  const Fixed full = turn.type_of(unit).height;
  const Fixed wanted = full - full * turn.state_of(unit).height;
  if (wanted < unit.stoop) {
    unit.stoop = std::clamp(full - turn.arena.headroom(unit.position, turn.body_of(unit)), wanted, unit.stoop);
  } else {
    unit.stoop = wanted;
  }
}

/// Returns the height gained. The mean of the two speeds puts the unit on the true parabola at any tick rate.
Fixed fall(const Turn& turn, Unit& unit, Fixed pace) {
  const Fixed before = unit.rise;
  unit.rise = std::max(-max_fall_speed, before - turn.definitions.gravity * pace);
  return (before + unit.rise) * pace / (2 * std::int64_t{turn.definitions.tick_rate});
}

/// Up or down, as far as a ceiling or the ground.
void lift(const Turn& turn, Unit& unit, const Body& body, Fixed by) {
  Vec3& at = unit.position;
  if (by > zero) {
    const Fixed room = std::clamp(turn.arena.headroom(at, body) - body.height, zero, world_reach - at.y);
    if (room < by) unit.rise = std::min(unit.rise, zero);
    at.y += std::min(by, room);
  } else if (by < zero) {
    at.y = std::max(at.y + by, turn.arena.ground_under(at, body));
  }
}

void find_footing(const Turn& turn, Unit& unit, const Body& body, bool is_lifted) {
  const Fixed ground = turn.arena.ground_under(unit.position, body);
  const bool is_held_up = is_lifted && unit.position.y > ground;
  unit.airborne = unit.rise > zero || unit.position.y > ground + contact_slack || is_held_up;
  if (unit.airborne) return;
  unit.position.y = ground;
  unit.rise = zero;
  unit.air_jumps = 0;
}

/// A unit rises before it goes forward and falls after, so that it clears a ledge that its arc clears.
void travel_among_solids(const Turn& turn, Unit& unit, const Vec3& way) {
  const Body body = turn.body_of(unit);
  if (way.y > zero) lift(turn, unit, body, way.y);
  unit.position = slide(turn.arena, unit.position, way, body, !unit.airborne && !turn.footing_of(unit).holds_height);
  if (way.y < zero) lift(turn, unit, body, way.y);
  find_footing(turn, unit, body, way.y > zero);
  turn.footing_of(unit).path.to = unit.position;
}

/// On the floor with nothing near, all of that comes to an addition.
inline void travel(const Turn& turn, Unit& unit, const Vec3& way) {
  if (way == Vec3{} && !unit.airborne) return;
  const Vec3 end = in_bounds(turn.arena, {unit.position.x + way.x, zero, unit.position.z + way.z});
  const bool is_on_floor = !unit.airborne && way.y == zero && unit.position.y == zero && unit.rise == zero;
  if (!is_on_floor || !(turn.is_on_open_floor ||
                        (turn.arena.has_floor && is_in_the_open(turn.arena, unit.position, end, turn.body_of(unit)))))
    return travel_among_solids(turn, unit, way);
  unit.position = end;
  unit.air_jumps = 0;
  turn.footing_of(unit).path.to = end;
}

/// A unit that a wall stops cannot take its share of a push, so on the next pass those who press on it take it all,
/// and then those who press on them.
void push_apart(const Turn& turn) {
  Scratch& scratch = turn.scratch;
  bool any_pinned = true;
  for (int pass = 0; pass < push_passes && any_pinned; ++pass) {
    scratch.grid_is_fresh = false;
    plan_pushes(turn);
    any_pinned = false;
    Fixed furthest;
    for (Unit& unit : turn.units_at(scratch.agenda.pushed)) {
      Footing& footing = turn.footing_of(unit);
      const Vec3 from = unit.position;
      travel(turn, unit, footing.way);
      furthest = std::max(furthest, Path{from, unit.position}.ground_covered());
      const Vec3 shortfall = flat(from + footing.way - unit.position);
      const bool is_stopped = !within(shortfall, millimetres(1));
      if (!is_stopped && !footing.gives_way) continue;
      footing.barred = is_stopped ? shortfall : -footing.way;
      any_pinned = true;
    }
    // Pushes are short, so the grid can go on serving.
    scratch.grid.loosen(furthest);
    scratch.widest += furthest;
  }
}

}  // namespace

void move(const Turn& turn) {
  for (Unit& unit : turn.units_at(turn.scratch.agenda.stoopers)) take_height(turn, unit);
  for (Unit& unit : turn.world.units) {
    look_ahead(turn.world, unit, &Unit::freeze, [&](const Unit& next) { prefetch_other(turn.world, next.lock); });
    if (turn.is_frozen(unit)) continue;
    Footing& footing = turn.footing_of(unit);
    footing.way = steer(turn, unit);
    if (footing.has_motions || unit.shove_left != 0 || unit.mantles) footing.way += carry(turn, unit);
    if (footing.holds_height) {
      unit.rise = zero;
    } else if (unit.airborne) {
      footing.way.y += fall(turn, unit, footing.pace);
    }
  }
  for (Unit& unit : turn.world.units) {
    if (!turn.is_frozen(unit)) travel(turn, unit, turn.footing_of(unit).way);
  }
  push_apart(turn);
}

}  // namespace riposte::sim
