#pragma once

#include <map>

#include "wire/visible.hpp"

namespace riposte::match {

/// Chooses what a snapshot brings up to date, when it has no room for everything.
///
/// It starts from the last world sent, so nothing that a client has seen ever goes back. A third of the room is for
/// what is nearest, in every snapshot. The rest take turns by how long they have waited over how far off they are,
/// and none is passed over for a smaller one behind it, so each gets its turn.
class SnapshotPrioritizer {
 public:
  struct Worlds {
    const wire::VisibleWorld& baseline;
    const wire::VisibleWorld& last_sent;
    const wire::VisibleWorld& wanted;
  };

  /// A world whose delta and names should take no more than `bytes`. Departures and the scoreboard are never held
  /// back. `own` is the client's unit, if it has one.
  wire::VisibleWorld choose(const Worlds& worlds, const wire::Names& names, const wire::VisibleUnit* own,
                            std::size_t bytes);

  /// Everything has been sent.
  void reset() { stale_since_.clear(); }

 private:
  std::map<std::uint64_t, Tick> stale_since_;  ///< By id, with things after all units.
};

}  // namespace riposte::match
