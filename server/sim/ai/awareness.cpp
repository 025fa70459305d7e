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

void Thinker::look() {
  target_ = turn_.living(mind_.target);
  const bool has_lost_it = mind_.target != UnitId::none && target_ == nullptr;
  if (target_ != nullptr && ai_.leash && !within(flat(unit_.position - mind_.post), *ai_.leash))
    return lose_target(Mood::returning);
  if (target_ == nullptr && !has_lost_it && mind_.mood != Mood::returning) mind_.mood = Mood::calm;
  if (mind_.mood == Mood::returning || (mind_.look_in > 0 && !has_lost_it)) return;

  has_looked_ = true;
  mind_.look_in = turn_.ticks(look_seconds);
  if (target_ != nullptr && mind_.is_cut_off) {
    mind_.shunned = target_->id;
    mind_.shun_left = turn_.ticks(shun_seconds);
  }
  const Unit* nearest = spot_enemy();
  if (target_ != nullptr && keeps_target(nearest)) return;
  if (nearest != nullptr) {
    take_target(*nearest);
  } else if (mind_.target != UnitId::none) {
    lose_target(Mood::calm);
  }
}

/// It does unless it has forgotten it, or cannot reach it and sees another, or `rival` is less than half as far.
bool Thinker::keeps_target(const Unit* rival) {
  const Vec3 offset = target_->position - unit_.position;
  const bool in_range = within(offset, ai_.sight);
  mind_.unseen = in_range && can_see(turn_, unit_, *target_) ? 0 : std::min(mind_.unseen, ai_.memory) + mind_.look_in;
  if (mind_.unseen > ai_.memory && !(ai_.hunts && in_range)) return false;
  if (rival == nullptr || rival == target_) return true;
  return !mind_.is_cut_off && length_squared(rival->position - unit_.position) * 4 >= length_squared(offset);
}

const Unit* Thinker::spot_enemy() const {
  // Once it is roused, it looks all round.
  const Angle half_field = mind_.mood == Mood::calm && !ai_.hunts ? ai_.half_field : half_turn;
  const auto notices = [&](const Unit& other) {
    if (mind_.is_wary && ai_.leash && !within(flat(other.position - mind_.post), *ai_.leash)) return false;
    return (within(other.position - unit_.position, ai_.hearing) || is_within_arc(unit_, other.position, half_field)) &&
           (ai_.hunts || can_see(turn_, unit_, other));
  };
  const Unit* found = nearest_enemy(turn_, unit_, ai_.sight,
                                    [&](const Unit& other) { return other.id != mind_.shunned && notices(other); });
  return found != nullptr || mind_.shunned == UnitId::none ? found : nearest_enemy(turn_, unit_, ai_.sight, notices);
}

void Thinker::answer_provocation() {
  const Unit* provoker = turn_.living(std::exchange(mind_.provoker, UnitId::none));
  if (provoker == nullptr || !ai_.retaliates || mind_.mood == Mood::returning || provoker->team == unit_.team) {
    return;
  }
  if (provoker != target_) take_target(*provoker);
  if (mind_.plan < Plan::guard) set_plan(Plan::attack, turn_.ticks(turn_seconds));
}

void Thinker::take_target(const Unit& enemy) {
  if (mind_.mood == Mood::calm) {
    mind_.mood = Mood::alert;
    mind_.wait = ai_.reaction;
    mind_.post = mind_.route != 0 ? unit_.position : unit_.home;
    input_.pressed |= ai_.notice_button;
  }
  target_ = &enemy;
  mind_.target = enemy.id;
  mind_.unseen = can_see(turn_, unit_, enemy) ? 0 : 1;
  mind_.answered = 0;
  mind_.is_cut_off = mind_.is_wary = false;
  mind_.search_in = 0;
  mind_.turn_left = 0;
  if (mind_.plan != Plan::rule) set_plan(Plan::none, 0);
}

void Thinker::lose_target(Mood next) {
  target_ = nullptr;
  mind_.target = UnitId::none;
  mind_.mood = next;
  mind_.wait = next == Mood::returning ? turn_.ticks(homing_seconds) : 0;
  mind_.unseen = mind_.search_in = mind_.turn_left = 0;
  mind_.is_wary = next == Mood::returning;
  if (mind_.plan == Plan::rule) end_rule();
  set_plan(Plan::none, 0);
  input_.pressed |= ai_.lose_button;
}

/// It walks its route if it has one, or back home if it has a leash, or else stays where it is.
void Thinker::keep_post() {
  if (mind_.wait > 0) return;
  if (mind_.route == 0) {
    if (ai_.leash && !is_at(unit_.home)) head_for(unit_.home, ai_.walk_pace);
    return;
  }
  const std::vector<PatrolStop>& stops = turn_.arena.routes[mind_.route - 1].stops;
  const PatrolStop& stop = stops[mind_.stop];
  if (!is_at(stop.position)) return head_for(stop.position, ai_.walk_pace);
  mind_.wait = stop.pause;
  mind_.is_wary = false;
  mind_.stop = static_cast<std::uint32_t>((mind_.stop + 1) % stops.size());
  mind_.search_in = 0;
}

void Thinker::return_to_post() {
  if (mind_.wait > 0 && !is_at(mind_.post)) return head_for(mind_.post, one);
  mind_.mood = Mood::calm;
  mind_.wait = 0;
}

}  // namespace riposte::sim
