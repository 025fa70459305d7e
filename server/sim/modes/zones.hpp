#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// By where it is, living or dead.
bool is_in_zone(const TickContext& ctx, const Unit& unit, ZoneIndex zone);

/// The middle of the underside of its first shape, or none if the arena lacks the zone.
std::optional<Vec3> centre_of(const Arena& arena, ZoneIndex zone);

/// Reports who has entered and left each zone on this tick. A unit that went right through one does both.
void track_zones(const TickContext& ctx);

/// For a unit that is about to leave the match.
void leave_zones(const TickContext& ctx, const Unit& unit);

}  // namespace riposte::sim
