#include "sim/modes/rounds.hpp"

#include "sim/items/pickups.hpp"
#include "sim/modes/loadouts.hpp"
#include "sim/modes/spawning.hpp"
#include "sim/modes/timers.hpp"
#include "sim/state/variables.hpp"

namespace riposte::sim {

void start_play(const TickContext& ctx) {
  ctx.emit({.kind = EventKind::start});
  ctx.note({Occasion::start});
  start_timers(ctx);
}

void end_round(const TickContext& ctx, Ticks pause) {
  if (ctx.world.round_in == 0) ctx.world.round_in = std::max(1, pause);
}

void begin_next_round(const TickContext& ctx) {
  World& world = ctx.world;
  const auto goes = [](const Unit& unit) { return unit.master != UnitId::none || unit.from_wave || unit.from_rule; };
  for (const Unit& unit : world.units) {
    if (goes(unit))
      ctx.emit({.kind = EventKind::vanish, .unit = unit.id, .other = unit.master, .subject = number(unit.type)});
  }
  std::erase_if(world.units, goes);
  // No one reacts in its new life to the end of an attachment, and no mount keeps its driver's controls.
  for (const Carried& carried : ctx.scratch.carried) {
    Unit* parent = world.find(carried.parent);
    if (parent == nullptr || ctx.definitions.attachments[carried.attachment].kind != AttachmentKind::drive) continue;
    parent->input = {};
    parent->move_input = {};
  }
  ctx.scratch.carried.clear();
  world.projectiles.clear();
  world.hit_records.clear();
  lay_pickups(ctx);
  world.wave = world.freeze = world.ease_left = 0;
  world.slow_motion = {};
  world.rounds_played = std::min<std::int32_t>(world.rounds_played + 1, most_points);
  world.round_began = world.tick;
  reset_variables(world.variables, ctx.definitions, Reset::round);
  ctx.emit({.kind = EventKind::round, .amount = world.rounds_played + 1});
  for (Unit& unit : world.units) {
    take_loadout(ctx, unit);
    reset_variables(unit.variables, ctx.definitions, Reset::round);
  }
  share_spawn_points(ctx);
  for (Unit& unit : world.units) respawn(ctx, unit);
}

void end_match(const TickContext& ctx, std::int32_t winner) {
  ctx.world.timers.clear();
  ctx.world.wave_in = ctx.world.round_in = 0;
  ctx.world.is_over = true;
  ctx.world.winner = winner + 1;
  ctx.emit({.kind = EventKind::result, .amount = winner});
}

}  // namespace riposte::sim
