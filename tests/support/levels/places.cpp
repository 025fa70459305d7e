#include "support/levels/places.hpp"

#include "sim/navigation/layers.hpp"

namespace riposte::test {

std::vector<Vec3> places_on(const sim::Arena& arena, const sim::Body& body, std::size_t count, Dice& dice,
                            Fixed reach) {
  const sim::GridBox& bounds = arena.level->bounds();
  const auto along = [&](std::size_t axis) {
    return sim::from_grid(dice.between(bounds.least[axis], bounds.most[axis]));
  };
  sim::LayerFinder finder;
  std::vector<Vec3> places;
  while (places.size() < count) {
    const Vec3 spot{along(0), zero, along(2)};
    for (const Fixed height : finder.layers_at(sim::CollisionWorld(arena), spot, body)) {
      if (std::max({abs(spot.x), height, abs(spot.z)}) <= reach && places.size() < count)
        places.push_back({spot.x, height, spot.z});
    }
  }
  return places;
}

std::vector<Vec3> connected_places(const sim::Arena& arena, std::size_t count, Dice& dice) {
  const sim::NavMesh& mesh = arena.nav_meshes.find(arena, {hero_body});
  const sim::CollisionWorld world(arena);
  const sim::NavPolygon& widest = *std::ranges::max_element(mesh.polygons, {}, [](const sim::NavPolygon& each) {
    return std::min(each.bounds.most[0] - each.bounds.least[0], each.bounds.most[2] - each.bounds.least[2]);
  });
  const Vec3 hub = lerp(sim::from_grid(widest.bounds.least), sim::from_grid(widest.bounds.most), one / 2);
  sim::Pathfinder pathfinder;
  std::vector<Vec3> places;
  while (places.size() < count) {
    const Vec3 place = places_on(arena, hero_body, 3, dice).at(dice.index(3));
    const bool is_on_mesh = mesh.nearest(sim::to_grid(place), 16).has_value();
    if (is_on_mesh && pathfinder.find(mesh, world, {}, hub, place).reaches_goal) places.push_back(place);
  }
  return places;
}

}  // namespace riposte::test
