#include <algorithm>

#include "sim/machine.hpp"

namespace riposte::sim {
namespace {

/// A fall that ends exactly on a tick must not last one more for a few nanometres of rounding.
constexpr Fixed landing_slack = Fixed::ratio(1, 100'000);

/// Turns the unit, and returns its step.
Vec3 steer(const Turn& turn, Unit& unit, const State& state) {
  if (!unit.alive() || unit.steer == Vec3{}) return {};
  const Angle turned = std::clamp(turn_between(unit.yaw, unit.bearing), -state.turn, state.turn);
  turn.footing_of(unit).path.turn = turned;
  unit.yaw = wrapped(unit.yaw + turned);
  return unit.steer * (turn.type_of(unit).attributes.stride * state.move);
}

/// The part of a motion that falls on this tick. Each is a difference of two totals, so the parts add up exactly.
Vec3 part_of(const Motion& motion, const Machine& machine) {
  const StateTime opens = motion.window.opens();
  const StateTime lasts = motion.window.closes - opens;
  if (lasts == 0) return motion.offset;
  return motion.offset * share_of(machine.time - opens, lasts) -
         motion.offset * share_of(machine.before - opens, lasts);
}

struct Carry {
  Vec3 offset;  ///< In the unit's own space.
  bool holds_height = false;
};

Carry carry_by_motions(const Machine& machine, const State& state) {
  Carry carry;
  if (machine.stopped || machine.before == state.end) return carry;
  for (const Motion& motion : state.motions) {
    if (!motion.window.open_on(last_span(machine, state))) continue;
    carry.offset += part_of(motion, machine);
    carry.holds_height = carry.holds_height || motion.offset.y != zero;
  }
  return carry;
}

/// Returns the height gained. The mean of the two speeds puts the unit on the true parabola at any tick rate.
Fixed fall(const Turn& turn, Unit& unit) {
  const Fixed before = unit.rise;
  unit.rise = std::max(-max_fall_speed, before - turn.definitions.gravity);
  return (before + unit.rise) / (2 * std::int64_t{turn.definitions.tick_rate});
}

void keep_in_world(Unit& unit, bool is_lifted) {
  Vec3& at = unit.position;
  at = {std::clamp(at.x, -world_reach, world_reach), std::clamp(at.y, zero, world_reach),
        std::clamp(at.z, -world_reach, world_reach)};
  if (!is_lifted && at.y < landing_slack) at.y = zero;
  unit.airborne = at.y > zero;
  if (!unit.airborne) unit.rise = zero;
}

}  // namespace

void move(const Turn& turn) {
  for (Unit& unit : turn.world.units) {
    if (turn.is_frozen(unit)) continue;
    const State& state = turn.state_of(unit);
    unit.position += steer(turn, unit, state);
    const Carry carry = carry_by_motions(unit.machine, state);
    if (carry.offset != Vec3{}) unit.position += rotated(carry.offset, rotation(unit.yaw));
    if (carry.holds_height) {
      unit.rise = zero;
    } else if (unit.airborne) {
      unit.position.y += fall(turn, unit);
    }
    keep_in_world(unit, carry.offset.y > zero || unit.rise > zero);
    turn.footing_of(unit).path.to = unit.position;
  }
}

}  // namespace riposte::sim
