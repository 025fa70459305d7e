#include <set>

#include <gtest/gtest.h>

#include "sim/collision/collision_world.hpp"
#include "sim/collision/grid.hpp"
#include "support/dice.hpp"

namespace riposte::test {
namespace {

Vec3 somewhere(Dice& dice, double reach) {
  return {Fixed::from(dice.decimal(-reach, reach)), zero, Fixed::from(dice.decimal(-reach, reach))};
}

/// Any number of units at any density, which have each moved a little since they were filed.
struct Crowd {
  explicit Crowd(std::uint64_t seed) : dice(seed), positions(dice.index(300)) {
    const Vec3 centre = somewhere(dice, 3000);
    const double spread = dice.one_in(2) ? 20 : dice.between<int>(1, 900);
    grid.begin(positions.size());
    for (std::uint32_t place = 0; place < positions.size(); ++place) {
      positions[place] = centre + somewhere(dice, spread);
      grid.add(place, positions[place]);
    }
    grid.sort();
    for (Vec3& position : positions) position += somewhere(dice, 0.1);
    grid.loosen(millimetres(142));
  }

  std::set<std::size_t> within_reach(const Vec3& centre) const {
    std::set<std::size_t> near;
    for (std::size_t place = 0; place < positions.size(); ++place) {
      if (within(positions[place] - centre, reach)) near.insert(place);
    }
    return near;
  }

  Dice dice;
  std::vector<Vec3> positions;
  Fixed reach = Fixed::from(dice.decimal(0, dice.one_in(5) ? 40 : 2));
  sim::Grid grid;
};

TEST(Grids, StillFindUnitsThatHaveMovedOnceTheyAreLoosened) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Crowd crowd(seed);
    for (const Vec3& centre : crowd.positions) {
      std::set<std::size_t> found;
      crowd.grid.for_each_near(centre, crowd.reach,
                               [&](std::size_t place) { EXPECT_TRUE(found.insert(place).second); });
      ASSERT_TRUE(std::ranges::includes(found, crowd.within_reach(centre))) << "seed " << seed;
    }
  }
}

TEST(Grids, ListEveryUnitThatHasAnotherInReachAndRuleOutMany) {
  std::size_t ruled_out = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Crowd crowd(seed);
    std::vector<std::uint32_t> listed;
    crowd.grid.find_crowded(crowd.reach, listed);
    ruled_out += crowd.positions.size() - listed.size();
    for (std::uint32_t place = 0; place < crowd.positions.size(); ++place) {
      const bool has_another = crowd.within_reach(crowd.positions[place]).size() > 1;
      ASSERT_TRUE(!has_another || std::ranges::count(listed, place) == 1) << "seed " << seed;
    }
  }
  EXPECT_GT(ruled_out, 20'000U);
}

TEST(SolidIndexes, FindJustTheSolidsUnderADiscHoweverManyThereAre) {
  Dice dice(1);
  for (const std::size_t count : {1U, 63U, 64U, 65U, 700U}) {
    std::vector<sim::Solid> solids(count);
    for (sim::Solid& solid : solids) {
      solid = {.base = somewhere(dice, 40),
               .facing = rotation(Angle::from(dice.decimal(0, 360))),
               .half_width = Fixed::from(dice.decimal(0.1, 6)),
               .half_depth = Fixed::from(dice.decimal(0.1, 6))};
    }
    const sim::Arena arena{.solids = sim::SolidIndex(solids)};
    for (int i = 0; i < 1000; ++i) {
      const Vec3 centre = somewhere(dice, 60);
      const Fixed radius = Fixed::from(dice.decimal(0.1, 8));
      std::int64_t found = 0;
      sim::CollisionWorld(arena).for_each_solid_under(centre, radius, [&](const sim::Solid&) { ++found; });
      ASSERT_EQ(found,
                std::ranges::count_if(solids, [&](const sim::Solid& s) { return s.meets_disc(centre, radius); }));
    }
  }
}

}  // namespace
}  // namespace riposte::test
