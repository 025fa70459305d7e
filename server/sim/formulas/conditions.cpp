#include "sim/formulas/conditions.hpp"

#include "sim/abilities/targeting.hpp"
#include "sim/combat/senses.hpp"

namespace riposte::sim {
namespace {

const Unit* earlier_self(const TickContext& ctx, const Unit& unit) {
  const Scratch& scratch = ctx.scratch;
  const std::size_t place = ctx.place_of(unit);
  const std::size_t kept =
      place < scratch.earlier_places.size() ? scratch.earlier_places[place] : scratch.earlier_count;
  return kept < scratch.earlier_count && scratch.earlier_selves[kept].id == unit.id ? &scratch.earlier_selves[kept]
                                                                                    : nullptr;
}

const Unit* as_it_was(const TickContext& ctx, const Unit* unit) {
  const Unit* earlier = unit == nullptr ? nullptr : earlier_self(ctx, *unit);
  return earlier != nullptr ? earlier : unit;
}

/// The one that it is locked onto, or else that its AI fights, or else the nearest that it can see.
const Unit* enemy_in_mind(const TickContext& ctx, const Unit& unit) {
  if (const Unit* locked = ctx.living(unit.lock)) return locked;
  if (const Unit* fought = ctx.living(unit.ai.target)) return fought;
  return nearest_enemy(ctx, unit, lock_range_of(ctx, unit),
                       [&](const Unit& other) { return can_see(ctx, unit, other); });
}

}  // namespace

void keep_earlier_self(const TickContext& ctx, const Unit& unit) {
  Scratch& scratch = ctx.scratch;
  if (earlier_self(ctx, unit) != nullptr) return;
  scratch.earlier_places.resize(std::max(scratch.earlier_places.size(), ctx.world.units.size()));
  scratch.earlier_selves.resize(std::max(scratch.earlier_selves.size(), scratch.earlier_count + 1));
  scratch.earlier_places[ctx.place_of(unit)] = static_cast<std::uint32_t>(scratch.earlier_count);
  scratch.earlier_selves[scratch.earlier_count++] = unit;
}

bool input_condition_holds(const TickContext& ctx, FormulaIndex when, const Unit& unit) {
  const Unit* target = ctx.definitions.formulas[when].reads_target ? enemy_in_mind(ctx, unit) : nullptr;
  return condition_holds(ctx, when, situation_of(unit, as_it_was(ctx, target)));
}

bool reaction_condition_holds(const TickContext& ctx, FormulaIndex when, const Unit& unit) {
  const Provocation& provocation = ctx.scratch.provocation;
  return condition_holds(ctx, when,
                         {.units = {&unit, as_it_was(ctx, ctx.world.find(provocation.other))},
                          .ids = {unit.id, provocation.other},
                          .hit = provocation.hit});
}

bool skill_condition_holds(const TickContext& ctx, const Unit& unit, SkillIndex skill, std::int32_t level) {
  const Skill& defined = ctx.definitions.skills[skill];
  const Unit* target = nullptr;
  if (ctx.definitions.formulas[defined.when].reads_target) {
    target = find_target(ctx, unit, defined, unit.input.cursor);
    if (target == nullptr && defined.targeting < Targeting::selected) target = enemy_in_mind(ctx, unit);
  }
  return condition_holds(ctx, defined.when, situation_of(unit, as_it_was(ctx, target), skill, level));
}

}  // namespace riposte::sim
