#include "sim/ai/ai.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "sim/ai/controller.hpp"
#include "sim/fsm/controls.hpp"

// What is rationed among AIs is shared out once all have thought, by need and then by lot, and never by spawn order.

namespace riposte::sim {
namespace {

constexpr std::int64_t hesitation_odds = 4;

void sort_claims(std::vector<Claim>& claims) {
  std::ranges::sort(claims, {}, [](const Claim& c) { return std::tuple{c.queue, c.rank, c.lot, c.place}; });
}

/// For each target, those that hold a turn rank first, and those that have waited longest fill any room that is left.
void share_turns(const Turn& turn) {
  sort_claims(turn.scratch.turn_claims);
  UnitId target = UnitId::none;
  std::int32_t attackers = 0;
  for (const Claim& claim : turn.scratch.turn_claims) {
    attackers = std::exchange(target, claim.queue) == claim.queue ? attackers + 1 : 1;
    Mind& mind = turn.world.units[claim.place].mind;
    if (mind.turn_left > 0) continue;
    const bool has_room = attackers <= turn.definitions.max_attackers;
    mind.turn_left = has_room ? turn.ticks(turn_seconds) : 0;
    mind.turn_wait = has_room ? 0 : mind.turn_wait + 1;
  }
}

/// Those that have waited longest search first, until the tick's allowance is spent.
void share_searches(const Turn& turn) {
  sort_claims(turn.scratch.search_claims);
  std::int64_t strides = 0;
  for (const Claim& claim : turn.scratch.search_claims) {
    Unit& unit = turn.world.units[claim.place];
    Mind& mind = unit.mind;
    if (strides >= max_tick_strides) {
      ++mind.search_wait;
      continue;
    }
    const std::int64_t before = strides;
    const auto corner =
        turn.scratch.pathfinder.next_corner(turn.arena, turn.body_of(unit), claim.from, claim.goal, strides);
    mind.has_detour = corner.has_value();
    mind.is_cut_off = corner && flat(*corner) == flat(claim.from);
    mind.detour = corner.value_or(Vec3{});
    // After a long search it rests longer, so that a goal which cannot be reached does not cost that twice a second.
    const Ticks usual = turn.ticks(search_seconds);
    mind.search_in = strides - before > max_tick_strides ? 3 * usual : usual;
    // Two that chase each other round an obstacle in perfect step would never meet, so now and then one stops to look.
    if (corner && turn.world.rolls(unit, RollKind::ai).below(hesitation_odds) == 0) mind.detour = claim.from;
    mind.search_wait = 0;
  }
}

void look_ahead_of_thinker(const World& world, const Unit& unit) {
  look_ahead(world, unit, &Unit::figures, [&](const Unit& next) {
    prefetch(next.traits.skills.data());
    prefetch(next.reserves.data());
    prefetch_other(world, next.mind.target);
    // The target of one that is nearer still has arrived by now.
    if (const Unit* target = likely_unit(world, (&unit + 1)->mind.target)) prefetch_layers(*target);
  });
}

}  // namespace

void run_ai(const Turn& turn) {
  turn.scratch.turn_claims.clear();
  turn.scratch.search_claims.clear();
  if (!turn.is_live || turn.scratch.agenda.thinkers.empty()) return;
  warn_of_missiles(turn);
  for (Unit& unit : turn.units_at(turn.scratch.agenda.thinkers)) {
    look_ahead_of_thinker(turn.world, unit);
    take_input(turn, unit, Thinker(turn, unit).think());
  }
  share_turns(turn);
  share_searches(turn);
}

Input Thinker::think() {
  const auto count_down = [](auto&... timers) { ((timers -= timers > 0 ? 1 : 0), ...); };
  count_down(mind_.wait, mind_.look_in, mind_.plan_left, mind_.attack_in, mind_.turn_left, mind_.search_in,
             mind_.shun_left, mind_.hold_left);
  if (mind_.shun_left == 0) mind_.shunned = UnitId::none;
  if (mind_.hold_left == 0) mind_.holding = 0;
  mind_.rule_waits.count_down();
  input_.aim_yaw = unit_.yaw;

  look();
  answer_provocation();
  if (mind_.mood == Mood::alert && mind_.wait == 0) mind_.mood = Mood::fighting;
  switch (mind_.mood) {
    case Mood::calm: keep_post(); break;
    case Mood::alert: break;
    case Mood::fighting:
      fight();
      if (mind_.plan != Plan::guard) input_.held |= mind_.holding;
      take_aim();
      break;
    case Mood::returning: return_to_post(); break;
  }
  if (mind_.turn_left > 0) claim(turn_.scratch.turn_claims, mind_.target, std::numeric_limits<std::int64_t>::min());

  // Like a player, it locks on by pressing buttons, until it has the enemy that it wants.
  if (const LockOn& lock_on = turn_.type_of(unit_).lock_on; has_looked_ && unit_.lock != mind_.target) {
    const bool toggles = unit_.lock == UnitId::none || mind_.target == UnitId::none || lock_on.next == 0;
    input_.pressed |= toggles ? lock_on.toggle : lock_on.next;
  }
  return input_;
}

}  // namespace riposte::sim
