#include <utility>

#include "sim/ai/controller.hpp"
#include "sim/combat/senses.hpp"

namespace riposte::sim {
namespace {

/// How long it tries to get back to its post before it takes notice of enemies again.
constexpr Decimal homing_seconds = Decimal::whole(20);
/// How long it prefers any other enemy to one that it could not reach.
constexpr Decimal shun_seconds = Decimal::whole(10);

}  // namespace

void AiController::look() {
  target_ = ctx_.living(state_.target);
  const bool has_lost_it = state_.target != UnitId::none && target_ == nullptr;
  if (target_ != nullptr && profile_.leash && !within(flat(unit_.position - state_.post), *profile_.leash))
    return lose_target(Mood::returning);
  if (target_ == nullptr && !has_lost_it && state_.mood != Mood::returning) state_.mood = Mood::calm;
  if (state_.mood == Mood::returning || (state_.look_in > 0 && !has_lost_it)) return;

  has_looked_ = true;
  state_.look_in = ctx_.ticks(look_seconds);
  if (target_ != nullptr && state_.is_cut_off) {
    state_.shunned = target_->id;
    state_.shun_left = ctx_.ticks(shun_seconds);
  }
  const Unit* nearest = spot_enemy();
  if (target_ != nullptr && keeps_target(nearest)) return;
  if (nearest != nullptr) {
    take_target(*nearest);
  } else if (state_.target != UnitId::none) {
    lose_target(Mood::calm);
  }
}

/// It does unless it has forgotten it, or cannot reach it and sees another, or `rival` is less than half as far.
bool AiController::keeps_target(const Unit* rival) {
  const Vec3 offset = target_->position - unit_.position;
  const bool in_range = within(offset, profile_.sight);
  state_.unseen =
      in_range && can_see(ctx_, unit_, *target_) ? 0 : std::min(state_.unseen, profile_.memory) + state_.look_in;
  if (state_.unseen > profile_.memory && !(profile_.hunts && in_range)) return false;
  if (rival == nullptr || rival == target_) return true;
  return !state_.is_cut_off && length_squared(rival->position - unit_.position) * 4 >= length_squared(offset);
}

const Unit* AiController::spot_enemy() const {
  // Once it is roused, it looks all round.
  const Angle half_field = state_.mood == Mood::calm && !profile_.hunts ? profile_.half_field : half_turn;
  const auto notices = [&](const Unit& other) {
    if (state_.is_wary && profile_.leash && !within(flat(other.position - state_.post), *profile_.leash)) return false;
    return (within(other.position - unit_.position, profile_.hearing) ||
            is_within_arc(unit_, other.position, half_field)) &&
           (profile_.hunts || can_see(ctx_, unit_, other));
  };
  const Unit* found = nearest_enemy(ctx_, unit_, profile_.sight,
                                    [&](const Unit& other) { return other.id != state_.shunned && notices(other); });
  return found != nullptr || state_.shunned == UnitId::none ? found
                                                            : nearest_enemy(ctx_, unit_, profile_.sight, notices);
}

void AiController::answer_provocation() {
  const Unit* provoker = ctx_.living(std::exchange(state_.provoker, UnitId::none));
  if (provoker == nullptr || !profile_.retaliates || state_.mood == Mood::returning || provoker->team == unit_.team) {
    return;
  }
  if (provoker != target_) take_target(*provoker);
  if (state_.plan < Plan::guard) set_plan(Plan::attack, ctx_.ticks(turn_seconds));
}

void AiController::take_target(const Unit& enemy) {
  if (state_.mood == Mood::calm) {
    state_.mood = Mood::alert;
    state_.wait = profile_.reaction;
    state_.post = state_.route != 0 ? unit_.position : unit_.home;
    input_.pressed |= profile_.notice_button;
  }
  target_ = &enemy;
  state_.target = enemy.id;
  state_.unseen = can_see(ctx_, unit_, enemy) ? 0 : 1;
  state_.answered = 0;
  state_.is_cut_off = state_.is_wary = false;
  state_.search_in = 0;
  state_.turn_left = 0;
  if (state_.plan != Plan::rule) set_plan(Plan::none, 0);
}

void AiController::lose_target(Mood next) {
  target_ = nullptr;
  state_.target = UnitId::none;
  state_.mood = next;
  state_.wait = next == Mood::returning ? ctx_.ticks(homing_seconds) : 0;
  state_.unseen = state_.search_in = state_.turn_left = 0;
  state_.is_wary = next == Mood::returning;
  if (state_.plan == Plan::rule) end_rule();
  set_plan(Plan::none, 0);
  input_.pressed |= profile_.lose_button;
}

/// It walks its route if it has one, or back home if it has a leash, or else stays where it is.
void AiController::keep_post() {
  if (state_.wait > 0) return;
  if (state_.route == 0) {
    if (profile_.leash && !is_at(unit_.home)) head_for(unit_.home, profile_.walk_pace);
    return;
  }
  const std::vector<PatrolStop>& stops = ctx_.arena.routes[state_.route - 1].stops;
  const PatrolStop& stop = stops[state_.stop];
  if (!is_at(stop.position)) return head_for(stop.position, profile_.walk_pace);
  state_.wait = stop.pause;
  state_.is_wary = false;
  state_.stop = static_cast<std::uint32_t>((state_.stop + 1) % stops.size());
  state_.search_in = 0;
}

void AiController::return_to_post() {
  if (state_.wait > 0 && !is_at(state_.post)) return head_for(state_.post, one);
  state_.mood = Mood::calm;
  state_.wait = 0;
}

}  // namespace riposte::sim
