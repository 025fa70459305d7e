#pragma once

#include "match/rooms/room.hpp"
#include "report/json.hpp"

// A running match, as the API shows it.

namespace riposte::host {

/// Null if the room has no match.
report::Json describe(const match::Room& room);

report::Json describe(const match::SeatState& seat, const sim::World& world);

}  // namespace riposte::host
