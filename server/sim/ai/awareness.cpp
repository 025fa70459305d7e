#include "sim/ai/controller.hpp"
#include "sim/ai/threat.hpp"
#include "sim/combat/senses.hpp"
#include "sim/formulas/evaluate.hpp"

namespace riposte::sim {
namespace {

/// How long it tries to get back to its post before it takes notice of enemies again.
constexpr Decimal give_up_seconds = Decimal::whole(20);

/// How long it prefers any other enemy to one that it could not reach.
constexpr Decimal shun_seconds = Decimal::whole(10);

/// The longest that it allows for the run to an attacker beyond its leash.
constexpr Decimal longest_run_seconds = Decimal::whole(60);

}  // namespace

void AiController::look() {
  target_ = ctx_.living(ai_.target);
  if (target_ != nullptr && target_->team == unit_.team) target_ = nullptr;
  const bool has_lost_it = ai_.target != UnitId::none && target_ == nullptr;
  const UnitId attacker = std::exchange(ai_.last_attacker, UnitId::none);
  if (attacker != UnitId::none) add_threat(ctx_, unit_, attacker, 0);
  const bool is_provoked = profile_.retaliates && attacker != UnitId::none && was_harmed_by(attacker, 1);
  if (target_ != nullptr && is_beyond_leash(unit_.position) && !was_harmed_by(target_->id, profile_.pursuit) &&
      ai_.pursuit_left == 0 && !is_hiding())
    return lose_target(AiAlertness::returning);
  if (ai_.alertness == AiAlertness::returning && (!is_provoked || profile_.pursuit == 0)) return;
  if (target_ == nullptr && !has_lost_it && ai_.alertness != AiAlertness::returning) ai_.alertness = AiAlertness::calm;
  if (ai_.look_in > 0 && !has_lost_it && !is_provoked) return;

  has_looked_ = true;
  const Ticks since = ctx_.ticks(look_seconds) - std::exchange(ai_.look_in, ctx_.ticks(look_seconds));
  if (!unit_.threats.empty()) fade_threats(ctx_, unit_, std::max(0, since));
  choose_target(std::max(1, since));
  if (is_provoked && target_ != nullptr && ai_.plan < Plan::guard)
    set_plan(Plan::attack, ctx_.ticks(attack_token_seconds));
  if (is_provoked && ai_.target == attacker) pursue();
}

void AiController::choose_target(Ticks since_last_look) {
  if (target_ != nullptr && ai_.has_no_path) {
    ai_.ignored_target = target_->id;
    ai_.ignore_left = ctx_.ticks(shun_seconds);
  }
  const bool keeps_it = target_ != nullptr && remembers_target(since_last_look);
  if (const Unit* best = best_enemy(); best != nullptr && (!keeps_it || prefers(*best))) {
    take_target(*best);
  } else if (!keeps_it && ai_.target != UnitId::none) {
    lose_target(AiAlertness::calm);
  }
}

/// The time that it needs to get to its target does not count against its `pursuit`.
void AiController::pursue() {
  const Fixed stride = unit_.attributes().stride;
  if (profile_.pursuit == 0 || stride <= zero || !is_beyond_leash(target_->position)) return;
  const std::int64_t run = length(target_->position - unit_.position).raw / stride.raw;
  ai_.pursuit_left =
      profile_.pursuit + static_cast<Ticks>(std::min<std::int64_t>(run, ctx_.ticks(longest_run_seconds)));
}

bool AiController::was_harmed_by(UnitId enemy, Ticks within) const {
  const Threat threat = threat_of(unit_, enemy);
  return profile_.retaliates && threat.unit == enemy && ctx_.world.tick - threat.harmed < within;
}

/// A summons's leash is tied to its master.
bool AiController::is_beyond_leash(const Vec3& place) const {
  if (!profile_.leash) return false;
  const Unit* master = ctx_.living(unit_.master);
  return !within(flat(place - (master != nullptr ? master->position : ai_.post)), *profile_.leash);
}

/// It does not once it has neither seen it nor been harmed by it for too long, or once that one has gone into stealth.
bool AiController::remembers_target(Ticks since_last_look) {
  const bool in_range = within(target_->position - unit_.position, profile_.sight);
  ai_.unseen = in_range && can_see(ctx_, unit_, *target_) ? 0 : std::min(ai_.unseen, profile_.memory) + since_last_look;
  if (score_of(*target_) <= 0) return false;
  if (ai_.pursuit_left > 0 || was_harmed_by(target_->id, std::max(profile_.memory, profile_.pursuit) + 1)) return true;
  if (is_hiding() && threat_of(unit_, target_->id).points.raw > 0) return true;
  return !is_concealed(unit_, *target_) && (ai_.unseen <= profile_.memory || (profile_.hunts && in_range));
}

/// To its target, which it keeps unless it cannot reach that, or unless the rival is better by a margin.
bool AiController::prefers(const Unit& rival) const {
  if (&rival == target_) return false;
  constexpr std::int64_t whole = Decimal::whole(100).raw;
  return (ai_.has_no_path && rival.id != ai_.ignored_target) ||
         score_of(rival) * whole > score_of(*target_) * (whole + profile_.target_margin.raw);
}

bool AiController::notices(const Unit& other) const {
  // Once it is roused, it looks all round.
  const Angle half_field = ai_.alertness == AiAlertness::calm && !profile_.hunts ? profile_.half_field : half_turn;
  if (other.team == unit_.team || ctx_.is_prop(other) || (ai_.is_wary && is_beyond_leash(other.position))) return false;
  return (within(other.position - unit_.position, profile_.hearing) ||
          is_within_arc(unit_, other.position, half_field)) &&
         (profile_.hunts ? !is_concealed(unit_, other) : can_see(ctx_, unit_, other));
}

Exact AiController::score_of(const Unit& enemy) const {
  if (profile_.target_score != FormulaIndex::none)
    return std::clamp<Exact>(evaluate(ctx_, profile_.target_score, situation_of(unit_, &enemy)).value, 0,
                             most_constant);
  const Exact threat = profile_.retaliates ? to_exact(threat_of(unit_, enemy.id).points) : 0;
  return (exact_one + threat) * Fixed::unit / std::max(length(enemy.position - unit_.position), millimetres(500)).raw;
}

/// Of those that it notices, and those that have harmed it lately. One that it could not reach comes last.
const Unit* AiController::best_enemy() const {
  const auto best_noticed = [&](UnitId but) {
    const auto is_wanted = [&](const Unit& other) { return other.id != but && notices(other); };
    if (profile_.target_score == FormulaIndex::none)
      return nearest_unit(ctx_, unit_.position, profile_.sight, is_wanted);
    const auto rank = [&](const Unit& other) {
      return other.team == unit_.team ? 0 : -static_cast<std::int64_t>(score_of(other));
    };
    return best_unit(ctx_, unit_.position, profile_.sight, rank,
                     [&](const Unit& other) { return rank(other) < 0 && is_wanted(other); });
  };
  const Unit* best = best_noticed(ai_.ignored_target);
  if (best == nullptr && ai_.ignored_target != UnitId::none) best = best_noticed(UnitId::none);
  const auto standing = [&](const Unit& enemy) {
    return std::tuple{enemy.id != ai_.ignored_target, score_of(enemy), ctx_.world.tie_break(enemy.id)};
  };
  for (const Threat& threat : unit_.threats) {
    const Unit* enemy = ctx_.living(threat.unit);
    const bool is_known = was_harmed_by(threat.unit, std::max(1, profile_.memory));
    if (!is_known &&
        !(profile_.retaliates && within(enemy->position - unit_.position, profile_.sight) && notices(*enemy)))
      continue;
    if (score_of(*enemy) > 0 && (best == nullptr || standing(*enemy) > standing(*best))) best = enemy;
  }
  return best;
}

void AiController::take_target(const Unit& enemy) {
  if (ai_.alertness == AiAlertness::calm) {
    ai_.alertness = AiAlertness::alert;
    ai_.wait = profile_.reaction;
    ai_.post = ai_.route != 0 ? unit_.position : unit_.home;
    input_.pressed |= profile_.notice_button;
  } else if (ai_.alertness == AiAlertness::returning) {
    ai_.alertness = AiAlertness::fighting;
    ai_.wait = 0;
  }
  target_ = &enemy;
  ai_.target = enemy.id;
  ai_.target_was = flat(enemy.position);
  ai_.unseen = can_see(ctx_, unit_, enemy) ? 0 : 1;
  ai_.answered = 0;
  ai_.cover = ai_.vantage = {};
  ai_.pursuit_left = 0;
  ai_.has_no_path = ai_.is_wary = false;
  ai_.search_in = 0;
  ai_.attack_token_left = 0;
  if (ai_.plan != Plan::rule) set_plan(Plan::none, 0);
}

void AiController::lose_target(AiAlertness next) {
  target_ = nullptr;
  ai_.target = UnitId::none;
  ai_.alertness = next;
  ai_.cover = ai_.vantage = {};
  ai_.pursuit_left = 0;
  ai_.wait = next == AiAlertness::returning ? ctx_.ticks(give_up_seconds) : 0;
  ai_.unseen = ai_.search_in = ai_.attack_token_left = 0;
  ai_.is_wary = next == AiAlertness::returning;
  if (ai_.is_wary) unit_.threats.clear();
  if (ai_.plan == Plan::rule) end_rule();
  set_plan(Plan::none, 0);
  input_.pressed |= profile_.lose_button;
}

}  // namespace riposte::sim
