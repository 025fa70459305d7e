#pragma once

#include <span>

#include "bake/geometry.hpp"

namespace riposte::bake {

struct FittedCapsule {
  Blade axis;
  double radius = 0;
};

/// A small capsule that holds most of the points, so that a horn or a strap does not swell it. There must be a point.
FittedCapsule fit_capsule(std::span<const Point> points);

/// The corners of the least box along the axes that holds them all. There must be a point.
Blade bounds_of(std::span<const Point> points);

}  // namespace riposte::bake
