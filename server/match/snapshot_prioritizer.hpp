#pragma once

#include "match/record_feed.hpp"

namespace riposte::match {

/// No less than the entries of `due` take in a snapshot whose baseline is `back` ticks old. Units come before things.
std::size_t bits_of(std::span<const DueRecord> due, std::uint32_t back);

/// Chooses which of `due` go in `room` bits, when not all can. `own` is the client's unit, if it has one.
///
/// The own unit always goes. A third of the room is for what is nearest, in every snapshot. The rest take turns by how
/// long they have waited over how far off they are. None is passed over for a smaller one behind it, so each gets its
/// turn.
void prioritize(std::span<DueRecord> due, std::uint32_t back, const wire::VisibleWorld& world,
                const wire::VisibleUnit* own, std::size_t room);

}  // namespace riposte::match
