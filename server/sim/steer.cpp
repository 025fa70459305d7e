#include "sim/movement.hpp"
#include "sim/stances.hpp"

namespace riposte::sim {
namespace {

struct Turning {
  Angle toward;
  Angle most;  ///< In one tick.
};

Turning toward_unit(const Turn& turn, const Unit& unit, const Unit& other, Angle most) {
  const Vec3 offset = turn.arena.on_plane(flat(other.position - unit.position));
  return {offset == Vec3{} ? unit.yaw : heading(offset), most};
}

/// A `track` window that finds a target comes first, then a `steer` window, then the state's own facing.
Turning turning_of(const Turn& turn, const Unit& unit, bool moving) {
  const State& state = turn.state_of(unit);
  const Unit* locked = unit.lock == UnitId::none ? nullptr : turn.world.find(unit.lock);
  if (const Stance* track = open_stance(turn, unit, WindowKind::track)) {
    const auto is_ahead = [&](const Unit& other) {
      return is_within_arc(unit, other, track->half_arc) && can_see(turn, unit, other);
    };
    const Unit* target =
        locked != nullptr ? locked : nearest_enemy(turn, unit, turn.type_of(unit).lock_on.range, is_ahead);
    if (target != nullptr) return toward_unit(turn, unit, *target, track->turn);
  }
  if (const Stance* stance = moving ? open_stance(turn, unit, WindowKind::steer) : nullptr)
    return {unit.bearing, stance->turn};
  if (state.facing == Facing::aim) return {unit.input.aim_yaw, state.turn};
  if (state.facing == Facing::lock && locked != nullptr) return toward_unit(turn, unit, *locked, state.turn);
  return {moving ? unit.bearing : unit.yaw, state.turn};
}

}  // namespace

Vec3 steer(const Turn& turn, Unit& unit) {
  Footing& footing = turn.footing_of(unit);
  const bool in_control = unit.alive() && turn.is_live();
  const bool moving = in_control && unit.steer != Vec3{};
  if (in_control) {
    const Turning turning = turning_of(turn, unit, moving);
    const Angle most = turning.most * footing.pace;
    footing.path.turn = std::clamp(turn_between(unit.yaw, turning.toward), -most, most);
    unit.yaw = wrapped(unit.yaw + footing.path.turn);
  }

  const Attributes& attributes = turn.type_of(unit).attributes;
  Vec3 stride = moving ? unit.steer * (attributes.stride * turn.state_of(unit).move) : Vec3{};
  if (const auto& acceleration = unit.airborne ? attributes.air_acceleration : attributes.acceleration) {
    stride = unit.stride + limited(stride - unit.stride, *acceleration * footing.pace);
  }
  if (attributes.acceleration || attributes.air_acceleration) unit.stride = stride;
  return stride * footing.pace;
}

}  // namespace riposte::sim
