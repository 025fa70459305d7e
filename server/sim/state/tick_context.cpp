#include "sim/state/tick_context.hpp"

namespace riposte::sim {

void TickContext::rebuild_grid() const {
  scratch.grid.begin(world.units.size());
  Fixed widest;
  std::uint32_t place = 0;
  for (const Unit& unit : world.units) {
    if (unit.alive()) scratch.grid.add(place, unit.position);
    widest = std::max(widest, type_of(unit).radius + scratch.units[place++].path.ground_covered());
  }
  scratch.overhang = zero;
  if (definitions.has_large_bodies) {
    for (const Unit& unit : world.units) {
      const UnitType& type = type_of(unit);
      widest = std::max(widest, type.radius + type.half_span + scratch_of(unit).path.ground_covered());
      scratch.overhang = std::max(scratch.overhang, type.overhang);
    }
  }
  scratch.grid.sort();
  if (scratch.brute_force) scratch.grid.loosen(world_reach * 4);
  scratch.widest = widest;
  scratch.pose_history_reach.reset();
  scratch.grid_is_fresh = true;
}

}  // namespace riposte::sim
