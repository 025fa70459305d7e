#pragma once

#include "sim/formulas/evaluate.hpp"

// The `when` of transitions and skills. Units take their rows one after another, so each sees its target as that was
// when the phase began. Otherwise the later in spawn order would have a tick's notice.
namespace riposte::sim {

void keep_earlier_self(const TickContext& ctx, const Unit& unit);

/// Call it before a phase first changes a unit's state, hp or resources.
inline void before_change(const TickContext& ctx, const Unit& unit) {
  if (ctx.definitions.conditions_read_targets) keep_earlier_self(ctx, unit);
}

/// From here on, conditions see all that has changed so far.
inline void reveal_changes(const TickContext& ctx) { ctx.scratch.earlier_count = 0; }

/// For a row that is no reaction. Its target is the enemy that the unit has in mind.
bool input_condition_holds(const TickContext& ctx, FormulaIndex when, const Unit& unit);

/// Its target and its hit are those of `Scratch::provocation`.
bool reaction_condition_holds(const TickContext& ctx, FormulaIndex when, const Unit& unit);

/// Its target is the skill's, or if that has none, as for an input row.
bool skill_condition_holds(const TickContext& ctx, const Unit& unit, SkillIndex skill, std::int32_t level);

}  // namespace riposte::sim
