#pragma once

#include "replay/format/records.hpp"

// Who has the seats, how long each was connected, and what an AI did in their place. All of it follows from the
// recorded ticks, so a match that is resumed loses none of it.

namespace riposte::replay {

inline constexpr std::pair<Deed, std::uint32_t> ticks_key{Deed::ticks, 0};

/// Brings `players` up to date with a tick. `world` is as that left it.
void track_players(Players& players, const TickRecord& record, const sim::World& world);
/// Likewise with notes that were made after `tick`.
void track_connections(Players& players, std::span<const Note> notes, Tick tick);
/// Keeps the ids of the last requests for acts.
void track_act_ids(std::vector<std::string>& ids, std::span<const Note> notes);

/// All that the unit has done by `now`, whoever drove it.
Deeds deeds_of(const sim::Unit& unit, Tick now);
Deeds deeds_of_ai(const Attendance& attendance, const sim::Unit& unit, Tick now);
wire::UnitFigures figures_in(const Deeds& deeds);

std::int64_t ticks_connected(const Attendance& attendance, Tick now);

}  // namespace riposte::replay
