#pragma once

#include "sim/state/tick_context.hpp"

// Teams: their scores, sides and variables, and who is on them.
namespace riposte::sim {

inline constexpr std::int32_t last_team = std::numeric_limits<std::uint16_t>::max();

/// Null if that team has had neither a unit nor a point.
const Score* find_score(const World& world, std::uint16_t team);

/// It adds one if need be.
Score& score_of(World& world, std::uint16_t team);

/// The team whose spawn points it takes.
std::uint16_t side_of(const World& world, std::uint16_t team);

std::int32_t top_score_of(const World& world);

/// The one team that has the top score, or -1.
std::int32_t leader_of(const World& world);

void add_points(const TickContext& ctx, std::uint16_t team, std::int64_t points);

/// Its summons go with it. No unit is left locked onto an ally, or fighting one.
void change_team(const TickContext& ctx, Unit& unit, std::uint16_t team);

/// The variable is that of `unit`, of `team` or of the match, by its scope. A team's needs a team, and a unit's a unit.
void set_variable(const TickContext& ctx, VariableIndex variable, Unit* unit, std::int32_t team, Decimal value);
void add_to_variable(const TickContext& ctx, VariableIndex variable, Unit* unit, std::int32_t team, Decimal amount);

}  // namespace riposte::sim
