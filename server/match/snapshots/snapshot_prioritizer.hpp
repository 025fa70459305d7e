#pragma once

#include "match/snapshots/record_feed.hpp"

namespace riposte::match {

/// No less than the entries of `due` take in a snapshot whose baseline is `back` ticks old. It stops counting, and
/// writing their changes, once that is over `most`.
std::size_t bits_of(std::span<DueRecord> due, std::uint32_t back, SnapshotCache& cache, std::size_t most);

/// Chooses which of `due` go in `room` bits, writes their changes, and says whether they all do. `own` is the client's
/// unit, if it has one. The units come first, and each list is by id.
///
/// The own unit always goes. A third of the room is for what is nearest, in every snapshot. The rest take turns by how
/// long they have waited over how far off they are. None is passed over for a smaller one behind it, so each gets its
/// turn.
bool prioritize(std::span<DueRecord> due, std::uint32_t back, SnapshotCache& cache, const wire::VisibleUnit* own,
                std::size_t room);

}  // namespace riposte::match
