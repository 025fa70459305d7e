#include <cmath>
#include <numbers>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/box.hpp"
#include "core/hash.hpp"
#include "support/dice.hpp"
#include "support/sim/least.hpp"

namespace riposte {
namespace {

using Real = long double;
using test::least_of;

constexpr Real step = 0x1p-32L;
constexpr Real degree = std::numbers::pi_v<Real> / 180;

Real real(Fixed value) { return static_cast<Real>(value.raw) * step; }
Real real(Angle angle) { return static_cast<Real>(angle.raw) / Angle::per_degree * degree; }

std::int64_t any_between(std::int64_t least, std::int64_t most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

/// Up to `reach` from 0, and as often tiny as huge.
Fixed any_fixed(std::int64_t reach) {
  return {any_between(-reach * Fixed::unit, reach * Fixed::unit) /
          (std::int64_t{1} << std::max<std::int64_t>(0, any_between(-24, 24)))};
}
Vec3 any_vector(std::int64_t reach) { return {any_fixed(reach), any_fixed(reach), any_fixed(reach)}; }
Angle any_angle() { return {any_between(-2 * full_turn.raw, 2 * full_turn.raw)}; }

bool near(Real seen, Real wanted, Real tolerance) { return std::abs(seen - wanted) <= tolerance; }

std::int64_t raw_of(const char* text) { return parse_decimal(text).value_or(Decimal{-12345}).raw; }

TEST(Decimals, AreHeldExactlyToFourPlaces) {
  EXPECT_EQ(raw_of("1.1"), 11'000);
  EXPECT_EQ(raw_of("-.5"), -5'000);
  EXPECT_EQ(raw_of("+007."), 70'000);
  EXPECT_EQ(raw_of("2E-3"), 20);
  EXPECT_EQ(raw_of("1.5e+2"), 1'500'000);
  EXPECT_EQ(raw_of("0.30000000000000004"), 3'000);
}

TEST(Decimals, RoundHalvesAwayFromZero) {
  EXPECT_EQ(raw_of("0.00005"), 1);
  EXPECT_EQ(raw_of("-0.00005"), -1);
  EXPECT_EQ(raw_of("0.000049999"), 0);
  EXPECT_EQ(raw_of("0.99995"), 10'000);
  EXPECT_EQ(raw_of("5e-6"), 0);
}

TEST(Decimals, SaturateRatherThanWrap) {
  EXPECT_EQ(raw_of("1e999999999999999999999"), 1'000'000'000'000'000'000);
  EXPECT_EQ(raw_of("-18446744073709551617"), -1'000'000'000'000'000'000);
  EXPECT_EQ(raw_of("0e999999999999"), 0);
  EXPECT_EQ(raw_of("9e-999999999999999999999"), 0);
}

TEST(Decimals, RefuseWhatIsNotANumber) {
  for (const char* text : {"", "-", ".", "1e", "e5", "1.2.3", "1,5", "1 000", "0x10", "nan", "inf", "25%", "--1"}) {
    EXPECT_FALSE(parse_decimal(text)) << text;
  }
}

RC_GTEST_PROP(Decimals, SurviveTextAndFixedPoint, ()) {
  const Decimal value{any_between(-10'000'000'000'000, 10'000'000'000'000)};
  RC_ASSERT(raw_of(to_string(value).c_str()) == value.raw);
  RC_ASSERT(Fixed::from(value).to_decimal().raw == value.raw);
}

RC_GTEST_PROP(FixedPoint, MultipliesToNearestAcrossTheWorld, ()) {
  const Fixed a = any_fixed(8000);
  const Fixed b = any_fixed(8000);
  RC_ASSERT(near(real(a * b), real(a) * real(b), step * 0.52L));
  RC_ASSERT((-a * b).raw == -(a * b).raw);
}

RC_GTEST_PROP(FixedPoint, DividesToNearest, ()) {
  const Fixed a = any_fixed(8000);
  const Fixed b = any_fixed(8000);
  RC_PRE(abs(b) > millimetres(1));
  RC_ASSERT(near(real(a / b), real(a) / real(b), step * 0.51L));
}

RC_GTEST_PROP(FixedPoint, SharesAreCutToZeroAndOne, ()) {
  const Fixed part = any_fixed(8000);
  const Fixed whole = abs(any_fixed(8000)) + Fixed{1};
  RC_ASSERT(near(real(share_of(part.raw, whole.raw)), std::clamp<Real>(real(part) / real(whole), 0, 1), 0x1p-29L));
}

TEST(WideQuotients, AreTheLowWordWhetherOrNotTheyFitOne) {
  test::Dice dice(1);
  const auto word = [&] { return mix(static_cast<std::uint64_t>(dice.between(1, 1'000'000'000))); };
  for (int i = 0; i < 10'000; ++i) {
    const std::uint64_t divisor = word() >> dice.between(0, 63) | 1;
    for (const std::uint64_t high : {std::uint64_t{0}, divisor - 1, divisor, word()}) {
      const UnsignedWide value = UnsignedWide{high} << 64 | word();
      ASSERT_EQ(divide_down(value, divisor), static_cast<std::uint64_t>(value / divisor));
    }
  }
}

TEST(FixedPoint, RootsOfSquaresAreExact) {
  for (std::int64_t n = 0; n <= 16'000; ++n) {
    ASSERT_EQ(root(product(Fixed::whole(n), Fixed::whole(n))).raw, Fixed::whole(n).raw);
    ASSERT_EQ(root(Wide{n} * n).raw, n);
    ASSERT_EQ(root(Wide{n} * n + 2 * Wide{n}).raw, n);
  }
}

TEST(FixedPoint, RootsAreTheWholePartOnBothSidesOfEverySizeOfSquare) {
  for (std::int64_t n = 1; Wide{n} * n < Wide{1} << 63; n += n / 50'000 + 1) {
    ASSERT_EQ(root(Wide{n} * n).raw, n);
    ASSERT_EQ(root(Wide{n} * n - 1).raw, n - 1);
  }
}

RC_GTEST_PROP(Vectors, HaveTheirLengthToThirtyOneBits, ()) {
  const Vec3 v = any_vector(8000);
  const Real wanted = std::hypot(real(v.x), real(v.y), real(v.z));
  RC_ASSERT(near(real(length(v)), wanted, step + wanted * 0x1p-31L));
}

RC_GTEST_PROP(Vectors, TurnWithinHundredthsOfAMillimetreAtTheWorldsEdge, ()) {
  const Vec3 v = any_vector(4000);
  const Angle yaw = any_angle();
  const Vec3 turned = rotated(v, rotation(yaw));
  RC_ASSERT(near(real(turned.x), real(v.x) * std::cos(real(yaw)) + real(v.z) * std::sin(real(yaw)), 1e-5L));
  RC_ASSERT(near(real(turned.z), real(v.z) * std::cos(real(yaw)) - real(v.x) * std::sin(real(yaw)), 1e-5L));
  RC_ASSERT(near(real(unrotated(turned, rotation(yaw)).x), real(v.x), 1e-5L));
}

RC_GTEST_PROP(Angles, HaveSinesAndCosinesToThirtyOneBits, ()) {
  const Angle angle = any_angle();
  RC_ASSERT(near(real(rotation(angle).sin), std::sin(real(angle)), 2 * step));
  RC_ASSERT(near(real(rotation(angle).cos), std::cos(real(angle)), 2 * step));
  RC_ASSERT(rotation(-angle).sin.raw == -rotation(angle).sin.raw);
  RC_ASSERT(rotation(quarter_turn - angle).sin.raw == rotation(angle).cos.raw);
  RC_ASSERT(near(real(radians(angle)), real(angle), step));
}

RC_GTEST_PROP(Angles, AreFoundToAMillionthOfADegree, ()) {
  const Vec3 v = any_vector(8000);
  RC_PRE(flat(v) != Vec3{});
  const Real error = std::remainder(real(heading(v)) - std::atan2(real(v.x), real(v.z)), 360 * degree);
  RC_ASSERT(near(error, 0, 1e-6L * degree));
}

TEST(Angles, AreExactOnTheAxesAndDiagonals) {
  EXPECT_EQ(forward(Angle::degrees(0)), (Vec3{.z = one}));
  EXPECT_EQ(forward(Angle::degrees(90)), (Vec3{.x = one}));
  EXPECT_EQ(forward(Angle::degrees(-180)), (Vec3{.z = -one}));
  EXPECT_EQ(forward(Angle::degrees(630)), (Vec3{.x = -one}));
  for (int degrees = 0; degrees < 360; degrees += 45) {
    EXPECT_EQ(heading(forward(Angle::degrees(degrees)) * Fixed::whole(3999)).raw, Angle::degrees(degrees).raw);
  }
}

TEST(Angles, TurnByTheShorterWay) {
  EXPECT_EQ(turn_between(Angle::degrees(350), Angle::degrees(10)).raw, Angle::degrees(20).raw);
  EXPECT_EQ(turn_between(Angle::degrees(10), Angle::degrees(350)).raw, Angle::degrees(-20).raw);
  EXPECT_EQ(turn_between(Angle::degrees(270), Angle::degrees(90)).raw, half_turn.raw);
}

/// Between the two surfaces. It is negative by the depth of an overlap.
Fixed gap(const Capsule& capsule, const UprightCapsule& upright) {
  const Closest closest = closest_points(capsule, upright);
  return length(closest.on_shape - closest.on_upright) - capsule.radius - upright.radius;
}

Real reference_gap(const Capsule& capsule, const UprightCapsule& upright) {
  const auto distance_at = [&](Real s) {
    const auto along = [&](Fixed Vec3::*axis) {
      return std::lerp(real(capsule.base.*axis), real(capsule.tip.*axis), s) - real(upright.feet.*axis);
    };
    const Real y = along(&Vec3::y);
    return std::hypot(along(&Vec3::x), along(&Vec3::z),
                      y - std::clamp(y, real(upright.radius), real(upright.height - upright.radius)));
  };
  return least_of(distance_at) - real(capsule.radius) - real(upright.radius);
}

RC_GTEST_PROP(Capsules, HaveTheirGapToAMicrometreAnywhereInTheWorld, ()) {
  const auto anywhere = [] { return Fixed{any_between(-4000 * Fixed::unit, 4000 * Fixed::unit)}; };
  const Fixed radius = abs(any_fixed(2));
  const UprightCapsule upright{{anywhere(), anywhere(), anywhere()}, radius, radius * 2 + abs(any_fixed(4))};
  const Vec3 base = upright.feet + any_vector(6);
  const Capsule capsule{base, base + any_vector(6), abs(any_fixed(1))};
  RC_ASSERT(near(real(gap(capsule, upright)), reference_gap(capsule, upright), 1e-6L));
}

RC_GTEST_PROP(Boxes, HaveTheirDistanceToAMicrometreAtAnyAttitude, ()) {
  const Rotation yaw = rotation(any_angle());
  const Rotation pitch = rotation(any_between(0, 3) == 0 ? Angle{} : any_angle());
  const Vec3 size = any_vector(2);
  const Box box{any_vector(4),
                rotated({.x = one}, yaw),
                rotated({zero, pitch.cos, -pitch.sin}, yaw),
                rotated({zero, pitch.sin, pitch.cos}, yaw),
                {abs(size.x), abs(size.y), abs(size.z)}};
  const UprightCapsule upright{any_vector(4), zero, abs(any_fixed(4))};
  const Real wanted = least_of([&](Real share) {
    const Vec3 foot = upright.feet - box.centre;
    const auto beyond = [&](const Vec3& axis, Fixed half) {
      return std::max<Real>(0,
                            std::abs(real(dot(foot, axis)) + share * real(upright.height) * real(axis.y)) - real(half));
    };
    return std::hypot(beyond(box.right, box.half_size.x), beyond(box.up, box.half_size.y),
                      beyond(box.ahead, box.half_size.z));
  });
  const Closest closest = closest_points(box, upright);
  RC_ASSERT(near(real(length(closest.on_shape - closest.on_upright)), wanted, 1e-6L));
}

TEST(Capsules, MayBeSpheresOrLieParallel) {
  const UprightCapsule post{{}, Fixed::ratio(1, 2), Fixed::whole(2)};
  const Vec3 above{zero, Fixed::whole(3), zero};
  EXPECT_EQ(gap({above, above, Fixed::ratio(1, 4)}, post).raw, Fixed::ratio(3, 4).raw);
  EXPECT_EQ(gap({{one, -one, zero}, {one, Fixed::whole(9), zero}, zero}, post).to_decimal().raw, 5'000);
}

}  // namespace
}  // namespace riposte
