#pragma once

#include "sim/formulas/evaluate.hpp"

// What the names in a formula come to, but for the few that evaluate.cpp reads itself. All are within 10^10.
namespace riposte::sim {

constexpr Decimal truth(bool holds) { return Decimal::whole(holds ? 1 : 0); }

/// `second` is the other party of a distance or a bearing.
Decimal read_unit(const TickContext& ctx, const Formula& formula, const Instruction& step, const Unit& unit,
                  const Unit* second);

/// Of the hit, the skill or the match.
Decimal read_match(const TickContext& ctx, const Formula& formula, const Instruction& step, const Situation& situation);

/// For an instruction that takes the value so far as a team.
Decimal read_team(const TickContext& ctx, const Instruction& step, Exact team);

}  // namespace riposte::sim
