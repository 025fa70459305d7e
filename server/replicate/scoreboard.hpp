#pragma once

#include "sim/state/world.hpp"
#include "wire/visible.hpp"

// How a match stands, and the values of its variables, as they are replicated.
namespace riposte::replicate {

/// Whom a scoreboard is for. Clients get every unit's figures only once the match is over. Results and recordings'
/// endings always do, and have the variables that clients are not sent too.
enum class Audience : std::uint8_t { clients, results };

/// It uses the memory of `spare` again.
wire::Scoreboard scoreboard_of(const sim::World& world, const sim::Definitions& definitions, Audience audience,
                               wire::Scoreboard spare = {});

wire::UnitFigures figures_of(const sim::Unit& unit);

/// Adds to `out` the unit's variables that are `seen_by` just those; and for its owner, its team's too.
void add_variables(const sim::Unit& unit, const sim::World& world, const sim::Definitions& definitions,
                   sim::SeenBy seen_by, std::vector<wire::VisibleVariable>& out);

}  // namespace riposte::replicate
