#include "sim/combat/fall_credit.hpp"

namespace riposte::sim {
namespace {

/// How long on the ground the credit lasts.
constexpr Decimal credit_seconds = Decimal::whole(5);

void credit(const TickContext& ctx, Unit& unit, const Source& source, bool is_thrown) {
  if (!ctx.fears_falls(unit) || source.unit == unit.id || source.unit == UnitId::none) return;
  unit.fall_credit = {source.unit, source.team, source.skill, source.level, ctx.ticks(credit_seconds), is_thrown};
}

}  // namespace

bool is_over_the_edge(const TickContext& ctx, const Unit& unit) {
  return unit.airborne && ctx.arena.is_deadly() &&
         ctx.collision.ground_under(unit.position, ctx.body_of(unit)) <= ctx.arena.kill_height;
}

void credit_strike(const TickContext& ctx, Unit& unit, const Source& source) {
  if (!unit.fall_credit.is_thrown) credit(ctx, unit, source, false);
}

void credit_throw(const TickContext& ctx, Unit& unit, const Source& source) {
  const FallCredit& earlier = unit.fall_credit;
  const bool is_by_ally = source.team == unit.team && earlier.team != unit.team;
  if (!earlier.is_thrown || !(is_by_ally || is_over_the_edge(ctx, unit))) credit(ctx, unit, source, true);
}

/// It goes back along the row of bodies to the first that an enemy has thrown, or that is an enemy.
void credit_push(const TickContext& ctx, Unit& unit) {
  constexpr int longest_row = 5;
  const Unit* pusher = &unit;
  for (int place = 0; place < longest_row; ++place) {
    pusher = ctx.world.find(ctx.scratch_of(*pusher).pusher);
    if (pusher == nullptr) return;
    if (pusher->fall_credit.is_thrown && pusher->fall_credit.team != unit.team)
      return credit_throw(ctx, unit, killer_of_fallen(ctx, *pusher));
    if (pusher->team != unit.team) return credit_throw(ctx, unit, source_of(*pusher, ctx.definitions));
  }
}

Source killer_of_fallen(const TickContext& ctx, const Unit& unit) {
  const FallCredit& credit = unit.fall_credit;
  const Unit* killer = ctx.world.find(credit.unit);
  return killer != nullptr ? source_of(*killer, ctx.definitions, credit.skill, credit.level)
                           : Source{credit.unit, credit.team};
}

}  // namespace riposte::sim
