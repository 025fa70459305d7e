#pragma once

#include "sim/navigation/pathfinder.hpp"
#include "support/levels/mesh.hpp"

namespace riposte::test {

/// That of the built-in heroes.
inline constexpr sim::Body hero_body{millimetres(400), millimetres(1800), millimetres(490)};

/// Places at which a body can stand, all over a level. Each is within `reach` of the origin along each axis.
std::vector<Vec3> places_on(const sim::Arena& arena, const sim::Body& body, std::size_t count, Dice& dice,
                            Fixed reach = sim::world_reach);

/// Likewise, those between which a hero can walk: not the tops of walls.
std::vector<Vec3> connected_places(const sim::Arena& arena, std::size_t count, Dice& dice);

}  // namespace riposte::test
