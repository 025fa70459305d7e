#include "sim/abilities/skill_use.hpp"
#include "sim/abilities/summons.hpp"
#include "sim/modes/loadouts.hpp"
#include "sim/modes/rounds.hpp"
#include "sim/modes/spawning.hpp"
#include "sim/modes/waves.hpp"
#include "sim/modes/zones.hpp"
#include "sim/phases/phases.hpp"
#include "sim/state/countdown.hpp"

namespace riposte::sim {
namespace {

void hand_over(Unit& unit, AiIndex ai) {
  unit.ai = {.profile = ai, .first_profile = ai};
  unit.threats.clear();
  unit.input = {.aim_yaw = unit.input.aim_yaw, .aim_pitch = unit.input.aim_pitch};
  unit.move_input = {};
}

void take_out(const TickContext& ctx, UnitId id, bool is_kept) {
  World& world = ctx.world;
  Unit* unit = world.find(id);
  if (unit == nullptr) return;
  leave_zones(ctx, *unit);
  ctx.note({Occasion::leave, 0, id, unit->team});
  ctx.scratch.rules.has_headcount_changed = true;
  if (is_kept && world.retired.size() < max_units) {
    unit->pose_history.clear();
    world.retired.push_back(std::move(*unit));
  } else if (ctx.has_mode()) {
    ctx.scratch.rules.leavers.push_back(std::move(*unit));
  }
  world.units.erase(world.units.begin() + (unit - world.units.data()));
}

}  // namespace

void spawn_units(const TickContext& ctx, const Commands& commands) {
  World& world = ctx.world;
  for (const UnitId id : commands.despawns) take_out(ctx, id, false);
  for (const UnitId id : commands.retirements) take_out(ctx, id, true);
  if (!ctx.is_predicted() && runs_out(world.round_in)) begin_next_round(ctx);
  bool has_summoned = false;
  bool has_respawning = false;
  for (Unit& unit : world.units) {
    const auto ask = [](const Unit& next) {
      prefetch_up_to(next, &Unit::layers);
      prefetch_between(next, &Unit::time, &Unit::statuses);
    };
    ask_ahead(world, unit, ask, [](const Unit& next) {
      prefetch(next.cooldowns.data());
      prefetch(next.resources.data());
    });
    if (!unit.cooldowns.empty() || !unit.resources.empty()) recover(ctx, unit);
    has_summoned |= unit.master != UnitId::none || unit.from_rule;
    has_respawning |= unit.respawn_in > 0;
  }
  if (has_summoned) dismiss_summons(ctx);
  if (has_respawning) respawn_due_units(ctx);

  TeamSizes team_sizes;
  for (const Spawn& spawn : commands.spawns) spawn_unit(ctx, spawn, team_sizes);
  for (const Handover& handover : commands.handovers) {
    if (Unit* unit = world.find(handover.unit)) hand_over(*unit, handover.ai);
  }
  for (const Choice& choice : commands.choices) choose_loadout(ctx, choice);
  if (runs_out(world.wave_in) && world.wave < std::ssize(ctx.mode.waves)) spawn_wave(ctx);
}

}  // namespace riposte::sim
