#include "sim/ai/ai.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "sim/ai/controller.hpp"
#include "sim/ai/searches.hpp"
#include "sim/fsm/controls.hpp"

// What is rationed among AIs is shared out once all have thought, by need and then by `World::tie_break`, and never by
// spawn order.

namespace riposte::sim {
namespace {

void sort_claims(std::vector<Claim>& claims) {
  std::ranges::sort(claims, {}, [](const Claim& c) { return std::tuple{c.queue, c.rank, c.tie_break, c.place}; });
}

/// For each target, those that hold a turn rank first, and those that have waited longest fill any room that is left.
void grant_attack_tokens(const TickContext& ctx) {
  sort_claims(ctx.scratch.attack_token_claims);
  UnitId target = UnitId::none;
  std::int32_t attackers = 0;
  for (const Claim& claim : ctx.scratch.attack_token_claims) {
    attackers = std::exchange(target, claim.queue) == claim.queue ? attackers + 1 : 1;
    AiState& ai = ctx.world.units[claim.place].ai;
    if (ai.attack_token_left > 0) continue;
    const bool has_room = attackers <= ctx.definitions.max_attackers;
    ai.attack_token_left = has_room ? ctx.ticks(attack_token_seconds) : 0;
    ai.attack_token_wait = has_room ? 0 : ai.attack_token_wait + 1;
  }
}

/// Those that have waited longest search first, until the tick's allowance is spent.
void share_searches(const TickContext& ctx) {
  sort_claims(ctx.scratch.search_claims);
  std::int64_t work = 0;
  for (const Claim& claim : ctx.scratch.search_claims) {
    Unit& unit = ctx.world.units[claim.place];
    unit.ai.search_wait = work >= max_tick_polygons ? unit.ai.search_wait + 1 : 0;
    if (unit.ai.search_wait == 0) work += search_for_path(ctx, unit, claim.from, claim.goal);
  }
}

void look_ahead_of_thinker(const TickContext& ctx, std::span<const std::uint32_t> to_come) {
  const World& world = ctx.world;
  const auto ask = [&](const Unit& next) {
    prefetch(&ctx.scratch_of(next).incoming);
    prefetch_up_to(next, &Unit::knockback);
    prefetch(&next.derived, sizeof(DerivedStats));
  };
  ask_ahead(world, to_come, ask, [&](const Unit& next) {
    prefetch_layers(next);
    prefetch(next.derived.skills.data());
    prefetch(next.resources.data());
    prefetch(next.cooldowns.data());
    prefetch(next.threats.data());
    prefetch(next.inventory.data());
    next.ai.rule_waits.prefetch();
    prefetch_other(world, next.ai.target);
    // The target of one that is nearer still has arrived by now.
    if (const Unit* target = likely_unit(world, world.units[to_come[1]].ai.target)) prefetch_layers(*target);
  });
}

}  // namespace

void run_ai(const TickContext& ctx) {
  ctx.scratch.attack_token_claims.clear();
  ctx.scratch.search_claims.clear();
  if (!ctx.is_live || ctx.scratch.work.thinkers.empty()) return;
  warn_of_missiles(ctx);
  for (std::span to_come(ctx.scratch.work.thinkers); !to_come.empty(); to_come = to_come.subspan(1)) {
    look_ahead_of_thinker(ctx, to_come);
    Unit& unit = ctx.world.units[to_come.front()];
    take_input(ctx, unit, AiController(ctx, unit).think());
  }
  grant_attack_tokens(ctx);
  share_searches(ctx);
}

void AiController::run_timers() {
  const auto count_down = [](auto&... timers) { ((timers -= timers > 0 ? 1 : 0), ...); };
  count_down(ai_.wait, ai_.look_in, ai_.plan_left, ai_.attack_in, ai_.attack_token_left, ai_.search_in, ai_.ignore_left,
             ai_.hold_left, ai_.crossing_left, ai_.squeeze_left, ai_.pursuit_left);
  if (ai_.ignore_left == 0) ai_.ignored_target = UnitId::none;
  if (ai_.hold_left == 0) ai_.holding = 0;
  ai_.rule_waits.count_down();
}

void AiController::act() {
  switch (ai_.alertness) {
    case AiAlertness::calm: keep_post(); break;
    case AiAlertness::alert: break;
    case AiAlertness::fighting:
      fight();
      if (ai_.plan != Plan::guard) input_.held |= ai_.holding;
      take_aim();
      break;
    case AiAlertness::returning: return_to_post(); break;
  }
}

Input AiController::think() {
  if (!unit_.time.skips) run_timers();
  input_.aim_yaw = unit_.yaw;

  look();
  if (ai_.alertness == AiAlertness::alert && ai_.wait == 0) ai_.alertness = AiAlertness::fighting;
  const Ticks jammed = ai_.jammed;
  if (!cross_link()) act();
  if (ai_.jammed == jammed) ai_.jammed = 0;
  ai_.target_was = target_ == nullptr ? Vec3{} : flat(target_->position);
  if (ai_.attack_token_left > 0)
    claim(ctx_.scratch.attack_token_claims, ai_.target, std::numeric_limits<std::int64_t>::min());

  // Like a player, it locks on by pressing buttons, until it has the enemy that it wants.
  if (const LockOn& lock_on = ctx_.type_of(unit_).lock_on; has_looked_ && unit_.lock != ai_.target) {
    const bool toggles = unit_.lock == UnitId::none || ai_.target == UnitId::none || lock_on.next == 0;
    input_.pressed |= toggles ? lock_on.toggle : lock_on.next;
  }
  return input_;
}

}  // namespace riposte::sim
