#include "sim/movement/bounces.hpp"

namespace riposte::sim {
namespace {

/// Metres a second. A slower rebound would rise by a few centimetres.
constexpr Fixed least_bounce = one;

/// A knockback that meets a wall at more of a slant than 60 degrees slides along it.
bool bounce_off_wall(Unit& unit, const Vec3& shortfall) {
  if (within(shortfall, millimetres(5))) return false;
  const Vec3 into = normalized(shortfall);
  const Vec3 rest = unit.knockback + shortfall;
  if (dot(normalized(rest), into) < one / 2) return false;
  unit.knockback = limited((rest - into * (dot(rest, into) * 2)) * unit.rebound, most_displacement);
  unit.knockback_left = std::max(1, unit.knockback_left);
  return true;
}

}  // namespace

void note_impact(const TickContext& ctx, Unit& unit, const Vec3& wanted, std::optional<Fixed> fall_speed) {
  if (unit.rebounds == 0 && !ctx.type_of(unit).is_hurt_by_falls()) return;
  Landing landing{ctx.place_of(unit), unit.machine.entries};
  if (fall_speed && *fall_speed > zero && !unit.airborne) {
    // It met the ground before the end of the tick, and so more slowly.
    const Fixed twice_gravity = ctx.definitions.gravity * (2 * std::int64_t{ctx.definitions.tick_rate});
    const Fixed speed = root(std::max<Wide>(
        0, product(*fall_speed, *fall_speed) - product(twice_gravity, std::max(zero, unit.position.y - wanted.y))));
    if (ctx.type_of(unit).is_hurt_by_falls() && twice_gravity > zero)
      landing.height = world_reach * share_of(product(speed, speed), product(twice_gravity, world_reach));
    if (unit.rebounds > 0 && speed * unit.rebound >= least_bounce) {
      unit.velocity_y = std::min(speed * unit.rebound, max_fall_speed);
      unit.airborne = true;
      landing.bounce = Surface::ground;
    }
  }
  if (!landing.bounce && unit.rebounds > 0 && unit.knockback_left > 0 &&
      bounce_off_wall(unit, flat(wanted - unit.position)))
    landing.bounce = Surface::wall;
  if (landing.bounce) --unit.rebounds;
  if (unit.rebounds == 0 || (!unit.airborne && unit.knockback_left == 0)) {
    unit.rebounds = 0;
    unit.rebound = zero;
  }
  if (landing.bounce || landing.height) ctx.scratch.landings.push_back(landing);
}

}  // namespace riposte::sim
