#include <utility>

#include "sim/ai/controller.hpp"
#include "sim/combat/senses.hpp"

namespace riposte::sim {
namespace {

/// How long it tries to get back to its post before it takes notice of enemies again.
constexpr Decimal give_up_seconds = Decimal::whole(20);
/// How long it prefers any other enemy to one that it could not reach.
constexpr Decimal shun_seconds = Decimal::whole(10);

}  // namespace

void AiController::look() {
  target_ = ctx_.living(ai_.target);
  const bool has_lost_it = ai_.target != UnitId::none && target_ == nullptr;
  if (target_ != nullptr && profile_.leash && !within(flat(unit_.position - ai_.post), *profile_.leash))
    return lose_target(AiAlertness::returning);
  if (target_ == nullptr && !has_lost_it && ai_.alertness != AiAlertness::returning) ai_.alertness = AiAlertness::calm;
  if (ai_.alertness == AiAlertness::returning || (ai_.look_in > 0 && !has_lost_it)) return;

  has_looked_ = true;
  ai_.look_in = ctx_.ticks(look_seconds);
  if (target_ != nullptr && ai_.has_no_path) {
    ai_.ignored_target = target_->id;
    ai_.ignore_left = ctx_.ticks(shun_seconds);
  }
  const Unit* nearest = spot_enemy();
  if (target_ != nullptr && keeps_target(nearest)) return;
  if (nearest != nullptr) {
    take_target(*nearest);
  } else if (ai_.target != UnitId::none) {
    lose_target(AiAlertness::calm);
  }
}

/// It does unless it has forgotten it, or cannot reach it and sees another, or `rival` is less than half as far.
bool AiController::keeps_target(const Unit* rival) {
  const Vec3 offset = target_->position - unit_.position;
  const bool in_range = within(offset, profile_.sight);
  ai_.unseen = in_range && can_see(ctx_, unit_, *target_) ? 0 : std::min(ai_.unseen, profile_.memory) + ai_.look_in;
  if (ai_.unseen > profile_.memory && !(profile_.hunts && in_range)) return false;
  if (rival == nullptr || rival == target_) return true;
  return !ai_.has_no_path && length_squared(rival->position - unit_.position) * 4 >= length_squared(offset);
}

const Unit* AiController::spot_enemy() const {
  // Once it is roused, it looks all round.
  const Angle half_field = ai_.alertness == AiAlertness::calm && !profile_.hunts ? profile_.half_field : half_turn;
  const auto notices = [&](const Unit& other) {
    if (ai_.is_wary && profile_.leash && !within(flat(other.position - ai_.post), *profile_.leash)) return false;
    return (within(other.position - unit_.position, profile_.hearing) ||
            is_within_arc(unit_, other.position, half_field)) &&
           (profile_.hunts || can_see(ctx_, unit_, other));
  };
  const Unit* found = nearest_enemy(
      ctx_, unit_, profile_.sight, [&](const Unit& other) { return other.id != ai_.ignored_target && notices(other); });
  return found != nullptr || ai_.ignored_target == UnitId::none ? found
                                                                : nearest_enemy(ctx_, unit_, profile_.sight, notices);
}

void AiController::answer_provocation() {
  const Unit* last_attacker = ctx_.living(std::exchange(ai_.last_attacker, UnitId::none));
  if (last_attacker == nullptr || !profile_.retaliates || ai_.alertness == AiAlertness::returning ||
      last_attacker->team == unit_.team) {
    return;
  }
  if (last_attacker != target_) take_target(*last_attacker);
  if (ai_.plan < Plan::guard) set_plan(Plan::attack, ctx_.ticks(attack_token_seconds));
}

void AiController::take_target(const Unit& enemy) {
  if (ai_.alertness == AiAlertness::calm) {
    ai_.alertness = AiAlertness::alert;
    ai_.wait = profile_.reaction;
    ai_.post = ai_.route != 0 ? unit_.position : unit_.home;
    input_.pressed |= profile_.notice_button;
  }
  target_ = &enemy;
  ai_.target = enemy.id;
  ai_.unseen = can_see(ctx_, unit_, enemy) ? 0 : 1;
  ai_.answered = 0;
  ai_.has_no_path = ai_.is_wary = false;
  ai_.search_in = 0;
  ai_.attack_token_left = 0;
  if (ai_.plan != Plan::rule) set_plan(Plan::none, 0);
}

void AiController::lose_target(AiAlertness next) {
  target_ = nullptr;
  ai_.target = UnitId::none;
  ai_.alertness = next;
  ai_.wait = next == AiAlertness::returning ? ctx_.ticks(give_up_seconds) : 0;
  ai_.unseen = ai_.search_in = ai_.attack_token_left = 0;
  ai_.is_wary = next == AiAlertness::returning;
  if (ai_.plan == Plan::rule) end_rule();
  set_plan(Plan::none, 0);
  input_.pressed |= profile_.lose_button;
}

/// It walks its route if it has one, or back home if it has a leash, or else stays where it is.
void AiController::keep_post() {
  if (ai_.wait > 0) return;
  if (ai_.route == 0) {
    if (profile_.leash && !is_at(unit_.home)) head_for(unit_.home, profile_.walk_pace);
    return;
  }
  const std::vector<PatrolStop>& stops = ctx_.arena.routes[ai_.route - 1].stops;
  const PatrolStop& stop = stops[ai_.stop];
  if (!is_at(stop.position)) return head_for(stop.position, profile_.walk_pace);
  ai_.wait = stop.pause;
  ai_.is_wary = false;
  ai_.stop = static_cast<std::uint32_t>((ai_.stop + 1) % stops.size());
  ai_.search_in = 0;
}

void AiController::return_to_post() {
  if (ai_.wait > 0 && !is_at(ai_.post)) return head_for(ai_.post, one);
  ai_.alertness = AiAlertness::calm;
  ai_.wait = 0;
}

}  // namespace riposte::sim
