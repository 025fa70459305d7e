#pragma once

#include "replay/checkpoint.hpp"
#include "report/json.hpp"

namespace riposte::report {

/// `outcome`, `winner`, `wave` and `scores`.
Json standing_of(const wire::Scoreboard& board);

/// All but whose they are.
Json figures_of(const wire::UnitFigures& figures);

/// What a served match's result says of its world: how it stood, and by id, what became of each player.
Json result_of(const replay::Checkpoint& last);

}  // namespace riposte::report
