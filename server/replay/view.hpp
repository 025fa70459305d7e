#pragma once

#include <span>

#include "replay/format/records.hpp"
#include "wire/messages.hpp"

namespace riposte::replay {

/// What any client may see of `world`.
wire::VisibleWorld view_of(const sim::World& world, const sim::Definitions& definitions);

/// What only its player is told.
wire::Own own_view_of(const sim::Unit& unit, const sim::Definitions& definitions);

/// With every unit's figures if `with_figures`, or the match is over.
wire::Scoreboard scoreboard_of(const sim::World& world, const sim::Definitions& definitions, bool with_figures);

wire::UnitFigures figures_of(const sim::Unit& unit);

/// Ticks from one snapshot, or one recorded view, to the next.
Ticks snapshot_interval(int tick_rate);

/// Brings `names` up to date with the units that a tick's commands remove and add, and those that its events say have
/// come or gone.
void track_names(wire::Names& names, const sim::Commands& commands, std::span<const Event> events,
                 const wire::Description& description);

/// Likewise for those who have seats.
void track_players(Players& players, const sim::Commands& commands);

/// The unit of a `spawn` or a `vanish` event is called by its type and its id: `grunt#7`.
std::string name_by_type(const Event& event, const wire::Description& description);

}  // namespace riposte::replay
