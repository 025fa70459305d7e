#include <algorithm>
#include <utility>

#include "sim/ai/controller.hpp"
#include "sim/fsm/machine.hpp"

namespace riposte::sim {
namespace {

/// It stands off or circles for this long, and up to as long again, before it thinks again.
constexpr Decimal plan_seconds{4'000};
/// How much further off than usual it stays while it waits its turn, to leave room for those who have one.
constexpr Fixed queue_margin = millimetres(1500);
/// It makes for its spacing once it is this far out, so that it does not start and stop on every tick.
constexpr Fixed spacing_slack = millimetres(400);
constexpr Fixed circle_pace = Fixed::ratio(1, 2);

/// What is left of a turn that is being used: enough to last into the next tick, and no good for a new attack.
constexpr Ticks used_turn = 2;

/// How long it holds the button of an attack that has no charge to build.
constexpr Decimal hold_seconds{5'000};

}  // namespace

void Thinker::fight() {
  const Vec3 offset = flat(target_->position - unit_.position);
  const Fixed apart = length(offset);
  toward_ = apart == zero ? forward(unit_.yaw) : offset / apart;
  distance_ = apart - turn_.type_of(*target_).radius;
  input_.aim_yaw = heading(toward_);
  attack_ = find_attack();
  if (mind_.plan_left == 0) mind_.plan = Plan::none;

  if (mind_.plan == Plan::rule) return follow_rule(ai_.rules[mind_.rule], false);
  if (answer_threat() || pick_rule() || follow_up()) return;
  if (mind_.plan == Plan::none) choose_plan();
  if (mind_.plan == Plan::attack) return press_attack();
  const int circling = mind_.plan == Plan::circle_left ? -1 : 1;
  keep_distance(ai_.spacing.value_or(openings().closest_range), mind_.plan == Plan::stand_off ? 0 : circling);
}

void Thinker::set_plan(Plan plan, Ticks lasts) {
  mind_.plan = plan;
  mind_.plan_left = lasts;
}

const Machine* Thinker::find_attack() const {
  for (const Machine& machine : machines_of(std::as_const(unit_))) {
    if (reach_of(machine) > zero) return &machine;
  }
  return nullptr;
}

/// True while it is in an attack of its own. Once in each, at the first chance, it may go on to another.
bool Thinker::follow_up() {
  if (attack_ == nullptr) return false;
  use_turn();
  if (attack_->layer > 0 && ai_.spacing) keep_distance(*ai_.spacing, 0);
  if (mind_.chained == entry_of(*attack_) || !is_allowed(Licence::attack) || ai_.combo.raw == 0) return true;
  const Input before = input_;
  if (try_attack()) {
    mind_.chained = entry_of(*attack_);
    if (chance(ai_.combo)) return true;
    input_ = before;
    mind_.holding = 0;
  }
  return true;
}

void Thinker::choose_plan() {
  if (mind_.attack_in == 0 && chance(ai_.attack_first)) return set_plan(Plan::attack, turn_.ticks(turn_seconds));
  const Ticks lasts = about(turn_.ticks(plan_seconds));
  if (!is_allowed(Licence::circle) || !chance(ai_.circle))
    return set_plan(Plan::stand_off, mind_.attack_in > 0 ? std::min(lasts, mind_.attack_in) : lasts);
  set_plan(roll(2) == 0 ? Plan::circle_left : Plan::circle_right, lasts);
}

void Thinker::press_attack() {
  const Fixed range = openings().closest_range;
  const bool is_near = distance_ <= ai_.spacing.value_or(range) + queue_margin + spacing_slack;
  if (is_near && !has_turn()) return keep_distance(ai_.spacing.value_or(range) + queue_margin, 0);
  if (!can_strike_from_here()) {
    head_for(target_->position, one);
    // With no better place to be had, it tries from where it is.
    if (!mind_.is_cut_off || mind_.unseen > 0 || distance_ > range) return;
    input_.move_x = input_.move_z = 0;
  }
  const bool may_attack = mind_.attack_in == 0 && is_allowed(Licence::attack);
  if (distance_ <= range) {
    if (!turn_to_target() && may_attack) try_attack();
    return;
  }
  // It is out of some attack's range, but may be within another's.
  const bool is_facing = dot(forward(unit_.yaw), toward_) > Fixed::ratio(9, 10);
  if (!(may_attack && is_facing && (is_near || turn_.definitions.max_attackers == 0) && try_attack()))
    head_for(target_->position, one);
}

void Thinker::keep_distance(Fixed spacing, int circling) {
  const bool is_walking = unit_.steer != Vec3{} && circling == 0;
  if (mind_.unseen > 0 || distance_ > spacing + (is_walking ? zero : spacing_slack))
    return head_for(target_->position, one);
  const bool is_crowding = ai_.spacing && distance_ < spacing - spacing_slack;
  if (circling != 0 && is_allowed(Licence::circle)) {
    walk(rotated(toward_, rotation(Angle::degrees(circling * std::int64_t{is_crowding ? 125 : 85}))), circle_pace);
  } else if (is_crowding && turn_.state_of(unit_).facing != Facing::move) {
    walk(-toward_, circle_pace);
  } else {
    turn_to_target();
  }
}

/// Presses one of the attacks that it could begin on this tick and that has its target in range.
bool Thinker::try_attack() {
  Buttons choices = 0;
  for (const Machine& machine : machines_of(std::as_const(unit_))) {
    for (const Transition& row : turn_.state_of(machine).inputs) {
      const auto range = attack_range(row, unit_, turn_.definitions);
      if (!range || !row.target || distance_ > *range || !can_take(turn_, unit_, machine, row)) continue;
      if (is_safe(rotated(turn_.definitions.states[*row.target].carry, rotation(input_.aim_yaw))))
        choices |= 1U << row.trigger.subject;
    }
  }
  choices &= ai_.attack_buttons;
  if (choices == 0) return false;
  for (auto skip = roll(std::popcount(choices)); skip > 0; --skip) choices &= choices - 1;
  const Buttons button = 1U << std::countr_zero(choices);
  input_.pressed |= button;
  if (const Transition* row = row_for(button); row != nullptr && row->trigger.kind == TriggerKind::hold) {
    const Ticks charge_time = turn_.definitions.skills[skill_at_hand()].charge_time;
    mind_.holding = button;
    mind_.hold_left = charge_time > 0 ? charge_time : turn_.ticks(hold_seconds);
  }
  mind_.attack_in = about(ai_.attack_pause);
  use_turn();
  set_plan(Plan::none, 0);
  return true;
}

/// Whether the limit on attackers lets it attack. If not, it asks to for the next tick. A boss waits for no one.
bool Thinker::has_turn() {
  if (turn_.definitions.max_attackers == 0 || turn_.type_of(unit_).kind == UnitKind::boss) return true;
  if (mind_.turn_left == 0) claim(turn_.scratch.turn_claims, mind_.target, -mind_.turn_wait);
  return mind_.turn_left > used_turn;
}

/// Called on each tick of an attack, it keeps the turn until just after.
void Thinker::use_turn() {
  if (mind_.turn_left > 0) mind_.turn_left = used_turn;
}

const Openings& Thinker::openings() const {
  std::optional<Openings>& known = unit_.traits.openings;
  if (known && known->buttons == ai_.attack_buttons) return *known;
  constexpr Fixed unset = world_reach;
  Fixed shortest = unset;
  int shots = 0;
  int blades = 0;
  for_each_opening(unit_, turn_.definitions, [&](const Transition& row, Fixed range) {
    if ((ai_.attack_buttons >> row.trigger.subject & 1) == 0) return;
    shortest = std::min(shortest, range);
    ++(turn_.definitions.states[row.target.value_or(StateIndex{})].reach > zero ? blades : shots);
  });
  return known.emplace(Openings{
      ai_.attack_buttons, std::max(shortest == unset ? zero : shortest, turn_.type_of(unit_).radius + millimetres(100)),
      shots > 0 && blades == 0});
}

}  // namespace riposte::sim
