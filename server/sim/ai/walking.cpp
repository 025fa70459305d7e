#include "sim/ai/controller.hpp"
#include "sim/combat/senses.hpp"

namespace riposte::sim {
namespace {

constexpr Angle aim_tolerance = Angle::degrees(20);
/// The share of full speed at which it shuffles round to face a target that is already close.
constexpr Fixed shuffle = Fixed::ratio(1, 10);
/// It is at a corner of its way when it is this near.
constexpr Fixed corner_slack = millimetres(20);
/// It starts to step round another unit at this gap, and by this much.
constexpr Fixed personal_space = millimetres(300);
constexpr Angle sidestep = Angle::degrees(60);

}  // namespace

/// Whether it would have ground under it, all along `way`, that is not deadly.
bool AiController::is_safe(const Vec3& way) const {
  const Arena& arena = ctx_.arena;
  if (!arena.is_deadly() || unit_.airborne || flat(way) == Vec3{}) return true;
  const Body body = ctx_.body_of(unit_);
  constexpr std::int64_t probes = 4;
  for (std::int64_t i = 1; i <= probes; ++i) {
    const Vec3 at = arena.on_plane(unit_.position + flat(way) * Fixed::ratio(i, probes));
    if (arena.ground_under(at, {body.radius / 2}, body.height) <= arena.kill_height) return false;
  }
  return true;
}

/// It steps round the nearest unit in its way other than its target, to the right if that is dead ahead. Where play is
/// held to a plane there is no way round, so it waits behind an ally.
Vec3 AiController::round_bystanders(const Vec3& direction) const {
  const Body body = ctx_.body_of(unit_);
  const Fixed radius = ctx_.type_of(unit_).radius;
  const Vec3 right{direction.z, zero, -direction.x};
  std::optional<std::pair<Fixed, Fixed>> nearest;  // How far ahead it is, and how far to the right.
  ctx_.for_each_body_near(unit_.position, radius + personal_space, [&](const Unit& other) {
    const Vec3 offset = other.position - unit_.position;
    const Fixed apart = radius + ctx_.type_of(other).radius;
    const std::pair place{dot(offset, direction), dot(offset, right)};
    if (other.id == ai_.target || place.first <= zero || abs(place.second) >= apart || abs(offset.y) >= body.height)
      return;
    if (ctx_.arena.plane != Plane::none && other.team != unit_.team) return;
    if (within(flat(offset), apart + personal_space)) nearest = std::min(nearest.value_or(place), place);
  });
  if (!nearest) return direction;
  if (ctx_.arena.plane != Plane::none) return {};
  return rotated(direction, rotation(nearest->second > zero ? -sidestep : sidestep));
}

bool AiController::can_strike_from_here() const {
  const Body body = ctx_.body_of(unit_);
  const Vec3 waist{.y = body.height / 2};
  return ai_.unseen == 0 &&
         (target_->airborne || is_level(target_->position.y - unit_.position.y, body) ||
          opening_attacks().are_all_shots) &&
         ctx_.arena.is_clear(unit_.position + waist, target_->position + waist);
}

/// It will not step to its death.
void AiController::walk(const Vec3& direction, Fixed pace) {
  if (!is_safe(direction * (ctx_.body_of(unit_).radius / 2 + unit_.attributes().stride * pace * 2))) return;
  input_.move_x = static_cast<std::int32_t>((direction.x * pace).to_decimal().raw);
  input_.move_z = static_cast<std::int32_t>((direction.z * pace).to_decimal().raw);
}

void AiController::head_for(const Vec3& goal, Fixed pace) {
  const Vec3 way = ctx_.arena.on_plane(flat((ai_.has_detour ? ai_.detour : goal) - unit_.position));
  const Fixed stride = unit_.attributes().stride * pace;
  // On its last stride to a corner, it asks for the way on from there, unless it is resting from a long search.
  const bool is_cornering = ai_.has_detour && within(way, stride + corner_slack);
  if (is_cornering && ai_.search_in <= ctx_.ticks(search_seconds)) ai_.search_in = 0;
  if (ai_.search_in == 0 && !ctx_.is_on_open_floor) {
    claim(ctx_.scratch.search_claims, {}, -ai_.search_wait, is_cornering ? ai_.detour : unit_.position, goal);
  }
  if (!is_cornering) return walk(round_bystanders(normalized(way)), pace);
  if (!within(way, corner_slack)) walk(normalized(way), pace * share_of(length(way).raw, stride.raw));
}

bool AiController::is_at(const Vec3& place) const {
  const Body body = ctx_.body_of(unit_);
  return within(ctx_.arena.on_plane(flat(place - unit_.position)), body.radius + unit_.attributes().stride) &&
         abs(place.y - unit_.position.y) < body.height;
}

/// Whether it still has to, and can. In a state that faces by aim or by a lock, that needs no step.
bool AiController::turn_to_target() {
  const State& state = ctx_.state_of(unit_);
  if (state.turn == Angle{} || is_within_arc(unit_, target_->position, aim_tolerance)) return false;
  if (state.facing == Facing::move || (state.facing == Facing::lock && unit_.lock != target_->id))
    walk(toward_, shuffle);
  return true;
}

}  // namespace riposte::sim
