#pragma once

#include <cmath>
#include <numbers>

#include "core/vec3.hpp"
#include "support/sim/reference_sweep.hpp"

// The simulation's numbers in floating point: metres and radians.

namespace riposte::test {

inline double real(Fixed value) { return std::ldexp(static_cast<double>(value.raw), -Fixed::fraction_bits); }
inline double real(Decimal value) { return static_cast<double>(value.raw) / Decimal::scale; }
inline double real(Angle angle) {
  return static_cast<double>(angle.raw) / static_cast<double>(half_turn.raw) * std::numbers::pi;
}
inline reference::Vector real(const Vec3& v) { return {real(v.x), real(v.y), real(v.z)}; }

}  // namespace riposte::test
