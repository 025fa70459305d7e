#include "fuzz/targets.hpp"
#include "sim/movement/slide_move.hpp"
#include "support/levels/places.hpp"

// ---- The file of a level, and a body that moves on it.

namespace riposte::test::fuzz {
namespace {

bool read_level(std::string_view input) {
  const auto level = sim::Level::read(bytes_of(input));
  if (!level) return false;
  const sim::Arena arena = arena_on(*level);
  const sim::CollisionWorld world(arena);
  Dice dice(input.size());
  const auto corner = [&] {
    const std::span<const sim::Triangle> triangles = (*level)->triangles();
    return sim::from_grid(triangles[dice.index(triangles.size())].corners.at(dice.index(3)));
  };
  for (int trial = 0; trial < 8; ++trial) {
    const Vec3 from = corner();
    const Vec3 to = corner();
    world.first_wall(from, to, millimetres(dice.between(0, 500)));
    Vec3 at = sim::make_room(world, from, hero_body);
    at = sim::slide_move(world, at, limited(to - from, Fixed::whole(5)), hero_body, dice.one_in(2));
    ensure(world.fits(sim::drop_by(world, at, one, hero_body), hero_body), "a body that fits moves to where it fits");
  }
  return true;
}

Inputs level_seeds() {
  return {text_of(Mesh().floor(9).wall(-3, 1, 3, 2).slope(1, 0, 3, 5).bytes()),
          text_of(Mesh().box({-4000, -2000, -4000}, {4000, 2000, 4000}).box({0, 0, 0}, {1, 0.2, 1}).bytes())};
}

}  // namespace

const Target levels{"levels", read_level, level_seeds};

}  // namespace riposte::test::fuzz
