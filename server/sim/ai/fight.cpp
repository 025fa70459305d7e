#include <algorithm>
#include <utility>

#include "sim/ai/controller.hpp"
#include "sim/combat/senses.hpp"

namespace riposte::sim {
namespace {

/// It stands off or circles for this long, and up to as long again, before it thinks again.
constexpr Decimal plan_seconds{4'000};
/// How much further off than usual it stays while it waits for an attack token, to leave room for those with one.
constexpr Fixed queue_margin = millimetres(1500);
/// It makes for its spacing once it is this far out, so that it does not start and stop on every tick.
constexpr Fixed spacing_slack = millimetres(400);
constexpr Fixed circle_pace = Fixed::ratio(1, 2);

/// What is left of a turn that is being used: enough to last into the next tick, and no good for a new attack.
constexpr Ticks used_token = 2;

/// A target that moves faster than this, in metres a second, has blinked or been thrown, and is not led.
constexpr Fixed fastest_led = Fixed::whole(30);

}  // namespace

void AiController::fight() {
  const Vec3 offset = flat(target_->position - unit_.position);
  const Fixed apart = length(offset);
  toward_ = apart == zero ? forward(unit_.yaw) : offset / apart;
  distance_ = apart - ctx_.type_of(*target_).radius;
  const Vec3 step = flat(target_->position) - ai_.target_was;
  if (step != Vec3{} && within(step, fastest_led / ctx_.definitions.tick_rate))
    drift_ = step * (Fixed::from(profile_.lead) / 100);
  const OpeningAttacks& openings = opening_attacks();
  const Vec3 ahead = openings.are_all_shots ? offset + lead_for(ctx_.definitions.skills[openings.shot])
                                            : offset_after(openings.wind_up, Decimal::scale);
  // One that is coming at it is not met behind its own back.
  wanted_yaw_ = wrapped(heading(exact_dot(ahead, toward_) > 0 ? ahead : toward_) - openings.bearing);
  input_.aim_yaw = wanted_yaw_;
  attack_ = find_attack();
  if (ai_.plan_left == 0) ai_.plan = Plan::none;

  if (ai_.plan == Plan::rule) return follow_rule(profile_.rules[ai_.rule], false);
  if (answer_threat() || pick_rule() || follow_up() || take_cover() || seek_vantage()) return;
  if (ai_.plan == Plan::none) choose_plan();
  if (ai_.plan == Plan::attack) return press_attack();
  const int circling = ai_.plan == Plan::circle_left ? -1 : 1;
  keep_distance(profile_.spacing.value_or(opening_attacks().closest_range), ai_.plan == Plan::stand_off ? 0 : circling);
}

void AiController::set_plan(Plan plan, Ticks lasts) {
  ai_.plan = plan;
  ai_.plan_left = lasts;
}

/// True while it is in an attack of its own. Once in each, at the first chance, it may go on to another.
bool AiController::follow_up() {
  if (attack_ == nullptr) return false;
  use_turn();
  if (attack_->layer > 0 && profile_.spacing) keep_distance(*profile_.spacing, 0);
  if (ai_.chained == entry_of(*attack_) || !is_allowed(AiPermission::attack) || profile_.combo.raw == 0) return true;
  const Input before = input_;
  if (try_attack()) {
    ai_.chained = entry_of(*attack_);
    if (chance(profile_.combo)) return true;
    input_ = before;
    ai_.holding = 0;
  }
  return true;
}

void AiController::choose_plan() {
  if (ai_.attack_in == 0 && chance(profile_.attack_first))
    return set_plan(Plan::attack, ctx_.ticks(attack_token_seconds));
  const Ticks lasts = about(ctx_.ticks(plan_seconds));
  if (!is_allowed(AiPermission::circle) || !chance(profile_.circle))
    return set_plan(Plan::stand_off, ai_.attack_in > 0 ? std::min(lasts, ai_.attack_in) : lasts);
  set_plan(roll(2) == 0 ? Plan::circle_left : Plan::circle_right, lasts);
}

void AiController::press_attack() {
  const Fixed range = opening_attacks().closest_range;
  const bool is_near = distance_ <= std::max(range, profile_.spacing.value_or(range) + queue_margin + spacing_slack);
  if (is_near && !has_attack_token()) return keep_distance(profile_.spacing.value_or(range) + queue_margin, 0);
  if (!can_strike_from_here()) {
    head_for(target_->position, one);
    // With no better place to be had, it tries from where it is.
    if (!ai_.has_no_path || ai_.unseen > 0 || distance_ > range) return;
    input_.move_x = input_.move_z = 0;
    const Fixed rise = target_->position.y - unit_.position.y;
    if (std::max(rise - ctx_.body_of(unit_).height, -rise - ctx_.body_of(*target_).height) > range) return;
  }
  const bool may_attack = ai_.attack_in == 0 && is_allowed(AiPermission::attack);
  const bool has_turn = is_near || ctx_.definitions.max_attackers == 0;
  if (may_attack && has_turn && try_attack(true)) return;
  if (ally_in_line_ != nullptr) {
    const bool is_on_right = cross(toward_, ally_in_line_->position - unit_.position).y > zero;
    return walk(ctx_.arena.on_plane(rotated(toward_, rotation(is_on_right ? -quarter_turn : quarter_turn))), one);
  }
  const Fixed coming = length(offset_after(opening_attacks().wind_up, Decimal::scale)) - ctx_.type_of(*target_).radius;
  // Some attacks begin only from a stand.
  const bool can_get_nearer = distance_ > ctx_.type_of(unit_).radius + at_its_heels / 2;
  if (is_shot_walled_ || (std::max(distance_, coming) > range && can_get_nearer))
    return head_for(target_->position, one);
  turn_to_target();
}

void AiController::keep_distance(Fixed spacing, int circling) {
  const bool is_walking = unit_.move_input != Vec3{} && circling == 0;
  // Nearer to a target that is high above it, the edge that the target stands on would be in the way.
  const bool keeps_line = target_->position.y - unit_.position.y > ctx_.body_of(unit_).height &&
                          opening_attacks().are_all_shots && distance_ <= opening_attacks().closest_range &&
                          has_line_from(unit_.position) && !has_line_from(unit_.position + toward_);
  if (keeps_line) return turn_to_target();
  if (ai_.unseen > 0 || distance_ > spacing + (is_walking ? zero : spacing_slack))
    return head_for(target_->position, one);
  const bool is_crowding = profile_.spacing && distance_ < spacing - spacing_slack;
  if (circling != 0 && is_allowed(AiPermission::circle)) {
    walk(rotated(toward_, rotation(Angle::degrees(circling * std::int64_t{is_crowding ? 125 : 85}))), circle_pace);
  } else if (is_crowding && ctx_.state_of(unit_).facing != Facing::move) {
    // It does not back off to where its target has cover.
    const Vec3 behind = chest_of(ctx_, unit_) - toward_ * spacing_slack;
    if (!ctx_.arena.has_obstacles() || ctx_.collision.is_clear(behind, chest_of(ctx_, *target_)))
      walk(-toward_, circle_pace);
  } else {
    turn_to_target();
  }
}

/// Whether the limit on attackers lets it attack. If not, it asks to for the next tick. A boss waits for no one.
bool AiController::has_attack_token() {
  if (ctx_.definitions.max_attackers == 0 || ctx_.type_of(unit_).kind == UnitKind::boss) return true;
  if (ai_.attack_token_left == 0) claim(ctx_.scratch.attack_token_claims, ai_.target, -ai_.attack_token_wait);
  return ai_.attack_token_left > used_token;
}

/// Called on each tick of an attack, it keeps the turn until just after.
void AiController::use_turn() {
  if (ai_.attack_token_left > 0) ai_.attack_token_left = used_token;
}

}  // namespace riposte::sim
