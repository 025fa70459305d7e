#include "sim/combat/open_windows.hpp"
#include "sim/movement/motion_curve.hpp"
#include "sim/movement/movement.hpp"

namespace riposte::sim {
namespace {

/// The share of a mantle's window that is spent rising. The rest carries the unit over the edge.
constexpr Fixed mantle_rise = Fixed::ratio(3, 5);

/// How much of an open window had passed before this tick, and has after it.
std::pair<Fixed, Fixed> shares_of(const Window& window, const Machine& machine) {
  const StateTime lasts = window.closes - window.opens();
  if (lasts == 0) return {zero, one};
  return {share_of(machine.before - window.opens(), lasts), share_of(machine.time - window.opens(), lasts)};
}

/// `way`, with its ground part cut short where the unit's body would come within `distance` of an enemy's.
Vec3 stopped_short(const TickContext& ctx, const Unit& unit, const Vec3& way, Fixed distance) {
  const Fixed whole = length(flat(way));
  if (whole == zero) return way;
  const Vec3 direction = flat(way) / whole;
  const UprightCapsule body = ctx.capsule_of(unit);
  Fixed allowed = whole;
  ctx.for_each_body_near(unit.position, whole + distance + body.radius, [&](const Unit& other) {
    const UprightCapsule theirs = ctx.capsule_of(other);
    const Vec3 offset = other.position - unit.position;
    const Fixed ahead = dot(offset, direction);
    if (other.team == unit.team || other.parent != UnitId::none || ahead <= zero || offset.y >= body.height ||
        -offset.y >= theirs.height)
      return;
    const Fixed apart = distance + body.radius + theirs.radius;
    const Wide spare = product(apart, apart) - length_squared(flat(offset) - direction * ahead);
    if (spare > 0) allowed = std::min(allowed, std::max(zero, ahead - root(spare)));
  });
  return allowed == whole ? way : direction * allowed + Vec3{.y = way.y};
}

/// Displacements are in the space that the unit had before the state's motions turned it.
Vec3 motions_step(const TickContext& ctx, Unit& unit, const Machine& machine) {
  const State& state = ctx.state_of(machine);
  if (state.motions.empty() || ctx.has_any(unit, root_tag)) return {};
  const Angle turned = turned_by(state, machine.before, ctx.definitions);
  const Rotation facing = rotation(unit.yaw - turned);
  const Angle turn = turned_by(state, machine.time, ctx.definitions) - turned;
  unit.yaw = wrapped(unit.yaw + turn);
  ctx.scratch_of(unit).path.turn = ctx.scratch_of(unit).path.turn + turn;
  Vec3 way;
  for (const Motion& motion : state.motions) {
    if (!motion.window.open_on(last_span(machine, state))) continue;
    const auto total_at = [&](Fixed share) { return displacement_of(motion, share, ctx.definitions); };
    // Each part is the difference of two totals, so the parts add up exactly.
    const auto [before, after] = shares_of(motion.window, machine);
    const Vec3 part = rotated(total_at(after) - total_at(before), facing);
    way += motion.stop_distance ? stopped_short(ctx, unit, part, *motion.stop_distance) : part;
    if (motion.holds_height) ctx.scratch_of(unit).holds_height = true;
  }
  return way;
}

/// Each tick takes its share of what is left, so a step or a push on the way does not change where it ends.
Vec3 mantle_step(const TickContext& ctx, const Unit& unit) {
  const StateWindow* mantle = unit.mantles ? open_window(ctx, unit, WindowKind::mantle) : nullptr;
  if (mantle == nullptr) return {};
  ctx.scratch_of(unit).holds_height = true;
  const auto [before, after] = shares_of(mantle->window, unit.machine);
  const auto part = [from = before, to = after](Fixed begins, Fixed ends) {
    const Fixed done = std::max(from, begins);
    return share_of((to - done).raw, (ends - done).raw);
  };
  const Vec3 left = unit.ledge - unit.position;
  return flat(left) * part(mantle_rise, one) + Vec3{.y = left.y * part(zero, mantle_rise)};
}

/// It starts fast and slows evenly to rest, and waits out any hit-stop.
Vec3 knockback_step(const TickContext& ctx, Unit& unit) {
  if (unit.knockback_left == 0 || ctx.scratch_of(unit).is_in_hit_stop) return {};
  Vec3 part = unit.knockback * Fixed::ratio(2, std::int64_t{unit.knockback_left} + 1);
  if (!unit.time.skips) --unit.knockback_left;
  if (unit.time.lag != zero && unit.knockback_left > 0) part = part * (one - unit.time.lag);
  unit.knockback = unit.knockback - part;
  return part;
}

}  // namespace

Vec3 root_motion(const TickContext& ctx, Unit& unit) {
  Vec3 way = knockback_step(ctx, unit);
  for_each_pass(ctx, unit, [&](const Machine& machine) {
    if (machine.stopped || machine.before == ctx.state_of(machine).end) return;
    way += motions_step(ctx, unit, machine);
    if (&machine == &unit.machine) way += mantle_step(ctx, unit);
  });
  return way;
}

}  // namespace riposte::sim
