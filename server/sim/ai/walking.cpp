#include "sim/ai/controller.hpp"
#include "sim/combat/senses.hpp"
#include "sim/movement/movers.hpp"

namespace riposte::sim {
namespace {

constexpr Angle aim_tolerance = Angle::degrees(20);

/// It gives up on a link after this long.
constexpr Decimal crossing_seconds = Decimal::whole(4);

/// Pressed against an ally for this long, it squeezes past, and goes on doing so for this long after they are apart.
constexpr Decimal jam_seconds{5'000};
constexpr Decimal squeeze_seconds{2'000};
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
    if (ctx_.collision.ground_under(at, {body.radius / 2}, body.height) <= arena.kill_height) return false;
  }
  return true;
}

/// It steps round the nearest unit in its way other than its target, to the right if that is dead ahead. Where play is
/// held to a plane there is no way round, so it waits behind an ally. An ally that it cannot get round, it squeezes
/// past.
Vec3 AiController::round_bystanders(const Vec3& direction) {
  const Body body = ctx_.body_of(unit_);
  const Fixed radius = ctx_.type_of(unit_).radius;
  const bool is_on_plane = ctx_.arena.plane != Plane::none;
  const Vec3 right{direction.z, zero, -direction.x};
  std::optional<std::pair<Fixed, Fixed>> nearest;  // How far ahead it is, and how far to the right.
  bool is_jammed = false;
  ctx_.for_each_body_near(unit_.position, radius + personal_space, [&](const Unit& other) {
    const Vec3 offset = other.position - unit_.position;
    const Fixed apart = radius + ctx_.type_of(other).radius;
    if (&other == &unit_ || other.id == ai_.target || abs(offset.y) >= body.height ||
        !within(flat(offset), apart + personal_space))
      return;
    const bool is_ally = other.team == unit_.team;
    const bool gives_way = is_ally && other.ai.profile != AiIndex::none;
    if (gives_way && ai_.squeeze_left > 0) {
      is_jammed = true;
      return;
    }
    const std::pair place{dot(offset, direction), dot(offset, right)};
    if (place.first <= zero || abs(place.second) >= apart || (is_on_plane && !is_ally)) return;
    nearest = std::min(nearest.value_or(place), place);
    // Those that go the same way into a fight form a queue.
    const bool is_head_on = dot(forward(other.yaw), direction) < Fixed::ratio(-1, 4);
    is_jammed |= gives_way && !ctx_.is_on_open_floor && (is_head_on || (target_ == nullptr && !is_on_plane));
  });
  if (is_jammed && (ai_.squeeze_left > 0 || ++ai_.jammed >= ctx_.ticks(jam_seconds)))
    ai_.squeeze_left = ctx_.ticks(squeeze_seconds) + 1;
  if (!nearest) return direction;
  if (is_on_plane) return {};
  return rotated(direction, rotation(nearest->second > zero ? -sidestep : sidestep));
}

bool AiController::can_strike_from_here() const {
  if (ai_.unseen != 0) return false;
  if (opening_attacks().are_all_shots) return true;
  const Body body = ctx_.body_of(unit_);
  const Vec3 waist{.y = body.height / 2};
  const bool is_level =
      abs(target_->position.y - unit_.position.y) <= std::max(body.step, body.height * Fixed::ratio(2, 5));
  return (target_->airborne || is_level) && ctx_.collision.is_clear(unit_.position + waist, target_->position + waist);
}

void AiController::steer(const Vec3& direction, Fixed pace) {
  input_.move_x = static_cast<std::int32_t>((direction.x * pace).to_decimal().raw);
  input_.move_z = static_cast<std::int32_t>((direction.z * pace).to_decimal().raw);
}

/// It will not step to its death.
void AiController::walk(const Vec3& direction, Fixed pace) {
  if (!ctx_.arena.is_deadly() ||
      is_safe(direction * (ctx_.body_of(unit_).radius / 2 + unit_.attributes().stride * pace * 2)))
    steer(direction, pace);
}

void AiController::head_for(const Vec3& goal, Fixed pace) {
  // It stays on a lift that is taking it toward its goal, and then looks for a way from there.
  const Fixed rise = goal.y - unit_.position.y;
  if (abs(rise) > contact_slack && product(rise_to_come(ctx_, unit_), rise) > 0) {
    ai_.search_in = 0;
    ai_.has_detour = true;
    ai_.crossing = Crossing::walk;
    ai_.detour = unit_.position;
    return;
  }
  const Vec3 way = ctx_.arena.on_plane(flat((ai_.has_detour ? ai_.detour : goal) - unit_.position));
  const Fixed stride = unit_.attributes().stride * pace;
  const bool is_cornering = ai_.has_detour && within(way, stride + corner_slack + ctx_.body_of(unit_).radius / 4);
  if (is_cornering && ai_.crossing != Crossing::walk && !unit_.airborne) {
    ai_.crossing_left = ctx_.ticks(crossing_seconds);
    cross_link();
    return;
  }
  // On its last stride to a corner, it asks for the way on from there, unless there is none or it is resting.
  if (is_cornering && !ai_.has_no_path && ai_.search_in <= ctx_.ticks(search_seconds)) ai_.search_in = 0;
  if (ai_.search_in == 0 && !ctx_.is_on_open_floor) {
    const Vec3 corner{ai_.detour.x, unit_.position.y, ai_.detour.z};
    claim(ctx_.scratch.search_claims, {}, -ai_.search_wait, is_cornering ? corner : unit_.position, goal);
  }
  if (!is_cornering) return walk(round_bystanders(normalized(way)), pace);
  if (!within(way, corner_slack)) walk(normalized(way), pace * share_of(length(way).raw, stride.raw));
}

/// A place in the air stands for the ground under it.
bool AiController::is_at(const Vec3& place) const {
  const Body body = ctx_.body_of(unit_);
  const auto is_level = [&](Fixed height) { return abs(height - unit_.position.y) < body.height; };
  return within(ctx_.arena.on_plane(flat(place - unit_.position)), body.radius + unit_.attributes().stride) &&
         (is_level(place.y) || is_level(ctx_.collision.ground_under(place, body, body.step)));
}

/// Or near enough, or as near as it can turn.
bool AiController::is_facing_target() const {
  const State& state = ctx_.state_of(unit_);
  const bool follows_lock = state.facing == Facing::lock && unit_.lock == target_->id;
  return state.turn == Angle{} ||
         abs(turn_between(unit_.yaw, follows_lock ? heading(toward_) : wanted_yaw_)) <= aim_tolerance;
}

/// In a state that faces by aim or by a lock, that needs no step. From a resting state that cannot turn, a step may
/// lead to one that can.
void AiController::turn_to_target() {
  const State& state = ctx_.state_of(unit_);
  // An attack that is ready has been held back by its bearing, so near enough will not do.
  const bool is_content = is_facing_target() && (ai_.plan != Plan::attack || ai_.attack_in > 0);
  if (is_content || abs(turn_between(unit_.yaw, wanted_yaw_)) <= Angle::degrees(1) / 4) return;
  const auto steps_into_a_turn = [&](const Transition& row) {
    return row.trigger.kind == TriggerKind::move && row.target && ctx_.definitions.states[*row.target].turn != Angle{};
  };
  const bool is_resting = state.ending == Ending::loop && !state.slot;
  if (state.turn == Angle{} && !(is_resting && std::ranges::any_of(state.inputs, steps_into_a_turn))) return;
  if (state.facing == Facing::move || (state.facing == Facing::lock && unit_.lock != target_->id))
    walk(forward(wanted_yaw_), shuffle);
}

}  // namespace riposte::sim
