#pragma once

#include <map>
#include <tuple>

#include "sim/state/world.hpp"
#include "wire/visible.hpp"

// The simulation's records, guessed from the replicated ones, so that it can carry them on beyond a snapshot.

namespace riposte::predict {

/// Whether every index in `world` is one that `definitions` has.
bool is_covered(const wire::VisibleWorld& world, const sim::Definitions& definitions);

/// The controls that `seen` shows. Its move is near the real one.
sim::Input carried_input(const wire::VisibleUnit& seen);

/// Makes other players' and the AI's units. Each keeps its controls as they are, and never runs short of resources or
/// ammunition.
class CarriedUnits {
 public:
  /// One for each unit of `view`. It uses the memory of `units` again.
  void make(const wire::VisibleWorld& view, const sim::Definitions& definitions, std::vector<sim::Unit>& units);

 private:
  void make_unit(const wire::VisibleUnit& seen, const sim::Definitions& definitions, sim::Unit& unit);

  Tick tick_{};
  std::vector<std::pair<UnitId, Vec3>> strides_;  ///< By id: the speed that each was taken to have on that tick.
  /// By type, level and weapon: a unit with all that follows from those.
  std::map<std::tuple<std::uint32_t, std::int32_t, std::uint32_t>, sim::Unit> fresh_;
};

/// `world` has the units, and the tick.
sim::Projectile carried_projectile(const wire::VisibleThing& seen, const sim::World& world,
                                   const sim::Definitions& definitions);

sim::Pickup carried_pickup(const wire::VisibleThing& seen, const sim::Definitions& definitions);

}  // namespace riposte::predict
