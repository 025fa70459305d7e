#include "sim/modes/loadouts.hpp"

#include <utility>

#include "sim/formulas/evaluate.hpp"
#include "sim/modes/spawning.hpp"
#include "sim/state/variables.hpp"

namespace riposte::sim {
namespace {

bool may_have(const TickContext& ctx, const Unit& unit, LoadoutIndex index) {
  const Loadout& loadout = ctx.definitions.loadouts[index];
  return index != LoadoutIndex::none && ctx.mode.loadouts != LoadoutChanges::never && !ctx.world.is_over &&
         is_in_match(loadout.mode, ctx.world) && condition_holds(ctx, loadout.when, situation_of(unit));
}

void report_loadout(const TickContext& ctx, const Unit& unit, LoadoutIndex loadout, LoadoutOutcome outcome) {
  ctx.emit({.kind = EventKind::loadout, .unit = unit.id, .subject = number(loadout), .from = number(outcome)});
}

}  // namespace

void choose_loadout(const TickContext& ctx, const Choice& choice) {
  Unit* unit = ctx.world.find(choice.unit);
  if (unit == nullptr || choice.loadout == LoadoutIndex::none) return;
  // To choose the one that it has is to take back any other choice.
  const bool keeps = choice.loadout == unit->loadout;
  if (!keeps && !may_have(ctx, *unit, choice.loadout))
    return report_loadout(ctx, *unit, choice.loadout, LoadoutOutcome::refused);
  unit->next_loadout = keeps ? LoadoutIndex::none : choice.loadout;
  report_loadout(ctx, *unit, choice.loadout, LoadoutOutcome::chosen);
  // On the first tick of play nothing has happened yet, and a choice made in the lobby comes then.
  if (keeps || ctx.world.round_in > 0 || ctx.world.ticks_played(ctx.mode) > 1) return;
  take_loadout(ctx, *unit);
  respawn(ctx, *unit);
}

void take_loadout(const TickContext& ctx, Unit& unit) {
  const LoadoutIndex index = std::exchange(unit.next_loadout, LoadoutIndex::none);
  if (index == LoadoutIndex::none) return;
  if (!may_have(ctx, unit, index)) return report_loadout(ctx, unit, index, LoadoutOutcome::refused);
  const Loadout& loadout = ctx.definitions.loadouts[index];
  // A character's own attributes were given for the hero that it was.
  if (loadout.unit != unit.type)
    std::erase_if(unit.build.perks, [](const Perk& perk) { return perk.item == ItemIndex::none; });
  unit.type = loadout.unit;
  unit.loadout = index;
  unit.build.skills = loadout.skills;
  unit.build.has_items = !loadout.items.empty();
  hand_out(unit, ctx.definitions, loadout.items);
  unit.build.items = unit.inventory;
  if (unit.ai.first_profile != AiIndex::none) unit.ai.first_profile = ctx.type_of(unit).ai;
  set_home(ctx, unit, unit.home, unit.home_yaw);
  report_loadout(ctx, unit, index, LoadoutOutcome::taken);
}

}  // namespace riposte::sim
