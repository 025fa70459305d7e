#include "sim/movement/vehicles.hpp"

#include "sim/movement/slide_move.hpp"

namespace riposte::sim {
namespace {

/// Steered further round than this, a vehicle brakes and then reverses.
constexpr Angle reversing_turn = Angle::degrees(100);

/// An end that is no deeper in a wall than this is clear of it.
constexpr Fixed end_slack = millimetres(5);

/// How far walls keep each end of a long body from where it should be.
struct EndMisses {
  Vec3 front;
  Vec3 rear;

  Wide worst() const { return std::max(length_squared(front), length_squared(rear)); }
};

EndMisses misses_at(const TickContext& ctx, const Unit& unit, const Vec3& at, Angle yaw) {
  const Vec3 half = ctx.arena.on_plane(forward(yaw) * ctx.type_of(unit).half_span);
  const auto miss = [&](const Vec3& way) {
    return flat(slide_move(ctx.collision, at, way, ctx.body_of(unit), !unit.airborne) - at - way);
  };
  return {miss(half), miss(-half)};
}

bool is_clear(const EndMisses& misses) { return misses.worst() <= product(end_slack, end_slack); }

/// Returns what is still amiss.
EndMisses shift_clear(const TickContext& ctx, Unit& unit) {
  constexpr int most_shifts = 4;
  EndMisses misses = misses_at(ctx, unit, unit.position, unit.yaw);
  for (int i = 0; i < most_shifts && !is_clear(misses); ++i) {
    unit.position =
        slide_move(ctx.collision, unit.position, misses.front + misses.rear, ctx.body_of(unit), !unit.airborne);
    misses = misses_at(ctx, unit, unit.position, unit.yaw);
  }
  return misses;
}

}  // namespace

Vec3 drive(const TickContext& ctx, Unit& unit, Fixed top_stride) {
  if (unit.airborne) return unit.stride;
  const UnitType& type = ctx.type_of(unit);
  UnitScratch& unit_scratch = ctx.scratch_of(unit);
  const bool reverses = abs(turn_between(unit.yaw, unit.bearing)) > reversing_turn;
  const Fixed wanted = top_stride * length(unit.move_input) * (reverses ? -type.reverse : one);
  Fixed speed = wanted;
  if (const std::optional<Fixed>& acceleration = unit.attributes().acceleration) {
    const Fixed before = dot(unit.stride, forward(unit.yaw));
    speed = before + std::clamp(wanted - before, -*acceleration * unit_scratch.pace, *acceleration * unit_scratch.pace);
  }
  if (top_stride != zero && reverses == (speed < zero)) {
    const Fixed radius = type.turning_radius.value_or(one);
    const Angle most = from_radians(std::min(abs(speed) * unit_scratch.pace, radius) / radius);
    unit_scratch.path.turn =
        std::clamp(turn_between(reverses ? unit.yaw + half_turn : unit.yaw, unit.bearing), -most, most);
    unit.yaw = wrapped(unit.yaw + unit_scratch.path.turn);
  }
  return forward(unit.yaw) * speed;
}

bool place_long_body(const TickContext& ctx, Unit& unit) {
  if (ctx.type_of(unit).half_span == zero || !ctx.arena.has_obstacles()) return true;
  const Vec3 at = unit.position;
  const Angle yaw = unit.yaw;
  for (const std::int64_t degrees : {0, 45, -45, 90}) {
    unit.yaw = wrapped(yaw + Angle::degrees(degrees));
    if (is_clear(shift_clear(ctx, unit))) return true;
    unit.position = at;
  }
  unit.yaw = yaw;
  return false;
}

void fit_long_body(const TickContext& ctx, Unit& unit) {
  Path& path = ctx.scratch_of(unit).path;
  const bool is_still = unit.position == path.from && path.turn == Angle{};
  if (!ctx.arena.has_obstacles() || (is_still && !ctx.arena.solids.has_movers())) return;
  const Body body = ctx.body_of(unit);
  const EndMisses misses = shift_clear(ctx, unit);
  // One that began in a wall may get out of it.
  if (!is_clear(misses) && misses.worst() > misses_at(ctx, unit, path.from, path.from_yaw).worst()) {
    unit.position = slide_move(ctx.collision, unit.position, path.from - unit.position, body, !unit.airborne);
    unit.yaw = path.from_yaw;
    path.turn = {};
  }
  if (unit.position.y > ctx.collision.ground_under(unit.position, body) + contact_slack) unit.airborne = true;
  path.to = unit.position;
}

Vec3 nearest_ends(const TickContext& ctx, const Unit& unit, const Unit& other) {
  const Path& path = ctx.scratch_of(unit).path;
  const Path& other_path = ctx.scratch_of(other).path;
  const Vec3 ahead = forward(unit.yaw);
  const Vec3 other_ahead = forward(other.yaw);
  const Fixed span = ctx.type_of(unit).half_span;
  const Fixed other_span = ctx.type_of(other).half_span;
  const Vec3 apart = flat(path.from - other_path.from);
  // Each finds its nearest to the other's last point, and goes half way there so that they do not swap for ever.
  constexpr int rounds = 8;
  Fixed along;
  Fixed other_along;
  for (int i = 0; i < rounds; ++i) {
    const Fixed next = std::clamp(dot(other_ahead * other_along - apart, ahead), -span, span);
    const Fixed other_next = std::clamp(dot(ahead * along + apart, other_ahead), -other_span, other_span);
    along = other_span == zero ? next : (along + next) / 2;
    other_along = span == zero ? other_next : (other_along + other_next) / 2;
  }
  return ahead * along - other_ahead * other_along;
}

}  // namespace riposte::sim
