#include "sim/attachments/attachments.hpp"
#include "sim/combat/open_windows.hpp"
#include "sim/movement/cover.hpp"
#include "sim/movement/movement.hpp"
#include "sim/movement/vehicles.hpp"

namespace riposte::sim {
namespace {

struct Turning {
  Angle toward;
  Angle most;  ///< In one tick.
};

Turning toward_unit(const TickContext& ctx, const Unit& unit, const Unit& other, Angle most) {
  const Vec3 offset = ctx.arena.on_plane(flat(other.position - unit.position));
  return {offset == Vec3{} ? unit.yaw : heading(offset), most};
}

/// What a unit's states come to, together.
struct MoveSettings {
  const State* facing = nullptr;  ///< That of the highest layer that faces by aim or by a lock, or else the base's.
  Fixed share;                    ///< Of its full speed.
  TagMask tags = 0;
  bool has_windows = false;
};

[[gnu::always_inline]] inline MoveSettings gait_of(const TickContext& ctx, const Unit& unit) {
  const State& base = ctx.state_of(unit);
  MoveSettings gait{&base, base.move, unit.derived.tags.mask | base.tags.mask, !base.windows.empty()};
  if (base.move_scale != one) gait.share = gait.share * base.move_scale;
  for (const Machine& layer : unit.layers) {
    const State& state = ctx.state_of(layer);
    if (state.facing != Facing::move) gait.facing = &state;
    gait.share = gait.share * state.move_scale;
    gait.tags |= state.tags.mask;
    gait.has_windows |= !state.windows.empty();
  }
  gait.share = std::min(gait.share, Fixed::whole(max_pace));
  return gait;
}

/// A `track` window that finds a target comes first, then a `steer` window, then the state's own facing.
Turning turning_of(const TickContext& ctx, const Unit& unit, const MoveSettings& gait, bool moving) {
  const State& state = *gait.facing;
  const Unit* locked = unit.lock == UnitId::none ? nullptr : ctx.world.find(unit.lock);
  if (const StateWindow* track = gait.has_windows ? open_window(ctx, unit, WindowKind::track) : nullptr) {
    const auto is_ahead = [&](const Unit& other) {
      return is_within_arc(unit, other.position, track->half_arc) && can_see(ctx, unit, other);
    };
    const Unit* target = locked != nullptr ? locked : nearest_enemy(ctx, unit, lock_range_of(ctx, unit), is_ahead);
    if (target != nullptr) return toward_unit(ctx, unit, *target, track->turn);
  }
  if (const StateWindow* window = moving && gait.has_windows ? open_window(ctx, unit, WindowKind::steer) : nullptr)
    return {unit.bearing, window->turn};
  if (state.facing == Facing::aim) return {unit.input.aim_yaw, state.turn};
  if (state.facing == Facing::lock && locked != nullptr) return toward_unit(ctx, unit, *locked, state.turn);
  return {moving ? unit.bearing : unit.yaw, state.turn};
}

}  // namespace

Vec3 locomotion(const TickContext& ctx, Unit& unit) {
  UnitScratch& unit_scratch = ctx.scratch_of(unit);
  const MoveSettings gait = gait_of(ctx, unit);
  const bool in_control = unit.alive() && ctx.is_live && (gait.tags & stun_tag) == 0;
  const bool moving = in_control && unit.move_input != Vec3{};
  const Attributes& attributes = unit.attributes();
  if (ctx.type_of(unit).turning_radius) {
    const bool is_rooted = (gait.tags & root_tag) != 0;
    unit.stride = is_rooted ? Vec3{} : drive(ctx, unit, moving ? attributes.stride * gait.share : zero);
    return unit.stride * unit_scratch.pace;
  }
  const bool takes_cover = gait.has_windows && in_control && open_window(ctx, unit, WindowKind::cover) != nullptr;
  const std::optional<CoverWall> cover = takes_cover ? find_cover(ctx, unit) : std::nullopt;
  if (in_control) {
    Turning turning = turning_of(ctx, unit, gait, moving);
    if (cover && gait.facing->facing == Facing::move) turning.toward = heading(-cover->normal);
    if (turning.toward != unit.yaw) {
      const Angle most = turning.most * unit_scratch.pace;
      unit_scratch.path.turn = std::clamp(turn_between(unit.yaw, turning.toward), -most, most);
    }
    unit.yaw = wrapped(unit.yaw + unit_scratch.path.turn);
  }

  if ((gait.tags & root_tag) != 0) return unit.stride = {};
  Vec3 stride = moving ? flat(unit.move_input) * (attributes.stride * gait.share) : Vec3{};
  if (const auto& acceleration = unit.airborne ? attributes.air_acceleration : attributes.acceleration) {
    stride = unit.stride + limited(stride - unit.stride, *acceleration * unit_scratch.pace);
  }
  if (attributes.acceleration || attributes.air_acceleration) unit.stride = stride;
  const Vec3 step = unit_scratch.pace == one ? stride : stride * unit_scratch.pace;
  return cover ? step_in_cover(ctx, unit, *cover, step) : step;
}

Fixed ground_speed(const TickContext& ctx, const Unit& unit) {
  const Unit& mover = vehicle_of(ctx, unit);
  const Attributes& attributes = mover.attributes();
  if (attributes.acceleration || attributes.air_acceleration || ctx.type_of(mover).turning_radius)
    return length(mover.stride) * ctx.definitions.tick_rate;
  const MoveSettings gait = gait_of(ctx, mover);
  const bool can_steer = mover.alive() && mover.parent == UnitId::none && (gait.tags & (stun_tag | root_tag)) == 0;
  return can_steer ? length(mover.move_input) * Fixed::from(attributes.move_speed) * gait.share : zero;
}

}  // namespace riposte::sim
