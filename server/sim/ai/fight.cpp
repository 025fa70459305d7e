#include <algorithm>
#include <utility>

#include "sim/ai/controller.hpp"
#include "sim/fsm/machine.hpp"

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

/// How long it holds the button of an attack that has no charge to build.
constexpr Decimal hold_seconds{5'000};

}  // namespace

void AiController::fight() {
  const Vec3 offset = flat(target_->position - unit_.position);
  const Fixed apart = length(offset);
  toward_ = apart == zero ? forward(unit_.yaw) : offset / apart;
  distance_ = apart - ctx_.type_of(*target_).radius;
  input_.aim_yaw = heading(toward_);
  attack_ = find_attack();
  if (ai_.plan_left == 0) ai_.plan = Plan::none;

  if (ai_.plan == Plan::rule) return follow_rule(profile_.rules[ai_.rule], false);
  if (answer_threat() || pick_rule() || follow_up()) return;
  if (ai_.plan == Plan::none) choose_plan();
  if (ai_.plan == Plan::attack) return press_attack();
  const int circling = ai_.plan == Plan::circle_left ? -1 : 1;
  keep_distance(profile_.spacing.value_or(opening_attacks().closest_range), ai_.plan == Plan::stand_off ? 0 : circling);
}

void AiController::set_plan(Plan plan, Ticks lasts) {
  ai_.plan = plan;
  ai_.plan_left = lasts;
}

const Machine* AiController::find_attack() const {
  for (const Machine& machine : machines_of(std::as_const(unit_))) {
    if (reach_of(machine) > zero) return &machine;
  }
  return nullptr;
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
  const bool is_near = distance_ <= profile_.spacing.value_or(range) + queue_margin + spacing_slack;
  if (is_near && !has_attack_token()) return keep_distance(profile_.spacing.value_or(range) + queue_margin, 0);
  if (!can_strike_from_here()) {
    head_for(target_->position, one);
    // With no better place to be had, it tries from where it is.
    if (!ai_.has_no_path || ai_.unseen > 0 || distance_ > range) return;
    input_.move_x = input_.move_z = 0;
  }
  const bool may_attack = ai_.attack_in == 0 && is_allowed(AiPermission::attack);
  if (distance_ <= range) {
    if (!turn_to_target() && may_attack) try_attack();
    return;
  }
  // It is out of some attack's range, but may be within another's.
  const bool is_facing = dot(forward(unit_.yaw), toward_) > Fixed::ratio(9, 10);
  if (!(may_attack && is_facing && (is_near || ctx_.definitions.max_attackers == 0) && try_attack()))
    head_for(target_->position, one);
}

void AiController::keep_distance(Fixed spacing, int circling) {
  const bool is_walking = unit_.move_input != Vec3{} && circling == 0;
  if (ai_.unseen > 0 || distance_ > spacing + (is_walking ? zero : spacing_slack))
    return head_for(target_->position, one);
  const bool is_crowding = profile_.spacing && distance_ < spacing - spacing_slack;
  if (circling != 0 && is_allowed(AiPermission::circle)) {
    walk(rotated(toward_, rotation(Angle::degrees(circling * std::int64_t{is_crowding ? 125 : 85}))), circle_pace);
  } else if (is_crowding && ctx_.state_of(unit_).facing != Facing::move) {
    walk(-toward_, circle_pace);
  } else {
    turn_to_target();
  }
}

/// Presses one of the attacks that it could begin on this tick and that has its target in range.
bool AiController::try_attack() {
  Buttons choices = 0;
  for (const Machine& machine : machines_of(std::as_const(unit_))) {
    for (const Transition& row : ctx_.state_of(machine).inputs) {
      const auto range = attack_range(row, unit_, ctx_.definitions);
      if (!range || !row.target || distance_ > *range || !can_take(ctx_, unit_, machine, row)) continue;
      if (is_safe(rotated(ctx_.definitions.states[*row.target].root_motion, rotation(input_.aim_yaw))))
        choices |= 1U << row.trigger.subject;
    }
  }
  choices &= profile_.attack_buttons;
  if (choices == 0) return false;
  for (auto skip = roll(std::popcount(choices)); skip > 0; --skip) choices &= choices - 1;
  const Buttons button = 1U << std::countr_zero(choices);
  input_.pressed |= button;
  if (const Transition* row = row_for(button); row != nullptr && row->trigger.kind == TriggerKind::hold) {
    const Ticks charge_time = ctx_.definitions.skills[skill_at_hand()].charge_time;
    ai_.holding = button;
    ai_.hold_left = charge_time > 0 ? charge_time : ctx_.ticks(hold_seconds);
  }
  ai_.attack_in = about(profile_.attack_pause);
  use_turn();
  set_plan(Plan::none, 0);
  return true;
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

const OpeningAttacks& AiController::opening_attacks() const {
  std::optional<OpeningAttacks>& known = unit_.derived.opening_attacks;
  if (known && known->buttons == profile_.attack_buttons) return *known;
  constexpr Fixed unset = world_reach;
  Fixed shortest = unset;
  int shots = 0;
  int blades = 0;
  for_each_opening(unit_, ctx_.definitions, [&](const Transition& row, Fixed range) {
    if ((profile_.attack_buttons >> row.trigger.subject & 1) == 0) return;
    shortest = std::min(shortest, range);
    ++(ctx_.definitions.states[row.target.value_or(StateIndex{})].reach > zero ? blades : shots);
  });
  return known.emplace(
      OpeningAttacks{profile_.attack_buttons,
                     std::max(shortest == unset ? zero : shortest, ctx_.type_of(unit_).radius + millimetres(100)),
                     shots > 0 && blades == 0});
}

}  // namespace riposte::sim
