#pragma once

#include <map>
#include <tuple>

#include "sim/state/world.hpp"
#include "wire/own.hpp"

// The simulation's records, guessed from the replicated ones, so that it can carry them on beyond a snapshot.

namespace riposte::predict {

/// Whether every index in `world` and `own` that it needs is one that `definitions` has.
bool is_covered(const wire::VisibleWorld& world, const wire::Own& own, const sim::Definitions& definitions);

/// The controls that `seen` shows. Its move is near the real one.
sim::Input carried_input(const wire::VisibleUnit& seen);

/// Makes other players' and the AI's units. Each keeps its controls as they are, and never runs short of resources or
/// ammunition.
class CarriedUnits {
 public:
  /// One for each unit of `view`. `exact` has the world's own fields. It uses the memory of `units` again.
  void make(const wire::VisibleWorld& view, const sim::World& exact, const sim::Definitions& definitions,
            std::vector<sim::Unit>& units);

 private:
  void make_unit(const wire::VisibleUnit& seen, const sim::World& exact, const sim::Definitions& definitions,
                 sim::Unit& unit);

  Tick tick_{};
  std::vector<std::pair<UnitId, Vec3>> strides_;  ///< By id: the speed that each was taken to have on that tick.
  /// By type, level and weapon: a unit with all that follows from those.
  std::map<std::tuple<std::uint32_t, std::int32_t, std::uint32_t>, sim::Unit> fresh_;
};

/// `world` has the units, the tick and its time's lag.
sim::Projectile carried_projectile(const wire::VisibleThing& seen, const sim::World& world,
                                   const sim::Definitions& definitions);

/// Gives `world` the variables that all are sent. They say where its doors and lifts are.
void carry_variables(const wire::Scoreboard& board, const sim::Definitions& definitions, sim::World& world);

/// Gives `world` its scores and timers, and it and the player's `unit` the variables that only that player is sent.
void carry_standing(const wire::Scoreboard& board, const wire::Own& own, const sim::Definitions& definitions,
                    sim::Unit& unit, sim::World& world);

sim::Pickup carried_pickup(const wire::VisibleThing& seen, const sim::Definitions& definitions);

}  // namespace riposte::predict
