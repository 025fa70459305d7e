#pragma once

#include <map>

#include "replay/checkpoint.hpp"
#include "report/json.hpp"

namespace riposte::report {

/// `outcome`, `winner`, `wave`, `round`, `scores` and `variables`. `description` must cover the board.
Json standing_of(const wire::Scoreboard& board, const wire::Description& description);

/// The values on a board by their owners, each as an object by the ids of its variables.
std::map<std::uint32_t, Json> variables_of(const wire::Scoreboard& board, const wire::Description& description,
                                           wire::VariableScope scope);

/// All of a unit's, or those of the pack's own stats, by id.
Json variables_of(const sim::Unit& unit, const sim::World& world, const sim::Definitions& definitions);
Json stats_of(const sim::Unit& unit, const sim::Definitions& definitions);

/// All but whose they are.
Json figures_of(const wire::UnitFigures& figures);

/// What a served match's result says of its world: how it stood, and by id, what became of each player.
Json result_of(const replay::Checkpoint& last);

}  // namespace riposte::report
