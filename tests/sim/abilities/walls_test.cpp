#include <cmath>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "sim/collision/solid.hpp"
#include "support/bulk.hpp"
#include "support/dice.hpp"
#include "support/sim/casting.hpp"
#include "support/sim/reals.hpp"

// Projectiles and areas among solids.

namespace riposte::test {
namespace {

class FatProjectiles : public CastingAtRates {
 protected:
  FatProjectiles() {
    shoot("boulder", "radius=0.5");
    press(1, "a", "cast");
  }
  void build_slit(double z, double width) {
    for (const int side : {-1, 1})
      build(fmt::format("x={}, z={}, width=10, height=5, depth=0.5", side * (5 + width / 2), z));
  }
};

TEST_P(FatProjectiles, StopAtAWallThatAUnitStandsRightBehind) {
  build("z=9.45, width=20, height=5, depth=0.2");
  const Outcome outcome = play();
  EXPECT_EQ(outcome.hits(), Lines{});
  EXPECT_EQ(outcome.log("impact", "outcome point"), Lines{"wall [0,1.2,9.348]"});
}

TEST_P(FatProjectiles, DoNotReachThroughAWallThatTheyFlyAlong) {
  // It starts against the wall, and so is let past it.
  build("x=0.45, z=5, width=0.05, height=5, depth=20");
  b.position = {0.88, 0, 10};
  EXPECT_EQ(play().hits(), Lines{});
  b.position = {-0.88, 0, 10};
  EXPECT_EQ(play().victims(), Lines{"b"});
}

TEST_P(FatProjectiles, DoNotPassASlitNarrowerThanThey) {
  build_slit(5, 0.99);
  EXPECT_EQ(play().log("impact", "outcome"), Lines{"wall"});
  tables.set("projectiles", "id=boulder", "kind=hitscan");
  EXPECT_EQ(play().log("impact", "outcome"), Lines{"wall"});
}

TEST_P(FatProjectiles, PassASlitWiderThanThey) {
  build_slit(5, 1.01);
  EXPECT_EQ(play().victims(), Lines{"b"});
}

TEST_P(FatProjectiles, DoNotPassASlitThatTheyStartAgainst) {
  build_slit(0.66, 0.1);
  EXPECT_EQ(play().log("impact", "outcome"), Lines{"wall"});
  tables.set("shots", "skill=spell", "z=0.66");
  EXPECT_EQ(play().log("impact", "outcome"), Lines{"wall"});
}

TEST_P(FatProjectiles, FlyOverTheFloorThatTheyStartIn) {
  tables.set("projectiles", "id=boulder", "radius=2").set("skills", "id=spell", "targeting=aim");
  aim(1, "a", 0, -3);
  EXPECT_EQ(play().victims(), Lines{"b"});
}

TEST_P(FatProjectiles, ReachAUnitThatIsLowerThanTheyAreWide) {
  tables.set("units", "id=blue", "radius=0.2, height=0.4").set("skills", "id=spell", "targeting=nearest");
  EXPECT_EQ(play().victims(), Lines{"b"});
}

TEST_P(FatProjectiles, SkimAFloorOfBoxesButDoNotPassASlitInAWallOnIt) {
  tables.set("arenas", "id=test", "floor=0")
      .set("projectiles", "id=boulder", "radius=1")
      .set("shots", "skill=spell", "y=0.1");
  for (const int z : {0, 4, 8, 12}) build(fmt::format("y=-1, z={}, width=30, depth=4", z));
  EXPECT_EQ(play().victims(), Lines{"b"});
  build_slit(5, 1.9);
  EXPECT_EQ(play().log("impact", "outcome"), Lines{"wall"});
}

TEST_P(FatProjectiles, AreStoppedByAParapetThatTheirCentreClears) {
  build("z=5, width=10, depth=0.2, height=1");
  EXPECT_EQ(play().log("impact", "outcome"), Lines{"wall"});
}

INSTANTIATE_TEST_SUITE_P(At, FatProjectiles, usual_rates());

/// From a point to a solid at the origin, by trying points all over its surface.
double sampled_distance(const sim::Solid& solid, double x, double y, double z) {
  const double own_x = x * real(solid.facing.cos) - z * real(solid.facing.sin);
  const double own_z = z * real(solid.facing.cos) + x * real(solid.facing.sin);
  const double half_width = real(solid.half_width);
  const double half_depth = solid.shape == sim::SolidShape::pillar ? half_width : real(solid.half_depth);
  double least = 1e9;
  constexpr int slices = 2000;
  for (int i = 0; i <= slices; ++i) {
    const double slice = half_depth * (2.0 * i / slices - 1);
    const bool is_round = solid.shape == sim::SolidShape::pillar;
    const double wide = is_round ? std::sqrt(std::max(0.0, half_width * half_width - slice * slice)) : half_width;
    const double high = real(solid.height) * (solid.shape == sim::SolidShape::ramp ? 1.0 * i / slices : 1);
    least = std::min(least,
                     std::hypot(own_x - std::clamp(own_x, -wide, wide), y - std::clamp(y, 0.0, high), own_z - slice));
  }
  return least;
}

TEST(RandomBalls, StopWhereTheyFirstTouchASolid) {
  Dice dice(7);
  const auto metres = [&](int least, int most) { return millimetres(dice.between(least, most)); };
  int stopped = 0;
  for (int trial = 0; trial < bulk(300); ++trial) {
    const Fixed half_depth = metres(500, 1500);
    const sim::Solid solid{.shape = static_cast<sim::SolidShape>(trial % 3),
                           .facing = rotation(Angle::degrees(dice.between(0, 359))),
                           .half_width = metres(100, 1500),
                           .half_depth = half_depth,
                           .height = metres(100, 1000)};
    const Vec3 from{metres(-3000, 3000), metres(-1000, 2000), Fixed::whole(-4)};
    const Vec3 to{metres(-3000, 3000), metres(-1000, 2000), Fixed::whole(4)};
    const Fixed radius = metres(50, 1000);
    const auto gap_at = [&](Fixed share) {
      const Vec3 at = lerp(from, to, share);
      return sampled_distance(solid, real(at.x), real(at.y), real(at.z)) - real(radius);
    };
    const auto hit = sim::cast_ball(solid, from, to, radius);
    for (int i = 0; i <= 20; ++i) ASSERT_GT(gap_at((hit ? hit->share : one) * Fixed::ratio(i, 20)), -0.001) << trial;
    if (!hit) continue;
    ++stopped;
    ASSERT_LT(gap_at(hit->share), 0.003) << trial;
  }
  EXPECT_GT(stopped, bulk(300) / 5);
}

class Blasts : public CastingTest {
 protected:
  /// It goes off on the floor 10 m ahead, 2 m before `b`.
  Blasts() {
    shoot("blast", "kind=area, radius=4", "z=10, y=0");
    b.position = {0, 0, 12};
    press(1, "a", "cast").seconds = 0.1;
  }
};

TEST_F(Blasts, PassOverAStep) {
  build("z=15.2, width=10, depth=10, height=0.3");
  b.position[1] = 0.3;
  EXPECT_EQ(play().hits(), Lines{"1 a>b 20"});
}

TEST_F(Blasts, AreStoppedByAWallThatHidesTheWholeBody) {
  build("z=11.4, width=10, depth=0.2, height=1.8");
  EXPECT_EQ(play().hits(), Lines{});
}

TEST_F(Blasts, AreStoppedAtTheSeamOfTwoWalls) {
  for (const int x : {-2, 2}) build(fmt::format("x={}, z=11, width=4, depth=0.2, height=3", x));
  EXPECT_EQ(play().hits(), Lines{});
}

TEST_F(Blasts, ReachAShoulderThatShowsPastAPost) {
  build("z=11.4, width=0.4, depth=0.2, height=3");
  EXPECT_EQ(play().victims(), Lines{"b"});
}

TEST_F(Blasts, ReachFeetThatShowUnderAWall) {
  build("y=0.1, z=11.4, width=10, depth=0.2, height=3");
  EXPECT_EQ(play().victims(), Lines{"b"});
}

TEST_F(Blasts, DoNotRiseThroughALowCeiling) {
  build("y=0.2, z=14.5, width=20, depth=10, height=0.05");
  b.position[1] = 0.25;
  EXPECT_EQ(play().hits(), Lines{});
}

TEST_F(Blasts, DoNotClashThroughAWall) {
  add_skill("bolt");
  shoot("bolt", "clash=1", "", "bolt");
  tables.set("projectiles", "id=blast", "lifetime=1, clash=5");
  b.yaw = 90;
  press(1, "b", "bolt");
  EXPECT_THAT(play().log("impact", "outcome"), testing::Contains("clashed"));
  build("z=11, width=10, depth=0.2, height=3");
  EXPECT_EQ(play().log("impact", "outcome"), Lines{});
}

class Screens : public CastingTest {};

TEST_F(Screens, StopARayThatHasBouncedOnTheSameTick) {
  add_skill("screen");
  shoot("screen", "kind=area, radius=2, lifetime=1, clash=9, harmless=1", "", "screen");
  shoot("ray", "kind=hitscan, bounces=1, clash=1");
  build("z=-3, width=10, height=3");
  a.yaw = 180;
  press(5, "a", "cast").seconds = 0.5;
  EXPECT_EQ(play().victims(), Lines{"b"});
  const Outcome outcome = press(1, "b", "screen").play();
  EXPECT_EQ(outcome.victims(), Lines{});
  EXPECT_EQ(outcome.log("impact", "outcome point"), (Lines{"bounced [0,1.2,-2.498]", "clashed [0,1.2,7.95]"}));
}

class Grenades : public CastingAtRates {};

TEST_P(Grenades, ComeToRestAndBurstWhenTheirLifetimeEnds) {
  shoot("grenade", "speed=12, gravity=1, bounces=100, bounciness=0.4, lifetime=3, harmless=1, splash=blast");
  tables.add("projectiles", "id=blast, kind=area").set("skills", "id=spell", "targeting=aim");
  b.position = {0, 0, -50};
  aim(1, "a", 0, 20).press(1, "a", "cast").seconds = 4;
  for (const char* cells : {"bounces=100", "bounces=2", "stick=3"}) {
    tables.set("projectiles", "id=grenade", cells);
    const Outcome outcome = play();
    EXPECT_EQ(outcome.log("launch", "tick"), (Lines{"1", std::to_string(3 * rate())})) << cells;
    EXPECT_EQ(outcome.log("impact", "outcome"), (Lines{"bounced", "bounced", "stuck", "expired", "expired"})) << cells;
  }
}

INSTANTIATE_TEST_SUITE_P(At, Grenades, usual_rates());

}  // namespace
}  // namespace riposte::test
