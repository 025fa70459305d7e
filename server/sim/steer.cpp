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

/// That of the highest layer that faces by aim or by a lock, or else the base's.
const State& facing_state(const Turn& turn, const Unit& unit) {
  const State* chosen = &turn.state_of(unit);
  for (const Machine& layer : unit.layers) {
    if (turn.state_of(layer).facing != Facing::move) chosen = &turn.state_of(layer);
  }
  return *chosen;
}

/// A `track` window that finds a target comes first, then a `steer` window, then the state's own facing.
Turning turning_of(const Turn& turn, const Unit& unit, bool moving) {
  const State& state = facing_state(turn, unit);
  const Unit* locked = unit.lock == UnitId::none ? nullptr : turn.world.find(unit.lock);
  if (const Stance* track = open_stance(turn, unit, WindowKind::track)) {
    const auto is_ahead = [&](const Unit& other) {
      return is_within_arc(unit, other.position, track->half_arc) && can_see(turn, unit, other);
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
  const Tags tags = turn.tags_of(unit);
  const bool in_control = unit.alive() && turn.is_live() && (tags & stun_tag) == 0;
  const bool moving = in_control && unit.steer != Vec3{};
  if (in_control) {
    const Turning turning = turning_of(turn, unit, moving);
    const Angle most = turning.most * footing.pace;
    footing.path.turn = std::clamp(turn_between(unit.yaw, turning.toward), -most, most);
    unit.yaw = wrapped(unit.yaw + footing.path.turn);
  }

  const Attributes& attributes = unit.attributes();
  if ((tags & root_tag) != 0) return unit.stride = {};
  Fixed share = turn.state_of(unit).move;
  for (const Machine& machine : machines_of(unit)) share = share * turn.state_of(machine).move_scale;
  Vec3 stride = moving ? unit.steer * (attributes.stride * share) : Vec3{};
  if (const auto& acceleration = unit.airborne ? attributes.air_acceleration : attributes.acceleration) {
    stride = unit.stride + limited(stride - unit.stride, *acceleration * footing.pace);
  }
  if (attributes.acceleration || attributes.air_acceleration) unit.stride = stride;
  return stride * footing.pace;
}

}  // namespace riposte::sim
