#pragma once

namespace riposte::test {

/// From 0 to 1. The distance from a convex shape is convex along a line, so a ternary search finds its least.
template <class Real = long double, class Distance>
Real least_of(Distance distance_at) {
  Real low = 0;
  Real high = 1;
  for (int i = 0; i < 100; ++i) {
    const Real third = (high - low) / 3;
    if (distance_at(low + third) < distance_at(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return distance_at(low);
}

}  // namespace riposte::test
