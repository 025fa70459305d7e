#include <gmock/gmock.h>

#include "sim/collision/collision_world.hpp"
#include "support/bulk.hpp"
#include "support/levels/reference_level.hpp"
#include "support/levels/rough_play.hpp"
#include "support/sim/reals.hpp"

namespace riposte::test {
namespace {

/// The seeds take each tick rate in turn.
class RandomMoves : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Seeds, RandomMoves, testing::Range<std::uint64_t>(0, 6));

TEST_P(RandomMoves, NeverEndInALevelOrGoThroughIt) {
  const auto level = chosen_level();
  const RoughPlay play = play_roughly(*level, *level, GetParam(), bulk(170'000));
  EXPECT_EQ(play.faults, Lines{});
  EXPECT_GT(play.near_misses, play.moves / 100);
}

TEST_P(RandomMoves, NeverEscapeFromARoomWhoseMeshIsBad) {
  for (std::uint64_t room = 0; room < bulk(40); ++room) {
    Dice dice(GetParam() + room * 6);
    const auto level = bad_room(dice).level();
    const RoughPlay play = play_roughly(*level, *level, GetParam() + room * 6, 4'250, Fixed::whole(6));
    EXPECT_EQ(play.faults, Lines{}) << "room " << room;
    EXPECT_EQ(play.falls, 0) << "room " << room;
    EXPECT_LT(play.furthest, bad_room_reach) << "room " << room;
  }
}

TEST(TheReferenceForLevels, FindsAWallThatTheSimulationLacks) {
  Mesh mesh = Mesh().box({-8, 0, -8}, {8, 7, 8});
  const auto open = mesh.level();
  std::string faults;
  for (std::uint64_t seed = 0;
       seed < 12 && (faults.find("into") == std::string::npos || faults.find("through") == std::string::npos); ++seed) {
    for (const std::string& fault :
         play_roughly(*open, *mesh.wall(0, -8, 0, 8, 7).level(), seed, 2000, Fixed::whole(6)).faults)
      faults += fault;
  }
  EXPECT_THAT(faults, testing::AllOf(testing::HasSubstr("into the level"), testing::HasSubstr("through the level")));
}

TEST(RandomRays, MeetABadMeshWhereTheReferenceDoes) {
  int hits = 0;
  for (std::uint64_t seed = 0; seed < bulk(20); ++seed) {
    Dice dice(seed);
    const sim::Arena arena = arena_on(bad_room(dice).level());
    const sim::CollisionWorld world(arena);
    const reference::Level truth(arena.level->triangles());
    const auto anywhere = [&] {
      // Off the grid, so that it is on no face.
      return Vec3{sim::skin, sim::skin, sim::skin} + Vec3{millimetres(dice.between(-9000, 9000)),
                                                          millimetres(dice.between(-500, 5000)),
                                                          millimetres(dice.between(-9000, 9000))};
    };
    for (int i = 0; i < 1000; ++i) {
      const Vec3 from = anywhere();
      const Vec3 to = anywhere();
      const auto wall = world.first_wall(from, to);
      ASSERT_NEAR(wall ? real(wall->share) : 1, std::min(1.0, truth.first_hit(real(from), real(to))), 0.001)
          << seed << " " << i;
      ASSERT_EQ(world.is_clear(from, to), !wall);
      hits += wall ? 1 : 0;
    }
  }
  EXPECT_GT(hits, bulk(5000));
}

TEST(LevelFiles, AreTheSameWhateverTheOrderTheWindingAndTheDoublesOfTheirTriangles) {
  Dice dice(1);
  Mesh mesh = bad_room(dice);
  const Bytes first = mesh.bytes();
  std::ranges::reverse(mesh.triangles);
  for (sim::Triangle& triangle : mesh.triangles) std::swap(triangle.corners[1], triangle.corners[2]);
  mesh.triangles.push_back(mesh.triangles.front());
  EXPECT_EQ(mesh.triangle({0, 0, 0}, {1, 1, 1}, {2, 2, 2}).bytes(), first);
}

TEST(LevelFiles, HaveTheBytesThatTheReferenceGives) {
  const Bytes file{'R', 'I', 'P', 'L', 'E', 'V',  'E',  'L',  1,    3, 1,           // 3 vertices, and 1 triangle
                   0,   0,   0,   0,   0,   0x80, 0x10, 0x80, 0x10, 0, 0xFF, 0x0F,  // Changes of x, y and z
                   0,   2,   2,   14};  // Changes of index, and what it blocks
  EXPECT_EQ(Mesh().triangle({1, 0, 0}, {0, 0, 0}, {0, 0, 1}).bytes(), file);
  for (std::size_t size = 0; size < file.size(); ++size)
    EXPECT_FALSE(sim::Level::read({file.begin(), file.begin() + static_cast<std::ptrdiff_t>(size)})) << size;
}

}  // namespace
}  // namespace riposte::test
