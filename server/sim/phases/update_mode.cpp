#include "sim/effects/effects.hpp"
#include "sim/modes/acts.hpp"
#include "sim/modes/mode_rules.hpp"
#include "sim/modes/rounds.hpp"
#include "sim/modes/timers.hpp"
#include "sim/modes/zones.hpp"
#include "sim/phases/phases.hpp"

namespace riposte::sim {
namespace {

/// Units that have arrived since the Decide phase, or on tick 0 all of them, have done nothing in this tick.
void meet_newcomers(const TickContext& ctx) {
  std::vector<UnitScratch>& units = ctx.scratch.units;
  if (units.size() == ctx.world.units.size()) return;
  for (const Unit& unit : std::span(ctx.world.units).subspan(units.size()))
    units.push_back({.path = {unit.position, unit.position, unit.yaw, {}}, .pace = one});
  ctx.scratch.grid_is_fresh = false;
}

/// What comes with each tick of play.
void note_play(const TickContext& ctx, std::int64_t played) {
  if (!ctx.world.timers.empty()) run_timers(ctx);
  if (!ctx.arena.zones.empty()) {
    meet_newcomers(ctx);
    track_zones(ctx);
  }
  ctx.scratch.rules.has_headcount_changed |= played == 1;
  ctx.note({Occasion::tick});
  // A match that has been branched onto a shorter limit can be past that.
  const Ticks limit = ctx.mode.time_limit;
  if (limit > 0 && (played == limit || (played > limit && !ctx.mode.may_have_overtime())))
    ctx.note({Occasion::time_up});
}

/// Whether anything has come about that a rule would run on.
bool gather_occasions(const TickContext& ctx) {
  RuleScratch& rules = ctx.scratch.rules;
  note_events(ctx);
  if (std::exchange(rules.has_headcount_changed, false) && ctx.is_live) ctx.note({Occasion::headcount});
  return !rules.occurred.empty();
}

/// The effects that rules apply work even in a countdown, and can kill and summon as any others.
void apply_their_effects(const TickContext& ctx) {
  if (ctx.scratch.posted.empty()) return;
  meet_newcomers(ctx);
  run_effect_rounds(ctx, false);
  if (ctx.definitions.has_varying_modifiers) update_modifiers(ctx, ctx.world.units);
  record_poses(ctx);
  spawn_summons(ctx);
  count_stats(ctx);
}

/// They do not use up the work that the tick allows its rules.
void perform_ordered(const TickContext& ctx, std::span<const OrderedAct> acts) {
  const std::int64_t work = ctx.scratch.rules.work;
  for (const OrderedAct& act : acts) {
    perform(ctx, act);
    ctx.scratch.rules.work = work;
  }
  apply_their_effects(ctx);
}

}  // namespace

void update_mode(const TickContext& ctx, std::span<const OrderedAct> acts) {
  World& world = ctx.world;
  const bool runs_rules = ctx.has_mode() && world.round_in == 0;
  if (world.is_over || (!runs_rules && acts.empty())) return;
  RuleScratch& rules = ctx.scratch.rules;
  rules.events_seen = 0;
  rules.work = 0;
  rules.end.reset();
  if (world.tick == Tick{}) ctx.scratch.units.clear();
  const std::int64_t played = runs_rules ? world.ticks_played(ctx.mode) : -1;
  if (played == 0) start_play(ctx);
  if (played > 0) note_play(ctx, played);
  if (!acts.empty()) perform_ordered(ctx, acts);
  for (int pass = 0; runs_rules && gather_occasions(ctx); ++pass) {
    if (pass == max_rule_passes || rules.work > max_rule_work) {
      ctx.count_overflow(Pool::rules, std::ssize(rules.occurred));
      break;
    }
    run_rule_pass(ctx);
    apply_their_effects(ctx);
  }
  if (rules.end) return end_match(ctx, rules.end->winner);
  if (!runs_rules || world.round_in == 0) return;
  ctx.emit({.kind = EventKind::round_end, .amount = world.rounds_played + 1});
  world.timers.clear();
  world.wave_in = 0;
}

}  // namespace riposte::sim
