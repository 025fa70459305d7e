#pragma once

#include "sim/phases.hpp"

namespace riposte::sim {

/// Looks for enemies. It builds the grid only on a tick when someone looks.
class Onlooker {
 public:
  explicit Onlooker(const Turn& turn) : turn_(turn) {}

  /// The nearest living unit of another team within `reach`; of equals, the earlier spawned.
  UnitId nearest_enemy(const Unit& unit, Fixed reach);

 private:
  const Turn& turn_;
  bool grid_is_fresh_ = false;
};

/// The simple opponent: it closes in on the nearest enemy and attacks. It learns its attacks and their reach from
/// its moveset, and plays through the same input as a player.
Input think(const Turn& turn, Onlooker& onlooker, Unit& unit);

}  // namespace riposte::sim
