#include <bit>

#include "sim/ai/controller.hpp"
#include "sim/fsm/machine.hpp"

namespace riposte::sim {
namespace {

/// How long it holds the button of an attack that has no charge to build.
constexpr Decimal hold_seconds{5'000};

/// It swings at a target that will be within this share of its reach, if that is in range now.
constexpr Fixed most_of_reach = Fixed::ratio(9, 10);

/// It never allows for more seconds of a target's movement.
constexpr std::int64_t longest_wind_up = 3;

constexpr Bearings straight_ahead = bearings_round({}, Angle::degrees(10));

/// Half the angle that something of this radius takes up.
Angle half_angle_of(Fixed radius, const Vec3& offset) {
  return within(offset, radius) ? half_turn : angle_of(radius, root(length_squared(offset) - product(radius, radius)));
}

/// The middle of the first run of sectors.
Angle middle_of(Bearings bearings) {
  const int first = std::countr_zero(bearings);
  return Angle{full_turn.raw * (2 * first + std::countr_one(bearings >> first) - 1)} / 64;
}

}  // namespace

const Machine* AiController::find_attack() const {
  for (const Machine& machine : machines_of(std::as_const(unit_))) {
    if (reach_of(machine) > zero) return &machine;
  }
  return nullptr;
}

const OpeningAttacks& AiController::opening_attacks() const {
  std::optional<OpeningAttacks>& known = unit_.derived.opening_attacks;
  if (known && known->buttons == profile_.attack_buttons) return *known;
  OpeningAttacks found{profile_.attack_buttons, world_reach};
  Bearings bearings = 0;
  for_each_opening(unit_, ctx_.definitions, [&](const Transition& row, Fixed range) {
    if ((profile_.attack_buttons >> row.trigger.subject & 1) == 0) return;
    const State& state = ctx_.definitions.states[row.target.value_or(StateIndex{})];
    found.closest_range = std::min(found.closest_range, range);
    if (state.reach == zero) {
      if (found.shot == SkillIndex::none) found.shot = skill_in(unit_, state.slot)->skill;
      return;
    }
    const StateTime wind_up = state.wind_up * Decimal::scale / speed_in(unit_.attributes(), state);
    found.wind_up = bearings == 0 ? wind_up : std::min(found.wind_up, wind_up);
    bearings |= state.bearings;
  });
  found.closest_range = std::max(found.closest_range == world_reach ? zero : found.closest_range,
                                 ctx_.type_of(unit_).radius + at_its_heels);
  found.are_all_shots = found.shot != SkillIndex::none && bearings == 0;
  if (found.shot == SkillIndex::none && bearings != 0 && (bearings & straight_ahead) == 0)
    found.bearing = middle_of(bearings);
  return known.emplace(found);
}

/// To where its target will be, on the ground.
Vec3 AiController::offset_after(StateTime wind_up, StateTime speed) const {
  const Vec3 offset = flat(target_->position - unit_.position);
  if (drift_ == Vec3{}) return offset;
  return offset + drift_ * Fixed::whole(std::min(wind_up / speed, longest_wind_up * ctx_.definitions.tick_rate));
}

bool AiController::is_in_range(const State& state, Fixed range) const {
  if (drift_ == Vec3{} || state.reach == zero) return distance_ <= range;
  const Fixed coming =
      length(offset_after(state.wind_up, speed_in(unit_.attributes(), state))) - ctx_.type_of(*target_).radius;
  return distance_ <= range && (coming <= std::max(range, state.reach * most_of_reach) ||
                                distance_ <= ctx_.type_of(unit_).radius + at_its_heels);
}

/// Whether the attack can reach its target's bearing. One that reaches straight ahead may also wait until it is facing.
bool AiController::is_in_line(const State& state, const Skill& skill, bool needs_facing) const {
  const bool is_blade = state.reach > zero;
  if (needs_facing && (!is_blade || (state.bearings & straight_ahead) != 0) && !is_facing_target()) return false;
  const auto tracks = [](const StateWindow& window) { return window.kind == WindowKind::track; };
  const bool turns =
      std::ranges::any_of(state.windows, tracks) || (state.turn > Angle{} && state.facing != Facing::move);
  const Vec3 offset = flat(target_->position - unit_.position);
  if (is_blade) {
    // Turning brings its target to the front.
    if (turns)
      return (state.bearings & straight_ahead) != 0 ||
             (state.bearings & bearings_round(heading(offset) - unit_.yaw, {})) != 0;
    const Vec3 coming = offset_after(state.wind_up, speed_in(unit_.attributes(), state));
    const Vec3 at = exact_dot(coming, offset) > 0 ? coming : offset;
    const Angle half_width = half_angle_of(ctx_.type_of(*target_).radius / 2, at);
    return (state.bearings & bearings_round(heading(at) - unit_.yaw, half_width)) != 0;
  }
  if (skill.targeting != Targeting::forward || skill.shots.empty() || turns) return true;
  // A shot that goes where it faces must face well, if it can. A lock turns it to its target, and not ahead of that.
  const ProjectileType& type = ctx_.definitions.projectiles[skill.shots.front().projectile];
  const bool follows_lock = ctx_.state_of(unit_).facing == Facing::lock && unit_.lock == target_->id;
  const Angle off = turn_between(unit_.yaw, heading(follows_lock ? offset : offset + lead_for(skill)));
  return type.turn > Angle{} ||
         abs(off) <= half_angle_of(ctx_.type_of(*target_).radius + type.radius, offset) + skill.shots.front().fan / 2;
}

/// Presses one of the attacks that it could begin on this tick, and that would land.
bool AiController::try_attack(bool needs_facing) {
  Buttons choices = 0;
  for (const Machine& machine : machines_of(std::as_const(unit_))) {
    for (const Transition& row : ctx_.state_of(machine).inputs) {
      const auto range = attack_range(row, unit_, ctx_.definitions);
      if (!range || !row.target || (profile_.attack_buttons >> row.trigger.subject & 1) == 0) continue;
      const State& state = ctx_.definitions.states[*row.target];
      const Skill& skill = ctx_.definitions.skills[skill_in(unit_, state.slot)->skill];
      if (is_in_range(state, *range) && can_take(ctx_, unit_, machine, row) && is_in_line(state, skill, needs_facing) &&
          is_safe(state, input_.aim_yaw) && (state.reach > zero || may_shoot(skill)))
        choices |= 1U << row.trigger.subject;
    }
  }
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
  ai_.held_fire = 0;
  use_turn();
  set_plan(Plan::none, 0);
  return true;
}

}  // namespace riposte::sim
